//! Other variants than the norms, the judged queries and feedback.

use insta::assert_snapshot;

use super::{Explorer, PETS, SMALL, WIDE};
use crate::base::Progress;
use crate::settings::Settings;
use crate::tui::state::Tab;

#[test]
fn the_variants_and_the_queries_at_both_sizes() {
    for size in [SMALL, WIDE] {
        for (name, script) in [
            ("vary_tf", "2m→"),
            ("queries", "2V"),
            ("queries_by_idf", "2mmV++"),
            ("pivoted", "2<<"),
        ] {
            assert_snapshot!(
                format!("{name}_{}", size.width),
                Explorer::sample(size).press(script).screen()
            );
        }
    }
}

#[test]
fn a_small_screen_has_a_view_for_the_shares_by_length() {
    assert_snapshot!(
        "by_length_80",
        Explorer::sample(SMALL).press("2<vv").screen()
    );
}

#[test]
fn the_arrows_reach_every_variant() {
    let mut explorer = Explorer::sample(SMALL);
    explorer.press("2mmm").shows("preset 1-3 of 8");
    explorer.press("v").shows("default textbook sklearn");
    explorer.press("V→→→→→").shows("quanteda spark bm25");
    explorer.press("→").shows("no further preset");
    explorer.press("m").shows("raw L1 L2 (cosine)");
}

#[test]
fn feedback_shows_the_words_that_it_added() {
    let mut explorer = Explorer::on(&["comet tail", "tail orbit", "soup"]);
    explorer
        .press("fcomet⏎+")
        .shows("Feedback from 1 document added tail.");
    // Most commands refuse the flag, so it is not in the line that they share.
    let note = explorer.app.parting_note("").unwrap();
    assert!(
        note.contains("--idf plain\n") && note.ends_with("add: --feedback 1"),
        "{note}"
    );
    explorer.press("--").shows("Feedback is off.");
}

#[test]
fn a_corpus_without_queries_says_how_to_give_some() {
    Explorer::on(&PETS).press("2V").shows("no judged queries");
}

#[test]
fn the_given_files_are_evaluated_and_never_written() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path
    };
    let mut settings = Settings::default();
    settings.corpus.paths = vec![write("lines.txt", "owl\nowl\ncat\n")];
    settings.corpus.judged.queries = Some(write("q.tsv", "a\towl\n"));
    let qrels = write("qrels.tsv", "a\t2\t1\n");
    settings.corpus.judged.qrels = Some(qrels.clone());
    let model = settings.load(&Progress::default()).unwrap();
    assert!(
        settings
            .ensure_not_input(&qrels, Some(&model.corpus))
            .is_err()
    );
    // The relevant line is second: 1/2, 1/10, 1/log₂3 and 1.
    let mut explorer = Explorer::open(settings, Tab::Norms, SMALL);
    explorer.press("V").shows("L2 0.500 0.100 0.631 1.000");
}

#[test]
fn a_row_of_the_table_by_length_exports_its_own_band() {
    let mut explorer = Explorer::sample(SMALL);
    // Reversed, the list starts with the longest documents, under each of the three norms.
    let csv = super::exported(explorer.press("2VVS"), "a.csv");
    let length = |line: &str| line.split(',').nth(1).unwrap().parse().unwrap();
    let lengths: Vec<f64> = csv.lines().skip(1).map(length).collect();
    assert_eq!(lengths.len(), 30);
    assert!(lengths.is_sorted_by(|a, b| a >= b), "{csv}");
}
