//! The possible neighbours, laid out for the sieve.
//!
//! Documents are sorted by their length over the common terms and cut into *packs*, so that a pack's longest speaks
//! for all of it. Weights go in without their sign: a term has the same sign everywhere, so no product changes.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use rayon::prelude::*;

use crate::analysis::Model;
use crate::analysis::neighbours::NeighbourFilter;
use crate::base::{DocId, Id};
use crate::weighting::Lengths;

/// The documents in a pack, and the packs in a block.
pub const LANES: usize = 16;
const BLOCK: usize = LANES * LANES;

/// What one vector instruction takes.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

/// Where a term's weights are kept.
#[derive(Clone, Copy)]
pub enum Home {
    /// In this dense column.
    Common(u32),
    /// In this stretch of the postings.
    Rare { start: usize, length: u32 },
    /// Nowhere, because it can add to no score.
    Idle,
}

#[derive(Clone, Copy, Default)]
pub struct Posting {
    /// Within a block, slots go by member and then by pack, so that each lane of a vector is a different pack.
    pub slot: u32,
    pub weight: f32,
}

/// The high halves of some weights, which fall short of them by less than 1%.
pub type Halves = [u16; LANES];

pub struct Targets {
    /// Pack after pack.
    pub docs: Vec<DocId>,
    pub homes: Vec<Home>,
    pub postings: Vec<Posting>,
    /// The number of common terms, filled up to whole vectors.
    pub columns: usize,
    /// For each pack, every common column.
    pub dense: Vec<Lanes>,
    /// For each block, each pack's greatest length over the common terms.
    pub bounds: Vec<Lanes>,
    /// For each document, every common column, roughly.
    rows: Vec<Halves>,
}

/// A term is common if more than one document in so many holds it.
///
/// More columns leave fewer postings to walk, but loosen the bound. That pays for many queries, whose best
/// neighbours are close, and for short documents.
fn rarity(model: &Model, queries: usize) -> usize {
    let terms_each = model.index.cells() as f64 / model.corpus.len() as f64;
    (6 + (0.4 * (queries as f64 / terms_each.max(1.0)).sqrt()) as usize).min(32)
}

impl Targets {
    pub fn new(model: &Model, wanted: NeighbourFilter<'_>, queries: usize) -> Self {
        let (rarity, mut columns, mut size) = (rarity(model, queries), 0_usize, 0);
        let home = |term| match model.index.postings(term).ids.len() {
            holders if holders < 2 || model.weights.idf(term) == 0.0 => Home::Idle,
            holders if holders * rarity > model.corpus.len() => {
                columns += 1;
                Home::Common(columns as u32 - 1)
            }
            holders => {
                size += holders;
                Home::Rare {
                    start: size - holders,
                    length: 0,
                }
            }
        };
        let mut homes: Vec<Home> = model.index.terms().map(home).collect();
        let columns = columns.max(1).next_multiple_of(LANES);
        let column_of: Vec<Option<u32>> = homes
            .iter()
            .map(|home| {
                if let Home::Common(column) = home {
                    Some(*column)
                } else {
                    None
                }
            })
            .collect();
        let common = |doc| {
            model
                .vector(doc)
                .filter_map(|(term, weight)| Some((column_of[term.index()]?, weight.abs())))
        };

        let ranked = ranked(model, wanted, |doc| {
            Lengths::of(common(doc).map(|(_, weight)| weight)).l2 as f32
        });
        let bound = |block: &[(f32, DocId)]| {
            Lanes(std::array::from_fn(|pack| {
                block.get(pack * LANES).map_or(0.0, |first| first.0)
            }))
        };
        let bounds: Vec<Lanes> = ranked.chunks(BLOCK).map(bound).collect();
        let docs: Vec<DocId> = ranked.into_iter().map(|(_, doc)| doc).collect();

        let packs = docs.len().div_ceil(LANES);
        let (mut dense, mut rows) = (
            vec![Lanes::default(); packs * columns],
            vec![[0; LANES]; packs * columns],
        );
        let fill_pack = |((dense, rows), pack): ((&mut [Lanes], &mut [Halves]), &[DocId])| {
            for (member, &doc) in pack.iter().enumerate() {
                for (column, weight) in common(doc) {
                    let (column, weight) = (column as usize, weight as f32);
                    dense[column].0[member] = weight;
                    rows.as_flattened_mut()[member * columns + column] =
                        (weight.to_bits() >> 16) as u16;
                }
            }
        };
        let places = dense
            .par_chunks_mut(columns)
            .zip(rows.par_chunks_mut(columns))
            .zip(docs.par_chunks(LANES));
        let (postings, ()) = rayon::join(
            || fill_postings(model, &docs, &mut homes, size),
            || places.for_each(fill_pack),
        );
        Self {
            docs,
            homes,
            postings,
            columns,
            dense,
            bounds,
            rows,
        }
    }

    /// The common columns of the document at a place.
    pub fn row(&self, place: usize) -> &[Halves] {
        &self.rows[place * self.columns / LANES..][..self.columns / LANES]
    }
}

/// The documents that can be neighbours, longest first.
///
/// Ties go by document order, so of many exact copies only the first few can ever be wanted.
fn ranked(
    model: &Model,
    wanted: NeighbourFilter<'_>,
    length: impl Fn(DocId) -> f32 + Sync,
) -> Vec<(f32, DocId)> {
    let cells = |doc| (model.index.row(doc).ids, model.index.row(doc).counts);
    let admitted = model
        .corpus
        .docs()
        .into_par_iter()
        .filter(|&doc| wanted.admits(doc));
    let key = |doc| {
        (
            Reverse(length(doc).to_bits()),
            FixedState::default().hash_one(cells(doc)),
            doc,
        )
    };
    let mut keys: Vec<(Reverse<u32>, u64, DocId)> = admitted.map(key).collect();
    keys.par_sort_unstable();
    let copies = keys.chunk_by(|a, b| a.1 == b.1 && cells(a.2) == cells(b.2));
    let kept = copies.flat_map(|copies| copies.iter().take(wanted.top.saturating_add(1)));
    kept.map(|&(Reverse(length), _, doc)| (f32::from_bits(length), doc))
        .collect()
}

/// Each rare term's stretch starts empty, and grows to hold its postings.
fn fill_postings(model: &Model, docs: &[DocId], homes: &mut [Home], size: usize) -> Vec<Posting> {
    let mut postings = vec![Posting::default(); size];
    for (place, &doc) in docs.iter().enumerate() {
        let slot = (place / BLOCK * BLOCK + place % LANES * LANES + place / LANES % LANES) as u32;
        for (term, weight) in model.vector(doc) {
            if let Home::Rare { start, length } = &mut homes[term.index()] {
                postings[*start + *length as usize] = Posting {
                    slot,
                    weight: weight.abs() as f32,
                };
                *length += 1;
            }
        }
    }
    postings
}
