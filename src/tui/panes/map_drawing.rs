//! Draws a map: a sign for each document where there is room, and otherwise Braille dots with signs among them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::braille::BRAILLE;
use unicode_width::UnicodeWidthStr;

use super::chart::{Dot, Frame};
use super::map::MapView;
use super::{NameShortener, Note, put, theme};
use crate::chart::map::point;
use crate::chart::{Chart, Colour, Marker};

/// With at least this many cells for each marked point, every one is drawn as a sign.
const CELLS_PER_SIGN: usize = 4;
/// With fewer cells than this for each that has a point, plain labels would be lost among the dots.
const CELLS_PER_DRAWN_CELL: usize = 3;
/// Among dots, signs stand at least this many columns apart, and half as many rows.
const SIGN_GAP: u16 = 4;
/// The longest name in the legend.
const LONGEST_ENTRY: usize = 18;

/// The points that fall in one cell.
#[derive(Clone, Copy, Default)]
struct Patch {
    /// One bit for each Braille dot, row by row.
    dots: u8,
    /// The colour with the most points here, which is neutral only if none has a mark.
    colour: Colour,
    points_of_colour: u32,
}

pub fn draw(view: &MapView, inner: Rect, buffer: &mut Buffer) {
    let chart = &*view.chart;
    if !chart.placeholder.is_empty() {
        return Note::message(&chart.placeholder, inner).draw(inner, buffer);
    }
    if view.field.is_empty() {
        return;
    }
    let frame = Frame::filling(chart, view.field);
    draw_points(chart, &frame, view.field, buffer);
    let is_drawn = |at: &Position| buffer.cell(*at).is_some_and(|cell| cell.symbol() != " ");
    let drawn_cells = view.field.positions().filter(is_drawn).count();
    let is_crowded = drawn_cells * CELLS_PER_DRAWN_CELL > view.field.area() as usize;

    // The spaces keep the dots away from a label's ends.
    let padded = |label: &Marker| Marker {
        caption: format!(" {} ", label.caption),
        ..label.clone()
    };
    let labels = chart
        .markers
        .iter()
        .filter(|label| !label.caption.is_empty());
    let markers: Vec<Marker> = labels
        .map(padded)
        .chain(view.markers.iter().cloned())
        .collect();
    let style = if is_crowded {
        boxed_caption_style
    } else {
        caption_style
    };
    frame.draw_markers(&markers, style, buffer);
    if let Some(position) = view.layout.position(view.selected) {
        let cell = frame.cell(point(position));
        buffer.set_style(Rect::new(cell.x, cell.y, 1, 1), theme::SELECTED);
    }
    let below = Rect {
        y: view.field.bottom(),
        height: inner.bottom() - view.field.bottom(),
        ..view.field
    };
    draw_legend(chart, below, buffer);
}

fn draw_points(chart: &Chart, frame: &Frame<'_>, field: Rect, buffer: &mut Buffer) {
    let marked = chart
        .series
        .iter()
        .filter(|series| series.colour != Colour::Neutral);
    let marked_points: usize = marked.map(|series| series.points.len()).sum();
    let is_sparse = marked_points * CELLS_PER_SIGN <= field.area() as usize;
    // Without a legend the labels name the colours, and signs would add nothing.
    let has_legend = chart.legend().next().is_some();
    let mut signs: Vec<Position> = Vec::new();
    for (cell, patch) in field.positions().zip(patches(chart, frame, field)) {
        if patch.dots == 0 {
            continue;
        }
        let is_marked = patch.colour != Colour::Neutral;
        let is_near =
            |sign: &Position| sign.x.abs_diff(cell.x) < SIGN_GAP && cell.y - sign.y < SIGN_GAP / 2;
        let mut symbol = BRAILLE[usize::from(patch.dots)];
        if is_marked && (is_sparse || has_legend && !signs.iter().any(is_near)) {
            symbol = patch.colour.sign();
            signs.push(cell);
        }
        let style = if is_marked {
            colour_style(patch.colour)
        } else {
            theme::QUIET
        };
        if let Some(cell) = buffer.cell_mut(cell) {
            cell.set_char(symbol).set_style(style);
        }
    }
}

/// A region's label stands out, and a document's name recedes.
fn caption_style(marker: &Marker) -> Style {
    match marker.sign {
        None => Style::reset().patch(theme::STRONG),
        Some(_) => Style::reset()
            .patch(colour_style(marker.colour))
            .patch(theme::QUIET),
    }
}

/// A region's label on a solid background.
fn boxed_caption_style(marker: &Marker) -> Style {
    match marker.sign {
        None => caption_style(marker).patch(theme::SELECTED),
        Some(_) => caption_style(marker),
    }
}

fn colour_style(colour: Colour) -> Style {
    Style::new().fg(theme::colour(colour))
}

/// A patch for each cell of the field, row by row.
fn patches(chart: &Chart, frame: &Frame<'_>, field: Rect) -> Vec<Patch> {
    let mut patches = vec![Patch::default(); field.area() as usize];
    for series in &chart.series {
        let mut counts = vec![0; patches.len()];
        for &point in &series.points {
            let Dot { cell, column, row } = frame.dot(point);
            let index = usize::from(cell.y - field.y) * usize::from(field.width)
                + usize::from(cell.x - field.x);
            let patch = &mut patches[index];
            patch.dots |= 1 << (2 * row + column);
            counts[index] += 1;
            if series.colour != Colour::Neutral && counts[index] > patch.points_of_colour {
                patch.colour = series.colour;
                patch.points_of_colour = counts[index];
            }
        }
    }
    patches
}

/// An entry of the legend, or the count of those that did not fit.
struct LegendEntry {
    text: String,
    style: Style,
    x: usize,
    row: usize,
}

/// The rows that the legend takes in this width, if it may have as many as it likes.
pub fn legend_rows(chart: &Chart, width: u16) -> u16 {
    let entries = legend_entries(chart, width);
    entries.last().map_or(0, |last| last.row as u16 + 1)
}

fn legend_entries(chart: &Chart, width: u16) -> Vec<LegendEntry> {
    let names: Vec<String> = chart.legend().map(|series| series.label.clone()).collect();
    let shortener = NameShortener::of(&names, LONGEST_ENTRY);
    let mut entries = Vec::new();
    let mut x = 0;
    let mut row = 0;
    for series in chart.legend() {
        let text = format!(
            "{} {}",
            series.colour.sign(),
            shortener.apply(&series.label, LONGEST_ENTRY)
        );
        if x > 0 && x + text.width() > usize::from(width) {
            x = 0;
            row += 1;
        }
        let next = x + text.width() + 2;
        let style = colour_style(series.colour);
        entries.push(LegendEntry {
            text,
            style,
            x,
            row,
        });
        x = next;
    }
    entries
}

fn draw_legend(chart: &Chart, area: Rect, buffer: &mut Buffer) {
    let mut entries = legend_entries(chart, area.width);
    let all = entries.len();
    entries.retain(|entry| entry.row < usize::from(area.height));
    if entries.len() < all
        && let Some(last) = entries.len().checked_sub(1)
    {
        entries[last].text = format!("+{}", all - last);
        entries[last].style = theme::QUIET;
    }
    for entry in entries {
        put(buffer, area, (entry.x, entry.row), &entry.text, entry.style);
    }
}
