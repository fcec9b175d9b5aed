//! Spreadsheets and Parquet files, which are made here so that what they hold can be read in the test.

use std::io::{Cursor, Write};
use std::sync::Arc;

use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::file::metadata::KeyValue;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;

use super::{Sandbox, gzip};

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The XML of some rows, in which `|` parts the cells. `@` starts a date's serial number, `#` an
/// error, `%` a share, `=` a formula without its value, and `*` stands for the workbook's one shared string.
/// A last line such as `merge A2:A3` merges cells.
fn sheet_xml(rows: &str) -> String {
    let (rows, merged) = rows.split_once("\nmerge ").unwrap_or((rows, ""));
    let ranges = merged.split_whitespace();
    let merged: String = ranges
        .map(|range| format!(r#"<mergeCell ref="{range}"/>"#))
        .collect();
    let mut xml = String::new();
    for row in rows.lines() {
        xml.push_str("<row>");
        for cell in row.split('|') {
            xml.push_str(&match cell {
                "" => "<c/>".to_owned(),
                "*" => r#"<c t="s"><v>0</v></c>"#.to_owned(),
                _ if cell.starts_with('@') => format!(r#"<c s="1"><v>{}</v></c>"#, &cell[1..]),
                _ if cell.starts_with('%') => format!(r#"<c s="2"><v>{}</v></c>"#, &cell[1..]),
                _ if cell.starts_with('=') => format!("<c><f>{}</f><v/></c>", &cell[1..]),
                _ if cell.starts_with('#') => format!(r#"<c t="e"><v>{cell}</v></c>"#),
                _ if cell.parse::<f64>().is_ok() => format!("<c><v>{cell}</v></c>"),
                _ => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
            });
        }
        xml.push_str("</row>");
    }
    format!("<worksheet><sheetData>{xml}</sheetData><mergeCells>{merged}</mergeCells></worksheet>")
}

fn xlsx(sheets: &[(&str, &str)], shared_string: &str) -> Vec<u8> {
    const SCHEMA: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut parts = Vec::new();
    let mut listed = String::new();
    let mut relations = String::new();
    for (id, (name, rows)) in (1..).zip(sheets) {
        listed.push_str(&format!(
            r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#
        ));
        relations.push_str(&format!(
            r#"<Relationship Id="r{id}" Type="{SCHEMA}/worksheet" Target="worksheets/{id}.xml"/>"#
        ));
        parts.push((format!("xl/worksheets/{id}.xml"), sheet_xml(rows)));
    }
    let root = format!(
        r#"<Relationship Id="r" Type="{SCHEMA}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    // Number format 22 is a date with a time, and 9 a percentage.
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="9"/></cellXfs></styleSheet>"#;
    for (name, content) in [
        (
            "_rels/.rels",
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{SCHEMA}"><sheets>{listed}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{relations}</Relationships>"),
        ),
        (
            "xl/sharedStrings.xml",
            format!("<sst><si><t>{shared_string}</t></si></sst>"),
        ),
        ("xl/styles.xml", styles.to_owned()),
    ] {
        parts.push((name.to_owned(), content));
    }
    zipped(&parts)
}

#[test]
fn cells_come_out_as_people_see_them() {
    // Excel's day 45352 is 1 March 2024.
    let rows = "|Our survey\n|\n|id|when|price|text\n|7|@45352|0.30000000000000004|*\n|8|@45352.4375|#N/A|cake";
    let sandbox = Sandbox::with(&[("t.xlsx", xlsx(&[("Answers", rows)], "warm tea"))]);
    let shown = sandbox.run("docs t.xlsx --show when --show price --show text --format csv");
    assert!(
        shown.out.contains(",2024-03-01,0.3,warm tea"),
        "{}",
        shown.out
    );
    assert!(
        shown.out.contains(",2024-03-01 10:30:00,,cake"),
        "{}",
        shown.out
    );
    assert_eq!(sandbox.pick("docs t.xlsx", "doc tokens"), "7 2, 8 1");
    for note in [
        "header: row 3, below a title",
        "sheet: Answers",
        "(1, from row 5) hold an error",
    ] {
        assert!(shown.err.contains(note), "{}", shown.err);
    }
}

#[test]
fn a_merged_cell_holds_for_the_rows_that_it_spans() {
    // The header is two rows tall, and so is the record of the cake.
    let rows =
        "|shop|text\n|\n|north|tea\n||cake\n|\n||rice\n|south|jam\nmerge B1:B2 C1:C2 B3:B5 C4:C5";
    let sandbox = Sandbox::with(&[("t.xlsx", xlsx(&[("A", rows)], ""))]);
    assert_eq!(
        sandbox.pick("docs t.xlsx --where shop=north", "doc"),
        "1, 2"
    );
    assert_eq!(sandbox.pick("docs t.xlsx", "doc"), "1, 2, 3, 4");
}

#[test]
fn the_sheet_with_the_texts_is_chosen_and_shown() {
    let sheets = [
        (
            "Read me",
            "About this survey, at much greater length than any of its answers",
        ),
        ("2023", "id|comment\n1|tea and cake\n2|jam"),
        ("2024", "id|comment\n3|soup"),
    ];
    let sandbox = Sandbox::with(&[
        ("t.xlsx", xlsx(&sheets, "")),
        ("t.csv", b"text\ntea".to_vec()),
    ]);
    let notes = sandbox.run("docs t.xlsx").err;
    assert!(notes.contains("sheet: 2023 (not Read me, 2024)"), "{notes}");
    assert!(
        notes.contains("2024 has the same columns as 2023"),
        "{notes}"
    );
    assert_eq!(sandbox.pick("docs t.xlsx --sheet 2024", "doc"), "3");
    assert_eq!(sandbox.pick("docs t.xlsx --sheet 2", "doc"), "1, 2");
    sandbox.refuses("docs t.xlsx --sheet 2025", 1, &["Read me, 2023, 2024"]);
    sandbox.refuses(
        "docs t.csv --sheet 1",
        1,
        &["--sheet applies to a workbook"],
    );
    sandbox.refuses("docs t.xlsx --delimiter ;", 1, &["--delimiter"]);
}

#[test]
fn an_opendocument_sheet_and_text_called_xls_are_read() {
    let cell = |text| {
        format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let row = |id, text| {
        format!(
            "<table:table-row>{}{}</table:table-row>",
            cell(id),
            cell(text)
        )
    };
    // The text of a spans two rows, and so is that of b too.
    let spanning = r#"<table:table-cell table:number-rows-spanned="2" "#;
    let first = cell("a") + &cell("tea and cake").replace("<table:table-cell ", spanning);
    let rows = format!(
        "{}<table:table-row>{first}</table:table-row>{}",
        row("id", "text"),
        row("b", "")
    );
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="One">{rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    let ods = zipped(&[
        (
            "mimetype".into(),
            "application/vnd.oasis.opendocument.spreadsheet".into(),
        ),
        (
            "META-INF/manifest.xml".into(),
            "<manifest:manifest/>".into(),
        ),
        ("content.xml".into(), content),
    ]);
    let sandbox = Sandbox::with(&[
        ("t.ods", ods),
        ("t.xls", b"id\ttext\na\ttea and cake\n".to_vec()),
    ]);
    assert_eq!(sandbox.pick("docs t.ods", "doc tokens"), "a 3, b 3");
    sandbox.refuses("docs t.ods --max-size 500", 1, &["raise --max-size"]);
    assert_eq!(sandbox.pick("docs t.xls", "doc tokens"), "a 3");
}

#[test]
fn a_workbook_can_hold_counts() {
    let sandbox = Sandbox::with(&[
        (
            "t.xlsx",
            xlsx(&[("A", "Exercise 1\n|a|b\ncar|2|\nbus|1|3")], ""),
        ),
        ("bad.xlsx", xlsx(&[("A", "term|a\ncar|1\nbus|#DIV/0!")], "")),
    ]);
    assert_eq!(
        sandbox.pick("vocab --counts t.xlsx", "term count df"),
        "bus 4 2, car 2 1"
    );
    sandbox.refuses("vocab --counts bad.xlsx", 1, &["row 3", "error"]);
}

/// Writes the next column. The levels say which values are null, and which continue a list.
fn write_column<T: DataType>(
    group: &mut SerializedRowGroupWriter<&mut Vec<u8>>,
    values: &[T::T],
    definitions: Option<&[i16]>,
    repetitions: Option<&[i16]>,
) {
    let mut column = group.next_column().unwrap().unwrap();
    column
        .typed::<T>()
        .write_batch(values, definitions, repetitions)
        .unwrap();
    column.close().unwrap();
}

fn parquet(
    schema: &str,
    groups: usize,
    write: impl Fn(&mut SerializedRowGroupWriter<&mut Vec<u8>>),
) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(&format!("message table {{ {schema} }}")).unwrap());
    let mut bytes = Vec::new();
    let mut file = SerializedFileWriter::new(&mut bytes, schema, Arc::default()).unwrap();
    for _ in 0..groups {
        let mut group = file.next_row_group().unwrap();
        write(&mut group);
        group.close().unwrap();
    }
    file.close().unwrap();
    bytes
}

#[test]
fn parquet_values_come_out_as_people_see_them() {
    let schema = "optional binary text (STRING); required int32 day (DATE); \
        required int64 at (TIMESTAMP(MILLIS,true)); required double stars; required int32 price (DECIMAL(5,2)); \
        required group tags (LIST) { repeated group list { required binary element (STRING); } }";
    let file = parquet(schema, 2, |group| {
        write_column::<ByteArrayType>(group, &["warm tea".into()], Some(&[1, 0]), None);
        // 1 March 2024 is 19,783 days after the start of 1970.
        write_column::<Int32Type>(group, &[19_783, -1], None, None);
        write_column::<Int64Type>(group, &[90_000_000, 0], None, None);
        write_column::<DoubleType>(group, &[4.0, f64::NAN], None, None);
        write_column::<Int32Type>(group, &[1250, -5], None, None);
        write_column::<ByteArrayType>(
            group,
            &["a".into(), "b".into()],
            Some(&[1, 1, 0]),
            Some(&[0, 1, 0]),
        );
    });
    let sandbox = Sandbox::with(&[("t.parquet", file)]);
    assert_eq!(
        sandbox.pick("docs t.parquet", "doc tokens"),
        "1 2, 2 0, 3 2, 4 0"
    );
    let line =
        "docs t.parquet --show day --show at --show stars --show price --show tags --format csv";
    let shown = sandbox.run(line).out;
    assert!(
        shown.contains(",2024-03-01,1970-01-02 01:00:00,4,12.5"),
        "{shown}"
    );
    assert!(shown.contains(",a b"), "{shown}");
    assert!(shown.contains(",1969-12-31,1970-01-01,,-0.05,"), "{shown}");
}

#[test]
fn a_large_parquet_file_keeps_its_rows_in_order_whether_it_is_packed_or_not() {
    // Each row group is decoded by another thread, and sent in several parts.
    const ROWS: i32 = 9000;
    let next_row = std::cell::Cell::new(0);
    let text = |row: i32| format!("line {row} {}", "-".repeat(40));
    let file = parquet(
        "required binary text (STRING); required int32 n;",
        3,
        |group| {
            let rows: Vec<i32> = (next_row.get()..).take(ROWS as usize).collect();
            next_row.set(next_row.get() + ROWS);
            let texts: Vec<ByteArray> = rows.iter().map(|&row| text(row).as_str().into()).collect();
            write_column::<ByteArrayType>(group, &texts, None, None);
            write_column::<Int32Type>(group, &rows, None, None);
        },
    );
    let sandbox = Sandbox::with(&[("t.parquet.gz", gzip(&file)), ("t.parquet", file)]);
    for name in ["t.parquet", "t.parquet.gz"] {
        let listed = sandbox
            .run(&format!("docs {name} --show n --show text --format csv"))
            .out;
        assert_eq!(listed.lines().count(), 3 * ROWS as usize + 1);
        for (row, line) in (0..).zip(listed.lines().skip(1)) {
            assert!(line.starts_with(&format!("{},", row + 1)), "{line}");
            assert!(line.ends_with(&format!(",{row},{}", text(row))), "{line}");
        }
    }
}

#[test]
fn a_string_that_many_cells_share_counts_for_each_of_them() {
    let long = "tea ".repeat(2000);
    let workbook = xlsx(&[("A", &format!("text\n{}", "*\n".repeat(200)))], &long);
    let file = parquet("required binary text (STRING);", 1, |group| {
        write_column::<ByteArrayType>(
            group,
            &vec![ByteArray::from(long.as_str()); 200],
            None,
            None,
        );
    });
    let sandbox = Sandbox::with(&[("t.xlsx", workbook), ("t.parquet", file)]);
    sandbox.refuses("docs t.xlsx --max-size 1M", 1, &["--max-size"]);
    sandbox.refuses("docs t.parquet --max-size 1M", 1, &["--max-size"]);
}

#[test]
fn a_share_is_a_percentage_and_a_formula_without_a_value_is_reported() {
    let workbook = xlsx(&[("A", "text|share\ntea|%0.4\n=A2|%0.75\nrice|%0.5")], "");
    let sandbox = Sandbox::with(&[
        ("t.xlsx", workbook),
        ("t.csv", b"text,share\ntea,0.4\nrice,0.75".to_vec()),
    ]);
    assert_eq!(
        sandbox.pick("docs t.xlsx --where share>=50% --show share", "doc share"),
        "2 75, 3 50"
    );
    assert!(
        sandbox
            .run("docs t.xlsx")
            .err
            .contains("(1, from row 3) hold a formula without its value")
    );
    sandbox.refuses("docs t.csv --where share<50%", 1, &["no percent sign"]);
}

#[test]
fn a_workbook_whose_checksum_is_wrong_is_refused() {
    let mut workbook = xlsx(&[("A", "text\ntea")], "");
    // The sheet is the first part. Its checksum stands 14 bytes into its header, and 16 into its directory entry.
    let entry = workbook
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    workbook[14] ^= 1;
    workbook[entry + 16] ^= 1;
    Sandbox::with(&[("t.xlsx", workbook)]).refuses("docs t.xlsx", 1, &["1.xml is damaged"]);
}

#[test]
fn the_parts_of_a_table_load_although_a_marker_lies_beside_them() {
    let part = |text: &'static str| {
        parquet("required binary text (STRING);", 1, move |group| {
            write_column::<ByteArrayType>(group, &[text.into()], None, None);
        })
    };
    let sandbox = Sandbox::with(&[
        ("out/part-0.pq", part("warm tea")),
        ("out/part-1.parquet.gzip", part("rice")),
        ("out/_SUCCESS", Vec::new()),
        ("out/_metadata", vec![0; 100]),
    ]);
    assert_eq!(
        sandbox.pick("docs out", "doc tokens"),
        "part-0.pq:1 2, part-1.parquet.gzip:1 1"
    );
}

#[test]
fn parts_that_choose_different_text_columns_are_reported() {
    let sandbox = Sandbox::with(&[
        ("out/a.csv", "pros,cons,n\nwarm bread and kind staff,none,1"),
        ("out/b.csv", "pros,cons,n\nnone,cold soup and a long wait,2"),
    ]);
    assert!(
        sandbox
            .run("docs out")
            .err
            .contains("taken from cons, and that of an earlier file from pros")
    );
    assert!(
        !sandbox
            .run("docs out --text-column cons")
            .err
            .contains("earlier file")
    );
}

#[test]
fn a_list_of_numbers_is_not_one_number() {
    let file = parquet(
        "required binary text (STRING); repeated int32 codes;",
        1,
        |group| {
            write_column::<ByteArrayType>(group, &["tea".into()], None, None);
            write_column::<Int32Type>(group, &[1, 234], Some(&[1, 1]), Some(&[0, 1]));
        },
    );
    let json = br#"{"text": "tea", "codes": [1, 234]}"#.to_vec();
    let sandbox = Sandbox::with(&[("t.parquet", file), ("t.jsonl", json)]);
    for name in ["t.parquet", "t.jsonl"] {
        let shown = sandbox
            .run(&format!("docs {name} --show codes --format csv"))
            .out;
        assert!(shown.ends_with(",1  234\n"), "{shown}");
    }
}

#[test]
fn row_labels_that_pandas_keeps_in_the_metadata_are_a_column() {
    let schema = parse_message_type("message table { required binary text (STRING); }").unwrap();
    let mut bytes = Vec::new();
    let mut file = SerializedFileWriter::new(&mut bytes, Arc::new(schema), Arc::default()).unwrap();
    let mut group = file.next_row_group().unwrap();
    write_column::<ByteArrayType>(&mut group, &["tea".into(), "rice".into()], None, None);
    group.close().unwrap();
    let labels = r#"{"index_columns": [{"kind": "range", "name": "id", "start": 101, "stop": 105, "step": 2}]}"#;
    file.append_key_value_metadata(KeyValue::new("pandas".to_owned(), labels.to_owned()));
    file.close().unwrap();
    let sandbox = Sandbox::with(&[("t.parquet", bytes)]);
    assert_eq!(sandbox.pick("docs t.parquet", "doc"), "101, 103");
}

#[test]
fn a_damaged_file_is_named_with_the_way_out() {
    let mut workbook = xlsx(&[("A", "text\ntea")], "");
    workbook.truncate(200);
    let sandbox = Sandbox::with(&[
        ("t.xlsx", workbook),
        ("t.parquet", b"PAR1 cut short".to_vec()),
    ]);
    sandbox.refuses("docs t.xlsx", 1, &["t.xlsx", "save it again"]);
    sandbox.refuses("docs t.parquet", 1, &["t.parquet", "save it again"]);
}

#[test]
fn a_working_folder_is_no_data_and_a_table_with_a_log_is_refused() {
    let part = parquet("required binary text (STRING);", 1, |group| {
        write_column::<ByteArrayType>(group, &["tea".into()], None, None);
    });
    let sandbox = Sandbox::with(&[
        ("out/_day=1/a.parquet", part.clone()),
        ("out/_temporary/0/a.parquet", part.clone()),
        ("out/_spark_metadata/0", b"v1".to_vec()),
        ("lake/day=1/a.parquet", part.clone()),
        ("lake/_delta_log/0.json", b"{}".to_vec()),
    ]);
    assert_eq!(sandbox.pick("docs out", "tokens"), "1");
    for line in [
        "docs lake",
        "docs lake --include *.parquet",
        "docs lake/day=1",
    ] {
        sandbox.refuses(line, 1, &["a Delta table"]);
    }
    assert_eq!(sandbox.pick("docs lake/day=1/a.parquet", "tokens"), "1");
    for (format, log) in [
        ("Delta", "t/_delta_log/0.json"),
        ("Hudi", "t/.hoodie/hoodie.properties"),
        ("Iceberg", "t/metadata/snap-1-0-a.avro"),
    ] {
        let files = [("t/data/a.parquet", &part[..]), (log, b"{}")];
        let sandbox = Sandbox::with(&files);
        sandbox.write("t.zip", super::formats::zip(&files));
        sandbox.refuses("docs t/data", 1, &[format]);
        sandbox.refuses("docs t.zip", 1, &[format]);
    }
}
