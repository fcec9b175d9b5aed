//! Example passages for a group's distinctive terms.

use std::ops::Range;

use super::distinctive::Profile;
use crate::analysis::search::query::{Hit, Matcher};
use crate::analysis::weights::terms;
use crate::analysis::{Model, sample};
use crate::base::{DocId, TermId};
use crate::weighting::Norm;

/// Examples are looked for in so many of a group's documents.
const MOST_DOCS: usize = 5_000;
/// Two occurrences nearer than this would be quoted with much the same words.
const SAME_PASSAGE_BYTES: usize = 100;
/// A document of so many tokens is a sentence that can be quoted. A shorter one is used only for want of a longer.
const FAIR_LENGTH: u64 = 15;

/// For each of these terms, an occurrence in the most typical member that has it and is of a fair length.
///
/// A member is the more typical, the more it has of the profile's terms together. None is used twice, unless it is
/// the only one that has the term.
pub fn examples(model: &Model, profile: &Profile, terms: &[TermId]) -> Vec<Hit> {
    let members = most_typical_first(model, profile);
    let mut examples: Vec<Hit> = Vec::new();
    for &term in terms {
        let with_term = members
            .iter()
            .filter(|&&doc| model.index.row(doc).count(term) > 0);
        let is_used = |&&doc: &&DocId| examples.iter().any(|hit| hit.doc == doc);
        let Some(&doc) = with_term.min_by_key(is_used) else {
            continue;
        };
        // The first occurrence is often in a title or a table of contents.
        let spans = Matcher::of_term(model, term).spans(doc);
        let is_quoted = |span: &&Range<usize>| {
            let is_near = |hit: &Hit| hit.span.start.abs_diff(span.start) < SAME_PASSAGE_BYTES;
            examples.iter().any(|hit| hit.doc == doc && is_near(hit))
        };
        if let Some(span) = spans.get(spans.len() / 2).filter(|span| !is_quoted(span)) {
            examples.push(Hit {
                doc,
                span: span.clone(),
            });
        }
    }
    examples
}

struct Member {
    doc: DocId,
    /// Its tokens, up to a fair length.
    length: u64,
    typicality: f64,
}

fn most_typical_first(model: &Model, profile: &Profile) -> Vec<DocId> {
    let model = &model.with_norm(Norm::L2);
    let member = |doc| {
        let weighted_leads = profile
            .terms
            .iter()
            .map(|found| found.lead() * terms::cell(model, doc, found.term).weight);
        Member {
            doc,
            length: model.tokens(doc).min(FAIR_LENGTH),
            typicality: weighted_leads.sum(),
        }
    };
    let mut members: Vec<Member> = sample(profile.docs.clone(), MOST_DOCS)
        .into_iter()
        .map(member)
        .collect();
    members.sort_by(|a, b| {
        b.length
            .cmp(&a.length)
            .then(b.typicality.total_cmp(&a.typicality))
    });
    members.into_iter().map(|member| member.doc).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::groups::distinctive;
    use crate::analysis::tests::counts_only;
    use crate::base::{Id, Progress};

    #[test]
    fn an_example_is_a_whole_sentence_although_the_term_weighs_more_in_a_scrap() {
        let sentence =
            "my bag was lost at the gate and nobody at the desk could say where the bag had gone";
        let model = counts_only(&["bag thanks", sentence, "fine weather"]);
        let set = vec![DocId::new(0), DocId::new(1)];
        let profiles = distinctive::profiles(&model, vec![set], 10, &Progress::default()).unwrap();
        let found = examples(&model, &profiles[0], &[model.find_term("bag").unwrap()]);
        assert_eq!(found[0].doc, DocId::new(1));

        // Both words are only in that sentence, which is quoted once.
        let terms = ["gate", "desk"].map(|word| model.find_term(word).unwrap());
        assert_eq!(examples(&model, &profiles[0], &terms).len(), 1);
    }
}
