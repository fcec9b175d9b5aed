//! What `x` writes and `y` copies.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::analysis::{Model, overview};
use crate::base::Value;
use crate::report::{self, Format, NewFile, Sheet};
use crate::tui::panes::{Content, Pane, Table, View};

/// A pane's rows, as they are filtered and sorted.
pub struct TableExport {
    model: Model,
    view: Arc<View>,
    cursor: Option<usize>,
}

impl TableExport {
    pub fn of(pane: &Pane, model: &Model) -> Option<Self> {
        let (view, cursor) = match &pane.content {
            Content::List(list) => (list.view.clone().filter(|_| !list.stale)?, list.row()),
            Content::Grid(grid) => {
                let rows = grid
                    .window
                    .row_labels
                    .iter()
                    .cloned()
                    .zip(grid.window.cells.clone())
                    .collect();
                let mut table = Table::of(&pane.border.title, model, rows)
                    .text("", |_, row: &(String, Vec<Value<'_>>)| row.0.clone());
                for (at, label) in grid.window.column_labels.iter().enumerate() {
                    table = table.number(label, move |_, row| row.1[at].clone());
                }
                (
                    Arc::new(View::whole(table.build())),
                    Some(grid.cursor_row()).filter(|&row| row < grid.window.cells.len()),
                )
            }
            _ => return None,
        };
        Some(Self {
            model: model.clone(),
            view,
            cursor,
        })
    }

    /// The cursor's row, with tabs between its cells and every digit.
    pub fn row(&self) -> Option<String> {
        let row = self.cursor?;
        Some(
            self.view
                .table
                .data()
                .map(|column| report::exact(&(column.value)(row)))
                .collect::<Vec<String>>()
                .join("\t"),
        )
    }

    pub fn format(path: &Path) -> Result<Format> {
        Ok(
            match path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
                .as_str()
            {
                "csv" => Format::Csv,
                "tsv" => Format::Tsv,
                "json" => Format::Json,
                "md" | "markdown" => Format::Markdown,
                _ => bail!("end the name with .md, .csv, .tsv or .json"),
            },
        )
    }

    /// Markdown and JSON have room for the title and the formula.
    pub fn write(&self, path: &Path, overwrite: bool) -> Result<()> {
        let (format, table) = (Self::format(path)?, &self.view.table);
        let printed = self.model.formula().printed_with_norm();
        let file = NewFile::write(path, |out| {
            match format {
                Format::Markdown => write!(
                    out,
                    "## {}\n\nweight = `{printed}`\n\n",
                    format.written(&table.title.as_str().into())
                )?,
                Format::Json => {
                    let member = |(name, value): overview::Fact| {
                        format!("\"{name}\": {}", format.written(&value))
                    };
                    let heading = [
                        ("title".into(), table.title.clone().into()),
                        ("formula".into(), printed.into()),
                    ]
                    .map(member);
                    let settings: Vec<String> = overview::settings(&self.model)
                        .into_iter()
                        .map(member)
                        .collect();
                    write!(
                        out,
                        "{{{},\n\"settings\": {{{}}},\n\"rows\": ",
                        heading.join(", "),
                        settings.join(", ")
                    )?;
                }
                _ => {}
            }
            let columns: Vec<&str> = table
                .data()
                .map(|column| {
                    if column.title.is_empty() {
                        "name"
                    } else {
                        &column.title
                    }
                })
                .collect();
            let mut sheet = Sheet::new(out, format, &columns);
            sheet.extend(self.view.len(), |place, rows| {
                rows.push(
                    table
                        .data()
                        .map(|column| (column.value)(self.view.row(place))),
                )
            })?;
            sheet.finish()?;
            Ok(out.write_all(if format == Format::Json { b"}\n" } else { b"" })?)
        });
        file?.publish(overwrite)
    }
}
