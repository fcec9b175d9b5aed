//! The panes beside the words of each step.

mod arrows;
mod candidates;
mod counting;
mod weighting;

use ratatui::layout::Rect;

use super::example::Example;
use super::step::Step;
use crate::base::DocId;
use crate::tui::layout::{Need, ScreenContext, fitted_rows};

pub use self::counting::opening;
pub use self::weighting::variants_height;

/// A boxed list takes two lines for its border and one for its headings.
const LIST_FRAME: u16 = 3;

/// Where a step's panes go.
#[derive(Clone, Copy)]
pub struct StepAreas {
    /// Beside the words.
    pub main: Rect,
    /// Above the words. It is empty unless every formula is on show.
    pub variants: Rect,
}

/// Places the step's panes, and returns the document under the cursor if its table lists documents.
pub fn arrange(
    context: &mut ScreenContext<'_>,
    areas: StepAreas,
    step: Step,
    second_view: bool,
    example: &Example,
) -> Option<DocId> {
    let area = areas.main;
    match step {
        Step::Text => counting::texts(context, area, example.doc),
        Step::Tokens => counting::tokens(context, area, example.doc),
        Step::Counts => counting::counts(context, area, example),
        Step::Tf | Step::Idf if second_view => weighting::formulas(context, areas, step, example),
        Step::Tf | Step::Idf => weighting::curve(context, area, step, example),
        Step::Product | Step::End => weighting::weights(context, area, step, example),
        Step::Length => return candidates::length(context, area, example),
        Step::Norms => return arrows::norms(context, area, example),
        Step::Cosine => return arrows::cosine(context, area, second_view, example),
        Step::Query => return candidates::query(context, area, example),
        Step::WhichNorm => return candidates::which_norm(context, area, second_view, example),
    }
    None
}

/// Gives a list the lines that its rows need, up to half of the area. The rest is below it.
fn split_for_list(area: Rect, rows: usize) -> [Rect; 2] {
    fitted_rows(area, [Need::list_of(rows), Need::UNLIMITED])
}
