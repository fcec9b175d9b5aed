//! The real binary, from outside.

#![expect(
    clippy::unwrap_used,
    reason = "a test's helpers fail by panicking, as the test itself does"
)]

mod apply;
mod by_content;
mod cache;
mod columns;
mod commands;
mod count_tables;
mod documents;
mod evaluate;
mod export;
mod figures;
mod folders;
mod formats;
mod formulas;
mod manual;
mod map;
mod metadata;
mod model;
mod presets;
mod queries;
mod tables;
mod teaching;
#[cfg(unix)]
mod terminal;
mod themes;
mod tokens;
mod units;
mod untidy_input;
mod words;
mod workbooks;

use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_tfidf");

/// A temporary folder in which commands run.
struct Sandbox {
    folder: TempDir,
}

struct Output {
    status: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn with<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let sandbox = Self {
            folder: TempDir::new().unwrap(),
        };
        for (name, content) in files {
            sandbox.write(name, content);
        }
        sandbox
    }

    /// These texts as `1`, `2` and so on, in the folder `c`.
    fn texts(texts: &[&str]) -> Self {
        let sandbox = Self::with::<&str>(&[]);
        for (index, text) in texts.iter().enumerate() {
            sandbox.write(&format!("c/{}", index + 1), text);
        }
        sandbox
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        assert!(
            name.split('/').all(is_portable),
            "Windows has no file called {name}"
        );
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Runs a command line, in which double quotes keep words together and `\"` is a quote itself.
    fn pipe(&self, stdin: &str, line: &str) -> Output {
        let done = assert_cmd::Command::new(BINARY)
            .current_dir(self.path())
            .args(split_arguments(line))
            .write_stdin(stdin)
            .output()
            .unwrap();
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output {
            status: done.status.code().unwrap(),
            out,
            err,
        }
    }

    fn run(&self, line: &str) -> Output {
        self.pipe("", line)
    }

    #[track_caller]
    fn rows(&self, line: &str) -> Vec<Value> {
        let done = self.run(&format!("{line} --format json"));
        assert_eq!(done.status, 0, "{}", done.err);
        serde_json::from_str(&done.out).unwrap()
    }

    /// Some columns of each row, as `a b, a b`, with fractions to six places.
    #[track_caller]
    fn pick(&self, line: &str, columns: &str) -> String {
        let cell = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Number(number) if number.is_f64() => format!("{:.6}", number.as_f64().unwrap()),
            other => other.to_string(),
        };
        let row = |row: &Value| {
            columns
                .split(' ')
                .map(|column| cell(&row[column]))
                .collect::<Vec<String>>()
                .join(" ")
        };
        self.rows(line)
            .iter()
            .map(row)
            .collect::<Vec<String>>()
            .join(", ")
    }

    /// The command fails, prints no result, and says each of these.
    #[track_caller]
    fn refuses(&self, line: &str, status: i32, mentions: &[&str]) {
        let done = self.run(line);
        assert_eq!(
            (done.status, done.out.as_str()),
            (status, ""),
            "{}",
            done.err
        );
        assert!(
            mentions.iter().all(|mention| done.err.contains(mention)),
            "{}",
            done.err
        );
    }
}

/// Whether every platform can give a file this name. A release waits for the tests on all of them.
fn is_portable(name: &str) -> bool {
    let is_forbidden =
        |character: char| character.is_control() || r#"<>:"\|?*"#.contains(character);
    let stem = name.split('.').next().unwrap_or(name).to_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com1", "lpt1"].contains(&stem.as_str());
    !name.contains(is_forbidden) && !name.ends_with(['.', ' ']) && !is_device
}

fn split_arguments(line: &str) -> Vec<String> {
    // No argument can hold a NUL, so it stands for an escaped quote while the line is split.
    let line = line.replace("\\\"", "\0");
    let mut arguments = Vec::new();
    for (index, part) in line.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            arguments.push(part);
        } else {
            arguments.extend(part.split_whitespace());
        }
    }
    arguments
        .iter()
        .map(|argument| argument.replace('\0', "\""))
        .collect()
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, content).unwrap();
    packer.finish().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}
