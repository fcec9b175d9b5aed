//! Finds the document that a user means.

use std::path::Path;

use anyhow::{Result, bail};

use crate::base::{DocId, Id};
use crate::corpus::notes::Examples;
use crate::corpus::{Corpus, folded};

/// How many names are suggested for one that is not there.
const SUGGESTIONS: usize = 5;

impl Corpus {
    /// The document with exactly this name.
    pub fn named(&self, name: &str) -> Option<DocId> {
        self.docs().find(|&doc| self.name(doc) == name)
    }

    /// The document with this name, at this path, or with this in its name, provided that there is just one.
    pub fn find(&self, wanted: &str) -> Result<DocId> {
        if let Some(doc) = self
            .named(wanted)
            .or_else(|| self.at_path(Path::new(wanted)))
        {
            return Ok(doc);
        }
        let part = folded(wanted);
        // Line 2 may be blank, and line 12 is then no stand-in for it.
        let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
        let holds_part = |name: &str| !is_number(name) && folded(name).contains(&part);
        let holding: Vec<DocId> = self
            .docs()
            .filter(|&doc| holds_part(self.name(doc)))
            .collect();
        // 1.txt means a/1.txt, although it is also a part of a/11.txt.
        let ending = format!("/{part}");
        let is_whole = |doc: &DocId| folded(self.name(*doc)).ends_with(&ending);
        let whole: Vec<DocId> = holding.iter().copied().filter(is_whole).collect();
        match (holding.as_slice(), whole.as_slice()) {
            ([doc], _) | (_, [doc]) => Ok(*doc),
            ([], _) => bail!(self.why_not_found(wanted)),
            _ => bail!(
                "{} documents match \"{wanted}\": {}; give more of the name",
                holding.len(),
                self.examples(&holding)
            ),
        }
    }

    fn why_not_found(&self, wanted: &str) -> String {
        if !self.is_new() && self.is_outside(Path::new(wanted)) {
            // Alone, a file of text would be cut into lines.
            let whole = if self.excerpts { "" } else { " --split file" };
            return format!(
                "{wanted} is a file outside the corpus; to weight it by the corpus, use --new {wanted}{whole}"
            );
        }
        let kind = if self.is_new() { "new " } else { "" };
        format!(
            "no {kind}document is called \"{wanted}\"; the nearest names are {}",
            self.examples(&self.nearest(&folded(wanted)))
        )
    }

    /// Whether this is a file that gave no document.
    fn is_outside(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else {
            return false;
        };
        real.is_file() && !self.sources.iter().any(|source| leads_to(source, &real))
    }

    /// The document that was read from this file.
    fn at_path(&self, path: &Path) -> Option<DocId> {
        let real = path.canonicalize().ok()?;
        let base = path.file_name()?.to_str()?;
        let is_the_file =
            |name: &str| name.ends_with(base) && leads_to(&self.root.join(name), &real);
        self.docs().find(|&doc| is_the_file(self.name(doc)))
    }

    /// The document that `doc` was in `old`, before the files were read again or arranged in another way.
    ///
    /// A file or an id is known by its name. A line's number passes to another line when one is added above it,
    /// so a numbered document is known by its text, within its file.
    pub fn counterpart(&self, old: &Self, doc: DocId) -> Option<DocId> {
        let name = old.name(doc);
        let text = old.text(doc);
        let namesake = self.named(name);
        if !(old.is_numbered || self.is_numbered) {
            return namesake;
        }
        if namesake.is_some_and(|namesake| self.text(namesake) == text) {
            return namesake;
        }
        // Without a reload nothing has moved, and a document that a selection left out has no stand-in.
        if self.shares_origin(old) {
            return None;
        }
        let file = |name| str::rsplit_once(name, ':').map(|(file, _)| file);
        let alike =
            |&other: &DocId| self.text(other) == text && file(self.name(other)) == file(name);
        self.docs()
            .filter(alike)
            .min_by_key(|other| other.index().abs_diff(doc.index()))
    }

    /// Whether both were made from one reading of the files.
    pub fn shares_origin(&self, other: &Self) -> bool {
        match (&self.origin, &other.origin) {
            (Some(own), Some(others)) => std::sync::Arc::ptr_eq(own, others),
            (own, others) => own.is_none() || others.is_none(),
        }
    }

    /// The documents whose names are spelled most like `part`.
    fn nearest(&self, part: &str) -> Vec<DocId> {
        let similarity = |doc: DocId| {
            let name = folded(self.name(doc));
            let base = name.rsplit('/').next().unwrap_or_default();
            strsim::jaro_winkler(part, &name).max(strsim::jaro_winkler(part, base))
        };
        let similarities: Vec<f64> = self.docs().map(similarity).collect();
        let mut docs: Vec<DocId> = self.docs().collect();
        docs.sort_by(|a, b| similarities[b.index()].total_cmp(&similarities[a.index()]));
        docs.truncate(SUGGESTIONS);
        docs
    }

    fn examples(&self, docs: &[DocId]) -> Examples {
        docs.iter().map(|&doc| self.name(doc)).collect()
    }
}

fn leads_to(path: &Path, real_path: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real == real_path)
}
