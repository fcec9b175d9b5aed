//! Finding things by name, the first minute, and labels as buttons.

use crossterm::event::{MouseButton, MouseEventKind};

use super::{Effect, Explorer, PETS, SMALL, WIDE, mouse};
use crate::base::Choice;
use crate::tui::input::keys;
use crate::weighting::{Idf, Tf};

impl Explorer {
    /// Clicks on the first place that shows a text.
    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let (row, line) = screen
            .lines()
            .enumerate()
            .find(|(_, line)| line.contains(text))
            .expect(&screen);
        let column = line[..line.find(text).unwrap()].chars().count();
        self.send(&mouse(
            MouseEventKind::Down(MouseButton::Left),
            column as u16,
            row as u16,
        ));
        self
    }
}

#[test]
fn a_feature_is_found_under_its_usual_names() {
    let searches = [
        ("keyness", "[Keyness]"),
        ("kwic", "[Contexts]"),
        ("concordance", "[Contexts]"),
        ("over time", "[Trend]"),
        ("dupl", "[Duplicates]"),
        ("dupilcates", "[Duplicates]"),
        ("classifier", "[Predictions]"),
        ("heatmap", "[Heat map]"),
        ("cosine", "[3 Pair]"),
        ("tutorial", "[7 Learn]"),
        ("search", "Find:"),
        ("gensim", "preset: gensim"),
        ("l1", "[L1]"),
        ("stopwords", "--stop-words (blank for off): english"),
        ("stemming", "--stem (blank for off): english"),
        ("keep case", "--keep-case on"),
        ("df", "df: Document frequency"),
        ("zzzz", "Nothing has that name"),
    ];
    let mut explorer = Explorer::on(&PETS);
    for (typed, shown) in searches {
        explorer
            .press(&format!(":{typed}⏎"))
            .shows(shown)
            .press("⎋⎋1");
    }
    assert_eq!(explorer.press(":exit⏎").effects, [Effect::Quit]);
}

#[test]
fn every_described_action_is_listed_whole_with_its_key() {
    let mut explorer = Explorer::on(&PETS);
    for (_, action) in keys::all() {
        if let Some(description) = action.description() {
            let name = description.names.split(", ").next().unwrap();
            let row = format!("{name} {} {}", action.key_name(), description.meaning);
            explorer.press(&format!(":{name}")).shows(&row).press("⎋");
        }
    }
}

#[test]
fn choosing_a_part_of_the_formula_lists_every_alternative() {
    let mut explorer = Explorer::on(&PETS);
    explorer.press(":tf⏎").shows("TF sqrt t √c");
    for tf in Tf::all() {
        explorer.shows(&format!("TF {}", tf.name()));
    }
    // The cursor starts on the one in use, which is count.
    explorer.press("↓⏎").shows("TF c/L × IDF ln(N/df)");
    explorer.click("IDF ln").shows("IDF shifted i ln(N/df) + 1");
    for idf in Idf::all() {
        explorer.shows(&format!("IDF {}", idf.name()));
    }
    explorer.click("IDF none").shows("TF c/L × IDF 1");
}

#[test]
fn the_palette_leaves_an_overlay_as_it_was() {
    let mut explorer = Explorer::on(&PETS);
    let before = explorer.press("fowl⏎").screen();
    assert_eq!(explorer.press(":map⎋").screen(), before);
    assert_eq!(explorer.press(":⌫").screen(), before);
}

#[test]
fn views_norms_headings_and_the_footer_are_buttons() {
    let mut explorer = Explorer::on(&PETS);
    explorer.click("raw").shows("[raw]");
    explorer
        .click("tokens┃")
        .shows("tokens▼")
        .click("tokens▼")
        .shows("tokens▲");
    explorer
        .click("term ")
        .shows("term▲")
        .click("df ")
        .shows("df▼")
        .click("df▼")
        .shows("df▲");
    explorer.click("4 Vocab").click("Zipf").shows("[Zipf]");
    explorer.click("? help").shows("What this screen shows");
    assert_eq!(
        explorer.click("Esc close").click("q quit").effects,
        [Effect::Quit]
    );
}

#[test]
fn the_welcome_goes_at_the_first_key_and_only_the_first_help_gives_the_purpose() {
    let mut explorer = Explorer::on(&PETS);
    explorer.app.welcome();
    explorer
        .shows(": finds anything, and 7 is a lesson.")
        .shows("q quit");
    assert!(!explorer.press("↓").screen().contains("is a lesson"));
    explorer.press("?").shows("TF-IDF finds the words");
    assert!(!explorer.press("??").screen().contains("finds the words"));
}

#[test]
fn the_header_names_the_parts_of_the_formula_only_where_it_plays_a_part() {
    let mut explorer = Explorer::on(&PETS);
    explorer.size = WIDE;
    explorer.shows("term frequency c × inverse document frequency ln(N/df) norm");
    explorer.size = SMALL;
    for view in ["contexts", "trend", "zipf", "heaps", "keyness"] {
        let screen = explorer.press(&format!(":{view}⏎")).screen();
        assert!(
            !screen.contains("IDF") && !screen.contains("L2"),
            "{screen}"
        );
    }
    explorer.press("n").shows("The formula has changed");
}

#[test]
fn of_two_views_with_one_name_that_of_the_screen_comes_first() {
    Explorer::sample(SMALL).press("6:phr⏎").shows("[6 Groups]");
    Explorer::sample(SMALL).press(":phr⏎").shows("[1 Browse]");
}
