//! The flags that shape the vocabulary.

use super::Sandbox;

#[test]
fn stop_lists_add_up_and_know_hosts() {
    let sandbox = Sandbox::texts(&["the cat saw http://t.co/x and an owl"]);
    sandbox.write("mine.txt", "\u{feff}Cat\r\nt.co\r\n");
    let terms = sandbox.pick("vocab c --stop-words english --stop-words mine.txt", "term");
    assert_eq!(terms, "owl, saw");
}

#[test]
fn a_vocabulary_keeps_its_words_stems_and_ngrams() {
    let sandbox = Sandbox::texts(&["New York cats run; a new cat runs"]);
    sandbox.write("kept.txt", "Cat\nnew york\nowl\n");
    let terms = |flags| {
        sandbox.pick(
            &format!("vocab c --vocabulary kept.txt {flags}"),
            "term count",
        )
    };
    assert_eq!(terms(""), "new 2, cat 1, york 1");
    assert_eq!(terms("--stem english --ngrams 1-2"), "cat 2, new york 1");
    sandbox.refuses(
        "explain c --vocabulary kept.txt --doc 1 --term run",
        1,
        &["removed by --vocabulary"],
    );
    sandbox.refuses(
        "vocab c --vocabulary absent.txt",
        1,
        &["--vocabulary absent.txt"],
    );
}

#[test]
fn no_export_replaces_a_list_of_words() {
    let sandbox = Sandbox::texts(&["red fox"]);
    sandbox.write("list.csv", "red\n");
    for flags in [
        "--vocabulary list.csv",
        "--stop-words english --stop-words list.csv",
    ] {
        sandbox.refuses(
            &format!("export c {flags} --output list.csv --force"),
            1,
            &["input"],
        );
    }
    assert_eq!(sandbox.read("list.csv"), "red\n");
}

#[test]
fn an_oversized_list_is_refused() {
    let sandbox = Sandbox::texts(&["red fox"]);
    sandbox.write("list.txt", vec![b'a'; (16 << 20) + 1]);
    sandbox.refuses(
        "vocab c --stop-words list.txt",
        1,
        &["--stop-words", "16 MB"],
    );
}

#[test]
fn a_name_is_capitalised_nine_times_in_ten() {
    let emma = "Emma ".repeat(9) + "emma";
    let rose = "Rose ".repeat(8) + "rose rose";
    let sandbox = Sandbox::texts(&[&emma, &rose, "I know I'm 19th of 1,815 in NATO"]);
    assert_eq!(
        sandbox.pick("vocab c --drop names --drop numbers", "term"),
        "rose, 19th, i, i'm, in, know, of"
    );
    let sandbox = Sandbox::texts(&["dear Emma said"]);
    assert_eq!(
        sandbox.pick("vocab c --drop names --ngrams 2", "term"),
        "dear said"
    );
    sandbox.refuses(
        "explain c --drop names --doc 1 --term emma",
        1,
        &["removed by --drop names"],
    );
}

#[test]
fn a_dropped_term_leaves_its_ngrams_and_its_words() {
    let sandbox = Sandbox::texts(&["red foxes run"]);
    let line = r#"vocab c --stem english --ngrams 1-2 --drop-term Foxes --drop-term "fox run" --drop-term owl"#;
    assert_eq!(sandbox.pick(line, "term"), "red, red fox, run");
}

#[test]
fn ngrams_count_towards_the_limit_by_what_they_spell() {
    // 1,000 words of 4 bytes, and 999 pairs of 9: 12,991 bytes.
    let sandbox = Sandbox::texts(&[&"word ".repeat(1000)]);
    assert_eq!(
        sandbox.pick("vocab c --ngrams 1-2 --max-size 12991", "count"),
        "1000, 999"
    );
    sandbox.refuses(
        "vocab c --ngrams 1-2 --max-size 12990",
        1,
        &["--ngrams 1-2", "--max-size"],
    );
    // Each word has four runs of three characters.
    sandbox.refuses(
        "vocab c --tokens chars --max-size 11999",
        1,
        &["--ngrams 3"],
    );
}

#[test]
fn a_query_finds_terms_that_the_token_rule_would_cut() {
    let sandbox = Sandbox::with(&[(
        "t.csv",
        "term,a,b,c,d\nNew York,2,0,0,0\nyork,0,1,0,0\nC++,0,0,1,0\nc,0,0,0,1\n",
    )]);
    let found = |query| {
        sandbox.pick(
            &format!(r#"search --counts t.csv --query "{query}""#),
            "doc",
        )
    };
    assert_eq!(found("in new  york, c++"), "a, c");
    assert_eq!(found("old york"), "b");
    sandbox.write("stop.txt", "new york\n");
    assert_eq!(
        sandbox.pick("vocab --counts t.csv --stop-words stop.txt", "term"),
        "c, c++"
    );
    sandbox.refuses(
        "vocab --counts t.csv --tokens chars",
        1,
        &["--tokens chars needs text"],
    );

    let sandbox = Sandbox::texts(&["t co", "https://t.co/x"]);
    assert_eq!(sandbox.pick("search c --query t.co", "doc"), "2");
}

#[test]
fn the_scikit_learn_call_knows_what_its_pattern_cannot_do() {
    let call = |text: &str, flags: &str| {
        let rows = Sandbox::texts(&[text]).rows(&format!("info c --tf count {flags}"));
        let row = rows
            .iter()
            .find(|row| row["item"] == "scikit-learn")
            .unwrap();
        row["value"].as_str().unwrap().to_owned()
    };
    assert!(call("it's a.b, R&D < 3.5 'so'", "").starts_with("TfidfVectorizer(token_pattern"));
    for text in [
        "see http://x.org",
        "bit.ly/",
        "a<br>",
        "a &amp; b",
        "don&#39;t",
        "l'eau",
    ] {
        assert!(call(text, "").starts_with("no exact call"), "{text}");
    }
    assert_eq!(
        call("é", "--tokens chars"),
        r#"TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3))"#
    );
    for flags in [
        "--drop numbers",
        "--strip-accents",
        "--drop-term aa",
        "--tokens chars --stop-words english",
    ] {
        assert!(call("aa bb", flags).starts_with("no exact call"), "{flags}");
    }
}

#[test]
fn a_vocabulary_takes_wildcards() {
    let sandbox = Sandbox::texts(&["Civil wars, warm happiness", "civil war, happy peace"]);
    let kept = |list: &str, options: &str| {
        sandbox.write("list", list);
        let terms = sandbox.pick(&format!("vocab c --vocabulary list {options}"), "term");
        let mut terms: Vec<&str> = terms.split(", ").collect();
        terms.sort_unstable();
        terms.join(", ")
    };
    assert_eq!(kept("WAR*\npeace", ""), "peace, war, warm, wars");
    assert_eq!(kept("war*", "--ngrams 1-2"), "war, warm, wars");
    assert_eq!(kept("civil war*", "--ngrams 1-2"), "civil war, civil wars");
    assert_eq!(kept("civil *ness", ""), "civil, happiness");
    assert_eq!(
        kept("*ness\nc* wars", "--stem english --ngrams 1-2"),
        "civil war, happi"
    );
}

#[test]
fn dropping_names_says_when_it_takes_the_nouns_too() {
    let said = |text: &str| Sandbox::texts(&[text]).run("vocab c --drop names").err;
    assert!(said("der Hund und die Katze").contains("40% of the words"));
    assert_eq!(said("the dog and the cat went to see Anna at home"), "");
}
