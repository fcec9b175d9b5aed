//! A list and its command render one answer.

use serde_json::{Map, Value};

use super::{Explorer, SMALL, WIDE, exported};
use crate::output::Format;
use crate::program::collect;

type Row = Map<String, Value>;

/// The keys that open a screen on the sample corpus, and the command that prints the rows of one of its panes.
const ANSWERS: [(&str, &str); 34] = [
    ("", "docs"),
    ("t", "docs --tf log1p"),
    ("", "terms --doc bread --top all"),
    ("", "similar --doc bread --top all"),
    ("2", "norms"),
    ("2V", "evaluate"),
    ("2V", "evaluate --per-query"),
    ("3", "why --doc bread --other sourdough"),
    ("e", "explain --doc bread --term dough"),
    ("e=0.23⏎", "which --doc bread --term dough --value 0.23"),
    ("fcomet⏎", "search --query comet"),
    ("4", "vocab"),
    ("4fmoon⏎", "contexts --query moon"),
    ("4fmoon⏎", "collocates --query moon --top all"),
    ("4vvfmoon⏎", "trend --query moon"),
    ("4V", "laws --points"),
    ("6", "groups"),
    ("c", "columns"),
    ("c", "groups"),
    ("2V", "evaluate --by-length"),
    ("6v", "keyness --group food --top all"),
    ("6vv", "classify --by-group"),
    ("6vv", "classify --reasons"),
    ("6vv", "classify --vary norm"),
    ("6vvmm", "classify --method delta --vary norm=raw"),
    ("6vvv", "topics"),
    ("6vvv", "topics --by-group"),
    ("6V", "phrases --by-group --top all"),
    ("v", "phrases --doc bread --top all"),
    ("vv", "topics --by-doc"),
    ("6vvvv", "duplicates"),
    ("8", "map"),
    ("8v", "map --outliers"),
    ("3", "explain --doc bread --other sourdough"),
];

fn printed_rows(command: &str) -> Vec<Row> {
    let arguments: Vec<&str> = ["tfidf"].into_iter().chain(command.split(' ')).collect();
    let frame = collect(&arguments).unwrap();
    let mut rows = Vec::new();
    for (field, column) in frame.fields.iter().zip(frame.columns) {
        let values = column.into_values();
        rows.resize(values.len(), Row::new());
        for (row, value) in rows.iter_mut().zip(&values) {
            let json = serde_json::from_str(&Format::Json.written(value)).unwrap();
            row.insert(field.key.clone(), json);
        }
    }
    rows
}

fn exported_rows(explorer: &mut Explorer) -> Vec<Row> {
    let mut json: Value = serde_json::from_str(&exported(explorer, "a.json")).unwrap();
    serde_json::from_value(json["rows"].take()).unwrap()
}

/// A pane may list only some of a command's rows, and may add columns of its own.
#[track_caller]
fn assert_a_pane_exports(script: &str, command: &str) {
    let printed = printed_rows(command);
    let is_printed = |exported: &Row| {
        let has_cell = |(key, value): (&String, &Value)| exported.get(key) == Some(value);
        printed.iter().any(|row| row.iter().all(has_cell))
    };
    let mut explorer = Explorer::sample(WIDE);
    explorer.press(script);
    for _ in 0..10 {
        let rows = exported_rows(&mut explorer);
        if !rows.is_empty() && rows.iter().all(is_printed) {
            return;
        }
        explorer.press("⇥");
    }
    panic!("no pane exports {command}\n{}", explorer.screen());
}

#[test]
fn every_list_exports_its_commands_keys_and_exact_values() {
    for (script, command) in ANSWERS {
        assert_a_pane_exports(script, command);
    }
}

#[test]
fn shares_are_sorted_as_numbers() {
    let mut explorer = Explorer::sample(SMALL);
    let rows = exported_rows(explorer.press("6vv⇥⇥sss"));
    let recalls: Vec<f64> = rows
        .iter()
        .map(|row| row["recall"].as_f64().unwrap())
        .collect();
    assert!(
        recalls[0] == 1.0 && recalls[recalls.len() - 1] < 1.0,
        "{recalls:?}"
    );
    assert!(recalls.is_sorted_by(|a, b| a >= b), "{recalls:?}");
}

#[test]
fn a_trend_warns_about_every_query() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows.csv");
    std::fs::write(&path, "label,text\na,cat dog\nb,cat\n,cat cat dog\n").unwrap();
    let mut settings = super::Settings::default();
    settings.corpus.paths = vec![path];
    Explorer::open(settings, super::Tab::Browse, SMALL)
        .press("4vvfcat⏎ fdog⏎")
        .shows("Not counted: 2 hits of cat")
        .shows("Not counted: 1 hit of dog");
}

#[test]
fn a_caller_gets_the_kinds_the_remarks_and_the_summary() {
    use crate::answers::Kind;
    let frame = collect(&["tfidf", "norms"]).unwrap();
    let kinds: Vec<Kind> = frame.fields.iter().map(|field| field.kind).collect();
    assert_eq!(
        kinds,
        [
            Kind::Text,
            Kind::Number,
            Kind::Neighbour,
            Kind::Share,
            Kind::Share
        ]
    );
    assert!(frame.summary.is_some() && frame.remarks.is_empty());

    let frame = collect(&["tfidf", "contexts", "--query", "zebra", "--show", "text"]).unwrap();
    assert_eq!(frame.fields[4].key, "text");
    assert!(
        frame.columns[0].clone().into_values().is_empty() && frame.remarks[0].contains("zebra")
    );
}

#[test]
fn any_list_of_documents_sorts_naturally_and_filters_by_text() {
    let texts: Vec<String> = (1..=11).map(|n| format!("cat word{n}x")).collect();
    let mut explorer = Explorer::on(&texts);
    let names = |explorer: &mut Explorer| -> Vec<usize> {
        let name = |row: &Row| row["doc"].as_str().unwrap().parse().unwrap();
        exported_rows(explorer).iter().map(name).collect()
    };
    assert_eq!(names(explorer.press("4g⇥s")), Vec::from_iter(1..=11));
    assert_eq!(names(explorer.press("/word7x⏎")), [7]);
}
