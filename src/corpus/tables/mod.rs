//! CSV, TSV, JSON Lines and JSON → one text for each row. No row is lost or merged in silence.

mod columns;
mod delimited;
mod dialect;
mod header;
mod json;

use anyhow::Result;
pub use dialect::{Dialect, Record};

use super::options::TableOptions;
use super::{InputFormat, NoteKind, Report};
use crate::base::Strings;

/// What one table holds.
#[derive(Default)]
pub struct Rows {
    pub texts: Strings,
    /// Distinct, if there are any.
    pub ids: Option<Strings>,
    pub groups: Option<Strings>,
    choices: Vec<(&'static str, String)>,
    warnings: Vec<String>,
}

impl Rows {
    /// Adds the choices and doubts to the report. Files that agree on a choice share one line.
    pub fn report_to(&self, report: &mut Report, file: &str) {
        for (role, choice) in &self.choices {
            if !report
                .of_kind(NoteKind::Chosen)
                .any(|note| note.subject == *role && note.detail == *choice)
            {
                report.add(NoteKind::Chosen, *role, choice);
            }
        }
        self.warnings
            .iter()
            .for_each(|warning| report.add(NoteKind::Warning, file, warning));
    }
}

pub fn rows(text: &str, format: InputFormat, options: &TableOptions) -> Result<Rows> {
    match format {
        InputFormat::Json | InputFormat::Jsonl => {
            json::rows(text, format == InputFormat::Jsonl, options)
        }
        InputFormat::Tsv => delimited::rows(text, b'\t', options),
        InputFormat::Csv | InputFormat::Text => delimited::rows(text, b',', options),
    }
}
