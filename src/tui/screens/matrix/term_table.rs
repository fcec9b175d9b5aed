//! The table of documents by terms.

use clap::ValueEnum;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{document_axis, listed, name_width};
use crate::analysis::weights::terms::{self, Cell};
use crate::analysis::weights::vocabulary;
use crate::analysis::{ALL, Model};
use crate::base::number::{grouped, readable};
use crate::base::{TermId, Value};
use crate::tui::layout::{ScreenContext, waiting};
use crate::tui::panes::{Border, Content, Grid, GridAxis, GridTable, Target, short_name};
use crate::tui::state::JobResult;
use crate::weighting::Norm;

const GRID: &str = "matrix";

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
        terms: context.ask_for_any_norm((), |model, _| Ok(vocabulary::by_document(model))),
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
    let doc = context.session.place.doc;
    let highest_count = context.model.index.doc_stats(doc).peak;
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
    let docs = listed(context);
    let (for_labels, for_cells) = (model.clone(), model.clone());
    let table = GridTable::new(
        document_axis(model, &docs),
        GridAxis::new(&terms, move |term| for_labels.word(term).into()),
        move |doc, term| measure.of(terms::cell(&for_cells, doc, term)),
        |doc, term| Target {
            term: Some(term),
            ..Target::of_doc(doc)
        },
    );
    let earlier = context.panes.take_grid(GRID);
    let mut grid = Grid::new(
        table,
        area,
        name_width(context, area),
        columns.width,
        earlier,
    );
    grid.rows.seek(&docs, Some(context.session.place.doc));
    grid.columns.seek(&terms, columns.selected);
    grid.fill();
    grid.placeholder = match columns.terms.value {
        Some(_) => "There is nothing to show.".into(),
        None => waiting(&columns.terms.state),
    };
    let name = match measure {
        Measure::Count => "count".into(),
        Measure::Tf => "TF".into(),
        Measure::Tfidf => "TF-IDF".into(),
        Measure::Weight => format!("weight ({})", model.norm().label()),
    };
    let mut border = Border::titled(format!("Documents × terms: {name}"));
    if let Some(at) = grid.cursor() {
        let cell = terms::cell(model, docs[at.row], terms[at.column]);
        border.remark = cell_remark(model, cell, measure);
    }
    context.panes.place(GRID, area, border, Content::Grid(grid));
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
    let word = model.word(cell.term);
    format!("“{word}”: {}×{working} in {name}", cell.count)
}
