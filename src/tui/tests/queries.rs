//! Contexts, trends, collocates and keyness on screen.

use super::Explorer;

/// The rows on screen that hold some text, from the top.
fn rows_with(explorer: &mut Explorer, text: &str) -> Vec<String> {
    let screen = explorer.screen();
    let rows = screen.lines().filter(|line| line.contains(text));
    rows.map(str::to_owned).collect()
}

fn letters() -> Explorer {
    Explorer::on(&[
        "a/Zoe, my dear, be calm",
        "a/Oh my dear aunt",
        "b/Ann: my dear child, dear me",
    ])
}

#[test]
fn the_concordance_has_every_hit_and_the_true_total() {
    let text = format!("{}my dear last", "my dear one. ".repeat(503));
    Explorer::on(&[text])
        .press("4f\"my dear\"⏎")
        .shows("\"my dear\": 504 hits in 1 document")
        .press("⇥G")
        .shows("my dear last")
        .shows("504/504");
}

#[test]
fn hits_sort_by_the_word_on_either_side_and_filter_on_their_text() {
    let mut explorer = letters();
    let first_hit = |explorer: &mut Explorer| rows_with(explorer, " my dear").remove(0);
    explorer.press("4f\"my dear\"⏎⇥");
    assert!(first_hit(&mut explorer).contains("Zoe"));
    assert!(first_hit(explorer.press("ss")).contains("Ann"));
    assert!(first_hit(explorer.press("ss")).contains("aunt"));
    explorer.press("/dear ch⏎");
    assert_eq!(rows_with(&mut explorer, " my dear").len(), 1);
}

#[test]
fn enter_opens_the_text_at_the_hit_and_escape_steps_back() {
    let text = format!("{} far away the needle lies", "hay ".repeat(2000));
    let mut explorer = Explorer::on(&[text]);
    explorer.press("4fneed*⏎⇥⏎");
    assert_eq!(rows_with(&mut explorer, "needle").len(), 2);
    explorer.press("⎋").shows("Within 5 words of need*");
    explorer.press("⎋").shows("away: 1 hit");
}

#[test]
fn a_pinned_line_stays_in_the_trend() {
    // Group a has 9 words and group b has 6.
    letters()
        .press("4vvfdear⏎ fme⏎")
        .shows("a dear 2 9 2222")
        .shows("b me 1 6 1667");
}

#[test]
fn keyness_goes_against_the_rest_or_a_pinned_group_and_opens_contexts_within_the_group() {
    let mut explorer = Explorer::on(&["a/x x x y", "b/x y y y", "c/z z"]);
    explorer.press("6v").shows("a against the rest");
    // G² = 4 (3 ln 1.5 + ln 0.5), and the rates are as 3 to 1.
    explorer
        .press(" j")
        .shows("b against a")
        .shows("y 3 1 2.093 1.585");
    explorer.press("⇥⏎").shows("y: 3 hits in 1 document of b");
    explorer.press("⎋").shows("b against a");
}

#[test]
fn predictions_from_a_sample_say_so_on_a_small_screen() {
    // With one shared word for each pair, every document has a voter.
    let text = |number: usize| format!("w{}", number / 2);
    let rows: Vec<String> = (0..5200)
        .map(|number| format!("{},g{}", text(number), number / 2600))
        .collect();
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("rows.csv");
    std::fs::write(&path, format!("text,label\n{}\n", rows.join("\n"))).unwrap();
    let mut settings = crate::settings::Settings::default();
    settings.corpus.paths = vec![path];
    let mut explorer = Explorer::open(settings, super::Tab::Groups, super::SMALL);
    explorer.press("vv").shows("of a sample of 5,000 labelled");
}

#[test]
fn enter_on_a_row_of_the_trend_lists_the_hits_that_it_counts() {
    let mut explorer = letters();
    // The rows are dear and me in a, and then in b.
    explorer.press("4vvfdear⏎ fme⏎⇥").shows("Enter hits");
    explorer.press("j⏎").shows("There is no hit of me in a.");
    explorer
        .press("j⏎")
        .shows("dear: 2 hits in 1 document of b");
    explorer.press("⎋j⏎").shows("me: 1 hit in 1 document of b");
    explorer.press("⎋").shows("Hits by folder");

    let mut ungrouped = Explorer::on(&["hen", "fox and fox"]);
    ungrouped
        .press("4vvffox⏎⇥j⏎")
        .shows("fox: 2 hits in 1 document");
}

/// A table with dates, years and prices, under this grouping.
fn sales(group_column: &str) -> Explorer {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("sales.csv");
    let rows = "text,day,Year,price\nred fox,1931-02-03,1931,1\nred hen,1952-04-05,1952,25\n";
    std::fs::write(&path, rows).unwrap();
    let mut settings = crate::settings::Settings::default();
    settings.corpus.paths = vec![path];
    settings.corpus.table.group_column = Some(group_column.into());
    Explorer::open(settings, super::Tab::Browse, super::SMALL)
}

#[test]
fn a_trend_names_its_step_in_words() {
    for (group_column, unit) in [
        ("Year:10", "decade"),
        ("Year:5", "5-year period"),
        ("day:100", "century"),
        ("day:month", "month"),
        ("price:10", "price in steps of 10"),
        ("price", "price"),
    ] {
        sales(group_column)
            .press("4vv")
            .shows(&format!("fox by {unit}"));
    }
}

#[test]
fn a_small_footer_offers_both_explain_and_the_columns() {
    sales("price").press("j").shows("e explain c columns");
}

#[test]
fn a_typed_query_takes_operators_and_names_a_lost_sign() {
    letters()
        .press("4fdear -\"my dear\"⏎")
        .shows("1 hit in 1 document");
    letters()
        .press("4fdear AND me⏎")
        .shows("AND picks documents");
    letters().press("f#calm").shows("in place of #calm");
}

#[test]
fn e_on_a_result_works_out_its_score() {
    // Only the second document has owl and elk, each with an IDF of ln 2, so its cosine with owl is 1/√2.
    let mut explorer = Explorer::on(&["cat", "owl elk"]);
    explorer.press("fowl⏎e").shows("The score of 2");
    explorer.shows("document 0.707 d(owl) = TF × IDF ÷ norm 1 × 0.693 ÷ 0.980");
    explorer.shows("score 0.707").press("⎋").shows("Query: owl");
}
