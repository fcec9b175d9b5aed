//! Off-by-one errors: the weights that result if one count is wrong.

use crate::analysis::Model;
use crate::base::{DocId, TermId};
use crate::index::DocStats;
use crate::weighting::{Factors, Formula, Lengths, Weigher};

/// One wrong count, and the weight that follows from it.
pub struct Miscount {
    /// `c`, `L`, `df` or `N`.
    pub symbol: &'static str,
    /// What was counted.
    pub wrong: u64,
    /// What should have been.
    pub right: u64,
    /// The weight with the wrong count.
    pub weight: f64,
}

/// All that is counted by hand for one weight.
#[derive(Clone, Copy)]
struct Counts {
    count: u64,
    tokens: u64,
    df: u64,
    corpus_size: u64,
}

/// Picks one of the counts.
type CountField = fn(&mut Counts) -> &mut u64;

/// Each count one too low and one too high, as far as the counts still make sense together.
pub fn off_by_one(model: &Model, formula: Formula, doc: DocId, term: TermId) -> Vec<Miscount> {
    let index = &model.index;
    let true_counts = Counts {
        count: index.row(doc).count(term).into(),
        tokens: index.doc_stats(doc).tokens,
        df: index.df(term),
        corpus_size: Weigher::new(index, formula).corpus_size(),
    };
    let fields: [(&str, CountField); 4] = [
        ("c", |counts| &mut counts.count),
        ("L", |counts| &mut counts.tokens),
        ("df", |counts| &mut counts.df),
        ("N", |counts| &mut counts.corpus_size),
    ];
    let mut miscounts = Vec::new();
    for (symbol, field) in fields {
        let mut counts = true_counts;
        let right = *field(&mut counts);
        for wrong in [right.saturating_sub(1), right.saturating_add(1)] {
            *field(&mut counts) = wrong;
            if wrong > 0 && counts.df <= counts.corpus_size && counts.count <= counts.tokens {
                miscounts.push(Miscount {
                    symbol,
                    wrong,
                    right,
                    weight: weight(model, formula, doc, term, counts),
                });
            }
        }
    }
    miscounts
}

/// A wrong L or N also changes the document's other weights, and through them its norm.
fn weight(model: &Model, formula: Formula, doc: DocId, term: TermId, counts: Counts) -> f64 {
    let index = &model.index;
    let count = u32::try_from(counts.count).unwrap_or(u32::MAX);
    // The count and the df of each of the document's other terms.
    let others = || {
        let known = index.row(doc).iter().filter(|&(other, _)| other != term);
        let unseen = index.unseen_counts(doc).iter();
        known
            .map(|(other, count)| (count, index.df(other)))
            .chain(unseen.map(|&count| (count, index.unseen_df())))
    };
    let stats = DocStats {
        tokens: counts.tokens,
        terms: others().count() as u32 + u32::from(count > 0),
        peak: others().map(|(count, _)| count).fold(count, u32::max),
    };
    let mean_length = Weigher::new(index, formula).mean_length();
    let raw = |count: u32, df: u64| Factors {
        tf: formula.tf(count, stats, mean_length),
        idf: formula.idf(df, counts.corpus_size),
        divisor: 1.0,
    };
    let factors = raw(count, counts.df);
    let other_weights = others().map(|(count, df)| raw(count, df).tfidf());
    let weights = other_weights.chain([factors.tfidf()]);
    let divisor = Lengths::of(weights, model.weights.pivot()).divisor(formula.norm);
    Factors { divisor, ..factors }.weight()
}
