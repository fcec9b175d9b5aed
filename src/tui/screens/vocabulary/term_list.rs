//! The list of every term.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::analysis::weights::terms;
use crate::analysis::{ALL, Model};
use crate::answers;
use crate::base::TermId;
use crate::base::number::counted;
use crate::tui::layout::{ListPlacement, ScreenContext, sentence};
use crate::tui::panes::{Content, Follow, Table};

pub const TERMS: &str = "vocabulary";

/// Places the list, and returns the term under its cursor. A list without room keeps the cursor that it had.
pub fn place(context: &mut ScreenContext<'_>, area: Rect, has_idf: bool) -> Option<TermId> {
    if area.is_empty() {
        return match context.panes.earlier(TERMS) {
            Some(Content::List(list)) => context.session.place.term.or(list.target().term),
            _ => context.session.place.term,
        }
        .filter(|&term| context.model.index.terms().contains(term));
    }
    let table = context.ask_for_any_norm(has_idf, move |model, _| Ok(every_term(model, has_idf)));
    let placement = ListPlacement::new(TERMS, area).following(Follow::Term, context.session.term());
    context
        .list(placement, &table.part(|table| table))
        .target()
        .term
}

fn every_term(model: &Model, has_idf: bool) -> Arc<Table> {
    let title = counted(model.index.terms().len(), "term");
    let answer = answers::vocab::of(model, ALL)
        .if_empty(|| sentence(&model.why_no_terms().unwrap_or_default()));
    let table = Table::of(title, answer)
        .show(&["term", "count", "df"])
        .sorted("count", false)
        .optional("df");
    if !has_idf {
        return table.build();
    }
    table
        .show(&["idf"])
        .optional("idf")
        .bar("idf")
        .remark(|model, &term| terms::why_weightless(model, term))
        .build()
}
