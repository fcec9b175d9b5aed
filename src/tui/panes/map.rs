//! A map with a cursor that moves from document to document.

use std::sync::Arc;

use ratatui::layout::{Position as Cell, Rect};

use super::border::Border;
use super::scroll::Motion;
use crate::analysis::similarity::map::{Bounds, Layout, Placed, Position};
use crate::base::{DocId, Id};
use crate::chart::{Chart, Marker};

/// An arrow key prefers documents straight ahead: a step to the side counts this many times as much as one ahead.
const SIDEWAYS_COST: f32 = 3.0;
/// A cell is about twice as high as it is wide.
const CELL_ASPECT: f32 = 2.0;

pub struct MapView {
    /// The points and the regions' labels.
    pub chart: Arc<Chart>,
    /// Signs on single documents, with their captions.
    pub markers: Vec<Marker>,
    pub layout: Arc<Layout>,
    /// The part of the layout that fills `field`.
    pub window: Bounds,
    /// Where the points go. The legend is below it.
    pub field: Rect,
    pub selected: DocId,
    /// For each document, whether it is lit. The arrow keys stop only at those that are.
    pub lit: Option<Arc<Vec<bool>>>,
}

/// From one place to another, in cells to the right and down.
#[derive(Clone, Copy)]
struct Offset {
    right: f32,
    down: f32,
}

impl Offset {
    /// In the widths of a cell.
    fn length(self) -> f32 {
        (self.right.powi(2) + (CELL_ASPECT * self.down).powi(2)).sqrt()
    }
}

impl MapView {
    /// What is on show as a figure, with all that the pane's border says of it.
    pub fn figure(&self, border: &Border) -> Chart {
        let notes = [border.remark.as_str(), self.chart.note.as_str()];
        let notes: Vec<&str> = notes.into_iter().filter(|note| !note.is_empty()).collect();
        Chart {
            title: format!("Map · {}", border.title),
            note: notes.join("; "),
            ..Chart::clone(&self.chart)
        }
    }

    fn offset(&self, from: Position, to: Position) -> Offset {
        Offset {
            right: (to.x - from.x) / self.window.width() * f32::from(self.field.width),
            down: (from.y - to.y) / self.window.height() * f32::from(self.field.height),
        }
    }

    pub fn shift(&mut self, motion: Motion) {
        let Some(from) = self.layout.position(self.selected) else {
            return self.select_nearest(self.window.centre());
        };
        let half_page = self.window.height() / 2.0;
        match motion {
            Motion::Columns(steps) => self.step(from, |offset| {
                let ahead = offset.right * steps.signum() as f32;
                let aside = CELL_ASPECT * offset.down.abs();
                (ahead >= 1.0).then_some(ahead + SIDEWAYS_COST * aside)
            }),
            Motion::Rows(steps) => self.step(from, |offset| {
                let ahead = offset.down * steps.signum() as f32;
                (ahead >= 1.0).then_some(CELL_ASPECT * ahead + SIDEWAYS_COST * offset.right.abs())
            }),
            Motion::HalfPages(halves) => {
                self.select_nearest(Position::new(from.x, from.y - halves as f32 * half_page));
            }
            Motion::First => self.select_nearest(Position::new(self.layout.bounds().low.x, from.y)),
            Motion::Last => self.select_nearest(Position::new(self.layout.bounds().high.x, from.y)),
        }
    }

    /// Returns whether the click fell on the field.
    pub fn click(&mut self, at: Cell) -> bool {
        if !self.field.contains(at) {
            return false;
        }
        let share = |offset: u16, cells: u16| (f32::from(offset) + 0.5) / f32::from(cells);
        let across = share(at.x - self.field.x, self.field.width);
        let down = share(at.y - self.field.y, self.field.height);
        self.select_nearest(Position::new(
            self.window.low.x + across * self.window.width(),
            self.window.high.y - down * self.window.height(),
        ));
        true
    }

    /// Moves to the lit document whose offset costs least. One that is not a whole cell ahead has no cost.
    fn step(&mut self, from: Position, cost: impl Fn(Offset) -> Option<f32>) {
        let is_lit = |doc: DocId| self.lit.as_ref().is_none_or(|lit| lit[doc.index()]);
        let cheapest = self.cheapest(|point| {
            cost(self.offset(from, point.position)).filter(|_| is_lit(point.doc))
        });
        self.selected = cheapest.unwrap_or(self.selected);
    }

    fn select_nearest(&mut self, to: Position) {
        let nearest = self.cheapest(|point| Some(self.offset(to, point.position).length()));
        self.selected = nearest.unwrap_or(self.selected);
    }

    fn cheapest(&self, cost: impl Fn(&Placed) -> Option<f32>) -> Option<DocId> {
        let mut cheapest = None;
        let mut least = f32::INFINITY;
        for point in self.layout.points() {
            if let Some(cost) = cost(point)
                && cost < least
            {
                least = cost;
                cheapest = Some(point.doc);
            }
        }
        cheapest
    }
}
