//! The pictures from a text to its counts.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{split_for_list, weighting};
use crate::analysis::Model;
use crate::analysis::weights::terms;
use crate::answers;
use crate::base::DocId;
use crate::output::safe;
use crate::tui::layout::{ListPlacement, ReaderText, ScreenContext, rows};
use crate::tui::panes::{Border, Follow, Table, clipped, theme};
use crate::tui::screens::learn::example::Example;
use crate::tui::screens::learn::step::Step;
use crate::tui::screens::matrix;

/// More text than a wide screen shows as tokens.
const OPENING_BYTES: usize = 3000;
/// More terms than it shows.
const LISTED_TERMS: usize = 300;
/// A longer token is no word, and would fill a line.
const LONGEST_TOKEN: usize = 30;

pub fn texts(context: &mut ScreenContext<'_>, area: Rect, doc: DocId) {
    let [list, rest] = split_for_list(area, context.model.corpus.len());
    let placement = ListPlacement::new("texts", list).following(Follow::DocumentList, Some(doc));
    context.table(placement, (), |model| {
        let answer = answers::docs::of(model, model.corpus.docs().collect());
        Table::of("The corpus", answer)
            .show(&["doc"])
            .document_text(model, |&doc| doc)
            .build()
    });
    context.reader("text", rest, ReaderText::of(doc));
}

/// The start of a document's text, up to the end of a word.
pub fn opening(model: &Model, doc: DocId) -> &str {
    let text = model.corpus.text(doc);
    let start = &text[..text.floor_char_boundary(OPENING_BYTES)];
    match start.rfind(|character: char| !character.is_alphanumeric()) {
        Some(end) if start.len() < text.len() => &start[..end],
        _ => start,
    }
}

pub fn tokens(context: &mut ScreenContext<'_>, area: Rect, doc: DocId) {
    let model = context.model;
    let [above, middle, below] = rows(area, [Fill(1); 3]);
    context.reader("text", above, ReaderText::of(doc));
    let is_whole = opening(model, doc).len() == model.corpus.text(doc).len();
    let title = if is_whole {
        "Its tokens"
    } else {
        "Its first tokens"
    };
    let line = token_line(model, doc);
    context.note("tokens", middle, Border::titled(title), vec![line]);

    let cells = terms::commonest(model, doc);
    let title = if cells.len() <= LISTED_TERMS {
        "Its terms"
    } else {
        "Its commonest terms"
    };
    let listed = cells
        .iter()
        .take(LISTED_TERMS)
        .map(|cell| safe(model.word(cell.term)));
    let line = Line::raw(listed.collect::<Vec<_>>().join(", "));
    context.note("distinct", below, Border::titled(title), vec![line]);
    let table = context.ask(doc, move |model, _| {
        Ok(weighting::terms_table(model, doc, Step::Counts))
    });
    context.offer_export(&table.part(|table| table));
}

fn token_line(model: &Model, doc: DocId) -> Line<'static> {
    if model.corpus.counts.is_some() {
        return Line::raw("A table of counts comes without its tokens.");
    }
    let mut line = Line::default();
    model.analyzer.terms(opening(model, doc), |_, token| {
        let style = match model.index.find(token) {
            Some(_) => theme::ACCENT,
            None => theme::QUIET.crossed_out(),
        };
        let token = format!("[{}]", clipped(token, LONGEST_TOKEN));
        line.push_span(Span::styled(token, style));
        line.push_span(" ");
    });
    line
}

pub fn counts(context: &mut ScreenContext<'_>, area: Rect, example: &Example) {
    let [list, rest] = split_for_list(area, context.model.corpus.len());
    matrix::counts_with_term(context, list, example.term);
    weighting::list_terms(context, rest, Step::Counts, example);
}
