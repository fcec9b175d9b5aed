use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::rules::Rule;
use super::scan::scan;
use super::*;
use crate::base::Choice;

fn terms_with(options: TokenOptions, text: &str) -> String {
    let mut terms = Vec::new();
    Analyzer::new(&options)
        .unwrap()
        .terms(text, |_, term| terms.push(term.to_owned()));
    terms.join("|")
}

fn terms(tokens: Tokens, text: &str) -> String {
    terms_with(
        TokenOptions {
            tokens: Some(tokens),
            ..Default::default()
        },
        text,
    )
}

#[test]
fn words_follow_the_documented_rule() {
    for (text, expected) in [
        (
            "A rock'n'roll 'gig', the girls' won’t",
            "a|rock'n'roll|gig|the|girls|won't",
        ),
        (
            "2.5 kg, 10,000. 5.a a.5 1..2 90's",
            "2.5|kg|10,000|5|a|a|5|1|2|90|s",
        ),
        ("snake_case re-use", "snake|case|re|use"),
        ("NAÏVE nai\u{308}ve", "naïve|naïve"),
        (
            "o\u{fb03}ce ＯＦＦＩＣＥ of\u{ad}fice",
            "office|office|office",
        ),
        ("İSTANBUL I\u{307}stanbul", "istanbul|istanbul"),
        ("भारत বাংলা", "भारत|বাংলা"),
        (
            "\x1b[01;31m\x1b[Kwarn\x1b[m\x1b[King \x1b]8;;http://x\x07link\x1b(B",
            "warning|link",
        ),
        ("one\u{200b}two ❤\u{fe0f}", "one|two"),
        ("iPhone手机", "iphone|手机"),
    ] {
        assert_eq!(terms(Tokens::Words, text), expected);
    }
}

#[test]
fn unspaced_text_is_cut_the_same_however_it_is_encoded() {
    assert_eq!(
        terms(Tokens::Words, "今天天气"),
        terms(Tokens::Words, "今\u{ad}天天气")
    );
    assert_eq!(
        terms(Tokens::Words, "ありがとうございます"),
        terms(Tokens::Words, "ありか\u{3099}とうこ\u{3099}ざいます")
    );
    assert_eq!(terms(Tokens::Words, "ｶﾞﾗｽの窓"), "ガラス|の|窓");
    assert_eq!(
        terms(Tokens::Words, &"经济历史".repeat(400)),
        ["经济|历史"; 400].join("|")
    );
}

/// Expected values are from `CountVectorizer().build_analyzer()`.
#[test]
fn sklearn_tokens_keep_its_faults() {
    assert_eq!(terms(Tokens::Sklearn, "I can't x_y 3.14"), "can|x_y|14");
    assert_eq!(terms(Tokens::Sklearn, "İzmir DİL"), "zmir|di");
    assert_eq!(terms(Tokens::Sklearn, "ΟΔΟΣ.ΟΔΟΣ"), "οδοσ|οδος");
}

#[test]
fn filters_apply_in_order() {
    let options = TokenOptions {
        min_length: Some(2),
        stop_words: Some("English".into()),
        stem: Some("english".into()),
        ngrams: "1-2".parse().unwrap(),
        ..Default::default()
    };
    assert_eq!(
        terms_with(options, "The cats x were running"),
        "cat|run|cat run"
    );
}

#[test]
fn a_pattern_sees_the_text_as_written_except_under_sklearn() {
    let options = |tokens| TokenOptions {
        tokens,
        token_pattern: Some("[a-z]+".into()),
        ..Default::default()
    };
    assert_eq!(terms_with(options(None), "Red fox"), "ed|fox");
    assert_eq!(
        terms_with(options(Some(Tokens::Sklearn)), "Red fox"),
        "red|fox"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_ideograph_shortcut_changes_nothing(
        run in "(中华人民共和国|中华|人民|経済|历史|大学生|ありがとう|ありが|ました|働環境|った|[的一是不了人在有]|[ぁ-ゖ]|[\u{4e00}-\u{9fff}]){1,12}"
    ) {
        let mut ends = Vec::new();
        unspaced::segment(&run, 0..run.len(), &mut |word| ends.push(word.end));
        let segmenter = icu_segmenter::WordSegmenter::new_dictionary(Default::default());
        prop_assert!(ideographs::Dictionary::for_run(&run).is_some());
        prop_assert_eq!(ends, segmenter.segment_str(&run).skip(1).collect::<Vec<_>>());
    }

    #[test]
    fn the_ascii_shortcut_changes_nothing(
        text in "([a-cZ]{1,9}|[a-z]{60,70}|[0-9]{1,3}|[ \t\n\x0b_@`{'.,]|[’éİ猫ｶ\u{301}\u{ad}\u{a0}]|\x1b(\\[1m)?|\\PC){0,80}"
    ) {
        for tokens in Tokens::all() {
            let rule = Rule { tokens, keep_case: false };
            let (mut fast, mut plain, mut at) = (Vec::new(), Vec::new(), 0);
            scan(rule, &text, |span| fast.push(span));
            while at < text.len() {
                at = rule.step(&text, at, &mut |span| plain.push(span));
            }
            prop_assert_eq!(fast, plain);
        }
    }
}
