//! What does the norm do, to one document's neighbours and to everybody's?

use anyhow::Result;
use rayon::prelude::*;

use super::neighbours::{DotProducts, Neighbour, NeighbourFilter};
use super::{Model, Scored, all_pairs, ranking};
use crate::base::number::percent;
use crate::base::{DocId, Id, PerVariant, Progress};
use crate::weighting::Norm;

/// One document's neighbours under raw, L1 and L2.
pub struct Comparison {
    /// Its dot products, from which any other score follows.
    pub dot_products: DotProducts,
    /// One list for each norm.
    pub lists: PerVariant<Norm, Vec<Neighbour>>,
    doc: DocId,
}

impl Comparison {
    /// One walk through the posting lists serves all three.
    pub fn of(model: &Model, doc: DocId, top: usize) -> Self {
        let dot_products = DotProducts::of(model, doc);
        let lists = PerVariant::all(|norm| {
            dot_products.nearest(&model.with_norm(norm), NeighbourFilter::top(top))
        });
        Self {
            dot_products,
            lists,
            doc,
        }
    }

    /// For each neighbour under `norm`, how many places higher it stands than under raw.
    pub fn climbs(&self, model: &Model, norm: Norm) -> Vec<i64> {
        let raw = model.with_norm(Norm::Raw);
        let under_raw = |doc| Scored {
            id: doc,
            score: self.dot_products.score(&raw, doc),
        };
        let neighbours = &self.lists[norm];
        let mut listed: Vec<Scored<DocId>> = neighbours
            .iter()
            .map(|neighbour| under_raw(neighbour.doc))
            .collect();
        listed.sort_unstable_by(ranking::better_first);
        // Sorting the corpus would be slow. It is enough to count the documents in each gap between listed ones.
        let gap_of = |doc| {
            let scored = under_raw(doc);
            listed.partition_point(|other| ranking::better_first(other, &scored).is_le())
        };
        let mut gap_sizes = vec![0_i64; listed.len() + 1];
        for doc in model.corpus.docs().filter(|&doc| doc != self.doc) {
            gap_sizes[gap_of(doc)] += 1;
        }
        let raw_place = |doc| gap_sizes[..gap_of(doc)].iter().sum::<i64>();
        let places = neighbours.iter().enumerate();
        places
            .map(|(place, neighbour)| raw_place(neighbour.doc) - place as i64)
            .collect()
    }
}

/// What one norm does over many documents' neighbours. A figure is missing where there is nothing to measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bias {
    /// The norm.
    pub norm: Norm,
    /// The neighbours' median length over the corpus's.
    pub length_ratio: Option<f64>,
    /// The document that is most often the nearest, and for what share of documents.
    pub hub: Option<Scored<DocId>>,
    /// The share of neighbours in their document's group, among documents that have one.
    pub same_group: Option<f64>,
}

/// Measures each norm on the `top` neighbours of `docs`.
pub fn bias(model: &Model, docs: &[DocId], top: usize, progress: &Progress) -> Result<Vec<Bias>> {
    // Uncut lists hold the same documents under every norm, so they are counted once, and only their heads are ranked.
    let is_uncut = top >= model.corpus.len() - 1;
    let uncut = is_uncut
        .then(|| Tally::of_uncut_lists(model, docs, progress))
        .transpose()?;
    let measure = |norm| {
        let model = &model.with_norm(norm);
        let tally = match &uncut {
            Some(uncut) => Tally {
                times_first: Tally::of_lists(model, docs, 1, progress)?.times_first,
                ..uncut.clone()
            },
            None => Tally::of_lists(model, docs, top, progress)?,
        };
        Ok(summarise(model, docs, &tally))
    };
    Norm::ALL.into_iter().map(measure).collect()
}

/// The figures for the model's own formula.
fn summarise(model: &Model, docs: &[DocId], tally: &Tally) -> Bias {
    let typical_length =
        median_length(model, &vec![1; model.corpus.len()]).filter(|&length| length > 0.0);
    let neighbour_length = median_length(model, &tally.times_listed);
    let first_share = |doc: DocId| tally.times_first[doc.index()] as f64 / docs.len() as f64;
    let hubs = model.corpus.docs().filter(|&doc| first_share(doc) > 0.0);
    Bias {
        norm: model.norm(),
        length_ratio: neighbour_length
            .zip(typical_length)
            .map(|(theirs, typical)| theirs / typical),
        hub: ranking::best(hubs.map(|doc| (doc, first_share(doc))), 1).pop(),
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

    fn of_lists(model: &Model, docs: &[DocId], top: usize, progress: &Progress) -> Result<Self> {
        let mut tally = Self::new(model.corpus.len());
        all_pairs::for_each(
            model,
            docs,
            NeighbourFilter::top(top),
            progress,
            |docs, lists| {
                for (&doc, neighbours) in docs.iter().zip(lists) {
                    if let Some(nearest) = neighbours.first() {
                        tally.times_first[nearest.doc.index()] += 1;
                    }
                    tally.add(model, doc, neighbours.iter().map(|neighbour| neighbour.doc));
                }
                Ok(())
            },
        )?;
        Ok(tally)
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
    let mut docs: Vec<DocId> = model
        .corpus
        .docs()
        .filter(|doc| times[doc.index()] > 0)
        .collect();
    docs.sort_by_cached_key(|&doc| model.tokens(doc));
    let length_at = |place: u64| {
        let mut passed = 0;
        for &doc in &docs {
            passed += times[doc.index()];
            if place < passed {
                return Some(model.tokens(doc) as f64);
            }
        }
        None
    };
    let total: u64 = times.iter().sum();
    let lower = length_at(total.checked_sub(1)? / 2)?;
    let upper = length_at(total / 2)?;
    Some(lower.midpoint(upper))
}

/// The figures for raw and L2 in one sentence.
pub fn sentence(figures: &[Bias]) -> String {
    let of = |norm| figures.iter().find(|bias| bias.norm == norm);
    let compared = of(Norm::Raw)
        .zip(of(Norm::L2))
        .and_then(|(raw, l2)| compare(raw, l2));
    compared.unwrap_or_else(|| {
        "Too few documents share weighted terms for a norm to show a bias.".into()
    })
}

fn compare(raw: &Bias, l2: &Bias) -> Option<String> {
    let mut sentence = format!(
        "Under raw, neighbours are {:.1} times as long as a typical document",
        raw.length_ratio?
    );
    if let Some(share) = raw.same_group {
        sentence += &format!(" and {} share its group", percent(share));
    }
    sentence += &format!("; under L2, {:.1} times", l2.length_ratio?);
    if let Some(share) = l2.same_group {
        sentence += &format!(" and {}", percent(share));
    }
    Some(sentence + ".")
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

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
        let figures = bias(&model, &docs, 1, &Progress::default()).unwrap();
        let expected = |norm, median: f64, hub, hub_share, same_group| Bias {
            norm,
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
