//! What do documents look like as arrows, if only two terms count?

use super::{Model, terms};
use crate::base::{DocId, TermId};
use crate::weighting::{Lengths, Norm};

/// A document over two terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    /// The document.
    pub doc: DocId,
    /// The size of each term's TF-IDF.
    pub tip: [f64; 2],
}

impl Arrow {
    /// A document's arrow over these terms.
    pub fn of(model: &Model, doc: DocId, axes: [TermId; 2]) -> Self {
        Self {
            doc,
            tip: axes.map(|term| terms::cell(model, doc, term).tfidf.abs()),
        }
    }

    /// Where a norm puts the tip.
    pub fn under(self, norm: Norm) -> (f64, f64) {
        let divisor = Lengths::of(self.tip.into_iter()).divisor(norm);
        (self.tip[0] / divisor, self.tip[1] / divisor)
    }

    /// The angle from the first axis, in radians. A zero vector has none.
    pub fn direction(self) -> Option<f64> {
        (self.tip != [0.0; 2]).then(|| self.tip[1].atan2(self.tip[0]))
    }
}
