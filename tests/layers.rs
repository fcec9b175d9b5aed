//! Checks that imports go down the layers, in the order of the tables in `docs/architecture.md`.

#![expect(
    clippy::unwrap_used,
    reason = "a test's helpers fail by panicking, as the test itself does"
)]

use std::collections::HashMap;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

const ARCHITECTURE: &str = include_str!("../docs/architecture.md");

/// The row of each module in the table that starts with this heading, counted from the top.
fn rows_of_table(heading: &str) -> HashMap<String, usize> {
    let lines = ARCHITECTURE
        .lines()
        .skip_while(|line| !line.starts_with(heading));
    let mut rows = HashMap::new();
    for (row, line) in lines.take_while(|line| line.starts_with('|')).enumerate() {
        let first_cell = line.split('|').nth(1).unwrap();
        for name in first_cell.split('`').skip(1).step_by(2) {
            rows.insert(name.to_owned(), row);
        }
    }
    rows
}

/// Fails if a child of the module `parent` names another child that is not in a lower row.
fn assert_layered(folder: &str, parent: &str, heading: &str) {
    let rows = rows_of_table(heading);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let import = Regex::new(&format!(r"({parent}::|(?:super::)+)(\w+|\{{[^;]*)")).unwrap();
    let listed_name = Regex::new(r"(?:^|[{,]\s*)(\w+)").unwrap();
    let mut imports_seen = 0;
    for entry in WalkDir::new(&folder).into_iter().map(Result::unwrap) {
        let file = entry.path().strip_prefix(&folder).unwrap();
        if file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let path = file.with_extension("");
        let mut modules: Vec<&str> = path.iter().map(|part| part.to_str().unwrap()).collect();
        modules.retain(|module| !["mod", "lib"].contains(module));
        // Tests may build their inputs with any layer.
        let Some(&layer) = modules.first().filter(|_| !modules.contains(&"tests")) else {
            continue;
        };
        assert!(rows.contains_key(layer), "no table lists {layer}");

        let source = std::fs::read_to_string(entry.path()).unwrap();
        let source = source.split("\nmod tests {").next().unwrap();
        for found in import.captures_iter(source) {
            // A relative path names another layer only if it goes all the way up to the parent.
            let steps_up = found[1].matches("super").count();
            if steps_up > 0 && steps_up != modules.len() {
                continue;
            }
            for name in listed_name.captures_iter(&found[2]) {
                let imported = &name[1];
                let Some(&row) = rows.get(imported).filter(|_| imported != layer) else {
                    continue;
                };
                assert!(row > rows[layer], "{} imports {imported}", file.display());
                imports_seen += 1;
            }
        }
    }
    assert!(imports_seen > rows.len(), "the imports were not found");
}

#[test]
fn the_crate_is_layered() {
    assert_layered("src", "crate", "| Layer |");
}

#[test]
fn the_explorer_is_layered() {
    assert_layered("src/tui", "crate::tui", "| Folder of `tui` |");
}
