//! An answer in memory, column by column.

use crate::answers::{Field, Kind};
use crate::base::Value;

/// A data frame: all that a command would print, held in memory for a program.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub fields: Vec<Field>,
    /// One for each field.
    pub columns: Vec<FrameColumn>,
    /// Warnings and caveats, and why there are no rows if there are none.
    pub remarks: Vec<String>,
    /// What the rows come to.
    pub summary: Option<String>,
    /// The SVG that was asked for in place of rows.
    pub figure: Option<String>,
}

/// A column's exact values. While they are all numbers of one type, they are packed as NumPy takes them.
#[derive(Clone, Debug)]
pub enum FrameColumn {
    Counts(Vec<i64>),
    Numbers(Vec<f64>),
    Values(Vec<Value<'static>>),
}

impl FrameColumn {
    pub fn empty(field: &Field) -> Self {
        match field.kind {
            Kind::Count => Self::Counts(Vec::new()),
            Kind::Number | Kind::Share => Self::Numbers(Vec::new()),
            _ => Self::Values(Vec::new()),
        }
    }

    pub fn push(&mut self, value: Value<'_>) {
        match (&mut *self, value) {
            (Self::Counts(counts), Value::Count(count)) if count <= i64::MAX as u64 => {
                counts.push(count as i64);
            }
            (Self::Numbers(numbers), Value::Number(number)) => numbers.push(number),
            (Self::Values(values), value) => values.push(value.into_owned()),
            (_, value) => self.append(Self::Values(vec![value.into_owned()])),
        }
    }

    pub fn append(&mut self, more: Self) {
        match (&mut *self, more) {
            (Self::Counts(counts), Self::Counts(more)) => counts.extend(more),
            (Self::Numbers(numbers), Self::Numbers(more)) => numbers.extend(more),
            (_, more) => {
                let mut values = std::mem::replace(self, Self::Values(Vec::new())).into_values();
                values.extend(more.into_values());
                *self = Self::Values(values);
            }
        }
    }

    pub fn into_values(self) -> Vec<Value<'static>> {
        match self {
            Self::Counts(counts) => counts.into_iter().map(|it| (it as u64).into()).collect(),
            Self::Numbers(numbers) => numbers.into_iter().map(Value::Number).collect(),
            Self::Values(values) => values,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_among_numbers_keeps_every_value_in_its_place() {
        let mut column = FrameColumn::Counts(vec![1]);
        column.push(Value::Missing);
        column.append(FrameColumn::Counts(vec![2]));
        let expected = [Value::Count(1), Value::Missing, Value::Count(2)];
        assert_eq!(column.into_values(), expected);
    }
}
