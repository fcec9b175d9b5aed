//! Finds the document that a user means.

use std::path::Path;

use anyhow::{Result, bail};
use icu_normalizer::ComposingNormalizerBorrowed;

use super::Corpus;
use crate::base::DocId;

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
        let part = loose(wanted);
        let holding: Vec<DocId> = self
            .docs()
            .filter(|&doc| loose(self.name(doc)).contains(&part))
            .collect();
        // 1.txt means a/1.txt, although it is also a part of a/11.txt.
        let ending = format!("/{part}");
        let whole: Vec<DocId> = holding
            .iter()
            .copied()
            .filter(|&doc| loose(self.name(doc)).ends_with(&ending))
            .collect();
        // Line 2 may be blank, and line 12 is then no stand-in for it.
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        match (holding.as_slice(), whole.as_slice()) {
            ([doc], _) | (_, [doc]) if !is_number(self.name(*doc)) => Ok(*doc),
            ([_, _, ..], _) if !is_number(self.name(holding[0])) => {
                bail!(
                    "{} documents match \"{wanted}\": {}; give more of the name",
                    holding.len(),
                    self.list(&holding)
                )
            }
            _ => bail!(
                "no document is called \"{wanted}\"; the nearest names are {}",
                self.list(&self.nearest(&part))
            ),
        }
    }

    /// The document that was read from this file.
    pub fn at_path(&self, path: &Path) -> Option<DocId> {
        let real = path.canonicalize().ok()?;
        let base = path.file_name()?.to_str()?;
        let mut candidates = self.docs().filter(|&doc| self.name(doc).ends_with(base));
        candidates.find(|&doc| {
            self.root
                .join(self.name(doc))
                .canonicalize()
                .is_ok_and(|other| other == real)
        })
    }

    fn nearest(&self, part: &str) -> Vec<DocId> {
        let likeness = |doc: DocId| {
            let name = loose(self.name(doc));
            let base = name.rsplit('/').next().unwrap_or_default();
            strsim::jaro_winkler(part, &name).max(strsim::jaro_winkler(part, base))
        };
        let mut ranked: Vec<(f64, DocId)> = self.docs().map(|doc| (likeness(doc), doc)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked
            .into_iter()
            .take(SUGGESTIONS)
            .map(|(_, doc)| doc)
            .collect()
    }

    fn list(&self, docs: &[DocId]) -> String {
        let names: Vec<&str> = docs
            .iter()
            .take(SUGGESTIONS)
            .map(|&doc| self.name(doc))
            .collect();
        names.join(", ")
            + if docs.len() > SUGGESTIONS {
                ", …"
            } else {
                ""
            }
    }
}

fn loose(name: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc()
        .normalize(name)
        .to_lowercase()
}
