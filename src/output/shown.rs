//! `--show`: the documents' own columns, added to any table that names documents.
//!
//! No command has to provide for this. Names are distinct, so the name in a row is enough to find its document.

use anyhow::Result;
use hashbrown::HashMap;

use super::Format;
use crate::answers::{self, Kind};
use crate::base::{DocId, Value};
use crate::corpus::{Corpus, Field};

/// Stands for every column.
const ALL: &str = "all";

/// The columns that the user asked to see.
pub struct ShownColumns<'a> {
    headings: Vec<String>,
    /// Where the listed documents are.
    listed: Source<'a>,
    /// Where their neighbours are, if that is another corpus.
    neighbours: Option<Source<'a>>,
}

/// A corpus, with each shown column that it has.
struct Source<'a> {
    corpus: &'a Corpus,
    docs: HashMap<&'a str, DocId>,
    fields: Vec<Option<Field>>,
}

impl<'a> Source<'a> {
    fn new(corpus: &'a Corpus, headings: &[String]) -> Self {
        let fields: Vec<Option<Field>> = headings
            .iter()
            .map(|heading| corpus.field(heading).ok())
            .collect();
        for field in fields.iter().flatten() {
            if let Field::Column(column) = field {
                // Otherwise every thread that writes rows would work the types out for itself.
                column.values();
            }
        }
        Self {
            corpus,
            docs: corpus.docs().map(|doc| (corpus.name(doc), doc)).collect(),
            fields,
        }
    }
}

impl<'a> ShownColumns<'a> {
    /// Columns for the documents of `listed`, whose neighbours are in `neighbours`. That is usually the same corpus.
    ///
    /// A column that only one of the two has is blank for the other.
    pub fn new(wanted: &[String], listed: &'a Corpus, neighbours: &'a Corpus) -> Result<Self> {
        let mut headings = Vec::new();
        for name in &with_all_spelled_out(wanted, listed, neighbours) {
            let field = listed
                .field(name)
                .or_else(|error| neighbours.field(name).or(Err(error)));
            let heading = match field.map_err(|error| error.context(format!("--show {name}")))? {
                Field::Column(column) => column.name().to_owned(),
                Field::Text | Field::Name => name.clone(),
            };
            if !headings.contains(&heading) {
                headings.push(heading);
            }
        }
        let is_one_corpus = std::ptr::eq(listed, neighbours);
        Ok(Self {
            listed: Source::new(listed, &headings),
            neighbours: (!is_one_corpus).then(|| Source::new(neighbours, &headings)),
            headings,
        })
    }

    /// What to add to a table that has these columns.
    pub(super) fn for_table(&'a self, columns: &[answers::Field], format: Format) -> Additions<'a> {
        let mut additions = Additions {
            headings: Vec::new(),
            naming_columns: Vec::new(),
            is_for_reading: format.is_aligned(),
        };
        for (index, column) in columns.iter().enumerate() {
            let source = match column.kind {
                Kind::Document => &self.listed,
                Kind::Neighbour => self.neighbours.as_ref().unwrap_or(&self.listed),
                _ => continue,
            };
            additions
                .naming_columns
                .push(NamingColumn { index, source });
            for heading in &self.headings {
                let mut heading = match column.kind {
                    Kind::Document => heading.clone(),
                    _ => format!("{}_{heading}", column.key),
                };
                while columns.iter().any(|own| own.key == heading)
                    || additions.headings.contains(&heading)
                {
                    heading = format!("doc_{heading}");
                }
                additions.headings.push(heading);
            }
        }
        additions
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

/// The cells that one table gains.
pub(super) struct Additions<'a> {
    /// Empty if the table names no documents.
    pub headings: Vec<String>,
    naming_columns: Vec<NamingColumn<'a>>,
    /// People get each value as it is written, so that a year is not rounded or given a comma.
    is_for_reading: bool,
}

/// A column of a table that holds the names of documents.
struct NamingColumn<'a> {
    index: usize,
    source: &'a Source<'a>,
}

impl<'a> Additions<'a> {
    /// Appends the shown cells to a row.
    pub fn extend<'v>(&self, row: &mut Vec<Value<'v>>)
    where
        'a: 'v,
    {
        for &NamingColumn { index, source } in &self.naming_columns {
            let doc = match row.get(index) {
                Some(Value::Text(name)) => source.docs.get(name.as_ref()).copied(),
                _ => None,
            };
            for field in &source.fields {
                row.push(match (field, doc) {
                    (Some(field), Some(doc)) if self.is_for_reading => {
                        field.text(source.corpus, doc).into()
                    }
                    (Some(field), Some(doc)) => field.value(source.corpus, doc),
                    _ => Value::Missing,
                });
            }
        }
    }
}
