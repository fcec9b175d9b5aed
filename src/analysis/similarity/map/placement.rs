//! Puts documents on a finished layout, each beside its neighbours in it.

use anyhow::Result;

use super::layout::{Layout, Position};
use super::outliers;
use crate::analysis::Model;
use crate::analysis::similarity::all_pairs;
use crate::analysis::similarity::neighbours::{Neighbour, NeighbourFilter};
use crate::base::{DocId, Id, Progress};

/// Neighbours further apart than about this, in the units of t-SNE, are in different clumps, and a place between
/// them would be in neither.
const CLUMP_RADIUS: f32 = 4.0;
/// How far a document may be put from its place, so that copies do not hide one another. It is about the distance
/// between two laid-out neighbours.
const JITTER: f32 = 0.4;

/// Documents with their places.
pub struct Placement {
    pub positions: Vec<Position>,
    /// For each, how close its nearest neighbours are. It is 0 for those that were laid out already.
    pub closeness: Vec<f64>,
}

/// A place for each of `docs`. Those in `layout` keep theirs.
pub fn place(
    model: &Model,
    layout: &Layout,
    docs: &[DocId],
    seed: u64,
    progress: &Progress,
) -> Result<Placement> {
    let mut known = vec![None; model.corpus.len()];
    for point in layout.points() {
        known[point.doc.index()] = Some(point.position);
    }
    let among: Vec<bool> = known.iter().map(Option::is_some).collect();
    let rest: Vec<DocId> = docs
        .iter()
        .copied()
        .filter(|doc| !among[doc.index()])
        .collect();
    let filter = NeighbourFilter {
        among: Some(&among),
        ..NeighbourFilter::top(outliers::NEIGHBOURS)
    };
    let mut random = fastrand::Rng::with_seed(seed);
    let mut closeness = vec![0.0; model.corpus.len()];
    all_pairs::for_each(model, &rest, filter, progress, |docs, lists| {
        for (doc, list) in docs.iter().zip(lists) {
            let position = match beside(&list, &known) {
                Some(position) => jittered(position, &mut random),
                None => on_the_rim(layout, &mut random),
            };
            known[doc.index()] = Some(position);
            closeness[doc.index()] = outliers::closeness(&list);
        }
        Ok(())
    })?;
    Ok(Placement {
        positions: docs
            .iter()
            .map(|doc| known[doc.index()].unwrap_or_default())
            .collect(),
        closeness: docs.iter().map(|doc| closeness[doc.index()]).collect(),
    })
}

/// The nearest neighbour's place, drawn towards those of the others that lie in the same clump.
fn beside(neighbours: &[Neighbour], known: &[Option<Position>]) -> Option<Position> {
    let (nearest, others) = neighbours.split_first()?;
    let anchor = known[nearest.doc.index()]?;
    let mut position = anchor;
    let mut total_weight = 1.0;
    for other in others {
        let theirs = known[other.doc.index()]?;
        let distance = anchor.squared_distance(theirs) / CLUMP_RADIUS.powi(2);
        let weight = (other.score / nearest.score) as f32 / (1.0 + distance * distance);
        total_weight += weight;
        position = position.towards(theirs, weight / total_weight);
    }
    Some(position)
}

/// A place drawn evenly from the disc of radius 1.
pub fn in_unit_disc(random: &mut fastrand::Rng) -> Position {
    loop {
        let position = Position::new(2.0 * random.f32() - 1.0, 2.0 * random.f32() - 1.0);
        let squared_radius = position.squared_distance(Position::default());
        if squared_radius > 0.0 && squared_radius <= 1.0 {
            return position;
        }
    }
}

fn jittered(position: Position, random: &mut fastrand::Rng) -> Position {
    let offset = in_unit_disc(random);
    Position::new(
        position.x + JITTER * offset.x,
        position.y + JITTER * offset.y,
    )
}

/// A place around the edge of the layout, for a document that is like none in it.
fn on_the_rim(layout: &Layout, random: &mut fastrand::Rng) -> Position {
    let bounds = layout.bounds();
    let direction = in_unit_disc(random);
    let diameter = 2.0 * direction.squared_distance(Position::default()).sqrt();
    let on_ellipse = Position::new(
        bounds.centre().x + bounds.width() * direction.x / diameter,
        bounds.centre().y + bounds.height() * direction.y / diameter,
    );
    jittered(on_ellipse, random)
}
