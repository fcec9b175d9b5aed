//! The named groups of `--split-on` as columns.

use regex::Regex;

use crate::base::{Cells, Id};
use crate::corpus::Corpus;
use crate::corpus::columns::{Column, Conventions, DateFormat, Rows};

impl Corpus {
    /// Gives each piece the groups of the match before it. These are the pieces that `pattern` made of `whole`.
    pub fn add_split_columns(&mut self, whole: &Self, pattern: &Regex, dates: Option<DateFormat>) {
        let names: Vec<&str> = pattern.capture_names().flatten().collect();
        if names.is_empty() {
            return;
        }
        let mut columns = vec![Cells::default(); names.len()];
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
                for (name, cells) in names.iter().zip(&mut columns) {
                    let group = heading.as_ref().and_then(|heading| heading.name(name));
                    cells.push(group.map_or("", |group| group.as_str().trim()));
                }
            }
        }
        let conventions = Conventions {
            dates,
            ..Conventions::default()
        };
        let rows = Rows::in_order(self.len());
        let column = |(name, cells)| Column::new(name, cells, rows.clone(), conventions.clone());
        let columns = names.into_iter().zip(columns).map(column);
        self.add_columns(columns.collect(), "--split-on");
    }
}
