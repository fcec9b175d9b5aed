//! What `x` writes and `y` copies.

use std::fs;

use serde_json::Value;

use super::{Effect, Explorer, PETS, SMALL, Settings, Tab, exported, key};

fn exported_rows(explorer: &mut Explorer) -> Vec<Value> {
    let json: Value = serde_json::from_str(&exported(explorer, "a.json")).unwrap();
    json["rows"].as_array().unwrap().clone()
}

/// Each text has one word of its own, and all share the word `name`.
fn numbered_texts(count: usize) -> Vec<String> {
    (0..count)
        .map(|number| format!("name w{number} w{number}"))
        .collect()
}

#[test]
fn a_grid_is_written_whole_and_its_headings_are_distinct() {
    let rows = exported_rows(Explorer::on(&numbered_texts(40)).press("5m"));
    assert_eq!(rows.len(), 40);
    assert_eq!(rows[39].as_object().unwrap().len(), 1 + 41);
    assert_eq!(rows[39]["name_"], "40");
    assert_eq!(rows[39]["name"], 1);
    assert_eq!(rows[39]["w39"], 2);
    assert_eq!(rows[39]["w0"], 0);
}

#[test]
fn a_heat_map_is_written_whole() {
    let rows = exported_rows(Explorer::on(&numbered_texts(40)).press("5v"));
    assert_eq!(rows.len(), 40);
    assert_eq!(rows[39]["40"], 1.0);
    assert_eq!(rows[39]["1"], 0.0);
}

#[test]
fn a_huge_grid_is_refused_and_y_copies_one_cell_of_it() {
    let mut explorer = Explorer::on(&numbered_texts(2300));
    explorer
        .press("5vx")
        .shows("5,290,000 cells at most 5,000,000");
    assert_eq!(
        explorer.press("y").effects,
        [Effect::Copy("1\t1\t1.0".into())]
    );
}

#[test]
fn x_asks_for_a_name_while_the_grid_is_still_coming() {
    let mut explorer = Explorer::on(&PETS);
    explorer.press("5").arrange();
    explorer.app.handle(&key('x'));
    explorer.shows("Export to");
}

#[test]
fn markdown_has_the_settings() {
    let markdown = exported(&mut Explorer::on(&PETS), "a.md");
    for line in [
        "- tf: count",
        "- idf: plain",
        "- norm: l2",
        "- tokens: words",
    ] {
        assert!(
            markdown.lines().any(|written| written == line),
            "{markdown}"
        );
    }
}

#[test]
fn a_copied_cell_is_quoted_and_guarded() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=\"1.txt"), "owl").unwrap();
    let mut settings = Settings::default();
    settings.corpus.paths = vec![folder.path().into()];
    let mut explorer = Explorer::open(settings, Tab::Browse, SMALL);
    let [Effect::Copy(row)] = &explorer.press("y").effects[..] else {
        panic!("nothing was copied");
    };
    assert!(row.starts_with("\"'=\"\"1.txt\"\t"), "{row}");
}

#[test]
fn a_name_ending_in_svg_saves_the_charts_or_else_the_bars() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |keys: &str, name: &str| {
        let path = folder.path().join(name);
        Explorer::on(&PETS)
            .press(&format!("{keys}x{}⏎", path.display()))
            .shows("Wrote");
        std::fs::read_to_string(path).unwrap()
    };
    let charts = saved("2v", "charts.svg");
    for norm in ["raw", "L1", "L2"] {
        assert!(
            charts.contains(&format!("{norm} score by length")),
            "{charts}"
        );
    }
    // The last document is "owl" alone, so under L2 its one weight is 1.
    let bars = saved("G⇥", "bars.svg");
    assert!(
        bars.contains("owl") && bars.contains("<title>1.000</title>") && bars.contains("ln(N/df)"),
        "{bars}"
    );
    assert!(saved("G⇥", "table.tex").contains(r"\begin{tabular}{llrrrrrr}"));
}

#[test]
fn quitting_gives_the_command_for_what_was_changed() {
    let mut explorer = Explorer::on(&PETS);
    let first = explorer.app.command();
    explorer.press("jj2nnn").settle();
    assert_eq!(explorer.app.parting_note(&first), None);
    explorer.press("1G⇥dnp").settle();
    let note = explorer.app.parting_note(&first).unwrap();
    assert!(
        note.ends_with("\ntfidf --preset textbook --drop-term owl"),
        "{note}"
    );
}
