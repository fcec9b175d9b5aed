//! The scores of documents by documents: as numbers if they all fit, and otherwise as shades.

use std::sync::Arc;

use anyhow::Result;
use hashbrown::HashMap;
use ratatui::layout::Rect;
use rayon::prelude::*;

use super::{document_axis, listed, name_width};
use crate::analysis::Model;
use crate::analysis::similarity::pair;
use crate::base::number::readable;
use crate::base::{DocId, Id};
use crate::tui::layout::{ScreenContext, tables, waiting};
use crate::tui::panes::{
    Border, Content, Grid, GridTable, NameShortener, Shades, Target, short_name,
};
use crate::tui::state::DocumentList;

const GRID: &str = "heat map";

/// Three characters are about as wide as one and a half lines are high, and leave room for the cursor's brackets.
const SHADE_WIDTH: usize = 3;
/// A score such as 0.00502, between the cursor's brackets.
const NARROWEST_NUMBER: usize = 9;
/// Wider cells would only put the numbers far apart.
const WIDEST_NUMBER: usize = 20;

/// The scores of a window, by the documents of the row and of the column.
struct WindowScores {
    weights_key: u64,
    scores: HashMap<[DocId; 2], f64>,
}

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
    let docs = listed(context);
    let widths = Widths::of(context, area);
    let owned = model.clone();
    let table = GridTable::new(
        document_axis(model, &docs),
        document_axis(model, &docs),
        move |doc, other| pair::score(&owned, doc, other).into(),
        |doc, other| Target {
            other: Some(other),
            ..Target::of_doc(doc)
        },
    );
    let label_width = widths.tag + 1 + widths.name;
    let earlier = context.panes.take_grid(GRID);
    let mut grid = Grid::new(table, area, label_width, widths.cell, earlier);
    grid.rows.seek(&docs, Some(place.doc));
    grid.columns.seek(&docs, place.other);
    let (rows, columns) = (&docs[grid.rows.visible()], &docs[grid.columns.visible()]);
    let known = window_scores(context, rows, columns);
    let score = |row, column| known.as_ref()?.scores.get(&[row, column]).copied();
    for &row in rows {
        let cells = columns.iter().map(|&column| score(row, column).into());
        grid.cells.push(cells.collect());
    }
    let document_list = context.document_list.value.as_deref();
    grid.placeholder = match document_list {
        Some(_) => "No document matches the filter.".into(),
        None => waiting(&context.document_list.state),
    };
    tag_labels(&mut grid, &docs, document_list, widths);
    // A document's score with itself says nothing, and would take the darkest shade from the others.
    let scores = known.iter().flat_map(|known| &known.scores);
    let apart = scores.filter(|([row, column], _)| row != column);
    let shades = Shades::by_rank(apart.map(|(_, &score)| score));
    let mut border = Border::titled(format!("By {}", tables::score_name(model.norm())));
    grid.shades_only = !widths.shows_numbers();
    if grid.shades_only {
        border.title += &format!("   {}", shades.legend());
    }
    grid.shades = Some(shades);
    if let Some(at) = grid.cursor() {
        let (row, column) = (docs[at.row], docs[at.column]);
        let [a, b] = [row, column].map(|doc| described(model, document_list, doc));
        let score = score(row, column).map_or("…".into(), readable);
        border.remark = format!("{a} × {b} = {score}");
    }
    context.panes.place(GRID, area, border, Content::Grid(grid));
}

/// While the window moves, the scores that are already known stay. After a new formula, none does.
fn window_scores(
    context: &mut ScreenContext<'_>,
    rows: &[DocId],
    columns: &[DocId],
) -> Option<Arc<WindowScores>> {
    let mut cells = Vec::new();
    for &row in rows {
        cells.extend(columns.iter().map(|&column| [row, column]));
    }
    let weights_key = context.weights_key();
    let answer = context.ask((rows, columns), move |model, progress| {
        let score = |&[row, column]: &[DocId; 2]| {
            progress.check()?;
            Ok(pair::score(model, row, column))
        };
        let scores = cells.par_iter().map(score).collect::<Result<Vec<f64>>>()?;
        let scores = cells.into_iter().zip(scores).collect();
        Ok(WindowScores {
            weights_key,
            scores,
        })
    });
    answer
        .value
        .filter(|known| known.weights_key == weights_key)
}

/// Rows and columns get a number, or the letter of their group, since a column is too narrow for most names.
fn tag_labels(grid: &mut Grid, docs: &[DocId], list: Option<&DocumentList>, widths: Widths) {
    let tag = |index: usize, number: usize| match group_letter(list, docs[index]) {
        Some(letter) => letter.to_string(),
        None => number.to_string(),
    };
    grid.fill_labels();
    let shortener = NameShortener::of(&grid.row_labels, widths.name);
    for (index, label) in grid.rows.visible().zip(&mut grid.row_labels) {
        let name = shortener.apply(label, widths.name);
        *label = format!("{:>1$} {name}", tag(index, index + 1), widths.tag);
    }
    let room = widths.cell - 1;
    let shortener = NameShortener::of(&grid.column_labels, room);
    for (index, label) in grid.columns.visible().zip(&mut grid.column_labels) {
        *label = if widths.shows_numbers() {
            shortener.apply(label, room).to_string()
        } else {
            // Two digits are all that fit, and the rows have the whole numbers.
            tag(index, (index + 1) % 100)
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
