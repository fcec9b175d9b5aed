//! Published figures, and arithmetic that is written out beside the test.

use super::Sandbox;

/// scikit-learn's user guide, "Tf–idf term weighting".
#[test]
fn the_count_matrix_of_the_scikit_learn_guide() {
    let sandbox = Sandbox::with(&[(
        "t.csv",
        "term,a,b,c,d,e,f\nt1,3,2,3,4,3,3\nt2,0,0,0,0,2,0\nt3,1,0,0,0,0,2\n",
    )]);
    assert_eq!(
        sandbox.pick("terms --counts t.csv --doc a --preset sklearn", "weight"),
        "0.851513, 0.524333"
    );
    assert_eq!(
        sandbox.pick(
            "terms --counts t.csv --doc a --preset sklearn --idf shifted",
            "weight"
        ),
        "0.819410, 0.573208"
    );
}

/// Manning, Raghavan and Schütze, *Introduction to Information Retrieval*, example 6.4, which prints 0.999 and 0.888.
#[test]
fn the_three_novels_of_the_information_retrieval_book() {
    let sandbox = Sandbox::with(&[(
        "t.csv",
        "term,SaS,PaP,WH\naffection,115,58,20\njealous,10,7,11\ngossip,2,0,6\n",
    )]);
    let scores: Vec<f64> = sandbox
        .rows("similar --counts t.csv --doc SaS --smart nnc")
        .iter()
        .map(|row| row["score"].as_f64().unwrap())
        .collect();
    assert!(
        (scores[0] - 0.999).abs() < 1e-3 && (scores[1] - 0.888).abs() < 1e-3,
        "{scores:?}"
    );
}

#[test]
fn a_query_takes_its_own_smart_code_and_the_collections_df() {
    let sandbox = Sandbox::with(&[("t.csv", "term,d,df\nrare,10,10\nusual,1,100\n")]);
    // The document is (2, 1)/√5 and the query (2, 1), so the score is √5.
    assert_eq!(
        sandbox.pick(
            r#"search --counts t.csv --corpus-size 1000 --smart lnc.ltn --query "Rare usual""#,
            "score"
        ),
        "2.236068"
    );
}

#[test]
fn every_tf_and_idf_follows_its_definition() {
    // For x in the first text: c = 4, L = 6, max c = 4, mean c = 2, mean L = 2.5, df = 1, N = 4.
    let sandbox = Sandbox::texts(&["x x x x y z", "y", "y", "y z"]);
    let value = |flags: String, step: usize| {
        sandbox.rows(&format!("explain c --doc 1 --term x --log-base 2 {flags}"))[step]["value"]
            .as_f64()
            .unwrap()
    };
    let tfs = [
        ("count", 4.0),
        ("relative", 4.0 / 6.0),
        ("log", 3.0),
        ("log1p", 5_f64.log2()),
        ("sqrt", 2.0),
        ("binary", 1.0),
        ("augmented", 1.0),
        ("log-average", 1.5),
        (
            "bm25 --k1 2 --b 0.5",
            4.0 / (4.0 + 2.0 * (0.5 + 0.5 * 6.0 / 2.5)),
        ),
    ];
    let idfs = [
        ("plain", 2.0),
        ("smooth", 2.5_f64.log2() + 1.0),
        ("shifted", 3.0),
        ("laplace", 2.5_f64.log2()),
        ("guarded", 1.0),
        ("probabilistic", 3_f64.log2()),
        ("bm25", (1.0_f64 + 3.5 / 1.5).log2()),
        ("none", 1.0),
    ];
    tfs.iter().for_each(|(name, tf)| {
        assert!(
            (value(format!("--tf {name}"), 1) - tf).abs() < 1e-12,
            "{name}"
        )
    });
    idfs.iter().for_each(|(name, idf)| {
        assert!(
            (value(format!("--idf {name}"), 3) - idf).abs() < 1e-12,
            "{name}"
        )
    });
}

#[test]
fn the_scikit_learn_call_is_given_only_when_it_is_exact() {
    let call = |texts: &[&str], flags: &str| {
        let rows = Sandbox::texts(texts).rows(&format!("info c {flags}"));
        rows.iter()
            .find(|row| row["item"] == "scikit-learn")
            .unwrap()["value"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(call(&["aa"], "--preset sklearn"), "TfidfVectorizer()");
    assert_eq!(
        call(
            &["aa bb", "aa", "cc"],
            "--preset sklearn --tf log --norm raw --ngrams 1-2 --min-df 50%"
        ),
        "TfidfVectorizer(sublinear_tf=True, norm=None, ngram_range=(1, 2), min_df=2)"
    );
    assert!(
        call(&["aa"], "--preset textbook").starts_with("no exact call")
            && call(&["can’t"], "").contains("--tokens sklearn")
    );
}

#[test]
fn bad_count_tables_name_the_cell() {
    for (table, mentions) in [
        (
            "term,a,b\ncar,1,-2\n",
            ["line 2", "\"-2\" for car in column b"],
        ),
        ("term,a\ncar,1.000\n", ["line 2", "1.000"]),
        ("term,a\ncar,1\ncar,2\n", ["line 3", "two rows"]),
        (
            "term,a,b,df\ncar,1,1,1\n",
            ["df of car", "2 of the table's"],
        ),
        (
            "term,a,b\ncar,1,2\nbus,3,0\nTotal,4,2\n",
            ["last row", "totals"],
        ),
    ] {
        Sandbox::with(&[("t.csv", table)]).refuses("terms --counts t.csv", 1, &mentions);
    }
    let sandbox = Sandbox::with(&[("t.csv", "Counts\n\n;a;b\nCar;1,200;\nbus;2E+1;3.0\n")]);
    assert_eq!(
        sandbox.pick("vocab --counts t.csv", "term count df"),
        "car 1200 1, bus 23 2"
    );
}

#[test]
fn a_constant_is_refused_unless_some_formula_of_the_command_has_it() {
    let sandbox = Sandbox::texts(&["a a b", "a c", "b c c"]);
    for line in [
        "docs c --k1 2",
        "docs c --preset bm25 --tf log --b 0",
        "norms c --vary idf --b 0",
        "exercise --k1 2",
    ] {
        sandbox.refuses(line, 1, &["cannot apply", "--preset bm25"]);
    }
    sandbox.refuses("norms c --vary tf --slope 0.5", 1, &["--norm pivoted"]);
    for line in [
        "docs c --tf bm25 --k1 2",
        "norms c --vary tf --k1 2",
        "norms c --vary preset --b 0",
        "which c --doc 1 --term a --value 1 --k1 2",
    ] {
        assert_eq!(sandbox.run(line).status, 0, "{line}");
    }
}

#[test]
fn variants_keep_the_lists_of_replace_and_of_a_saved_model() {
    let sandbox = Sandbox::with(&[
        ("moons.csv", "word,lemma\nthe,moon\nof,moon\n"),
        ("stops", "the"),
    ]);
    assert_eq!(
        sandbox.pick(
            "classify --replace moons.csv --vary stem=english",
            "accuracy"
        ),
        sandbox.pick(
            "classify --replace moons.csv --stem english --vary norm=l2",
            "accuracy"
        )
    );
    let expected = sandbox.pick("norms --stop-words stops --vary tf", "length_ratio");
    sandbox.run("export --stop-words stops --output m.tfidf");
    std::fs::remove_file(sandbox.path().join("stops")).unwrap();
    assert_eq!(
        sandbox.pick("norms --model m.tfidf --vary tf", "length_ratio"),
        expected
    );
}
