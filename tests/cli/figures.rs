//! SVG figures and the report.

use super::Sandbox;
use super::formats::zip;

const MARKUP: &str = "red </script><script>alert(1)</script> & fox";

/// The files are in an archive, where a name may have characters that Windows forbids.
fn hostile() -> Sandbox {
    let archive = zip(&[
        ("a/<img src=x>.txt", MARKUP),
        ("b/2.txt", "red hen"),
        ("b/3.txt", "red hen"),
        ("photo", "\0\0\0"),
    ]);
    Sandbox::with(&[("c.zip", archive)])
}

/// The text of every element, as a strict XML reader finds it.
fn texts(svg: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    let mut texts = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            quick_xml::events::Event::Start(tag) if tag.name().as_ref() == "text" => {
                let written = reader.read_text(tag.name()).unwrap();
                texts.push(
                    quick_xml::escape::unescape(written.trim())
                        .unwrap()
                        .into_owned(),
                );
            }
            quick_xml::events::Event::Eof => return texts,
            _ => {}
        }
    }
}

#[test]
fn a_figure_is_well_formed_and_names_its_formula() {
    let sandbox = hostile();
    let figure = texts(
        &sandbox
            .run("terms c.zip --doc img --preset textbook --format svg")
            .out,
    );
    assert!(
        figure.contains(&"The heaviest terms of a/<img src=x>.txt".to_owned()),
        "{figure:?}"
    );
    assert!(
        figure.join(" ").contains("Weight = c/L × log10(N/df) ÷ 1"),
        "{figure:?}"
    );

    let trend = texts(&sandbox.run("trend c.zip --query red --format svg").out).join(" ");
    assert!(
        trend.contains("hits ÷ running words") && !trend.contains("Weight"),
        "{trend}"
    );
    sandbox.refuses("docs c.zip --format svg", 1, &["no figure", "keyness"]);
    sandbox.refuses("terms c.zip --format svg", 1, &["no figure without --doc"]);
}

#[test]
fn the_report_has_every_section_and_keeps_text_as_text() {
    let sandbox = hostile();
    assert_eq!(
        sandbox.run("report c.zip --norm l1 --output r.html").status,
        0
    );
    let page = sandbox.read("r.html");
    assert!(
        !page.contains("<script") && !page.contains("<img"),
        "{page}"
    );
    for expected in [
        "<title>a/&lt;img src=x&gt;.txt</title>",
        "<li dir=\"auto\">red hen</li>",
        "<mark>hen</mark>",
        "<h2>Topics</h2>",
        "<h2>Norms</h2><details>",
        "link 2 documents into 1 set",
        "1 file skipped",
        "tfidf report --output r.html c.zip --norm l1",
    ] {
        assert!(page.contains(expected), "{expected}\n{page}");
    }
    sandbox.refuses("report c.zip --output r.html", 1, &["--force"]);
}

#[test]
fn a_report_without_groups_has_clusters_and_never_replaces_its_source() {
    let sandbox = Sandbox::with(&[
        ("c/1.html", "tea milk"),
        ("c/2", "tea jam"),
        ("c/3", "sun rain"),
        ("c/4", "sun wind"),
    ]);
    sandbox.refuses("report c --output c/1.html --force", 1, &["only read"]);
    sandbox.run("report c --output r.html");
    assert!(sandbox.read("r.html").contains("has found 2 clusters"));
}

#[test]
fn info_gives_the_command_for_its_settings() {
    let rows = Sandbox::with(&[("c/b/1", "hen")]).rows("info c --where folder~b --stem english");
    let command = rows.iter().find(|row| row["item"] == "command").unwrap();
    assert_eq!(command["value"], "tfidf c/ --where folder~b --stem english");
}

#[test]
fn a_trend_is_a_line_only_over_groups_that_have_an_order() {
    let rows: String = (0..24)
        .map(|n| format!("shop {n},{},red hen\n", 1800 + 10 * n))
        .collect();
    let sandbox = Sandbox::with(&[("t.csv", format!("shop,year,text\n{rows}"))]);
    let bars = |column: &str| {
        let line =
            format!("trend t.csv --query red --query hen --format svg --group-column {column}");
        // One rectangle is the background.
        sandbox.run(&line).out.matches("<rect").count() - 1
    };
    assert_eq!([bars("shop"), bars("year")], [48, 0]);

    let panels = texts(
        &sandbox
            .run("groups t.csv --group-column year --format svg")
            .out,
    );
    for year in (1800..2040).step_by(10) {
        assert!(panels.contains(&format!("{year} (1)")), "{panels:?}");
    }
}

#[test]
fn the_keyness_legend_names_each_kind_of_mark_once() {
    let figure = texts(
        &hostile()
            .run("keyness c.zip --group a --other b --format svg")
            .out,
    );
    assert_eq!(
        figure[1..5],
        ["other terms", "equal rates", "more in a", "more in b"]
    );
    assert!(figure[5..].iter().all(|text| !text.contains("used in")));
}

#[test]
fn the_report_gives_a_single_document_its_key_phrases() {
    let sandbox = Sandbox::texts(&[
        "The brown fox is in the garden.",
        "It is the lazy dog of the farm.",
    ]);
    sandbox.run("report c --group-column file --output r.html");
    assert!(sandbox.read("r.html").contains(">brown fox</li>"));
}
