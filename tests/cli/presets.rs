//! Each preset against its tool's definition, worked out by hand beside the test.

use super::Sandbox;

/// In the first text, x has c = 3 and df = 1, y has c = 1 and df = 2, and L = 4. The last text is empty.
const TEXTS: [&str; 5] = ["x x x y", "y z", "z", "z", ""];

#[track_caller]
fn assert_weights(flags: &str, expected: [f64; 2]) {
    let rows = Sandbox::texts(&TEXTS).rows(&format!("terms c --doc 1 {flags}"));
    assert_eq!(rows.len(), 2);
    for (term, expected) in ["x", "y"].into_iter().zip(expected) {
        let row = rows.iter().find(|row| row["term"] == term).unwrap();
        let weight = row["weight"].as_f64().unwrap();
        assert!(
            (weight - expected).abs() < 1e-12,
            "{term}: {weight} is not {expected}"
        );
    }
}

#[test]
fn gensim_takes_binary_logarithms_and_unit_length() {
    let x = 3.0 * 5_f64.log2();
    let y = 2.5_f64.log2();
    assert_weights("--preset gensim", [x / x.hypot(y), y / x.hypot(y)]);
}

#[test]
fn quanteda_takes_counts_and_common_logarithms() {
    assert_weights("--preset quanteda", [3.0 * 5_f64.log10(), 2.5_f64.log10()]);
}

#[test]
fn spark_adds_one_above_and_below() {
    assert_weights("--preset spark", [3.0 * 3_f64.ln(), 2_f64.ln()]);
}

#[test]
fn the_textbook_counts_an_empty_document_and_tidytext_does_not() {
    assert_weights(
        "--preset textbook",
        [0.75 * 5_f64.log10(), 0.25 * 2.5_f64.log10()],
    );
    assert_weights("--preset tidytext", [0.75 * 4_f64.ln(), 0.25 * 2_f64.ln()]);
}

#[test]
fn bm25_counts_only_documents_with_terms() {
    // N = 4 and mean L = 8/4, so k1(1 − b + b L/mean L) = 1.2 × (0.25 + 0.75 × 2) = 2.1.
    let x = 3.0 / 5.1 * (1.0_f64 + 3.5 / 1.5).ln();
    let y = 1.0 / 3.1 * 2_f64.ln();
    assert_weights("--preset bm25", [x, y]);

    let sandbox = Sandbox::texts(&TEXTS);
    let steps = sandbox.rows("explain c --doc 1 --term x --preset bm25");
    assert!(
        steps[2]["working"]
            .as_str()
            .unwrap()
            .starts_with("1 of 4 documents")
    );
    assert!((steps[6]["value"].as_f64().unwrap() - x).abs() < 1e-12);
    assert_eq!(
        sandbox.pick("search c --query x --preset bm25", "score"),
        format!("{x:.6}")
    );
}

#[test]
fn which_finds_a_preset_that_leaves_out_empty_documents() {
    // 0.75 × ln 4
    let found = Sandbox::texts(&TEXTS).pick(
        "which c --doc 1 --term x --value 1.039721",
        "tf idf log_base",
    );
    assert!(found.starts_with("relative plain e,"), "{found}");
}

#[test]
fn augmented_and_guarded_where_they_are_not_one() {
    assert_weights(
        "--tf augmented --idf none --norm raw",
        [1.0, 0.5 + 0.5 / 3.0],
    );
    assert_weights(
        "--tf binary --idf guarded --norm raw",
        [2.5_f64.ln(), (5.0_f64 / 3.0).ln()],
    );
    // In both of two documents: ln(2/3).
    let sandbox = Sandbox::texts(&["x", "x"]);
    assert_eq!(sandbox.pick("vocab c --idf guarded", "idf"), "-0.405465");
}
