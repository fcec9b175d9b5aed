//! Works out how one JSON object holds a table.

use super::lists::{self, List};
use super::value::{Member, Value, ValueKind};
use crate::corpus::options::TableOptions;
use crate::input::tables::names::{self, NameHint};

/// How far a table is looked for below objects that hold little else.
const DEEPEST_WRAPPER: usize = 8;
/// An object of this many strings is a collection of texts, and no record with that many fields.
const MANY_TEXTS: usize = 50;

/// The ways in which an object holds rows. The quoted words are pandas' for them.
pub enum RowLayout<'a> {
    /// It is one record.
    Record,
    /// It wraps lists of records ("table"), perhaps beside others that are not read.
    Lists {
        read: Vec<List<'a>>,
        unread: Vec<List<'a>>,
    },
    /// Each member is a column, as an array or by row label ("columns").
    Columns(Vec<Member<'a>>),
    /// Each member is a row ("index").
    Rows(Vec<Member<'a>>),
    /// The names of the columns stand apart from the rows ("split").
    Split {
        names: Value<'a>,
        rows: Value<'a>,
        labels: Option<Value<'a>>,
    },
}

impl<'a> RowLayout<'a> {
    pub fn of(object: Value<'a>, options: &TableOptions) -> Self {
        let members = object.members();
        if members.iter().any(|member| is_main_text(member, options)) {
            return Self::Record;
        }
        if let Some(layout) = Self::of_grid(members, options) {
            return layout;
        }
        let mut unread = lists::lists_in(std::iter::once(object), "");
        let read = lists::take_best(&mut unread, options);
        let bytes: usize = read.iter().map(List::bytes).sum();
        let is_bulk = bytes * 2 > object.written().len();
        let has_text = read.iter().any(|list| list.has_text(options));
        let is_page = read.iter().any(List::is_page);
        // An article with a long list of authors is still one record.
        let has_own_text = lists::has_own_text(object, options, 0);
        let is_wrapper = if has_own_text {
            has_text && (is_bulk || is_page)
        } else {
            let holds_the_prose = || read.iter().any(List::has_prose) || !lists::has_prose(object);
            has_text || is_page || (is_bulk && holds_the_prose())
        };
        if is_wrapper {
            let read = read.into_iter().map(|list| lists::innermost(list, options));
            return Self::Lists {
                read: read.collect(),
                unread,
            };
        }
        if has_own_text || is_bulk {
            return Self::Record;
        }
        Self::of_bulk(object, options).unwrap_or(Self::Record)
    }

    /// A table that the members make up between them.
    fn of_grid(members: Vec<Member<'a>>, options: &TableOptions) -> Option<Self> {
        let member = |key: &str| {
            let found = members.iter().find(|member| member.key == key);
            found
                .map(|member| member.value)
                .filter(|value| value.kind() == ValueKind::Array)
        };
        if let (Some(names), Some(rows)) = (member("columns"), member("data"))
            && rows
                .elements()
                .next()
                .is_none_or(|row| row.kind() == ValueKind::Array)
        {
            return Some(Self::Split {
                names,
                rows,
                labels: member("index"),
            });
        }
        let kind = members.first()?.value.kind();
        if members.iter().any(|member| member.value.kind() != kind) {
            return None;
        }
        match kind {
            ValueKind::Array => are_columns(&members).then_some(Self::Columns(members)),
            ValueKind::Object => Self::of_objects(members, options),
            ValueKind::String => are_texts(&members).then_some(Self::Rows(members)),
            _ => None,
        }
    }

    /// Objects with keys in common are rows or columns. The side with a column's name, or else the
    /// side that is not numbered, names the columns.
    fn of_objects(outer: Vec<Member<'a>>, options: &TableOptions) -> Option<Self> {
        let inner = outer.first()?.value.members();
        let first_key = &inner.first()?.key;
        let has_key = |row: &Member| row.value.members().iter().any(|it| it.key == *first_key);
        let is_grid = match outer.get(1) {
            Some(second) => has_key(second),
            None => are_numbered(&inner) || are_numbered(&outer),
        };
        let holds_lists = || {
            let lists = lists::lists_in(outer.iter().take(2).map(|member| member.value), "");
            lists.iter().any(|list| list.has_text(options))
        };
        let names_text = |members: &[Member]| {
            members
                .iter()
                .any(|member| is_text_key(&member.key, options))
        };
        if !is_grid || (!names_text(&inner) && holds_lists()) {
            return None;
        }
        let is_by_column = if are_numbered(&inner) != are_numbered(&outer) {
            are_numbered(&inner)
        } else if names_text(&outer) != names_text(&inner) {
            names_text(&outer)
        } else {
            outer.len() < inner.len()
        };
        // A lone wrapper around numbered records is no column of them.
        let holds_records = inner[0].value.kind() == ValueKind::Object;
        match (is_by_column, holds_records && outer.len() == 1) {
            (true, true) => None,
            (true, false) => Some(Self::Columns(outer)),
            (false, _) => Some(Self::Rows(outer)),
        }
    }

    /// A table in the member that takes up most of the object, or further down in the same way.
    fn of_bulk(mut object: Value<'a>, options: &TableOptions) -> Option<Self> {
        let mut path = String::new();
        for _ in 0..DEEPEST_WRAPPER {
            let is_bulk =
                |member: &Member| member.value.written().len() * 2 > object.written().len();
            let bulk = object.members().into_iter().find(is_bulk)?;
            path = lists::join_path(&path, &bulk.key);
            if bulk.value.kind() == ValueKind::Array {
                // An array that is called text holds the paragraphs of one record.
                let list = List {
                    path,
                    arrays: vec![bulk.value],
                };
                let layout = Self::Lists {
                    read: vec![list],
                    unread: Vec::new(),
                };
                return (!names::is_text(&bulk.key)).then_some(layout);
            }
            object = bulk.value;
            if let Some(layout) = Self::of_grid(object.members(), options) {
                return Some(layout);
            }
        }
        None
    }
}

/// Whether a member is beyond doubt the text of the object that holds it.
fn is_main_text(member: &Member, options: &TableOptions) -> bool {
    let is_named = names::is_text(&member.key) || lists::is_given_as_text(&member.key, options);
    is_named && member.value.kind() == ValueKind::String && !member.value.text().is_empty()
}

fn is_text_key(key: &str, options: &TableOptions) -> bool {
    matches!(names::hint(key), NameHint::Prose | NameHint::Heading)
        || lists::is_given_as_text(key, options)
}

fn are_numbered(members: &[Member]) -> bool {
    members
        .iter()
        .all(|member| member.key.parse::<u64>().is_ok())
}

/// Whether arrays are equally long and hold cells, not records. A lone array of arrays holds rows.
fn are_columns(members: &[Member]) -> bool {
    let first_kind = |member: &Member| member.value.elements().next().map(Value::kind);
    let holds_cells = |member: &Member| match first_kind(member) {
        Some(ValueKind::Object) | None => false,
        Some(ValueKind::Array) => members.len() > 1,
        Some(_) => true,
    };
    let mut lengths = members.iter().map(|member| member.value.elements().count());
    members.iter().all(holds_cells) && {
        let first = lengths.next();
        lengths.all(|length| Some(length) == first)
    }
}

/// Whether strings are texts under ids or file names, and not the fields of one record.
fn are_texts(members: &[Member]) -> bool {
    let is_id = |member: &Member| {
        member
            .key
            .contains(|c: char| c.is_ascii_digit() || c == '.')
    };
    members.len() >= MANY_TEXTS || (members.len() > 1 && members.iter().all(is_id))
}
