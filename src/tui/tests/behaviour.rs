//! What keys do. Expected numbers are worked by hand, or are those of the formulas' published examples.

use std::fs;

use crossterm::event::{MouseButton, MouseEventKind};

use super::{Effect, Explorer, PETS, SMALL, Settings, Tab, mouse};

fn on_disk(folder: &std::path::Path) -> Explorer {
    let mut settings = Settings::default();
    settings.corpus.paths = vec![folder.into()];
    Explorer::open(settings, Tab::Browse, SMALL)
}

#[test]
fn norms_shows_all_three_winners_on_a_small_screen() {
    Explorer::on(&PETS)
        .press("2")
        .shows("4 1.641 12 3 0.567 1 ↑2 2 0.980 3 ↑1");
}

#[test]
fn norms_gives_the_cosine_of_the_neighbour_under_the_cursor_on_a_small_screen() {
    Explorer::on(&PETS)
        .press("2⇥")
        .shows("4 · cosine 0.286")
        .press("⇥")
        .shows("3 · cosine 0.795");
}

#[test]
fn the_norm_key_changes_the_nearest_document_and_its_rank_in_the_list() {
    let mut explorer = Explorer::on(&PETS);
    explorer
        .shows("1 2 0.980")
        .shows("┃1 2")
        .press("n")
        .shows("1 4 1.641 0.286")
        .shows("┃1 4");
    explorer
        .press("n")
        .shows("1 3 0.567 0.795")
        .press("NN")
        .shows("[L2]");
}

#[test]
fn enter_follows_and_backspace_returns() {
    let mut explorer = Explorer::on(&PETS);
    explorer
        .press("⇥⇥↓⏎")
        .shows("[3 Pair]")
        .shows("A 1 B 3")
        .shows("raw 0.149 L1 0.567 [L2 0.795]");
    explorer
        .press("⏎")
        .shows("[4")
        .shows("cat in 4 documents")
        .press("⇥⏎")
        .shows("[1 Browse]")
        .shows("3 · 1 token");
    explorer
        .press("⌫")
        .shows("[4")
        .press("⌫⌫")
        .shows("[1 Browse]")
        .shows("1 · 4 tokens");
}

#[test]
fn a_pinned_document_becomes_the_partner() {
    Explorer::on(&PETS)
        .press("G g3")
        .shows("A 1 B 5")
        .shows("They share no term");
}

#[test]
fn the_filter_narrows_the_list_and_becomes_a_group() {
    let mut explorer = Explorer::sample(SMALL);
    explorer
        .press("/COMET")
        .shows("3 of 41")
        .shows("space/comets-brief.txt · 16 tokens");
    explorer
        .press("⏎6")
        .shows("/COMET 3 comet")
        .press("1⎋")
        .shows("41 documents");
}

#[test]
fn lists_sort_and_keep_the_selection() {
    let mut explorer = Explorer::on(&PETS);
    let order = |explorer: &mut Explorer| -> String {
        explorer
            .screen()
            .lines()
            .skip(4)
            .take(5)
            .filter_map(|line| line.chars().nth(3))
            .collect()
    };
    assert_eq!(order(explorer.press("ns")), "14235");
    assert_eq!(order(explorer.press("s")), "41235");
    assert_eq!(order(explorer.press("S")), "53214");
    explorer.shows("1 · 4 tokens");
}

#[test]
fn puzzling_results_say_why() {
    let mut explorer = Explorer::on(&["tea", "tea", "", "owl"]);
    explorer
        .press("G")
        .shows("No other document has any of its terms")
        .press("k")
        .shows("This document is empty");
    Explorer::on(&["tea", "tea"])
        .shows("in 2 of 2 documents, so ln(N/df) is 0")
        .shows("IDF of 0");
    Explorer::on(&["a/x", "a/y"])
        .press("6vv")
        .shows("only one group");
    Explorer::on(&["x y", ""])
        .press("6+")
        .shows("1 topic")
        .press("V")
        .shows("No document has a group");
}

#[test]
fn a_what_if_shows_what_moved_and_can_be_undone() {
    let mut explorer = Explorer::on(&PETS);
    explorer
        .press("nw⏎")
        .shows("edited")
        .shows("cat 0.669 1.339 ×2.000")
        .press("n")
        .shows("cat 0.567 0.567 =");
    explorer
        .press("↓↓⏎owl owl⏎")
        .shows("documents (N) 5 6")
        .press("↓⏎⎋")
        .shows("5 documents")
        .shows("2 · 3 tokens");
    assert!(!explorer.press("uuu").screen().contains("edited"));
}

#[test]
fn token_options_apply_live_and_a_fatal_one_is_refused() {
    let mut explorer = Explorer::on(&["the runner runs", "the running dog", "the end"]);
    explorer
        .press("jo↓↓↓↓↓↓↓↓↓↓↓ ↓ ")
        .shows("--stop-words english 1")
        .shows("--stem english 1");
    explorer
        .press("↓↓↓↓⏎9⏎")
        .shows("Nothing changed --min-df")
        .press("⎋")
        .shows("2 · 2 tokens");
    explorer
        .press("efThe⏎")
        .shows("\"The\" was removed by --stop-words");
}

#[test]
fn which_finds_the_formula_of_a_number() {
    let mut explorer = Explorer::on(&[
        "dog barks loudly",
        "cat meows softly",
        "the the cat dog play a1 a2",
    ]);
    explorer
        .press("=0.159")
        .shows("relative plain 10 raw 0.159 textbook");
}

#[test]
fn find_shows_each_words_share_and_names_unknown_ones() {
    Explorer::on(&PETS)
        .press("nfowl zebra")
        .shows("5 2.590 1 owl 100%")
        .shows("Dropped zebra");
}

#[test]
fn a_sorted_pane_of_an_overlay_keeps_its_own_rows() {
    let mut explorer = Explorer::lesson(SMALL);
    explorer.press("→→→→→→s=⎋⇥s").shows("Under each preset");
}

#[test]
fn the_mouse_selects_rows_and_screens() {
    let mut explorer = Explorer::on(&PETS);
    explorer.send(&mouse(MouseEventKind::Down(MouseButton::Left), 5, 7));
    explorer
        .shows("4 · 12 tokens")
        .send(&mouse(MouseEventKind::ScrollUp, 5, 7));
    explorer
        .shows("3 · 1 token")
        .send(&mouse(MouseEventKind::Down(MouseButton::Left), 29, 0));
    explorer.shows("[2 Norms]");
}

#[test]
fn copying_gives_the_row_with_every_digit() {
    let mut explorer = Explorer::on(&PETS);
    let idf = 5_f64.ln();
    assert_eq!(
        explorer.press("G⇥y").effects,
        [Effect::Copy(format!(
            "5\towl\t1\t1.0\t1\t{idf}\t{idf}\t1.0"
        ))]
    );
}

#[test]
fn a_handout_has_the_formula_and_never_overwrites_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let export = |name: &str| format!("x{}⏎", path(name).display());
    let mut explorer = Explorer::on(&PETS);
    explorer
        .press("G⇥")
        .press(&export("a.md"))
        .shows("Wrote")
        .press(&export("a.json"))
        .screen();
    let markdown = fs::read_to_string(path("a.md")).unwrap();
    assert!(
        markdown.contains("c × ln(N/df) ÷ √Σw²") && markdown.contains("| owl "),
        "{markdown}"
    );
    let json: serde_json::Value =
        serde_json::from_slice(&fs::read(path("a.json")).unwrap()).unwrap();
    assert!(
        (json["rows"][0]["idf"].as_f64().unwrap() - 5_f64.ln()).abs() < 1e-15
            && json["settings"]["idf"] == "plain"
    );

    fs::write(path("b.csv"), "mine").unwrap();
    explorer
        .press(&export("b.csv"))
        .shows("Overwrite")
        .press("n")
        .screen();
    assert_eq!(fs::read_to_string(path("b.csv")).unwrap(), "mine");
    explorer.press(&export("b.csv")).press("y").screen();
    assert!(
        fs::read_to_string(path("b.csv"))
            .unwrap()
            .starts_with("doc,term,count,tf,df,idf,tfidf,weight\n5,owl,1,")
    );
}

#[test]
fn files_that_change_or_vanish_do_no_harm() {
    let folder = tempfile::tempdir().unwrap();
    let corpus = folder.path().join("notes");
    fs::create_dir(&corpus).unwrap();
    fs::write(corpus.join("b.txt"), "red fox").unwrap();
    let mut explorer = on_disk(&corpus);
    fs::write(corpus.join("a.txt"), "blue hen").unwrap();
    fs::write(corpus.join("photo"), [0]).unwrap();
    explorer
        .press("r")
        .shows("Reloaded 2 documents 1 file skipped")
        .shows("b.txt · 2 tokens")
        .press("!")
        .shows("skipped photo");
    fs::rename(&corpus, folder.path().join("away")).unwrap();
    explorer
        .press("⎋r")
        .shows("Nothing changed")
        .press("t")
        .shows("red fox");
    fs::rename(folder.path().join("away"), &corpus).unwrap();
    explorer.press("r").shows("Reloaded 2 documents");
}

#[test]
fn escape_cancels_background_work_and_any_key_resumes_it() {
    let mut explorer = Explorer::sample(SMALL);
    explorer.press("6vvv").arrange();
    explorer.app.handle(&super::key('⎋'));
    explorer.shows("Cancelled").press("j").shows("10 topics");
}

#[test]
fn a_group_that_is_set_aside_is_claimed_by_the_others() {
    let mut explorer = Explorer::on(&["a/x y", "a/x y", "b/z w", "b/z w", "c/z q", "c/z q"]);
    explorer
        .press("6G vv")
        .shows("In c, predicted as b")
        .shows("5 100% 3 z");
}
