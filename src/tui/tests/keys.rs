//! Leaving, cancelling, typing, the help, and keys that cannot act.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::{Effect, Explorer, PETS, SMALL, WIDE, key};
use crate::tui::input::keys;

fn with(modifiers: KeyModifiers, letter: char) -> Event {
    Event::Key(KeyEvent::new(KeyCode::Char(letter), modifiers))
}

#[test]
fn q_closes_an_overlay_before_it_quits() {
    for opener in ["e", "w", "o", "!", "?", "fcat⏎"] {
        let mut explorer = Explorer::on(&PETS);
        explorer.press(opener).shows("Esc close");
        explorer.press("q").shows("Most similar");
        assert_eq!(explorer.effects, []);
        assert_eq!(explorer.press("q").effects, [Effect::Quit]);
    }
}

#[test]
fn quitting_with_typed_texts_asks_first() {
    let mut explorer = Explorer::on(&PETS);
    explorer.press("w↓↓⏎owl owl⏎qq").shows("will be lost y/n");
    explorer.press("n").shows("6 documents");
    assert_eq!(explorer.effects, []);
    assert_eq!(explorer.press("qy").effects, [Effect::Quit]);

    // A repeated document is not worth a question.
    assert_eq!(Explorer::on(&PETS).press("w⏎qq").effects, [Effect::Quit]);
}

#[test]
fn escape_cancels_a_recount_a_reload_and_a_new_formula() {
    for script in ["w⏎⎋", "r", "t"] {
        let mut explorer = Explorer::sample(SMALL);
        let before = explorer.screen();
        let mut started = Vec::new();
        for pressed in script.chars() {
            explorer.app.handle(&key(pressed));
            explorer.arrange();
            started.extend(explorer.app.take_jobs());
        }
        assert!(explorer.draw().contains("Esc cancel"), "{script}");
        explorer.app.handle(&key('⎋'));
        explorer.arrange();
        for job in started {
            job();
        }
        explorer.shows("Cancelled");
        assert_eq!(explorer.press("1").screen(), before, "{script}");
    }
}

#[test]
fn a_key_that_cannot_act_says_why() {
    let scripts = [
        ("7v", "only one view"),
        ("m", "Matrix"),
        ("+", "no number here"),
        ("⌫", "nowhere to go back"),
        ("[", "no document before"),
        ("G]", "no document after"),
        ("⇥⇥⇥/", "Only a list can be filtered"),
        ("⇥⇥⇥s", "Only a list can be sorted"),
        ("4V⇥", "no other pane"),
        ("⎋", "nothing to close"),
        ("?x", "no table here"),
        ("d", "d drops the term under the cursor"),
        ("~", "does nothing"),
    ];
    for (script, reason) in scripts {
        Explorer::on(&PETS).press(script).shows(reason);
    }
}

#[test]
fn a_long_paste_goes_in_at_the_cursor_and_filters_out_everything() {
    let mut explorer = Explorer::on(&PETS);
    explorer.press("/<>←");
    explorer.send(&Event::Paste("é ".repeat(100_000) + "end\n"));
    explorer.shows("é end>").shows("0 of 5");
}

#[test]
fn alt_gr_types_and_replaces_a_suggestion() {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    let mut explorer = Explorer::on(&PETS);
    explorer.send(&with(alt_gr, ']'));
    explorer.shows("2 · 3 tokens").press("x");
    explorer.send(&with(alt_gr, '~'));
    explorer.send(&with(alt_gr | KeyModifiers::SHIFT, 'Ł'));
    assert!(explorer.screen().ends_with(": ~Ł\n"));
}

#[test]
fn the_help_shows_every_key_and_the_glossary_without_scrolling() {
    for (size, all_keys, glossary) in [(SMALL, "?v", "?vv"), (WIDE, "?", "?")] {
        let screen = Explorer::sample(size).press(all_keys).screen();
        for binding in keys::bindings() {
            assert!(
                screen.contains(binding.meaning),
                "{}\n{screen}",
                binding.meaning
            );
        }
        let mut explorer = Explorer::sample(size);
        explorer
            .press(glossary)
            .shows("Corpus All")
            .shows("Cluster Documents alone.");
    }
}

#[test]
fn the_help_returns_to_the_overlay_that_it_covered() {
    let mut explorer = Explorer::on(&PETS);
    explorer.press("fowl⏎?").shows("What this screen shows");
    explorer.press("⎋").shows("Query: owl");
}

#[test]
fn every_key_has_one_action() {
    for binding in keys::bindings() {
        assert_eq!(
            binding.keys.split(' ').count(),
            binding.actions.len(),
            "{}",
            binding.keys
        );
    }
    let names: std::collections::HashSet<&str> = keys::all().map(|(name, _)| name).collect();
    assert_eq!(names.len(), keys::all().count());
}
