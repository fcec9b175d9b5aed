//! What surrounds every screen: the header, the footer, and the bar shown while loading.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use crate::base::number::{counted, readable};
use crate::base::{Choice, Progress};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::Prompt;
use crate::tui::panes::theme;
use crate::tui::panes::{Note, bar, clipped, progress_text, put, tail};
use crate::tui::state::session::{Session, Tab};
use crate::weighting::Norm;

pub fn loading(frame: &mut Frame<'_>, progress: &Progress) {
    let area = frame
        .area()
        .centered(Constraint::Length(44), Constraint::Length(4));
    let (buffer, width) = (frame.buffer_mut(), usize::from(area.width));
    put(
        buffer,
        area,
        (0, 0),
        &format!("Loading · {}", progress_text(progress)),
        theme::STRONG,
    );
    put(buffer, area, (0, 1), &"░".repeat(width), theme::QUIET);
    put(
        buffer,
        area,
        (0, 1),
        &bar(progress.fraction().unwrap_or(0.0), width),
        Style::reset().patch(theme::ACCENT),
    );
    put(buffer, area, (0, 3), "q quit", theme::QUIET);
}

/// Each tab's label and the column where it starts. Where room is short, only the current one keeps its name.
pub fn tabs(current: Tab, width: u16) -> Vec<(Tab, usize, String)> {
    let label = |tab: Tab| {
        let name = if tab == Tab::Vocabulary && width < 100 && tab != current {
            "Vocab".into()
        } else {
            format!("{tab:?}")
        };
        match tab.position() + 1 {
            number if tab == current => format!("[{number} {name}]"),
            number if width < 76 => number.to_string(),
            number => format!("{number} {name}"),
        }
    };
    let labels: Vec<String> = Tab::all().map(label).collect();
    let gap = if width < 120 { 1 } else { 2 };
    let mut x = usize::from(width)
        .saturating_sub(labels.iter().map(|label| label.len() + gap).sum::<usize>() + 1 - gap);
    let mut tabs = Vec::new();
    for (tab, label) in Tab::all().zip(labels) {
        x += tabs.push_mut((tab, x, label)).2.len() + gap;
    }
    tabs
}

pub fn header(frame: &mut Frame<'_>, area: Rect, session: &Session, busy: Option<&Progress>) {
    let (buffer, model, formula) = (
        frame.buffer_mut(),
        session.model(),
        session.model().formula(),
    );
    let tabs = tabs(session.place.tab, area.width);
    let room = tabs[0].1.saturating_sub(2);
    let title = clipped(&model.corpus.title, room);
    let sizes = format!(
        " · {} · {}",
        counted(model.corpus.len(), "document"),
        counted(model.index.terms().len(), "term")
    );
    put(buffer, area, (1, 0), &title, theme::STRONG);
    if title.width() + sizes.width() <= room {
        put(buffer, area, (1 + title.width(), 0), &sizes, theme::PLAIN);
    }
    for (tab, x, label) in &tabs {
        put(
            buffer,
            area,
            (*x, 0),
            label,
            if *tab == session.place.tab {
                theme::KEY
            } else {
                theme::QUIET
            },
        );
    }

    let edits = session.updater.built.spec.edits.len();
    let parts = || format!("{} × {}", formula.tf.name(), formula.idf.name());
    let name = formula
        .preset()
        .map_or_else(parts, |preset| format!("preset: {}", preset.name()));
    let right = match busy {
        Some(progress) => Span::styled(progress_text(progress), theme::ACCENT),
        None if edits > 0 => Span::styled(format!("edited ×{edits}"), theme::WARNING),
        None => Span::styled(name, theme::QUIET),
    };
    let norms = Norm::ALL.map(|norm| match norm == formula.norm {
        true => Span::styled(format!("[{}]", norm.label()), theme::norm(norm).bold()),
        false => Span::styled(format!(" {} ", norm.label()), theme::QUIET),
    });
    let mut left = Line::from_iter(
        [Span::raw(format!(" {}  ", formula.printed()))]
            .into_iter()
            .chain(norms),
    );
    let divisor = Span::raw(format!(" ÷ {}", readable(model.divisor(session.place.doc))));
    if formula.norm != Norm::Raw
        && left.width() + divisor.width() + right.width() + 2 <= area.width.into()
    {
        left.push_span(divisor);
    }
    let (row, fits) = (
        area.rows().nth(1).unwrap_or_default(),
        left.width() + right.width() + 2 <= area.width.into(),
    );
    left.render(row, buffer);
    // A long formula may crowd out the preset's name, but never the word that the corpus is edited.
    if fits || edits > 0 {
        let (x, y) = if fits {
            (usize::from(area.width) - right.width() - 1, 1)
        } else {
            (1, 0)
        };
        put(
            buffer,
            area,
            (x, y),
            &format!("{:1$}", right.content, if fits { 0 } else { room }),
            right.style,
        );
    }
}

/// As many hints as fit, and always those for help and for leaving.
pub fn footer(frame: &mut Frame<'_>, area: Rect, hints: &[Hint], leave: Action) {
    let closing = [Action::Help.hint(), leave.hint()];
    let width = |hint: &Hint| hint.key.width() + hint.word.width() + 3;
    let mut room = usize::from(area.width + 1).saturating_sub(closing.iter().map(width).sum());
    let fitting = hints.iter().filter(|hint| {
        room.checked_sub(width(hint))
            .inspect(|&left| room = left)
            .is_some()
    });
    let spans = fitting.chain(&closing).flat_map(|hint| {
        [
            Span::styled(format!(" {}", hint.key), theme::KEY),
            Span::raw(format!(" {} ", hint.word)),
        ]
    });
    Line::from_iter(spans).render(area, frame.buffer_mut());
}

/// A notice takes the footer's row, and the rows above it if it is long.
pub fn notice(frame: &mut Frame<'_>, footer: Rect, text: &str) {
    let rows = (text.width() as u16 / footer.width.saturating_sub(12).max(1) + 1)
        .min(4)
        .min(footer.bottom());
    let rows = if text.width() + 2 <= footer.width.into() {
        footer.height
    } else {
        rows
    };
    let area = Rect {
        y: footer.bottom() - rows,
        height: rows,
        ..footer
    };
    Clear.render(area, frame.buffer_mut());
    Note::message(text, area).draw(area, frame.buffer_mut());
    frame.buffer_mut().set_style(area, theme::MARKED);
}

pub fn prompt(frame: &mut Frame<'_>, area: Rect, prompt: &Prompt) {
    let label = format!(
        " {} ",
        clipped(&prompt.label, usize::from(area.width) * 3 / 4)
    );
    let room = usize::from(area.width).saturating_sub(label.width() + 1);
    let value = prompt.input.value();
    let cursor = value
        .char_indices()
        .nth(prompt.input.cursor())
        .map_or(value.len(), |(at, _)| at);
    let before = tail(&value[..cursor], room);
    let shown = format!("{before}{}", clipped(&value[cursor..], room));
    put(frame.buffer_mut(), area, (0, 0), &label, theme::KEY);
    put(
        frame.buffer_mut(),
        area,
        (label.width(), 0),
        &shown,
        if prompt.suggested {
            theme::SELECTED
        } else {
            theme::PLAIN
        },
    );
    let cursor = label.width() + before.width();
    frame.set_cursor_position((
        area.x + (cursor as u16).min(area.width.saturating_sub(1)),
        area.y,
    ));
}
