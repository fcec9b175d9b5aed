//! The load notes, beside the settings.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::analysis::Model;
use crate::analysis::describe::overview;
use crate::base::number::counted;
use crate::corpus::{Note, NoteKind, Topic};
use crate::output::{for_reading, safe};
use crate::tui::input::{Action, Hint};
use crate::tui::layout::{
    BORDER, Need, Screen, ScreenContext, fitted_columns, fitted_rows, is_wide,
};
use crate::tui::panes::{self, Border, theme};

/// Each frame wraps the notes that are on show, so a very long list is left to `tfidf info`.
const MOST_NOTES: usize = 300;
/// More guesses than this would not fit the footer.
const MOST_CHOICES: usize = 3;

const HELP: &str = "\
The `load notes` list what was guessed, such as the column of text, what looked wrong, and each file that was skipped, with the reason.
`Corpus and settings` gives the sizes and every option that shaped the numbers. tfidf info prints both.";

pub struct LoadNotes;

/// What to tell the user right after a load, if anything.
pub fn summary(model: &Model) -> Option<String> {
    let notes = &model.corpus.load_notes;
    let mut parts = Vec::from_iter(model.analyzer.warning());
    for note in notes.of_kind(NoteKind::Chosen).take(MOST_CHOICES) {
        let subject = note.subject.trim_end_matches(" column");
        parts.push(format!("{subject}: {}", note.detail));
    }
    let skipped = notes.of_kind(NoteKind::Skipped).count();
    if skipped > 0 {
        parts.push(format!("{} skipped", counted(skipped, "file")));
    }
    let warnings: Vec<&Note> = notes.of_kind(NoteKind::Warning).collect();
    // A wrong encoding spoils words all over the screen, so its remedy comes before any other warning.
    let about_encoding = warnings.iter().find(|note| note.topic == Topic::Encoding);
    if let Some(note) = about_encoding.or(warnings.first()) {
        parts.push(format!("{}: {}", note.subject, note.detail));
    }
    if warnings.len() > 1 {
        parts.push(counted(warnings.len() - 1, "more warning"));
    }
    if !parts.is_empty() {
        parts.push("! shows the notes".to_owned());
    }
    parts.extend(notes.about_cache.clone());
    (!parts.is_empty()).then(|| parts.join(" · "))
}

fn note_lines(notes: &[Note]) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'static>> = notes.iter().take(MOST_NOTES).map(note_line).collect();
    if notes.is_empty() {
        lines.push(Line::raw("Everything loaded cleanly."));
    } else if notes.len() > MOST_NOTES {
        lines.push(Line::raw("There are more. tfidf info lists them all."));
    }
    lines
}

fn note_line(note: &Note) -> Line<'static> {
    let label = match note.kind {
        NoteKind::Chosen => Span::default(),
        NoteKind::Warning => Span::styled("warning ", theme::MARKED),
        NoteKind::Skipped => Span::styled("skipped ", theme::WARNING),
    };
    let subject = Span::styled(safe(&note.subject).into_owned(), theme::STRONG);
    label + subject + Span::raw(format!(": {}", safe(&note.detail)))
}

fn fact_lines(model: &Model) -> Vec<Line<'static>> {
    let mut facts = overview::facts(model);
    // The last facts are the load notes, which have a pane of their own.
    facts.truncate(facts.len() - model.corpus.load_notes.notes.len());
    let mut lines = Vec::new();
    for overview::Fact { item, value } in facts {
        let item = Span::styled(format!("{item:12} "), theme::STRONG);
        lines.push(item + Span::raw(for_reading(&value).into_owned()));
    }
    lines
}

impl Screen for LoadNotes {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let notes = note_lines(&context.model.corpus.load_notes.notes);
        let facts = context.ask((), |model, _| Ok(fact_lines(model)));
        let facts = facts.value.as_deref().cloned().unwrap_or_default();
        let [first, second] = if is_wide(area) {
            fitted_columns(area, [Need::width_of(&notes), Need::width_of(&facts)])
        } else {
            let height = |lines| {
                let width = area.width.saturating_sub(BORDER as u16);
                Need::cells(usize::from(panes::Note::height_of(lines, width)) + BORDER)
            };
            fitted_rows(area, [height(&notes), height(&facts)])
        };
        context.note("notes", first, Border::titled("Load notes"), notes);
        context.note(
            "facts",
            second,
            Border::titled("Corpus and settings"),
            facts,
        );
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn hints(&self) -> Vec<Hint> {
        [Action::Pane(1), Action::Reload].map(Action::hint).into()
    }
}
