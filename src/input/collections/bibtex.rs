//! BibTeX and BibLaTeX files.
//!
//! The library refuses an entry for one flaw, and exports have many: keys that are blank or have spaces, missing commas,
//! unpaired braces, undefined abbreviations. So the fields are found here, and the library reads the LaTeX in them.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use biblatex::{Bibliography, ChunksExt};
use hashbrown::HashMap;
use regex::{Captures, Regex};

use super::Pattern;
use super::references::{References, YEAR};
use crate::corpus::notes::Examples;
use crate::input::documents::charset;
use crate::input::files::reader::Reader;
use crate::input::files::source::Source;
use crate::input::tables::Table;
use crate::input::worker::{Request, Task};

/// Abbreviations can double a text at each step, so the parser needs a worker's limits.
pub const TASK: Task = Task {
    name: "bibtex",
    run: |request, _| Ok(postcard::to_stdvec(&parse(request)?)?),
    is_harmless: |_| false,
};

/// What may follow a value. A line's end will do, since the comma is often forgotten.
const AFTER_VALUE: [char; 7] = [',', '#', '}', ')', '%', '\n', '\r'];

/// The start of an entry, with its key if it has one. Crossref writes each entry on one line.
static ENTRY: Pattern = LazyLock::new(|| {
    Regex::new(
        r"(?mR)(?:^|\})[ \t\u{feff}]*@(?<kind>[A-Za-z]+)\s*[{(](?:\s*(?<key>[^=\n\r{}]*)\s*,)?",
    )
});

/// The commands that only choose a font. Their names are no words of the text.
static FONT: Pattern = LazyLock::new(|| {
    Regex::new(
        r"\\(?:emph|(?:text|math)(?:it|bf|sc|tt|rm|sf|sl|cal|bb|normal|subscript|superscript)|mkbib[a-z]+|enquote|ensuremath|text|mbox|url|par|it|em|bf|sc|rm|tt|sl|sf)(?-u:\b) ?",
    )
});

/// An accent over an i or a j without its dot, as in `Garc{\'\i}a`, which the library does not put together.
static DOTLESS: Pattern =
    LazyLock::new(|| Regex::new(r#"(\\['`^"~=]\{?|\\[uv]\{)\\([ij])(?-u:\b) ?"#));

/// A command that the library has left. The name of one with an argument is no word, as that of `\alpha` is.
static UNKNOWN_COMMAND: Pattern =
    LazyLock::new(|| Regex::new(r"\\(?:[A-Za-z]+\{([^}])|l?dots|newline)|\{"));

/// Whether a text starts with an entry, below any comments.
pub fn is_bibtex(head: &str) -> bool {
    let mut lines = head.lines().map(str::trim_start);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('%'));
    let entry = first
        .filter(|line| line.starts_with('@'))
        .and_then(|line| ENTRY.as_ref().ok()?.captures(line));
    // A style sheet or an annotation in a program starts much the same.
    entry.is_some_and(|entry| entry.name("key").is_some() && !entry[0].contains('('))
        && head.to_ascii_lowercase().contains("title")
}

pub fn read(source: Source<'_>, reader: &Reader) -> Result<Table> {
    let answer = reader.contained(&TASK, String::new(), reader.container(source)?)?;
    reader.budget.spend(answer.len() as u64)?;
    Ok(postcard::from_bytes(&answer)?)
}

/// A row for each entry. This parses on the calling thread.
pub fn parse(request: Request) -> Result<Table> {
    let source = charset::decode_plain(request)?;
    let starts: Vec<Captures> = ENTRY.as_ref()?.captures_iter(&source.text).collect();
    let mut references = References::default();
    let mut abbreviations = HashMap::new();
    let mut damaged = Examples::default();
    for (index, start) in starts.iter().enumerate() {
        let kind = start["kind"].to_ascii_lowercase();
        if kind == "comment" || kind == "preamble" {
            continue;
        }
        let key = start.name("key").map_or("", |key| key.as_str().trim());
        let next = starts.get(index + 1).and_then(|next| next.name("kind"));
        let end = next.map_or(source.text.len(), |kind| kind.start() - "@".len());
        let mut fields = FieldScanner {
            rest: &source.text[start.get_match().end()..end],
            is_damaged: false,
        };
        while let Some(name) = fields.name() {
            let value = fields.value(&abbreviations);
            if kind == "string" {
                abbreviations.insert(name, value);
            } else if name == YEAR {
                references.set_year(&value);
            } else if name == "journaltitle" {
                // This is BibLaTeX's name for the field.
                references.set("journal", &plain_text(&value)?);
            } else {
                references.set(&name, &plain_text(&value)?);
                if name == "date" {
                    references.set_year(&value);
                }
            }
        }
        if fields.is_damaged {
            damaged.add(if key.is_empty() { &kind } else { key });
        }
        if kind != "string" {
            references.set("id", key);
            references.set("entry type", &kind);
            references.end_reference();
        }
    }
    let mut table = references.finish();
    ensure!(
        table.rows > 0,
        "no BibTeX entry can be read; read it as it is with --input-format text"
    );
    if let Some(warning) = source.warning {
        table.notes.warn(warning);
    }
    if damaged.count() > 0 {
        let count = damaged.count();
        table.notes.warn(format!("some entries ({count}) are damaged, and were read as far as possible: {damaged}; check their braces"));
    }
    Ok(table)
}

/// Takes an entry apart, by turns into a name and a value.
struct FieldScanner<'a> {
    /// It runs up to the next entry.
    rest: &'a str,
    /// Whether a value had no end.
    is_damaged: bool,
}

impl<'a> FieldScanner<'a> {
    /// The next field's name in lower case, unless the entry has ended.
    fn name(&mut self) -> Option<String> {
        let is_separator = |character: char| character.is_whitespace() || character == ',';
        self.rest = self.rest.trim_start_matches(is_separator);
        while self.rest.starts_with('%') {
            let (_comment, after) = self.rest.split_once(['\n', '\r'])?;
            self.rest = after.trim_start_matches(is_separator);
        }
        let (name, after) = self.rest.split_once('=')?;
        if name.contains('}') {
            return None;
        }
        self.rest = after;
        // Scopus and Web of Science put spaces and brackets in the names of fields.
        let name = name.replace(|it| is_separator(it) || it == '(' || it == ')', "");
        Some(name.to_lowercase())
    }

    /// The field's LaTeX source. An abbreviation that is not defined, such as `mar`, stands for itself.
    fn value(&mut self, abbreviations: &HashMap<String, String>) -> String {
        let mut value = String::new();
        loop {
            self.rest = self.rest.trim_start();
            value += match self.rest.bytes().next() {
                Some(b'{') => self.enclosed('}'),
                Some(b'"') => self.enclosed('"'),
                _ => {
                    let length = self.rest.find(AFTER_VALUE).unwrap_or(self.rest.len());
                    let word = self.rest[..length].trim_end();
                    self.rest = &self.rest[length..];
                    abbreviations
                        .get(&word.to_lowercase())
                        .map_or(word, String::as_str)
                }
            };
            match self.rest.trim_start().strip_prefix('#') {
                Some(after) => self.rest = after,
                None => return value,
            }
        }
    }

    /// What stands between the brace or quote that comes next, and the one that closes it.
    fn enclosed(&mut self, closer: char) -> &'a str {
        let inside = &self.rest[1..];
        // A value that opens a brace too many is taken to end where it first could.
        let end = value_end(inside, closer).or_else(|| inside.find(&format!("{closer},")));
        self.is_damaged |= end.is_none();
        self.rest = end.map_or("", |end| &inside[end + 1..]);
        &inside[..end.unwrap_or(inside.len())]
    }
}

/// Where a value ends. A closer that more words follow is a part of it, unless they are the next field's name.
/// The last brace of all is the entry's own.
fn value_end(inside: &str, closer: char) -> Option<usize> {
    let mut depth = 0_usize;
    let mut bytes = inside.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        if char::from(byte) == closer && depth == 0 {
            let after = inside[at + 1..].trim_start_matches([' ', '\t']);
            let after_name = after.trim_start_matches(char::is_alphabetic).trim_start();
            let is_end = after.starts_with(AFTER_VALUE) || after_name.starts_with('=');
            if is_end && after.contains(['}', ')']) {
                return Some(at);
            }
        }
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// Turns `{\"u}` into `ü`, and takes out braces and line breaks.
fn plain_text(latex: &str) -> Result<String> {
    let mut text = FONT.as_ref()?.replace_all(latex, "").into_owned();
    if text.contains('\\') {
        // In an abstract a dollar is as often money as mathematics, and neither is lost if it is taken as written.
        let escaped = text.replace("\\$", "$").replace('$', "\\$");
        let escaped = DOTLESS.as_ref()?.replace_all(&escaped, "$1$2");
        let parsed = Bibliography::parse(&format!("@misc{{key, title={{{escaped}}}}}")).ok();
        if let Some(title) = parsed
            .as_ref()
            .and_then(|parsed| parsed.get("key")?.get("title"))
        {
            let decoded = title.format_verbatim();
            text = UNKNOWN_COMMAND
                .as_ref()?
                .replace_all(&decoded, " $1")
                .into_owned();
        }
    }
    text.retain(|character| !matches!(character, '{' | '}'));
    Ok(text.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
}
