//! Grouping, selecting, filtering and sorting by columns.

use tempfile::TempDir;

use super::{Explorer, SMALL};
use crate::settings::Settings;
use crate::tui::state::Tab;

const SPEECHES: &str = "\
id,year,party,text
a,1931,Whig,bank gold
b,1939,Tory,bank war
c,1941,Tory,war navy
d,1948,Green,navy trees
e,1952,Tory,atom rocket
f,1955,Whig,atom gold
";

/// An explorer on one file, and the folder that holds it.
fn open(name: &str, content: &str) -> (Explorer, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    let mut settings = Settings::default();
    settings.corpus.paths = vec![path];
    (Explorer::open(settings, Tab::Browse, SMALL), folder)
}

#[test]
fn columns_regroup_in_steps_and_undo_goes_back() {
    let (mut explorer, _folder) = open("t.csv", SPEECHES);
    explorer
        .press("c")
        .shows("year number 6 0 1931 to 1955")
        .shows("party text 3 0 Tory (3), Whig (2), Green");
    explorer
        .press("↓+")
        .shows("3 groups by year:10")
        .shows("1930 2 bank");
    explorer.press("+").shows("no longer step");
    explorer
        .press("↓⏎")
        .shows("3 groups by party")
        .shows("Whig 2 gold");
    explorer.press("u").shows("3 groups by year:10");
    explorer.press("⎋6").shows("1950 2 atom");
    explorer.press("uc").shows("No document has a group.");
}

#[test]
fn kept_values_are_the_corpus_and_stand_in_the_header() {
    let (mut explorer, _folder) = open("t.csv", SPEECHES);
    explorer
        .press("c↓↓⇥⏎")
        .shows("party=Tory")
        .shows("Columns of 3 documents");
    explorer
        .press("↓ ")
        .shows("party=Tory|Whig")
        .shows("Columns of 5 documents");
    explorer
        .press("↑ ")
        .shows("Columns of 2 documents")
        .shows("✓ Whig 2");
    explorer.press("!").shows("where party=Whig");
    explorer.press("⎋uuu").shows("6 documents");
}

#[test]
fn steps_are_kept_as_a_range() {
    let (mut explorer, _folder) = open("t.csv", SPEECHES);
    explorer.press("c↓+⇥ ↓↓ ").shows("follow each other");
    explorer
        .press("↑ ")
        .shows("year>=1930 and year<1950")
        .shows("Columns of 4 documents");
}

#[test]
fn a_typed_condition_that_leaves_nothing_changes_nothing() {
    let (mut explorer, _folder) = open("t.csv", SPEECHES);
    explorer
        .press("cftext~war⏎")
        .shows("Columns of 2 documents");
    explorer
        .press("fyear>1990⏎")
        .shows("Nothing changed.")
        .shows("Columns of 2 documents");
    explorer.press("f⏎").shows("Columns of 6 documents");
}

#[test]
fn the_filter_searches_text_or_tests_a_column_and_says_which() {
    Explorer::sample(SMALL)
        .press("/springs back⏎")
        .shows("1 of 41")
        .shows("in name or text");
    let (mut explorer, _folder) = open("t.csv", SPEECHES);
    explorer
        .press("/party=tory⏎")
        .shows("3 of 6")
        .shows("by party");
    explorer.press("⎋/year>194x").shows("holds numbers");
}

#[test]
fn the_list_sorts_by_a_column_and_the_reader_shows_them() {
    let (mut explorer, _folder) = open("t.csv", "stars,text\n10,red\n-1,fox\n9,hen\n");
    explorer.shows("stars 10");
    // Similarity, length and cluster come first.
    explorer
        .press("ssssg")
        .shows("▶ 2 fox -1")
        .press("G")
        .shows("▶ 1 red 10");
}

#[test]
fn a_what_if_follows_its_line_across_a_reload() {
    let (mut explorer, folder) = open("t.txt", "red fox\nblue hen\ngrey owl\n");
    explorer.press("↓w↓↓↓⏎⎋");
    explorer.shows("2 documents");
    std::fs::write(
        folder.path().join("t.txt"),
        "new cat\nred fox\nblue hen\ngrey owl\n",
    )
    .unwrap();
    explorer.press("r").shows("2 red fox").shows("4 grey owl");
    assert!(!explorer.screen().contains("blue hen"));
    std::fs::write(folder.path().join("t.txt"), "new cat\nred fox\ngrey owl\n").unwrap();
    explorer.press("r").shows("3 grey owl").shows("3 dropped");
}

#[test]
fn the_options_cut_the_same_text_anew() {
    let (mut explorer, _folder) = open("t.txt", "one two three\n# four five\n");
    explorer.press("o↓⏎2⏎⎋").shows("3 documents");
    explorer
        .press("o⏎^#⏎↓ ⎋")
        .shows("2 documents")
        .shows("2 four five");
}

#[test]
fn a_document_dropped_from_a_count_table_leaves_its_df_and_n() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("counts.csv");
    std::fs::write(
        &path,
        "term,a,b,c,df\nfox,1,2,3,3\nhen,0,1,0,3\nowl,4,1,0,2\n",
    )
    .unwrap();
    let mut settings = Settings::default();
    settings.corpus.counts = Some(path);
    let mut explorer = Explorer::open(settings, Tab::Browse, SMALL);
    explorer.press("w↓↓↓⏎⎋").shows("2 documents");
    // Each row is a term of b, with its count, its TF and its df.
    explorer
        .shows("fox 2 1.693 2")
        .shows("hen 1 1.000 2")
        .shows("owl 1 1.000 1");
}
