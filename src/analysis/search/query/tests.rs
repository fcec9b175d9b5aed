use std::ops::Range;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Matcher, Query};
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::{ALL, Model};
use crate::base::{Choice, DocId, Id, Progress};
use crate::corpus::Corpus;
use crate::index::PruneOptions;
use crate::text::{Analyzer, TokenOptions, Tokens};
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
fn a_hit_inside_another_does_not_count_again() {
    assert_eq!(
        found("civil war, war", "war \"civil war\" w*"),
        ["civil war", "war"]
    );
    assert_eq!(found("a b c", "b \"a b c\" \"b c\""), ["a b c"]);
}

#[test]
fn an_exclusion_takes_away_each_hit_that_shares_a_word_with_it() {
    let text = "civil war and warm wars, not war";
    assert_eq!(found(text, "war* -warm NOT wars"), ["war", "war"]);
    assert_eq!(found(text, "war* -“civil war” -wa*m"), ["wars", "war"]);
    assert_eq!(found(text, "\"civil war\" warm -civil"), ["warm"]);
    assert_eq!(found(text, "\"civil war\" war -civil"), ["war", "war"]);
}

#[test]
fn only_capitals_outside_quotes_are_operators() {
    let text = "this and that, or not";
    assert_eq!(found(text, "this OR that"), ["this", "that"]);
    assert_eq!(found(text, "And or Not"), ["and", "or", "not"]);
    assert_eq!(
        found(text, "\"this AND that\" \"NOT\""),
        ["this and that", "not"]
    );
    assert_eq!(found(text, "this - that --or"), ["this", "that", "or"]);
    assert_eq!(found("צה״ל", "צה\"ל"), ["צה״ל"]);
}

#[test]
fn a_mistake_is_refused_unless_more_typing_may_mend_it() {
    let model = model(&["a b"], &TokenOptions::default(), PruneOptions::default());
    let is_read = |query: Query| WeightedQuery::new(&model, &query).is_ok();
    for unfinished in ["\"a b", "a AND", "a OR", "a NOT", "a AND NOT"] {
        assert!(!is_read(Query::parse(unfinished).unwrap()), "{unfinished}");
        assert!(
            is_read(Query::parse_unfinished(unfinished).unwrap()),
            "{unfinished}"
        );
    }
    let many_stars = "a* ".repeat(101);
    for wrong in [
        "AND a",
        "a AND OR b",
        "a NOT -b",
        "-a",
        "(a AND b) OR c",
        "a NOT (b c)",
        &many_stars,
    ] {
        assert!(!is_read(Query::parse_unfinished(wrong).unwrap()), "{wrong}");
    }
    assert!(Query::parse(&"a".repeat(1_000_001)).is_err());
}

#[test]
fn a_lost_sign_is_named_and_punctuation_is_not() {
    let model = model(
        &["http://t.co/x"],
        &TokenOptions::default(),
        PruneOptions::default(),
    );
    let remark = |query: &str| {
        let matcher = Matcher::new(&model, &Query::parse(query).unwrap()).unwrap();
        matcher.remark().unwrap_or_default().to_owned()
    };
    for (query, word) in [
        ("C++", "c"),
        ("#bees", "bees"),
        (".NET", "net"),
        ("wom?n", "wom n"),
        ("$5", "5"),
    ] {
        let expected = format!("\"{word}\" in place of {query}");
        assert!(remark(query).contains(&expected), "{query}");
    }
    assert!(remark("a -@b").contains("@b"));
    assert_eq!(
        remark("Who's (well-known), t.co or wa*? — 世界，人权。"),
        ""
    );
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
    let text = model.corpus.text(doc).to_lowercase();
    if let Some(prefix) = phrase.strip_suffix('*') {
        return text
            .split(' ')
            .filter(|word| word.starts_with(prefix))
            .count();
    }
    let stems = |text: &str| -> Vec<String> {
        let words = text.split_whitespace();
        words
            .map(|word| model.analyzer.stem(word).into_owned())
            .collect()
    };
    let wanted = stems(&phrase.to_lowercase());
    stems(&text)
        .windows(wanted.len())
        .filter(|run| *run == wanted)
        .count()
}

/// Pieces that folding, stemming, a dictionary or the query language make something else of.
const AWKWARD: &str = "ทำงาน ประจำ น้ำ กําเนิด ຄຳ ໜ້າ ភាសាខ្មែរ မြန်မာ 世界人权 宣言 ｶﾞｷﾞ 東京へ ㈱ ½ ﬁ ŉ ǅ İ ı ΟΔΟΣ Σ ß ﷺ ﹰ \
    l'été d’ צה\"ל الـحق हिन्दी 한국어 e\u{301} \u{ad} agreed university experimental experiment beings the \
    http://t.co/x www.a.org 1,000.5 &amp; AND OR NOT - -5 * a*b \" “ ( ) C++ #b @c 😍 ❤\u{fe0f} aB _ . ,";

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces: Vec<String> = AWKWARD.split(' ').map(str::to_owned).collect();
    let piece = prop_oneof![4 => proptest::sample::select(pieces), 1 => "\\PC{1,3}"];
    let gap = proptest::sample::select(&["", " ", " "][..]);
    let spaced = (piece, gap).prop_map(|(piece, gap)| piece + gap);
    proptest::collection::vec(spaced, 1..10).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_term_finds_itself(
        text in awkward_text(),
        pattern in proptest::sample::select(&[None, None, None, Some(r"[^.,]+"), Some(r"\B\w+")][..]),
        [keep_case, strip_accents, stems, stops] in any::<[bool; 4]>(),
        ngrams in proptest::sample::select(&["", "", "1-2", "2"][..]),
    ) {
        for rule in Tokens::all() {
            let tokens = TokenOptions {
                tokens: Some(rule),
                token_pattern: pattern.map(str::to_owned),
                keep_case,
                strip_accents,
                stem: stems.then(|| "english".into()),
                stop_words: stops.then(|| "english".into()).into_iter().collect(),
                ngrams: ngrams.parse().ok(),
                ..TokenOptions::default()
            };
            let model = model(&[&text], &tokens, PruneOptions::default());
            for term in model.index.terms() {
                let printed = model.term(term);
                let query = Query::parse(printed).unwrap();
                let weighted = WeightedQuery::new(&model, &query).unwrap();
                prop_assert!(weighted.terms.iter().any(|entry| entry.term == term), "{printed:?} under {rule:?}");
                prop_assert_eq!(weighted.hits(&model, ALL).len(), 1);
                let hits = Matcher::new(&model, &query).unwrap().spans(DocId::new(0));
                prop_assert!(hits.len() as u64 >= model.index.total(term), "{printed:?} under {rule:?}");
            }
        }
    }

    #[test]
    fn no_filter_hides_a_hit(
        texts in proptest::collection::vec(words(0..7), 1..6),
        phrase in prop_oneof![words(1..3), Just("be*".to_owned()), Just("c*".to_owned()), Just("doing*".to_owned())],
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
