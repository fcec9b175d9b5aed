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
fn a_link_counts_as_its_host() {
    for (text, expected) in [
        ("see https://t.co/aB3xK9, then", "see|t.co|then"),
        (
            "HTTP://WWW.Example.org:8080/a?b=1&amp;c=2#d e",
            "example.org|e",
        ),
        ("at www.my-site.co.uk. Next", "at|my-site.co.uk|next"),
        ("pic.twitter.com/Ab1 bit.ly/x", "pic.twitter.com|bit.ly"),
        ("[a](https://x.org/b_(c))d", "a|x.org|d"),
        ("ftp://me:secret@10.0.0.1/f", "10.0.0.1"),
        ("Lookhttp://t.co/x", "look|t.co"),
        ("http://t.cn/Rx手机", "t.cn|手机"),
        (
            "https://fr.wikipedia.org/wiki/École fin",
            "fr.wikipedia.org|fin",
        ),
        (
            "Node.js/React end.Next www.x awww.so.cute",
            "node|js|react|end|next|www|x|awww|so|cute",
        ),
        ("http:// file:///tmp", "http|file|tmp"),
    ] {
        assert_eq!(terms(Tokens::Words, text), expected);
    }
    let stemmed = TokenOptions {
        stem: Some("english".into()),
        ..Default::default()
    };
    assert_eq!(
        terms_with(stemmed, "links http://google.es"),
        "link|google.es"
    );
}

#[test]
fn html_leftovers_are_not_words() {
    for (text, expected) in [
        (
            "bread &amp; butter.<br /><BR>Don&#39;t",
            "bread|butter|don't",
        ),
        (
            "&Eacute;t&#xE9; caf&eacute;&nbsp;x won&#146;t",
            "été|café|x|won't",
        ),
        (
            "one<a href=\"http://x.org/\" rel=me>two</a>three",
            "one|two|three",
        ),
        ("if a <b and c> d, <title>", "if|a|b|and|c|d|title"),
        ("R&D &copy &notaname; &notit;", "r|d|copy|notaname|notit"),
    ] {
        assert_eq!(terms(Tokens::Words, text), expected);
    }
    assert_eq!(
        terms(Tokens::Sklearn, "&amp; <br> http://t.co/ab"),
        "amp|br|http|co|ab"
    );
}

#[test]
fn a_range_is_that_of_the_text_as_written() {
    let text = "&quot;caf&eacute;&quot; &amp; https://www.t.co/x l'eau";
    let mut written = Vec::new();
    let analyzer = Analyzer::new(&TokenOptions::default()).unwrap();
    analyzer.terms(text, |span, _| written.push(&text[span]));
    assert_eq!(written, ["caf&eacute;", "t.co", "l", "eau"]);
}

#[test]
fn elided_words_acronyms_and_the_tatweel() {
    for (text, expected) in [
        (
            "L'École qu’il d'hiver dell'anno jusqu'à n'y",
            "l|école|qu|il|d|hiver|dell|anno|jusqu|à|n|y",
        ),
        (
            "qu'aujourd'hui o'clock all's c'mon I'm",
            "qu|aujourd'hui|o'clock|all's|c'mon|i'm",
        ),
        ("צה״ל צה\"ל \"שלום\" ג׳ירפה", "צה״ל|צה״ל|שלום|ג'ירפה"),
        ("كـتـب ـــ كتب", "كتب|كتب"),
    ] {
        assert_eq!(terms(Tokens::Words, text), expected);
    }
}

#[test]
fn accents_and_vowel_points_are_stripped_but_letters_stay() {
    let stripped = |tokens, text| {
        let options = TokenOptions {
            tokens: Some(tokens),
            strip_accents: true,
            ..Default::default()
        };
        terms_with(options, text)
    };
    assert_eq!(
        stripped(Tokens::Words, "Café Việt ἀρχή كَتَبَ שָׁלוֹם"),
        "cafe|viet|αρχη|كتب|שלום"
    );
    assert_eq!(
        stripped(Tokens::Words, "हिन्दी ガラス 한글"),
        "हिन्दी|ガラス|한글"
    );
    assert_eq!(
        stripped(Tokens::Sklearn, "nai\u{308}ve كَتَبَ İzmir"),
        "naive|كتب|izmir"
    );
}

/// Expected values are from `CountVectorizer(analyzer="char_wb").build_analyzer()`, put in the order of their ends.
#[test]
fn character_ngrams_are_those_of_char_wb() {
    let ngrams = |lengths: &str, text| {
        let options = TokenOptions {
            tokens: Some(Tokens::Chars),
            ngrams: lengths.parse().ok(),
            ..Default::default()
        };
        terms_with(options, text)
    };
    assert_eq!(ngrams("", "Él,  a\x1fb"), " él|él,|l, | a | b ");
    assert_eq!(ngrams("2-4", "x"), " x|x | x ");
    assert_eq!(ngrams("5-6", "ab abc"), " ab | abc ");
}

#[test]
fn ngrams_reach_across_batches_and_are_measured_as_they_are_spelled() {
    let options = TokenOptions {
        ngrams: "1-3".parse().ok(),
        ..Default::default()
    };
    let analyzer = Analyzer::new(&options).unwrap();
    let text = "ab c ".repeat(300);
    let mut sizes = Vec::new();
    analyzer.terms(&text, |span, term| {
        assert_eq!(&text[span], term);
        sizes.push(term.len() as u64);
    });
    assert_eq!(sizes.len(), 600 + 599 + 598);
    // 900 letters, then 599 pairs of 4 bytes, and triples of 7 and 6 bytes in turn.
    assert_eq!(sizes.iter().sum::<u64>(), 900 + 599 * 4 + 299 * 13);
    assert_eq!(analyzer.spelled_size(&text), 900 + 599 * 4 + 299 * 13);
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
fn tweets_keep_emoji_hashtags_and_mentions() {
    for (text, expected) in [
        ("Bees😍😍 #Bees @Ann_Vale:", "bees|😍|😍|#bees|@ann_vale"),
        (
            "👍🏽 👨‍👩‍👧 🇩🇪🇫🇷 ❤\u{fe0f}❤ 1\u{fe0f}\u{20e3}",
            "👍🏽|👨‍👩‍👧|🇩🇪|🇫🇷|❤|❤|1\u{20e3}",
        ),
        ("ann@example.org #1 C# ©", "ann|example|org|1|c"),
        ("#sun#sea ＃東京 @ann你好", "#sun|#sea|#東京|@ann|你好"),
        ("don&#39;t https://t.co/x#y", "don't|t.co"),
    ] {
        assert_eq!(terms(Tokens::Tweets, text), expected);
    }
}

#[test]
fn code_is_cut_at_capitals_and_underscores() {
    for (text, expected) in [
        ("parseHTTPHeader(MAX_retry)", "parse|http|header|max|retry"),
        (
            "sha256Sum UTF8String base64URL",
            "sha256|sum|utf8|string|base64|url",
        ),
        ("userIDs IPv6 XMLTo 0xFFab", "user|ids|ipv6|xml|to|0xffab"),
        (
            "Vec<b> größeÄndern www.a.org",
            "vec|b|größe|ändern|www|a|org",
        ),
    ] {
        assert_eq!(terms(Tokens::Code, text), expected);
    }
}

#[test]
fn filters_apply_in_order() {
    let options = TokenOptions {
        min_length: Some(2),
        stop_words: vec!["English".into()],
        stem: Some("english".into()),
        ngrams: "1-2".parse().ok(),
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
    fn the_ascii_shortcut_changes_nothing(
        text in "([a-csZY]{1,9}|[a-z]{60,70}|[0-9]{1,3}|https?://|www\\.|t\\.co/|<br>|</b|l'|[-:/<>\x1c]|[ \t\n\x0b_@#`{'.,]|[’é😍İ猫ｶ\u{301}\u{ad}\u{a0}]|\x1b(\\[1m)?|\\PC){0,80}"
    ) {
        for tokens in Tokens::all() {
            let rule = Rule::new(&TokenOptions { tokens: Some(tokens), ..Default::default() });
            let mut fast = Vec::new();
            let mut plain = Vec::new();
            let mut at = 0;
            scan(rule, &text, |span| fast.push(span));
            while at < text.len() {
                at = rule.step(&text, at, &mut |span| plain.push(span));
            }
            prop_assert_eq!(fast, plain);
        }
    }
}
