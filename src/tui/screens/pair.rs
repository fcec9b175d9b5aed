//! Pair: why two documents are alike.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::analysis::neighbours::{self, NeighbourFilter};
use crate::analysis::{ALL, Model, pair, terms};
use crate::base::number::{counted, percent, readable};
use crate::base::{DocId, Id, PerVariant};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{
    ListPlacement, ReaderText, Screen, ScreenContext, columns, is_wide, rows, waiting,
};
use crate::tui::panes::theme;
use crate::tui::panes::{Border, Marking, Table, short_name};
use crate::weighting::Norm;

const SHARED: &str = "shared";
const ONLY: [&str; 2] = ["only in a", "only in b"];
const TEXTS: [&str; 2] = ["text a", "text b"];
const SIDES: [&str; 2] = ["A", "B"];

pub struct Pair;

struct Found {
    docs: [DocId; 2],
    scores: PerVariant<Norm, f64>,
    shared: Arc<Table>,
    only: [Arc<Table>; 2],
}

impl Screen for Pair {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let (place, focus) = (context.session.place, context.panes.focus);
        let pinned = context.session.pinned.filter(|&pinned| pinned != place.doc);
        let (doc, chosen) = (place.doc, place.other.or(pinned));
        let answer = context.ask("pair", (doc, chosen), move |model, _| {
            Ok(find(model, doc, chosen))
        });
        let Some(found) = answer.value.clone() else {
            return context.note(
                "pair",
                area,
                Border::titled("Pair"),
                vec![Line::raw(waiting(&answer.state))],
            );
        };
        let shares = if TEXTS.contains(&focus) && !is_wide(area) {
            [6, 13]
        } else {
            [11, 8]
        };
        let [summary, tables, texts] = rows(area, [Length(2), Fill(shares[0]), Fill(shares[1])]);
        let why = match (place.other, pinned) {
            (None, Some(_)) => "pinned",
            (None, None) if found.scores[Norm::Raw] > 0.0 => "the nearest",
            _ => "",
        };
        context.note(
            "summary",
            summary,
            Border::bare(),
            summary_lines(context.model, &found, why, summary.width),
        );

        let [shared, only @ ..] = columns(tables, [Fill(11), Fill(4), Fill(4)]);
        let term = context
            .list(
                ListPlacement::new(SHARED, shared).about(found.docs),
                &answer.part(|found| &found.shared),
            )
            .target()
            .term;
        for (side, area) in only.into_iter().enumerate() {
            context.list(
                ListPlacement::new(ONLY[side], area).about(found.docs),
                &answer.part(|found| &found.only[side]),
            );
        }
        let moved = context.panes.row(SHARED).is_some_and(|row| row > 0);
        let term = if ONLY.contains(&focus) {
            context.panes.focused().and_then(|pane| pane.target().term)
        } else {
            term
        };
        for (side, area) in columns(texts, [Fill(1); 2]).into_iter().enumerate() {
            let border = Border::titled(format!(
                "{} {}",
                SIDES[side],
                context.model.name(found.docs[side])
            ));
            let marking = Marking::SharedWith(found.docs[1 - side]);
            context.reader(
                TEXTS[side],
                area,
                border,
                ReaderText::of(found.docs[side])
                    .marked(marking)
                    .highlighting(term)
                    .scrolling_to_term(moved || ONLY.contains(&focus)),
            );
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        [
            A::Norm(1),
            A::Pane(1),
            A::Open,
            A::Back,
            A::Document(1),
            A::Explain,
            A::Pin,
            A::Sort,
            A::Filter,
            A::Export,
        ]
        .map(Action::hint)
        .into()
    }
}

/// Without a chosen partner it takes the nearest document, or failing that the next.
fn find(model: &Model, doc: DocId, chosen: Option<DocId>) -> Found {
    let nearest = || {
        neighbours::nearest(model, doc, NeighbourFilter::top(1))
            .first()
            .map(|other| other.doc)
    };
    let other = chosen
        .or_else(nearest)
        .unwrap_or(DocId::new((doc.index() + 1) % model.corpus.len()));
    let scores = pair::scores(model, doc, other);
    let score = scores[model.norm()];
    let running = pair::shared(model, doc, other, ALL)
        .into_iter()
        .scan(0.0, |sum, shared| {
            *sum += shared.product;
            Some((shared, *sum))
        });
    let rows: Vec<(pair::Shared, f64)> = running.collect();
    let shared = Table::of(
        format!(
            "{} add up to {}",
            counted(rows.len(), "shared term"),
            readable(score)
        ),
        model,
        rows,
    )
    .term(|row| row.0.term)
    .number("in A", |_, row| row.0.weight)
    .number("in B", |_, row| row.0.other_weight)
    .number("A × B", |_, row| row.0.product)
    .number("sum", |_, row| row.1)
    .optional()
    .bar(|row| row.0.product)
    .remark(move |model, row| {
        let share =
            (score > 0.0).then(|| format!("{} of the score", percent(row.0.product / score)));
        terms::why_weightless(model, row.0.term)
            .filter(|_| row.0.product == 0.0)
            .or(share)
    })
    .empty(pair::NOTHING_SHARED);
    let only = [(0, doc, other), (1, other, doc)].map(|(side, doc, other)| {
        Table::of(
            format!("Only in {}", SIDES[side]),
            model,
            pair::only_in(model, doc, other),
        )
        .term(|row| row.id)
        .about(move |_| Some(doc))
        .number("weight", |_, row| row.score)
        .optional()
        .bar(|row| row.score)
        .empty("Nothing.")
        .build()
    });
    Found {
        docs: [doc, other],
        scores,
        shared: shared.build(),
        only,
    }
}

fn summary_lines(model: &Model, found: &Found, why: &str, width: u16) -> Vec<Line<'static>> {
    let side = |side: usize| {
        let (doc, room) = (found.docs[side], usize::from(width / 2).saturating_sub(22));
        let name = Span::styled(
            short_name(model.name(doc), room).into_owned(),
            theme::STRONG,
        );
        [
            Span::styled(format!("{} ", SIDES[side]), theme::KEY),
            name,
            Span::raw(format!(" · {}   ", counted(model.tokens(doc), "token"))),
        ]
    };
    let score = |norm: Norm| {
        let text = format!("{} {}", norm.label(), readable(found.scores[norm]));
        if norm == model.norm() {
            Span::styled(format!("[{text}]  "), theme::norm(norm).bold())
        } else {
            Span::raw(format!("{text}  "))
        }
    };
    let why = Span::styled(
        if why.is_empty() {
            String::new()
        } else {
            format!(" B is {why}")
        },
        theme::QUIET,
    );
    vec![
        side(0).into_iter().chain(side(1)).collect(),
        [Span::raw("Score  ")]
            .into_iter()
            .chain(Norm::ALL.map(score))
            .chain([why])
            .collect(),
    ]
}
