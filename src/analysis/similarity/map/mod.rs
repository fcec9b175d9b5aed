//! The map: a two-dimensional embedding that puts each document near its nearest neighbours.
//!
//! 1. A small sample, the *draft*, is laid out from nothing. That settles where the topics lie, and is quick.
//! 2. The documents are placed beside their neighbours in the draft, and t-SNE goes on from there with all of them.
//! 3. In a large corpus step 2 takes only a sample, and the rest are placed beside their neighbours in that.

mod graph;
mod layout;
pub mod outliers;
mod placement;
pub mod regions;
mod repulsion;
#[cfg(test)]
mod tests;
mod tsne;

use std::sync::Arc;

use anyhow::Result;

use self::graph::Graph;
pub use self::layout::{Bounds, Layout, Placed, Position};
use self::tsne::Optimiser;
use super::all_pairs;
use super::neighbours::{self, Neighbour, NeighbourFilter};
use crate::analysis::{Model, top_k};
use crate::base::number::grouped;
use crate::base::{DocId, Progress};

/// The steps between two pictures of a layout that is settling.
const STEPS_PER_PICTURE: usize = 25;

/// How many documents each stage takes.
#[derive(Clone, Copy)]
struct Sizes {
    draft: usize,
    /// Up to this many documents are all laid out.
    whole: usize,
    /// The documents that are laid out when there are more.
    sample: usize,
}

/// The draft takes about a tenth of a second, and the largest whole layout about five. The sample is smaller than
/// that, because the time to place the rest grows with it.
const SIZES: Sizes = Sizes {
    draft: 1_500,
    whole: 50_000,
    sample: 20_000,
};

/// How t-SNE runs. Exaggerated attraction first gathers the topics, and then fades, so that each unfolds.
#[derive(Clone, Copy)]
struct Schedule {
    /// The root mean square distance of the points from their centre at the start, if they are to be scaled.
    spread: Option<f32>,
    exaggeration: f32,
    /// The steps over which the exaggeration falls to 1.
    fading_steps: usize,
    steps: usize,
}

/// From random places, with t-SNE's usual spread and exaggeration.
const FROM_NOTHING: Schedule = Schedule {
    spread: Some(1e-4),
    exaggeration: 12.0,
    fading_steps: 200,
    steps: 400,
};

/// From a draft. It is shrunk until misplaced points are within reach of their neighbours' pull. Twice the
/// steps keep no more neighbours together on the benchmark's corpora.
const FROM_A_DRAFT: Schedule = Schedule {
    spread: Some(3.0),
    exaggeration: 4.0,
    fading_steps: 75,
    steps: 300,
};

/// From an earlier map, which is left at its size so that it changes smoothly.
const FROM_A_MAP: Schedule = Schedule {
    spread: None,
    ..FROM_A_DRAFT
};

/// A layout on its way. It may hold only a sample of the documents.
pub struct Picture {
    pub layout: Layout,
    /// Whether these points have stopped moving.
    pub is_settled: bool,
}

/// The places of all documents that have weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub layout: Arc<Layout>,
    /// The size of the sample that was laid out, if the other documents were only placed beside it.
    pub sample_size: Option<usize>,
    /// For each point of the layout, its mean cosine with its nearest neighbours.
    closeness: Vec<f64>,
}

impl Map {
    /// Names the sample, if there is one.
    pub fn sample_note(&self) -> Option<String> {
        let size = grouped(self.sample_size? as u64);
        Some(format!(
            "A seeded sample of {size} documents is laid out, and the rest are placed by their neighbours in it."
        ))
    }
}

/// A coordinate to four decimals, which is far finer than the layout is exact.
pub fn printed(coordinate: f32) -> f64 {
    // Adding 0 turns -0 into 0.
    (f64::from(coordinate) * 1e4).round() / 1e4 + 0.0
}

/// Where a map starts from, and who watches it settle.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The same seed gives the same map.
    pub seed: u64,
    /// An earlier layout of this corpus to go on from.
    pub start: Option<&'a Layout>,
    /// Gets a picture now and then.
    pub watcher: Option<&'a (dyn Fn(Picture) + Sync)>,
}

/// Lays out the corpus by the neighbours under the model's norm.
pub fn lay_out(model: &Model, options: Options<'_>, progress: &Progress) -> Result<Map> {
    let mapper = Mapper {
        model,
        options,
        progress,
    };
    mapper.map(SIZES)
}

struct Mapper<'a> {
    model: &'a Model,
    options: Options<'a>,
    progress: &'a Progress,
}

impl Mapper<'_> {
    fn map(&self, sizes: Sizes) -> Result<Map> {
        let docs = neighbours::docs_with_weights(self.model);
        if docs.len() <= sizes.whole {
            return self.map_all(&docs, sizes.draft);
        }
        let sample = top_k::seeded_sample(docs.clone(), sizes.sample, self.options.seed);
        let sampled = self.map_all(&sample, sizes.draft)?;
        let mut placed = placement::place(
            self.model,
            &sampled.layout,
            &docs,
            self.options.seed,
            self.progress,
        )?;
        for (doc, closeness) in sample.iter().zip(sampled.closeness) {
            if let Ok(point) = docs.binary_search(doc) {
                placed.closeness[point] = closeness;
            }
        }
        Ok(Map {
            layout: Arc::new(Layout::new(&docs, &placed.positions)),
            sample_size: Some(sample.len()),
            closeness: placed.closeness,
        })
    }

    /// Lays out every one of `docs`.
    fn map_all(&self, docs: &[DocId], draft_size: usize) -> Result<Map> {
        let draft;
        let start = match self.options.start {
            Some(start) => start,
            None if docs.len() <= 2 * draft_size => return self.map_from_nothing(docs),
            None => {
                let sample = top_k::seeded_sample(docs.to_vec(), draft_size, self.options.seed);
                draft = self.map_from_nothing(&sample)?.layout;
                &*draft
            }
        };
        let placed = placement::place(self.model, start, docs, self.options.seed, self.progress)?;
        self.show(docs, &placed.positions, false);
        let schedule = match self.options.start {
            Some(_) => FROM_A_MAP,
            None => FROM_A_DRAFT,
        };
        self.settle(docs, placed.positions, schedule, true)
    }

    fn map_from_nothing(&self, docs: &[DocId]) -> Result<Map> {
        let mut random = fastrand::Rng::with_seed(self.options.seed);
        let positions = docs
            .iter()
            .map(|_| placement::in_unit_disc(&mut random))
            .collect();
        // Its pictures would be noise, and would then turn.
        let mut map = self.settle(docs, positions, FROM_NOTHING, false)?;
        let positions = turned_to_lie_flat(&map.layout);
        map.layout = Arc::new(Layout::new(docs, &positions));
        self.show(docs, &positions, true);
        Ok(map)
    }

    /// Runs t-SNE on `docs` from these positions.
    fn settle(
        &self,
        docs: &[DocId],
        positions: Vec<Position>,
        schedule: Schedule,
        is_shown: bool,
    ) -> Result<Map> {
        let lists = self.neighbours_among(docs)?;
        let graph = Graph::new(docs, &lists, self.model.corpus.len());
        let positions = match schedule.spread {
            Some(spread) => with_spread(&positions, spread),
            None => positions,
        };
        let mut optimiser = Optimiser::new(&graph, positions);
        self.progress.begin("Settling", schedule.steps);
        for step in 0..schedule.steps {
            let faded = (step as f32 / schedule.fading_steps as f32).min(1.0);
            optimiser.step(schedule.exaggeration + faded * (1.0 - schedule.exaggeration));
            self.progress.advance(1)?;
            if is_shown && (step + 1).is_multiple_of(STEPS_PER_PICTURE) {
                self.show(docs, optimiser.positions(), step + 1 == schedule.steps);
            }
        }
        Ok(Map {
            layout: Arc::new(Layout::new(docs, optimiser.positions())),
            sample_size: None,
            closeness: lists.iter().map(|list| outliers::closeness(list)).collect(),
        })
    }

    /// Each document's nearest neighbours among the same documents.
    fn neighbours_among(&self, docs: &[DocId]) -> Result<Vec<Vec<Neighbour>>> {
        let among = neighbours::mask(self.model, docs);
        let filter = NeighbourFilter {
            among: Some(&among),
            ..NeighbourFilter::top(graph::NEIGHBOURS)
        };
        let mut all = Vec::with_capacity(docs.len());
        all_pairs::for_each(self.model, docs, filter, self.progress, |_, lists| {
            all.extend(lists);
            Ok(())
        })?;
        Ok(all)
    }

    fn show(&self, docs: &[DocId], positions: &[Position], is_settled: bool) {
        if let Some(watcher) = self.options.watcher {
            let layout = Layout::new(docs, positions);
            watcher(Picture { layout, is_settled });
        }
    }
}

/// The same shape around the origin, scaled to a root mean square distance from it.
fn with_spread(positions: &[Position], spread: f32) -> Vec<Position> {
    let centre = Position::mean(positions.iter().copied());
    let squares: f32 = positions
        .iter()
        .map(|position| position.squared_distance(centre))
        .sum();
    let present = (squares / positions.len() as f32).sqrt();
    let scale = if present > 0.0 { spread / present } else { 1.0 };
    let scaled = |position: &Position| {
        Position::new(
            scale * (position.x - centre.x),
            scale * (position.y - centre.y),
        )
    };
    positions.iter().map(scaled).collect()
}

/// Turns a layout so that its longest extent runs across, as a screen's does.
fn turned_to_lie_flat(layout: &Layout) -> Vec<Position> {
    let positions = layout.points().iter().map(|point| point.position);
    let centre = Position::mean(positions.clone());
    let offsets =
        positions.map(|position| Position::new(position.x - centre.x, position.y - centre.y));
    // As complex numbers, the squares of the offsets add up to one whose angle is twice that of the principal axis.
    let squares = offsets
        .clone()
        .map(|at| Position::new(at.x * at.x - at.y * at.y, 2.0 * at.x * at.y));
    let doubled = Position::mean(squares);
    let length = doubled.squared_distance(Position::default()).sqrt();
    let doubled_cosine = if length > 0.0 {
        (doubled.x / length).clamp(-1.0, 1.0)
    } else {
        1.0
    };
    // The half-angle formulas need only square roots, which every platform rounds alike.
    let cosine = ((1.0 + doubled_cosine) / 2.0).sqrt();
    let sine = ((1.0 - doubled_cosine) / 2.0).sqrt().copysign(doubled.y);
    let turned =
        |at: Position| Position::new(cosine * at.x + sine * at.y, cosine * at.y - sine * at.x);
    offsets.map(turned).collect()
}
