//! The named groups of a regular expression as columns, for `--name-pattern` and `--split-on`.

use regex::{Captures, Regex};

use super::{Column, Conventions, DateFormat, Rows};
use crate::base::{Cells, Id};
use crate::corpus::Corpus;

/// The cells of each group, for the documents so far.
pub struct NamedGroups<'a> {
    names: Vec<&'a str>,
    columns: Vec<Cells>,
}

impl<'a> NamedGroups<'a> {
    pub fn of(pattern: &'a Regex) -> Self {
        let names: Vec<&str> = pattern.capture_names().flatten().collect();
        let columns = vec![Cells::default(); names.len()];
        Self { names, columns }
    }

    /// Takes the next document's match, if it has one.
    pub fn push(&mut self, found: Option<&Captures>) {
        for (name, cells) in self.names.iter().zip(&mut self.columns) {
            let group = found.and_then(|found| found.name(name));
            cells.push(group.map_or("", |group| group.as_str().trim()));
        }
    }

    pub fn add_to(self, corpus: &mut Corpus, dates: Option<&DateFormat>, flag: &str) {
        let conventions = Conventions {
            dates: dates.cloned(),
            ..Conventions::default()
        };
        let rows = Rows::in_order(corpus.len());
        let column = |(name, cells)| Column::new(name, cells, rows.clone(), conventions.clone());
        let columns = self.names.into_iter().zip(self.columns).map(column);
        corpus.add_columns(columns.collect(), flag);
    }
}

impl Corpus {
    /// Gives each piece the groups of the match before it. These are the pieces that `pattern` made of `whole`.
    pub fn add_split_columns(&mut self, whole: &Self, pattern: &Regex, dates: Option<&DateFormat>) {
        let mut groups = NamedGroups::of(pattern);
        if groups.names.is_empty() {
            return;
        }
        let mut pieces = self.entries.iter().peekable();
        for doc in whole.docs() {
            let parent = &whole.entries[doc.index()];
            let mut matches = pattern.captures_iter(whole.text(doc)).peekable();
            while let Some(piece) = pieces.next_if(|piece| {
                piece.record == parent.record && piece.span.start <= parent.span.end
            }) {
                let start = piece.span.start - parent.span.start;
                let mut heading = None;
                while let Some(found) = matches.next_if(|found| found.get_match().end() <= start) {
                    heading = Some(found);
                }
                groups.push(heading.as_ref());
            }
        }
        groups.add_to(self, dates, "--split-on");
    }
}
