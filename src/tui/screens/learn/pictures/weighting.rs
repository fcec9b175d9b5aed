//! The pictures from a count to a weight.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::{LIST_FRAME, StepAreas, split_for_list};
use crate::analysis::weights::terms;
use crate::analysis::{ALL, Model};
use crate::answers::{self, Answer};
use crate::base::{Choice, DocId};
use crate::chart::{curves, variants};
use crate::tui::layout::{ListPlacement, ReaderText, ScreenContext};
use crate::tui::panes::{Follow, Marking, Motion, Table};
use crate::tui::screens::learn::example::{Example, quoted_term};
use crate::tui::screens::learn::step::Step;
use crate::weighting::{Formula, Idf, Tf};

/// The document's terms, with the columns that the lesson has reached. Until TF-IDF is taught, they go by count.
pub fn terms_table(model: &Model, doc: DocId, step: Step) -> Arc<Table> {
    let cells = if step < Step::Product {
        terms::commonest(model, doc)
    } else {
        terms::heaviest(model, doc, ALL)
    };
    let title = format!("Terms of {}", model.name(doc));
    let table = Table::of(title, answers::terms::of(model, cells)).show(&["term"]);
    let table = match step {
        Step::Counts => table.show(&["count"]).bar("count"),
        Step::Tf => table.show(&["count", "tf"]).bar("tf"),
        Step::Idf => table.show(&["df", "idf"]).bar("idf"),
        Step::Product => table.show(&["tf", "idf", "tfidf"]).bar("tfidf"),
        _ => table
            .show(&["count", "tf", "idf", "weight"])
            .optional("tf")
            .heading("weight", "weight")
            .bar("weight"),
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
    let [list, rest] = split_for_list(area, context.model.index.row(example.doc).ids.len());
    list_terms(context, list, step, example);
    rest
}

pub fn curve(context: &mut ScreenContext<'_>, area: Rect, step: Step, example: &Example) {
    let model = context.model;
    let below = below_terms(context, area, step, example);
    if step == Step::Tf {
        let chart = curves::tf_curve(model, terms::cell(model, example.doc, example.term));
        context.chart("curve", below, "TF by count", chart);
    } else {
        let chart = curves::idf_curve(model, Some(example.term));
        context.chart("curve", below, "IDF by df", chart);
    }
}

pub fn weights(context: &mut ScreenContext<'_>, area: Rect, step: Step, example: &Example) {
    let below = below_terms(context, area, step, example);
    let greatest = terms::greatest_weight(context.model, example.doc);
    let text = ReaderText::of(example.doc)
        .marked(Marking::Weights(greatest))
        .highlighting(Some(example.term))
        .scrolling_to_term(true);
    context.reader("text", below, text.titled("Shaded by weight"));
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
struct FormulaRow {
    name: String,
    printed: String,
    value: f64,
}

/// Every TF or every IDF: a table of their values for the example's term, and their curves.
pub fn formulas(context: &mut ScreenContext<'_>, areas: StepAreas, step: Step, example: &Example) {
    let model = context.model;
    let current = model.formula();
    let cell = terms::cell(model, example.doc, example.term);
    let term = quoted_term(model, example.term);
    let mut rows = Vec::new();
    let (title, heading, in_use, chart);
    if step == Step::Tf {
        let stats = model.index.doc_stats(example.doc);
        rows.extend(Tf::all().map(|tf| {
            let formula = Formula { tf, ..current };
            FormulaRow {
                name: tf.name(),
                printed: formula.printed_tf(),
                value: formula.tf(cell.count, stats, model.weights.mean_length()),
            }
        }));
        title = format!("{term}, with c = {}", cell.count);
        (heading, in_use) = ("TF", current.tf.position());
        chart = variants::tf_variants(model, example.doc);
    } else {
        rows.extend(Idf::all().map(|idf| {
            let formula = Formula { idf, ..current };
            FormulaRow {
                name: idf.name(),
                printed: formula.printed_idf(),
                value: formula.idf(cell.df, model.weights.corpus_size()),
            }
        }));
        title = format!("{term}, with df = {}", cell.df);
        (heading, in_use) = ("IDF", current.idf.position());
        chart = variants::idf_variants(model);
    }
    let answer = Answer::new(model, rows)
        .text("name", "name", |_, row| (&row.name).into())
        .number("value", heading, |_, row| row.value)
        .text("formula", "formula", |_, row| (&row.printed).into());
    let table = Table::of(title, answer).show_all().prose("formula").build();
    let pane = context.small_table(ListPlacement::new("variants", areas.variants), table);
    // The cursor stands on the formula in use, and the lesson turns a move of it into a change of formula.
    pane.shift(Motion::First);
    pane.shift(Motion::Rows(in_use as isize));
    context.chart("curves", areas.main, &chart.title.clone(), chart);
}
