//! Finds the lists of records inside a wrapper, such as the `messages` of a chat export.

use super::value::{Member, Value, ValueKind};
use crate::corpus::options::TableOptions;
use crate::corpus::tables::names::{self, Promise};

/// Each level reads the file once more. No known export wraps its records half as deeply.
const DEEPEST_WRAPPER: usize = 16;
/// The records that show what a list holds. A chat may open with a few notices that have no text.
const SAMPLED_RECORDS: usize = 50;
/// An object with more members than this is a table by key, and is not searched for lists.
const MOST_MEMBERS: usize = 1000;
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

    /// Whether the first records of two lists have the same keys, as `train` and `test` do.
    pub fn is_like(&self, other: &Self) -> bool {
        self.first_keys() == other.first_keys()
    }

    fn first_keys(&self) -> Vec<String> {
        let members = self
            .records()
            .next()
            .map(Value::members)
            .unwrap_or_default();
        let mut keys: Vec<String> = members
            .into_iter()
            .map(|member| member.key.into_owned())
            .collect();
        keys.sort_unstable();
        keys
    }
}

/// The lists of objects in these wrappers, at any depth but not inside other lists.
pub fn lists_in<'a>(wrappers: impl Iterator<Item = Value<'a>>, prefix: &str) -> Vec<List<'a>> {
    let mut lists = Vec::new();
    for wrapper in wrappers {
        collect_lists(wrapper, prefix, 0, &mut lists);
    }
    lists
}

fn collect_lists<'a>(wrapper: Value<'a>, prefix: &str, depth: usize, lists: &mut Vec<List<'a>>) {
    let members = wrapper.members();
    if depth > DEEPEST_WRAPPER || members.len() > MOST_MEMBERS {
        return;
    }
    for Member { key, value } in members {
        let path = || join_path(prefix, &key);
        if value.kind() == ValueKind::Object {
            collect_lists(value, &path(), depth + 1, lists);
        } else if is_list_of_objects(value) {
            let path = path();
            match lists.iter_mut().find(|list| list.path == path) {
                Some(list) => list.arrays.push(value),
                None => lists.push(List {
                    path,
                    arrays: vec![value],
                }),
            }
        }
    }
}

/// A path such as `data.children`. It is only shown, so a long key is cut.
pub fn join_path(prefix: &str, key: &str) -> String {
    const LONGEST_KEY: usize = 100;
    let key = &key[..key.floor_char_boundary(LONGEST_KEY)];
    if prefix.is_empty() {
        key.to_owned()
    } else {
        format!("{prefix}.{key}")
    }
}

fn is_list_of_objects(value: Value) -> bool {
    let inside = value.written().strip_prefix('[');
    inside.is_some_and(|inside| inside.trim_ascii_start().starts_with('{'))
}

/// Whether a key, or a path that ends in it, was given as `--text-column`.
pub fn is_given_as_text(key: &str, options: &TableOptions) -> bool {
    let last_parts = options
        .text_column
        .iter()
        .filter_map(|name| name.rsplit('.').next());
    last_parts.into_iter().any(|part| names::same(part, key))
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
                names::promise(key) == Promise::Prose || is_given_as_text(key, options)
            }
            _ => false,
        })
}

/// Takes the best of some lists out, with those that are like it.
pub fn take_best<'a>(lists: &mut Vec<List<'a>>, options: &TableOptions) -> Vec<List<'a>> {
    let merit = |list: &List| (list.has_text(options), list.is_page(), list.bytes());
    let Some(best) = lists.iter().max_by_key(|list| merit(list)) else {
        return Vec::new();
    };
    let is_taken: Vec<bool> = lists.iter().map(|list| list.is_like(best)).collect();
    let mut taken = Vec::new();
    for (list, is_taken) in std::mem::take(lists).into_iter().zip(is_taken) {
        if is_taken {
            taken.push(list)
        } else {
            lists.push(list)
        }
    }
    taken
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
