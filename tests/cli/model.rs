//! Saved models: `export --output FILE.tfidf` and `--model`.

use serde_json::Value;

use super::Sandbox;

const KNOWN: &str = "The red foxes ran past Anna's hens, running\nAnna saw 12 red hens and a red fox\n\
    An old owl runs; the owl sleeps\nthe\nBoris and the café mice feared the old fox\n";
const NEW: &str = "Red foxes and yaks, yaks and Anna\nthe old owl ran 12 miles to a cafe\nzebras\n\
    a mouse sleeps past the red fox\n";

fn sandbox() -> Sandbox {
    Sandbox::with(&[
        ("known.txt", KNOWN),
        ("new.txt", NEW),
        ("lists/stops.txt", "the\nand\n"),
        ("lists/keep.txt", "red\nfox*\nowl\nyak*\n"),
        ("lists/lemmas.csv", "word,lemma\nran,run\nmice,mouse\n"),
    ])
}

#[track_caller]
fn export(sandbox: &Sandbox, options: &str) {
    let done = sandbox.run(&format!(
        "export known.txt {options} --output m.tfidf --force"
    ));
    assert_eq!(done.status, 0, "{}", done.err);
}

#[track_caller]
fn refusal(sandbox: &Sandbox, line: &str) -> String {
    let done = sandbox.run(line);
    assert_eq!((done.status, done.out.as_str()), (1, ""), "{}", done.err);
    done.err
}

fn weights(sandbox: &Sandbox, arguments: &str) -> [Vec<Value>; 2] {
    ["terms --top all", "docs"].map(|command| sandbox.rows(&format!("{command} {arguments}")))
}

#[test]
fn a_model_weights_as_new_does_to_the_last_bit_and_needs_no_list() {
    for options in [
        "--norm l1",
        "--preset bm25 --k1 0.9 --stem english --ngrams 1-2 --min-df 2",
        "--preset tidytext --stop-words lists/stops.txt --stop-words english",
        "--preset textbook --max-df 40% --drop-term owl --drop names,numbers",
        "--norm pivoted --slope 0.3 --max-terms 6 --strip-accents --min-length 3",
        "--vocabulary lists/keep.txt --stem english --smart lnc.ltc",
        "--replace lists/lemmas.csv --keep-case --tokens tweets",
        "--tokens chars --ngrams 2-3 --min-df 2",
        "--preset sklearn --token-pattern [a-z]{3}",
    ] {
        let sandbox = sandbox();
        let expected = weights(&sandbox, &format!("known.txt --new new.txt {options}"));
        assert!(!expected[0].is_empty(), "{options}");
        export(&sandbox, options);
        let repeated = weights(&sandbox, &format!("new.txt --model m.tfidf {options}"));
        assert_eq!(repeated, expected, "{options}");
        std::fs::remove_dir_all(sandbox.path().join("lists")).unwrap();
        let found = weights(&sandbox, "new.txt --model m.tfidf");
        assert_eq!(found, expected, "{options}");
    }
}

#[test]
fn flags_change_the_models_formula_and_a_preset_replaces_it() {
    let sandbox = sandbox();
    export(&sandbox, "--tf sqrt");
    for (flags, same) in [
        ("--idf plain", "--tf sqrt --idf plain"),
        (
            "--norm pivoted --slope 0.2",
            "--tf sqrt --norm pivoted --slope 0.2",
        ),
        ("--preset bm25", "--preset bm25"),
        (
            "--preset sklearn --tokens words",
            "--preset sklearn --tokens words",
        ),
    ] {
        assert_eq!(
            weights(&sandbox, &format!("new.txt --model m.tfidf {flags}")),
            weights(&sandbox, &format!("known.txt --new new.txt {same}")),
            "{flags}"
        );
    }
}

#[test]
fn which_finds_the_formula_of_a_weight_that_unseen_terms_have_lowered() {
    let sandbox = sandbox();
    export(&sandbox, "--norm l2");
    let cell = "new.txt --model m.tfidf --doc 1";
    let heaviest = &sandbox.rows(&format!("terms {cell}"))[0];
    let line = format!(
        "which {cell} --term {} --value {} --top 1",
        heaviest["term"], heaviest["weight"]
    );
    assert_eq!(sandbox.pick(&line, "tf idf norm"), "log smooth l2");
}

#[test]
fn an_export_under_a_model_has_the_models_columns() {
    let sandbox = sandbox();
    export(&sandbox, "--min-df 2");
    sandbox.run("export known.txt --min-df 2 --new new.txt --output expected.csv");
    sandbox.run("export new.txt --model m.tfidf --output found.csv");
    assert_eq!(sandbox.read("found.csv"), sandbox.read("expected.csv"));
}

#[test]
fn a_pivot_for_other_weights_is_refused_and_never_guessed() {
    let sandbox = sandbox();
    export(&sandbox, "--norm pivoted");
    for line in [
        "terms new.txt --model m.tfidf --tf count",
        "norms new.txt --model m.tfidf --vary tf",
        "norms new.txt --model m.tfidf --preset gensim --vary norm=pivoted",
    ] {
        let message = refusal(&sandbox, line);
        assert!(message.contains("no pivot"), "{line}: {message}");
    }
}

#[test]
fn a_flag_that_would_change_the_terms_is_named() {
    let sandbox = sandbox();
    export(&sandbox, "--stop-words lists/stops.txt");
    sandbox.write("lists/stops.txt", "fox\n");
    for flag in [
        "--stem english",
        "--keep-case",
        "--ngrams 2",
        "--min-df 2",
        "--drop-term fox",
        "--preset sklearn",
        "--stop-words lists/stops.txt",
        "--replace lists/lemmas.csv",
    ] {
        let message = refusal(&sandbox, &format!("terms new.txt --model m.tfidf {flag}"));
        let name = flag.split(' ').next().unwrap();
        assert!(message.starts_with(&format!("tfidf: {name} ")), "{message}");
    }
}

#[test]
fn a_model_holds_no_folder_and_no_word_that_was_pruned() {
    let sandbox = sandbox();
    export(&sandbox, "--stop-words lists/stops.txt --min-df 2");
    let bytes = std::fs::read(sandbox.path().join("m.tfidf")).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    assert!(text.contains("fox"));
    for secret in ["lists", "known.txt", "boris"] {
        assert!(!text.contains(secret), "{secret}");
    }
}

#[test]
fn queries_find_words_that_the_model_lacks() {
    let sandbox = sandbox();
    export(&sandbox, "--stem english");
    for query in ["yaks", "yak*"] {
        let line = format!("contexts new.txt --model m.tfidf --query {query}");
        assert_eq!(sandbox.pick(&line, "doc"), "1, 1");
    }
}

#[test]
fn every_command_answers_under_a_model_with_terms_that_no_document_has() {
    let sandbox = sandbox();
    export(&sandbox, "--norm l2");
    for command in [
        "info",
        "vocab",
        "laws",
        "similar",
        "search --query bread",
        "contexts --query the",
        "trend --query the",
        "collocates --query the",
        "keyness --group food",
        "groups",
        "compare --doc bread",
        "norms --vary preset",
        "why --doc bread --other toast",
        "explain --doc bread --term the",
        "classify --method delta",
        "classify --method linear",
        "clusters --count 2",
        "duplicates",
        "map",
    ] {
        let done = sandbox.run(&format!("{command} --model m.tfidf"));
        assert_eq!(done.status, 0, "{command}: {}", done.err);
        let mut cells = done.out.split(['\t', '\n']);
        assert!(
            !cells.any(|cell| ["NaN", "inf"].contains(&cell)),
            "{command}"
        );
    }
}

#[test]
fn a_bad_file_and_a_flag_that_cannot_apply_are_refused() {
    let sandbox = sandbox();
    export(&sandbox, "--norm l2");
    for (line, cause) in [
        ("terms --model known.txt", "known.txt: it is not a model"),
        ("terms --model none.tfidf", "none.tfidf"),
        ("export --output m.tfidf", "exists"),
        (
            "export --model m.tfidf --output m.tfidf --force",
            "part of the input",
        ),
        (
            "export known.txt --new new.txt --output n.tfidf",
            "--new cannot apply",
        ),
    ] {
        let message = refusal(&sandbox, line);
        assert!(message.contains(cause), "{message}");
    }
}
