//! One cell of an answer.

use std::borrow::Cow;

/// A cell, before a format has given it a look.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// Nothing applies.
    Missing,
    /// A name, a term or a sentence.
    Text(Cow<'a, str>),
    /// A whole number.
    Count(u64),
    /// Any other number.
    Number(f64),
    /// Several terms.
    List(Vec<Cow<'a, str>>),
}

impl<'a> Value<'a> {
    /// A list of these items.
    pub fn list(items: impl IntoIterator<Item: Into<Cow<'a, str>>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// The same value, borrowing nothing.
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Missing => Value::Missing,
            Self::Text(text) => text.into_owned().into(),
            Self::Count(count) => Value::Count(count),
            Self::Number(number) => Value::Number(number),
            Self::List(items) => Value::list(items.into_iter().map(Cow::into_owned)),
        }
    }

    /// A number, as a count if it is whole and not negative.
    pub fn plainest(number: f64) -> Self {
        if number.fract() == 0.0 && number >= 0.0 {
            Self::Count(number as u64)
        } else {
            number.into()
        }
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a String> for Value<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Value<'_> {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<u32> for Value<'_> {
    fn from(count: u32) -> Self {
        Self::Count(count.into())
    }
}

impl From<usize> for Value<'_> {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<f64> for Value<'_> {
    /// Adding 0 turns −0, which a negative IDF makes of an absent term, into 0.
    fn from(number: f64) -> Self {
        Self::Number(number + 0.0)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}
