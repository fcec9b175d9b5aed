//! The nearest neighbour under each norm, with ties detected.

use super::comparison::Comparison;
use crate::analysis::Model;
use crate::analysis::similarity::neighbours::Neighbour;
use crate::base::{DocId, PerVariant};
use crate::weighting::Norm;

/// Scores that are equal on paper may differ by this share, from rounding alone.
const ROUNDING: f64 = 1e-11;

/// Which document is the nearest under one norm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// No document scores above 0.
    Nobody,
    /// One document scores higher than any other.
    Winner(DocId),
    /// Several share the highest score.
    Tie(Vec<DocId>),
}

impl Outcome {
    fn of(ranked: &[Neighbour]) -> Self {
        let Some(first) = ranked.first() else {
            return Self::Nobody;
        };
        let is_level = |other: &&Neighbour| other.score >= first.score * (1.0 - ROUNDING);
        let level = ranked.iter().take_while(is_level);
        let leaders: Vec<DocId> = level.map(|other| other.doc).collect();
        match leaders[..] {
            [winner] => Self::Winner(winner),
            _ => Self::Tie(leaders),
        }
    }

    pub fn winner(&self) -> Option<DocId> {
        match self {
            Self::Winner(doc) => Some(*doc),
            Self::Nobody | Self::Tie(_) => None,
        }
    }
}

/// Another document with its scores.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub doc: DocId,
    /// Its score under each norm.
    pub scores: PerVariant<Norm, f64>,
}

/// One document's best neighbours under every norm at once.
pub struct NearestByNorm {
    /// The best under raw, the best under L1 and the best under L2, and then the others by their raw score.
    pub candidates: Vec<Candidate>,
    /// Who wins under each norm.
    pub outcomes: PerVariant<Norm, Outcome>,
}

impl NearestByNorm {
    /// Takes the `top` neighbours under raw, and whichever others lead under another norm.
    pub fn of(model: &Model, doc: DocId, top: usize) -> Self {
        let models = PerVariant::all(|norm| model.with_norm(norm));
        // It takes two to see a tie.
        let comparison = Comparison::of(&models, doc, top.max(2));
        let lists = &comparison.lists;
        let leaders = Norm::USUAL.iter().filter_map(|&norm| lists[norm].first());
        let others = lists[Norm::Raw].iter().chain(lists[Norm::Pivoted].first());
        let mut candidates: Vec<Candidate> = Vec::new();
        for &Neighbour { doc, .. } in leaders.chain(others) {
            if candidates.iter().all(|candidate| candidate.doc != doc) {
                let scores = PerVariant::all(|norm| comparison.score(norm, doc));
                candidates.push(Candidate { doc, scores });
            }
        }
        Self {
            candidates,
            outcomes: PerVariant::all(|norm| Outcome::of(&lists[norm])),
        }
    }
}
