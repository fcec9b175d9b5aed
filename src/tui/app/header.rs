//! The two lines above every screen: the corpus and the tabs, and then the formula.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::base::number::{counted, readable};
use crate::base::{Choice, Progress};
use crate::corpus::Condition;
use crate::output::safe;
use crate::tui::panes::{clipped, progress_text, put, theme};
use crate::tui::state::session::{Session, Tab};
use crate::weighting::Norm;

/// Below this width the tabs' names would leave no room for the corpus's, so only the current tab keeps its name.
const WIDTH_FOR_NAMES: u16 = 76;
/// Below this width "Vocabulary" is shortened.
const WIDTH_FOR_LONG_NAMES: u16 = 100;
/// From this width there are two spaces between tabs.
const WIDTH_FOR_WIDE_GAPS: u16 = 120;

/// With less room than the corpus's title has at 80 columns, a selection takes the title's place.
const LEAST_STATUS_WIDTH: usize = 18;

struct TabLabel {
    tab: Tab,
    /// The column where the text starts.
    x: usize,
    text: String,
}

/// The tab whose label covers this column of the first line.
pub fn tab_at(column: u16, current: Tab, width: u16) -> Option<Tab> {
    let covers = |label: &TabLabel| (label.x..label.x + label.text.len()).contains(&column.into());
    let label = tab_labels(current, width).into_iter().find(covers)?;
    Some(label.tab)
}

/// The labels, which end one column short of the right edge where the width can spare it.
fn tab_labels(current: Tab, width: u16) -> Vec<TabLabel> {
    let texts: Vec<String> = Tab::all()
        .map(|tab| tab_text(tab, current, width))
        .collect();
    let gap = if width < WIDTH_FOR_WIDE_GAPS { 1 } else { 2 };
    let total = texts.iter().map(String::len).sum::<usize>() + gap * (texts.len() - 1);
    let margin = usize::from(width >= WIDTH_FOR_LONG_NAMES);
    let mut x = usize::from(width).saturating_sub(total + margin);
    let mut labels = Vec::new();
    for (tab, text) in Tab::all().zip(texts) {
        let next = x + text.len() + gap;
        labels.push(TabLabel { tab, x, text });
        x = next;
    }
    labels
}

fn tab_text(tab: Tab, current: Tab, width: u16) -> String {
    let number = tab.position() + 1;
    if tab == current {
        format!("[{number} {tab:?}]")
    } else if width < WIDTH_FOR_NAMES {
        number.to_string()
    } else if tab == Tab::Vocabulary && width < WIDTH_FOR_LONG_NAMES {
        format!("{number} Vocab")
    } else {
        format!("{number} {tab:?}")
    }
}

/// `busy` is the work whose progress is worth showing, if there is any.
pub fn draw(buffer: &mut Buffer, area: Rect, session: &Session, busy: Option<&Progress>) {
    let labels = tab_labels(session.place.tab, area.width);
    let title_room = labels[0].x.saturating_sub(2);
    draw_title(buffer, area, session, title_room);
    for label in labels {
        let is_current = label.tab == session.place.tab;
        let style = if is_current { theme::KEY } else { theme::QUIET };
        put(buffer, area, (label.x, 0), &label.text, style);
    }

    let width = usize::from(area.width);
    let mut status = status(session, busy);
    let least_formula_width = formula_line(session, 0).width();
    let status_room = width.saturating_sub(least_formula_width + 2);
    if is_altered(session) && status_room >= LEAST_STATUS_WIDTH {
        status.content = clipped(&status.content, status_room).to_string().into();
    }
    let formula_room = width.saturating_sub(status.width() + 2);
    let formula = formula_line(session, formula_room);
    let status_fits = formula.width() <= formula_room;
    formula.render(area.rows().nth(1).unwrap_or_default(), buffer);
    if status_fits {
        put(
            buffer,
            area,
            (formula_room + 1, 1),
            &status.content,
            status.style,
        );
    } else if is_altered(session) {
        // A long formula may crowd out the preset's name, but never the word that the corpus is edited or selected.
        let text = format!("{:title_room$}", clipped(&status.content, title_room));
        put(buffer, area, (1, 0), &text, status.style);
    }
}

/// The corpus's name, and its size if there is room.
fn draw_title(buffer: &mut Buffer, area: Rect, session: &Session, room: usize) {
    let model = session.model();
    let title = clipped(&model.corpus.title, room);
    put(buffer, area, (1, 0), &title, theme::STRONG);
    let sizes = format!(
        " · {} · {}",
        counted(model.corpus.len(), "document"),
        counted(model.index.terms().len(), "term")
    );
    if title.width() + sizes.width() <= room {
        put(buffer, area, (1 + title.width(), 0), &sizes, theme::PLAIN);
    }
}

/// The formula and the norms, and the selected document's divisor if there is room.
fn formula_line(session: &Session, room: usize) -> Line<'static> {
    let model = session.model();
    let mut line = Line::raw(format!(" {}  ", model.formula().printed()));
    for norm in Norm::ALL {
        line.push_span(if norm == model.norm() {
            Span::styled(format!("[{}]", norm.label()), theme::norm(norm).bold())
        } else {
            Span::styled(format!(" {} ", norm.label()), theme::QUIET)
        });
    }
    let divisor = Span::raw(format!(" ÷ {}", readable(model.divisor(session.place.doc))));
    let has_divisor = model.norm() != Norm::Raw && !session.shows_new_documents();
    if has_divisor && line.width() + divisor.width() <= room {
        line.push_span(divisor);
    }
    line
}

/// Whether the corpus differs from what is on disk, by an edit or a selection.
fn is_altered(session: &Session) -> bool {
    let spec = &session.updater.built.spec;
    !spec.edits.is_empty() || !spec.selection().is_empty()
}

/// What stands at the right of the second line.
fn status(session: &Session, busy: Option<&Progress>) -> Span<'static> {
    if let Some(progress) = busy {
        return Span::styled(progress_text(progress), theme::ACCENT);
    }
    let spec = &session.updater.built.spec;
    let mut alterations = Vec::new();
    if !spec.edits.is_empty() {
        alterations.push(format!("edited ×{}", spec.edits.len()));
    }
    if !spec.selection().is_empty() {
        alterations.push(safe(&Condition::all(spec.selection())).into_owned());
    }
    if !alterations.is_empty() {
        return Span::styled(alterations.join(" · "), theme::WARNING);
    }
    let formula = session.model().formula();
    let name = match formula.preset() {
        Some(preset) => format!("preset: {}", preset.name()),
        None => format!("{} × {}", formula.tf.name(), formula.idf.name()),
    };
    Span::styled(name, theme::QUIET)
}
