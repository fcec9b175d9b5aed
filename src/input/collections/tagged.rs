//! Tagged records, in which each field starts a line with a short code: RIS, MEDLINE and Web of Science.
//!
//! ```text
//! TY  - JOUR      PMID- 123       PT J
//! TI  - Bees      TI  - Bees      TI Bees
//! ER  -                           ER
//! ```

use anyhow::{Context, Result};

use super::references::{ABSTRACT, LIST_SEPARATOR, References, TITLE};
use crate::corpus::cutting::split;
use crate::input::tables::Table;

const END_OF_RECORD: &str = "ER";
/// Publishers put up to this many lines about themselves before the first record.
const MOST_LINES_OF_PREAMBLE: usize = 5;

/// What the tags of a format mean. In each list, the first tag that a record has counts.
struct Dialect {
    /// How the first line of a record may start.
    openings: &'static [&'static str],
    /// Whether a dash stands between a tag and its value.
    has_dash: bool,
    title: &'static [&'static str],
    summary: &'static [&'static str],
    date: &'static [&'static str],
    author: &'static [&'static str],
    journal: &'static [&'static str],
    /// The tags whose further lines are further values.
    lists: &'static [&'static str],
    /// The tags that are about the file, and belong to no record.
    of_file: &'static [&'static str],
}

const RIS: Dialect = Dialect {
    openings: &["TY  -", "TY - "],
    has_dash: true,
    title: &["TI", "T1", "CT", "BT"],
    summary: &["AB", "N2"],
    date: &["PY", "Y1", "DA"],
    author: &["AU", "A1"],
    journal: &["JF", "T2", "JO", "JA"],
    lists: &["KW", "AU"],
    of_file: &[],
};

const MEDLINE: Dialect = Dialect {
    // PubMed Central and ERIC start with the last two.
    openings: &["PMID-", "PMC - ", "OWN - "],
    has_dash: true,
    title: &["TI", "BTI"],
    summary: &["AB", "OAB"],
    date: &["DP"],
    author: &["FAU", "AU"],
    journal: &["JT", "TA"],
    lists: &[],
    of_file: &[],
};

const WEB_OF_SCIENCE: Dialect = Dialect {
    openings: &["PT "],
    has_dash: false,
    title: &["TI"],
    summary: &["AB"],
    date: &["PY", "EA"],
    author: &["AF", "AU"],
    journal: &["SO"],
    lists: &["AU", "AF", "BA", "BE", "BF", "C1", "CR"],
    of_file: &["FN", "VR", "EF"],
};

impl Dialect {
    fn opened_by(line: &str) -> Option<&'static Self> {
        let opens = |dialect: &&Self| dialect.openings.iter().any(|start| line.starts_with(start));
        [&RIS, &MEDLINE, &WEB_OF_SCIENCE].into_iter().find(opens)
    }

    /// The field that a line starts, if it does not continue another.
    fn field<'a>(&self, line: &'a str) -> Option<Field<'a>> {
        let is_in_tag = |byte: &u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
        let (tag, rest) = line.split_at(line.bytes().take_while(is_in_tag).count());
        let after_dash = rest.trim_start().strip_prefix(['-', '–']);
        let has_space = rest.starts_with(char::is_whitespace);
        let value = match tag.len() {
            // RIS does not indent further lines, and one of those may start with "DNA - " or "CT-guided".
            2 if self.has_dash => after_dash.filter(|_| has_space)?,
            3 | 4 if self.openings == MEDLINE.openings => after_dash?,
            2 if rest.is_empty() || has_space => rest,
            _ => return None,
        };
        let starts_with_letter = tag.starts_with(|character: char| character.is_ascii_uppercase());
        starts_with_letter.then(|| Field {
            tag,
            value: value.trim().to_owned(),
        })
    }
}

struct Field<'a> {
    tag: &'a str,
    value: String,
}

/// Files that were joined have a byte-order mark before each part.
fn lines(source: &str) -> impl Iterator<Item = &str> {
    split::lines(source).map(|line| source[line].trim_start_matches('\u{feff}'))
}

/// Whether a text starts with a record. Prose that only quotes one does not.
pub fn is_tagged(head: &str) -> bool {
    let mut filled = lines(head).filter(|line| !line.trim_start().is_empty());
    for _ in 0..=MOST_LINES_OF_PREAMBLE {
        let Some(line) = filled.next() else { break };
        if let Some(dialect) = Dialect::opened_by(line) {
            let has_field = filled.take(2).any(|line| dialect.field(line).is_some());
            return has_field && (dialect.has_dash || line.trim_end().len() == "PT J".len());
        }
        if !is_preamble(line) {
            break;
        }
    }
    false
}

/// Whether a line is an exporter's own, such as `Provider: JSTOR`, `Record #1 of 9` or Ovid's `6.`
fn is_preamble(line: &str) -> bool {
    let first_word = line.split(' ').next().unwrap_or_default();
    let is_number = first_word.trim_end_matches('.').parse::<u32>().is_ok();
    let has_value = line.trim_end() != first_word;
    ["FN", "VR", "Record"].contains(&first_word)
        || if has_value {
            first_word.ends_with(':')
        } else {
            is_number
        }
}

/// A row for each record. The content tells the dialect, since each is found under the others' extensions.
pub fn read(source: &str) -> Result<Table> {
    let (dialect, opening) = lines(source)
        .find_map(|line| {
            let dialect = Dialect::opened_by(line)?;
            Some((dialect, dialect.field(line)?.tag))
        })
        .context(
            "no record starts with TY, PMID or PT; read it as it is with --input-format text",
        )?;
    let mut references = References::default();
    let mut record: Vec<Field> = Vec::new();
    let mut is_open = false;
    for line in lines(source) {
        match dialect.field(line) {
            Some(field) if dialect.of_file.contains(&field.tag) => {}
            Some(field) => {
                let is_end = field.tag == END_OF_RECORD;
                if is_end || (is_open && field.tag == opening) {
                    add_record(&mut references, &record, dialect, is_open);
                    record.clear();
                    is_open = false;
                }
                if !is_end {
                    is_open |= field.tag == opening;
                    record.push(field);
                }
            }
            // Between records, such a line is the exporter's own, as in "Record #2 of 784".
            None if line.trim().is_empty() => {}
            None => {
                if let Some(last) = record.last_mut() {
                    let is_list = dialect.lists.contains(&last.tag);
                    if !last.value.is_empty() {
                        last.value
                            .push_str(if is_list { LIST_SEPARATOR } else { " " });
                    }
                    last.value.push_str(line.trim());
                }
            }
        }
    }
    add_record(&mut references, &record, dialect, is_open);
    Ok(references.finish())
}

fn add_record(references: &mut References, record: &[Field], dialect: &Dialect, has_opening: bool) {
    // By tag, in the order of the record. A repeated tag's values are joined.
    let mut fields: Vec<Field> = Vec::new();
    let mut indices = hashbrown::HashMap::new();
    for Field { tag, value } in record.iter().filter(|field| !field.value.is_empty()) {
        let index = *indices.entry(*tag).or_insert(fields.len());
        match fields.get_mut(index) {
            None => fields.push(Field {
                tag,
                value: value.clone(),
            }),
            Some(earlier) if earlier.value == *value => {}
            Some(earlier) => earlier.value.extend([LIST_SEPARATOR, value]),
        }
    }
    let first_of = |tags: &[&str]| {
        tags.iter()
            .find_map(|tag| Some(&fields[*indices.get(tag)?]))
    };
    let (title, summary) = (first_of(dialect.title), first_of(dialect.summary));
    // Ovid writes tags about its search after the last record.
    if !has_opening && title.is_none() && summary.is_none() {
        return;
    }
    let named = [
        (TITLE, title),
        (ABSTRACT, summary),
        ("author", first_of(dialect.author)),
        ("journal", first_of(dialect.journal)),
    ];
    for (column, field) in named {
        references.set(column, field.map_or("", |field| &field.value));
    }
    for tag in dialect.date {
        references.set_year(first_of(&[tag]).map_or("", |field| &field.value));
    }
    let text_tags = [title, summary].map(|field| Some(field?.tag));
    for Field { tag, value } in &fields {
        // Web of Science's ID holds keywords, and must not be taken for the records' names.
        if *tag == "ID" && !dialect.has_dash {
            references.set("keywords plus", value);
        } else if !text_tags.contains(&Some(tag)) {
            references.set(tag, value);
        }
    }
    references.end_reference();
}
