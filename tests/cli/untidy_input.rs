//! Whole jobs on files that nobody has tidied: typed by hand, exported, or gathered from several programs.

use crate::Sandbox;

const REVIEWS: &str = "\
id,shop,text
a,köln,cold soup
b,Köln,cold tea
c,Köln ,late<br />bread &amp; <b>jam</b>
d,Wien,rude staff
e,WIEN,rude cook
";

const MAILBOX: &str = "\
From a Mon Mar  4 10:00:00 2024\nSubject: owl\n\nowl\n\n\
From b Mon Mar  4 10:00:00 2024\nSubject: hen\n\nhen\n";

fn reviews() -> Sandbox {
    Sandbox::with(&[("r.csv", REVIEWS)])
}

#[test]
fn values_that_differ_in_letter_case_are_one_group_under_the_commonest_spelling() {
    let sandbox = reviews();
    assert_eq!(
        sandbox.pick("groups r.csv --group-column shop", "group documents"),
        "Köln 3, Wien 2"
    );
    assert_eq!(
        sandbox.pick("columns r.csv", "column distinct"),
        "id 5, shop 2"
    );
    assert_eq!(
        sandbox.pick("docs r.csv --where shop=wien --show shop", "shop"),
        "Wien, WIEN"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn folders_that_differ_in_letter_case_stay_apart() {
    let sandbox = Sandbox::with(&[("c/A/1.txt", "owl"), ("c/a/2.txt", "hen")]);
    assert_eq!(sandbox.pick("groups c", "group documents"), "A 1, a 1");
}

#[test]
fn a_row_of_metadata_about_a_file_holds_for_its_messages_unless_they_have_their_own() {
    let sandbox = Sandbox::with(&[
        ("c/inbox.mbox", MAILBOX),
        ("c/note.txt", "fox"),
        ("m.csv", "file,team\ninbox,sales\nnote.txt,legal\n"),
        (
            "own.csv",
            "file,team\ninbox.mbox:2,press\ninbox.mbox,sales\nnote,legal\n",
        ),
    ]);
    let docs = |table: &str| format!("docs c --metadata {table} --group-column team");
    assert_eq!(sandbox.pick(&docs("m.csv"), "group"), "sales, sales, legal");
    assert!(!sandbox.run(&docs("m.csv")).err.contains("warning"));
    assert_eq!(
        sandbox.pick(&docs("own.csv"), "group"),
        "sales, press, legal"
    );
}

#[test]
fn a_row_of_metadata_about_a_table_holds_for_its_rows() {
    let sandbox = Sandbox::with(&[
        ("a.csv", "id,text\n1,owl\n2,hen\n"),
        ("b.csv", "id,text\n3,fox\n"),
        ("m.csv", "file,wave\na.csv,spring\nb.csv,autumn\n"),
    ]);
    assert_eq!(
        sandbox.pick("docs a.csv b.csv --metadata m.csv --show wave", "wave"),
        "spring, spring, autumn"
    );
}

#[test]
fn an_encoding_that_mends_one_file_does_not_garble_another_in_silence() {
    let sandbox = Sandbox::with::<&[u8]>(&[
        ("c/old.txt", b"caf\xe9"),
        ("c/new.txt", "café".as_bytes()),
        ("c/plain.txt", b"tea"),
    ]);
    let notes = sandbox.run("docs c --encoding windows-1252").err;
    assert!(notes.starts_with("warning new.txt: the bytes are valid UTF-8"));
    assert_eq!(notes.lines().count(), 1);
}

#[test]
fn the_lock_file_of_an_open_document_is_passed_over() {
    let sandbox = Sandbox::with(&[("c/a.txt", "owl"), ("c/~$plan.docx", "\u{3}Ann\0\0")]);
    assert_eq!(sandbox.run("docs c").err, "");
}

#[test]
fn a_tweet_is_the_text_although_its_author_has_more_to_say_about_herself() {
    let tweets = r#"{"data": [
        {"full_text": "late again", "user": {"description": "I write about food, family and the many airports of the world"}},
        {"full_text": "late again", "user": {"description": "A keeper of bees who is mostly to be found on the road"}}
    ]}"#;
    let sandbox = Sandbox::with(&[("t.json", tweets)]);
    assert_eq!(sandbox.pick("vocab t.json", "term"), "again, late");
}

#[test]
fn a_command_says_so_if_a_folder_of_its_name_was_not_read() {
    let sandbox = Sandbox::with(&[("docs/a.txt", "owl")]);
    assert!(sandbox.run("docs").err.contains("tfidf ./docs"));
    assert_eq!(sandbox.run("docs docs").err, "");
}

#[test]
fn the_values_of_info_start_in_one_column() {
    let table = reviews().run("info r.csv --format table").out;
    let start = table.find("value").unwrap();
    for line in table.lines() {
        assert!(line[..start].ends_with("  "), "{line}");
        assert!(!line[start..].starts_with(' '), "{line}");
    }
}

#[test]
fn the_report_quotes_line_breaks_and_references_as_they_read() {
    let sandbox = reviews();
    sandbox.run("report r.csv --where id!=a --where id!=b --group-column shop --output r.html");
    let page = sandbox.read("r.html");
    // The passage is quoted once, with one of its words marked.
    let unmarked = page.replace("<mark>", "").replace("</mark>", "");
    assert!(page.contains("<mark>"));
    assert!(unmarked.contains("late bread &amp; &lt;b&gt;jam"), "{page}");
}

#[test]
fn the_figure_of_groups_has_a_panel_for_each() {
    let figure = reviews()
        .run("groups r.csv --group-column shop --top 1 --format svg")
        .out;
    for label in ["apart, by shop", "Köln (3)", "Wien (2)", "cold", "rude"] {
        assert!(figure.contains(label), "{label}");
    }
    assert!(!figure.contains("soup"));
}
