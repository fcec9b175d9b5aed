//! The pictures that score whole documents: against one another, and against a query.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::{arrows, split_for_list};
use crate::analysis::Model;
use crate::analysis::formulas::nearest::NearestByNorm;
use crate::analysis::similarity::neighbours;
use crate::answers::Answer;
use crate::base::{Choice, DocId};
use crate::tui::layout::tables::{self, LISTED};
use crate::tui::layout::{ListPlacement, ReaderText, ScreenContext};
use crate::tui::panes::{Marking, Table};
use crate::tui::screens::learn::example::Example;
use crate::tui::screens::learn::step::Step;
use crate::weighting::Norm;

pub fn length(context: &mut ScreenContext<'_>, area: Rect, example: &Example) -> Option<DocId> {
    let norms = vec![Norm::Raw, context.model.norm().or_l2()];
    let (rest, selected) = list_candidates(context, area, example.doc, norms, Step::Length);
    arrows::raw(context, rest, example);
    selected
}

pub fn which_norm(
    context: &mut ScreenContext<'_>,
    area: Rect,
    shows_pivoted: bool,
    example: &Example,
) -> Option<DocId> {
    let middle = if shows_pivoted {
        Norm::Pivoted
    } else {
        Norm::L1
    };
    let norms = vec![Norm::Raw, middle, Norm::L2];
    let (rest, selected) = list_candidates(context, area, example.doc, norms, Step::WhichNorm);
    let text = ReaderText::of(selected.unwrap_or(example.doc));
    context.reader("text", rest, text.marked(Marking::SharedWith(example.doc)));
    selected
}

/// Returns the room that the table has left, and the candidate under its cursor.
fn list_candidates(
    context: &mut ScreenContext<'_>,
    area: Rect,
    doc: DocId,
    norms: Vec<Norm>,
    step: Step,
) -> (Rect, Option<DocId>) {
    let table = context.ask_for_any_norm((doc, norms.clone()), move |model, _| {
        Ok(candidates_table(model, doc, &norms, step))
    });
    let [list, rest] = split_for_list(area, table.size(|table| table.len));
    let placement = ListPlacement::new("candidates", list).about(doc);
    let pane = context.list(placement, &table.part(|table| table));
    (rest, table.fresh().and(pane.target().other))
}

fn candidates_table(model: &Model, doc: DocId, norms: &[Norm], step: Step) -> Arc<Table> {
    let nearest_by_norm = NearestByNorm::of(model, doc, LISTED);
    let answer = Answer::new(model, nearest_by_norm.candidates)
        .document(|candidate| candidate.doc)
        .count("tokens", "tokens", |model, row| model.tokens(row.doc))
        .if_empty(|| neighbours::why_alone(model, doc));
    let mut table = Table::of(format!("Dot product with {}", model.name(doc)), answer)
        .show_all()
        .optional("tokens")
        .about(move |_| Some(doc))
        .paired(|candidate| candidate.doc);
    let mut footnotes = Vec::new();
    let winner = |norm: Norm| nearest_by_norm.outcomes[norm].winner();
    if norms.iter().any(|&norm| winner(norm).is_some()) {
        footnotes.push("» marks a winner".to_owned());
    }
    for &norm in norms {
        let (key, winner) = (norm.name(), winner(norm));
        table = table
            .extend(|list| list.number(&key, norm.label(), move |_, row| row.scores[norm]))
            .flag(&key, move |candidate| Some(candidate.doc) == winner);
        // L1 and L2 have not been taught yet.
        if step == Step::Length && norm != Norm::Raw {
            table = table.heading(&key, "normalised");
            footnotes.push(format!("normalised: {}", norm.label()));
        }
    }
    table.footnote(footnotes.join("; ")).build()
}

pub fn query(context: &mut ScreenContext<'_>, area: Rect, example: &Example) -> Option<DocId> {
    let text = example.query.clone();
    let results = context.ask(&example.query, move |model, progress| {
        let feedback_documents = 0;
        tables::results(model, &text, feedback_documents, progress)
    });
    let [terms, rest] = split_for_list(area, results.size(|results| results.terms.len));
    let [hits, rest] = split_for_list(rest, results.size(|results| results.hits.len));
    // The matches are placed first, so that they have the focus.
    let placement = ListPlacement::new("hits", hits).about(&example.query);
    let pane = context.list(placement, &results.part(|results| &results.hits));
    let selected = results.fresh().and(pane.target().doc);
    let placement = ListPlacement::new("query", terms);
    context.list(placement, &results.part(|results| &results.terms));
    let shown = selected.unwrap_or(example.doc);
    context.reader("text", rest, ReaderText::of(shown));
    selected
}
