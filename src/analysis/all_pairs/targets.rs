//! The possible neighbours, laid out for the sieve.
//!
//! Weights go in without their sign. A term has the same sign in every document, so no product changes.

use rayon::prelude::*;

use crate::analysis::Model;
use crate::analysis::neighbours::Wanted;
use crate::base::DocId;

/// Documents that one vector instruction takes.
pub const LANES: usize = 16;
/// A term is common if more than one document in this many holds it.
const COMMON: usize = 16;

/// One number for each document of a pack.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes(pub [f32; LANES]);

/// Where a term's weights are kept.
#[derive(Clone, Copy)]
pub enum Home {
    /// In this dense column.
    Common(u32),
    /// In this stretch of the postings, which ends with a stopper.
    Rare(usize),
    /// Nowhere, because it can add to no score.
    Idle,
}

#[derive(Clone, Copy)]
pub struct Posting {
    pub place: u32,
    pub weight: f32,
}

pub struct Targets {
    /// The document at each place. They are sorted by their length over the common terms, so that a pack's longest
    /// speaks for all of it.
    pub docs: Vec<DocId>,
    pub homes: Vec<Home>,
    pub postings: Vec<Posting>,
    pub columns: usize,
    /// For each pack of [`LANES`] places, every common column.
    pub dense: Vec<Lanes>,
    /// For each pack, the greatest length over the common terms.
    pub bounds: Vec<f32>,
}

impl Targets {
    pub fn new(model: &Model, wanted: Wanted<'_>) -> Self {
        let (mut columns, mut size) = (0, 0);
        let home = |term| match model.index.postings(term).ids.len() {
            holders if holders < 2 || model.weights.idf(term) == 0.0 => Home::Idle,
            holders if holders * COMMON > model.corpus.len() => {
                columns += 1;
                Home::Common(columns as u32 - 1)
            }
            holders => {
                size += holders + 1;
                Home::Rare(size - holders - 1)
            }
        };
        let homes: Vec<Home> = model.index.terms().map(home).collect();

        let common_length = |doc| {
            let common = model.vector(doc).filter(|&(term, _)| matches!(homes[term as usize], Home::Common(_)));
            common.map(|(_, weight)| weight * weight).sum::<f64>().sqrt() as f32
        };
        let admitted = model.corpus.docs().into_par_iter().filter(|&doc| wanted.admits(doc));
        let mut ranked: Vec<(f32, DocId)> = admitted.map(|doc| (common_length(doc), doc)).collect();
        ranked.par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let bounds: Vec<f32> = ranked.chunks(LANES).map(|pack| pack[pack.len() - 1].0).collect();
        let docs: Vec<DocId> = ranked.into_iter().map(|(_, doc)| doc).collect();

        let mut dense = vec![Lanes::default(); bounds.len() * columns];
        let mut postings = vec![Posting { place: u32::MAX, weight: 0.0 }; size];
        let mut next = homes.clone();
        for (place, &doc) in docs.iter().enumerate() {
            for (term, weight) in model.vector(doc) {
                let weight = weight.abs() as f32;
                match &mut next[term as usize] {
                    Home::Common(column) => dense[place / LANES * columns + *column as usize].0[place % LANES] = weight,
                    Home::Rare(at) => {
                        postings[*at] = Posting { place: place as u32, weight };
                        *at += 1;
                    }
                    Home::Idle => {}
                }
            }
        }
        Self { docs, homes, postings, columns, dense, bounds }
    }
}
