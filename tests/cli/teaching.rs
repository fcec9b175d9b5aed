//! The commands that a course uses: `exercise`, `laws`, `which` and a pair's `explain`.

use super::Sandbox;

fn pets() -> Sandbox {
    Sandbox::texts(&[
        "cat cat cat dog",
        "cat cat dog",
        "cat",
        "cat dog fish",
        "owl",
    ])
}

#[test]
fn a_seed_gives_one_hand_out_and_a_key_with_the_same_questions() {
    let sandbox = Sandbox::texts(&[]);
    let sheet = sandbox.run("exercise --seed 7").out;
    assert_eq!(sheet, sandbox.run("exercise --seed 7").out);
    assert_ne!(
        sheet.replace('7', "8"),
        sandbox.run("exercise --seed 8").out
    );
    assert!(!sheet.contains("Answer"));
    let key = sandbox.run("exercise --seed 7 --answers").out;
    assert!(sheet.lines().skip(1).all(|line| key.contains(line)));
    assert!(key.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn an_exercise_is_a_page_and_not_rows() {
    let sandbox = Sandbox::texts(&[]);
    let latex = sandbox.run("exercise --answers --format latex").out;
    assert!(latex.starts_with(r"\documentclass") && latex.ends_with("\\end{document}\n"));
    assert!(!latex.contains(['√', '×', '²', 'Σ', '÷']));
    let markdown = sandbox.run("exercise --format markdown").out;
    assert!(markdown.starts_with("# TF-IDF exercise 1\n"));
    assert!(latex.contains(r"\sqrt{") && latex.contains(r"\frac{"));
    sandbox.refuses("exercise --format csv", 1, &["--answers"]);
    assert_eq!(sandbox.run("exercise --ngrams 2").status, 2);
}

#[test]
fn a_class_gets_the_sheets_and_the_answers_of_its_seeds() {
    let sandbox = Sandbox::texts(&[]);
    let sheets = sandbox.run("exercise --seeds 6-7").out;
    assert!(sheets.starts_with(&sandbox.run("exercise --seed 6").out));
    assert!(sheets.ends_with(&sandbox.run("exercise --seed 7").out));
    let latex = sandbox.run("exercise --seeds 6-7 --format latex").out;
    assert_eq!(
        [r"\documentclass", r"\section*"].map(|command| latex.matches(command).count()),
        [1, 2]
    );
    let rows = sandbox.rows("exercise --seeds 6-7 --answers");
    let key = sandbox.run("exercise --seed 7 --answers").out;
    assert_eq!(rows.len(), 14);
    assert_eq!([&rows[12]["seed"], &rows[12]["question"]], [7, 6]);
    assert!(key.contains(rows[12]["answer"].as_str().unwrap()));
    sandbox.refuses("exercise --seeds 7-6", 2, &["1-30"]);
}

/// 1/4 × log10(5/3) is 0.05546, but 0.25 × 0.22 is 0.055.
#[test]
fn which_accepts_a_number_from_rounded_steps() {
    let line = "which c --doc 1 --term dog --value 0.05500 --preset textbook --top 1";
    assert_eq!(
        pets().pick(line, "tf idf log_base norm value"),
        "relative plain 10 raw 0.055000"
    );
    assert!(pets().run(line).err.contains("0.25 × 0.22"));
}

#[test]
fn a_search_result_is_explained_term_by_term() {
    // The document is (3, 1) and the query (1, 1), so the cosine is 4/√20.
    let line = "explain c --doc 1 --query cat,dog --tf count --idf none";
    assert_eq!(
        pets().pick(line, "step value"),
        "query 0.707107, document 0.948683, product 0.670820, \
         query 0.707107, document 0.316228, product 0.223607, score 0.894427"
    );
}

#[test]
fn an_explained_score_is_that_of_the_search_under_every_preset_and_with_feedback() {
    let pets = pets();
    for flags in [
        "",
        "--preset bm25",
        "--preset gensim",
        "--norm pivoted",
        "--norm l1 --feedback 2",
    ] {
        let found = pets.pick(
            &format!("search c --query cat,dog --top 1 {flags}"),
            "doc score",
        );
        let (doc, score) = found.split_once(' ').unwrap();
        let steps = pets.pick(
            &format!("explain c --doc {doc} --query cat,dog {flags}"),
            "step value",
        );
        assert!(
            steps.ends_with(&format!("score {score}")),
            "{flags}: {steps}"
        );
    }
}

#[test]
fn a_pair_is_explained_down_to_its_distance() {
    // (3, 1) and (2, 1): the cosine is 7/√50.
    let line = "explain c --doc 1 --other 2 --tf count --idf none";
    assert_eq!(
        pets().pick(line, "step value"),
        "dot 7.000000, length_a 3.162278, length_b 2.236068, cosine 0.989949, angle 8.130102, \
         distance 1.000000, distance_l2 0.141778"
    );
    assert_eq!(pets().run("explain c --doc 1").status, 2);
    assert_eq!(
        pets().run("explain c --doc 1 --other 2 --term cat").status,
        2
    );
}

#[test]
fn which_names_a_miscount_and_doubts_a_coincidence() {
    // 1/5 × log10(5/3) is 0.04437, but the document has four tokens.
    let done = pets().run("which c --doc 1 --term dog --preset textbook --value 0.04437");
    assert!(
        done.err
            .contains("L = 5 in place of 4, under the textbook preset")
    );
    // √3 × log2(5/4) is 0.55760.
    let done = pets().run("which c --doc 1 --term cat --value 0.55760");
    assert!(done.out.contains("sqrt") && done.err.contains("No usual formula"));
    // The right number needs no caveat.
    let done = pets().run("which c --doc 1 --term dog --preset textbook --value 0.055462");
    assert!(!done.err.contains("miscount") && !done.err.contains("No usual"));
}

#[test]
fn which_puts_a_usual_formula_before_a_rare_one() {
    // A count of 1 is also a TF of 1 under the log, square root and binary formulas, and under log1p in base 2.
    // log2(5/3) is 0.73697.
    let found = pets().pick("which c --doc 1 --term dog --value 0.73697", "tf");
    assert!(
        found.starts_with("count, log, log1p, binary, sqrt"),
        "{found}"
    );
}

#[test]
fn the_laws_have_the_exponents_of_a_made_corpus() {
    // The counts are 6/rank.
    let zipf = Sandbox::texts(&["a a a a a a b b b c c"]).pick("laws c", "law exponent");
    assert!(zipf.starts_with("zipf -1.000000"), "{zipf}");
    // Every token is a new term.
    let heaps = Sandbox::texts(&["a b c", "d e"]).pick("laws c", "law exponent");
    assert!(heaps.ends_with("heaps 1.000000"), "{heaps}");
    let points = Sandbox::texts(&["a a b"]).pick("laws c --points", "law x y");
    assert_eq!(
        points,
        "zipf 1 2, zipf 2 1, heaps 1 1, heaps 2 1, heaps 3 2"
    );
}
