//! What makes one document, and what it is called.

use super::Sandbox;

#[test]
fn a_pattern_starts_a_document_and_is_not_text() {
    let book =
        "Preface\r\nCHAPTER I\r\nCHAPTER II\r\nred fox\r\n\r\nsee CHAPTER I\r\nCHAPTER III\r\nhen";
    let sandbox = Sandbox::with(&[("book.txt", book)]);
    assert_eq!(
        sandbox.pick(
            "docs book.txt --split-on \"^CHAPTER .*$\" --show text",
            "doc text"
        ),
        "1 Preface, 2 red fox\r\n\r\nsee CHAPTER I, 3 hen"
    );
    assert_eq!(
        sandbox.pick(
            "docs book.txt --split-on \"^CHAPTER .*\" --chunk 3",
            "doc tokens"
        ),
        "1:1 1, 2:1 3, 2:2 2, 3:1 1"
    );
    sandbox.refuses(
        "docs book.txt --split-on ^Chapter",
        1,
        &["--split-on", "matches nowhere"],
    );
    sandbox.refuses("docs book.txt --split-on (", 1, &["--split-on"]);
}

#[test]
fn chunks_count_words_as_the_token_rule_cuts_them() {
    let sandbox = Sandbox::texts(&["A fox ran. “The well-fed hen!”", "", "owl"]);
    assert_eq!(
        sandbox.pick("docs c --chunk 3 --show text", "doc group tokens text"),
        "1:1 1 3 A fox ran., 1:2 1 3 “The well-fed, 1:3 1 1 hen!”, 2:1 2 0 , 3:1 3 1 owl"
    );
    // To scikit-learn a single letter is no word.
    assert_eq!(
        sandbox.pick("docs c --chunk 3 --tokens sklearn", "tokens"),
        "3, 3, 0, 1"
    );
    sandbox.refuses("docs c --chunk 0", 2, &["--chunk"]);
}

#[test]
fn tiny_documents_count_towards_the_size_limit() {
    let lines = "a\n".repeat(100);
    let sandbox = Sandbox::with(&[
        ("a.txt", lines.clone()),
        ("a.csv", format!("text\n{lines}")),
    ]);
    // A hundred documents count as 9,600 bytes.
    for input in ["a.txt", "a.csv", "a.txt --chunk 1"] {
        sandbox.refuses(&format!("docs {input} --max-size 9599"), 1, &["--max-size"]);
        assert_eq!(
            sandbox.rows(&format!("docs {input} --max-size 9600")).len(),
            100
        );
    }
}

#[test]
fn no_two_documents_share_a_name() {
    let sandbox = Sandbox::with(&[
        ("a.txt", "fox"),
        ("t.csv", "id,text\na.txt,hen\na.txt#2,owl\n"),
    ]);
    assert_eq!(
        sandbox.pick("docs a.txt t.csv", "doc"),
        "a.txt, a.txt#3, a.txt#2"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn file_names_that_are_not_utf8_stay_apart() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::with::<&str>(&[]);
    for name in [b"caf\xe8", b"caf\xe9"] {
        std::fs::write(
            sandbox.path().join(std::ffi::OsStr::from_bytes(name)),
            "fox",
        )
        .unwrap();
    }
    assert_eq!(sandbox.pick("docs .", "doc"), r"caf\xe8, caf\xe9");
}

#[test]
fn named_groups_of_the_split_are_columns() {
    let sandbox = Sandbox::texts(&[
        "Title\nCh 1\nCh 2 Bees\nred fox\nCh 3\nhen",
        "owl\nCh 9\nbee",
    ]);
    let line = r#"docs c --split-on "^Ch (?<number>\d+)(?<name> .+)?" --show number --show name"#;
    assert_eq!(
        sandbox.pick(line, "doc number name"),
        "1:1 null null, 1:2 2 Bees, 1:3 3 null, 2:1 null null, 2:2 9 null"
    );
    assert_eq!(
        sandbox.pick(&format!("{line} --chunk 1 --where number=2"), "doc"),
        "1:2:1, 1:2:2"
    );
}
