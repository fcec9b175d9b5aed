//! The lesson as a lecturer gives it, and the worked numbers of Pair and Matrix.

use insta::assert_snapshot;

use super::{Explorer, PETS, SMALL, exported};
use crate::base::Choice;
use crate::weighting::{Idf, Tf};

/// The lesson, turned to a step.
fn at_step(step: usize) -> Explorer {
    let mut lesson = Explorer::lesson(SMALL);
    lesson.press(&"→".repeat(step - 1));
    lesson
}

#[test]
fn the_tf_changes_in_the_header_and_changes_back() {
    let mut lesson = at_step(6);
    lesson.shows("c/L × log10(N/df)");
    lesson
        .press("→")
        .shows("c × log10(N/df)")
        .shows("The TF is now c,");
    // 3×5 × log10(7/5)² + 1×5 × log10(7/3)², which Pair must show too.
    lesson
        .shows("farm 65 »0.997")
        .press("⏎")
        .shows("Score [raw 0.997]");
    lesson
        .press("7←")
        .shows("c/L × log10(N/df)")
        .shows("The TF is c/L again.");
    // A TF that the user has chosen stays, in both directions.
    lesson
        .press("t→")
        .shows("(1 + log10 c)")
        .press("←")
        .shows("(1 + log10 c)");
}

#[test]
fn the_finale_has_three_winners_and_norms_agrees() {
    let mut lesson = at_step(11);
    lesson.shows("Three norms, three winners.");
    lesson.press("2").shows("farm shout kitten");
    lesson
        .press("7→")
        .shows("The end")
        .press("→")
        .shows("The lesson is over.");
}

#[test]
fn the_length_step_keeps_its_word_on_the_tf_and_follows_the_norm() {
    let mut lesson = at_step(7);
    lesson
        .press("↓")
        .shows("The TF is now c,")
        .shows("count × plain")
        .shows("normalised: L2");
    lesson.press("n").shows("normalised: L1").shows("“shout”");
}

#[test]
fn a_query_names_the_word_that_it_drops() {
    at_step(10)
        .press("fcat unicorn⏎")
        .shows("Dropped:")
        .shows("For “");
}

#[test]
fn the_slope_takes_the_winner_from_that_of_l2_to_that_of_raw() {
    let mut lesson = at_step(11);
    lesson.press("v>>>>>").shows("slope of 1, “kitten” wins,");
    lesson
        .press(&"<".repeat(20))
        .shows("slope of 0, “farm” wins,");
}

#[test]
fn an_answer_waits_for_its_key() {
    let mut lesson = at_step(1);
    assert!(!lesson.screen().contains("By the cosine"));
    lesson.press("a").shows("By the cosine,").shows("“kitten”.");
    assert!(!lesson.press("→←").screen().contains("By the cosine"));
}

#[test]
fn every_answer_fits_a_projector() {
    let mut lesson = at_step(1);
    for _ in 0..12 {
        let screen = lesson.press("a").screen();
        assert!(!screen.contains("more ↓"), "{screen}");
        lesson.press("→");
    }
}

#[test]
fn a_word_of_every_document_does_not_flatten_the_arrows() {
    let mut lesson = at_step(5);
    lesson.press("g").shows("For “the”:");
    lesson.press("→→→").shows("Keep only “cat” and “dog”,");
}

#[test]
fn a_negative_idf_keeps_its_sign() {
    // 4 × log10(7/8) and 3 × log10(7/6).
    let mut lesson = at_step(8);
    lesson
        .press("iiiifthe cat⏎")
        .shows("raw: (-0.232, 0.201)")
        .shows("puppy -0.232");
    lesson.press("fthe the⏎").shows("Those are the same term;");
}

#[test]
fn the_steps_with_pictures_export_their_numbers() {
    let heading = |step| {
        exported(&mut at_step(step), "step.csv")
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(heading(8), "doc,divisor,cat,dog");
    assert_eq!(heading(9), "doc,cosine,overall_cosine");
    assert_eq!(heading(11), "doc,tokens,raw,l1,l2");
}

#[test]
fn bm25_is_tuned_live() {
    let mut lesson = at_step(4);
    lesson.press("+").shows("This key tunes the bm25 TF.");
    // With b = 0 the TF of a count of 3 is 3/(3 + 1.4).
    lesson
        .press("v+<<<")
        .shows("k1 = 1.4; b = 0")
        .shows("▶ bm25 0.682");
    lesson.press("<").shows("b from 0 to 1.");
    lesson
        .press("g↓↓")
        .shows("▶ log 1.477")
        .shows("(1 + log10 c) ×");
}

#[test]
fn a_typed_corpus_is_taught_saved_and_taken_back() {
    let mut lesson = at_step(8);
    lesson
        .press("Cred fox⏎red hen⏎blue whale⏎⏎")
        .shows("1/11")
        .shows("N = 3 documents");
    lesson.press("q").shows("will be lost.").press("n");
    assert_eq!(
        exported(&mut lesson, "texts.txt"),
        "red fox\nred hen\nblue whale\n"
    );
    assert!(!lesson.press("q").screen().contains("will be lost"));
    lesson.press("u").shows("N = 2 documents");
    lesson.press("uu").shows("N = 7 documents").shows("tabby");
}

#[test]
fn the_second_views_and_the_end() {
    for (name, step) in [
        ("every_tf", 4),
        ("every_idf", 5),
        ("distance", 9),
        ("pivoting", 11),
    ] {
        assert_snapshot!(name, at_step(step).press("v").screen());
    }
    assert_snapshot!("end", at_step(12).screen());
}

#[test]
fn pair_works_out_its_cosine_and_distance() {
    // Under plain counts, the vectors are (3, 1) and (2, 1).
    let mut explorer = Explorer::on(&PETS);
    explorer
        .press("I3")
        .shows("Cosine 7 ÷ (3.162×2.236) = 0.990,")
        .shows("Distance raw 1,");
    explorer.press("v").shows("A·B 7.000 3×2 + 1×1");
}

#[test]
fn a_small_heat_map_shows_its_numbers() {
    // 7/√50 and 3/√10.
    Explorer::on(&PETS)
        .press("I5v")
        .shows("[1.000] 0.990 0.949");
}

#[test]
fn vocabulary_fits_zipf_and_heaps() {
    // The counts are 6/rank.
    let mut explorer = Explorer::on(&["a a a a a a b b b c c"]);
    explorer
        .press("4VV")
        .shows("Zipf's law: count ≈ 6.000 × rank^-1.000")
        .shows("R² = 1.000,");
    // Every token is a new term.
    let mut explorer = Explorer::on(&["a b c", "d e"]);
    explorer
        .press("4V")
        .shows("Heaps' law: terms ≈ 1.000 × tokens^1.000");
}

#[test]
fn every_curve_is_named_on_a_projector_whichever_is_chosen() {
    let tfs: Vec<String> = Tf::all().map(Choice::name).collect();
    let idfs: Vec<String> = Idf::all().map(Choice::name).collect();
    // The lesson starts on the second TF and the first IDF.
    for (step, key, names, start, at_once) in [(4, "t", tfs, 1, 3), (5, "i", idfs, 0, 8)] {
        let mut lesson = at_step(step);
        lesson.press("v");
        for chosen in start + 1..=start + names.len() {
            let screen = lesson.press(key).screen();
            // The chart has the right half, below the header.
            let chart: String = screen
                .lines()
                .skip(3)
                .flat_map(|line| line.chars().skip(38))
                .collect();
            let drawn = names.chunks(at_once).nth(chosen % names.len() / at_once);
            for name in drawn.unwrap() {
                assert!(chart.contains(name), "no {name} in\n{screen}");
            }
        }
    }
}

#[test]
fn the_axes_are_not_two_terms_that_always_go_together() {
    // Every text has "i", "like" and "tea" equally often.
    Explorer::lesson(SMALL)
        .press("CI like green tea⏎I like black tea⏎coffee⏎⏎→→→→→→→")
        .shows("Keep only “i” and “green”,");
}
