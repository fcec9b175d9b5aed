//! Checks the README and the manual against the program: their examples, links, flags and columns.
//!
//! In a `console` block, `$ tfidf …` must print the lines below it, and `$ cat FILE` makes that file of them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use regex::Regex;
use walkdir::WalkDir;

use super::Sandbox;

const COMMANDS_PAGE: &str = include_str!("../../docs/reference/commands.md");

/// A Markdown file of the project.
struct Page {
    path: PathBuf,
    text: String,
}

fn pages() -> Vec<Page> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = WalkDir::new(root.join("docs"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let paths = docs.chain([root.join("README.md"), root.join("CHANGELOG.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| Page {
            text: std::fs::read_to_string(&path).unwrap(),
            path,
        })
        .collect()
}

/// The commands that `tfidf --help` lists.
fn commands(sandbox: &Sandbox) -> Vec<String> {
    let overview = sandbox.run("--help").out;
    let listed = overview
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split_once("  "));
    let names = listed.map(|(name, _)| name.to_owned());
    let names: Vec<String> = names.filter(|name| !name.is_empty()).collect();
    assert!(names.len() > 20, "{overview}");
    names
}

/// The rows of the reference's table of commands, each with an example and its columns.
fn example_rows() -> impl Iterator<Item = &'static str> {
    let mut parts = COMMANDS_PAGE.split("\n\n");
    let table = parts.find(|part| part.starts_with("| Example |")).unwrap();
    table.lines().skip(2)
}

/// The flags that a text mentions.
fn flags(text: &str) -> HashSet<String> {
    let flag = Regex::new("(?:^|[ `(])(--[a-z][a-z0-9-]*)").unwrap();
    flag.captures_iter(text)
        .map(|found| found[1].to_owned())
        .collect()
}

#[test]
fn every_example_prints_what_it_shows() {
    let mut checked = 0;
    for Page { path, text } in pages() {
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
                "{path:?}: {command}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 8);
}

#[test]
fn the_reference_has_every_flag_and_no_other() {
    let sandbox = Sandbox::texts(&[]);
    let is_reference = |page: &Page| page.path.parent().unwrap().ends_with("reference");
    let reference: String = pages()
        .into_iter()
        .filter(is_reference)
        .map(|page| page.text)
        .collect();
    let mut help = String::new();
    for command in commands(&sandbox) {
        help += &sandbox.run(&format!("{command} --help")).out;
    }
    let differences: Vec<String> = flags(&help)
        .symmetric_difference(&flags(&reference))
        .cloned()
        .collect();
    assert!(differences.is_empty(), "{differences:?}");
}

#[test]
fn the_reference_has_every_commands_columns() {
    let sandbox = Sandbox::texts(&[]);
    for row in example_rows() {
        let mut quoted = row.split('`').skip(1).step_by(2);
        let example = quoted.next().unwrap();
        let printed = sandbox.run(&format!("{example} --format csv")).out;
        let columns = Vec::from_iter(quoted).join(",");
        assert_eq!(printed.lines().next(), Some(columns.as_str()), "{example}");
    }
    for command in commands(&sandbox) {
        assert!(COMMANDS_PAGE.contains(&format!("`{command}")), "{command}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\((?<file>[^():#]*)(?:#(?<anchor>[^()]*))?\)").unwrap();
    // GitHub makes an anchor of a heading's letters, digits and hyphens.
    let anchor_of = |heading: &str| {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words.replace(|sign: char| !sign.is_alphanumeric() && sign != '-', "")
    };
    let mut checked = 0;
    for Page { path, text } in pages() {
        for found in link.captures_iter(&text) {
            let target = match &found["file"] {
                "" => path.clone(),
                file => path.with_file_name(file),
            };
            assert!(target.exists(), "{path:?}: {}", &found[0]);
            if let Some(anchor) = found.name("anchor") {
                let target = std::fs::read_to_string(target).unwrap();
                let mut headings = target.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|heading| anchor_of(heading) == anchor.as_str()),
                    "{path:?}: {}",
                    &found[0]
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 50);
}

#[test]
fn a_commands_help_starts_with_its_own_flags_and_has_none_that_it_refuses() {
    let sandbox = Sandbox::with(&[
        ("new.txt", "moon"),
        ("q.tsv", "q\tmoon"),
        ("qrels", "q 0 bread 1"),
    ]);
    let short = sandbox.run("similar -h").out;
    assert!(
        short.find("--min-score") < short.find("--where") && flags(&short).len() < 20,
        "{short}"
    );

    let mut examples: Vec<&str> = example_rows()
        .filter_map(|row| row.split('`').nth(1))
        .filter(|example| !example.starts_with("exercise"))
        .collect();
    examples.extend(["report --output r.html", "export --output m.npz --force"]);
    // What the help shows of each flag, and a use of it.
    let limited = [
        ("--new <", "--new new.txt"),
        ("--qrels <", "--queries q.tsv --qrels qrels"),
        ("--feedback <", "--feedback 1"),
        ("- svg:", "--format svg"),
        ("--title <", "--title Moon --format svg"),
        ("--show <", "--show doc"),
    ];
    for command in commands(&sandbox) {
        let mut own: Vec<&str> = examples.clone();
        own.retain(|example| example.split(' ').next() == Some(&command));
        if own.is_empty() {
            continue;
        }
        let help = sandbox.run(&format!("{command} --help")).out;
        for (in_help, flag) in limited {
            // `trend` lists documents only where there are no groups.
            let corpus = if command == "trend" { "new.txt" } else { "" };
            let is_taken = |example: &&str| {
                let err = sandbox.run(&format!("{example} {corpus} {flag}")).err;
                !["cannot apply", "no figure", "cannot be used"]
                    .iter()
                    .any(|refusal| err.contains(refusal))
            };
            assert_eq!(
                own.iter().any(is_taken),
                help.contains(in_help),
                "{command} {flag}"
            );
        }
        let takes_queries = ["search", "evaluate"].contains(&command.as_str());
        assert_eq!(help.contains("--queries <"), takes_queries, "{command}");
    }
}
