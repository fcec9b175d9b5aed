//! Keeps the manual's key list and screen true.

use super::{Explorer, SMALL};
use crate::tui::input::keys::{Binding, SECTIONS};

#[test]
fn the_manual_lists_every_key() {
    let row = |binding: &Binding| format!("| `{}` | {} |\n", binding.keys, binding.meaning);
    let table: String = SECTIONS
        .iter()
        .flat_map(|(_, bindings)| bindings.iter().map(row))
        .collect();
    assert!(
        include_str!("../../../docs/usage.md").contains(&format!("| --- | --- |\n{table}\n")),
        "docs/usage.md needs:\n{table}"
    );
}

#[test]
fn the_manual_shows_the_real_first_screen() {
    let screen = Explorer::sample(SMALL).screen();
    assert!(
        include_str!("../../../docs/usage.md").contains(&screen),
        "docs/usage.md needs:\n{screen}"
    );
}
