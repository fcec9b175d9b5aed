//! Which passages show what sets a group apart?

use super::groups::Profile;
use super::query::{Hit, Matcher};
use super::{Model, ranking, terms};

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
        let holders = ranking::best(weights.filter(|&(_, weight)| weight > 0.0), count);
        let unused = holders
            .iter()
            .find(|holder| examples.iter().all(|hit| hit.doc != holder.id));
        let Some(doc) = unused.or(holders.first()).map(|holder| holder.id) else {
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
