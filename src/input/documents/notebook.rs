//! The cells of a Jupyter notebook, without their outputs.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::paragraphs::Paragraphs;
use super::{Document, charset, markdown};
use crate::input::worker::Request;

#[derive(Deserialize)]
struct Notebook {
    cells: Option<Vec<NotebookCell>>,
    /// Until version 3 of the format, the cells were one level further down.
    worksheets: Option<Vec<Notebook>>,
}

#[derive(Deserialize)]
struct NotebookCell {
    #[serde(default)]
    cell_type: String,
    #[serde(alias = "input")]
    source: Option<CellSource>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Whole(String),
    Lines(Vec<String>),
}

pub fn read(request: Request) -> Result<Document> {
    let source = charset::decode_plain(request)?;
    let notebook: Notebook = serde_json::from_str(&source.text).context("a damaged notebook")?;
    let mut paragraphs = Paragraphs::default();
    let cells = notebook.into_cells();
    for cell in cells.context("a damaged notebook: it has no list of cells")? {
        let text = match cell.source {
            Some(CellSource::Whole(text)) => text,
            Some(CellSource::Lines(lines)) => lines.concat(),
            None => continue,
        };
        if cell.cell_type == "markdown" {
            paragraphs.push_section(&markdown::text(&text));
        } else {
            paragraphs.push_section(&text);
        }
    }
    Ok(Document::from_source(paragraphs.finish(), source))
}

impl Notebook {
    fn into_cells(self) -> Option<Vec<NotebookCell>> {
        let Some(worksheets) = self.worksheets else {
            return self.cells;
        };
        let sheets = worksheets.into_iter().filter_map(|sheet| sheet.cells);
        Some(sheets.flatten().collect())
    }
}
