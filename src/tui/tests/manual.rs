//! Keeps the manual's key list and screen true.

use super::{Explorer, SMALL};
use crate::tui::input::Binding;
use crate::tui::input::keys;

#[test]
fn the_manual_lists_every_key() {
    let row = |binding: &Binding| format!("| `{}` | {} |\n", binding.label, binding.meaning);
    let table: String = keys::bindings().map(row).collect();
    assert!(
        include_str!("../../../docs/reference/explorer.md")
            .contains(&format!("| --- | --- |\n{table}\n")),
        "docs/reference/explorer.md needs:\n{table}"
    );
}

#[test]
fn the_manual_shows_the_real_first_screen() {
    let mut explorer = Explorer::sample(SMALL);
    explorer.app.welcome();
    let screen = explorer.screen();
    assert!(
        include_str!("../../../docs/reference/explorer.md").contains(&screen),
        "docs/reference/explorer.md needs:\n{screen}"
    );
}
