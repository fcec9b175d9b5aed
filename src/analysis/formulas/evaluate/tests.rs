//! The counted ranks against those of a sorted search.

use super::ranker::{self, Ranker};
use crate::analysis::ALL;
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::tests::counts_only;
use crate::base::{Choice, Id, Progress};
use crate::corpus::Relevant;
use crate::weighting::{Formula, Idf, Preset};

/// Few words make many ties, and the guarded IDF makes some scores negative.
#[test]
fn a_relevant_document_has_the_rank_that_search_gives_it() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut text = |words: usize| -> String {
        let letters = (0..words).map(|_| format!("{} ", random.char('a'..='h')));
        letters.collect::<String>() + "all"
    };
    let texts: Vec<String> = (0..60).map(|doc| text(doc % 5)).collect();
    let counted = counts_only(&texts.iter().map(String::as_str).collect::<Vec<&str>>());
    let guarded = Formula {
        idf: Idf::Guarded,
        ..Preset::Bm25.formula()
    };
    let relevant: Vec<Relevant> = (counted.corpus.docs())
        .filter(|doc| doc.index() % 3 == 0)
        .map(|doc| Relevant {
            doc: Some(doc),
            grade: 1,
        })
        .collect();
    let progress = Progress::default();
    for formula in Preset::all().map(Preset::formula).chain([guarded]) {
        let model = counted.with_formula(formula, &progress).unwrap();
        for feedback in [0, 2] {
            let mut query = WeightedQuery::plain(&model, &text(2));
            query.apply_feedback(&model, feedback, &progress).unwrap();
            let hits = query.hits(&model, ALL);
            let expected: Vec<usize> = (1..=hits.len())
                .filter(|rank| hits[rank - 1].id.index().is_multiple_of(3))
                .collect();
            assert!(!expected.is_empty());

            let mut scores = Vec::new();
            Ranker::new(&model).score(&query, &mut scores);
            let found = ranker::find_relevant(&scores, &relevant);
            let ranks: Vec<usize> = found.iter().map(|hit| hit.rank).collect();
            assert_eq!(ranks, expected);
            assert_eq!(ranker::best(&scores, ALL), hits);
        }
    }
}
