//! The vector space model in two dimensions: documents as vectors over two terms.

use super::cosine::{Component, WorkedCosine};
use super::explain;
use super::working::Step;
use crate::analysis::formulas::nearest::NearestByNorm;
use crate::analysis::weights::terms;
use crate::analysis::{Model, top_k};
use crate::base::{DocId, TermId};
use crate::weighting::{Lengths, Norm, Pivot};

/// How many terms, neighbours, and documents of each term are looked at for arrows to draw.
const CANDIDATES: usize = 30;
/// On a small screen, two arrows that are closer than this in radians (about 7°) run through the same cells.
const LEAST_VISIBLE_ANGLE: f64 = 0.12;

/// With the document's own, that is one arrow for each colour of the terminal's series.
pub const OTHER_ARROWS: usize = 3;

/// Less than any shared term has.
const UNSHARED_MERIT: f64 = 0.01;

/// The two terms that are the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plane {
    /// The horizontal axis.
    pub x: TermId,
    /// The vertical axis.
    pub y: TermId,
}

/// A document over two terms. A weight is negative where its IDF is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    pub doc: DocId,
    /// Its weight on the horizontal term.
    pub x: f64,
    /// Its weight on the vertical term.
    pub y: f64,
}

/// The two terms of a document that show a formula best: repeated here, used as much elsewhere, and far from being
/// in every document. No formula changes the choice, so the example stays while the formula moves.
///
/// If every document used a term equally, its merit would be c × (df − 1) × ln(N/df), which peaks near df = N/e.
pub fn telling_terms(model: &Model, doc: DocId) -> Vec<TermId> {
    let size = model.index.collection().size as f64;
    let merit = |(term, count): (TermId, u32)| {
        let df = model.index.df(term).max(1) as f64;
        let count = f64::from(count);
        // A heroine's name that another novel mentions once is hardly shared.
        let elsewhere = model.index.total(term) as f64 - count;
        let shared = elsewhere.min(count * (df - 1.0));
        // What is left to a term of this document alone puts it before a term of every document.
        (term, shared.max(UNSHARED_MERIT) * (size / df).ln())
    };
    let best = top_k::best(model.index.row(doc).iter().map(merit), CANDIDATES);
    let mut terms: Vec<TermId> = best.into_iter().map(|term| term.id).collect();
    if let Some(&first) = terms.first()
        && let Some(second) = terms
            .iter()
            .position(|&term| !go_together(model, first, term))
    {
        terms.swap(1, second);
    }
    terms.truncate(2);
    terms
}

/// Whether every document has two terms equally often, so that on their plane all arrows lie on one line.
fn go_together(model: &Model, first: TermId, second: TermId) -> bool {
    let index = &model.index;
    let postings = |term| index.postings(term).iter();
    // The first two checks nearly always decide, and need no posting lists.
    first == second
        || index.df(first) == index.df(second)
            && index.total(first) == index.total(second)
            && postings(first).eq(postings(second))
}

impl Plane {
    /// A document's arrow, and after it up to `others` more that are not zero.
    ///
    /// Its nearest neighbours come first. One that points the same way as an arrow already taken would hide behind
    /// it, and so comes last. One term twice makes no plane, and has no arrows.
    pub fn arrows(self, model: &Model, doc: DocId, others: usize) -> Vec<Arrow> {
        if self.x == self.y {
            return Vec::new();
        }
        let nearest = NearestByNorm::of(model, doc, CANDIDATES).candidates;
        let mut candidates: Vec<DocId> = nearest.iter().map(|other| other.doc).collect();
        for term in [self.x, self.y] {
            candidates.extend(model.index.postings(term).ids.iter().take(CANDIDATES));
        }
        // The leaders come as raw, L1, L2, but the nearest by cosine matters most here.
        let leaders = candidates.len().min(3);
        candidates[..leaders].reverse();
        let mut arrows = vec![self.arrow(model, doc)];
        let mut hidden: Vec<Arrow> = Vec::new();
        for other in candidates {
            let arrow = self.arrow(model, other);
            if arrow.is_zero() || arrows.iter().chain(&hidden).any(|taken| taken.doc == other) {
                continue;
            }
            if arrows.iter().any(|&taken| taken.is_close_in_angle(arrow)) {
                hidden.push(arrow);
            } else {
                arrows.push(arrow);
            }
        }
        arrows.extend(hidden);
        arrows.truncate(1 + others);
        arrows
    }

    /// The same, but the winners under raw and under `norm` come first, whichever way they point.
    pub fn arrows_with_winners(
        self,
        model: &Model,
        doc: DocId,
        norm: Norm,
        others: usize,
    ) -> Vec<Arrow> {
        let mut arrows = self.arrows(model, doc, others);
        if arrows.is_empty() {
            return arrows;
        }
        let outcomes = NearestByNorm::of(model, doc, 1).outcomes;
        for norm in [Norm::Raw, norm] {
            let winner = outcomes[norm]
                .winner()
                .map(|winner| self.arrow(model, winner));
            if let Some(winner) = winner.filter(|winner| !winner.is_zero()) {
                arrows.retain(|arrow| arrow.doc != winner.doc);
                arrows.insert(1, winner);
            }
        }
        arrows.truncate(1 + others);
        arrows
    }

    /// A document's raw arrow.
    pub fn arrow(self, model: &Model, doc: DocId) -> Arrow {
        // Adding 0 turns the −0 of an absent term with a negative IDF into 0, which has another angle.
        let weight = |term| terms::cell(model, doc, term).tfidf + 0.0;
        Arrow {
            doc,
            x: weight(self.x),
            y: weight(self.y),
        }
    }
}

impl Arrow {
    /// Whether it has no length, and so no direction.
    pub fn is_zero(self) -> bool {
        self.x == 0.0 && self.y == 0.0
    }

    /// The angle from the horizontal axis, in radians. The two terms' signs put every arrow in one quadrant, and
    /// the angle is measured within it.
    pub fn direction(self) -> f64 {
        self.y.abs().atan2(self.x.abs())
    }

    fn is_close_in_angle(self, other: Self) -> bool {
        !self.is_zero() && (self.direction() - other.direction()).abs() < LEAST_VISIBLE_ANGLE
    }

    /// What a norm divides these two weights by. Two terms have no pivot, so the pivoted norm is L2 here.
    pub fn divisor(self, norm: Norm) -> f64 {
        Lengths::of([self.x, self.y].into_iter(), Pivot::NONE).divisor(norm)
    }

    /// The same, worked out.
    pub fn worked_divisor(self, norm: Norm) -> Step {
        explain::divisor(vec![self.x, self.y], norm, Pivot::NONE, 2)
    }

    /// The arrow after a norm.
    pub fn under(self, norm: Norm) -> Self {
        let divisor = self.divisor(norm);
        Self {
            doc: self.doc,
            x: self.x / divisor,
            y: self.y / divisor,
        }
    }

    /// The cosine and the distance between this arrow and another.
    pub fn against(self, other: Self) -> WorkedCosine {
        let pairs = [(self.x, other.x), (self.y, other.y)];
        WorkedCosine::of_components(&pairs.map(|(a, b)| Component { a, b }))
    }
}
