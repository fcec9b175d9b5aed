//! Runs the examples in the README and the manual.
//!
//! In a `console` block, `$ tfidf …` must print the lines below it, and `$ cat FILE` makes that file of them.

use super::Sandbox;

fn pages() -> Vec<(String, String)> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| {
            (
                path.display().to_string(),
                std::fs::read_to_string(path).unwrap(),
            )
        })
        .collect()
}

#[test]
fn every_example_prints_what_it_shows() {
    let mut checked = 0;
    for (page, text) in pages() {
        let sandbox = Sandbox::texts(&[]);
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|rest| rest.find("\n```").map(|end| &rest[..end]).unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            if let Some(file) = command.strip_prefix("cat ") {
                sandbox.write(file, shown);
                continue;
            }
            let format = if command.contains("--format") {
                ""
            } else {
                " --format table"
            };
            let done = sandbox.run(&format!(
                "{}{format}",
                command.strip_prefix("tfidf ").unwrap()
            ));
            assert_eq!(
                (done.out + &done.err).trim_end(),
                shown.trim_end(),
                "{page}: {command}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 8);
}

#[test]
fn every_flag_is_in_the_manual() {
    let sandbox = Sandbox::texts(&[]);
    let manual: String = pages().into_iter().map(|(_, text)| text).collect();
    let overview = sandbox.run("--help").out;
    let listed = overview
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split_once("  "));
    let commands: Vec<&str> = listed
        .map(|(name, _)| name)
        .filter(|name| !name.is_empty())
        .collect();
    assert!(commands.len() > 20, "{overview}");
    for command in commands {
        let help = sandbox.run(&format!("{command} -h")).out;
        let flags = help
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .filter(|word| word.starts_with("--"));
        flags.for_each(|flag| assert!(manual.contains(flag), "{flag}"));
    }
}
