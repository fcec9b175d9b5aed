//! Matrix: documents by terms, and documents by documents.

use std::sync::Arc;

use clap::ValueEnum;
use hashbrown::HashMap;
use ratatui::layout::Rect;
use rayon::prelude::*;

use crate::analysis::terms::{self, Cell};
use crate::analysis::{ALL, Model, pair, vocabulary};
use crate::base::number::readable;
use crate::base::{Choice, DocId, Id, TermId, Value};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{Reply, Screen, ScreenContext, waiting};
use crate::tui::layout::grids::{GridCell, GridPlacement, PlacedGrid, Side};
use crate::tui::layout::tables;
use crate::tui::panes::{Grid, NameShortener, Panes, Target, short_name};
use crate::tui::state::document_list::DocumentList;
use crate::tui::state::jobs::fingerprint;
use crate::tui::state::session::Session;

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

#[derive(Default)]
pub struct Matrix {
    heat_map: bool,
    measure: Measure,
}

impl Screen for Matrix {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        if self.heat_map {
            heat_map(context, area)
        } else {
            by_term(context, area, self.measure, None)
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let own = if self.heat_map {
            vec![A::View(1).called("term table")]
        } else {
            vec![A::View(1).called("heat map"), A::Measure.hint()]
        };
        own.into_iter()
            .chain(
                [
                    A::Norm(1),
                    A::Open,
                    A::Sort,
                    A::Filter,
                    A::Explain,
                    A::Back,
                    A::Export,
                ]
                .map(Action::hint),
            )
            .collect()
    }

    fn act(&mut self, action: Action, _: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::View(_) => self.heat_map ^= true,
            Action::Measure => (self.heat_map, self.measure) = (false, self.measure.cycled(1)),
            _ => return Reply::Passed,
        }
        Reply::Taken
    }
}

fn listed(context: &ScreenContext<'_>) -> Arc<Vec<DocId>> {
    context
        .document_list
        .value
        .as_ref()
        .map(|document_list| document_list.docs.clone())
        .unwrap_or_default()
}

fn label_width(context: &ScreenContext<'_>, area: Rect) -> usize {
    let names = listed(context)
        .iter()
        .rev()
        .step_by(listed(context).len() / 64 + 1)
        .map(|&doc| context.model.name(doc).len())
        .max();
    names.unwrap_or(0).min(usize::from(area.width) / 5)
}

/// A letter for a document's group or cluster, when the list is ordered by one.
fn set_letter(document_list: Option<&DocumentList>, doc: DocId) -> Option<char> {
    document_list?
        .sets
        .as_ref()
        .map(|sets| sets[doc.index()].map_or('-', |set| char::from(b'a' + (set % 26) as u8)))
}

/// The document × term table. The lesson shows it too, with the commonest terms first and its own term selected.
pub fn by_term(
    context: &mut ScreenContext<'_>,
    area: Rect,
    measure: Measure,
    lesson: Option<TermId>,
) {
    let (model, place) = (context.model, context.session.place);
    let counts = model.clone();
    let order = context
        .jobs
        .ask(("columns", lesson.is_some()), (), move |_| {
            Ok(if lesson.is_some() {
                vocabulary::commonest(&counts, ALL)
            } else {
                vocabulary::by_document(&counts)
            })
        });
    let is_narrow = measure == Measure::Count && area.width < 60;
    let terms = order.value.clone().unwrap_or_default();
    let placement = GridPlacement {
        id: "matrix",
        area,
        rows: Side::documents(model, listed(context)).selecting(Some(place.doc)),
        columns: Side::terms(model, terms).selecting(lesson.or(place.term)),
        target: |doc, term| Target {
            doc: Some(doc),
            other: None,
            term: Some(term),
        },
        label_width: label_width(context, area),
        cell_width: if is_narrow { 6 } else { 10 },
        slow: false,
    };
    let owned = model.clone();
    let cell = move |doc, term| measure.of(terms::cell(&owned, doc, term));
    context.grid(placement, cell, |grid| {
        grid.window.placeholder = match order.value {
            Some(_) => "There is nothing to show.".into(),
            None => waiting(&order.state),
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

fn cell_remark(model: &Model, cell: Cell, measure: Measure) -> String {
    let name = short_name(model.name(cell.doc), 30);
    let count = format!("{} in {name}: {}×", model.term(cell.term), cell.count);
    if measure == Measure::Count {
        return count;
    }
    let [tf, idf, tfidf] = [cell.tf, cell.idf, cell.tfidf].map(readable);
    format!("{count}, TF {tf} × IDF {idf} = {tfidf}")
}

type Scores = HashMap<GridCell<DocId, DocId>, f64>;

/// The scores of a window of the heat map, with the weights that they were made from.
struct WindowScores {
    model_key: u64,
    scores: Arc<Scores>,
}

/// While the window moves, the scores that are already known stay. After a new formula, none does.
fn window_scores(
    grid: &mut PlacedGrid<'_, DocId, DocId>,
    model: &Model,
    model_key: u64,
) -> Arc<Scores> {
    let mut cells = Vec::new();
    for &row in &grid.rows {
        cells.extend(grid.columns.iter().map(|&column| GridCell { row, column }));
    }
    let model = model.clone();
    let key = (model_key, &grid.rows, &grid.columns);
    let answer = grid.jobs.ask("heat", key, move |progress| {
        let score = |cell: &GridCell<DocId, DocId>| {
            progress.check()?;
            Ok(pair::score(&model, cell.row, cell.column))
        };
        let scores = cells
            .par_iter()
            .map(score)
            .collect::<anyhow::Result<Vec<f64>>>()?;
        let scores = Arc::new(cells.into_iter().zip(scores).collect());
        Ok(WindowScores { model_key, scores })
    });
    match answer.value {
        Some(known) if known.model_key == model_key => known.scores.clone(),
        _ => Arc::default(),
    }
}

fn heat_map(context: &mut ScreenContext<'_>, area: Rect) {
    let model = context.model;
    let place = context.session.place;
    let document_list = context.document_list;
    let model_key = fingerprint((context.session.updater.weights_key(), model.norm()));
    let docs = listed(context);
    let digits = docs.len().to_string().len();
    let name_width = label_width(context, area);
    let placement = GridPlacement {
        id: "heat map",
        area,
        rows: Side::documents(model, docs.clone()).selecting(Some(place.doc)),
        columns: Side::documents(model, docs).selecting(place.other),
        target: |doc, other| Target {
            doc: Some(doc),
            other: Some(other),
            term: None,
        },
        label_width: digits + 1 + name_width,
        cell_width: 3,
        slow: true,
    };
    let owned = model.clone();
    let cell = move |doc, other| pair::score(&owned, doc, other).into();
    context.grid(placement, cell, |mut grid| {
        let scores = window_scores(&mut grid, model, model_key);
        let score = |row, column| scores.get(&GridCell { row, column }).copied();
        for &row in &grid.rows {
            let cells = grid.columns.iter().map(|&column| score(row, column).into());
            grid.window.cells.push(cells.collect());
        }
        let darkest = darkest(&scores);
        grid.window.heat = Some(darkest);
        grid.window.placeholder = match document_list.value {
            Some(_) => "No document matches the filter.".into(),
            None => waiting(&document_list.state),
        };
        let document_list = document_list.value.as_deref();
        tag_labels(&mut grid, document_list, digits, name_width);
        let score_name = tables::score_name(model.norm());
        grid.border.title = format!("By {score_name}   {}", legend(darkest));
        if let Some(GridCell { row, column }) = grid.cursor {
            grid.border.remark = format!(
                "{} × {} = {}",
                described(model, document_list, row),
                described(model, document_list, column),
                score(row, column).map_or("…".into(), readable)
            );
        }
    });
}

/// A heat map's columns are too narrow for names, so rows and columns get a number, or the letter of their group.
fn tag_labels(
    grid: &mut PlacedGrid<'_, DocId, DocId>,
    document_list: Option<&DocumentList>,
    digits: usize,
    name_width: usize,
) {
    let tag = |doc, number: usize| {
        set_letter(document_list, doc).map_or_else(|| number.to_string(), String::from)
    };
    let shortener = NameShortener::of(&grid.window.row_labels, name_width);
    for (offset, label) in grid.window.row_labels.iter_mut().enumerate() {
        let tag = tag(grid.rows[offset], grid.first.row + offset + 1);
        *label = format!("{tag:>digits$} {}", shortener.apply(label, name_width));
    }
    for (offset, label) in grid.window.column_labels.iter_mut().enumerate() {
        *label = tag(grid.columns[offset], (grid.first.column + offset + 1) % 100);
    }
}

/// A few very high scores would wash out the rest, so the darkest shade starts below them.
fn darkest(scores: &Scores) -> f64 {
    let mut apart: Vec<f64> = scores
        .iter()
        .filter(|&(pair, &score)| pair.row != pair.column && score > 0.0)
        .map(|(_, &score)| score)
        .collect();
    apart.sort_unstable_by(f64::total_cmp);
    apart.get(apart.len() * 99 / 100).copied().unwrap_or(1.0)
}

fn legend(darkest: f64) -> String {
    let entry = |(level, shade): (u32, &str)| {
        format!(
            "{shade} {}{}",
            if level == 0 { ">" } else { "" },
            readable(darkest * f64::from(level) / 5.0)
        )
    };
    (0..)
        .zip(Grid::SHADES)
        .map(entry)
        .collect::<Vec<String>>()
        .join("  ")
}

fn described(model: &Model, document_list: Option<&DocumentList>, doc: DocId) -> String {
    let name = short_name(model.name(doc), 26);
    set_letter(document_list, doc)
        .map_or_else(|| name.to_string(), |letter| format!("{name} ({letter})"))
}
