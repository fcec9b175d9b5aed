//! The picture beside each step of the lesson.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::arrows::{self, Contest};
use super::{Example, Step};
use crate::analysis::{ALL, Model, neighbours, terms, vocabulary};
use crate::base::DocId;
use crate::report::safe;
use crate::tui::layout::context::{ListPlacement, ReaderText, ScreenContext, rows};
use crate::tui::layout::tables;
use crate::tui::panes::theme;
use crate::tui::panes::{Border, BorderKind, Follow, Marking, Table, clipped, excerpt};
use crate::tui::screens::matrix::{self, Measure};
use crate::tui::state::jobs::Answer;
use crate::weighting::Norm;

const TERMS: &str = "lesson terms";

pub fn arrange(context: &mut ScreenContext<'_>, area: Rect, step: Step, example: &Example) {
    let (doc, model, owned) = (example.doc, context.model, example.clone());
    let [above, below] = rows(area, [Fill(3), Fill(4)]);
    let [strip, rest] = rows(area, [Length(1), Fill(1)]);
    let text = Border::titled(model.name(doc));
    match step {
        Step::Text => {
            let [above, below] = rows(area, [Fill(1); 2]);
            context.table(
                ListPlacement::new("texts", above).following(Follow::DocumentList, Some(doc)),
                (),
                |model| {
                    let table = Table::of("The corpus", model, model.corpus.docs().collect())
                        .name("document", |&doc| doc);
                    table
                        .prose("text", |model, &doc| excerpt(model.corpus.text(doc)))
                        .build()
                },
            );
            context.reader("text", below, text, ReaderText::of(doc));
        }
        Step::Tokens => {
            let [above, middle, below] = rows(area, [Fill(1); 3]);
            context.reader("text", above, text, ReaderText::of(doc));
            context.note(
                "tokens",
                middle,
                Border::titled("Its tokens"),
                vec![tokens(model, doc)],
            );
            let distinct: Vec<&str> = model
                .index
                .row(doc)
                .ids
                .iter()
                .take(300)
                .map(|&term| model.term(term))
                .collect();
            context.note(
                "distinct",
                below,
                Border::titled("Its terms"),
                vec![Line::raw(safe(&distinct.join("  ")).into_owned())],
            );
        }
        Step::Counts => {
            let [above, below] = rows(area, [Fill(1); 2]);
            matrix::by_term(context, above, Measure::Count, Some(example.term));
            list_terms(context, ListPlacement::new(TERMS, below), step, example);
        }
        Step::Tf | Step::Idf => {
            list_terms(context, ListPlacement::new(TERMS, above), step, example);
            let (title, curve) = match step {
                Step::Tf => (
                    "TF by count",
                    tables::tf_curve(model, terms::cell(model, doc, example.term)),
                ),
                _ => ("IDF by df", tables::idf_curve(model, Some(example.term))),
            };
            context.plot("curve", below, Border::titled(title), &Answer::ready(curve));
        }
        Step::Product => {
            let [above, below] = rows(area, [Fill(4), Fill(3)]);
            list_terms(context, ListPlacement::new(TERMS, above), step, example);
            let greatest = terms::greatest_weight(model, doc);
            context.reader(
                "text",
                below,
                Border::titled("Shaded by weight"),
                ReaderText::of(doc)
                    .marked(Marking::Weights(greatest))
                    .highlighting(Some(example.term))
                    .scrolling_to_term(true),
            );
        }
        Step::Length => {
            let answer = context.ask_for_any_norm("contest", example, move |model, _| {
                let contest = Contest::of(model, doc);
                Ok((
                    rivals(&contest, doc),
                    Arc::new(arrows::raw(&contest, &owned)),
                ))
            });
            context.list(
                ListPlacement::new("rivals", above).about(doc),
                &answer.part(|answer| &answer.0),
            );
            context.plot(
                "arrows",
                below,
                Border::titled("Raw weights of two terms"),
                &answer.part(|answer| &answer.1),
            );
        }
        Step::Norms | Step::Cosine => {
            list_terms(
                context,
                ListPlacement::new(TERMS, strip).border(BorderKind::Bare),
                step,
                example,
            );
            let draw = if step == Step::Norms {
                arrows::landing
            } else {
                arrows::angle
            };
            let plot = context.ask(("arrows", step), example, move |model, _| {
                Ok(draw(model, &owned))
            });
            let title = if step == Step::Norms {
                format!("Arrows under {}", model.norm().label())
            } else {
                "The angle".into()
            };
            context.plot("arrows", rest, Border::titled(title), &plot);
        }
        Step::Query => {
            let results = context.ask("lesson query", &example.query, move |model, _| {
                Ok(tables::results(model, &owned.query))
            });
            let [above, below] = rows(area, [Fill(1), Fill(2)]);
            context.list(
                ListPlacement::new("hits", below).about(&example.query),
                &results.part(|results| &results.hits),
            );
            context.list(
                ListPlacement::new("query", above),
                &results.part(|results| &results.terms),
            );
        }
        Step::Exceptions => {
            list_terms(
                context,
                ListPlacement::new(TERMS, strip).border(BorderKind::Bare),
                step,
                example,
            );
            let [above, below] = rows(rest, [Fill(1); 2]);
            let leaders = context.table(
                ListPlacement::new("leaders", above).about(example.term),
                example,
                move |model| leaders(model, &owned),
            );
            let shown = leaders.target().doc.unwrap_or(doc);
            context.reader(
                "text",
                below,
                Border::titled(model.name(shown)),
                ReaderText::of(shown)
                    .highlighting(Some(example.term))
                    .scrolling_to_term(true),
            );
        }
    }
}

/// The document's terms, with the columns that the lesson has reached.
fn list_terms(
    context: &mut ScreenContext<'_>,
    placement: ListPlacement,
    step: Step,
    &Example { doc, term, .. }: &Example,
) {
    context.table(
        placement.following(Follow::Term, Some(term)),
        (step, doc),
        move |model| {
            let table = tables::terms(format!("Terms of {}", model.name(doc)), model, doc);
            match step {
                Step::Counts => table
                    .number("count", |_, cell| cell.count)
                    .bar(|cell| cell.count.into()),
                Step::Tf => table
                    .number("count", |_, cell| cell.count)
                    .number("TF", |_, cell| cell.tf)
                    .bar(|cell| cell.tf),
                Step::Idf => table
                    .number("df", |_, cell| cell.df)
                    .number("IDF", |_, cell| cell.idf)
                    .bar(|cell| cell.idf),
                Step::Norms | Step::Cosine => {
                    table.prose("", |_, _| "is the → axis; ↑↓ for another".into())
                }
                Step::Exceptions => table.prose("", |_, _| "↑↓ for another term".into()),
                _ => table
                    .number("TF", |_, cell| cell.tf)
                    .number("IDF", |_, cell| cell.idf)
                    .number("TF-IDF", |_, cell| cell.tfidf)
                    .bar(|cell| cell.tfidf),
            }
            .build()
        },
    );
}

fn tokens(model: &Model, doc: DocId) -> Line<'static> {
    let (text, mut line) = (model.corpus.text(doc), Line::default());
    let start = &text[..text.floor_char_boundary(3000)];
    let whole_words = if start.len() < text.len() {
        start.trim_end_matches(char::is_alphanumeric)
    } else {
        start
    };
    model.analyzer.terms(whole_words, |_, term| {
        let style = if model.index.find(term).is_some() {
            theme::ACCENT
        } else {
            theme::QUIET.crossed_out()
        };
        line.extend([
            Span::styled(format!("[{}]", clipped(term, 30)), style),
            Span::raw(" "),
        ]);
    });
    if model.corpus.counts.is_some() {
        Line::raw("A table of counts comes without its tokens.")
    } else {
        line
    }
}

fn rivals(contest: &Contest, doc: DocId) -> Arc<Table> {
    let (model, [raw, l2]) = (
        &contest.model,
        [Norm::Raw, Norm::L2].map(|norm| contest.winner(norm)),
    );
    let by_raw = &contest.comparison.lists[Norm::Raw];
    let by_l2 = &contest.comparison.lists[Norm::L2];
    // The L2 winner must be on show, however far down it is under raw.
    let mut docs: Vec<DocId> = by_raw
        .iter()
        .take(1)
        .chain(by_l2.iter().take(1))
        .chain(by_raw)
        .map(|other| other.doc)
        .collect();
    let mut listed = hashbrown::HashSet::new();
    docs.retain(|&other| listed.insert(other));
    let score = |norm: Norm, other: DocId| {
        contest
            .comparison
            .dot_products
            .score(&model.with_norm(norm), other)
    };
    let rows = docs
        .into_iter()
        .map(|other| (other, score(Norm::Raw, other), score(Norm::L2, other)))
        .collect();
    Table::of(format!("Dot product with {}", model.name(doc)), model, rows)
        .name("document", |row: &(DocId, f64, f64)| row.0)
        .about(move |_| Some(doc))
        .paired(|row| row.0)
        .number("tokens", |model, row| model.tokens(row.0))
        .number("raw", |_, row| row.1)
        .flag(move |row| Some(row.0) == raw)
        .number("normalised", |_, row| row.2)
        .flag(move |row| Some(row.0) == l2)
        .footnote("» marks the winner")
        .empty_because(|| neighbours::why_alone(model, doc))
        .build()
}

fn leaders(model: &Model, example: &Example) -> Arc<Table> {
    let model = Contest::of(model, example.doc).model.with_norm(Norm::L2);
    let mut cells = vocabulary::holders(&model, example.term, ALL);
    let raw = vocabulary::holders(&model.with_norm(Norm::Raw), example.term, 1)
        .first()
        .map(|cell| cell.doc);
    let l2 = cells.first().map(|cell| cell.doc);
    cells.sort_by_key(|cell| Some(cell.doc) != raw);
    Table::of(
        format!("Weight of {}", model.term(example.term)),
        &model,
        cells,
    )
    .name("document", |cell| cell.doc)
    .number("count", |_, cell| cell.count)
    .number("tokens", |model, cell| model.tokens(cell.doc))
    .number("raw", |_, cell| cell.tfidf)
    .flag(move |cell| Some(cell.doc) == raw)
    .number("L2", |_, cell| cell.weight)
    .flag(move |cell| Some(cell.doc) == l2)
    .footnote("» marks the winner")
    .build()
}
