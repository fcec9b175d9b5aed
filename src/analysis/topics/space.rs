//! The vector space of the passages: content words alone, under the model's TF and IDF with passages for documents.

use super::passages::Passage;
use crate::analysis::Model;
use crate::analysis::groups::clusters::kmeans::Coordinate;
use crate::base::{Id, TermId};

/// With fewer passages than this, a topic may have only one, so terms of one passage are kept to label it.
const FEW_PASSAGES: usize = 500;

/// What a term is in the space.
#[derive(Clone, Copy)]
struct Axis {
    /// 0 for a function word.
    idf: f32,
    /// None for a function word, and for a term of only one passage, which adds to no dot product.
    dimension: Option<u32>,
}

pub struct Space<'a> {
    model: &'a Model,
    /// By term.
    axes: Vec<Axis>,
    /// By dimension.
    pub terms: Vec<TermId>,
}

impl<'a> Space<'a> {
    /// Takes df and N from these passages. `is_content` has an entry for each term.
    pub fn new(model: &'a Model, passages: &[&Passage], is_content: &[bool]) -> Self {
        let mut dfs = vec![0; is_content.len()];
        for term in passages.iter().flat_map(|passage| passage.row(model).ids) {
            dfs[term.index()] += 1;
        }
        let formula = model.formula();
        let mut axes = Vec::with_capacity(dfs.len());
        let mut terms = Vec::new();
        for (term, df) in model.index.terms().zip(dfs) {
            let mut idf = 0.0;
            if is_content[term.index()] {
                idf = formula.idf(df.max(1), passages.len() as u64).max(0.0) as f32;
            }
            let mut dimension = None;
            if idf > 0.0 && (df > 1 || passages.len() < FEW_PASSAGES) {
                dimension = Some(terms.len() as u32);
                terms.push(term);
            }
            axes.push(Axis { idf, dimension });
        }
        Self { model, axes, terms }
    }

    /// Fills `vector` with a passage's unit vector. Returns false if it has no weight, and so no direction.
    pub fn unit_vector(&self, passage: &Passage, vector: &mut Vec<Coordinate>) -> bool {
        vector.clear();
        let mut squared_length = 0.0;
        for (term, count) in passage.row(self.model).iter() {
            let axis = self.axes[term.index()];
            let weight = self.model.weights.tf(passage.doc, count) as f32 * axis.idf;
            squared_length += weight * weight;
            if let Some(dimension) = axis.dimension {
                vector.push(Coordinate { dimension, weight });
            }
        }
        if squared_length == 0.0 {
            return false;
        }
        for coordinate in vector {
            coordinate.weight /= squared_length.sqrt();
        }
        true
    }
}
