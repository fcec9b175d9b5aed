//! A document's columns, as a reader shows them.

use ratatui::text::{Line, Span};

use crate::base::DocId;
use crate::corpus::Corpus;
use crate::output::safe;
use crate::tui::panes::{clipped, theme};

/// A longer value would crowd out the other columns and the text.
const VALUE_WIDTH: usize = 60;
/// More columns than this would not fit on any screen.
const MOST_COLUMNS: usize = 60;

/// Each column's name and value. Blanks are left out, and so is what the document's name says already.
pub fn line(corpus: &Corpus, doc: DocId) -> Line<'static> {
    let mut line = Line::default();
    for column in corpus.columns().iter().take(MOST_COLUMNS) {
        let value = column.cell(doc);
        if value.is_empty() || value == corpus.name(doc) || column.is_part_of_path() {
            continue;
        }
        let separator = if line.spans.is_empty() { "" } else { " · " };
        let name = safe(column.name());
        line.push_span(Span::styled(format!("{separator}{name} "), theme::QUIET));
        line.push_span(Span::styled(
            clipped(value, VALUE_WIDTH).to_string(),
            theme::ACCENT,
        ));
    }
    line
}
