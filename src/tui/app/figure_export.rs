//! Export as SVG: the charts on screen, or else a table's bars.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::analysis::Model;
use crate::base::Value;
use crate::base::number::grouped;
use crate::chart::{Bar, Chart, Colour};
use crate::output::svg::Figure;
use crate::output::{NewFile, for_reading};
use crate::tui::panes::{Column, ColumnKind, Content, Pane, Panes, View};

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
        charts.push(
            tables
                .find_map(bars_in)
                .context("there is no chart here, and no table with bars")?,
        );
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

pub fn write(figure: &Figure, path: &Path, overwrite: bool) -> Result<()> {
    let file = NewFile::write(path, |out| Ok(out.write_all(figure.to_svg().as_bytes())?))?;
    file.publish(overwrite)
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
    let rows: Vec<usize> = (0..view.len().min(MOST_BARS))
        .map(|place| view.row(place))
        .collect();
    let values_of = |column: &Column| -> Vec<Option<f64>> {
        rows.iter()
            .map(|&row| number(&(column.value)(row)))
            .collect()
    };

    let names = columns.iter().find(|column| column.kind.is_label())?;
    let lengths = values_of(
        columns
            .iter()
            .find(|column| matches!(column.kind, ColumnKind::Bar(_)))?,
    );
    // A bar has no heading of its own, so the axis takes that of the column which it draws.
    let numbers = || {
        columns
            .iter()
            .filter(|column| column.kind == ColumnKind::Number)
    };
    let measure = numbers()
        .rfind(|column| values_of(column) == lengths)
        .or_else(|| numbers().next())?;

    let bar = |(&row, value): (&usize, Option<f64>)| {
        Bar::new(for_reading(&(names.shown)(row)), value.unwrap_or(0.0))
    };
    let bars: Vec<Bar> = rows.iter().zip(values_of(measure)).map(bar).collect();
    let mut chart = Chart::bars(&pane.border.title, &measure.title, &bars, Colour::Series(0));
    chart.y.label = names.title.clone();
    if view.len() > MOST_BARS {
        chart.note = format!(
            "The first {MOST_BARS} of {} rows.",
            grouped(view.len() as u64)
        );
    }
    Some(chart).filter(|_| !bars.is_empty())
}

fn number(value: &Value<'_>) -> Option<f64> {
    match *value {
        Value::Count(count) => Some(count as f64),
        Value::Number(number) => Some(number),
        _ => None,
    }
}
