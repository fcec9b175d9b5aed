//! Collections: objects that hold records under ids, as a chat assistant's export holds the messages of one talk.
//!
//! A column for each id would scatter the prose over thousands of columns. So a collection is one cell, as an array is.

use anyhow::Result;
use hashbrown::{HashMap, HashSet};

use super::flatten::{LONGEST_PREFIX, ensure_shallow};
use super::value::{Member, Value, ValueKind};
use crate::corpus::options::TableOptions;
use crate::input::tables::names::{self, NameHint};
use crate::input::tables::prose;

/// The records that show which of their members are collections.
const SAMPLED_RECORDS: usize = 50;
/// Each level reads the sample once more.
const DEEPEST_COLLECTION: usize = 4;
/// Each object of each record is compared with all of them. Any more are read as plain objects.
const MOST_COLLECTIONS: usize = 64;
/// Members that describe a record, and are no part of what it says.
const DESCRIPTIONS: [&str; 3] = ["metadata", "author", "user"];

/// What the sample has at one path.
#[derive(Default)]
struct Evidence {
    keys: HashSet<String>,
    /// How many keys there are, repeats included, and in how many objects.
    all_keys: usize,
    objects: usize,
    has_plain_values: bool,
    keys_with_prose: HashSet<String>,
}

impl Evidence {
    /// Ids differ from record to record, or are numbered. The fields `question` and `answer` are neither.
    fn shows_collection(&self) -> bool {
        let is_numbered = |key: &&String| key.contains(|next: char| next.is_ascii_digit());
        let are_numbered = 2 * self.keys.iter().filter(is_numbered).count() >= self.keys.len();
        let differ = self.objects > 1 && 2 * self.keys.len() > self.all_keys;
        !self.has_plain_values && self.keys_with_prose.len() > 1 && (are_numbered || differ)
    }
}

/// The paths, such as `mapping`, at which the first of these records hold collections of prose.
pub fn find<'a>(records: impl Iterator<Item = Value<'a>>, options: &TableOptions) -> Vec<String> {
    let mut evidence = HashMap::new();
    for record in records.take(SAMPLED_RECORDS) {
        gather(&record.members(), "", 0, &mut evidence);
    }
    let mut paths = Vec::new();
    for (path, evidence) in evidence {
        // The user may ask for one record of it, as in `answers.q1.text`.
        let is_inside = |name: &String| name.to_lowercase().starts_with(&path.to_lowercase());
        if evidence.shows_collection() && !options.text_column.iter().any(is_inside) {
            paths.push(path[..path.len() - 1].to_owned());
        }
    }
    paths.sort_unstable();
    paths.truncate(MOST_COLLECTIONS);
    paths
}

/// Each path in `evidence` ends with a full stop.
fn gather(
    members: &[Member],
    prefix: &str,
    depth: usize,
    evidence: &mut HashMap<String, Evidence>,
) {
    for Member { key, value } in members {
        if value.kind() != ValueKind::Object || prefix.len() + key.len() > LONGEST_PREFIX {
            continue;
        }
        let path = format!("{prefix}{key}.");
        let inner = value.members();
        let found = evidence.entry_ref(&path).or_default();
        found.objects += 1;
        found.all_keys += inner.len();
        let is_record =
            |member: &Member| matches!(member.value.kind(), ValueKind::Object | ValueKind::Null);
        found.has_plain_values |= !inner.iter().all(is_record);
        if !found.has_plain_values {
            for Member { key, value } in &inner {
                found.keys.insert(key.to_string());
                if found.keys_with_prose.len() < 2
                    && cell(*value).is_ok_and(|cell| !cell.is_empty())
                {
                    found.keys_with_prose.insert(key.to_string());
                }
            }
        }
        if depth + 1 < DEEPEST_COLLECTION && !found.shows_collection() {
            gather(&inner, &path, depth + 1, evidence);
        }
    }
}

/// All the prose in a collection, without the ids, roles and times that stand beside it.
pub fn cell(collection: Value) -> Result<String> {
    let mut cell = String::new();
    write_prose(collection, false, 0, &mut cell)?;
    Ok(cell)
}

/// `is_named_text` says that the value's key promises text, so that even one word counts.
fn write_prose(value: Value, is_named_text: bool, depth: usize, cell: &mut String) -> Result<()> {
    ensure_shallow(depth)?;
    match value.kind() {
        ValueKind::String if is_named_text || prose::is_prose(&value.text()) => {
            let text = value.text();
            if !text.trim().is_empty() {
                cell.extend([text.trim(), "\n\n"]);
            }
        }
        ValueKind::Array => {
            for element in value.elements() {
                write_prose(element, is_named_text, depth + 1, cell)?;
            }
        }
        ValueKind::Object => {
            for Member { key, value } in value.members() {
                if !DESCRIPTIONS.contains(&&*key) {
                    let is_text = matches!(names::hint(&key), NameHint::Prose | NameHint::Heading)
                        || (is_named_text && key == "parts");
                    write_prose(value, is_text, depth + 1, cell)?;
                }
            }
        }
        _ => {}
    }
    Ok(())
}
