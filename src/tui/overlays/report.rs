//! The load report, beside the settings.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::analysis::{Model, overview};
use crate::base::number::counted;
use crate::corpus::{Note, NoteKind};
use crate::report::{for_reading, safe};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{Screen, ScreenContext, columns};
use crate::tui::panes::Border;
use crate::tui::panes::theme;

/// Each frame wraps the notes that are on show, so a very long report is left to `tfidf info`.
const MOST_NOTES: usize = 300;

pub struct Report;

/// What to tell the user right after a load, if anything.
pub fn summary(model: &Model) -> Option<String> {
    let report = &model.corpus.report;
    let chosen = report.of_kind(NoteKind::Chosen).take(3).map(|note| {
        format!(
            "{}: {}",
            note.subject.trim_end_matches(" column"),
            note.detail
        )
    });
    let count = |kind, noun, verb| {
        Some(report.of_kind(kind).count())
            .filter(|&count| count > 0)
            .map(|count| format!("{}{verb}", counted(count, noun)))
    };
    let parts: Vec<String> = chosen
        .chain(count(NoteKind::Skipped, "file", " skipped"))
        .chain(count(NoteKind::Warning, "warning", ""))
        .collect();
    (!parts.is_empty()).then(|| format!("{} · ! shows the report", parts.join(" · ")))
}

impl Screen for Report {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let [left, right] = columns(area, [Fill(1); 2]);
        let notes = &context.model.corpus.report.notes;
        let paragraph = |note: &Note| {
            let (label, style) = match note.kind {
                NoteKind::Chosen => ("", theme::PLAIN),
                NoteKind::Warning => ("warning ", theme::MARKED),
                NoteKind::Skipped => ("skipped ", theme::WARNING),
            };
            let (subject, detail) = (
                safe(&note.subject).into_owned(),
                format!(": {}", safe(&note.detail)),
            );
            Line::from(vec![
                Span::styled(label, style),
                Span::styled(subject, theme::STRONG),
                Span::raw(detail),
            ])
        };
        let mut lines: Vec<Line<'static>> = notes.iter().take(MOST_NOTES).map(paragraph).collect();
        lines.extend(
            notes
                .is_empty()
                .then(|| Line::raw("Everything loaded cleanly.")),
        );
        lines.extend(
            (notes.len() > MOST_NOTES)
                .then(|| Line::raw("There are more. tfidf info lists them all.")),
        );
        context.note("notes", left, Border::titled("Load report"), lines);
        let facts = context.ask("facts", (), |model, _| {
            let mut facts = overview::facts(model);
            facts.truncate(facts.len() - model.corpus.report.notes.len());
            Ok(facts)
        });
        let line = |(item, value): &overview::Fact| {
            Line::from(vec![
                Span::styled(format!("{item:12} "), theme::STRONG),
                for_reading(value).into_owned().into(),
            ])
        };
        context.note(
            "facts",
            right,
            Border::titled("Corpus and settings"),
            facts
                .fresh()
                .iter()
                .flat_map(|facts| facts.iter())
                .map(line)
                .collect(),
        );
    }

    fn hints(&self) -> Vec<Hint> {
        [Action::Pane(1), Action::Reload].map(Action::hint).into()
    }
}
