//! The nearest-neighbour graph, with t-SNE's affinities as the weights of its edges.

use crate::analysis::similarity::neighbours::Neighbour;
use crate::base::{DocId, Id};

/// The neighbours that pull on a document. A map is judged by the ten nearest, and a few more hold a topic together.
pub const NEIGHBOURS: usize = 12;

/// A neighbour's pull is 1 / (its rank + this), from rank 0, so the twelfth pulls a third as hard as the first.
///
/// Ranks stand in for t-SNE's calibrated Gaussians, because they mean the same under every norm and at any scale.
const RANK_OFFSET: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Edge {
    /// The point at the other end.
    pub other: u32,
    pub weight: f32,
}

/// Edges between points, each stored at both ends. A point's weights add up to 1 on average.
pub struct Graph {
    edges: Vec<Vec<Edge>>,
}

impl Graph {
    /// Point `i` is `docs[i]`, whose neighbours, all among `docs`, are `lists[i]`.
    pub fn new(docs: &[DocId], lists: &[Vec<Neighbour>], corpus_size: usize) -> Self {
        let mut point_of = vec![0; corpus_size];
        for (point, doc) in (0..).zip(docs) {
            point_of[doc.index()] = point;
        }
        let pull = |rank: usize| 1.0 / (rank as f32 + RANK_OFFSET);
        let mut edges = vec![Vec::new(); docs.len()];
        for (point, list) in lists.iter().enumerate() {
            let total: f32 = (0..list.len()).map(pull).sum();
            for (rank, neighbour) in list.iter().enumerate() {
                let other = point_of[neighbour.doc.index()];
                let weight = pull(rank) / total / 2.0;
                edges[point].push(Edge { other, weight });
                edges[other as usize].push(Edge {
                    other: point as u32,
                    weight,
                });
            }
        }
        for edges in &mut edges {
            merge_parallel(edges);
        }
        Self { edges }
    }

    pub fn edges(&self, point: usize) -> &[Edge] {
        &self.edges[point]
    }
}

/// Two points that list each other get one edge with both weights.
fn merge_parallel(edges: &mut Vec<Edge>) {
    edges.sort_by_key(|edge| edge.other);
    let merged = |parallel: &[Edge]| Edge {
        other: parallel[0].other,
        weight: parallel.iter().map(|edge| edge.weight).sum(),
    };
    *edges = edges
        .chunk_by(|a, b| a.other == b.other)
        .map(merged)
        .collect();
}
