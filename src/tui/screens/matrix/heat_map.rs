//! The scores of documents by documents: as numbers if they all fit, and otherwise as shades.

use std::sync::Arc;

use anyhow::Result;
use hashbrown::HashMap;
use ratatui::layout::Rect;
use rayon::prelude::*;

use super::{listed, name_width};
use crate::analysis::Model;
use crate::analysis::similarity::pair;
use crate::base::number::readable;
use crate::base::{DocId, Id};
use crate::tui::layout::{
    GridCell, GridPlacement, PlacedGrid, ScreenContext, Side, tables, waiting,
};
use crate::tui::panes::{NameShortener, Shades, Target, short_name};
use crate::tui::state::{DocumentList, fingerprint};

/// Three characters are about as wide as one and a half lines are high, and leave room for the cursor's brackets.
const SHADE_WIDTH: usize = 3;
/// A score such as 0.00502, between the cursor's brackets.
const NARROWEST_NUMBER: usize = 9;
/// Wider cells would only put the numbers far apart.
const WIDEST_NUMBER: usize = 20;

type Scores = HashMap<GridCell<DocId, DocId>, f64>;

/// How the width is shared out.
#[derive(Clone, Copy)]
struct Widths {
    /// Of the number or letter before a row's name.
    tag: usize,
    name: usize,
    cell: usize,
}

impl Widths {
    fn of(context: &ScreenContext<'_>, area: Rect) -> Self {
        let documents = listed(context).len();
        let tag = documents.to_string().len();
        let name = name_width(context, area);
        // The border, the cursor's marker and the gaps take five columns.
        let room = usize::from(area.width).saturating_sub(tag + name + 5);
        let cell = match room / documents.max(1) {
            ..NARROWEST_NUMBER => SHADE_WIDTH,
            width => width.min(WIDEST_NUMBER),
        };
        Self { tag, name, cell }
    }

    fn shows_numbers(self) -> bool {
        self.cell > SHADE_WIDTH
    }
}

pub fn arrange(context: &mut ScreenContext<'_>, area: Rect) {
    let model = context.model;
    let place = context.session.place;
    let document_list = context.document_list;
    let model_key = fingerprint((context.session.updater.weights_key(), model.norm()));
    let docs = listed(context);
    let widths = Widths::of(context, area);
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
        label_width: widths.tag + 1 + widths.name,
        cell_width: widths.cell,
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
        grid.window.placeholder = match document_list.value {
            Some(_) => "No document matches the filter.".into(),
            None => waiting(&document_list.state),
        };
        let document_list = document_list.value.as_deref();
        tag_labels(&mut grid, document_list, widths);
        // A document's score with itself says nothing, and would take the darkest shade from the others.
        let apart = scores.iter().filter(|(cell, _)| cell.row != cell.column);
        let shades = Shades::by_rank(apart.map(|(_, &score)| score));
        grid.border.title = format!("By {}", tables::score_name(model.norm()));
        if !widths.shows_numbers() {
            grid.border.title += &format!("   {}", shades.legend());
        }
        grid.window.shades = Some(shades);
        grid.window.shades_only = !widths.shows_numbers();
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

/// The scores of a window, with the weights that they were made from.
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
        let scores = cells.par_iter().map(score).collect::<Result<Vec<f64>>>()?;
        let scores = Arc::new(cells.into_iter().zip(scores).collect());
        Ok(WindowScores { model_key, scores })
    });
    match answer.value {
        Some(known) if known.model_key == model_key => known.scores.clone(),
        _ => Arc::default(),
    }
}

/// Rows and columns get a number, or the letter of their group, since a column is too narrow for most names.
fn tag_labels(
    grid: &mut PlacedGrid<'_, DocId, DocId>,
    document_list: Option<&DocumentList>,
    widths: Widths,
) {
    let tag = |doc, number: usize| match group_letter(document_list, doc) {
        Some(letter) => letter.to_string(),
        None => number.to_string(),
    };
    let shortener = NameShortener::of(&grid.window.row_labels, widths.name);
    for (offset, label) in grid.window.row_labels.iter_mut().enumerate() {
        let tag = tag(grid.rows[offset], grid.first.row + offset + 1);
        *label = format!(
            "{tag:>0$} {1}",
            widths.tag,
            shortener.apply(label, widths.name)
        );
    }
    let room = widths.cell - 1;
    let shortener = NameShortener::of(&grid.window.column_labels, room);
    for (offset, label) in grid.window.column_labels.iter_mut().enumerate() {
        *label = if widths.shows_numbers() {
            shortener.apply(label, room).to_string()
        } else {
            // Two digits are all that fit, and the rows have the whole numbers.
            tag(grid.columns[offset], (grid.first.column + offset + 1) % 100)
        };
    }
}

/// A letter for a document's group or cluster, when the list is ordered by one.
fn group_letter(document_list: Option<&DocumentList>, doc: DocId) -> Option<char> {
    let sets = document_list?.sets.as_ref()?;
    Some(match sets[doc.index()] {
        Some(set) => char::from(b'a' + (set % 26) as u8),
        None => '-',
    })
}

fn described(model: &Model, document_list: Option<&DocumentList>, doc: DocId) -> String {
    let name = short_name(model.name(doc), 26);
    match group_letter(document_list, doc) {
        Some(letter) => format!("{name} ({letter})"),
        None => name.to_string(),
    }
}
