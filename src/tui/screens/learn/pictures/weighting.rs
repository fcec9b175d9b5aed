//! The pictures from a count to a weight.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::{LIST_FRAME, StepAreas, split_for_list};
use crate::analysis::weights::terms;
use crate::analysis::{ALL, Model};
use crate::answers;
use crate::base::{Choice, DocId};
use crate::chart::{curves, variants};
use crate::tui::layout::{ListPlacement, ReaderText, ScreenContext};
use crate::tui::panes::{Border, Follow, Marking, Motion, Table};
use crate::tui::screens::learn::example::{Example, quoted_term};
use crate::tui::screens::learn::step::Step;
use crate::tui::state::JobResult;
use crate::weighting::{Formula, Idf, Tf};

/// The document's terms, with the columns that the lesson has reached. Until TF-IDF is taught, they go by count.
pub fn terms_table(model: &Model, doc: DocId, step: Step) -> Arc<Table> {
    let cells = if step < Step::Product {
        terms::commonest(model, doc)
    } else {
        terms::heaviest(model, doc, ALL)
    };
    let title = format!("Terms of {}", model.name(doc));
    let table = Table::of_answer(title, answers::terms::of(model, cells)).show(&["term"]);
    let table = match step {
        Step::Counts => table.show(&["count"]).bar(|cell| cell.count.into()),
        Step::Tf => table.show(&["count", "tf"]).bar(|cell| cell.tf),
        Step::Idf => table.show(&["df", "idf"]).bar(|cell| cell.idf),
        Step::Product => table.show(&["tf", "idf", "tfidf"]).bar(|cell| cell.tfidf),
        _ => table
            .show(&["count", "tf"])
            .optional()
            .show(&["idf", "weight"])
            .heading("weight")
            .bar(|cell| cell.weight),
    };
    table.build()
}

pub fn list_terms(context: &mut ScreenContext<'_>, area: Rect, step: Step, example: &Example) {
    let doc = example.doc;
    let placement = ListPlacement::new("terms", area).following(Follow::Term, Some(example.term));
    context.table(placement, (step, doc), move |model| {
        terms_table(model, doc, step)
    });
}

/// Lists the terms above, and returns the room below them.
fn below_terms(context: &mut ScreenContext<'_>, area: Rect, step: Step, example: &Example) -> Rect {
    let split = split_for_list(area, context.model.index.row(example.doc).ids.len());
    list_terms(context, split.list, step, example);
    split.rest
}

pub fn curve(context: &mut ScreenContext<'_>, area: Rect, step: Step, example: &Example) {
    let model = context.model;
    let below = below_terms(context, area, step, example);
    if step == Step::Tf {
        let chart = curves::tf_curve(model, terms::cell(model, example.doc, example.term));
        context.plot(
            "curve",
            below,
            Border::titled("TF by count"),
            &JobResult::ready(chart),
        );
    } else {
        let chart = curves::idf_curve(model, Some(example.term));
        context.plot(
            "curve",
            below,
            Border::titled("IDF by df"),
            &JobResult::ready(chart),
        );
    }
}

pub fn weights(context: &mut ScreenContext<'_>, area: Rect, step: Step, example: &Example) {
    let below = below_terms(context, area, step, example);
    let greatest = terms::greatest_weight(context.model, example.doc);
    let text = ReaderText::of(example.doc)
        .marked(Marking::Weights(greatest))
        .highlighting(Some(example.term))
        .scrolling_to_term(true);
    context.reader("text", below, Border::titled("Shaded by weight"), text);
}

/// The lines that the table of every formula takes above the words.
pub fn variants_height(step: Step, second_view: bool) -> u16 {
    match step {
        Step::Tf if second_view => Tf::all().count() as u16 + LIST_FRAME,
        Step::Idf if second_view => Idf::all().count() as u16 + LIST_FRAME,
        _ => 0,
    }
}

/// One formula in the table of them all.
struct Variant {
    name: String,
    printed: String,
    value: f64,
    is_in_use: bool,
}

pub fn every_tf(context: &mut ScreenContext<'_>, areas: StepAreas, example: &Example) {
    let model = context.model;
    let count = terms::cell(model, example.doc, example.term).count;
    let stats = model.index.doc_stats(example.doc);
    let variant = |tf: Tf| {
        let formula = Formula {
            tf,
            ..model.formula()
        };
        Variant {
            name: tf.name(),
            printed: formula.printed_tf(),
            value: formula.tf(count, stats, model.weights.mean_length()),
            is_in_use: tf == model.formula().tf,
        }
    };
    let title = format!("{}, with c = {count}", quoted_term(model, example.term));
    list_variants(
        context,
        areas.variants,
        title,
        "TF",
        Tf::all().map(variant).collect(),
    );
    let chart = variants::tf_variants(model, example.doc);
    let border = Border::titled(chart.title.clone());
    context.plot("curves", areas.main, border, &JobResult::ready(chart));
}

pub fn every_idf(context: &mut ScreenContext<'_>, areas: StepAreas, example: &Example) {
    let model = context.model;
    let df = model.index.df(example.term);
    let variant = |idf: Idf| {
        let formula = Formula {
            idf,
            ..model.formula()
        };
        Variant {
            name: idf.name(),
            printed: formula.printed_idf(),
            value: formula.idf(df, model.weights.corpus_size()),
            is_in_use: idf == model.formula().idf,
        }
    };
    let title = format!("{}, with df = {df}", quoted_term(model, example.term));
    list_variants(
        context,
        areas.variants,
        title,
        "IDF",
        Idf::all().map(variant).collect(),
    );
    let chart = JobResult::ready(variants::idf_variants(model));
    context.plot(
        "curves",
        areas.main,
        Border::titled("Every IDF by df"),
        &chart,
    );
}

fn list_variants(
    context: &mut ScreenContext<'_>,
    area: Rect,
    title: String,
    heading: &str,
    variants: Vec<Variant>,
) {
    let in_use = variants.iter().position(|variant| variant.is_in_use);
    let table = Table::of(title, context.model, variants)
        .text("name", |_, variant| variant.name.clone())
        .number(heading, |_, variant| variant.value)
        .prose("formula", |_, variant| variant.printed.clone());
    let table = JobResult::ready(table.build());
    let pane = context.list(
        ListPlacement::new("variants", area),
        &table.part(|table| table),
    );
    // The cursor stands on the formula in use, and the lesson turns a move of it into a change of formula.
    pane.shift(Motion::First);
    pane.shift(Motion::Rows(in_use.unwrap_or(0) as isize));
}
