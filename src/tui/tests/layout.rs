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
