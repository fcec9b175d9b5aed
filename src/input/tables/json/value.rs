//! Looks into JSON one level at a time, so that numbers stay as written and nothing is copied.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// One valid JSON value, as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Value<'a>(&'a str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Object,
    Array,
    String,
    Null,
    /// A number, `true` or `false`.
    Literal,
}

/// A key of an object, and its value.
#[derive(Debug)]
pub struct Member<'a> {
    pub key: Cow<'a, str>,
    pub value: Value<'a>,
}

impl<'a> Value<'a> {
    /// The value at the start of a text.
    pub fn first_in(text: &'a str) -> serde_json::Result<Self> {
        let mut deserializer = serde_json::Deserializer::from_str(text);
        serde::Deserialize::deserialize(&mut deserializer).map(Self::from_raw)
    }

    fn from_raw(raw: &'a RawValue) -> Self {
        Self(raw.get())
    }

    pub fn written(self) -> &'a str {
        let Self(written) = self;
        written
    }

    /// Where the value starts in the text that it was read from.
    pub fn offset_in(self, text: &str) -> usize {
        self.written().as_ptr().addr() - text.as_ptr().addr()
    }

    pub fn kind(self) -> ValueKind {
        match self.written().as_bytes().first() {
            Some(b'{') => ValueKind::Object,
            Some(b'[') => ValueKind::Array,
            Some(b'"') => ValueKind::String,
            Some(b'n') => ValueKind::Null,
            _ => ValueKind::Literal,
        }
    }

    /// A string's characters, nothing for null, and anything else as it is written.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        let written = self.written();
        match self.kind() {
            ValueKind::Null => Cow::Borrowed(""),
            ValueKind::String => unescaped(&written[1..written.len() - 1]),
            _ => Cow::Borrowed(written),
        }
    }

    /// The members of an object. Anything else has none.
    pub fn members(self) -> Vec<Member<'a>> {
        let mut members = Vec::new();
        if self.kind() == ValueKind::Object {
            // The value is known to be valid.
            let _ = read_object(self.written(), &mut members);
        }
        members
    }

    /// The elements of an array. Anything else has none.
    pub fn elements(self) -> impl Iterator<Item = Value<'a>> {
        let mut rest = self.written().strip_prefix('[').unwrap_or_default();
        std::iter::from_fn(move || {
            rest = rest.trim_ascii_start();
            if rest.is_empty() || rest.starts_with(']') {
                return None;
            }
            let element = Self::first_in(rest).ok()?;
            let after = rest[element.written().len()..].trim_ascii_start();
            rest = after.strip_prefix(',').unwrap_or(after);
            Some(element)
        })
    }
}

/// Adds the members of the object at the start of a text to `members`, and gives its length.
pub fn read_object<'a>(text: &'a str, members: &mut Vec<Member<'a>>) -> serde_json::Result<usize> {
    let known = members.len();
    serde_json::Deserializer::from_str(text).deserialize_map(MemberCollector { members })?;
    // Only space lies between the last value and the closing brace.
    let last = members[known..].last().map(|member| member.value);
    let values_end = last.map_or(0, |value| value.offset_in(text) + value.written().len());
    let brace = text[values_end..].bytes().position(|byte| byte == b'}');
    Ok(values_end + brace.unwrap_or(0) + 1)
}

struct MemberCollector<'list, 'a> {
    members: &'list mut Vec<Member<'a>>,
}

impl<'a> Visitor<'a> for MemberCollector<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some((key, value)) = object.next_entry()? {
            self.members.push(Member {
                key: Value::from_raw(key).text(),
                value: Value::from_raw(value),
            });
        }
        Ok(())
    }
}

/// The characters of a valid string, given without its quotes. `serde_json` would refuse one that
/// was cut inside an emoji, where this replaces the lone surrogate.
#[inline]
fn unescaped(written: &str) -> Cow<'_, str> {
    if next_escape(written).is_none() {
        return Cow::Borrowed(written);
    }
    let mut text = String::with_capacity(written.len());
    let mut rest = written;
    while let Some(escape) = next_escape(rest) {
        text.push_str(&rest[..escape]);
        rest = &rest[escape..];
        if rest.starts_with("\\u") {
            let units = std::iter::from_fn(|| take_code_unit(&mut rest));
            let characters = char::decode_utf16(units);
            text.extend(characters.map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)));
            continue;
        }
        text.push(match rest.as_bytes()[1] {
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            quote_or_slash => char::from(quote_or_slash),
        });
        rest = &rest[2..];
    }
    text.push_str(rest);
    Cow::Owned(text)
}

/// Most strings are keys or labels, which a plain loop has read before `memchr` has chosen its instructions.
#[inline]
fn next_escape(text: &str) -> Option<usize> {
    const SHORT: usize = 16;
    if text.len() < SHORT {
        return text.bytes().position(|byte| byte == b'\\');
    }
    memchr::memchr(b'\\', text.as_bytes())
}

/// Takes an escape such as `\u00e9` off the start of a text.
fn take_code_unit(rest: &mut &str) -> Option<u16> {
    const REPLACEMENT: u16 = char::REPLACEMENT_CHARACTER as u16;
    let escaped = rest.strip_prefix("\\u")?;
    let (digits, after) = escaped.split_at_checked(4).unwrap_or_default();
    *rest = after;
    Some(u16::from_str_radix(digits, 16).unwrap_or(REPLACEMENT))
}
