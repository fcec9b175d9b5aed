use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::{DocId, Id, Progress};
use crate::corpus::Corpus;
use crate::text::{Analyzer, TokenOptions};

fn index(texts: &[impl AsRef<str>], options: &TokenOptions, pruning: &PruneOptions) -> Index {
    Index::build(
        &Corpus::of(texts),
        &mut Analyzer::new(options).unwrap(),
        pruning,
        &Progress::default(),
    )
    .unwrap()
}

fn vocabulary(index: &Index) -> Vec<&str> {
    index.terms().map(|term| index.term(term)).collect()
}

#[test]
fn no_word_or_pair_passes_from_one_text_to_the_next_whatever_their_lengths() {
    // Words are looked up 256 at a time, and a text's last ones only after the next text has been scanned.
    let lengths = [3, 256, 0, 255, 700, 1, 512, 257, 2];
    let words = |doc: usize| -> Vec<String> {
        (0..lengths[doc])
            .map(|n| format!("w{}", (n * n + doc) % 41))
            .collect()
    };
    let texts: Vec<String> = (0..lengths.len()).map(|doc| words(doc).join(" ")).collect();
    let options = TokenOptions {
        ngrams: Some("1-2".parse().unwrap()),
        ..TokenOptions::default()
    };
    let index = index(&texts, &options, &PruneOptions::default());
    for doc in index.docs() {
        let words = words(doc.index());
        let mut expected = BTreeMap::new();
        for run in words.windows(1).chain(words.windows(2)) {
            *expected.entry(run.join(" ")).or_insert(0) += 1;
        }
        let row = index.row(doc).iter();
        assert!(
            row.map(|(term, count)| (index.term(term).to_owned(), count))
                .eq(expected)
        );
    }
}

#[test]
fn shares_are_exact_and_inclusive() {
    let mut texts = vec![String::new(); 100];
    for (word, df) in [("a ", 7), ("b ", 6), ("c ", 29), ("d ", 30)] {
        for text in &mut texts[..df] {
            text.push_str(word);
        }
    }
    let pruning = PruneOptions {
        min_df: "7%".parse().ok(),
        max_df: "29%".parse().ok(),
        ..Default::default()
    };
    let index = index(&texts, &TokenOptions::default(), &pruning);
    assert_eq!(vocabulary(&index), ["a", "c"]);
    assert_eq!(
        [index.removed_by("b"), index.removed_by("d")],
        [Some(Filter::MinDf), Some(Filter::MaxDf)]
    );
    assert_eq!(index.doc_stats(DocId::new(0)).tokens, 2);
}

#[test]
fn each_filter_counts_the_distinct_terms_that_it_removed() {
    let options = TokenOptions {
        min_length: Some(2),
        stop_words: vec!["en".into()],
        stem: Some("en".into()),
        ..Default::default()
    };
    let pruning = PruneOptions {
        max_terms: Some(2),
        ..Default::default()
    };
    let index = index(
        &["x X y The the of", "runs Runs running run pear fig"],
        &options,
        &pruning,
    );
    assert_eq!(vocabulary(&index), ["fig", "run"]);
    assert_eq!(
        Filter::ALL.map(|filter| index.removed_count(filter)),
        [0, 2, 0, 0, 2, 2, 0, 0, 0, 0, 1, 0]
    );
}

#[test]
fn many_batches_give_one_vocabulary() {
    let texts: Vec<String> = (0..30_000)
        .map(|n| format!("Shared shared word{} a_rather_long_prefix{n}", n % 7))
        .collect();
    let index = index(&texts, &TokenOptions::default(), &PruneOptions::default());
    let shared = index.find("shared").unwrap();
    assert_eq!(
        (index.df(shared), index.total(shared), index.terms().len()),
        (30_000, 60_000, 4 + 7 + 30_000)
    );
    assert_eq!(
        index.postings(index.find("prefix29999").unwrap()).ids,
        [DocId::new(29_999)]
    );
}

#[test]
fn a_document_that_is_counted_in_parts_is_one_row() {
    let long = "Red fox\nred hen\n".repeat(60_000);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    let texts = ["owl", &long, "fox"];
    let index = pool.install(|| index(&texts, &TokenOptions::default(), &PruneOptions::default()));
    assert_eq!(vocabulary(&index), ["fox", "hen", "owl", "red"]);
    let counts: Vec<&[u32]> = index.docs().map(|doc| index.row(doc).counts).collect();
    assert_eq!(counts, [&[1][..], &[60_000, 60_000, 120_000], &[1]]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, cases: 100, ..Default::default() })]

    #[test]
    fn counts_equal_those_of_a_plain_map(
        texts in prop::collection::vec("(([abAÉé]{1,3}|x{14,18}[ab]?|the|runs?) ){0,20}", 1..8),
        ngrams in "1|2|1-2|2-5",
        filtered: bool,
    ) {
        let mut options = TokenOptions { ngrams: ngrams.parse().ok(), ..Default::default() };
        if filtered {
            options.stem = Some("english".into());
            options.stop_words.push("english".into());
        }
        let lengths = options.ngram_lengths();
        let mut expected = BTreeMap::new();
        for (doc, text) in (0..).map(DocId::new).zip(&texts) {
            let mut words: Vec<String> = text.split_whitespace().map(str::to_lowercase).collect();
            if filtered {
                // Of the words above, only these are stop words, and only "runs" has another stem.
                words.retain(|word| word != "the" && word != "a");
                words = words.iter().map(|word| word.replace("runs", "run")).collect();
            }
            for run in (lengths.shortest..=lengths.longest).flat_map(|length| words.windows(length)) {
                *expected.entry((run.join(" "), doc)).or_insert(0) += 1;
            }
        }
        let index = &index(&texts, &options, &PruneOptions::default());
        let cell = |term, doc, count| ((index.term(term).to_owned(), doc), count);
        let by_term: Vec<_> = index.terms().flat_map(|term| index.postings(term).iter().map(move |(doc, count)| cell(term, doc, count))).collect();
        let by_doc: BTreeMap<_, _> = index.docs().flat_map(|doc| index.row(doc).iter().map(move |(term, count)| cell(term, doc, count))).collect();
        prop_assert_eq!(&by_doc, &expected);
        prop_assert_eq!(by_term, expected.into_iter().collect::<Vec<_>>());
        prop_assert!(index.terms().all(|term| index.df(term) > 0));
    }
}
