//! The choice of the text among a table's columns.

use super::{TableFormat, TableOptions, parse_text};
use crate::input::tables::TextTable;

const PROSE: &str = "Bees find their way home by the light";
const CITATION: &str =
    "Elm A 1993 J FIELD STUD V32 P30 DOI 10.5555/jfs.2033; Oak B 2001 BEE WORLD V4 P12";
const LINK: &str =
    "https://example.org/inward/record.uri?eid=2-s2.0-85&partnerID=40&md5=0a1b2c3d4e5f";

fn documents(text: &str, text_columns: &[&str]) -> TextTable {
    let options = TableOptions {
        text_column: text_columns.iter().map(|name| name.to_string()).collect(),
        header: true,
        ..TableOptions::default()
    };
    let table = parse_text(text, TableFormat::Tsv, &options).unwrap();
    table.choose_text(&options).unwrap()
}

#[test]
fn prose_and_usual_names_beat_longer_columns() {
    let long_prose = PROSE.repeat(5);
    for (table, expected) in [
        (format!("a\tb\tc\n{LINK}\t{CITATION}\t{PROSE}\n"), "c"),
        (
            format!("References\tAbstract\n{long_prose}\t{PROSE}\n"),
            "Abstract",
        ),
        (
            format!("TI\tAB\tCR\nBees at home\t{PROSE}\t{CITATION}\n"),
            "AB",
        ),
        (
            format!("Title\tKeywords\nBees find home\t{PROSE}\n"),
            "Title",
        ),
        (
            format!("title\tplot\nBees find home\t{long_prose}\n"),
            "plot",
        ),
        (format!("review\tstory\n5\t{PROSE}\n"), "story"),
        (format!("text\tnotes\n\t{PROSE}\n"), "notes"),
        (format!("a\tb\n{LINK}\t蜜蜂靠光线回家\n"), "b"),
    ] {
        assert_eq!(documents(&table, &[]).text_names, [expected], "{table}");
    }
}

#[test]
fn every_other_column_is_kept_and_the_text_is_not_kept_twice() {
    let table = "id\ttitle\ttext\tlabel\n1\tTea\twith milk\tx\n";
    let kept = |table: &TextTable| -> Vec<String> {
        let columns = table.columns.iter();
        columns
            .map(|column| format!("{} {}", column.position, column.name))
            .collect()
    };
    let joined = documents(table, &["title", "text"]);
    assert_eq!(&joined.texts[0], "Tea\n\nwith milk");
    assert_eq!(kept(&joined), ["1 id", "2 title", "4 label"]);
    assert_eq!(joined.usual_group, Some(2));
    assert_eq!(
        kept(&documents(table, &["2"])),
        ["1 id", "3 text", "4 label"]
    );
}

#[test]
fn rows_of_units_and_totals_are_no_documents_unless_they_have_text() {
    let texts = |first: &str, last: &str| {
        let table = format!("id\tprice\ttext\n{first}a\t1.5\ttea\nb\t2\tcake\n{last}");
        documents(&table, &[])
            .texts
            .iter()
            .collect::<Vec<&str>>()
            .join("|")
    };
    assert_eq!(texts("\tEUR\t\n", "Total\t3.5\t\n"), "tea|cake");
    assert_eq!(texts("", "\t3.5\tTotal:\n"), "tea|cake");
    assert_eq!(
        texts("\tEUR\tjam\n", "Total\t3.5\tsoup\n"),
        "jam|tea|cake|soup"
    );
    assert_eq!(texts("\tNA\t\n", "\t9\ttotal\n"), "|tea|cake|total");
    assert_eq!(texts("\tunknown\t\n", "\t3.5\tall\n"), "|tea|cake|all");
    for total in ["$3.50", "3,50 €", "3.5 EUR", "R$ 3,50", "₩3.5"] {
        assert_eq!(
            texts("", &format!("Total\t{total}\t\n")),
            "tea|cake",
            "{total}"
        );
    }
    let ids_that_add_up = documents("n\ttext\n1\ttea\n2\tcake\n3\ttotal\n", &[]);
    assert_eq!(ids_that_add_up.texts.len(), 3);
}

#[test]
fn records_with_another_name_for_their_text_keep_it() {
    let text = r#"{"selftext": "why is tea hot"} {"body": "it is boiled"}"#;
    let options = TableOptions::default();
    let table = parse_text(text, TableFormat::Json, &options).unwrap();
    let texts = table.choose_text(&options).unwrap().texts;
    assert!(texts.iter().eq(["why is tea hot", "it is boiled"]));
}
