//! Browse: a document's terms, its neighbours and its text.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::neighbours::{self, NeighbourFilter};
use crate::analysis::{Model, terms};
use crate::base::DocId;
use crate::base::number::counted;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{
    ListPlacement, ReaderText, Screen, ScreenContext, columns, is_wide, rows,
};
use crate::tui::layout::tables::{self, LISTED};
use crate::tui::panes::{Border, Follow, Marking, Table};
use crate::weighting::Norm;

const DOCUMENTS: &str = "documents";
const TERMS: &str = "browse terms";
const SIMILAR: &str = "similar";
const TEXT: &str = "text";

pub struct Browse;

struct Terms {
    table: Arc<Table>,
    greatest: f64,
}

struct Similar {
    table: Arc<Table>,
    docs: Vec<DocId>,
}

impl Screen for Browse {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let (doc, selected, focus) = (
            context.session.place.doc,
            context.session.place.term,
            context.panes.focus,
        );
        let [list, terms_area, similar_area, text] = layout(area, focus);
        let terms = context.ask(TERMS, doc, move |model, _| Ok(terms_of(model, doc)));
        let similar = context.ask(SIMILAR, doc, move |model, _| Ok(similar_to(model, doc)));
        let ranks: Vec<(DocId, char)> = similar
            .fresh()
            .iter()
            .flat_map(|similar| similar.docs.iter().copied().zip('1'..='9'))
            .collect();

        context.documents(ListPlacement::new(DOCUMENTS, list), ranks);
        let placement = ListPlacement::new(TERMS, terms_area)
            .following(Follow::Term, selected)
            .about(doc);
        let term = context
            .list(placement, &terms.part(|terms| &terms.table))
            .target()
            .term;
        if let Some(list) = context
            .list(
                ListPlacement::new(SIMILAR, similar_area).about(doc),
                &similar.part(|similar| &similar.table),
            )
            .list()
        {
            list.ranked = true;
        }
        let marking = terms
            .fresh()
            .map_or(Marking::None, |terms| Marking::Weights(terms.greatest));
        context.reader(
            TEXT,
            text,
            Border::titled("Text, shaded by weight"),
            ReaderText::of(doc)
                .marked(marking)
                .highlighting(term)
                .scrolling_to_term(selected.is_some()),
        );
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        [
            A::Norm(1),
            A::Preset(1),
            A::Pane(1),
            A::Filter,
            A::Find,
            A::Explain,
            A::Open,
            A::Sort,
            A::Back,
            A::Pin,
            A::WhatIf,
            A::Undo,
            A::Options,
            A::Tf(1),
            A::Idf(1),
        ]
        .map(Action::hint)
        .into()
    }
}

/// On a small terminal the three panes on the right share one column, and the focused one gets most of it.
fn layout(area: Rect, focus: &str) -> [Rect; 4] {
    let [list, right] = columns(
        area,
        [Length((area.width / 3).min(16 + area.width / 6)), Fill(1)],
    );
    if is_wide(area) {
        let [terms, below] = rows(right, [Fill(1), Fill(1)]);
        let [similar, text] = columns(below, [Fill(5), Fill(4)]);
        return [list, terms, similar, text];
    }
    let shares = match focus {
        TERMS => [12, 4, 5],
        SIMILAR => [5, 12, 4],
        TEXT => [5, 4, 12],
        _ => [9, 7, 5],
    };
    let [terms, similar, text] = rows(right, shares.map(Fill));
    [list, terms, similar, text]
}

fn terms_of(model: &Model, doc: DocId) -> Terms {
    let title = format!(
        "{} · {}",
        model.name(doc),
        counted(model.tokens(doc), "token")
    );
    let table = tables::terms(title, model, doc)
        .number("count", |_, cell| cell.count)
        .number("TF", |_, cell| cell.tf)
        .number("df", |_, cell| cell.df)
        .number("IDF", |_, cell| cell.idf)
        .number("TF-IDF", |_, cell| cell.tfidf)
        .number(model.norm().label(), |_, cell| cell.weight)
        .sorted(true, false)
        .bar(|cell| cell.weight);
    Terms {
        table: table.build(),
        greatest: terms::greatest_weight(model, doc),
    }
}

fn similar_to(model: &Model, doc: DocId) -> Similar {
    let found = neighbours::nearest(model, doc, NeighbourFilter::top(LISTED));
    let docs = found.iter().map(|other| other.doc).collect();
    // The reasons take a pass over both documents, which is too much for a frame.
    let rows = found
        .into_iter()
        .map(|other| (other, tables::reasons(model, doc, other.doc)))
        .collect();
    let mut table = tables::neighbours(
        format!("Most similar, by {}", tables::score_name(model.norm())),
        model,
        doc,
        rows,
        |row| &row.0,
    );
    if model.norm() != Norm::L2 {
        table = table.number("cosine", |_, row| row.0.cosine);
    }
    let table = tables::with_text(
        table.prose("shared terms", |_, row| row.1.clone()),
        model,
        |row| row.0.doc,
    );
    Similar {
        table: table.bar(|row| row.0.score).build(),
        docs,
    }
}
