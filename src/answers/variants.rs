//! The columns that answers about a grid share: those that name a variant, and those of its interval and test.

use super::{Answer, Kind};
use crate::analysis::formulas::grid::{Combination, Part};
use crate::analysis::formulas::significance::Standing;

impl<R: 'static> Answer<R> {
    /// Adds a column for each part that varies.
    pub(super) fn variant(mut self, parts: &[Part], variant: fn(&R) -> &Combination) -> Self {
        for (position, part) in parts.iter().enumerate() {
            let kind = if part.is_number() {
                Kind::Number
            } else {
                Kind::Text
            };
            self = self
                .column(&part.key(), part.label(), kind, move |_, row| {
                    variant(row).settings[position].cell()
                })
                .labelled(move |_, row| variant(row).settings[position].label().into());
        }
        self
    }

    /// Adds `low`, `high` and `p_value`. The first two are of the score's own kind.
    pub(super) fn standing(self, kind: Kind, standing: fn(&R) -> Standing) -> Self {
        self.number("low", "low", move |_, row| {
            Some(standing(row).interval?.low)
        })
        .of_kind(kind)
        .number("high", "high", move |_, row| {
            Some(standing(row).interval?.high)
        })
        .of_kind(kind)
        .number("p_value", "p", move |_, row| standing(row).p_value)
    }
}
