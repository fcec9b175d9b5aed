//! The query language, and the commands that turn a word into evidence.

use super::Sandbox;

fn letters() -> Sandbox {
    Sandbox::with(&[
        ("c/10/a", "My dear friend, the end."),
        ("c/10/b", "Dear me! My hat; my\n  dear old hat"),
        ("c/2/c", "a friendly owl"),
    ])
}

#[test]
fn a_context_is_the_text_as_written() {
    let line = r#"contexts c --query "\"my dear\"" --words 2 --stop-words english"#;
    let rows = letters().rows(line);
    let parts = |row: usize| ["doc", "left", "match", "right"].map(|column| &rows[row][column]);
    assert_eq!(rows.len(), 2);
    assert_eq!(parts(0), ["10/a", "", "My dear", " friend, the"]);
    assert_eq!(parts(1), ["10/b", "My hat; ", "my\n  dear", " old hat"]);
    assert!(
        letters()
            .run(line)
            .out
            .ends_with("My hat;\tmy dear\told hat\n")
    );
}

#[test]
fn a_context_reaches_across_long_gaps_and_long_words() {
    let far = format!("{} one{}two hit three", "z".repeat(300), " ".repeat(500));
    let rows = Sandbox::texts(&[&far]).rows("contexts c --query hit --words 3");
    assert_eq!(rows[0]["left"], far.trim_end_matches("hit three"));
}

#[test]
fn search_needs_every_phrase_and_expands_wildcards() {
    let sandbox = letters();
    let docs = |query: &str| sandbox.pick(&format!("search c --query {query}"), "doc");
    assert_eq!(docs(r#""\"my dear\" \"old hat\" owl""#), "10/b");
    assert_eq!(docs(r#""\"dear my\"""#), "");
    assert_eq!(
        sandbox.rows("search c --query friend*"),
        sandbox.rows(r#"search c --query "friend friendly""#)
    );
    let stop_words = r#"search c --query "\"me my\"" --stop-words english"#;
    assert_eq!(sandbox.pick(stop_words, "doc score"), "10/b 0.000000");
}

#[test]
fn a_query_can_come_from_stdin() {
    let sandbox = letters();
    let done = sandbox.pipe("\u{feff}\"old hat\"\r\n", "contexts c --query - --words 0");
    assert_eq!(done.out, "doc\tleft\tmatch\tright\n10/b\t\told hat\t\n");
    sandbox.refuses("search - --query -", 1, &["stdin", "once"]);
    sandbox.refuses(r#"search c --query "\"old hat""#, 1, &["quote"]);
    sandbox.refuses("contexts c --query *", 1, &["no word"]);
}

#[test]
fn a_trend_has_every_group_in_order_and_counts_words_before_the_filters() {
    let line = r#"trend c --query hat --query "my owl" --stop-words english --ngrams 1-2"#;
    assert_eq!(
        letters().pick(line, "group query count words per_10000"),
        "2 hat 0 3 0.000000, 2 my owl 1 3 3333.333333, 10 hat 2 13 1538.461538, 10 my owl 3 13 2307.692308"
    );
    let ungrouped = Sandbox::texts(&["cat cat dog", ""]);
    assert_eq!(
        ungrouped.pick("trend c --query cat", "group count words"),
        "1 2 3, 2 0 0"
    );
}

#[test]
fn a_trend_names_the_hits_that_are_in_no_group() {
    let sandbox = Sandbox::with(&[("c/a/1", "cat"), ("c/b/1", "dog"), ("c/loose", "cat cat")]);
    assert!(
        sandbox
            .run("trend c --query cat")
            .err
            .contains("2 hits of cat")
    );
}

#[test]
fn keyness_is_g2_over_the_whole_table() {
    let sandbox = Sandbox::with(&[("c/a/1", "x x x y"), ("c/b/1", "x y y y"), ("c/c/1", "z z")]);
    let columns = "term count other_count g2 log_ratio";
    // Every expected count is 2, so G² = 4 (3 ln 1.5 + ln 0.5), and the rates are as 3 to 1.
    assert_eq!(
        sandbox.pick("keyness c --group a --other b", columns),
        "x 3 1 2.092993 1.584963"
    );
    // G² = 2 (2 ln 5 + 8 ln 1.25), and the rates are 2/2 and 0.5/8.
    assert_eq!(
        sandbox.pick("keyness c --group c", columns),
        "z 2 0 10.008048 4.000000"
    );
    sandbox.refuses("keyness c --group a --other a", 1, &["itself"]);
    sandbox.refuses("keyness c --group d", 1, &["a, b, c"]);
}

#[test]
fn without_groups_keyness_takes_documents() {
    let sandbox = Sandbox::texts(&["x x x y", "x y y y"]);
    assert_eq!(sandbox.pick("keyness c --group 2", "term g2"), "y 2.092993");
}

#[test]
fn collocates_stay_within_a_document_and_a_stop_word_takes_its_place() {
    let sandbox = Sandbox::texts(&[
        "strong tea is hot",
        "we like strong tea",
        "strong wind",
        "tea",
    ]);
    let near =
        |options: &str| sandbox.pick(&format!("collocates c {options}"), "term count log_dice");
    // 14 + log₂(2·2 / (3 + 3)), and 14 + log₂(2·1 / (3 + 1)).
    assert_eq!(
        near("--query tea --window 1"),
        "strong 2 13.415037, is 1 13.000000"
    );
    assert_eq!(
        near("--query tea --window 1 --stop-words english"),
        "strong 2 13.415037"
    );
    // 14 + log₂(2·1 / (2 + 1)). The phrase's own words are not its company.
    assert_eq!(
        near(r#"--query "\"strong tea\"" --window 1"#),
        "is 1 13.415037, like 1 13.415037"
    );
    sandbox.refuses("collocates c --query tea --ngrams 2", 1, &["--ngrams"]);
}

#[test]
fn duplicates_list_every_member() {
    let sandbox = Sandbox::texts(&["red fox", "a b c d", "red fox", "a b c", "owl", "red fox"]);
    let sets = |options: &str| {
        sandbox.pick(
            &format!("duplicates c --idf none {options}"),
            "set doc cosine",
        )
    };
    assert_eq!(sets(""), "1 1 1.000000, 1 3 1.000000, 1 6 1.000000");
    // 3 / (2 √3)
    assert!(sets("--min-score 0.8").ends_with("2 2 1.000000, 2 4 0.866025"));
    sandbox.refuses("duplicates c --min-score 90", 2, &["up to 1"]);
}

#[test]
fn a_count_table_answers_for_its_rows_and_has_no_contexts() {
    let sandbox = Sandbox::with(&[("t.csv", "term,d1,d2\nnew york,2,0\nnews,1,3\nold,1,1\n")]);
    let trend = sandbox.pick(
        r#"trend --counts t.csv --query new* --query "\"New York\"""#,
        "group count words",
    );
    assert_eq!(trend, "d1 3 4, d1 2 4, d2 3 4, d2 0 4");
    assert_eq!(
        sandbox.pick(r#"search --counts t.csv --query "\"new york\" old""#, "doc"),
        "d1"
    );
    sandbox.refuses(
        r#"search --counts t.csv --query "\"old news\"""#,
        1,
        &["no text"],
    );
    sandbox.refuses("contexts --counts t.csv --query old", 1, &["no text"]);
}

#[test]
fn queries_follow_stems_and_work_on_words_whatever_is_counted() {
    let sandbox = Sandbox::texts(&["Running dogs", "the dog runs"]);
    let matches = |options: &str| sandbox.pick(&format!("contexts c {options}"), "match");
    assert_eq!(
        matches(r#"--query "\"run dog\"" --stem english"#),
        "Running dogs"
    );
    assert_eq!(matches(r#"--query "\"dog\"" --tokens chars"#), "dog");
    assert_eq!(matches("--query dog --tokens chars"), "dog, dog");
    assert_eq!(matches("--query run* --ngrams 2"), "Running, runs");
    assert_eq!(
        sandbox.pick("search c --query runn* --ngrams 2", "doc"),
        "1"
    );
    sandbox.refuses(
        "search c --query run* --tokens chars",
        1,
        &["--tokens chars"],
    );
}

fn wars() -> Sandbox {
    Sandbox::texts(&["war and peace", "civil war", "warm peace", "cold wars"])
}

/// The documents that `search` finds, in the corpus's order.
fn found(sandbox: &Sandbox, query: &str, options: &str) -> String {
    let query = query.replace('"', "\\\"");
    let docs = sandbox.pick(&format!("search {options} --query \"{query}\""), "doc");
    let mut docs: Vec<&str> = docs.split(", ").collect();
    docs.sort_unstable();
    docs.join(" ")
}

#[test]
fn operators_choose_the_documents_of_a_search() {
    let sandbox = wars();
    for (query, docs) in [
        ("war AND peace", "1"),
        ("war AND emu", ""),
        ("war* AND NOT peace", "2 4"),
        ("war* -\"civil war\" -col*", "1 3"),
        ("civil warm AND peace", "3"),
        ("(civil OR warm) AND peace", "3"),
        ("\"civil war\" peace", "2"),
        ("\"civil war\" OR \"cold wars\"", "2 4"),
    ] {
        assert_eq!(found(&sandbox, query, "c"), docs, "{query}");
    }
    // What must or must not occur is a running word, which no filter hides.
    assert_eq!(found(&sandbox, "war -and", "c --stop-words english"), "2");
    assert_eq!(
        found(&sandbox, "peace AND and", "c --stop-words english"),
        "1"
    );
    assert_eq!(found(&sandbox, "civil -peace", "c --feedback 1"), "2");
}

#[test]
fn operators_and_excluded_words_have_no_weight() {
    let sandbox = wars();
    let best = |query: &str| sandbox.rows(&format!("search c --top 1 --query \"{query}\""));
    assert_eq!(best("war AND peace"), best("war peace"));
    assert_eq!(best("war OR peace -warm"), best("war peace"));
}

#[test]
fn hits_take_exclusions_and_refuse_and() {
    let sandbox = wars();
    assert_eq!(
        sandbox.pick(r#"trend c --query "war* -warm""#, "count"),
        "1, 1, 0, 1"
    );
    for command in ["trend", "contexts", "collocates"] {
        sandbox.refuses(
            &format!("{command} c --query \"war AND peace\""),
            1,
            &["AND", "search"],
        );
    }
}

#[test]
fn a_count_table_takes_operators() {
    let sandbox = Sandbox::with(&[("t.csv", "term,d1,d2\nwar,2,1\nwarm,0,3\npeace,1,0\n")]);
    assert_eq!(found(&sandbox, "war AND peace", "--counts t.csv"), "d1");
    assert_eq!(found(&sandbox, "war -peace", "--counts t.csv"), "d2");
    assert_eq!(
        sandbox.pick(r#"trend --counts t.csv --query "war* -warm""#, "count"),
        "2, 1"
    );
}

#[test]
fn a_wildcard_matches_spellings_under_stems() {
    let sandbox = Sandbox::texts(&["happy", "happiness", "hat"]);
    let counts =
        |query: &str| sandbox.pick(&format!("trend c --stem english --query {query}"), "count");
    assert_eq!(counts("happy*"), "1, 0, 0");
    assert_eq!(counts("*ness"), "0, 1, 0");
    // A score knows only the stem that both share.
    assert_eq!(found(&sandbox, "*ness", "c --stem english"), "1 2");
    assert_eq!(found(&sandbox, "h* -*ness", "c --stem english"), "1 3");
}

#[test]
fn every_command_says_when_a_sign_is_lost() {
    let sandbox = Sandbox::texts(&["C++ or C", "owl"]);
    for command in ["search", "trend", "contexts", "collocates"] {
        let said = |options: &str| {
            sandbox
                .run(&format!("{command} c --query C++ {options}"))
                .err
        };
        assert!(said("").contains("\"c\" in place of C++"), "{command}");
        assert_eq!(said("--tokens whitespace"), "");
    }
}
