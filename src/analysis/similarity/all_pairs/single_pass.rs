//! Finds the candidates of a few thousand queries, under any number of norms, in one pass over the corpus.
//!
//! The sieve lays out the documents, anew for each norm, and for a small share of the corpus that is most of its
//! time. This lays out the queries instead, which fit the cache, and reads each document's row as the index has it:
//!
//! 1. A term that few of the queries have adds to their sums through a posting list.
//! 2. A term that many have adds a dense column to all sums, 64 queries at a time.
//! 3. The sums are now raw dot products, which every norm shares. Under each norm, those that reach their query's
//!    threshold go to its shortlist.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use rayon::prelude::*;

use super::lanes::{LANES, Lanes, load, take_lowest_bit};
use super::shortlist::Shortlist;
use super::targets::Posting;
use super::ties::Deferred;
use crate::analysis::Model;
use crate::analysis::similarity::neighbours::NeighbourFilter;
use crate::analysis::similarity::scoring::WeightedRow;
use crate::base::{Cancelled, DocId, Id, Progress, TermId};
use crate::weighting::Norm;

/// The vectors of sums that stay in registers while the dense columns are added.
const VECTORS: usize = 4;
/// The queries in those vectors, which have one bit each in a mask.
const GROUP: usize = VECTORS * LANES;
/// The most queries in one pass. A document's sums then fit the first cache, and the columns the second.
const LARGEST_PASS: usize = 40 * GROUP;
/// A term gets a dense column if more than one query in so many has it. The optimum is broad, and changes no result.
const DENSE_ONE_IN: usize = 20;
/// So many documents share each reading of a group's columns and thresholds from the second cache.
const DOCS_AT_ONCE: usize = 8;
/// Progress is reported after so many documents.
const DOCS_PER_STEP: usize = 1024;

/// One number for each query of a group.
type Group = [Lanes; VECTORS];
/// A document's dot products with the queries of a group, in registers.
type Dots<S> = [f32x16<S>; VECTORS];

/// A query's candidates under each norm: the documents in rising order, unless there are too many.
pub type Candidates = Vec<Option<Vec<DocId>>>;

/// The candidates of each query. Every thread takes its own queries through all the documents.
pub fn candidates(
    model: &Model,
    norms: &[Norm],
    queries: &[WeightedRow],
    is_useful: &[bool],
    filter: NeighbourFilter<'_>,
    progress: &Progress,
) -> Result<Vec<Candidates>, Cancelled> {
    let mut docs = filter.admitted(model);
    let deferred = Deferred::take_from(model, norms, &mut docs, filter.top, is_useful);
    let passes = queries.len().div_ceil(LARGEST_PASS);
    let passes = passes.max(1).next_multiple_of(rayon::current_num_threads());
    let parts = queries.par_chunks(
        queries
            .len()
            .div_ceil(passes)
            .max(1)
            .next_multiple_of(GROUP),
    );
    progress.begin("Comparing", parts.len() * docs.len());
    let run_pass = |queries: &[WeightedRow]| {
        let mut pass = Pass::new(model, norms, queries, filter);
        for docs in docs.chunks(DOCS_PER_STEP) {
            dispatch!(Level::new(), simd => pass.compare(simd, docs));
            progress.advance(docs.len())?;
        }
        Ok(pass.finish(&deferred))
    };
    let parts: Vec<Vec<Candidates>> = parts.map(run_pass).collect::<Result<_, _>>()?;
    Ok(parts.into_iter().flatten().collect())
}

/// Where the queries' weights for a term are kept.
#[derive(Clone, Copy, Default)]
struct TermPlace {
    /// The first of its postings, or the number of its column.
    start: u32,
    /// The number of its postings, or [`TermPlace::DENSE`].
    length: u32,
}

impl TermPlace {
    const DENSE: u32 = u32::MAX;
}

/// The queries, stored by term. A weight is TF × IDF², so that a document has only its TF to bring.
struct QueryIndex {
    /// By term.
    places: Vec<TermPlace>,
    /// A posting's slot is the position of its query.
    postings: Vec<Posting>,
    columns: usize,
    /// For each group of queries, its weights in every column.
    dense: Vec<Group>,
}

impl QueryIndex {
    fn new(model: &Model, queries: &[WeightedRow]) -> Self {
        let mut places = vec![TermPlace::default(); model.index.terms().len()];
        for entry in queries.iter().flat_map(|query| &query.terms) {
            places[entry.term.index()].length += 1;
        }
        let mut columns = 0;

        let mut postings = 0;
        for place in &mut places {
            let df = std::mem::take(&mut place.length);
            if df as usize * DENSE_ONE_IN > queries.len() {
                place.start = columns;
                place.length = TermPlace::DENSE;
                columns += 1;
            } else {
                place.start = postings;
                postings += df;
            }
        }
        let mut index = Self {
            places,
            postings: vec![Posting::default(); postings as usize],
            columns: columns as usize,
            dense: vec![Group::default(); queries.len().div_ceil(GROUP) * columns as usize],
        };
        for (position, query) in queries.iter().enumerate() {
            for entry in &query.terms {
                let weight = (entry.tfidf * model.weights.idf(entry.term)).abs();
                index.add(entry.term, position, weight as f32);
            }
        }
        index
    }

    fn add(&mut self, term: TermId, query: usize, weight: f32) {
        let place = &mut self.places[term.index()];
        if place.length == TermPlace::DENSE {
            let column = &mut self.dense[query / GROUP * self.columns + place.start as usize];
            bytemuck::cast_slice_mut(column)[query % GROUP] = weight;
        } else {
            let slot = query as u32;
            self.postings[(place.start + place.length) as usize] = Posting { slot, weight };
            place.length += 1;
        }
    }
}

/// All queries' shortlists under one norm.
struct Ranking<'a> {
    norm: Norm,
    queries: &'a [WeightedRow],
    shortlists: Vec<Shortlist>,
    /// Each shortlist's threshold times its query's divisor, which a dot product over a document's must exceed.
    thresholds: Vec<Group>,
}

impl Ranking<'_> {
    /// Step 3, for one group of queries.
    #[inline(always)]
    fn consider<S: Simd>(&mut self, simd: S, row: &Row, group: usize, dots: Dots<S>) {
        let mut reached = 0;
        for (dot, thresholds) in dots.iter().zip(&self.thresholds[group]).rev() {
            let least = load(simd, thresholds) * row.divisor(self.norm);
            reached = (reached << LANES) | dot.simd_gt(least).to_bitmask();
        }
        if reached != 0 {
            let mut stored = Group::default();
            for (lanes, dot) in stored.iter_mut().zip(dots) {
                dot.store_array(&mut lanes.values);
            }
            self.offer(row, group, reached, &stored);
        }
    }

    /// Offers a document to the queries of one group that have a bit in `reached`.
    #[inline(never)]
    fn offer(&mut self, row: &Row, group: usize, mut reached: u64, dots: &Group) {
        let dots: &[f32] = bytemuck::cast_slice(dots);
        let thresholds: &mut [f32] = bytemuck::cast_slice_mut(&mut self.thresholds[group]);
        while let Some(member) = take_lowest_bit(&mut reached) {
            let query = group * GROUP + member;
            let own_divisor = self.queries[query].lengths.divisor(self.norm) as f32;
            let shortlist = &mut self.shortlists[query];
            shortlist.offer(row.doc, dots[member] / row.divisor(self.norm) / own_divisor);
            // A list that is not yet full takes any positive score, and arithmetic on so small a number is slow.
            if shortlist.threshold > f32::MIN_POSITIVE {
                thresholds[member] = shortlist.threshold * own_divisor;
            }
        }
    }
}

/// A term of a document that the queries have.
#[derive(Clone, Copy, Default)]
struct DocTerm {
    place: TermPlace,
    tf: f32,
}

/// A document on its way through the three steps.
#[derive(Clone)]
struct Row {
    doc: DocId,
    /// In the order of [`Norm::ALL`].
    divisors: [f32; Norm::ALL.len()],
    sparse_terms: Vec<DocTerm>,
    dense_terms: Vec<DocTerm>,
    /// The sums over the sparse terms, by query. They are zero between documents.
    sums: Vec<Group>,
}

impl Row {
    /// Turns to another document, and parts its terms into sparse and dense.
    fn read(&mut self, model: &Model, index: &QueryIndex, doc: DocId) {
        let lengths = model.weights.lengths(doc);
        let entries = model.index.row(doc);
        self.doc = doc;
        self.divisors = Norm::ALL.map(|norm| lengths.divisor(norm) as f32);
        self.sparse_terms
            .resize(entries.ids.len(), DocTerm::default());
        self.dense_terms
            .resize(entries.ids.len(), DocTerm::default());
        let mut sparse = 0;
        let mut dense = 0;
        // A term is written to both lists and kept in its own, so that the loop has no branch.
        for (term, count) in entries.iter() {
            let place = index.places[term.index()];
            let tf = model.weights.tf(doc, count).abs() as f32;
            let is_dense = place.length == TermPlace::DENSE;
            self.sparse_terms[sparse] = DocTerm { place, tf };
            self.dense_terms[dense] = DocTerm { place, tf };
            sparse += usize::from(!is_dense & (place.length > 0));
            dense += usize::from(is_dense);
        }
        self.sparse_terms.truncate(sparse);
        self.dense_terms.truncate(dense);
    }

    #[inline(always)]
    fn divisor(&self, norm: Norm) -> f32 {
        self.divisors[norm as usize]
    }

    /// Step 1.
    fn add_sparse_terms(&mut self, index: &QueryIndex) {
        let sums: &mut [f32] = bytemuck::cast_slice_mut(&mut self.sums);
        for &DocTerm { place, tf } in &self.sparse_terms {
            for posting in &index.postings[place.start as usize..][..place.length as usize] {
                sums[posting.slot as usize] += tf * posting.weight;
            }
        }
    }

    /// Step 2, for one group of queries, whose sums are then zero again.
    #[inline(always)]
    fn take_dots<S: Simd>(&mut self, simd: S, group: usize, columns: &[Group]) -> Dots<S> {
        let mut dots = [f32x16::splat(simd, 0.0); VECTORS];
        for (dot, sum) in dots.iter_mut().zip(&mut self.sums[group]) {
            *dot = load(simd, sum);
            *sum = Lanes::default();
        }
        for term in &self.dense_terms {
            for (dot, weights) in dots.iter_mut().zip(&columns[term.place.start as usize]) {
                *dot = load(simd, weights).mul_add(term.tf, *dot);
            }
        }
        dots
    }
}

/// One thread's queries, and its working memory.
struct Pass<'a> {
    model: &'a Model,
    queries: &'a [WeightedRow],
    index: QueryIndex,
    rankings: Vec<Ranking<'a>>,
    rows: Vec<Row>,
}

impl<'a> Pass<'a> {
    fn new(
        model: &'a Model,
        norms: &[Norm],
        queries: &'a [WeightedRow],
        filter: NeighbourFilter<'_>,
    ) -> Self {
        let zeros = vec![Group::default(); queries.len().div_ceil(GROUP)];
        let shortlist = |query| Shortlist::new(query, filter, model.corpus.len());
        let ranking = |&norm: &Norm| Ranking {
            norm,
            queries,
            shortlists: queries.iter().map(shortlist).collect(),
            thresholds: zeros.clone(),
        };
        let row = Row {
            doc: DocId::new(0),
            divisors: Default::default(),
            sparse_terms: Vec::new(),
            dense_terms: Vec::new(),
            sums: zeros.clone(),
        };
        Self {
            model,
            queries,
            index: QueryIndex::new(model, queries),
            rankings: norms.iter().map(ranking).collect(),
            rows: vec![row; DOCS_AT_ONCE],
        }
    }

    #[inline(always)]
    fn compare<S: Simd>(&mut self, simd: S, docs: &[DocId]) {
        let index = &self.index;
        for docs in docs.chunks(DOCS_AT_ONCE) {
            let rows = &mut self.rows[..docs.len()];
            for (row, &doc) in rows.iter_mut().zip(docs) {
                row.read(self.model, index, doc);
            }
            for row in rows.iter_mut() {
                row.add_sparse_terms(index);
            }
            for group in 0..self.queries.len().div_ceil(GROUP) {
                let columns = &index.dense[group * index.columns..][..index.columns];
                for row in rows.iter_mut() {
                    let dots = row.take_dots(simd, group, columns);
                    for ranking in &mut self.rankings {
                        ranking.consider(simd, row, group, dots);
                    }
                }
            }
        }
    }

    fn finish(self, deferred: &Deferred) -> Vec<Candidates> {
        let mut all = vec![Candidates::new(); self.queries.len()];
        for ranking in self.rankings {
            for (position, shortlist) in ranking.shortlists.into_iter().enumerate() {
                all[position].push(deferred.complete(shortlist, &self.queries[position]));
            }
        }
        all
    }
}
