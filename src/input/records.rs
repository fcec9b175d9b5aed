//! Gathers what the files hold into records: one for each file of text, and one for each row of a table.

use std::sync::Arc;

use anyhow::Result;
use hashbrown::{HashMap, HashSet};
use rayon::prelude::*;

use super::read_all::Content;
use super::read_file::{Body, Text};
use super::tables::{TableColumn, TextTable};
use crate::base::{Cells, Strings};
use crate::corpus::builder::Builder;
use crate::corpus::columns::{Column, Conventions, Rows};
use crate::corpus::origin::Origin;
use crate::corpus::size::{document_size, ensure_documents_fit};
use crate::corpus::{CorpusOptions, LoadNotes, NoteKind, Split, folded};

/// Where the files lie.
#[derive(Clone, Copy)]
pub struct Placement {
    /// Whether the user named one file and nothing else.
    pub is_alone: bool,
    /// The length of the folders at the start of every name that are above the corpus's root.
    pub root_length: usize,
}

/// The records, with the tables' columns and those that the files' names give.
pub fn gather(
    contents: Vec<Content<'_>>,
    placement: Placement,
    options: &CorpusOptions,
    load_notes: LoadNotes,
) -> Result<Origin> {
    if options.split != Some(Split::File) {
        ensure_documents_fit(contents.iter().map(size_of_content).sum(), options.max_size)?;
    }
    let mut gatherer = Gatherer {
        ids_suffice: placement.is_alone || ids_are_distinct(&contents),
        is_alone: placement.is_alone,
        load_notes,
        files: Vec::with_capacity(contents.len()),
        ..Gatherer::default()
    };
    let paths = contents.par_iter().map(|content| content.file.path.clone());
    let sources = paths.collect();
    for Content { file, body, .. } in contents {
        match body {
            Body::Text(text) => gatherer.add_text(&file.name, text),
            Body::Rows(table) if options.split == Some(Split::File) => {
                gatherer.add_whole_table(&file.name, &table);
            }
            Body::Rows(table) => gatherer.add_rows(&file.name, *table),
        }
        gatherer.end_file(&file.name[placement.root_length..]);
    }
    let mut origin = gatherer.finish(options);
    origin.records.sources = Arc::new(sources);
    Ok(origin)
}

fn size_of_content(content: &Content<'_>) -> u64 {
    match &content.body {
        Body::Text(text) => document_size(text.text.len()),
        Body::Rows(table) => table.texts.lengths().map(document_size).sum(),
    }
}

fn ids_are_distinct(contents: &[Content<'_>]) -> bool {
    let mut seen = HashSet::new();
    for content in contents {
        let Body::Rows(table) = &content.body else {
            continue;
        };
        for id in table.ids.iter().flat_map(|ids| ids.iter()) {
            if !seen.insert(id) {
                return false;
            }
        }
    }
    true
}

/// A column that has a cell for each record so far.
struct RecordColumn {
    name: String,
    position: Option<usize>,
    cells: Cells,
    expects_decimal_comma: bool,
}

/// A file whose records have been added.
struct GatheredFile<'a> {
    /// Its path below the root.
    path: &'a str,
    /// All the folders of that path.
    subfolder: &'a str,
    /// The top one of those.
    folder: &'a str,
    /// The number of records up to its last.
    end: usize,
    /// The index of the column that gives its rows their groups.
    group_column: Option<usize>,
}

#[derive(Default)]
struct Gatherer<'a> {
    is_alone: bool,
    /// Whether rows can go by their ids without their file's name.
    ids_suffice: bool,
    load_notes: LoadNotes,
    builder: Builder,
    files: Vec<GatheredFile<'a>>,
    columns: Vec<RecordColumn>,
    /// By folded name, since several tables may write one heading in different letter case.
    column_indices: HashMap<String, usize>,
    /// That of the file being added.
    group_column: Option<usize>,
    text_headings: Vec<String>,
    lone_text_split: Option<Split>,
    has_rows: bool,
    has_numbered_rows: bool,
}

impl<'a> Gatherer<'a> {
    fn add_text(&mut self, name: &str, text: Text) {
        for field in text.fields {
            self.add_cells(RecordColumn {
                name: field.column,
                position: None,
                cells: Cells::from_iter([field.value.as_str()]),
                expects_decimal_comma: false,
            });
        }
        self.lone_text_split = self.is_alone.then_some(text.split_when_alone);
        self.builder.add_whole(name, text.text);
    }

    fn add_whole_table(&mut self, name: &str, table: &TextTable) {
        table.notes.add_to(&mut self.load_notes, name);
        let texts: Vec<&str> = table.texts.iter().collect();
        self.builder.add_whole(name, texts.join("\n\n"));
    }

    fn add_rows(&mut self, name: &str, table: TextTable) {
        table.notes.add_to(&mut self.load_notes, name);
        self.warn_of_other_text_column(name, &table);
        for (index, column) in table.columns.into_iter().enumerate() {
            let TableColumn {
                name,
                position,
                cells,
            } = column;
            let merged = self.add_cells(RecordColumn {
                name,
                position: Some(position),
                cells,
                expects_decimal_comma: table.uses_semicolons,
            });
            if table.usual_group == Some(index) {
                self.group_column = Some(merged);
            }
        }
        self.text_headings.extend(table.text_names);
        self.has_rows = true;
        self.has_numbered_rows |= table.ids.is_none();

        let is_prefixed = !(self.is_alone || table.ids.is_some() && self.ids_suffice);
        let prefix = if is_prefixed {
            format!("{name}:")
        } else {
            String::new()
        };
        let names = match table.ids {
            Some(ids) if !is_prefixed => ids,
            ids => row_names(&prefix, ids.as_ref(), table.texts.len()),
        };
        self.builder.add_all(names, table.texts);
    }

    /// Each file chooses its text by itself, so the parts of one table may disagree.
    fn warn_of_other_text_column(&mut self, file: &str, table: &TextTable) {
        let (Some(earlier), Some(own)) = (self.text_headings.first(), table.text_names.first())
        else {
            return;
        };
        let has_earlier = table.columns.iter().any(|column| column.name == *earlier);
        if has_earlier && !table.text_names.contains(earlier) {
            let warning = format!(
                "its text is taken from {own}, and that of an earlier file from {earlier}; --text-column chooses for all"
            );
            self.load_notes.add(NoteKind::Warning, file, warning);
        }
    }

    /// Adds the cells of the records that come next to the column of that name, and gives its index.
    fn add_cells(&mut self, mut new: RecordColumn) -> usize {
        let first_record = self.builder.len();
        let key = folded(&new.name);
        // One table may have both `Name` and `name`, and then the column has its cells already.
        let known = self.column_indices.get(&key).copied();
        if let Some(index) = known.filter(|&index| self.columns[index].cells.len() <= first_record)
        {
            let cells = &mut self.columns[index].cells;
            cells.pad_to(first_record);
            cells.append(&new.cells);
            return index;
        }
        if first_record > 0 {
            let own_cells = std::mem::take(&mut new.cells);
            new.cells.pad_to(first_record);
            new.cells.append(&own_cells);
        }
        self.column_indices.entry(key).or_insert(self.columns.len());
        self.columns.push(new);
        self.columns.len() - 1
    }

    fn end_file(&mut self, path: &'a str) {
        let (folders, _) = path.rsplit_once('/').unwrap_or_default();
        let subfolder = folders.trim_start_matches("./");
        self.files.push(GatheredFile {
            path,
            subfolder,
            folder: subfolder.split('/').next().unwrap_or_default(),
            end: self.builder.len(),
            group_column: self.group_column.take(),
        });
    }

    fn finish(mut self, options: &CorpusOptions) -> Origin {
        let label_column = self.label_column();
        let mut records = self.builder.finish();
        records.load_notes = self.load_notes;
        records.text_headings = self.text_headings;
        records.excerpts = self.has_rows;
        records.is_numbered = self.has_numbered_rows;
        // The files' own names are distinct already.
        if !self.is_alone && self.has_rows {
            records.make_names_distinct();
        }
        if !self.columns.is_empty() {
            let rows = Rows::in_order(records.len());
            for column in self.columns {
                let conventions = Conventions {
                    dates: options.columns.dates.clone(),
                    expects_decimal_comma: column.expects_decimal_comma,
                };
                let new = Column::new(column.name, column.cells, rows.clone(), conventions);
                records.columns.push(new.at_position(column.position));
            }
        }
        let mut origin = Origin {
            lone_text_split: self.lone_text_split,
            usual_group: label_column,
            ..Origin::of(records)
        };
        if !(self.is_alone && self.has_rows) {
            add_file_columns(&mut origin, &self.files);
        }
        origin
    }

    /// The name of the column that holds the tables' labels. If the files do not agree on one, it is made.
    fn label_column(&mut self) -> Option<String> {
        let first = self.files.iter().find_map(|file| file.group_column)?;
        if self
            .files
            .iter()
            .all(|file| file.group_column == Some(first))
        {
            return Some(self.columns[first].name.clone());
        }
        let mut labels = Cells::default();
        for file in &self.files {
            for record in labels.len()..file.end {
                labels.push(match file.group_column {
                    Some(column) => self.columns[column].cells.get(record),
                    None => file.subfolder,
                });
            }
        }
        let name = "label or folder";
        self.columns.push(RecordColumn {
            name: name.to_owned(),
            position: None,
            cells: labels,
            expects_decimal_comma: false,
        });
        Some(name.to_owned())
    }
}

/// The prefix before each row's id, or else before its number.
fn row_names(prefix: &str, ids: Option<&Strings>, rows: usize) -> Strings {
    /// A row's number, or a short id.
    const BYTES_PER_ID: usize = 8;
    let mut names = Strings::with_capacity(rows, rows * (prefix.len() + BYTES_PER_ID));
    let mut digits = itoa::Buffer::new();
    for row in 0..rows {
        let id = match ids {
            Some(ids) => &ids[row],
            None => digits.format(row + 1),
        };
        names.push_parts([prefix, id]);
    }
    names
}

/// Adds `folder` and `file`, and `subfolder` if folders are nested.
fn add_file_columns<'a>(origin: &mut Origin, files: &[GatheredFile<'a>]) {
    let mut rows = Vec::with_capacity(origin.records.len());
    for (index, file) in files.iter().enumerate() {
        rows.resize(file.end, index as u32);
    }
    let rows = Rows::new(rows);
    let records = &mut origin.records;
    let mut add = |name: &str, cell: fn(&GatheredFile<'a>) -> &'a str| {
        // A table's own column keeps its name.
        let name = match records.column(name) {
            Some(_) => format!("source {name}"),
            None => name.to_owned(),
        };
        let cells = files.iter().map(cell).collect();
        records.columns.push(Column::new(
            &name,
            cells,
            rows.clone(),
            Conventions::default(),
        ));
        name
    };
    let mut folder_column = add("folder", |file| file.folder);
    if files
        .iter()
        .any(|file| file.subfolder.len() > file.folder.len())
    {
        folder_column = add("subfolder", |file| file.subfolder);
    }
    let file_column = add("file", |file| file.path);
    if files.iter().any(|file| !file.folder.is_empty()) {
        origin.usual_group.get_or_insert(folder_column);
    }
    origin.file_column = (files.len() > 1).then_some(file_column);
}
