//! Vocabulary: every term, and for one of them its documents, its contexts and its IDF.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::{ALL, Model, terms, vocabulary};
use crate::base::number::counted;
use crate::base::{DocId, Progress, TermId};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{
    ListPlacement, Screen, ScreenContext, columns, is_wide, rows, sentence,
};
use crate::tui::layout::tables;
use crate::tui::panes::{Border, Follow, NO_TEXT, Table};
use crate::tui::state::jobs::Answer;

const TERMS: &str = "vocabulary";
const HOLDERS: &str = "holders";
const CONTEXTS: &str = "contexts";
/// The most lines of context, and the bytes kept on each side of the word.
const LINES: usize = 60;
const SURROUNDINGS: usize = 200;

pub struct Vocabulary;

impl Screen for Vocabulary {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let (all, documents, contexts, curve);
        if is_wide(area) {
            let [right, above];
            [all, right] = columns(area, [Length(54), Fill(1)]);
            [above, contexts] = rows(right, [Fill(1); 2]);
            [documents, curve] = columns(above, [Fill(1); 2]);
        } else {
            let [right, above];
            [above, contexts] = rows(area, [Fill(5), Fill(2)]);
            [all, right] = columns(above, [Fill(9), Fill(10)]);
            [documents, curve] = rows(right, [Fill(7), Fill(8)]);
        }
        let table = context.ask_for_any_norm(TERMS, (), |model, _| Ok(every_term(model)));
        let placement =
            ListPlacement::new(TERMS, all).following(Follow::Term, context.session.place.term);
        let term = context
            .list(placement, &table.part(|table| table))
            .target()
            .term;

        context.table(
            ListPlacement::new(HOLDERS, documents).about(term),
            term,
            move |model| holders(model, term),
        );
        let lines = context.ask(CONTEXTS, term, move |model, progress| {
            in_context(model, term, progress)
        });
        context.list(
            ListPlacement::new(CONTEXTS, contexts)
                .about(term)
                .headless(true),
            &lines.part(|table| table),
        );
        let title = format!("IDF = {}", context.model.formula().printed_idf());
        context.plot(
            "curve",
            curve,
            Border::titled(title),
            &Answer::ready(tables::idf_curve(context.model, term)),
        );
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        [
            A::Filter,
            A::Sort,
            A::Pane(1),
            A::Open,
            A::Back,
            A::Idf(1),
            A::Explain,
            A::Norm(1),
            A::Options,
            A::Export,
        ]
        .map(Action::hint)
        .into()
    }
}

fn every_term(model: &Model) -> Arc<Table> {
    let idfs = model.weights.clone();
    Table::of(
        counted(model.index.terms().len(), "term"),
        model,
        vocabulary::commonest(model, ALL),
    )
    .term(|&term| term)
    .number("count", |model, &term| model.index.total(term))
    .sorted(true, false)
    .number("df", |model, &term| model.index.df(term))
    .number("IDF", |model, &term| model.weights.idf(term))
    .bar(move |&term| idfs.idf(term))
    .remark(|model, &term| terms::why_weightless(model, term))
    .empty_because(|| sentence(&model.why_no_terms().unwrap_or_default()))
    .build()
}

fn holders(model: &Model, term: Option<TermId>) -> Arc<Table> {
    let cells = term
        .map(|term| vocabulary::holders(model, term, ALL))
        .unwrap_or_default();
    let title = term.map_or("Documents".into(), |term| {
        format!(
            "{} in {}",
            model.term(term),
            counted(cells.len(), "document")
        )
    });
    let table = Table::of(title, model, cells)
        .name("document", |cell| cell.doc)
        .number("count", |_, cell| cell.count)
        .number(model.norm().label(), |_, cell| cell.weight)
        .sorted(true, false);
    tables::with_text(table, model, |cell| cell.doc)
        .bar(|cell| cell.weight)
        .build()
}

/// A few occurrences from each of the documents where the term weighs most.
fn in_context(model: &Model, term: Option<TermId>, progress: &Progress) -> Result<Arc<Table>> {
    let holders = term
        .map(|term| vocabulary::holders(model, term, LINES))
        .unwrap_or_default();
    let mut found: Vec<(DocId, Range<usize>)> = Vec::new();
    for cell in &holders {
        progress.check()?;
        let spans = crate::analysis::query::Matcher::of_term(model, cell.term)
            .spans(cell.doc)
            .into_iter()
            .take((LINES / holders.len()).max(2));
        found.extend(spans.map(|span| (cell.doc, span)));
    }
    let part = |pick: fn(&str, Range<usize>) -> &str| {
        move |model: &Model, (doc, span): &(DocId, Range<usize>)| {
            one_line(pick(model.corpus.text(*doc), span.clone()))
        }
    };
    Ok(Table::of("In context", model, found)
        .name("document", |row| row.0)
        .in_context(
            part(|text, span| {
                &text[text.floor_char_boundary(span.start.saturating_sub(SURROUNDINGS))..span.start]
            }),
            part(|text, span| &text[span]),
            part(|text, span| &text[span.end..text.floor_char_boundary(span.end + SURROUNDINGS)]),
        )
        .empty(if model.corpus.counts.is_some() {
            NO_TEXT
        } else {
            ""
        })
        .build())
}

/// Each run of white space as one space.
fn one_line(text: &str) -> String {
    let mut line: Vec<char> = text
        .chars()
        .map(|character| {
            if character.is_whitespace() {
                ' '
            } else {
                character
            }
        })
        .collect();
    line.dedup_by(|a, b| *a == ' ' && *b == ' ');
    line.into_iter().collect()
}
