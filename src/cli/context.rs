//! What every command works with.

use std::io::Write;

use anyhow::Result;

use super::console::Console;
use crate::analysis::Model;
use crate::base::number::counted;
use crate::base::{DocId, Progress};
use crate::output::svg::Figure;
use crate::output::{Format, ShownColumns, TableWriter};
use crate::settings::Settings;

/// A remark names at most so many documents, to stay within a line or two.
const DOCUMENTS_NAMED: usize = 8;

/// The loaded model, and the places where a command's rows and notes go.
pub struct Context<'a> {
    /// With `--new`, its documents are the new ones, and its `reference` is the corpus.
    pub model: &'a Model,
    pub settings: &'a Settings,
    pub console: &'a Console,
    pub progress: &'a Progress,
    pub format: Format,
    /// Whether `--format svg` asks for a figure in place of rows.
    pub wants_figure: bool,
    /// What `--show` asks for, if it is given.
    pub shown: Option<&'a ShownColumns<'a>>,
    pub out: &'a mut dyn Write,
}

impl Context<'_> {
    /// Starts the table of results. `--show` adds to it if it has a column `doc` or `other`.
    pub fn sheet(&mut self, columns: &[&str]) -> TableWriter<'_> {
        match self.shown {
            Some(shown) => TableWriter::showing(self.out, self.format, columns, shown),
            None => TableWriter::new(self.out, self.format, columns),
        }
    }

    /// Prints a figure as the result.
    pub fn draw(&mut self, figure: &Figure) -> Result<()> {
        self.out.write_all(figure.to_svg().as_bytes())?;
        Ok(self.out.flush()?)
    }

    /// Ends a remark with how many documents it is about, and the first names. Without any, nothing is said.
    pub fn note_documents(&self, opening: &str, docs: &[DocId]) {
        if docs.is_empty() {
            return;
        }
        let named = docs.iter().take(DOCUMENTS_NAMED);
        let mut names: Vec<&str> = named.map(|&doc| self.model.name(doc)).collect();
        if docs.len() > DOCUMENTS_NAMED {
            names.push("…");
        }
        let count = counted(docs.len(), "document");
        self.console
            .note(&format!("{opening} {count}: {}", names.join(", ")));
    }

    /// The document that `--doc` names, or else all of them.
    pub fn chosen_docs(&self, doc: Option<&str>) -> Result<Vec<DocId>> {
        let corpus = &self.model.corpus;
        match doc {
            Some(name) => Ok(vec![corpus.find(name)?]),
            None => Ok(corpus.docs().collect()),
        }
    }
}
