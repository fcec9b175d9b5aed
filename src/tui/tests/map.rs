use crossterm::event::{MouseButton, MouseEventKind};
use insta::assert_snapshot;

use super::{Explorer, SMALL, WIDE, mouse};

/// The map's part of an 80x24 screen.
fn map_rows(explorer: &mut Explorer) -> Vec<String> {
    let screen = explorer.screen();
    let rows = screen.lines().skip(3).take(19);
    rows.map(|row| row.chars().take(52).collect()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cell {
    column: usize,
    row: usize,
}

fn find(explorer: &mut Explorer, sign: char) -> Cell {
    for (row, text) in map_rows(explorer).iter().enumerate() {
        if let Some(column) = text.chars().position(|drawn| drawn == sign) {
            return Cell {
                column,
                row: row + 3,
            };
        }
    }
    panic!("no {sign} on the map\n{}", explorer.screen());
}

/// Eight documents on tea and eight on rain.
fn two_topics() -> Explorer {
    let text = |number: usize| match number % 2 {
        0 => format!("tea cup{} pot{}", number % 3, number % 5),
        _ => format!("rain hail{} wind{}", number % 3, number % 5),
    };
    let mut explorer = Explorer::on(&(0..16).map(text).collect::<Vec<String>>());
    explorer.press("8");
    explorer
}

#[test]
fn the_map_fills_both_sizes() {
    assert_snapshot!("map_80", Explorer::sample(SMALL).press("8").screen());
    assert_snapshot!("map_160", Explorer::sample(WIDE).press("8").screen());
    assert_snapshot!(
        "map_of_three",
        Explorer::on(&["red fox", "red hen", "grey owl"])
            .press("8")
            .screen()
    );
}

#[test]
fn the_arrows_move_the_selection_their_way() {
    let mut explorer = Explorer::sample(SMALL);
    let start = find(explorer.press("8g"), '@');
    assert!(find(explorer.press("→"), '@').column > start.column);
    let top = find(explorer.press("⇞⇞⇞"), '@');
    assert!(find(explorer.press("↓"), '@').row > top.row);
}

#[test]
fn a_click_selects_the_document_under_it_and_enter_browses_it() {
    let mut explorer = Explorer::on(&["red fox", "red hen", "grey owl"]);
    let owl = find(explorer.press("8"), '●');
    let click = MouseEventKind::Down(MouseButton::Left);
    explorer.send(&mouse(click, owl.column as u16, owl.row as u16));
    assert_eq!(find(&mut explorer, '@'), owl);
    explorer.press("⏎").shows("[1 Browse]").shows("owl 1");
}

#[test]
fn zooming_gives_more_regions_and_stops_at_both_ends() {
    let mut explorer = Explorer::sample(SMALL);
    explorer
        .press("8-")
        .shows("The whole map is on show.")
        .shows("6 regions");
    explorer.press("+").shows("×2").shows("10 regions");
    explorer
        .press("+++")
        .shows("×8")
        .shows("This is the closest view.");
    find(&mut explorer, '@');
}

#[test]
fn a_query_and_a_filter_light_their_documents_until_escape() {
    let mut explorer = two_topics();
    explorer.press("ftea⏎⎋").shows("By region · tea: 8");
    assert!(!explorer.press("⎋").screen().contains("tea: 8"));
    explorer.press("/hail0⏎").shows("By region · /hail0: 3");
}

#[test]
fn a_region_becomes_a_group_and_the_map_stays_where_it_is() {
    let mut explorer = two_topics();
    let before = find(&mut explorer, '@');
    explorer
        .press(" ")
        .shows("is now a group.")
        .shows("the rest");
    // The legend takes a row, which can move a point up by one.
    assert_eq!(find(&mut explorer, '@').column, before.column);
    explorer.press("6").shows("the rest");
    assert!(!explorer.press("u").screen().contains("the rest"));
}

#[test]
fn another_norm_redraws_the_map() {
    let mut explorer = Explorer::sample(SMALL);
    let before = map_rows(explorer.press("8"));
    assert_ne!(map_rows(explorer.press("n")), before);
}

#[test]
fn a_corpus_without_weights_says_why_it_has_no_map() {
    let mut explorer = Explorer::on(&["same", "same"]);
    explorer
        .press("8→+ ")
        .shows("No document has a term with a weight,");
}

#[test]
fn quitting_says_that_no_flag_gives_a_region() {
    let mut explorer = two_topics();
    let first = explorer.app.command();
    explorer.press(" ").settle();
    let note = explorer.app.parting_note(&first).unwrap();
    assert!(note.contains("no flag can give a group made from a region"));
    explorer.press("u").settle();
    assert_eq!(explorer.app.parting_note(&first), None);
}

#[test]
fn a_label_stands_beside_a_lone_document_and_not_over_it() {
    // These are too many to be drawn as markers, which labels always avoid.
    let text = |number: usize| format!("tea cup{} pot{}", number % 7, number % 11);
    let mut texts: Vec<String> = (0..70).map(text).collect();
    texts.push("llama".into());
    let mut explorer = Explorer::on(&texts);
    let rows = map_rows(explorer.press("8"));
    let row = rows.iter().position(|row| row.contains("llama")).unwrap();
    let (before, _) = rows[row].split_once("llama").unwrap();
    let around = |text: &String| -> String {
        let start = before.chars().count().saturating_sub(4);
        text.chars()
            .skip(start)
            .take(4 + "llama".len() + 4)
            .collect()
    };
    let near: String = rows
        .iter()
        .skip(row.saturating_sub(1))
        .take(3)
        .map(around)
        .collect();
    let is_point = |drawn: char| !drawn.is_ascii() && drawn != '┃';
    assert!(near.chars().any(is_point), "{}", explorer.screen());
}
