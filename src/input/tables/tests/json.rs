//! The shapes in which JSON holds a table.

use super::{TableFormat, TableOptions, notes, outcome, parse_text};

fn json(text: &str) -> String {
    outcome(text, TableFormat::Json, &TableOptions::default())
}

const RECORDS: &str = r#"[{"n": 1, "text": "tea"}, {"n": 2, "text": "cake"}]"#;
const TABLE: &str = "n=1|2 text=tea|cake";

#[test]
fn records_are_found_inside_any_wrapper() {
    for wrapper in [
        "RECORDS",
        "window.YTD.tweets.part0 = RECORDS",
        r#"{"name": "Campus", "id": 77, "messages": RECORDS}"#,
        r#"{"content": RECORDS, "totalPages": 1}"#,
        r#"{"message": "ok", "a": {"b": {"c": RECORDS}}}"#,
        r#"{"users": [{"name": "a very long name, longer than all the messages together are"}], "log": RECORDS}"#,
        r#"{"about": "export", "chats": {"list": [{"name": "a", "messages": RECORDS}]}}"#,
        r#"{"schema": {"fields": [{"name": "n"}, {"name": "text"}]}, "data": RECORDS}"#,
    ] {
        assert_eq!(
            json(&wrapper.replace("RECORDS", RECORDS)),
            TABLE,
            "{wrapper}"
        );
    }
}

#[test]
fn pages_are_joined() {
    let first = r#"{"data": [{"n": 1, "text": "tea"}], "meta": {"next": "x"}}"#;
    let second = r#"{"data": [{"n": 2, "text": "cake"}]}"#;
    assert_eq!(
        json(&format!("{first}\n{second}\n{{\"meta\": {{}}}}")),
        TABLE
    );
    assert_eq!(json(&format!("[{first}, {second}]")), TABLE);
    assert_eq!(
        json(&format!("{RECORDS}\n{RECORDS}")),
        "n=1|2|1|2 text=tea|cake|tea|cake"
    );
}

#[test]
fn lists_that_are_alike_are_all_read_and_others_are_named() {
    let text = r#"{"train": [{"text": "tea"}], "test": [{"text": "cake"}], "tags": [{"tag": 1}]}"#;
    assert_eq!(json(text), "text=tea|cake list=train|test");
    let table = parse_text(text, TableFormat::Json, &TableOptions::default()).unwrap();
    assert_eq!(notes(&table), "records: train, test (not tags)");
}

#[test]
fn every_orient_of_pandas_gives_the_same_table() {
    for text in [
        r#"{"n": [1, 2], "text": ["tea", "cake"]}"#,
        r#"{"n": {"0": 1, "1": 2}, "text": {"1": "cake", "0": "tea"}}"#,
        r#"{"0": {"n": 1, "text": "tea"}, "1": {"n": 2, "text": "cake"}}"#,
        r#"{"columns": ["n", "text"], "index": [0, 1], "data": [[1, "tea"], [2, "cake"]]}"#,
        r#"{"status": 200, "table": {"n": [1, 2], "text": ["tea", "cake"]}}"#,
    ] {
        assert_eq!(json(text), TABLE, "{text}");
    }
    assert_eq!(json(r#"[[1, "tea"], [2, "cake"]]"#), "1=1|2 2=tea|cake");
    assert_eq!(
        json(r#"{"a": {"text": "tea"}, "b": {"text": "cake"}}"#),
        "text=tea|cake id=a|b"
    );
    assert_eq!(
        json(r#"{"a.txt": "tea", "b.txt": "cake"}"#),
        "text=tea|cake id=a.txt|b.txt"
    );
    assert_eq!(
        json(r#"{"title": "Menu", "dishes": ["tea and scones", "cake and jam"]}"#),
        "text=tea and scones|cake and jam"
    );
}

#[test]
fn a_record_with_a_list_is_still_one_record() {
    assert_eq!(
        json(r#"{"text": "tea", "replies": [{"text": "yes please, with milk"}]}"#),
        "text=tea replies=yes please, with milk"
    );
    assert_eq!(
        json(r#"{"abstract": "tea", "authors": [{"name": "Ann Elm"}, {"name": "Bo Oak"}]}"#),
        "abstract=tea authors=Ann Elm Bo Oak"
    );
    assert_eq!(
        json(r#"{"id": 1, "text": ["tea first", "and then cake"]}"#),
        "id=1 text=tea first and then cake"
    );
}

#[test]
fn prose_beside_a_long_list_of_names_is_one_record() {
    let cast = [r#"{"name": "Ann Elm"}"#; 4].join(",");
    let plot = "a baker meets a sailor and they make tea";
    assert!(
        json(&format!(r#"{{"plot": "{plot}", "cast": [{cast}]}}"#))
            .starts_with(&format!("plot={plot} cast="))
    );
}

#[test]
fn channels_whose_messages_differ_in_optional_keys_are_all_read() {
    let text =
        r#"{"a": [{"ts": 1, "text": "tea"}], "b": [{"ts": 2, "text": "cake", "edited": true}]}"#;
    assert_eq!(json(text), "ts=1|2 text=tea|cake edited=|true list=a|b");
}

#[test]
fn values_stay_as_written() {
    assert_eq!(
        json(
            r#"{"text": "a\tb \ud83d \ud83d\ude00", "n": 1.10, "big": 12345678901234567890123, "no": null}"#
        ),
        "text=a\tb \u{fffd} 😀 n=1.10 big=12345678901234567890123 no="
    );
    assert_eq!(
        json(r#"{"text": "NaN \" NaN", "n": NaN, "m": -Infinity}"#),
        "text=NaN \" NaN n= m="
    );
    assert_eq!(
        json(r#"{"id": 1, "text": ["see ", {"type": "bold", "text": "this"}]}"#),
        "id=1 text=see this"
    );
    assert_eq!(
        json(r#"{"text": "tea", "text": "cake"}"#),
        "text=tea text (2)=cake"
    );
}

#[test]
fn a_long_key_is_not_repeated_for_each_key_below_it() {
    let key = "k".repeat(300);
    assert_eq!(
        json(&format!(
            r#"{{"text": "tea", "{key}": {{"a": 1, "b": 2}}}}"#
        )),
        format!("text=tea {key}=1  2")
    );
}

#[test]
fn an_error_names_its_line() {
    assert!(json("{\"a\": 1}\n{\"a\": 2\n{\"a\": 3}\n").starts_with("error: line 2"));
    assert!(json("[\n{\"a\": 1},\n{\"a\":\n oops}\n]").starts_with("error: line 4"));
}

#[test]
fn a_file_of_many_pieces_is_read_as_one() {
    // The replies begin as the records do, so a thread's guess at a start is often wrong.
    let reply = format!(r#"{{"id": "r", "text": "{}"}}"#, "tea ".repeat(500));
    let record = |row| {
        format!(
            r#"{{"id": {row}, "k{}": 1, "replies": [{reply}, {reply}]}}"#,
            row / 100
        )
    };
    let records: Vec<String> = (0..300).map(record).collect();
    for text in [records.join("\n"), format!("[{}]", records.join(","))] {
        let table = parse_text(&text, TableFormat::Json, &TableOptions::default()).unwrap();
        assert!(
            table.columns[0]
                .cells
                .iter()
                .eq((0..300).map(|row| row.to_string()))
        );
        assert_eq!(table.columns[4].name, "k2");
        assert!(
            table.columns[4]
                .cells
                .filled()
                .map(|cell| cell.row)
                .eq(200..300)
        );
    }
}

/// The texts of a table, with `|` between them, and then its warnings.
fn texts(json: &str, text_column: &[&str]) -> String {
    let options = TableOptions {
        text_column: text_column.iter().map(ToString::to_string).collect(),
        ..TableOptions::default()
    };
    let table = parse_text(json, TableFormat::Json, &options).unwrap();
    let table = table.choose_text(&options).unwrap();
    let texts: Vec<&str> = table.texts.iter().collect();
    let warnings = table.notes.warnings.iter().map(|warning| &*warning.text);
    texts.join("|").replace("\n\n", " ¶ ") + &String::from_iter(warnings)
}

#[test]
fn the_prose_of_records_under_ids_is_all_read() {
    let talks = r#"[
        {"mapping": {"root": {"message": null, "children": ["a1"]},
                     "a1": {"id": "a1", "message": {"author": {"role": "user"}, "content": {"parts": ["why"]}}},
                     "a2": {"message": {"status": "finished", "content": {"content_type": "code", "text": "x"}}}}},
        {"mapping": {"b1": {"message": {"content": {"parts": [{"asset": "file-1"}, "which"]}}}}}]"#;
    assert_eq!(texts(talks, &[]), "why ¶ x|which");
    let posts = r#"{"body": "tea", "answers": {"ann": {"said": "with some milk"}, "bo": {"text": "no"}}}
                   {"body": "cake", "answers": {"cy": {"text": "yes"}}}"#;
    assert_eq!(texts(posts, &[]), "tea ¶ with some milk ¶ no|cake ¶ yes");
}

#[test]
fn one_record_of_a_collection_can_be_asked_for() {
    let survey = r#"[{"answers": {"q1": {"text": "tea"}, "q2": {"text": "cake"}}}]"#;
    assert_eq!(texts(survey, &[]), "tea ¶ cake");
    assert_eq!(texts(survey, &["answers.q2.text"]), "cake");
}

#[test]
fn a_list_gives_each_message_once_and_with_its_replies() {
    let talk = r#"[{"chat": [{"text": "tea", "content": [{"text": "tea"}], "replies": [{"text": "yes"}]}]}]"#;
    assert_eq!(texts(talk, &[]), "tea yes");
}

#[test]
fn unread_columns_with_more_prose_than_the_text_are_named() {
    let row = r#"[{"text": "a fine old shop", "pros": "the tea is hot", "cons": "it is far", "by": "Ann Mary Elm"}]"#;
    assert!(texts(row, &[]).contains("more prose in pros, cons than"));
    assert_eq!(texts(row, &["text"]), "a fine old shop");
}
