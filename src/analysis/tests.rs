use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::formulas::norms;
use super::groups::clusters;
use super::similarity::neighbours::{Neighbour, NeighbourFilter};
use super::similarity::{all_pairs, duplicates, neighbours, pair};
use super::teaching::{explain, what_if};
use super::weights::terms;
use super::*;
use crate::base::{Choice, DocId, Id, Progress};
use crate::corpus::{Corpus, Edit};
use crate::text::Analyzer;
use crate::weighting::{Formula, Idf, LogBase, Norm, Preset, Tf};

pub(super) fn weighted(corpus: Corpus, formula: Formula) -> Model {
    let analyzer = Analyzer::new(&Default::default()).unwrap();
    Model::build(
        Arc::new(corpus),
        analyzer,
        Default::default(),
        formula,
        &Progress::default(),
    )
    .unwrap()
}

/// A model whose raw weights are the counts themselves.
pub(super) fn counts_only(texts: &[&str]) -> Model {
    weighted(
        Corpus::of(texts),
        Formula {
            idf: Idf::None,
            ..Preset::Sklearn.formula()
        },
    )
}

fn plain(texts: &[&str]) -> Model {
    weighted(
        Corpus::of(texts),
        Formula {
            idf: Idf::Plain,
            ..Preset::Sklearn.formula()
        },
    )
}

fn all_neighbours(model: &Model, filter: NeighbourFilter<'_>) -> Vec<Vec<Neighbour>> {
    let docs: Vec<DocId> = model.corpus.docs().collect();
    let mut all = Vec::new();
    all_pairs::for_each(model, &docs, filter, &Progress::default(), |_, lists| {
        all.extend(lists);
        Ok(())
    })
    .unwrap();
    all
}

fn docs<const N: usize>(indices: [usize; N]) -> Vec<DocId> {
    indices.map(DocId::new).into()
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-11 * a.abs().max(b.abs())
}

const PETS: [&str; 5] = [
    "cat cat cat dog",
    "cat cat dog",
    "cat",
    "cat dog fish cat dog fish cat dog fish cat dog fish",
    "owl",
];

#[test]
fn each_norm_has_its_own_winner() {
    let model = plain(&PETS);
    let models = crate::base::PerVariant::all(|norm: Norm| model.with_norm(norm));
    let comparison =
        crate::analysis::formulas::comparison::Comparison::of(&models, DocId::new(0), 10);
    let winners = Norm::USUAL
        .map(|norm| &comparison.lists[norm])
        .map(|list| (list[0].doc.index(), format!("{:.3}", list[0].score)));
    assert_eq!(
        winners,
        [
            (3, "1.641".into()),
            (2, "0.567".into()),
            (1, "0.980".into())
        ]
    );
    assert_eq!(comparison.climbs(Norm::L1, Norm::Raw), [2, 0, -2]);
    assert_eq!(comparison.climbs(Norm::L2, Norm::Raw), [1, 1, -2]);
}

/// The L2 lengths are 5, 1 and 0. The empty document is left out of the pivot, which is so 3.
#[test]
fn the_pivoted_norm_blends_a_length_with_the_mean_of_those_above_zero() {
    let counted = counts_only(&["a a a b b b b", "a", ""]);
    for (slope, expected) in [
        (0.0, [3.0, 3.0, 1.0]),
        (0.75, [4.5, 1.5, 1.0]),
        (1.0, [5.0, 1.0, 1.0]),
    ] {
        let formula = Formula {
            norm: Norm::Pivoted,
            slope,
            ..counted.formula()
        };
        let model = counted.with_formula(formula, &Progress::default()).unwrap();
        assert_eq!(
            [0, 1, 2].map(|doc| model.divisor(DocId::new(doc))),
            expected
        );
    }
}

#[test]
fn repeating_a_document_doubles_its_raw_weights_and_leaves_the_normalised_ones() {
    let before = plain(&PETS);
    let after = weighted(
        before.corpus.edited(&[Edit::Repeat("1".into())]),
        before.formula(),
    );
    for (norm, factor) in [(Norm::Raw, 2.0), (Norm::L1, 1.0), (Norm::L2, 1.0)] {
        let change = what_if::of(&before.with_norm(norm), &after.with_norm(norm), "1", 10);
        assert_eq!(change.weights.len(), 2);
        assert!(
            change
                .weights
                .iter()
                .all(|moved| close(moved.after.unwrap(), factor * moved.before.unwrap()))
        );
    }
}

#[test]
fn scores_that_are_equal_on_paper_go_by_document_order() {
    let texts: Vec<String> = (1..40)
        .map(|times| "a b b c c c ".repeat(times))
        .chain(["d".into()])
        .collect();
    let model = weighted(Corpus::of(&texts), Preset::Gensim.formula());
    let found = neighbours::nearest(&model, DocId::new(5), NeighbourFilter::top(ALL));
    assert!(
        found
            .iter()
            .map(|other| other.doc.index())
            .eq((0..39).filter(|&doc| doc != 5))
    );
    assert!(found.iter().all(|other| other.score == 1.0));
}

#[test]
fn clusters_part_distinct_topics_and_are_never_empty() {
    let search = |count| clusters::Search {
        count,
        starts: 4,
        seed: 0,
        sample: None,
    };
    let model = plain(&[
        "tea milk",
        "sun rain",
        "tea milk tea",
        "rain sun wind",
        "",
        "milk tea jam",
    ]);
    let found = clusters::find(&model, search(2), &Progress::default()).unwrap();
    assert_eq!(
        found
            .clusters
            .iter()
            .map(|cluster| cluster.docs.clone())
            .collect::<Vec<_>>(),
        [docs([0, 2, 5]), docs([1, 3])]
    );
    assert_eq!(found.places[4], None);
    let copies = clusters::find(
        &plain(&["a", "a", "a", "b"]),
        search(4),
        &Progress::default(),
    )
    .unwrap();
    assert!(
        copies
            .clusters
            .iter()
            .all(|cluster| cluster.docs.len() == 1)
    );
    assert!(clusters::find(&model, search(6), &Progress::default()).is_err());
}

#[test]
fn documents_outside_a_sample_join_the_nearest_centre() {
    let text = |number: usize| {
        format!(
            "{} n{}",
            ["tea milk", "sun rain"][number % 2],
            number % 2 + number % 3 * 2
        )
    };
    let model = weighted(
        Corpus::of(&(0..60).map(text).collect::<Vec<_>>()),
        Preset::Default.formula(),
    );
    let search = clusters::Search {
        count: 2,
        starts: 4,
        seed: 0,
        sample: Some(20),
    };
    let found = clusters::find(&model, search, &Progress::default()).unwrap();
    for (doc, place) in found.places.iter().enumerate() {
        assert_eq!(place.unwrap().cluster as usize, doc % 2);
    }
}

#[test]
fn length_bias_over_all_neighbours_counts_every_pair_that_shares_a_term() {
    // The first four share "cat", so each is listed three times. Their lengths are 4, 3, 1 and 12, with a median of
    // 3.5, and that of the corpus is 3.
    let model = plain(&PETS);
    let docs: Vec<DocId> = model.corpus.docs().collect();
    let models = model.under_each_norm();
    let measure = |top| norms::bias(&models, &docs, top, &Progress::default()).unwrap();
    assert!(
        measure(ALL)
            .iter()
            .all(|bias| bias.length_ratio == Some(3.5 / 3.0))
    );
    assert_eq!(measure(ALL), measure(3));
}

#[test]
fn near_duplicates_form_sets() {
    let model = plain(&["a b c", "x y", "a b c a b c", "z", "y x", "c b a"]);
    let sets = duplicates::find(&model, 0.9, &Progress::default()).unwrap();
    let members: Vec<Vec<DocId>> = sets.iter().map(|set| set.docs()).collect();
    assert_eq!(members, [docs([0, 2, 5]), docs([1, 4])]);
    assert!(sets[0].members.iter().all(|member| member.score == 1.0));
}

#[test]
fn a_preset_parts_from_the_formula_at_the_first_step_that_differs() {
    let model = weighted(
        Corpus::of(&["a dog dog", "cat"]),
        Formula {
            tf: Tf::Count,
            ..Preset::Default.formula()
        },
    );
    let recounted = explain::recount(&model, false, &Progress::default()).unwrap();
    let candidates = explain::under_presets(
        &model,
        recounted.as_ref(),
        DocId::new(0),
        model.find_term("Dog").unwrap(),
    );
    let step = |preset: Preset| {
        candidates[preset.position()]
            .first_difference
            .map(explain::Quantity::label)
    };
    // scikit-learn has the same formula, but loses the one-letter word from the divisor.
    assert_eq!(
        [Preset::Textbook, Preset::Gensim, Preset::Sklearn].map(step),
        [Some("TF"), Some("IDF"), Some("norm")]
    );
}

fn pick<T: Choice + std::fmt::Debug>() -> impl Strategy<Value = T> {
    prop::sample::select(T::all().collect::<Vec<T>>())
}

pub(super) fn models() -> impl Strategy<Value = (Vec<String>, Formula)> {
    let parts = (
        pick::<Tf>(),
        pick::<Idf>(),
        pick::<LogBase>(),
        pick::<Norm>(),
    );
    let formulas = parts.prop_map(|(tf, idf, base, norm)| Formula {
        tf,
        idf,
        base,
        norm,
        ..Preset::Default.formula()
    });
    (
        prop::collection::vec("(all )?(([a-c]|[a-h]{2}) ){0,9}", 1..70),
        formulas,
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, cases: 96, ..Default::default() })]

    #[test]
    fn normalised_vectors_have_length_one_or_zero((texts, formula) in models()) {
        let model = weighted(Corpus::of(&texts), formula);
        for doc in model.corpus.docs() {
            let l1: f64 = model.with_norm(Norm::L1).vector(doc).map(|(_, weight)| weight.abs()).sum();
            let l2: f64 = model.with_norm(Norm::L2).vector(doc).map(|(_, weight)| weight * weight).sum();
            prop_assert!(close(l1, 1.0) && close(l2, 1.0) || (l1, l2) == (0.0, 0.0));
        }
    }

    #[test]
    fn scores_are_symmetric_and_the_norm_leaves_the_cosine((texts, formula) in models()) {
        let model = weighted(Corpus::of(&texts), formula);
        for other in neighbours::nearest(&model, DocId::new(0), NeighbourFilter::top(ALL)) {
            prop_assert_eq!(other.score, pair::score(&model, other.doc, DocId::new(0)));
            prop_assert!(close(other.cosine, pair::score(&model.with_norm(Norm::L2), DocId::new(0), other.doc)));
            prop_assert!(close(other.score, pair::shared(&model, DocId::new(0), other.doc, ALL).iter().map(|term| term.product).sum()));
        }
    }

    #[test]
    fn fast_neighbours_equal_brute_force((texts, formula) in models(), top in 1_usize..12, min_score in prop::sample::select(vec![0.0, 0.31])) {
        let model = weighted(Corpus::of(&texts), formula);
        let dense: Vec<Vec<f64>> = model.corpus.docs().map(|doc| model.index.terms().map(|term| terms::cell(&model, doc, term).weight).collect()).collect();
        let filter = NeighbourFilter { min_score, ..NeighbourFilter::top(top) };
        for (doc, found) in model.corpus.docs().zip(all_neighbours(&model, filter)) {
            let dot = |other: DocId| dense[doc.index()].iter().zip(&dense[other.index()]).map(|(a, b)| a * b).sum::<f64>();
            let mut expected: Vec<f64> = model.corpus.docs().filter(|&other| other != doc).map(dot).filter(|&score| score > min_score).collect();
            expected.sort_by(|a, b| b.total_cmp(a));
            prop_assert_eq!(found.len(), expected.len().min(top));
            prop_assert!(found.iter().zip(expected).all(|(found, score)| close(found.score, score) && close(dot(found.doc), score)));
            prop_assert_eq!(found, neighbours::nearest(&model, doc, filter));
        }
    }
}
