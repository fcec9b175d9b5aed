//! Length bias and hubness: what a variant of the formula does to all documents' neighbours.

use std::sync::Arc;

use anyhow::Result;
use hashbrown::HashMap;
use rayon::prelude::*;

use crate::analysis::similarity::all_pairs;
use crate::analysis::similarity::neighbours::{DotProducts, NeighbourFilter};
use crate::analysis::{Model, Scored, top_k};
use crate::base::number::percent;
use crate::base::{DocId, Id, PerVariant, Progress};
use crate::weighting::{Norm, Variant};

/// What one variant does over many documents' neighbours. A figure is missing where there is nothing to measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bias {
    /// The norm, or whatever else varies.
    pub variant: Variant,
    /// The neighbours' median length over the corpus's.
    pub length_ratio: Option<f64>,
    /// The document that is most often the nearest, and for what share of documents.
    pub hub: Option<Scored<DocId>>,
    /// The share of neighbours in their document's group, among documents that have one.
    pub same_group: Option<f64>,
}

/// Measures each variant on the `top` neighbours of `docs`. The models must have the same documents.
pub fn bias(
    models: &PerVariant<Variant, Model>,
    docs: &[DocId],
    top: usize,
    progress: &Progress,
) -> Result<Vec<Bias>> {
    let mut figures = Vec::new();
    let mut variants = models.variants();
    let differ_only_in_norm = |a: &Model, b: &Model| Arc::ptr_eq(&a.weights, &b.weights);
    for alike in models.values().chunk_by(differ_only_in_norm) {
        let mut norms = Norm::ALL.to_vec();
        norms.retain(|&norm| alike.iter().any(|model| model.norm() == norm));
        let tallies = tally(&alike[0], &norms, docs, top, progress)?;
        for (model, variant) in alike.iter().zip(&mut variants) {
            figures.push(summarise(variant, model, docs, &tallies[model.norm()]));
        }
    }
    Ok(figures)
}

/// Goes through the lists of `docs` under each norm.
fn tally(
    model: &Model,
    norms: &[Norm],
    docs: &[DocId],
    top: usize,
    progress: &Progress,
) -> Result<PerVariant<Norm, Tally>> {
    // Uncut lists hold the same documents under every norm, so they are counted once, and only their heads are ranked.
    let is_uncut = top >= model.corpus.len() - 1;
    let start = if is_uncut {
        Tally::of_uncut_lists(model, docs, progress)?
    } else {
        Tally::new(model.corpus.len())
    };
    let mut tallies = PerVariant::new(norms.iter().copied(), |_| start.clone());
    let filter = NeighbourFilter::top(if is_uncut { 1 } else { top });
    all_pairs::for_each_under(model, norms, docs, filter, progress, |norm, docs, lists| {
        let tally = &mut tallies[norm];
        for (&doc, neighbours) in docs.iter().zip(lists) {
            if let Some(nearest) = neighbours.first() {
                tally.times_first[nearest.doc.index()] += 1;
            }
            if !is_uncut {
                tally.add(model, doc, neighbours.iter().map(|neighbour| neighbour.doc));
            }
        }
        Ok(())
    })?;
    Ok(tallies)
}

fn summarise(variant: Variant, model: &Model, docs: &[DocId], tally: &Tally) -> Bias {
    let typical_length =
        median_length(model, &vec![1; model.corpus.len()]).filter(|&length| length > 0.0);
    let neighbour_length = median_length(model, &tally.times_listed);
    let first_share = |doc: DocId| tally.times_first[doc.index()] as f64 / docs.len() as f64;
    let hubs = model.corpus.docs().filter(|&doc| first_share(doc) > 0.0);
    Bias {
        variant,
        length_ratio: neighbour_length
            .zip(typical_length)
            .map(|(theirs, typical)| theirs / typical),
        hub: top_k::best(hubs.map(|doc| (doc, first_share(doc))), 1).pop(),
        same_group: (tally.grouped > 0).then(|| tally.same_group as f64 / tally.grouped as f64),
    }
}

/// What has been seen in lists of neighbours so far.
#[derive(Clone)]
struct Tally {
    /// By document: in how many lists it stands.
    times_listed: Vec<u64>,
    /// By document: how many lists it leads.
    times_first: Vec<u64>,
    /// The neighbours of documents that have a group.
    grouped: u64,
    /// Those of them that are in that group.
    same_group: u64,
}

impl Tally {
    fn new(documents: usize) -> Self {
        Self {
            times_listed: vec![0; documents],
            times_first: vec![0; documents],
            grouped: 0,
            same_group: 0,
        }
    }

    /// Counts every document that shares weight with one of `docs`, without ranking them. None is counted as first.
    fn of_uncut_lists(model: &Model, docs: &[DocId], progress: &Progress) -> Result<Self> {
        progress.begin("Comparing", docs.len());
        let count_part = |docs: &[DocId]| -> Result<Self> {
            let mut tally = Self::new(model.corpus.len());
            for &doc in docs {
                tally.add(model, doc, DotProducts::of(model, doc).unranked());
                progress.advance(1)?;
            }
            Ok(tally)
        };
        let part_size = docs.len().div_ceil(rayon::current_num_threads()).max(1);
        let parts: Vec<Self> = docs
            .par_chunks(part_size)
            .map(count_part)
            .collect::<Result<_>>()?;
        let mut whole = Self::new(model.corpus.len());
        for part in parts {
            for (total, times) in whole.times_listed.iter_mut().zip(part.times_listed) {
                *total += times;
            }
            whole.grouped += part.grouped;
            whole.same_group += part.same_group;
        }
        Ok(whole)
    }

    fn add(&mut self, model: &Model, doc: DocId, neighbours: impl Iterator<Item = DocId>) {
        let grouping = model.grouping();
        let group = grouping.group(doc);
        for neighbour in neighbours {
            self.times_listed[neighbour.index()] += 1;
            if group.is_some() {
                self.grouped += 1;
                self.same_group += u64::from(grouping.group(neighbour) == group);
            }
        }
    }
}

/// The median of the documents' lengths, each taken so many times.
fn median_length(model: &Model, times: &[u64]) -> Option<f64> {
    // Documents have far fewer lengths than there are documents, so only those are sorted.
    let mut times_by_length: HashMap<u64, u64> = HashMap::new();
    for doc in model.corpus.docs().filter(|doc| times[doc.index()] > 0) {
        *times_by_length.entry(model.tokens(doc)).or_default() += times[doc.index()];
    }
    let mut lengths: Vec<u64> = times_by_length.keys().copied().collect();
    lengths.sort_unstable();
    let length_at = |place: u64| {
        let mut passed = 0;
        for &length in &lengths {
            passed += times_by_length[&length];
            if place < passed {
                return Some(length as f64);
            }
        }
        None
    };
    let total: u64 = times.iter().sum();
    let lower = length_at(total.checked_sub(1)? / 2)?;
    let upper = length_at(total / 2)?;
    Some(lower.midpoint(upper))
}

/// Two variants' figures in one sentence: pivoted or raw beside L2, or else those with the longest and the shortest neighbours.
pub fn sentence(figures: &[Bias]) -> String {
    let of_norm = |norm| {
        figures
            .iter()
            .find(|bias| bias.variant == Variant::Norm(norm))
    };
    let compared = match (
        of_norm(Norm::Pivoted).or(of_norm(Norm::Raw)),
        of_norm(Norm::L2),
    ) {
        (Some(other), Some(l2)) => compare(other, l2),
        _ => compare_extremes(figures),
    };
    compared.unwrap_or_else(|| {
        "Too few documents share weighted terms for a norm to show a bias.".into()
    })
}

fn compare_extremes(figures: &[Bias]) -> Option<String> {
    let ratios = (figures.iter().enumerate())
        .filter_map(|(position, bias)| Some((position, bias.length_ratio?)));
    let ranked = top_k::best(ratios, top_k::ALL);
    compare(&figures[ranked.first()?.id], &figures[ranked.last()?.id])
}

fn compare(first: &Bias, second: &Bias) -> Option<String> {
    let mut sentence = format!(
        "Under {}, neighbours are {:.1} times as long as a typical document",
        first.variant.in_prose(),
        first.length_ratio?
    );
    if let Some(share) = first.same_group {
        sentence += &format!(" and {} share its group", percent(share));
    }
    if second.variant != first.variant {
        let name = second.variant.in_prose();
        sentence += &format!("; under {name}, {:.1} times", second.length_ratio?);
        if let Some(share) = second.same_group {
            sentence += &format!(" and {}", percent(share));
        }
    }
    Some(sentence + ".")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tests::counts_only;
    use crate::corpus::Grouping;

    /// Over (a, b), the vectors are (1, 0), (2, 1), (1, 3) and (6, 6). Their lengths are 1, 3, 4 and 12, with a
    /// median of 3.5. The dot products are:
    ///
    /// ```text
    ///      1   2   3
    /// 0    2   1   6
    /// 1        5  18
    /// 2           24
    /// ```
    #[test]
    fn length_bias_is_the_median_length_of_the_neighbours_over_that_of_the_corpus() {
        let model = counts_only(&["a", "a a b", "a b b b", "a a a a a a b b b b b b"]);
        let groups = vec![Some(0), Some(0), Some(1), Some(1)];
        let grouping = Grouping::new("kind", vec!["x".into(), "y".into()], groups);
        let model = model.with_grouping(Arc::new(grouping));
        let docs: Vec<DocId> = model.corpus.docs().collect();
        let figures = bias(&model.under_each_norm(), &docs, 1, &Progress::default()).unwrap();
        let expected = |norm, median: f64, hub, hub_share, same_group| Bias {
            variant: Variant::Norm(norm),
            length_ratio: Some(median / 3.5),
            hub: Some(Scored {
                id: DocId::new(hub),
                score: hub_share,
            }),
            same_group: Some(same_group),
        };
        // The nearest are 3, 3, 3 and 2, of lengths 12, 12, 12 and 4.
        assert_eq!(figures[0], expected(Norm::Raw, 12.0, 3, 0.75, 0.5));
        // Every score with 3 is 1/2, and 0 with 1 has 2/3. The nearest are 1, 0, 3 and, on a tie, 0.
        assert_eq!(figures[1], expected(Norm::L1, 2.0, 0, 0.5, 0.75));
        // 0 with 1 has 2/√5, 1 with 3 has 3/√10, and 2 with 3 has 2/√5. The nearest are 1, 3, 3 and 1.
        assert_eq!(figures[2], expected(Norm::L2, 7.5, 1, 0.5, 0.5));
    }
}
