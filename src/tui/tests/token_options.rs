//! The options under `o`, and dropping terms with `d`.

use std::fs;

use super::{Explorer, PETS, SMALL};
use crate::corpus::Size;
use crate::settings::Settings;
use crate::tui::state::Tab;

/// The keys that open the options and move to a flag's row.
fn go_to(flag: &str) -> String {
    format!("o/{flag}⏎")
}

#[test]
fn names_and_numbers_are_dropped_from_the_options() {
    let texts = ["Emma met the cat in 1815", "The cat met Emma"];
    let mut explorer = Explorer::on(&texts);
    explorer.press(&go_to("drop names")).press(" ");
    explorer
        .shows("--drop names on 1")
        .shows("5 terms, 8 tokens");
    let mut explorer = Explorer::on(&texts);
    explorer.press(&go_to("drop numbers")).press(" ");
    explorer.shows("--drop numbers on 1").shows("5 terms, 9");
}

#[test]
fn ngrams_past_the_limit_leave_the_model_as_it_was() {
    // The sample corpus has about 50 KB, which runs of up to eight words spell out 36 times.
    let mut settings = Settings::default();
    settings.corpus.max_size = Size(500 << 10);
    let mut explorer = Explorer::open(settings, Tab::Browse, SMALL);
    explorer.press(&go_to("ngrams")).press("⏎1-8⏎");
    explorer
        .shows("Nothing changed. --ngrams 1-8 --max-size")
        .shows("--ngrams off");
}

#[test]
fn d_drops_one_term_after_another_and_u_brings_them_back() {
    // The vocabulary starts with the highest counts: cat 10, dog 6, fish 4, owl 1.
    let mut explorer = Explorer::on(&PETS);
    explorer
        .press("4gd")
        .shows("Dropped \"cat\"")
        .shows("3 terms");
    explorer
        .press("d")
        .shows("Dropped \"dog\"")
        .shows("2 terms");
    explorer
        .press("o")
        .shows("--drop-term cat, dog 2")
        .press("⎋");
    explorer.press("uu").shows("Undone: cat").shows("4 terms");
}

#[test]
fn dropped_stems_are_saved_as_the_words_that_they_came_from() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("source.txt");
    let list = folder.path().join("list.txt");
    fs::write(&source, "Runs running run http://t.co/a http://t.co/b\nowl").unwrap();
    let mut settings = Settings::default();
    settings.corpus.paths = vec![source.clone()];
    settings.tokens.stem = Some("english".into());
    let mut explorer = Explorer::open(settings, Tab::Vocabulary, SMALL);

    explorer.press("D").shows("No term has been dropped");
    explorer
        .press(&format!("gddD{}⏎", source.display()))
        .shows("Nothing was written:");
    explorer
        .press(&format!("D{}⏎", list.display()))
        .shows("Wrote");
    assert_eq!(
        fs::read_to_string(&list).unwrap(),
        "run\nrunning\nruns\nhttps://t.co\n"
    );
    explorer
        .press(&format!("D{}⏎", list.display()))
        .shows("Overwrite it?");
    explorer.press("y").shows("Wrote");
}

#[test]
fn a_dropped_word_is_saved_even_when_another_filter_now_removes_it() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("list.txt");
    let mut explorer = Explorer::on(&["Emma Emma cat", "owl"]);
    explorer.press("4gd").press(&go_to("drop names")).press(" ");
    explorer
        .press(&format!("D{}⏎", list.display()))
        .shows("Wrote");
    assert_eq!(fs::read_to_string(&list).unwrap(), "emma\n");
}
