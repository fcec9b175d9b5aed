//! The filter of the list of documents: a condition on a column, or else text to look for.

use anyhow::Result;
use rayon::prelude::*;

use crate::base::{DocId, Id, Progress};
use crate::corpus::{Condition, Corpus, Field};
use crate::tui::panes::Matcher;

/// The documents that pass a filter.
#[derive(Default)]
pub struct Filtered {
    pub docs: Vec<DocId>,
    /// Those of them that have the text in their names. They come first.
    pub named: Vec<DocId>,
    /// Where it looked. It is empty if there is no filter.
    pub scope: String,
    /// Why the filter could not be applied.
    pub fault: Option<String>,
}

pub fn filter(corpus: &Corpus, text: &str, progress: &Progress) -> Result<Filtered> {
    if text.is_empty() {
        return Ok(Filtered {
            docs: corpus.docs().collect(),
            ..Filtered::default()
        });
    }
    // `a=b` is text like any other unless there is a column `a`.
    if let Ok(condition) = text.parse::<Condition>()
        && let Ok(field) = condition.field(corpus)
    {
        return Ok(by_condition(corpus, &condition, &field));
    }
    let passes = |matcher: &mut Matcher, doc: DocId| {
        let is_found = || matcher.matches(corpus.name(doc)) || matcher.matches(corpus.text(doc));
        (progress.check().is_ok() && is_found()).then_some(doc)
    };
    let found = corpus
        .docs()
        .into_par_iter()
        .map_with(Matcher::new(text), passes);
    let found: Vec<DocId> = found.flatten_iter().collect();
    progress.check()?;
    let matcher = Matcher::new(text);
    let (named, others): (Vec<DocId>, Vec<DocId>) = found
        .into_iter()
        .partition(|&doc| matcher.matches(corpus.name(doc)));
    Ok(Filtered {
        docs: [named.as_slice(), &others].concat(),
        named,
        scope: "in name or text".into(),
        fault: None,
    })
}

fn by_condition(corpus: &Corpus, condition: &Condition, field: &Field) -> Filtered {
    let mut filtered = Filtered::default();
    match condition.test(corpus) {
        Ok(passes) => filtered.docs = corpus.docs().filter(|doc| passes[doc.index()]).collect(),
        Err(fault) => filtered.fault = Some(fault.to_string()),
    }
    filtered.scope = match field {
        Field::Text => "in text".into(),
        Field::Name => "in name".into(),
        Field::Column(column) => format!("by {}", column.name()),
    };
    filtered
}
