//! `--name-pattern`: columns from the names of files or rows.

use std::str::FromStr;

use anyhow::{Result, ensure};
use regex::Regex;

use super::DateFormat;
use super::named_groups::NamedGroups;
use crate::corpus::notes::Examples;
use crate::corpus::{Corpus, NoteKind};

const FLAG: &str = "--name-pattern";

/// A regular expression with at least one named group.
#[derive(Clone, Debug)]
pub struct NamePattern(Regex);

impl FromStr for NamePattern {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let regex = Regex::new(text)?;
        ensure!(
            regex.capture_names().flatten().next().is_some(),
            r"name a group for each column, as in '(?<year>\d+)_(?<author>.+)\.txt'"
        );
        Ok(Self(regex))
    }
}

impl NamePattern {
    /// The pattern as it was typed.
    pub fn as_str(&self) -> &str {
        let Self(regex) = self;
        regex.as_str()
    }

    /// Adds a column for each named group, and reports the names that do not match.
    pub(in crate::corpus) fn add_columns(
        &self,
        corpus: &mut Corpus,
        dates: Option<&DateFormat>,
    ) -> Result<()> {
        let Self(regex) = self;
        let mut groups = NamedGroups::of(regex);
        let mut unmatched = Examples::default();
        for doc in corpus.docs() {
            let name = corpus.name(doc);
            // A pattern that starts with ^ is usually meant for the name without its folders.
            let found = regex
                .captures(name)
                .or_else(|| regex.captures(name.rsplit('/').next()?));
            if found.is_none() {
                unmatched.add(name);
            }
            groups.push(found.as_ref());
        }
        ensure!(
            unmatched.count() < corpus.len(),
            "{FLAG} matches no name; check it against {unmatched}"
        );
        if unmatched.count() > 0 {
            let detail = format!("no match in {}: {unmatched}", unmatched.counted("name"));
            corpus.load_notes.add(NoteKind::Warning, FLAG, detail);
        }
        groups.add_to(corpus, dates, FLAG);
        Ok(())
    }
}
