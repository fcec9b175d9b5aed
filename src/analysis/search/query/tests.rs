use std::ops::Range;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Matcher, Query};
use crate::analysis::{ALL, Model};
use crate::base::{DocId, Progress};
use crate::corpus::Corpus;
use crate::index::PruneOptions;
use crate::text::{Analyzer, TokenOptions};
use crate::weighting::Preset;

fn model(texts: &[&str], tokens: &TokenOptions, pruning: PruneOptions) -> Model {
    let analyzer = Analyzer::new(tokens).unwrap();
    let corpus = Arc::new(Corpus::of(texts));
    Model::build(
        corpus,
        analyzer,
        pruning,
        Preset::Sklearn.formula(),
        &Progress::default(),
    )
    .unwrap()
}

/// The hits of a query in one text, as they are written.
fn found(text: &str, query: &str) -> Vec<String> {
    let model = model(&[text], &TokenOptions::default(), PruneOptions::default());
    let matcher = Matcher::new(&model, &Query::parse(query).unwrap()).unwrap();
    let hits = matcher
        .hits(&matcher.candidates(), ALL, &Progress::default())
        .unwrap();
    hits.into_iter()
        .map(|hit| text[hit.span].to_owned())
        .collect()
}

#[test]
fn a_phrase_ignores_case_and_punctuation_and_may_overlap_itself() {
    assert_eq!(found("My,\ndear! my old dear", "“my dear”"), ["My,\ndear"]);
    assert_eq!(found("ha Ha HA", "\"ha ha\""), ["ha Ha", "Ha HA"]);
}

#[test]
fn a_star_stands_for_any_part_of_one_word() {
    let text = "Terror terrorism interrogate error, aba abba a";
    assert_eq!(found(text, "terror*"), ["Terror", "terrorism"]);
    assert_eq!(found(text, "*RROR,"), ["Terror", "error"]);
    assert_eq!(found(text, "*err*g*"), ["interrogate"]);
    assert_eq!(found(text, "ab*ba"), ["abba"]);
    assert_eq!(
        found("my dear friend, my friend", "\"my * fr*\""),
        ["my dear friend"]
    );
}

#[test]
fn words_are_alternatives_unless_they_are_written_as_one() {
    let text = "a well-known well";
    assert_eq!(found(text, "known,well we*"), ["well", "known", "well"]);
    assert_eq!(found(text, "well-known"), ["well-known"]);
    assert_eq!(found(text, "well-kn*"), ["well-known"]);
}

#[test]
fn an_unspaced_script_needs_no_quotes() {
    let text = "世界人权宣言。世界和平";
    assert_eq!(found(text, "世界人权"), ["世界人权"]);
    assert_eq!(found(text, "宣*"), ["宣言"]);
}

#[test]
fn a_query_past_a_limit_or_with_an_open_quote_is_refused() {
    assert!(Query::parse("\"my dear").is_err());
    assert!(Query::parse_unfinished("\"my dear").is_ok());
    assert!(Query::parse(&"a* ".repeat(101)).is_err());
    assert!(Query::parse(&"a".repeat(1_000_001)).is_err());
}

/// Stop words, short words and their stems collide here, so that the index hides some running words.
const WORDS: [&str; 9] = [
    "be", "being", "beings", "Cat", "cats", "do", "doing", "doings", "owl",
];

fn words(lengths: Range<usize>) -> impl Strategy<Value = String> {
    proptest::collection::vec(proptest::sample::select(&WORDS[..]), lengths)
        .prop_map(|words| words.join(" "))
}

/// The definition: every run of running words that is the phrase.
fn by_definition(model: &Model, doc: DocId, phrase: &str) -> usize {
    let running_words = |text: &str| {
        let mut words = Vec::new();
        model.analyzer.words(text, |_, word| {
            words.push(model.analyzer.stem(&word.to_lowercase()).into_owned())
        });
        words
    };
    let wanted = running_words(phrase.trim_end_matches('*'));
    let is_match = |run: &&[String]| match phrase.strip_suffix('*') {
        Some(prefix) => run[0].starts_with(prefix),
        None => **run == wanted,
    };
    running_words(model.corpus.text(doc))
        .windows(wanted.len())
        .filter(is_match)
        .count()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_filter_hides_a_hit(
        texts in proptest::collection::vec(words(0..7), 1..6),
        phrase in prop_oneof![words(1..3), Just("be*".to_owned()), Just("c*".to_owned())],
        [stems, stops, shortens, prunes, has_postings] in any::<[bool; 5]>(),
        ngrams in proptest::sample::select(&["1", "1", "1-2", "2"][..]),
    ) {
        let tokens = TokenOptions {
            stem: stems.then(|| "english".into()),
            stop_words: stops.then(|| "english".into()).into_iter().collect(),
            min_length: shortens.then_some(4),
            ngrams: ngrams.parse().ok(),
            ..TokenOptions::default()
        };
        let pruning = PruneOptions { max_terms: prunes.then_some(2), ..PruneOptions::default() };
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let model = model(&texts, &tokens, pruning);
        if has_postings {
            model.index.prepare_postings();
        }
        let progress = Progress::default();
        let matcher = Matcher::new(&model, &Query::parse(&format!("\"{phrase}\"")).unwrap()).unwrap();
        let hits = matcher.hits(&matcher.candidates(), ALL, &progress).unwrap();
        let counts = matcher.doc_counts(&progress).unwrap();
        for doc in model.corpus.docs() {
            let expected = by_definition(&model, doc, &phrase);
            prop_assert_eq!(hits.iter().filter(|hit| hit.doc == doc).count(), expected);
            let counted = counts.iter().find(|found| found.doc == doc).map_or(0, |found| found.count);
            prop_assert_eq!(counted, expected as u64);
        }
        for term in model.index.terms() {
            let matcher = Matcher::of_term(&model, term);
            let hits = matcher.hits(&matcher.candidates(), ALL, &progress).unwrap();
            prop_assert_eq!(hits.len() as u64, model.index.total(term));
        }
    }
}
