//! A document's neighbours, as bars.

use super::{Bar, Chart, Colour};
use crate::analysis::Model;
use crate::analysis::similarity::neighbours::{self, Neighbour};
use crate::base::DocId;

/// The scores of `doc` with its neighbours under one formula, which `heading` names.
pub fn scores(
    model: &Model,
    doc: DocId,
    found: &[Neighbour],
    heading: &str,
    colour: Colour,
) -> Chart {
    let bar = |other: &Neighbour| Bar::new(model.name(other.doc), other.score);
    let bars: Vec<Bar> = found.iter().map(bar).collect();
    let mut chart = Chart::bars(heading, "score", &bars, colour);
    if bars.is_empty() {
        chart.placeholder = neighbours::why_alone(model, doc);
    }
    chart
}
