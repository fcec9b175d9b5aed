//! Export and copying of tables: every row and column of a pane, whatever part of it is visible.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use hashbrown::HashSet;

use crate::analysis::Model;
use crate::analysis::describe::overview;
use crate::answers::{Field, Kind};
use crate::base::number::grouped;
use crate::base::{Progress, Value};
use crate::output::{self, Format, GuardedCells, TableWriter};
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
            Self::Grid(grid) => grid.rows,
        }
    }

    fn fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        match self {
            Self::List(view) => {
                fields.extend(
                    view.table
                        .export
                        .iter()
                        .flat_map(|answer| answer.fields.clone()),
                );
                make_keys_distinct(fields.iter_mut());
            }
            Self::Grid(grid) => {
                let field = |key, kind| Field { key, kind };
                let labels = (0..grid.columns).map(&*grid.column_label);
                fields.push(field("name".into(), Kind::Text));
                fields.extend(labels.map(|label| field(label, Kind::Number)));
                // From the right, so that the first column gives way to a term that is spelled like it.
                make_keys_distinct(fields.iter_mut().rev());
            }
        }
        fields
    }

    /// What is written for one row of the pane.
    fn values(&self, row: usize, model: &Model) -> Vec<Vec<Value<'static>>> {
        match self {
            Self::List(view) => view.table.exported_rows(view.row(row), model),
            Self::Grid(grid) => {
                let cell = |column| (grid.cell)(GridPosition { row, column });
                let mut values = vec![(grid.row_label)(row).into()];
                values.extend((0..grid.columns).map(cell));
                vec![values]
            }
        }
    }

    fn remarks(&self) -> &[String] {
        match self {
            Self::List(view) => view
                .table
                .export
                .as_ref()
                .map_or(&[], |answer| &answer.remarks),
            Self::Grid(_) => &[],
        }
    }
}

/// JSON and data frames need each column to have a name of its own. Of two alike, the first keeps it.
fn make_keys_distinct<'a>(fields: impl Iterator<Item = &'a mut Field>) {
    let mut taken = HashSet::new();
    for Field { key, .. } in fields {
        while !taken.insert(key.clone()) {
            key.push('_');
        }
    }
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
            let cells = grid.rows as u64 * grid.columns as u64;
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
        let rows = match &self.rows {
            Rows::Grid(grid) if grid.columns > MOST_COPIED_CELLS => vec![vec![
                (grid.row_label)(cursor.row).into(),
                (grid.column_label)(cursor.column).into(),
                (grid.cell)(cursor),
            ]],
            rows => rows.values(cursor.row, &self.model),
        };
        let tsv =
            |values: &Vec<Value<'_>>| Vec::from_iter(values.iter().map(output::exact)).join("\t");
        let line = Vec::from_iter(rows.iter().map(tsv)).join("\n");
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

    /// Markdown, JSON and LaTeX have room for the title, the formula, the settings and the remarks, and get them too.
    pub fn write(
        &self,
        out: &mut dyn Write,
        format: Format,
        progress: &Progress,
    ) -> Result<GuardedCells> {
        let formula = self.model.formula().printed_with_norm();
        match format {
            Format::Markdown => self.write_markdown_preamble(out, &formula)?,
            Format::Json => self.write_json_preamble(out, &formula)?,
            Format::Latex => self.write_latex_preamble(out, &formula)?,
            _ => {}
        }
        let guarded = self.write_rows(out, format, progress)?;
        if format == Format::Json {
            writeln!(out, "}}")?;
        }
        Ok(guarded)
    }

    fn write_rows(
        &self,
        out: &mut dyn Write,
        format: Format,
        progress: &Progress,
    ) -> Result<GuardedCells> {
        let fields = self.rows.fields();
        progress.begin("Writing", self.rows.len());
        let mut table = TableWriter::typed(out, format, &fields, None);
        table.extend(self.rows.len(), |row, formatted| {
            if progress.advance(1).is_err() {
                return;
            }
            for values in self.rows.values(row, &self.model) {
                let cells = values.into_iter().zip(&fields);
                formatted.push(cells.map(|(value, field)| format.adapted(value, field.kind)));
            }
        })?;
        progress.check()?;
        Ok(table.finish()?)
    }

    fn write_markdown_preamble(&self, out: &mut dyn Write, formula: &str) -> Result<()> {
        let title = Format::Markdown.written(&self.title.as_str().into());
        writeln!(out, "## {title}\n\nweight = `{formula}`\n")?;
        for overview::Fact { item, value } in overview::settings(&self.model) {
            // Markdown would round a number, and a setting must be exact.
            let value = match value {
                Value::Number(number) => number.to_string().into(),
                other => other,
            };
            writeln!(out, "- {item}: {}", Format::Markdown.written(&value))?;
        }
        for remark in self.rows.remarks() {
            writeln!(out, "\n{}", Format::Markdown.written(&remark.into()))?;
        }
        Ok(writeln!(out)?)
    }

    /// Comments, so that the file can go inside a `table` environment as it is.
    fn write_latex_preamble(&self, out: &mut dyn Write, formula: &str) -> Result<()> {
        writeln!(out, "% {}", output::safe(&self.title))?;
        writeln!(out, "% weight = {formula}")?;
        for overview::Fact { item, value } in overview::settings(&self.model) {
            writeln!(out, "% {item}: {}", Format::Json.written(&value))?;
        }
        for remark in self.rows.remarks() {
            writeln!(out, "% {}", output::safe(remark))?;
        }
        Ok(())
    }

    /// Opens an object whose last member is the rows.
    fn write_json_preamble(&self, out: &mut dyn Write, formula: &str) -> Result<()> {
        let title = Format::Json.written(&self.title.as_str().into());
        let formula = Format::Json.written(&formula.into());
        let mut settings = Vec::new();
        for overview::Fact { item, value } in overview::settings(&self.model) {
            settings.push(format!("\"{item}\": {}", Format::Json.written(&value)));
        }
        writeln!(out, "{{\"title\": {title}, \"formula\": {formula},")?;
        writeln!(out, "\"settings\": {{{}}},", settings.join(", "))?;
        let remarks = Format::Json.written(&Value::list(self.rows.remarks()));
        writeln!(out, "\"remarks\": {remarks},")?;
        Ok(write!(out, "\"rows\": ")?)
    }
}
