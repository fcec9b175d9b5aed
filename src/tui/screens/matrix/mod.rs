//! Matrix: documents by terms, and documents by documents.

mod heat_map;
mod term_table;

use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use self::term_table::Measure;
use crate::analysis::Model;
use crate::base::{Choice, DocId};
use crate::tui::input::{Action, Hint, with_usual_hints};
use crate::tui::layout::{ListPlacement, ReaderText, Reply, Screen, ScreenContext, rows, views};
use crate::tui::panes::{GridAxis, Pane, Panes, Target};
use crate::tui::screens::pair;
use crate::tui::state::Session;

pub use self::term_table::counts_with_term;

/// The width of the names rests on about this many, so that it costs the same in any corpus.
const MEASURED_NAMES: usize = 64;

/// A border, a row of headings and two rows.
const LEAST_DETAILS_HEIGHT: u16 = 5;

const TERM_TABLE_HELP: &str = "\
Each row is a document and each column a term. A dot is a term that the document lacks.
The columns begin with the heaviest terms of each document in turn, and go on with the commonest.
`m` chooses what a cell shows: the `count`, the `TF`, the `TF-IDF`, or the `weight` after the norm. `v` turns to the heat map.";

const HEAT_MAP_HELP: &str = "\
Each cell is the `score` of two documents under the norm in the header. The document of the row is A, and that of the column B.
A small map shows the scores. A large one shows `shades`, of which the darkest is for the top tenth of the scores on screen, and the title \
says where each begins. A dot is a score of 0.
`s` orders the documents, so that groups show as blocks. Enter opens the pair.";

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum MatrixView {
    /// The weight of each term in each document
    #[default]
    #[value(aliases = ["document-term matrix", "DTM", "vectors", "bag of words"])]
    TermTable,
    /// The score of each document with each other
    #[value(aliases = ["similarity matrix", "pairwise"])]
    HeatMap,
}

#[derive(Default)]
pub struct Matrix {
    view: MatrixView,
    measure: Measure,
}

impl Screen for Matrix {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let area = context.views(area, self.view);
        let [grid, details] = self.areas(context, area);
        if self.view == MatrixView::HeatMap {
            heat_map::arrange(context, grid);
        } else {
            term_table::arrange(context, grid, self.measure);
        }
        let grid = context.panes.iter().find(|pane| pane.is_table());
        let target = grid.map(Pane::target);
        if let Some(target) = target.filter(|_| !details.is_empty()) {
            place_details(context, details, target);
        }
    }

    fn views(&self, _: &Session) -> Vec<PossibleValue> {
        views::listed::<MatrixView>()
    }

    fn show_view(&mut self, name: &str, _: &mut Session) {
        self.view = views::named(name).unwrap_or(self.view);
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = match self.view {
            MatrixView::HeatMap => vec![Action::View(1).called("term table")],
            MatrixView::TermTable => {
                vec![Action::View(1).called("heat map"), Action::Measure.hint()]
            }
        };
        hints.extend(
            [Action::Norm(1), Action::Open, Action::Sort, Action::Explain].map(Action::hint),
        );
        with_usual_hints(hints)
    }

    fn help(&self) -> &'static str {
        if self.view == MatrixView::HeatMap {
            HEAT_MAP_HELP
        } else {
            TERM_TABLE_HELP
        }
    }

    fn act(&mut self, action: Action, _: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::View(_) => self.view = self.view.cycled(1),
            Action::Measure => {
                self.view = MatrixView::TermTable;
                self.measure = self.measure.cycled(1);
            }
            _ => return Reply::Passed,
        }
        Reply::Taken
    }
}

impl Matrix {
    /// A few documents leave room below the grid for what the cell under the cursor is made of.
    fn areas(&self, context: &ScreenContext<'_>, area: Rect) -> [Rect; 2] {
        // A band has its headings, and below it a blank line or the border.
        let band_height = listed(context).len() + 2;
        let mut bands = 1;
        if self.view == MatrixView::TermTable {
            // The text keeps a third of the screen, unless that would leave only one band.
            let bands_in = |height: u16| usize::from(height.saturating_sub(1)) / band_height;
            let fitting = bands_in(area.height - area.height / 3).max(bands_in(area.height).min(2));
            let label_width = name_width(context, area);
            bands = fitting
                .min(term_table::bands(context.model, area.width, label_width))
                .max(1);
        }
        // There is always room for the sentence that says why there are no rows.
        let height = (bands * band_height + 1).max(LEAST_DETAILS_HEIGHT.into());
        if height + usize::from(LEAST_DETAILS_HEIGHT) > area.height.into() {
            return [area, Rect::ZERO];
        }
        rows(area, [Length(height as u16), Fill(1)])
    }
}

/// The terms that a pair shares, or the text in which a term stands.
fn place_details(context: &mut ScreenContext<'_>, area: Rect, target: Target) {
    let Some(doc) = target.doc else { return };
    if let Some(other) = target.other {
        let placement = ListPlacement::new("shared", area).about((doc, other));
        context.table(placement, (doc, other), move |model| {
            pair::shared_table(model, doc, other)
        });
    } else {
        let text = ReaderText::of(doc).highlighting(target.term);
        context.reader("text", area, text.scrolling_to_term(true));
    }
}

/// The documents of the shared list, in its order.
fn listed(context: &ScreenContext<'_>) -> Arc<Vec<DocId>> {
    let list = context.document_list.value.as_ref();
    list.map(|list| list.docs.clone()).unwrap_or_default()
}

/// What the names need, up to a fifth of the area.
fn name_width(context: &ScreenContext<'_>, area: Rect) -> usize {
    let docs = listed(context);
    // Numbered names grow longer, so the last is always measured.
    let measured = docs.iter().rev().step_by(docs.len() / MEASURED_NAMES + 1);
    let widest = measured.map(|&doc| context.model.name(doc).width()).max();
    widest.unwrap_or(0).min(usize::from(area.width) / 5)
}

/// The rows or the columns of a grid of documents.
fn document_axis(model: &Model, docs: &Arc<Vec<DocId>>) -> GridAxis<DocId> {
    let model = model.clone();
    GridAxis::new(docs, move |doc| model.name(doc).into())
}
