//! The table of documents by terms.

use clap::ValueEnum;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{listed, name_width};
use crate::analysis::weights::terms::{self, Cell};
use crate::analysis::weights::vocabulary;
use crate::analysis::{ALL, Model};
use crate::base::number::{grouped, readable};
use crate::base::{TermId, Value};
use crate::tui::layout::{GridPlacement, ScreenContext, Side, waiting};
use crate::tui::panes::{Target, short_name};
use crate::tui::state::JobResult;
use crate::weighting::Norm;

/// A weight such as 0.000123, between the cursor's brackets.
const CELL_WIDTH: usize = 10;
/// A count of four digits, between them.
const NARROWEST_CELL: usize = 6;
/// In the lesson, at most this many commoner terms stand before its own, so that both kinds are on screen.
const BEFORE_LESSON_TERM: usize = 1;

/// What a cell shows.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Measure {
    Count,
    Tf,
    Tfidf,
    #[default]
    Weight,
}

impl Measure {
    fn of(self, cell: Cell) -> Value<'static> {
        match self {
            Self::Count => cell.count.into(),
            _ if cell.count == 0 => Value::Count(0),
            Self::Tf => cell.tf.into(),
            Self::Tfidf => cell.tfidf.into(),
            Self::Weight => cell.weight.into(),
        }
    }
}

/// The columns of a table.
struct TermColumns {
    terms: JobResult<Vec<TermId>>,
    selected: Option<TermId>,
    width: usize,
}

/// How many bands of this width it takes to show every term.
pub fn bands(model: &Model, width: u16, label_width: usize) -> usize {
    // The border, the cursor's marker and the gap after a label take four columns.
    let side_by_side = usize::from(width).saturating_sub(label_width + 4) / CELL_WIDTH;
    model.index.terms().len().div_ceil(side_by_side.max(1))
}

pub fn arrange(context: &mut ScreenContext<'_>, area: Rect, measure: Measure) {
    let columns = TermColumns {
        terms: context
            .ask_for_any_norm("columns", (), |model, _| Ok(vocabulary::by_document(model))),
        selected: context.session.place.term,
        width: CELL_WIDTH,
    };
    place(context, area, measure, columns);
}

/// The counts of the commonest terms, with this term selected and moved up among them.
pub fn counts_with_term(context: &mut ScreenContext<'_>, area: Rect, term: TermId) {
    let model = context.model.clone();
    let terms = context.jobs.ask("columns", term, move |_| {
        let mut terms = vocabulary::commonest(&model, ALL);
        let position = terms.iter().position(|&other| other == term).unwrap_or(0);
        if position > BEFORE_LESSON_TERM {
            terms[BEFORE_LESSON_TERM..=position].rotate_right(1);
        }
        Ok(terms)
    });
    let highest_count = context
        .model
        .index
        .doc_stats(context.session.place.doc)
        .peak;
    // A count needs room for the cursor's brackets, and a heading for a gap.
    let needed =
        (grouped(highest_count.into()).len() + 2).max(context.model.word(term).width() + 1);
    let columns = TermColumns {
        terms,
        selected: Some(term),
        width: needed.clamp(NARROWEST_CELL, CELL_WIDTH),
    };
    place(context, area, Measure::Count, columns);
}

fn place(context: &mut ScreenContext<'_>, area: Rect, measure: Measure, columns: TermColumns) {
    let model = context.model;
    let terms = columns.terms.value.clone().unwrap_or_default();
    let placement = GridPlacement {
        id: "matrix",
        area,
        rows: Side::documents(model, listed(context)).selecting(Some(context.session.place.doc)),
        columns: Side::terms(model, terms).selecting(columns.selected),
        target: |doc, term| Target {
            doc: Some(doc),
            other: None,
            term: Some(term),
        },
        label_width: name_width(context, area),
        cell_width: columns.width,
        slow: false,
    };
    let owned = model.clone();
    let cell = move |doc, term| measure.of(terms::cell(&owned, doc, term));
    context.grid(placement, cell, |grid| {
        grid.window.placeholder = match columns.terms.value {
            Some(_) => "There is nothing to show.".into(),
            None => waiting(&columns.terms.state),
        };
        grid.border.title = match measure {
            Measure::Count => "Documents × terms: count".into(),
            Measure::Tf => "Documents × terms: TF".into(),
            Measure::Tfidf => "Documents × terms: TF-IDF".into(),
            Measure::Weight => format!("Documents × terms: weight ({})", model.norm().label()),
        };
        if let Some(cursor) = grid.cursor {
            let cell = terms::cell(model, cursor.row, cursor.column);
            grid.border.remark = cell_remark(model, cell, measure);
        }
    });
}

/// The document's name comes last, so that a narrow pane cuts it and not a number.
fn cell_remark(model: &Model, cell: Cell, measure: Measure) -> String {
    let [tf, idf, tfidf] = [cell.tf, cell.idf, cell.tfidf].map(readable);
    let [divisor, weight] = [model.divisor(cell.doc), cell.weight].map(readable);
    let working = match measure {
        Measure::Count => String::new(),
        Measure::Weight if model.norm() != Norm::Raw => {
            format!(", TF {tf} × IDF {idf} ÷ {divisor} = {weight},")
        }
        _ => format!(", TF {tf} × IDF {idf} = {tfidf},"),
    };
    let name = short_name(model.name(cell.doc), 30);
    format!(
        "“{}”: {}×{working} in {name}",
        model.word(cell.term),
        cell.count
    )
}
