//! The possible neighbours, laid out for the sieve. The `sieve` module explains packs, blocks and slots.
//!
//! Weights go in without their sign: a term has the same sign everywhere, so no product changes.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::lanes::{LANES, Lanes};
use super::ties::Deferred;
use crate::analysis::Model;
use crate::base::{DocId, Id};

/// The documents in a block. A pack has [`LANES`] documents, and a block as many packs.
pub const BLOCK: usize = LANES * LANES;

/// The high halves of some f32 weights, which fall short of them by less than 1%.
pub type HalfLanes = [u16; LANES];

/// Where a term's weights are kept.
#[derive(Clone, Copy)]
pub enum TermStorage {
    /// A common term has a dense column.
    Common { column: u32 },
    /// A rare term has a part of the postings.
    Rare { start: usize, length: u32 },
    /// The term can add to no score.
    Unused,
}

#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub struct Posting {
    pub slot: u32,
    pub weight: f32,
}

/// What will be asked of the targets.
#[derive(Clone, Copy)]
pub struct Demand<'a> {
    pub queries: usize,
    /// The neighbours that each query wants.
    pub top: usize,
    /// For each term, whether it can add to a score. A few queries need only a small part of the vocabulary.
    pub is_useful: &'a [bool],
}

pub struct Targets {
    /// Pack after pack.
    pub docs: Vec<DocId>,
    /// The documents that stand outside the packs, because they tie with some inside.
    pub deferred: Deferred,
    /// The number of documents in the whole corpus.
    pub corpus_size: usize,
    /// By term.
    pub storage: Vec<TermStorage>,
    /// Each rare term's postings, in the order of the blocks.
    pub postings: Vec<Posting>,
    /// The number of common terms, filled up to whole vectors.
    pub columns: usize,
    /// For each block, each pack's greatest length over the common terms.
    pub common_lengths: Vec<Lanes>,
    /// For each pack, its members' weights in every column.
    by_pack: Vec<Lanes>,
    /// For each document, its weight in every column.
    by_doc: Vec<HalfLanes>,
}

/// A document with its length over the common terms.
struct Measured {
    doc: DocId,
    common_length: f32,
}

impl Targets {
    /// Lays out `docs`, which come in rising order.
    pub fn new(model: &Model, mut docs: Vec<DocId>, demand: Demand<'_>) -> Self {
        let norms = [model.norm()];
        let deferred = Deferred::take_from(model, &norms, &mut docs, demand.top, demand.is_useful);
        let mut plan = StoragePlan::new(model, &docs, demand);
        let common = CommonTerms::new(model, &plan.storage);
        let measured = common.longest_first(&docs);
        let docs: Vec<DocId> = measured.iter().map(|measured| measured.doc).collect();

        let columns = plan.columns.max(1).next_multiple_of(LANES);
        let packs = docs.len().div_ceil(LANES);
        // Unlike `vec!`, this leaves it to the threads to touch the memory first.
        let mut by_pack: Vec<Lanes> = bytemuck::zeroed_vec(packs * columns);
        let mut by_doc = vec![[0; LANES]; packs * columns];
        let (postings, ()) = rayon::join(
            || plan.fill_postings(model, &docs),
            || {
                let packs = (
                    docs.par_chunks(LANES),
                    by_pack.par_chunks_mut(columns),
                    by_doc.par_chunks_mut(columns),
                );
                packs
                    .into_par_iter()
                    .for_each(|(docs, by_pack, by_doc)| common.fill_pack(docs, by_pack, by_doc));
            },
        );
        Self {
            docs,
            deferred,
            corpus_size: model.corpus.len(),
            storage: plan.storage,
            postings,
            columns,
            common_lengths: measured.chunks(BLOCK).map(longest_of_each_pack).collect(),
            by_pack,
            by_doc,
        }
    }

    pub fn blocks(&self) -> usize {
        self.common_lengths.len()
    }

    /// A pack's greatest length over the common terms.
    pub fn common_length(&self, pack: usize) -> f32 {
        self.common_lengths[pack / LANES].values[pack % LANES]
    }

    /// A pack's weights, with one vector for each column.
    pub fn pack_columns(&self, pack: usize) -> &[Lanes] {
        &self.by_pack[pack * self.columns..][..self.columns]
    }

    /// One member's weights in all columns.
    pub fn member_row(&self, pack: usize, member: usize) -> &[HalfLanes] {
        let vectors = self.columns / LANES;
        &self.by_doc[(pack * LANES + member) * vectors..][..vectors]
    }
}

fn longest_of_each_pack(block: &[Measured]) -> Lanes {
    let mut longest = Lanes::default();
    for (pack, members) in block.chunks(LANES).enumerate() {
        longest.values[pack] = members[0].common_length;
    }
    longest
}

/// Which terms are common and which rare, and the room that each kind needs.
struct StoragePlan {
    storage: Vec<TermStorage>,
    columns: usize,
    postings: usize,
}

impl StoragePlan {
    fn new(model: &Model, docs: &[DocId], demand: Demand<'_>) -> Self {
        let df = document_frequencies(model, docs);
        let one_in = common_share(model, demand.queries.min(docs.len()));
        let mut plan = Self {
            storage: Vec::with_capacity(df.len()),
            columns: 0,
            postings: 0,
        };
        for (term, df) in model.index.terms().zip(df) {
            let is_unused =
                df == 0 || !demand.is_useful[term.index()] || model.weights.idf(term) == 0.0;
            if is_unused {
                plan.storage.push(TermStorage::Unused);
            } else if df * one_in > docs.len() {
                let column = plan.columns as u32;
                plan.storage.push(TermStorage::Common { column });
                plan.columns += 1;
            } else {
                let start = plan.postings;
                plan.storage.push(TermStorage::Rare { start, length: 0 });
                plan.postings += df;
            }
        }
        plan
    }

    /// Each rare term's part starts empty, and grows to hold its postings.
    fn fill_postings(&mut self, model: &Model, docs: &[DocId]) -> Vec<Posting> {
        let mut postings: Vec<Posting> = bytemuck::zeroed_vec(self.postings);
        for (position, &doc) in docs.iter().enumerate() {
            if position.is_multiple_of(LANES) {
                prefetch_rows(model, &docs[position..docs.len().min(position + LANES)]);
            }
            let block = position / BLOCK;
            let pack = position % BLOCK / LANES;
            let member = position % LANES;
            let slot = (block * BLOCK + member * LANES + pack) as u32;
            for (term, weight) in model.vector(doc) {
                if let TermStorage::Rare { start, length } = &mut self.storage[term.index()] {
                    let weight = weight.abs() as f32;
                    postings[*start + *length as usize] = Posting { slot, weight };
                    *length += 1;
                }
            }
        }
        postings
    }
}

/// A pack's documents lie all over the index, so their rows are best fetched together.
fn prefetch_rows(model: &Model, docs: &[DocId]) {
    for &doc in docs {
        model.index.row(doc).prefetch();
    }
}

/// For each term, how many of `docs` hold it.
fn document_frequencies(model: &Model, docs: &[DocId]) -> Vec<usize> {
    let index = &model.index;
    if docs.len() == model.corpus.len() {
        return index.terms().map(|term| index.docs_with(term)).collect();
    }
    let mut df = vec![0; index.terms().len()];
    for &doc in docs {
        for term in index.row(doc).ids {
            df[term.index()] += 1;
        }
    }
    df
}

/// A term is common if more than one target in so many holds it.
///
/// More columns leave fewer postings to walk, but loosen the ceilings and take longer to fill. That pays in a large
/// search, whose best neighbours are close, and for short documents. The constants are fitted to timings on the
/// benchmark's corpora, whose optimum is broad. They change no result.
fn common_share(model: &Model, queries: usize) -> usize {
    /// With few queries, filling the columns is most of their cost, so only the commonest terms get one.
    const LEAST: usize = 6;
    /// Beyond this, most packs have no member that holds the term.
    const MOST: usize = 2 * LANES;
    const GROWTH: f64 = 0.4;
    let terms_per_doc = (model.index.cells() as f64 / model.corpus.len() as f64).max(1.0);
    let growth = GROWTH * (queries as f64 / terms_per_doc).sqrt();

    (LEAST + growth as usize).min(MOST)
}

/// Reads the common part of documents.
struct CommonTerms<'a> {
    model: &'a Model,
    column_of: Vec<Option<u32>>,
}

impl<'a> CommonTerms<'a> {
    fn new(model: &'a Model, storage: &[TermStorage]) -> Self {
        let column = |storage: &TermStorage| match *storage {
            TermStorage::Common { column } => Some(column),
            _ => None,
        };
        Self {
            model,
            column_of: storage.iter().map(column).collect(),
        }
    }

    /// Each of a document's common terms, as its column and its weight.
    fn weights(&self, doc: DocId) -> impl Iterator<Item = (usize, f64)> {
        self.model.vector(doc).filter_map(|(term, weight)| {
            let column = self.column_of[term.index()]?;
            Some((column as usize, weight.abs()))
        })
    }

    fn longest_first(&self, docs: &[DocId]) -> Vec<Measured> {
        let measure = |&doc: &DocId| {
            let squares: f64 = self.weights(doc).map(|(_, weight)| weight * weight).sum();
            Measured {
                doc,
                // An empty sum is -0, whose bits would sort first.
                common_length: squares.abs().sqrt() as f32,
            }
        };
        let mut measured: Vec<Measured> = docs.par_iter().map(measure).collect();
        measured.par_sort_unstable_by_key(|one| (Reverse(one.common_length.to_bits()), one.doc));
        measured
    }

    fn fill_pack(&self, docs: &[DocId], by_pack: &mut [Lanes], by_doc: &mut [HalfLanes]) {
        prefetch_rows(self.model, docs);
        let rows = by_doc.as_flattened_mut().chunks_mut(by_pack.len());
        for (member, row) in rows.take(docs.len()).enumerate() {
            for (column, weight) in self.weights(docs[member]) {
                let weight = weight as f32;
                by_pack[column].values[member] = weight;
                row[column] = (weight.to_bits() >> 16) as u16;
            }
        }
    }
}
