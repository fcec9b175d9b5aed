//! What does the norm do, to one document's neighbours and to everybody's?

use anyhow::Result;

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
        let (raw, list) = (model.with_norm(Norm::Raw), &self.lists[norm]);
        let under_raw = |doc| Scored {
            id: doc,
            score: self.dot_products.score(&raw, doc),
        };
        let mut marks: Vec<Scored<DocId>> = list
            .iter()
            .map(|neighbour| under_raw(neighbour.doc))
            .collect();
        marks.sort_unstable_by(ranking::better_first);
        let marks_not_behind = |doc| {
            marks.partition_point(|mark| ranking::better_first(mark, &under_raw(doc)).is_le())
        };
        let mut between = vec![0; marks.len() + 1];
        model
            .corpus
            .docs()
            .filter(|&doc| doc != self.doc)
            .for_each(|doc| between[marks_not_behind(doc)] += 1);
        let raw_place = |doc| between[..marks_not_behind(doc)].iter().sum::<i64>();
        (0..)
            .zip(list)
            .map(|(place, neighbour)| raw_place(neighbour.doc) - place)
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
    let corpus = &model.corpus;
    let typical = median_length(model, &vec![1; corpus.len()]).filter(|&length| length > 0.0);
    let measure = |norm| {
        let (mut listed, mut first) = (vec![0; corpus.len()], vec![0_u32; corpus.len()]);
        let (mut grouped, mut alike) = (0_u64, 0_u64);
        all_pairs::for_each(
            &model.with_norm(norm),
            docs,
            NeighbourFilter::top(top),
            progress,
            |docs, lists| {
                for (&doc, list) in docs.iter().zip(lists) {
                    list.iter()
                        .take(1)
                        .for_each(|nearest| first[nearest.doc.index()] += 1);
                    for neighbour in list {
                        listed[neighbour.doc.index()] += 1;
                        grouped += u64::from(corpus.group(doc).is_some());
                        alike += u64::from(
                            corpus.group(doc).is_some()
                                && corpus.group(doc) == corpus.group(neighbour.doc),
                        );
                    }
                }
                Ok(())
            },
        )?;
        let shares = corpus
            .docs()
            .zip(first)
            .map(|(doc, times)| (doc, f64::from(times) / docs.len() as f64));
        Ok(Bias {
            norm,
            length_ratio: median_length(model, &listed)
                .zip(typical)
                .map(|(theirs, typical)| theirs / typical),
            hub: ranking::best(shares.filter(|&(_, share)| share > 0.0), 1).pop(),
            same_group: (grouped > 0).then(|| alike as f64 / grouped as f64),
        })
    };
    Norm::ALL.into_iter().map(measure).collect()
}

/// The median of the documents' lengths, each taken so many times.
fn median_length(model: &Model, times: &[u64]) -> Option<f64> {
    let mut lengths: Vec<(u64, u64)> = model
        .corpus
        .docs()
        .zip(times)
        .filter(|&(_, &times)| times > 0)
        .map(|(doc, &times)| (model.tokens(doc), times))
        .collect();
    lengths.sort_unstable();
    let total: u64 = times.iter().sum();
    let at = |mut place: u64| {
        for &(length, times) in &lengths {
            let Some(further) = place.checked_sub(times) else {
                return Some(length as f64);
            };
            place = further;
        }
        None
    };
    Some(at(total.checked_sub(1)? / 2)?.midpoint(at(total / 2)?))
}

/// The figures for raw and L2 in one sentence.
pub fn sentence(figures: &[Bias]) -> String {
    let of = |norm| {
        figures
            .iter()
            .find(|bias| bias.norm == norm)
            .and_then(|bias| Some((bias.length_ratio?, bias.same_group)))
    };
    let (Some((raw, raw_group)), Some((l2, l2_group))) = (of(Norm::Raw), of(Norm::L2)) else {
        return "Too few documents share weighted terms for a norm to show a bias.".into();
    };
    let raw_group = raw_group.map_or(String::new(), |share| {
        format!(" and {} share its group", percent(share))
    });
    let l2_group = l2_group.map_or(String::new(), |share| format!(" and {}", percent(share)));
    format!(
        "Under raw, neighbours are {raw:.1} times as long as a typical document{raw_group}; under L2, {l2:.1} times{l2_group}."
    )
}
