//! A document's heaviest terms, as bars.

use super::{Bar, Chart, Colour};
use crate::analysis::Model;
use crate::analysis::weights::terms;
use crate::base::DocId;

pub fn heaviest(model: &Model, doc: DocId, top: usize) -> Chart {
    let cells = terms::heaviest(model, doc, top);
    let bar = |cell: &terms::Cell| Bar::new(model.word(cell.term), cell.weight);
    let bars: Vec<Bar> = cells.iter().map(bar).collect();
    let title = format!("The heaviest terms of {}", model.name(doc));
    let measure = format!("weight ({})", model.norm().label());
    let mut chart = Chart::bars(title, &measure, &bars, Colour::Series(0));
    chart.y.label = "term".into();
    if bars.is_empty() {
        chart.placeholder = terms::why_none(model, doc);
    }
    chart
}
