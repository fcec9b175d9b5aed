//! `phrases` and `topics`.

use super::Sandbox;

const SEA: &str = "The blue whale and the squid are in the ocean.";
const SKY: &str = "The comet and the north star are in the sky.";

fn by_year() -> Sandbox {
    let rows = format!(
        "year,text\n1990,{SEA}\n1990,{SEA}\n2000,{SEA}\n2000,{SKY}\n2010,{SKY}\n2010,So it is.\n"
    );
    Sandbox::with(&[("t.csv", rows)])
}

#[test]
fn phrases_are_given_for_documents_and_for_groups() {
    let sandbox = by_year();
    let done = sandbox.run("phrases t.csv --doc 4 --top 1 --format csv");
    assert!(
        done.out
            .starts_with("doc,phrase,count,score\n4,north star,1,"),
        "{}",
        done.out
    );
    assert!(done.err.contains("stop list for english"), "{}", done.err);
    let rows = sandbox.rows("phrases t.csv --group-column year --by-group --top 1");
    assert_eq!(
        [&rows[0]["group"], &rows[0]["phrase"]],
        ["1990", "blue whale"]
    );
    assert_eq!(rows[0]["count"], 2);
}

#[test]
fn what_cannot_apply_is_refused() {
    let sandbox = by_year();
    sandbox.refuses("phrases t.csv --tokens chars", 1, &["--tokens chars"]);
    sandbox.refuses("phrases t.csv --by-group", 1, &["--group-column"]);
    sandbox.refuses("topics t.csv --by-group", 1, &["--group-column"]);
    sandbox.refuses("topics t.csv --count 6", 1, &["5 passages", "fewer"]);
}

#[test]
fn a_groups_shares_are_those_of_its_words() {
    // Both sentences have ten words.
    let rows = by_year().rows("topics t.csv --count 2 --group-column year --by-group");
    let shares: Vec<f64> = rows
        .iter()
        .map(|row| row["share"].as_f64().unwrap())
        .collect();
    assert_eq!(shares, [1.0, 0.0, 0.5, 0.5, 0.0, 1.0]);
}

#[test]
fn topics_say_what_they_leave_out_and_how_far_they_hold() {
    let done = by_year().run("topics t.csv --count 2 --drop-term squid --format csv");
    assert!(
        done.out.contains("blue whale, ocean") && !done.out.contains("squid"),
        "{}",
        done.out
    );
    assert!(
        done.err.contains("to 1 document: 6")
            && done.err.contains("other seeds, topics 1 and 2 hold."),
        "{}",
        done.err
    );
}

#[test]
fn the_figure_has_a_panel_for_each_topic_over_ordered_groups_and_otherwise_bars() {
    let sandbox = by_year();
    let panels = sandbox
        .run("topics t.csv --count 2 --group-column year --format svg")
        .out;
    assert_eq!(
        panels.matches("100%\n</text>").count() + panels.matches(">100%</text>").count(),
        2,
        "{panels}"
    );
    assert!(panels.contains("by year") && panels.contains("2010"));
    assert!(
        sandbox
            .run("topics t.csv --count 2 --format svg")
            .out
            .contains("% of words")
    );
}
