//! `--new` and the classifiers.

use super::Sandbox;

/// Under these, a weight is count × N/df's logarithm, with no norm.
const PLAIN: &str = "--tf count --idf plain --log-base 2 --norm raw";

/// Four documents, in which red has an IDF of 1 and fox of 2, and two new ones with the names of the first two.
fn foxes() -> Sandbox {
    let sandbox = Sandbox::texts(&["red fox", "red hen", "owl", "ant"]);
    sandbox.write("n/1", "fox fox red yak yak");
    sandbox.write("n/2", "emu");
    sandbox
}

fn topics() -> Sandbox {
    Sandbox::with(&[
        (
            "known.csv",
            "body,kind,year\nbread,food,1\nbread soup,food,1\nsoup,food,2\nrain,sky,1\nrain wind,sky,2\nwind,sky,2\n",
        ),
        ("new.csv", "body,kind\nrain,sky\nbread,sky\nsoup,sport\n"),
        ("bare.csv", "note\nthe wind\nsome bread\n"),
        ("lines.txt", "rain\nsoup\n"),
    ])
}

#[test]
fn new_documents_take_the_corpuss_df_and_report_their_unknown_words() {
    let sandbox = foxes();
    let line = format!("terms c --new n {PLAIN}");
    assert_eq!(
        sandbox.pick(&line, "doc term count df weight"),
        "1 fox 2 1 4.000000, 1 red 1 2 1.000000"
    );
    let said = sandbox.run(&line).err;
    assert!(
        said.contains("2 unknown terms") && said.contains("3 tokens (50%)"),
        "{said}"
    );
    assert_eq!(sandbox.pick("docs c --new n", "doc tokens"), "1 5, 2 1");
}

#[test]
fn the_other_document_is_the_corpuss_even_under_the_same_name() {
    let sandbox = foxes();
    let pick =
        |command: &str, columns| sandbox.pick(&format!("{command} c --new n {PLAIN}"), columns);
    assert_eq!(
        pick("similar --show text", "doc other score other_text"),
        "1 1 9.000000 red fox, 1 2 1.000000 red hen"
    );
    assert_eq!(
        pick("why --doc 1 --other 1", "term weight other_weight"),
        "fox 4.000000 2.000000, red 1.000000 1.000000"
    );
    assert!(pick("explain --doc 1 --other 1", "step value").starts_with("dot 9.000000"));
    assert!(pick("explain --doc 1 --term fox", "value").ends_with("4.000000"));
}

#[test]
fn where_chooses_the_corpus_and_never_drops_a_new_document() {
    let line = "similar known.csv --where year=2 --new known.csv --top 1";
    assert_eq!(topics().pick(line, "doc other"), "2 3, 3 3, 4 5, 5 5, 6 6");
}

#[test]
fn new_documents_need_not_have_the_corpuss_columns() {
    let sandbox = topics();
    let line = "classify known.csv --text-column body --group-column kind --new";
    for method in ["neighbours", "linear", "delta"] {
        for file in ["bare.csv", "lines.txt"] {
            let line = format!("{line} {file} --method {method}");
            assert_eq!(
                sandbox.pick(&line, "group predicted"),
                "null sky, null food"
            );
            let said = sandbox.run(&line).err;
            assert!(
                said.contains("In the corpus,") && said.contains("of 6 labelled"),
                "{said}"
            );
        }
    }
    // A table's flag needs a table on one side only.
    let line = "docs lines.txt --new new.csv --text-column body";
    assert_eq!(sandbox.pick(line, "tokens"), "1, 1, 1");
    sandbox.refuses(
        "docs lines.txt --new lines.txt --text-column body",
        1,
        &["--text-column"],
    );
}

#[test]
fn the_summary_is_about_labelled_new_documents() {
    let sandbox = topics();
    let line = "classify known.csv --group-column kind --new new.csv --method linear";
    let said = sandbox.run(line).err;
    for part in [
        "33% of 3 labelled new documents",
        "Balanced accuracy is 25%",
        "sport is never predicted",
    ] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(
        sandbox.pick(&format!("{line} --by-group"), "group precision recall"),
        "food 0.000000 null, sky 1.000000 0.500000, sport null 0.000000"
    );
}

#[test]
fn an_export_of_new_documents_keeps_the_corpuss_columns_and_labels() {
    let sandbox = topics();
    let line = "export known.csv --group-column kind --new new.csv --idf none --output new.svm";
    assert_eq!(sandbox.run(line).status, 0);
    let labelled_terms: Vec<String> = sandbox
        .read("new.svm")
        .lines()
        .map(|row| row.split(':').next().unwrap().to_owned())
        .collect();
    assert_eq!(labelled_terms, ["1 2", "1 1", "2 3"]);
}

#[test]
fn a_new_documents_file_is_never_replaced() {
    let sandbox = topics();
    sandbox.write("inbox/mail.csv", "text\nrain\n");
    for (new, output) in [("new.csv", "new.csv"), ("inbox", "inbox/mail.csv")] {
        let before = sandbox.read(output);
        let done = sandbox.run(&format!(
            "export known.csv --new {new} --output {output} --force"
        ));
        assert!(done.err.contains("part of the input"), "{}", done.err);
        assert_eq!(sandbox.read(output), before);
    }
}

#[test]
fn what_cannot_apply_is_refused() {
    let sandbox = foxes();
    sandbox.write("draft.txt", "red owl");
    sandbox.refuses("vocab c --new n", 1, &["--new cannot apply"]);
    sandbox.refuses("terms c --doc draft.txt", 1, &["--new draft.txt"]);
    sandbox.refuses("terms c --new n --doc 3", 1, &["no new document"]);
    sandbox.refuses("docs c --new missing", 1, &["--new", "missing"]);
    sandbox.refuses("docs - --new -", 1, &["only once"]);
    sandbox.refuses("classify --method linear --top 3", 1, &["--top"]);
    let one_group = "classify known.csv --group-column kind --unlabelled sky --method delta";
    topics().refuses(one_group, 1, &["two groups"]);
}

#[test]
fn new_documents_without_an_answer_are_named() {
    let sandbox = topics();
    sandbox.write("odd.txt", "rain\nemu\nyak\n");
    for (command, remark) in [("similar", "no row"), ("classify", "no prediction")] {
        let line = format!("{command} known.csv --group-column kind --new");
        let said = sandbox.run(&format!("{line} odd.txt")).err;
        assert!(
            said.contains(&format!("{remark}, for 2 documents: 2, 3")),
            "{said}"
        );
        assert!(
            !sandbox
                .run(&format!("{line} lines.txt"))
                .err
                .contains(remark)
        );
    }
}

#[test]
fn unseen_terms_count_towards_length_in_every_command() {
    let sandbox = foxes();
    let pick = |command: &str, columns| {
        let formula = PLAIN.replace("raw", "l2");
        sandbox.pick(&format!("{command} c --new n {formula}"), columns)
    };
    // The new document is fox 4, red 1 and yak 4, whose length is √33. The other is fox 2 and red 1: 9 / √165.
    for command in ["similar --top 1", "similar --top 1 --doc 1"] {
        assert_eq!(pick(command, "score cosine"), "0.700649 0.700649");
    }
    assert_eq!(pick("terms", "weight"), "0.696311, 0.174078");
    assert_eq!(
        pick("why --doc 1 --other 1", "product"),
        "0.622799, 0.077850"
    );
    assert!(pick("explain --doc 1 --other 1", "step value").contains("cosine 0.700649"));
    assert!(pick("explain --doc 1 --term fox", "value").ends_with("5.744563, 0.696311"));
    // Fox is 2 of 5 tokens.
    assert_eq!(
        sandbox.pick("terms c --new n --preset textbook --top 1", "tf"),
        "0.400000"
    );
}

#[test]
fn exports_and_the_presets_of_libraries_leave_unseen_terms_out() {
    let sandbox = foxes();
    // Without yak the length is √17, and 4 / √17 is 0.970143.
    assert_eq!(
        sandbox.pick("terms c --new n --preset gensim --top 1", "weight"),
        "0.970143"
    );
    sandbox.run("export c --new n --tf count --idf plain --output m.svm");
    assert!(sandbox.read("m.svm").contains(":0.970142"));
}

#[test]
fn what_a_filter_removes_does_not_count_towards_length() {
    let sandbox = Sandbox::texts(&["red fox ant", "red fox", "owl"]);
    sandbox.write("n/1", "red fox ant the yak");
    sandbox.write("list", "red\nfox\n");
    for filters in [
        "--min-df 2 --stop-words english --drop-term yak",
        "--vocabulary list",
    ] {
        let line = format!("similar c --new n --top 1 {filters}");
        assert_eq!(sandbox.pick(&line, "cosine"), "1.000000");
    }
}

#[test]
fn the_labels_of_an_export_are_no_corpus() {
    let sandbox = foxes();
    sandbox.run("export c --output m.npz");
    sandbox.refuses("docs m.npz.json", 1, &["tfidf export"]);
    sandbox.refuses("docs c --new m.npz.json", 1, &["tfidf export"]);
}
