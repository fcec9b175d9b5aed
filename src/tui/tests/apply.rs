//! New documents in Browse, and the classifiers in Groups.

use tempfile::TempDir;

use super::{Explorer, SMALL};
use crate::settings::Settings;
use crate::tui::state::Tab;
use crate::weighting::{Idf, LogBase, Norm, Tf};

/// The folder `inbox` has more documents than the corpus, so an id that crossed over would be out of range.
fn with_inbox(folder: &TempDir) -> Explorer {
    let files = [
        ("corpus/fox", "red fox"),
        ("corpus/hen", "red hen"),
        ("inbox/a", "fox fox fox yak"),
        ("inbox/b", "emu"),
        ("inbox/c", "hen"),
    ];
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut settings = Settings::default();
    settings.corpus.paths = vec![folder.path().join("corpus")];
    settings.corpus.new = vec![folder.path().join("inbox")];
    settings.formula.tf = Some(Tf::Count);
    settings.formula.idf = Some(Idf::Plain);
    settings.formula.log_base = Some(LogBase::Two);
    settings.formula.norm = Some(Norm::Raw);
    Explorer::open(settings, Tab::Browse, SMALL)
}

#[test]
fn new_documents_are_listed_with_their_terms_text_and_neighbours() {
    let folder = TempDir::new().unwrap();
    let mut explorer = with_inbox(&folder);
    explorer.shows("3 new documents").shows("fox fox fox yak");
    // The unseen yak lengthens the vector, so the cosine is 3/√10.
    explorer.shows("fox 3.000 0.949 fox");
    explorer.press("]").shows("This document has no term");
    explorer.press("]⇥⇥⏎").shows("A c B hen").shows("red hen");
    explorer.press("⌫").shows("3 new documents");
    explorer.press("v").shows("2 documents");
}

#[test]
fn a_new_document_has_a_pair_and_a_worked_weight() {
    let folder = TempDir::new().unwrap();
    let mut explorer = with_inbox(&folder);
    // fox has an IDF of log2(2/1) = 1, and red one of 0.
    explorer.press("3").shows("A a 4 tokens B fox 2 tokens");
    explorer
        .shows("fox 3.000 1.000 3.000")
        .shows("Cosine 0.949");
    explorer
        .press("e")
        .shows("fox in a")
        .shows("count 3 c 3 of");
    explorer
        .press("⎋]]")
        .shows("A c B hen")
        .press("1")
        .shows("c · 1 token");
    explorer.press("e").shows("hen in c").shows("df 1");
}

#[test]
fn no_key_takes_a_new_document_for_one_of_the_corpus() {
    let folder = TempDir::new().unwrap();
    for pane in 0..4 {
        for key in "⏎ ew=d3]6".chars() {
            let mut explorer = with_inbox(&folder);
            explorer.press("]]").press(&"⇥".repeat(pane));
            explorer.press(&format!("{key}2")).shows("Norms");
        }
    }
}

#[test]
fn the_predictions_are_for_the_new_documents() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("recipe.txt");
    std::fs::write(
        &path,
        "Knead the dough, add yeast and flour, and bake the loaf.",
    )
    .unwrap();
    let mut settings = Settings::default();
    settings.corpus.new = vec![path];
    let mut explorer = Explorer::open(settings, Tab::Browse, SMALL);
    explorer.press("6vv").shows("1 food");
    explorer.press("m").shows("by a linear SVM").shows("1 food");
    explorer.press("⏎").shows("1 new document");
    explorer.press("v6").shows("precision recall");
}

#[test]
fn m_picks_the_method_and_each_names_its_terms() {
    let mut explorer = Explorer::sample(SMALL);
    explorer.press("6vv").shows("Neighbours: predicted right");
    explorer.shows("precision recall");
    explorer.press("m").shows("a linear SVM, in five folds");
    explorer.shows("terms behind it");
    explorer.press("+").shows("This method has no voters.");
    explorer.press("m").shows("cosine Delta on 200 terms");
}

#[test]
fn space_among_the_predictions_sets_the_selected_group_aside() {
    let mut explorer = Explorer::on(&["a/x y", "a/x y", "b/z w", "b/z w", "c/z q", "c/z q"]);
    explorer.press("6vv").shows("of 6 labelled");
    explorer.press(" ").shows("now counts as unlabelled");
    explorer.shows("of 4 labelled");
    explorer.press(" ").shows("of 6 labelled");
    explorer.press("⇥⇥G ").shows("c now counts as unlabelled");
}
