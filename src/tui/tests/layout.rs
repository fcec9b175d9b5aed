//! Panes take the room that their content needs, and a cut name stays distinct.

use std::fs;
use std::path::Path;

use super::{Explorer, SMALL, Settings, Size, Tab, WIDE};

const POST: &str =
    "my bag went to Denver while I went to Boston, and nobody at the desk can say when";

fn open(path: &Path, size: Size) -> Explorer {
    let mut settings = Settings::default();
    settings.corpus.paths = vec![path.into()];
    Explorer::open(settings, Tab::Browse, size)
}

fn on_files(names: &[&str], text: &str, size: Size) -> Explorer {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    open(folder.path(), size)
}

/// A table of 60 texts, each of which is this one and a number.
fn on_posts(text: &str, size: Size) -> Explorer {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("posts.tsv");
    let rows: String = (1..=60).map(|id| format!("{id}\t{text} n{id}\n")).collect();
    fs::write(&path, format!("id\ttext\n{rows}")).unwrap();
    open(&path, size)
}

#[test]
fn short_texts_get_the_width_of_the_list() {
    on_posts(POST, WIDE).shows(&format!("┃ 7 {POST} n7"));
    on_posts(POST, SMALL).shows("┃ 2 my bag went to Denver while I went to Boston");
}

#[test]
fn a_text_that_is_cut_in_a_list_is_exported_whole() {
    let long = [POST; 20].join(" ");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.tsv");
    on_posts(&long, SMALL)
        .press(&format!("x{}⏎", path.display()))
        .shows("Wrote");
    assert!(
        fs::read_to_string(path)
            .unwrap()
            .contains(&format!("{long} n60"))
    );
}

#[test]
fn a_few_long_documents_leave_no_empty_list() {
    let screen = on_files(&["a.txt", "b.txt", "c.txt"], &[POST; 200].join(" "), WIDE).screen();
    // The focused list has its headings and three rows between its heavy borders.
    assert_eq!(
        screen.lines().filter(|line| line.starts_with('┃')).count(),
        4,
        "{screen}"
    );
}

#[test]
fn norms_keeps_the_telling_part_of_long_names() {
    let names = [
        "1799_john_adams_federalist.txt",
        "1812_james_madison_republican.txt",
    ];
    let screen = on_files(&names, POST, SMALL).press("2").screen();
    let has_three = |line: &str| line.matches("1812_james").count() == 3;
    assert!(screen.lines().any(has_three), "{screen}");
}

#[test]
fn the_concordance_keeps_the_folder_that_tells_files_apart() {
    let names = [
        "winter/minutes-of-the-meeting.txt",
        "summer/minutes-of-the-meeting.txt",
    ];
    on_files(&names, "the owl sat", SMALL)
        .press("4")
        .shows("winter/ the owl sat")
        .shows("summer/ the owl sat");
}

#[test]
fn a_link_shows_only_its_text() {
    let text = "see \x1b]8;;https://example.org\x1b\\this\x1b]8;;\x1b\\ page";
    let screen = on_files(&["a.txt"], text, SMALL).screen();
    assert!(
        screen.contains("see this page") && !screen.contains("8;;"),
        "{screen}"
    );
}

#[test]
fn a_numbered_file_shows_its_first_words_where_there_is_room() {
    let names = ["business/001.txt", "business/002.txt"];
    on_files(&names, POST, WIDE).shows("▶ business/001.txt my bag went to Denver");
    let titled = tempfile::tempdir().unwrap();
    for (name, title) in [("1.md", "Lost bags"), ("2.md", "Late flights")] {
        fs::write(
            titled.path().join(name),
            format!("---\ntitle: {title}\n---\n{POST}"),
        )
        .unwrap();
    }
    open(titled.path(), WIDE).shows("▶ 1.md Lost bags");
}

#[test]
fn the_text_shows_references_and_breaks_as_the_token_rule_reads_them() {
    let mut explorer = Explorer::on(&["g/salt &amp; pepper<br />oil &lt;b&gt;"]);
    explorer.shows("│ salt & pepper").shows("│ oil <b>");
    explorer
        .press(":sklearn⏎")
        .shows("salt &amp; pepper<br />oil");
}

#[test]
fn shared_terms_are_those_that_a_typical_pair_lacks() {
    let texts = [
        "the the the the owl",
        "the the the the owl elk",
        "the emu",
        "the yak",
    ];
    // Under sklearn "the" adds most to the score, but every pair has it.
    let mut explorer = Explorer::on(&texts);
    let screen = explorer.press(":sklearn⏎").screen();
    assert!(
        !screen.contains("owl, the") && !screen.contains("the, owl"),
        "{screen}"
    );
    explorer.shows("│1 2 owl").shows("│2 3 the");
}

#[test]
fn a_few_documents_show_their_terms_in_bands() {
    let text: String = (10..30).map(|number| format!("w{number} ")).collect();
    let mut explorer = Explorer::on(&[text.as_str(), "owl"]);
    explorer.press("5").shows("w10 owl w11").shows("w29");
}

#[test]
fn a_long_remark_on_a_query_is_shown_whole() {
    let word = "z".repeat(70);
    Explorer::on(&[POST])
        .press(&format!("fbag {word}"))
        .shows("document.");
}

#[test]
fn a_group_is_named_by_terms_that_not_every_document_has() {
    let mut explorer = Explorer::on(&["a/the the the the owl", "b/the elk emu yak"]);
    let screen = explorer.press(":sklearn⏎6").screen();
    assert!(
        !screen.contains("the, owl") && !screen.contains("owl, the"),
        "{screen}"
    );
    explorer.shows("▶ a 1 owl");
}
