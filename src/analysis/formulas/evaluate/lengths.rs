//! Length bias: how often documents of each length are relevant, and how often they are retrieved (Singhal, Buckley
//! and Mitra 1996).

use super::{Evaluation, VariantResult, relevant_docs};
use crate::analysis::Model;
use crate::analysis::formulas::significance::LEAST_DIFFERENCE;
use crate::base::number::percent;
use crate::base::{DocId, Id};

/// Enough to show a curve. With more, the usual few hundred judgements would leave each band to chance.
const BANDS: usize = 10;

/// The documents in order of length, cut into bands of equal size.
pub struct Bands {
    /// By document.
    band_of: Vec<u8>,
    /// Each band's median number of tokens.
    medians: Vec<f64>,
}

impl Bands {
    /// Documents of the same length keep their order, and sizes differ by one at most.
    pub fn of(model: &Model) -> Self {
        let mut docs: Vec<DocId> = model.corpus.docs().collect();
        docs.sort_by_key(|&doc| model.tokens(doc));
        let count = BANDS.min(docs.len());
        let mut band_of = vec![0; docs.len()];
        let mut medians = Vec::new();
        for band in 0..count {
            let members = &docs[band * docs.len() / count..(band + 1) * docs.len() / count];
            for doc in members {
                band_of[doc.index()] = band as u8;
            }
            let tokens = |position: usize| model.tokens(members[position]) as f64;
            medians.push(tokens((members.len() - 1) / 2).midpoint(tokens(members.len() / 2)));
        }
        Self { band_of, medians }
    }

    /// Each band's share of these documents, or 0 if there are none.
    fn shares(&self, docs: impl Iterator<Item = DocId>) -> Vec<f64> {
        let mut counts = vec![0.0; self.medians.len()];
        for doc in docs {
            counts[usize::from(self.band_of[doc.index()])] += 1.0;
        }
        let total = counts.iter().sum::<f64>().max(1.0);
        counts.into_iter().map(|count| count / total).collect()
    }
}

/// Figures for each band, from the shortest documents to the longest. A document counts once for each query.
pub struct SharesByLength {
    /// The median length.
    pub tokens: Vec<f64>,
    /// The share of all relevant documents.
    pub relevant: Vec<f64>,
    /// For each variant, the share of all retrieved documents.
    pub retrieved: Vec<Vec<f64>>,
    /// Which variant follows relevance most closely.
    pub sentence: String,
}

impl Evaluation {
    /// There are none unless the trial has bands.
    pub fn by_length(&self) -> Option<SharesByLength> {
        let bands = self.trial.bands.as_ref()?;
        let relevant = bands.shares(self.trial.queries.iter().flat_map(relevant_docs));
        let shares = |result: &VariantResult| {
            let lists = result.by_query.iter().map(|query| &query.retrieved);
            bands.shares(lists.flatten().copied())
        };
        let retrieved: Vec<Vec<f64>> = self.results.iter().map(shares).collect();
        Some(SharesByLength {
            tokens: bands.medians.clone(),
            sentence: self.closest(&relevant, &retrieved),
            relevant,
            retrieved,
        })
    }

    fn closest(&self, relevant: &[f64], retrieved: &[Vec<f64>]) -> String {
        struct Gap {
            name: String,
            /// The total variation distance: the share of the retrieved that would have to change bands.
            size: f64,
        }
        let mut gaps = Vec::new();
        for (variant, shares) in self.variants.iter().zip(retrieved) {
            if shares.iter().any(|&share| share > 0.0) {
                let differences = shares
                    .iter()
                    .zip(relevant)
                    .map(|(ours, theirs)| (ours - theirs).abs());
                gaps.push(Gap {
                    name: variant.in_prose(),
                    size: differences.sum::<f64>() / 2.0,
                });
            }
        }
        gaps.sort_by(|a, b| a.size.total_cmp(&b.size));
        let Some((closest, furthest)) = gaps.first().zip(gaps.last()) else {
            return "No query retrieves any document.".into();
        };
        let gap = format!(
            "{} of the retrieved would have to change bands to match it",
            percent(closest.size)
        );
        let tied = gaps
            .iter()
            .filter(|other| other.size - closest.size < LEAST_DIFFERENCE);
        let tied: Vec<&str> = tied.map(|other| other.name.as_str()).collect();
        let subject = match tied[..] {
            [name] if gaps.len() == 1 => {
                return format!("Against relevance by length, under {name}, {gap}.");
            }
            _ if tied.len() == gaps.len() => {
                return format!("All variants follow relevance equally closely: {gap}.");
            }
            [name] => format!("{name} follows"),
            [first, second] => format!("{first} and {second} follow"),
            _ => format!("{} and {} others follow", closest.name, tied.len() - 1),
        };
        format!(
            "By length, {subject} relevance most closely: {gap}, against {} under {}.",
            percent(furthest.size),
            furthest.name
        )
    }
}
