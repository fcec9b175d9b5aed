//! `evaluate`, `--feedback` and `--vary`.

use super::Sandbox;

const COUNTS: &str = "--tf count --idf none";
const FILES: &str = "--queries q.tsv --qrels qrels";

/// For "cat", raw ranks 1, 2, 3 and L2 ranks 3, 1, 2. Both "owl" texts tie.
fn judged(qrels: &str) -> Sandbox {
    let sandbox = Sandbox::texts(&[
        "cat cat cat dog dog dog",
        "cat cat fox fox fox",
        "cat",
        "owl",
        "owl",
    ]);
    sandbox.write("q.tsv", "a\t\"cat*\nb\towl\nc\tzebra\nd\tdog\n");
    sandbox.write("qrels", qrels);
    sandbox
}

#[test]
fn grades_ties_and_queries_that_find_nothing_count_as_in_trec_eval() {
    let sandbox = judged("a 0 3 2\na 0 1 -1\na 0 gone 1\nb 0 5 1\nc 0 1 1\nd 0 1 0\nz 0 1 1\n");
    let line = format!("evaluate c {FILES} {COUNTS} --vary norm=raw,l2");
    // Query a finds one of its two documents, b its only one in second place, and c none. d has none to find.
    let ideal = 2.0 + 1.0 / 3_f64.log2();
    let row = |norm: &str, rank: f64| {
        let map = (1.0 / rank / 2.0 + 0.5) / 3.0;
        let ndcg = (2.0 / (rank + 1.0).log2() / ideal + 1.0 / 3_f64.log2()) / 3.0;
        format!("{norm} {map:.6} 0.066667 {ndcg:.6} 0.500000")
    };
    assert_eq!(
        sandbox.pick(&line, "norm map p_10 ndcg_10 recall_100"),
        format!("{}, {}", row("raw", 3.0), row("l2", 1.0))
    );
    let remarks = sandbox.run(&line).err;
    for remark in [
        "never found (1 id): gone",
        "left out (1 id): d",
        "left out (1 id): z",
        "cannot be told apart from raw",
    ] {
        assert!(remarks.contains(remark), "{remarks}");
    }
    let per_query = sandbox.pick(&format!("{line} --per-query"), "query norm map");
    assert!(per_query.starts_with("a raw 0.166667, a l2 0.500000, b raw 0.500000"));
}

#[test]
fn a_beir_collection_is_read_as_it_comes() {
    let sandbox = Sandbox::with(&[
        (
            "corpus.jsonl",
            "{\"_id\": \"2\", \"text\": \"cat\"}\n{\"_id\": \"1\", \"text\": \"owl\"}\n",
        ),
        (
            "queries.jsonl",
            "{\"_id\": \"7\", \"text\": \"owl\", \"metadata\": {}}\n",
        ),
        ("test.tsv", "query-id\tcorpus-id\tscore\n7\t1\t1\n"),
        ("other.csv", "doc_id,text\n2,cat\n1,owl\n"),
    ]);
    let files = "--queries queries.jsonl --qrels test.tsv --vary norm=l2";
    let line = format!("evaluate corpus.jsonl {files}");
    assert_eq!(sandbox.pick(&line, "map"), "1.000000");
    sandbox.refuses(
        &format!("evaluate other.csv {files}"),
        1,
        &["--id-column doc_id"],
    );
}

#[test]
fn what_cannot_be_evaluated_is_refused() {
    let line = format!("evaluate c {FILES}");
    judged("x 0 1 1").refuses(&line, 1, &["a, b, c, d", "--qrels has x"]);
    judged("a 0 gone 1").refuses(&line, 1, &["gone", "1, 2, 3"]);
    judged("a 0 1 1\na 0 1 2").refuses(&line, 1, &["both 1 and 2"]);
    let sandbox = judged("a 0 1 1");
    sandbox.refuses("evaluate c", 1, &["--queries", "--qrels"]);
    sandbox.refuses("evaluate c --queries q.tsv", 2, &["--qrels"]);
    sandbox.refuses(&format!("docs c {FILES}"), 1, &["cannot apply"]);
    sandbox.refuses("docs c --feedback 1", 1, &["cannot apply"]);
    sandbox.refuses("norms c --vary tf --tf log", 1, &["--tf cannot apply"]);
    sandbox.refuses("norms c --vary tf=log,cube", 2, &["cube", "sqrt"]);
    sandbox.refuses("norms c --vary preset --chunk 2", 1, &["--tokens"]);
}

#[test]
fn feedback_is_rocchios_formula() {
    let sandbox = Sandbox::texts(&["comet comet comet tail tail tail tail", "tail", "soup"]);
    let line = format!("search c --query comet --feedback 1 {COUNTS}");
    // The query (1, 0) gains three quarters of (0.6, 0.8).
    let length = 1.45_f64.hypot(0.6);
    let first = (1.45 * 0.6 + 0.6 * 0.8) / length;
    assert_eq!(
        sandbox.pick(&line, "doc score"),
        format!("1 {first:.6}, 2 {:.6}", 0.6 / length)
    );
    assert_eq!(
        sandbox.run(&line).err,
        "Feedback from 1 document added tail.\n"
    );
}

#[test]
fn a_variant_gives_what_its_flag_gives() {
    let sandbox = Sandbox::texts(&["a cat's a cat", "a dog's a dog", "cat dog dog", "", "a b"]);
    for (flag, values, others) in [
        ("preset", ["sklearn", "bm25"], ""),
        ("preset", ["default", "sklearn"], "--norm l1"),
        ("tf", ["bm25", "count"], "--preset sklearn"),
        ("idf", ["none", "plain"], "--smart lnc.ltc"),
    ] {
        let line = format!(
            "compare c --doc 1 --vary {flag}={} {others}",
            values.join(",")
        );
        for value in values {
            let alone = format!("similar c --doc 1 --{flag} {value} {others}");
            let column = sandbox.pick(&line, &format!("{value} {value}_score"));
            assert_eq!(
                column.replace(", null null", ""),
                sandbox.pick(&alone, "other score")
            );
        }
    }
}

#[test]
fn the_figure_has_a_curve_for_each_variant() {
    let figure = Sandbox::texts(&[])
        .run("evaluate --vary tf=sqrt,binary --format svg")
        .out;
    for text in [
        "Precision by recall",
        "sqrt",
        "binary",
        "12 queries",
        "The TF varies",
    ] {
        assert!(figure.contains(text), "{text}");
    }
}

#[test]
fn one_query_tells_no_variants_apart() {
    let said = judged("b 0 4 1").run(&format!("evaluate c {FILES}")).err;
    assert!(
        said.contains("cannot be told apart from L1 or L2"),
        "{said}"
    );
    // Without a norm, every TF that grows with the count puts the second text first. Binary does not.
    let sandbox = Sandbox::texts(&["cat", "cat cat", "owl"]);
    sandbox.write("q.tsv", "a\tcat\n");
    sandbox.write("qrels", "a 0 2 1");
    let line = format!("evaluate c {FILES} --norm raw --vary tf=count,log,sqrt,binary");
    let said = sandbox.run(&line).err;
    assert!(
        said.contains("cannot be told apart from TF log, TF sqrt or TF binary."),
        "{said}"
    );
}

#[test]
fn the_verdict_and_the_figure_say_whether_feedback_helped() {
    let sandbox = Sandbox::texts(&["comet tail", "tail", "soup"]);
    sandbox.write("q.tsv", "a\tcomet\n");
    sandbox.write("qrels", "a 0 1 1\na 0 2 1");
    // The query alone finds one of its two documents.
    let line = format!("evaluate c {FILES} --vary norm=l2 --feedback 1");
    let said = sandbox.run(&line).err;
    assert!(
        said.contains(
            "it has 0.500; feedback wins 1 and loses 0, and the difference may be chance."
        ),
        "{said}"
    );
    assert!(
        sandbox
            .run(&format!("{line} --format svg"))
            .out
            .contains("0.500;")
    );
}

#[test]
fn a_query_with_the_id_of_a_document_is_named() {
    let sandbox = Sandbox::texts(&["red fox", "red hen"]);
    sandbox.write("q.tsv", "1\tred fox\nq2\then\n");
    sandbox.write("r.txt", "1 0 2 1\nq2 0 2 1\n");
    let said = sandbox.run("evaluate c --queries q.tsv --qrels r.txt").err;
    assert!(said.contains("not in BEIR (1 id): 1\n"), "{said}");
}

#[test]
fn a_grid_gives_what_its_flags_give_with_the_last_part_changing_fastest() {
    let sandbox = Sandbox::texts(&[]);
    let mut expected = Vec::new();
    for (stem, flag) in [("none", ""), ("english", "--stem english")] {
        for b in [0.0, 0.5] {
            let map = sandbox.pick(
                &format!("evaluate --vary preset=bm25 {flag} --b {b}"),
                "map",
            );
            expected.push(format!("{stem} {b:.6} {map}"));
        }
    }
    let line = "evaluate --vary stem --vary b=0,0.5 --vary preset=bm25";
    assert_eq!(sandbox.pick(line, "stem b map"), expected.join(", "));
}

#[test]
fn a_part_that_cannot_vary_is_refused() {
    let sandbox = Sandbox::texts(&[]);
    for (line, mention) in [
        ("evaluate --vary slope", "--norm pivoted"),
        ("terms --slope 0.5", "--norm pivoted"),
        ("evaluate --vary k1", "--preset bm25"),
        ("evaluate --vary tf --vary tf=log", "twice"),
        ("evaluate --vary stem --stem english", "--stem cannot apply"),
        ("evaluate --vary stem=none,elvish", "elvish"),
        (
            "evaluate --vary tf --vary idf --vary preset --vary norm",
            "1,728 variants",
        ),
        ("norms --vary stem", "evaluate and classify"),
        ("classify --vary norm --by-group", "cannot apply"),
    ] {
        sandbox.refuses(line, 1, &[mention]);
    }
}

/// The bands are the documents 3, 4, 5, 2 and 1. Query a takes two documents, and b one.
#[test]
fn each_band_has_its_share_of_the_relevant_and_of_the_retrieved() {
    let sandbox = judged("a 0 3 1\na 0 1 1\nb 0 5 1\n");
    let line = format!("evaluate c {FILES} {COUNTS} --vary norm=raw,l2 --by-length");
    let rows = sandbox.rows(&line);
    let thirds = |column: &str| -> Vec<u8> {
        let shares = rows.iter().map(|row| row[column].as_f64().unwrap());
        shares.map(|share| (share * 3.0).round() as u8).collect()
    };
    assert!(sandbox.pick(&line, "tokens").starts_with("1, 1, 1, 5, 6,"));
    assert_eq!(thirds("relevant")[..5], [1, 0, 1, 0, 1]);
    assert_eq!(thirds("retrieved"), [0, 1, 0, 1, 1, 1, 1, 0, 0, 1]);
    let said = sandbox.run(&line).err;
    assert!(
        said.contains("L2 follows relevance most closely: 33%") && said.contains("67% under raw"),
        "{said}"
    );
    assert!(
        sandbox
            .run(&format!("{line} --format svg"))
            .out
            .contains("tokens (log scale)")
    );
}

/// Only stems link the new texts to the corpus. Six wins and no loss have a p-value of 2/64.
#[test]
fn classifiers_are_compared_on_the_labelled_new_documents() {
    let sandbox = Sandbox::with(&[
        (
            "old.csv",
            "text,label\ncats purr,cat\ndogs bark,dog\n".to_owned(),
        ),
        (
            "new.csv",
            format!("text,label\n{}", "one cat,cat\none dog,dog\n".repeat(3)),
        ),
    ]);
    let line = "classify old.csv --new new.csv --vary stem";
    // Wilson's interval of 0 in 6 ends at z²/(6 + z²).
    assert_eq!(
        sandbox.pick(line, "stem accuracy low high p_value"),
        "none 0.000000 0.000000 0.390334 0.031250, english 1.000000 0.609666 1.000000 null"
    );
    assert!(sandbox.run(line).err.contains("stem english wins"));
}

/// The corpus's L2 lengths are 5 and 1, so the pivot is 3, whatever the length of a query or a new document.
#[test]
fn queries_and_new_documents_take_the_pivot_of_the_corpus() {
    let sandbox = Sandbox::texts(&["a a a b b b b", "a"]);
    sandbox.write("new/1", "b b b b b b b");
    let pivoted = format!("{COUNTS} --norm pivoted --slope 0.5");
    assert_eq!(
        sandbox.pick(&format!("terms c --new new {pivoted}"), "weight"),
        "1.400000"
    );
    // 1/2 × 4/4
    assert_eq!(
        sandbox.pick(&format!("search c --query b {pivoted}"), "score"),
        "0.500000"
    );
    let steps = sandbox.pick(
        &format!("explain c --doc 1 --term b {pivoted}"),
        "step value",
    );
    assert!(steps.ends_with("length 5.000000, pivot 3.000000, norm 4.000000, weight 1.000000"));
}
