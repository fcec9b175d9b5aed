//! Formats, errors and exit statuses.

use std::io::Read;
use std::process::{Command, Stdio};

use super::{BINARY, Sandbox};

#[test]
fn each_format_keeps_users_text_as_text() {
    let sandbox = Sandbox::with(&[(
        "t.jsonl",
        r#"{"id": "=1+1, \"a|b\"\u001b[2J\u202e", "text": "x x"}"#,
    )]);
    let row = |format: &str| {
        sandbox
            .run(&format!("docs t.jsonl --tf count --format {format}"))
            .out
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!(row("tsv"), "\"'=1+1, \"\"a|b\"\"␛[2J�\"\t\t2\t1\t2.0\t2.0");
    assert_eq!(row("csv"), "\"'=1+1, \"\"a|b\"\"␛[2J�\",,2,1,2.0,2.0");
    assert_eq!(
        row("table"),
        "=1+1, \"a|b\"␛[2J�              2      1  2.000  2.000"
    );
    assert!(row("markdown").starts_with("| =1+1, \"a\\|b\"␛\\[2J� |"));
    assert_eq!(
        sandbox.pick("docs t.jsonl", "doc group"),
        "=1+1, \"a|b\"\x1b[2J\u{202e} null"
    );
    assert!(
        !sandbox
            .run("docs t.jsonl --format json")
            .out
            .contains(['\x1b', '\u{202e}'])
    );
}

#[test]
fn no_rows_is_still_a_whole_table() {
    let sandbox = Sandbox::texts(&["a", "b"]);
    let done = sandbox.run("similar c --doc 1");
    assert_eq!(
        (done.out.as_str(), done.err.trim()),
        (
            "doc\trank\tother\tscore\tcosine\n",
            "No other document has any of its terms."
        )
    );
    assert!(sandbox.rows("similar c").is_empty());
}

#[test]
fn a_document_is_found_by_name_path_or_part() {
    let sandbox = Sandbox::with(&[
        ("c/a/1.txt", "x"),
        ("c/a/11.txt", "x"),
        ("c/b/Comets.txt", "x"),
        ("lines.txt", "x\n\nx\n"),
    ]);
    for (wanted, found) in [
        ("a/1.txt", "a/1.txt"),
        ("1.txt", "a/1.txt"),
        ("./c/a/11.txt", "a/11.txt"),
        ("comet", "b/Comets.txt"),
    ] {
        assert_eq!(
            sandbox.pick(&format!("terms c --doc {wanted}"), "doc"),
            found
        );
    }
    sandbox.refuses("terms c --doc a/", 1, &["a/1.txt, a/11.txt"]);
    sandbox.refuses("terms c --doc comtes", 1, &["are b/Comets.txt"]);
    sandbox.refuses("terms lines.txt --doc 2", 1, &["no document"]);
}

#[test]
fn errors_name_the_option_that_removed_a_word() {
    let sandbox = Sandbox::texts(&["the well-known x rare", "the well-known"]);
    for (flags, cause) in [
        ("--term The --stop-words english", "--stop-words"),
        ("--term x --min-length 2", "--min-length"),
        ("--term x --preset sklearn", "--tokens sklearn"),
        ("--term rare --min-df 2", "--min-df"),
        ("--term the --max-df 50%", "--max-df"),
        ("--term x --max-terms 3", "--max-terms"),
        ("--term well-known", "into well, known"),
        ("--term x --ngrams 2", "--ngrams"),
        ("--term rara", "nearest term is \"rare\""),
    ] {
        sandbox.refuses(&format!("explain c --doc 1 {flags}"), 1, &[cause]);
    }
    sandbox.refuses(
        "vocab c --min-length 9",
        1,
        &["no term is left", "--min-length"],
    );
}

#[test]
fn a_wrong_call_has_status_two() {
    let sandbox = Sandbox::texts(&["a"]);
    for (line, mention) in [
        ("terms c --top 0", "from 1"),
        ("vocab c --stem klingon", "english"),
        ("vocab c --token-pattern (", "--token-pattern"),
        ("serch c", "start with: tfidf search"),
        ("--norm l1 terms", "start with: tfidf terms"),
        ("vocab c --max-df 0.8", "80%"),
        ("vocab c --ngrams 1-9", "between 1 and 8"),
        ("vocab c --smart xyz", "lnc.ltc"),
        ("export c --output m.xls", ".npz"),
        ("clusters c --count 0", "--count"),
    ] {
        sandbox.refuses(line, 2, &[mention]);
    }
    sandbox.refuses("c", 1, &["needs a terminal", "tfidf terms"]);
    sandbox.refuses("groups c", 1, &["tfidf clusters"]);
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    // The padding makes the text long enough for several threads to count it.
    let padding = " ".repeat(150);
    let text: String = (0..2500_u32)
        .map(|n| {
            format!(
                "Common w{} x{} y{}{padding}\n",
                n % 13,
                n * 7 % 311,
                n * n % 1999
            )
        })
        .collect();
    let sandbox = Sandbox::with(&[("t.txt", text)]);
    for command in [
        // Without --doc, the threads share batches of queries, whose size depends on how many they are.
        &["similar", "--top", "2"][..],
        &["similar", "--min-score", "0.7"],
        &["vocab"],
        &["clusters", "--count", "3", "--starts", "3"],
    ] {
        let on = |threads| {
            Command::new(BINARY)
                .args(command)
                .arg(sandbox.path().join("t.txt"))
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .stdout
        };
        let on_one = on("1");
        assert!(on_one.len() > 100, "{command:?}");
        assert!(on_one == on("5"), "{command:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = Command::new(BINARY)
        .args(["terms", "--top", "all"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 3])
        .unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}

#[test]
fn a_vote_is_weighted_by_score_and_an_unlabelled_group_does_not_vote() {
    let sandbox = Sandbox::with(&[
        ("c/a/1", "x y"),
        ("c/b/1", "x z z z"),
        ("c/b/2", "q"),
        ("c/new", "x y"),
    ]);
    // Under raw counts, new scores 2 with a/1 and 1 with b/1.
    let line = "classify c --tf count --idf none --norm raw --doc new";
    assert_eq!(
        sandbox.pick(line, "group predicted score"),
        "null a 0.666667"
    );
    assert_eq!(
        sandbox.pick(&format!("{line} --unlabelled a"), "predicted score"),
        "b 1.000000"
    );
}

#[test]
fn completions_cover_three_shells() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            Sandbox::texts(&[])
                .run(&format!("completions {shell}"))
                .out
                .contains("min-df"),
            "{shell}"
        );
    }
}
