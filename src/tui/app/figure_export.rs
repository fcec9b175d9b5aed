//! Export as SVG: the charts on screen, or else a table's bars.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::analysis::Model;
use crate::base::number::grouped;
use crate::chart::{Bar, Chart, Colour};
use crate::output::for_reading;
use crate::output::svg::Figure;
use crate::tui::panes::{Content, Pane, Panes, View, number};

/// About as many bars as a slide holds.
const MOST_BARS: usize = 20;

/// Whether a file's name asks for a figure.
pub fn is_figure(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
}

pub fn of_screen(panes: &Panes, model: &Model) -> Result<Figure> {
    let mut charts: Vec<Chart> = panes.iter().filter_map(chart_in).collect();
    if charts.is_empty() {
        let mut tables = panes.focused().into_iter().chain(panes.iter());
        let bars = tables.find_map(bars_in);
        charts.push(bars.context("there is no chart here, and no table with bars")?);
    }
    ensure!(
        !panes.iter().any(Pane::is_stale),
        "the chart is not ready yet"
    );
    Ok(match <[Chart; 1]>::try_from(charts) {
        Ok([chart]) => Figure::single(model, chart),
        Err(charts) => Figure::side_by_side(model, model.corpus.title.clone(), charts),
    })
}

fn chart_in(pane: &Pane) -> Option<Chart> {
    let mut chart = match &pane.content {
        Content::Chart(chart) => chart.clone(),
        Content::Map(view) => view.figure(&pane.border),
        _ => return None,
    };
    if chart.title.is_empty() {
        chart.title = pane.border.title.clone();
    }
    Some(chart).filter(|chart| chart.placeholder.is_empty())
}

/// The first rows of a table that has bars, as they are filtered and sorted.
fn bars_in(pane: &Pane) -> Option<Chart> {
    let Content::List(list) = &pane.content else {
        return None;
    };
    let view: &View = list.view.as_ref()?;
    let columns = &view.table.columns;
    let names = columns.iter().find(|column| column.kind.is_label())?;
    let measure = columns.iter().find(|column| column.kind.is_bar())?;
    let mut bars = Vec::new();
    for row in (0..view.len().min(MOST_BARS)).map(|place| view.row(place)) {
        let length = number(&(measure.value)(row)).unwrap_or(0.0);
        bars.push(Bar::new(for_reading(&(names.shown)(row)), length));
    }
    let mut chart = Chart::bars(&pane.border.title, &measure.title, &bars, Colour::Series(0));
    chart.y.label = names.title.clone();
    if view.len() > MOST_BARS {
        let all = grouped(view.len() as u64);
        chart.note = format!("The first {MOST_BARS} of {all} rows.");
    }
    Some(chart).filter(|_| !bars.is_empty())
}
