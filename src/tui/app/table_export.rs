//! What `x` writes and `y` copies: every row and column of a pane, whatever part of it is on show.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use hashbrown::HashSet;

use crate::analysis::Model;
use crate::analysis::describe::overview;
use crate::base::number::grouped;
use crate::base::{Progress, Value};
use crate::output::{self, Format, NewFile, TableWriter};
use crate::tui::panes::{Content, GridPosition, GridTable, Pane, Table, View};

/// A grid is written with all its zeros, so it grows with the square of the corpus. This many cells make a CSV of
/// 10 to 100 MB, which is about all that a spreadsheet opens.
const MOST_GRID_CELLS: u64 = 5_000_000;
/// A grid's row is worked out between two frames. Of a longer one, `y` copies only the cursor's cell.
const MOST_COPIED_CELLS: usize = 500;
/// Terminals drop a clipboard sequence of more than about 100 kB, and base64 adds a third.
const MOST_COPIED_BYTES: usize = 64_000;

/// A pane's rows, as they are filtered and sorted.
pub struct TableExport {
    model: Model,
    title: String,
    rows: Rows,
    /// For a list, only the row counts.
    cursor: Option<GridPosition>,
}

enum Rows {
    List(Arc<View>),
    Grid(Arc<GridTable>),
}

impl Rows {
    fn len(&self) -> usize {
        match self {
            Self::List(view) => view.len(),
            Self::Grid(grid) => grid.rows.len,
        }
    }

    fn headings(&self) -> Vec<String> {
        let titles = match self {
            Self::List(view) => view
                .table
                .data()
                .map(|column| column.title.clone())
                .collect(),
            Self::Grid(grid) => {
                let labels = (0..grid.columns.len).map(&grid.columns.label);
                [String::new()].into_iter().chain(labels).collect()
            }
        };
        distinct_headings(titles)
    }

    fn values(&self, row: usize) -> Vec<Value<'static>> {
        match self {
            Self::List(view) => {
                let columns = view.table.data();
                columns
                    .map(|column| column.whole_value(view.row(row)))
                    .collect()
            }
            Self::Grid(grid) => {
                let cell = |column| (grid.cell)(GridPosition { row, column });
                let mut values = vec![(grid.rows.label)(row).into()];
                values.extend((0..grid.columns.len).map(cell));
                values
            }
        }
    }
}

/// JSON and data frames need each column to have a name of its own.
fn distinct_headings(mut titles: Vec<String>) -> Vec<String> {
    let mut taken = HashSet::new();
    // From the right, so that a grid's first column gives way to a term that is spelled like it.
    for (index, title) in titles.iter_mut().enumerate().rev() {
        if title.is_empty() {
            title.push_str(if index == 0 { "name" } else { "note" });
        }
        while !taken.insert(title.clone()) {
            title.push('_');
        }
    }
    titles
}

impl TableExport {
    /// Fails while the pane shows an answer that is out of date, or none.
    pub fn of_pane(pane: &Pane, model: &Model) -> Result<Self> {
        const NOT_READY: &str = "the table is not ready yet";
        ensure!(!pane.is_stale(), NOT_READY);
        match &pane.content {
            Content::List(list) => {
                let view = list.view.clone().context(NOT_READY)?;
                Ok(Self {
                    model: model.clone(),
                    title: view.table.title.clone(),
                    rows: Rows::List(view),
                    cursor: list.cursor().map(|row| GridPosition { row, column: 0 }),
                })
            }
            Content::Grid(grid) => Ok(Self {
                model: model.clone(),
                title: pane.border.title.clone(),
                rows: Rows::Grid(grid.table.clone()),
                cursor: Some(grid.cursor().context("the grid has no cells")?),
            }),
            _ => bail!("there is no table here"),
        }
    }

    /// A table that no pane shows.
    pub fn of_table(table: Arc<Table>, model: &Model) -> Self {
        Self {
            model: model.clone(),
            title: table.title.clone(),
            rows: Rows::List(Arc::new(View::whole(table))),
            cursor: None,
        }
    }

    /// Refuses a grid that is too large to write.
    pub fn within_limit(self) -> Result<Self> {
        if let Rows::Grid(grid) = &self.rows {
            let cells = grid.rows.len as u64 * grid.columns.len as u64;
            ensure!(
                cells <= MOST_GRID_CELLS,
                "this grid has {} cells, and x writes at most {}; filter the documents with /, or use tfidf export or tfidf similar",
                grouped(cells),
                grouped(MOST_GRID_CELLS)
            );
        }
        Ok(self)
    }

    /// The cursor's row as a line of TSV, with every digit.
    pub fn cursor_row(&self) -> Result<String> {
        let cursor = self.cursor.context("no row is selected here")?;
        let values = match &self.rows {
            Rows::Grid(grid) if grid.columns.len > MOST_COPIED_CELLS => vec![
                (grid.rows.label)(cursor.row).into(),
                (grid.columns.label)(cursor.column).into(),
                (grid.cell)(cursor),
            ],
            rows => rows.values(cursor.row),
        };
        let cells: Vec<String> = values.iter().map(output::exact).collect();
        let line = cells.join("\t");
        ensure!(
            line.len() <= MOST_COPIED_BYTES,
            "the row has more than {} bytes; x writes it to a file",
            grouped(MOST_COPIED_BYTES as u64)
        );
        Ok(line)
    }

    /// The format that a file's name asks for.
    pub fn format(path: &Path) -> Result<Format> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        match extension.to_lowercase().as_str() {
            "csv" => Ok(Format::Csv),
            "tsv" => Ok(Format::Tsv),
            "json" => Ok(Format::Json),
            "md" | "markdown" => Ok(Format::Markdown),
            "tex" => Ok(Format::Latex),
            "html" | "htm" => {
                bail!("for a web page, quit and run tfidf report with these settings")
            }
            _ => {
                bail!("end the name with .md, .csv, .tsv, .json or .tex, or with .svg for a figure")
            }
        }
    }

    /// Markdown, JSON and LaTeX have room for the title, the formula and the settings, and get them too.
    pub fn write(&self, path: &Path, overwrite: bool, progress: &Progress) -> Result<()> {
        let format = Self::format(path)?;
        let file = NewFile::write(path, |out| {
            match format {
                Format::Markdown => self.write_markdown_preamble(out)?,
                Format::Json => self.write_json_preamble(out)?,
                Format::Latex => self.write_latex_preamble(out)?,
                _ => {}
            }
            self.write_rows(out, format, progress)?;
            if format == Format::Json {
                writeln!(out, "}}")?;
            }
            Ok(())
        })?;
        progress.check()?;
        file.publish(overwrite)
    }

    fn write_rows(&self, out: &mut dyn Write, format: Format, progress: &Progress) -> Result<()> {
        let headings = self.rows.headings();
        let headings: Vec<&str> = headings.iter().map(String::as_str).collect();
        progress.begin("Writing", self.rows.len());
        let mut sheet = TableWriter::new(out, format, &headings);
        sheet.extend(self.rows.len(), |row, formatted| {
            if progress.advance(1).is_ok() {
                formatted.push(self.rows.values(row));
            }
        })?;
        progress.check()?;
        Ok(sheet.finish()?)
    }

    fn write_markdown_preamble(&self, out: &mut dyn Write) -> Result<()> {
        let title = Format::Markdown.written(&self.title.as_str().into());
        let formula = self.model.formula().printed_with_norm();
        writeln!(out, "## {title}\n\nweight = `{formula}`\n")?;
        for overview::Fact { item, value } in overview::settings(&self.model) {
            // Markdown would round a number, and a setting must be exact.
            let value = match value {
                Value::Number(number) => number.to_string().into(),
                other => other,
            };
            writeln!(out, "- {item}: {}", Format::Markdown.written(&value))?;
        }
        Ok(writeln!(out)?)
    }

    /// Comments, so that the file can go inside a `table` environment as it is.
    fn write_latex_preamble(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "% {}", output::safe(&self.title))?;
        writeln!(
            out,
            "% weight = {}",
            self.model.formula().printed_with_norm()
        )?;
        for overview::Fact { item, value } in overview::settings(&self.model) {
            writeln!(out, "% {item}: {}", Format::Json.written(&value))?;
        }
        Ok(())
    }

    /// Opens an object whose last member is the rows.
    fn write_json_preamble(&self, out: &mut dyn Write) -> Result<()> {
        let title = Format::Json.written(&self.title.as_str().into());
        let formula = Format::Json.written(&self.model.formula().printed_with_norm().into());
        let mut settings = Vec::new();
        for overview::Fact { item, value } in overview::settings(&self.model) {
            settings.push(format!("\"{item}\": {}", Format::Json.written(&value)));
        }
        writeln!(out, "{{\"title\": {title}, \"formula\": {formula},")?;
        writeln!(out, "\"settings\": {{{}}},", settings.join(", "))?;
        Ok(write!(out, "\"rows\": ")?)
    }
}
