//! Whatever table is written, with whatever cells and dialect, it comes back whole or is refused.

use csv::{QuoteStyle, Terminator, WriterBuilder};
use fastrand::Rng;

use super::{TableFormat, TableOptions, notes, parse_text};

const NAMES: [&str; 8] = [
    "id",
    "text",
    "review",
    "label",
    "who",
    "Q1",
    "Why did you say so?",
    "größe",
];
const FRAGMENTS: [&str; 24] = [
    "tea",
    "it was rather late",
    "text",
    "class",
    "id",
    "7",
    "2024-03-01",
    "é猫",
    " ",
    " ",
    ",",
    ", ",
    ";",
    "|",
    "\t",
    "\n",
    "\r\n",
    "\"",
    "'",
    "'tis",
    "truckin'",
    "\\",
    "#",
    "{}",
];

/// A header and its rows.
fn random_table(random: &mut Rng) -> Vec<Vec<String>> {
    let mut names = NAMES.map(String::from).to_vec();
    random.shuffle(&mut names);
    names.truncate(random.usize(1..=4));
    let width = names.len();
    let mut rows = vec![names];
    for _ in 0..random.usize(1..8) {
        let row: Vec<String> = (0..width).map(|_| random_cell(random)).collect();
        // A row of only delimiters and a copy of the header are passed over by design.
        let trimmed = || row.iter().map(|cell| cell.trim());
        let is_blank = row
            .concat()
            .chars()
            .all(|c| c.is_whitespace() || ",;|".contains(c));
        if !is_blank && !trimmed().eq(&rows[0]) {
            rows.push(row);
        }
    }
    rows
}

fn random_cell(random: &mut Rng) -> String {
    let length = random.usize(0..4);
    (0..length)
        .map(|_| FRAGMENTS[random.usize(..FRAGMENTS.len())])
        .collect()
}

fn write_delimited(rows: &[Vec<String>], random: &mut Rng) -> String {
    let mut builder = WriterBuilder::new();
    builder.delimiter(b",;\t|"[random.usize(..4)]);
    builder.terminator([Terminator::CRLF, Terminator::Any(b'\n')][random.usize(..2)]);
    match random.usize(..4) {
        0 => builder.quote_style(QuoteStyle::Always),
        1 => builder.quote_style(QuoteStyle::Always).quote(b'\''),
        2 => builder.quote_style(QuoteStyle::NonNumeric),
        _ => builder.quote_style(QuoteStyle::Necessary),
    };
    let mut writer = builder.from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn write_json(rows: &[Vec<String>], random: &mut Rng) -> String {
    let names = &rows[0];
    let object = |row: &Vec<String>| {
        let members = names
            .iter()
            .cloned()
            .zip(row.iter().map(|cell| cell.as_str().into()));
        serde_json::Value::Object(members.collect())
    };
    let records: Vec<serde_json::Value> = rows[1..].iter().map(object).collect();
    match random.usize(..3) {
        0 => records.iter().map(|record| format!("{record}\n")).collect(),
        1 => serde_json::to_string_pretty(&records).unwrap(),
        _ => serde_json::json!({"count": 1, "data": records}).to_string(),
    }
}

/// Whether the table was read. If it was, it must be the one that was written.
fn comes_back(rows: &[Vec<String>], text: &str, format: TableFormat) -> bool {
    let Ok(table) = parse_text(text, format, &TableOptions::default()) else {
        return false;
    };
    // Quoted lines that each have their tabs cannot be told from rows with stray quotes, so the
    // guess is only shown.
    let is_ambiguous =
        |row: &Vec<String>| row.concat().contains('\t') && row.concat().contains('\n');
    if notes(&table).contains("quotes: read as text") && rows.iter().any(is_ambiguous) {
        return false;
    }
    assert_eq!(table.columns.len(), rows[0].len(), "{text:?}");
    for (index, column) in table.columns.iter().enumerate() {
        let read: Vec<&str> = std::iter::once(column.name.as_str())
            .chain(column.cells.iter())
            .collect();
        let written: Vec<&str> = rows.iter().map(|row| row[index].trim()).collect();
        assert_eq!(read, written, "{text:?}");
    }
    true
}

#[test]
fn delimited_text_comes_back_whole_or_is_refused() {
    let tables = 1500;
    let mut random = Rng::with_seed(1);
    let mut read = 0;
    for _ in 0..tables {
        let rows = random_table(&mut random);
        let text = write_delimited(&rows, &mut random);
        let format = [TableFormat::Csv, TableFormat::Tsv][random.usize(..2)];
        read += usize::from(comes_back(&rows, &text, format));
    }
    assert!(read > tables * 3 / 4, "only {read} were read");
}

#[test]
fn json_comes_back_whole() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let rows = random_table(&mut random);
        let text = write_json(&rows, &mut random);
        assert!(
            rows.len() == 1 || comes_back(&rows, &text, TableFormat::Json),
            "{text}"
        );
    }
}
