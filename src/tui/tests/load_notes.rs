//! What the explorer says about a load.

use super::{Explorer, SMALL};
use crate::settings::Settings;
use crate::tui::state::Tab;

#[test]
fn undecodable_bytes_are_explained_on_the_first_screen() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.rtf"), r"{\rtf1 cut short").unwrap();
    std::fs::write(folder.path().join("b.txt"), b"caf\xe9").unwrap();
    let mut settings = Settings::default();
    settings.corpus.paths = vec![folder.path().to_owned()];
    Explorer::open(settings, Tab::Browse, SMALL)
        .shows("b.txt: some bytes are not UTF-8 and were replaced; try --encoding windows-1252")
        .shows("1 more warning");
}
