//! Every route to many documents' neighbours must agree with scoring one document against the whole corpus.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::rounds::Scratch;
use super::*;
use crate::analysis::ALL;
use crate::analysis::similarity::{neighbours, scoring};
use crate::analysis::tests::{models, weighted};
use crate::base::Id;
use crate::corpus::Corpus;
use crate::weighting::Preset;

fn model_of(texts: impl Iterator<Item = String>) -> Model {
    let texts: Vec<String> = texts.collect();
    weighted(Corpus::of(&texts), Preset::Default.formula())
}

fn every(step: usize, model: &Model) -> Vec<DocId> {
    model.corpus.docs().step_by(step).collect()
}

/// Searches for all of `docs` in a single pass, and checks every `step`th list under each norm.
fn assert_single_pass_exact(
    model: &Model,
    docs: &[DocId],
    filter: NeighbourFilter<'_>,
    step: usize,
) {
    let mut norms = Vec::new();
    let check = |norm, _: &[DocId], lists: Vec<Vec<Neighbour>>| {
        assert_eq!(lists.len(), docs.len());
        let model = model.with_norm(norm);
        for (&doc, list) in docs.iter().zip(lists).step_by(step) {
            assert_eq!(
                list,
                neighbours::nearest(&model, doc, filter),
                "{doc:?} under {norm:?}"
            );
        }
        norms.push(norm);
        Ok(())
    };
    search_in_single_pass(model, &Norm::ALL, docs, filter, &Progress::default(), check).unwrap();
    assert_eq!(norms, Norm::ALL);
}

/// Searches for all of `docs` with the sieve, and checks every `step`th list.
fn assert_exact(model: &Model, docs: &[DocId], filter: NeighbourFilter<'_>, step: usize) {
    let mut all = Vec::new();
    let collect = |_: &[DocId], lists: Vec<Vec<Neighbour>>| {
        all.extend(lists);
        Ok(())
    };
    search_with_sieve(model, docs, filter, &Progress::default(), collect).unwrap();
    assert_eq!(all.len(), docs.len());
    for (&doc, list) in docs.iter().zip(all).step_by(step) {
        assert_eq!(list, neighbours::nearest(model, doc, filter), "{doc:?}");
    }
}

/// The sets that a search outwards from each document finds, comparing every pair.
fn sets_by_brute_force(model: &Model, min_score: f64) -> Vec<Vec<DocId>> {
    let filter = NeighbourFilter {
        min_score,
        ..NeighbourFilter::top(ALL)
    };
    let mut is_found = vec![false; model.corpus.len()];
    let mut sets = Vec::new();
    for first in model.corpus.docs() {
        let mut set = Vec::new();
        let mut open = vec![first];
        while let Some(doc) = open.pop() {
            if !std::mem::replace(&mut is_found[doc.index()], true) {
                set.push(doc);
                open.extend(
                    neighbours::nearest(model, doc, filter)
                        .iter()
                        .map(|other| other.doc),
                );
            }
        }
        set.sort_unstable();
        if set.len() > 1 {
            sets.push(set);
        }
    }
    sets
}

fn sets_by_join(model: &Model, min_cosine: f64) -> Option<Vec<Vec<DocId>>> {
    let sets = prefix_join::link(model, min_cosine, &Progress::default()).unwrap();
    sets.map(DisjointSets::into_sets)
}

#[test]
fn a_corpus_of_more_than_one_tile_stays_exact() {
    // The two moduli are coprime, so no two documents are copies and all of them become targets.
    let model = model_of((0..sieve::TILE + 3000).map(|n| format!("a{} b{}", n % 367, n % 373)));
    let docs = every(2003, &model);
    let filter = NeighbourFilter::top(10);
    let search = Search::new(&model, Queries::Docs(&docs), filter);
    assert!(search.targets().unwrap().docs.len() > sieve::TILE);
    assert_exact(&model, &docs, filter, 4);
}

#[test]
fn many_visits_in_one_batch_stay_exact() {
    // With common terms alone, few packs are ruled out, so the queue of visits fills before the batch ends.
    let text = |n: usize| {
        let bits = (0..13).filter(|bit| n >> bit & 1 == 1);
        bits.map(|bit| format!("w{bit} ")).collect::<String>()
    };
    let model = model_of((0..1 << 13).map(text));
    let docs = every(32, &model);
    let filter = NeighbourFilter::top(3);
    let search = Search::new(&model, Queries::Docs(&docs), filter);
    let targets = search.targets();
    let lists = search.answer(0..docs.len(), targets.as_ref(), &mut Scratch::default());
    for (&doc, list) in docs.iter().zip(lists).step_by(9) {
        assert_eq!(list, neighbours::nearest(&model, doc, filter));
    }
}

#[test]
fn copies_and_templated_lines_stay_exact() {
    let text = |n: usize| match n % 4 {
        0 => format!("login user{n}"),
        1 => "login failed".into(),
        2 => format!("job pid{} done", n % 404),
        _ => format!("login a{} b{} c{}", n % 5, n % 90, n % 1100),
    };
    let model = model_of((0..3000).map(text));
    let docs = every(37, &model);
    for norm in Norm::ALL {
        assert_exact(&model.with_norm(norm), &docs, NeighbourFilter::top(10), 1);
    }
    assert_single_pass_exact(&model, &docs, NeighbourFilter::top(10), 1);
}

#[test]
fn log_lines_with_few_postings_stay_exact() {
    // Under L2 a user's lines settle most lists. The few lines without a user need the whole sieve.
    let mut random = fastrand::Rng::with_seed(4);
    let text = |n: usize| {
        let user = if n.is_multiple_of(50) {
            1000 + n
        } else {
            n % 600
        };
        let fields = format!("h{} t{}", random.usize(0..20), random.usize(0..900));
        format!("request from u{user} on {fields} {}", "ok ".repeat(n % 3))
    };
    let model = model_of((0..9000).map(text));
    let docs = every(75, &model);
    for norm in Norm::ALL {
        for top in [3, 20] {
            assert_exact(&model.with_norm(norm), &docs, NeighbourFilter::top(top), 1);
        }
    }
}

#[test]
fn a_single_pass_with_sparse_and_dense_terms_stays_exact() {
    // The lowest numbers are in nearly every document, and the highest in few.
    let mut random = fastrand::Rng::with_seed(3);
    let mut text = |_| {
        let length = random.usize(0..25);
        let word = |_| format!("w{} ", (2000.0_f64.powf(random.f64())) as u32);
        (0..length).map(word).collect::<String>()
    };
    let model = model_of((0..3001).map(&mut text));
    let docs = every(9, &model);
    let filter = NeighbourFilter::top(5);
    assert!(suits_single_pass(&model, &Norm::ALL, &docs, filter));
    assert_single_pass_exact(&model, &docs, filter, 3);
    let filter = NeighbourFilter {
        min_score: 0.3,
        ..filter
    };
    assert_single_pass_exact(&model, &docs, filter, 7);
}

#[test]
fn only_the_first_few_lines_of_a_template_become_targets() {
    let model = model_of((0..1000).map(|n| format!("login of user{n}")));
    let docs = every(1, &model);
    let search = Search::new(&model, Queries::Docs(&docs), NeighbourFilter::top(10));
    assert_eq!(search.targets().unwrap().docs, docs[..11]);
}

#[test]
fn a_tie_too_large_for_a_shortlist_stays_exact() {
    // Each line is as near to the 1,400 that share neither number as to any other, and has few nearer.
    let model = model_of((0..1500).map(|n| format!("all a{} b{n}", n / 2)));
    let filter = NeighbourFilter {
        min_score: 1e-3,
        ..NeighbourFilter::top(1400)
    };
    assert_exact(&model, &every(75, &model), filter, 1);
}

#[test]
fn one_pair_joins_two_large_sets() {
    // Each half is 100 lines that differ in a light word. Only the last line is near both.
    let line = |heavy: &str, n: usize| format!("{} n{}", heavy.repeat(40), n % 50);
    let halves = (0..200).map(|n| line(if n < 100 { "x y " } else { "x z " }, n));
    let bridge = "x x x y z ".repeat(20);
    let texts: Vec<String> = halves.chain([bridge]).collect();
    let model = weighted(Corpus::of(&texts), Preset::Sklearn.formula());
    assert!(scoring::cosine(&model, DocId::new(0), DocId::new(100)) < 0.3);
    let all = vec![every(1, &model)];
    assert_eq!(sets_by_brute_force(&model, 0.75), all);
    assert_eq!(
        linked_sets(&model, 0.75, &Progress::default()).unwrap(),
        all
    );
}

#[test]
fn large_buckets_are_split_without_losing_a_pair() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut texts = Vec::new();
    for _ in 0..900 {
        let fields = (0..7).map(|field| format!("f{field}v{} ", random.u32(0..3)));
        texts.push(fields.collect::<String>() + &"light ".repeat(random.usize(0..3)));
    }
    let model = model_of(texts.into_iter());
    for min_cosine in [0.86, 0.97] {
        let expected = sets_by_brute_force(&model, min_cosine);
        assert!(expected.len() > 20);
        assert_eq!(sets_by_join(&model, min_cosine), Some(expected));
    }
}

#[test]
fn the_sieve_takes_over_where_the_join_gives_up() {
    // These share most of their weight and have every bin of a sketch in use, but few pairs reach the threshold.
    let mut random = fastrand::Rng::with_seed(2);
    let mut texts = Vec::new();
    for _ in 0..60 {
        texts.push(
            (0..600)
                .map(|_| format!("w{} ", random.u32(0..400)))
                .collect::<String>(),
        );
    }
    texts.push(texts[3].clone() + "more");
    let model = model_of(texts.into_iter());
    assert_eq!(sets_by_join(&model, 0.8), None);
    let found = linked_sets(&model, 0.8, &Progress::default()).unwrap();
    assert_eq!(found, [[DocId::new(3), DocId::new(60)]]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, cases: 48, ..Default::default() })]

    #[test]
    fn only_admitted_documents_are_neighbours((texts, formula) in models(), top in 1_usize..6, one_in in 2_usize..5) {
        let model = weighted(Corpus::of(&texts), formula);
        let among: Vec<bool> = (0..texts.len()).map(|doc| doc % one_in == 1).collect();
        let filter = NeighbourFilter { among: Some(&among), ..NeighbourFilter::top(top) };
        assert_exact(&model, &every(1, &model), filter, 1);
        assert_single_pass_exact(&model, &every(1, &model), filter, 1);
    }

    #[test]
    fn a_row_from_outside_finds_the_document_that_it_equals_as_well((texts, formula) in models()) {
        let model = weighted(Corpus::of(&texts), formula);
        let rows: Vec<WeightedRow> = model.corpus.docs().map(|doc| WeightedRow { doc: None, ..WeightedRow::of(&model, doc) }).collect();
        let filter = NeighbourFilter::top(4);
        let mut all = Vec::new();
        for_each_row(&model, &rows, filter, &Progress::default(), |_, lists| {
            all.extend(lists);
            Ok(())
        }).unwrap();
        for (doc, list) in model.corpus.docs().zip(all) {
            let score = |other| (other, crate::analysis::similarity::pair::score(&model, doc, other));
            let scores = model.corpus.docs().map(score).filter(|&(_, score)| score > 0.0);
            let expected = crate::analysis::top_k::best(scores, 4);
            prop_assert!(list.iter().map(|other| (other.doc, other.score)).eq(expected.iter().map(|other| (other.id, other.score))));
        }
    }

    #[test]
    fn near_duplicates_equal_brute_force((texts, formula) in models(), min_score in prop::sample::select(vec![0.0, 0.5, 0.7, 0.9, 1.0])) {
        let model = weighted(Corpus::of(&texts), formula).with_norm(Norm::L2);
        let expected = sets_by_brute_force(&model, min_score);
        prop_assert_eq!(&link_by_sieve(&model, min_score, &Progress::default()).unwrap().into_sets(), &expected);
        prop_assert_eq!(sets_by_join(&model, min_score), Some(expected));
        assert_exact(&model, &every(1, &model), NeighbourFilter { min_score, ..NeighbourFilter::top(3) }, 1);
    }
}
