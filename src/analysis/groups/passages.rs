//! Which passages show what sets a group apart?

use super::distinctive::Profile;
use crate::analysis::search::query::{Hit, Matcher};
use crate::analysis::weights::terms;
use crate::analysis::{Model, top_k};

/// For each of a group's first few distinctive terms, an occurrence in the member where it weighs most.
///
/// No document is used twice, unless it is the only one that holds the term.
pub fn examples(model: &Model, profile: &Profile, count: usize) -> Vec<Hit> {
    let mut examples: Vec<Hit> = Vec::new();
    for distinctive in profile.terms.iter().take(count) {
        let weights = profile
            .docs
            .iter()
            .map(|&doc| (doc, terms::cell(model, doc, distinctive.term).weight));
        let heaviest = top_k::best(weights.filter(|&(_, weight)| weight > 0.0), count);
        let unused = heaviest
            .iter()
            .find(|scored| examples.iter().all(|hit| hit.doc != scored.id));
        let Some(doc) = unused.or(heaviest.first()).map(|scored| scored.id) else {
            continue;
        };
        // The first occurrence is often in a title or a table of contents.
        let spans = Matcher::of_term(model, distinctive.term).spans(doc);
        if let Some(span) = spans.get(spans.len() / 2) {
            examples.push(Hit {
                doc,
                span: span.clone(),
            });
        }
    }
    examples
}
