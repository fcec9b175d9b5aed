//! Finds the lists of records inside a wrapper, such as the `messages` of a chat export.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use super::value::{Member, Value, ValueKind};
use crate::corpus::options::TableOptions;
use crate::input::tables::names::{self, NameHint};

/// Each level reads the file once more. No known export wraps its records half as deeply.
const DEEPEST_WRAPPER: usize = 16;
/// The records that show what a list holds. A chat may open with a few notices that have no text.
const SAMPLED_RECORDS: usize = 50;
/// A string of this many words is prose, and no name or address.
const WORDS_IN_PROSE: usize = 8;
/// What web services call the records of one page.
const PAGE_KEYS: [&str; 8] = [
    "data", "children", "results", "items", "records", "rows", "hits", "statuses",
];

/// The arrays that lie at one path, in one wrapper or in each of several.
#[derive(Debug)]
pub struct List<'a> {
    pub path: String,
    pub arrays: Vec<Value<'a>>,
}

impl<'a> List<'a> {
    pub fn records(&self) -> impl Iterator<Item = Value<'a>> {
        self.arrays.iter().flat_map(|array| array.elements())
    }

    pub fn bytes(&self) -> usize {
        self.arrays.iter().map(|array| array.written().len()).sum()
    }

    pub fn is_page(&self) -> bool {
        PAGE_KEYS.contains(&self.path.rsplit('.').next().unwrap_or_default())
    }

    /// Whether its records have a key that promises text.
    pub fn has_text(&self, options: &TableOptions) -> bool {
        self.records()
            .take(SAMPLED_RECORDS)
            .any(|record| has_own_text(record, options, 0))
    }

    /// Whether its records hold prose, under any name.
    pub fn has_prose(&self) -> bool {
        self.records().take(SAMPLED_RECORDS).any(has_prose)
    }

    fn first_keys(&self) -> HashSet<Cow<'a, str>> {
        let members = self.records().take(1).flat_map(Value::members);
        members.map(|member| member.key).collect()
    }
}

/// The lists of objects in these wrappers, at any depth but not inside other lists.
pub fn lists_in<'a>(wrappers: impl Iterator<Item = Value<'a>>, prefix: &str) -> Vec<List<'a>> {
    let mut lists: Vec<List> = Vec::new();
    // The index in `lists` of each path.
    let mut places = HashMap::new();
    for wrapper in wrappers {
        visit_lists(wrapper, prefix, 0, &mut |path, array| {
            let place = *places.entry(path.clone()).or_insert(lists.len());
            if place == lists.len() {
                let arrays = Vec::new();
                lists.push(List { path, arrays });
            }
            lists[place].arrays.push(array);
        });
    }
    lists
}

fn visit_lists<'a>(
    wrapper: Value<'a>,
    prefix: &str,
    depth: usize,
    visit: &mut impl FnMut(String, Value<'a>),
) {
    for Member { key, value } in wrapper.members() {
        if value.kind() == ValueKind::Object && depth < DEEPEST_WRAPPER {
            visit_lists(value, &join_path(prefix, &key), depth + 1, visit);
        } else if is_list_of_objects(value) {
            visit(join_path(prefix, &key), value);
        }
    }
}

/// A path such as `data.children`. It is only shown, so a long key is cut.
pub fn join_path(prefix: &str, key: &str) -> String {
    const LONGEST_PART: usize = 100;
    let prefix = &prefix[..prefix.floor_char_boundary(LONGEST_PART)];
    let key = &key[..key.floor_char_boundary(LONGEST_PART)];
    if prefix.is_empty() {
        key.to_owned()
    } else {
        format!("{prefix}.{key}")
    }
}

pub fn is_list_of_objects(value: Value) -> bool {
    let inside = value.written().strip_prefix('[');
    inside.is_some_and(|inside| inside.trim_ascii_start().starts_with('{'))
}

/// Whether a key, or a path that ends in it, was given as `--text-column`.
pub fn is_given_as_text(key: &str, options: &TableOptions) -> bool {
    let mut given = options.text_column.iter();
    given.any(|name| names::same(name.rsplit('.').next().unwrap_or(name), key))
}

/// Whether a record has text of its own under a usual name, outside any list of other records.
pub fn has_own_text(record: Value, options: &TableOptions, depth: usize) -> bool {
    record
        .members()
        .iter()
        .any(|Member { key, value }| match value.kind() {
            ValueKind::Object => {
                depth < DEEPEST_WRAPPER && has_own_text(*value, options, depth + 1)
            }
            ValueKind::String => {
                names::hint(key) == NameHint::Prose || is_given_as_text(key, options)
            }
            _ => false,
        })
}

/// Whether one of a record's own members is a string of prose.
pub fn has_prose(record: Value) -> bool {
    let is_prose = |text: &str| text.split_whitespace().nth(WORDS_IN_PROSE - 1).is_some();
    let mut values = record.members().into_iter().map(|member| member.value);
    values.any(|value| value.kind() == ValueKind::String && is_prose(&value.text()))
}

/// Takes the best of some lists out, with those that are like it, as `train` is like `test`.
pub fn take_best<'a>(lists: &mut Vec<List<'a>>, options: &TableOptions) -> Vec<List<'a>> {
    let merit = |list: &List| (list.has_text(options), list.is_page(), list.bytes());
    let Some(best) = lists.iter().max_by_key(|list| merit(list)) else {
        return Vec::new();
    };
    let best_keys = best.first_keys();
    let best_has_text = best.has_text(options);
    let is_like_best = |list: &List| {
        let keys = list.first_keys();
        // Messages have optional keys, so lists that both hold text need only share half of theirs.
        let shared = keys.intersection(&best_keys).count();
        let most = keys.len().max(best_keys.len());
        shared == most || (shared * 2 >= most && best_has_text && list.has_text(options))
    };
    lists.extract_if(.., |list| is_like_best(list)).collect()
}

/// The records themselves, where a list holds only further wrappers, as a list of chats does.
pub fn innermost<'a>(mut list: List<'a>, options: &TableOptions) -> List<'a> {
    for _ in 0..DEEPEST_WRAPPER {
        if list.has_text(options) {
            break;
        }
        let inner = lists_in(list.records(), &list.path);
        let largest = inner.into_iter().max_by_key(List::bytes);
        match largest
            .filter(|inner| inner.bytes() * 2 > list.bytes() && leads_to_text(inner, options))
        {
            Some(inner) => list = inner,
            None => break,
        }
    }
    list
}

/// Whether a list has text, or a list inside it does. A paper's list of authors has neither.
fn leads_to_text(list: &List, options: &TableOptions) -> bool {
    list.has_text(options) || {
        let inner = lists_in(list.records().take(SAMPLED_RECORDS), "");
        inner.iter().any(|inner| inner.has_text(options))
    }
}
