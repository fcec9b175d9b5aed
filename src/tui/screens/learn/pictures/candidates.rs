//! The pictures that score whole documents: against one another, and against a query.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::{arrows, split_for_list};
use crate::analysis::Model;
use crate::analysis::formulas::nearest::{Candidate, NearestByNorm};
use crate::analysis::similarity::neighbours;
use crate::base::DocId;
use crate::tui::layout::tables::{self, LISTED};
use crate::tui::layout::{ListPlacement, ReaderText, ScreenContext};
use crate::tui::panes::{Border, Marking, Table};
use crate::tui::screens::learn::example::Example;
use crate::weighting::Norm;

/// A column of scores.
#[derive(Clone, Copy, Hash)]
struct ScoreColumn {
    heading: &'static str,
    norm: Norm,
}

/// The room that a table of candidates has left, and the candidate under its cursor.
struct Listed {
    rest: Rect,
    selected: Option<DocId>,
}

pub fn length(context: &mut ScreenContext<'_>, area: Rect, example: &Example) -> Option<DocId> {
    // L1 and L2 have not been taught yet.
    let columns = [
        ("raw", Norm::Raw),
        ("normalised", context.model.norm().or_l2()),
    ];
    let columns = columns.map(|(heading, norm)| ScoreColumn { heading, norm });
    let listed = list_candidates(context, area, example.doc, columns.into());
    arrows::raw(context, listed.rest, example);
    listed.selected
}

pub fn which_norm(
    context: &mut ScreenContext<'_>,
    area: Rect,
    shows_pivoted: bool,
    example: &Example,
) -> Option<DocId> {
    let norms = if shows_pivoted {
        [Norm::Raw, Norm::Pivoted, Norm::L2]
    } else {
        Norm::USUAL
    };
    let columns = norms.map(|norm| ScoreColumn {
        heading: norm.label(),
        norm,
    });
    let listed = list_candidates(context, area, example.doc, columns.into());
    let shown = listed.selected.unwrap_or(example.doc);
    let text = ReaderText::of(shown).marked(Marking::SharedWith(example.doc));
    context.reader(
        "text",
        listed.rest,
        Border::titled(context.model.name(shown)),
        text,
    );
    listed.selected
}

fn list_candidates(
    context: &mut ScreenContext<'_>,
    area: Rect,
    doc: DocId,
    columns: Vec<ScoreColumn>,
) -> Listed {
    let table = context.ask_for_any_norm("candidates", (doc, columns.clone()), move |model, _| {
        Ok(candidates_table(model, doc, &columns))
    });
    let split = split_for_list(area, table.value.as_ref().map_or(0, |table| table.len));
    let placement = ListPlacement::new("candidates", split.list).about(doc);
    let pane = context.list(placement, &table.part(|table| table));
    Listed {
        rest: split.rest,
        selected: pane.target().other.filter(|_| table.fresh().is_some()),
    }
}

fn candidates_table(model: &Model, doc: DocId, columns: &[ScoreColumn]) -> Arc<Table> {
    let nearest_by_norm = NearestByNorm::of(model, doc, LISTED);
    let title = format!("Dot product with {}", model.name(doc));
    let mut table = Table::of(title, model, nearest_by_norm.candidates)
        .name("document", |candidate: &Candidate| candidate.doc)
        .about(move |_| Some(doc))
        .paired(|candidate| candidate.doc)
        .number("tokens", |model, candidate| model.tokens(candidate.doc))
        .optional();
    let mut has_winner = false;
    let mut footnotes = Vec::new();
    for &ScoreColumn { heading, norm } in columns {
        let winner = nearest_by_norm.outcomes[norm].winner();
        has_winner |= winner.is_some();
        if heading != norm.label() {
            footnotes.push(format!("{heading}: {}", norm.label()));
        }
        table = table
            .number(heading, move |_, candidate| candidate.scores[norm])
            .flag(move |candidate| Some(candidate.doc) == winner);
    }
    if has_winner {
        footnotes.insert(0, "» marks a winner".into());
    }
    table
        .footnote(footnotes.join("; "))
        .empty_because(|| neighbours::why_alone(model, doc))
        .build()
}

pub fn query(context: &mut ScreenContext<'_>, area: Rect, example: &Example) -> Option<DocId> {
    let text = example.query.clone();
    let results = context.ask("query", &example.query, move |model, progress| {
        let feedback_documents = 0;
        tables::results(model, &text, feedback_documents, progress)
    });
    let rows_of = |table: fn(&tables::Results) -> &Table| {
        results
            .value
            .as_deref()
            .map_or(0, |results| table(results).len)
    };
    let terms = split_for_list(area, rows_of(|results| &results.terms));
    let hits = split_for_list(terms.rest, rows_of(|results| &results.hits));
    // The matches are placed first, so that they have the focus.
    let placement = ListPlacement::new("hits", hits.list).about(&example.query);
    let pane = context.list(placement, &results.part(|results| &results.hits));
    let selected = pane.target().doc.filter(|_| results.fresh().is_some());
    context.list(
        ListPlacement::new("query", terms.list),
        &results.part(|results| &results.terms),
    );
    let shown = selected.unwrap_or(example.doc);
    context.reader(
        "text",
        hits.rest,
        Border::titled(context.model.name(shown)),
        ReaderText::of(shown),
    );
    selected
}
