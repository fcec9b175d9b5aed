//! BibTeX and BibLaTeX files.
//!
//! The library refuses a whole file for one flaw, and exports have many: keys that are blank, repeated or have
//! spaces, undefined abbreviations, a lone `$`. So it is given one entry, and then one field, at a time.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use biblatex::{Bibliography, ChunksExt, Field, RawBibliography, RawChunk};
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

/// The start of an entry, with its key if it has one. Crossref writes each entry on one line.
static ENTRY: Pattern = LazyLock::new(|| {
    Regex::new(
        r"(?mR)(?:^|\})[ \t\u{feff}]*@(?<kind>[A-Za-z]+)[ \t]*[{(](?:[ \t]*(?<key>[^=\n\r{}]*),)?",
    )
});

/// Scopus and Web of Science put spaces and brackets in the names of fields.
static ODD_NAME: Pattern = LazyLock::new(|| {
    Regex::new(
        r"(?m)^[ \t]*[A-Za-z][A-Za-z0-9_-]*(?:[ \u{a0}][0-9]+|\([A-Za-z0-9 -]+\))[ \t]*= ?\{",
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
    LazyLock::new(|| Regex::new(r"\\(?:[A-Za-z]+\{([^}])|l?dots)|\{"));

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
        let entry = tidied(&source.text[start.get_match().end()..end])?;
        let parsed = RawBibliography::parse(&entry).ok();
        let Some(parsed) = parsed.and_then(|parsed| parsed.entries.into_iter().next()) else {
            damaged.add(if key.is_empty() { &kind } else { key });
            continue;
        };
        for pair in &parsed.v.fields {
            let name = pair.key.v.to_lowercase();
            let value = expanded(&pair.value.v, &abbreviations);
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
        table.notes.warn(format!("some entries ({count}) are damaged and left out: {damaged}; check their braces and commas"));
    }
    Ok(table)
}

/// An entry that the library accepts, made of all that follows a key.
fn tidied(fields: &str) -> Result<String> {
    let fields = ODD_NAME.as_ref()?.replace_all(fields, |found: &Captures| {
        found[0].replace([' ', '\u{a0}', '(', ')'], "")
    });
    // The last brace closes an entry that was written in round brackets. After any other, it is passed over.
    Ok(format!(
        "@misc{{key,\n{}\n}}",
        fields.trim_end().trim_end_matches(')')
    ))
}

/// A field's LaTeX source. An abbreviation that is not defined, such as `mar`, stands for itself.
fn expanded(field: &Field, abbreviations: &HashMap<String, String>) -> String {
    let parts = field.iter().map(|chunk| match chunk.v {
        RawChunk::Normal(text) => text,
        RawChunk::Abbreviation(name) => abbreviations
            .get(&name.to_lowercase())
            .map_or(name, String::as_str),
    });
    parts.collect()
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
