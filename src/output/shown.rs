//! `--show`: the documents' own columns, added to any answer that names documents.

use anyhow::{Context, Result, ensure};

use crate::analysis::Model;
use crate::answers::{Answer, Kind};
use crate::base::Value;
use crate::corpus::{Corpus, Field};

/// Stands for every column.
const ALL: &str = "all";

/// The columns that the user asked to see.
#[derive(Default)]
pub struct ShownColumns {
    headings: Vec<String>,
}

impl ShownColumns {
    /// Fails on a name that is no column. With `--new`, one that only one side has is blank for the other.
    pub fn new(wanted: &[String], model: &Model) -> Result<Self> {
        let listed = &model.corpus;
        let neighbours = &model.reference().corpus;
        let mut headings = Vec::new();
        for name in with_all_spelled_out(wanted, listed, neighbours) {
            let field = listed
                .field(&name)
                .or_else(|error| neighbours.field(&name).or(Err(error)));
            let heading = match field.with_context(|| format!("--show {name}"))? {
                Field::Column(column) => column.name().to_owned(),
                Field::Text | Field::Name => name,
            };
            if !headings.contains(&heading) {
                headings.push(heading);
            }
        }
        Ok(Self { headings })
    }

    /// Adds the columns at the end, once for each column of the answer that names documents.
    ///
    /// Readers get each value `as_written`, so that a year is not rounded or given a comma.
    pub fn add_to<R: 'static>(&self, mut answer: Answer<R>, as_written: bool) -> Result<Answer<R>> {
        let own_fields = answer.fields();
        for (position, naming) in own_fields.iter().enumerate() {
            let Some(doc_of) = answer.columns[position].doc.clone() else {
                continue;
            };
            let (corpus, prefix) = match naming.kind {
                Kind::Document => (answer.model.corpus.clone(), String::new()),
                _ => (
                    answer.model.reference().corpus.clone(),
                    format!("{}_", naming.key),
                ),
            };
            for heading in &self.headings {
                let mut key = format!("{prefix}{heading}");
                while answer.columns.iter().any(|column| column.field.key == key) {
                    key = format!("doc_{key}");
                }
                let field = corpus.field(heading).ok();
                if let Some(Field::Column(column)) = &field {
                    // Otherwise every thread that writes rows would work the types out for itself.
                    column.values();
                }
                let (corpus, doc_of) = (corpus.clone(), doc_of.clone());
                answer = answer.column(&key, &key, Kind::Mixed, move |_, row| {
                    match field.as_ref().zip(doc_of(row)) {
                        Some((field, doc)) if as_written => {
                            field.text(&corpus, doc).to_owned().into()
                        }
                        Some((field, doc)) => field.value(&corpus, doc).into_owned(),
                        None => Value::Missing,
                    }
                });
            }
        }
        ensure!(
            self.headings.is_empty() || answer.columns.len() > own_fields.len(),
            "--show cannot apply, because this lists no documents"
        );
        Ok(answer)
    }
}

/// Puts every column, and then the text, in the place of `all`. A column of that name comes first.
fn with_all_spelled_out(wanted: &[String], listed: &Corpus, neighbours: &Corpus) -> Vec<String> {
    let mut names = Vec::new();
    for name in wanted {
        if name != ALL || listed.column(ALL).is_some() {
            names.push(name.clone());
            continue;
        }
        let columns = listed.columns().iter().chain(neighbours.columns());
        names.extend(columns.map(|column| column.name().to_owned()));
        match listed.text_headings.as_slice() {
            _ if listed.counts.is_some() => {}
            [heading] if matches!(listed.field(heading), Ok(Field::Text)) => {
                names.push(heading.clone())
            }
            _ => names.push("text".into()),
        }
    }
    names
}
