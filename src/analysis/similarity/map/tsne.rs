//! t-SNE (van der Maaten and Hinton 2008): neighbours attract, all points repel, and the layout follows the forces.
//!
//! Each sum is added up in an order that depends only on the points, so any number of threads gives the same bits.

use rayon::prelude::*;

use super::graph::Graph;
use super::layout::Position;
use super::repulsion::{LEAST_POINTS_PER_THREAD, Push, Tree};

/// The share of its last step that a point takes again, as in openTSNE.
const MOMENTUM: f32 = 0.8;
/// A coordinate's gain grows by this while its force keeps its direction, and shrinks by [`GAIN_DECAY`] when it turns.
/// Both are from the original paper's code.
const GAIN_GROWTH: f32 = 0.2;
const GAIN_DECAY: f32 = 0.8;
const LEAST_GAIN: f32 = 0.01;
/// The longest step along one axis, which keeps a point from being flung out of its topic.
const LONGEST_STEP: f32 = 5.0;
/// Points move little in a step, so the tree's leaves stay compact for this many.
const STEPS_PER_REGROUPING: usize = 8;

/// How one coordinate of one point has been moving.
#[derive(Clone, Copy)]
struct Motion {
    velocity: f32,
    gain: f32,
}

impl Motion {
    const AT_REST: Self = Self {
        velocity: 0.0,
        gain: 1.0,
    };

    /// Takes in a force, and returns the step to take.
    #[inline]
    fn step(&mut self, force: f32) -> f32 {
        if force * self.velocity > 0.0 {
            self.gain += GAIN_GROWTH;
        } else {
            self.gain = (self.gain * GAIN_DECAY).max(LEAST_GAIN);
        }
        self.velocity =
            (MOMENTUM * self.velocity + self.gain * force).clamp(-LONGEST_STEP, LONGEST_STEP);
        self.velocity
    }
}

#[derive(Clone, Copy)]
struct Particle {
    across: Motion,
    up: Motion,
    /// The total weight of its edges, or 1 if that is more. Dividing by it keeps a hub, such as a long document under
    /// the raw norm, from overshooting.
    mass: f32,
}

pub struct Optimiser<'a> {
    graph: &'a Graph,
    positions: Vec<Position>,
    particles: Vec<Particle>,
    tree: Tree,
    pushes: Vec<Push>,
    steps: usize,
}

impl<'a> Optimiser<'a> {
    pub fn new(graph: &'a Graph, positions: Vec<Position>) -> Self {
        let particle = |point| Particle {
            across: Motion::AT_REST,
            up: Motion::AT_REST,
            mass: graph
                .edges(point)
                .iter()
                .map(|edge| edge.weight)
                .sum::<f32>()
                .max(1.0),
        };
        Self {
            graph,
            particles: (0..positions.len()).map(particle).collect(),
            tree: Tree::new(positions.len()),
            pushes: vec![Push::default(); positions.len()],
            positions,
            steps: 0,
        }
    }

    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Moves every point once. `exaggeration` is how many times as strong as usual the attraction is.
    pub fn step(&mut self, exaggeration: f32) {
        let regroup = self.steps.is_multiple_of(STEPS_PER_REGROUPING);
        self.steps += 1;
        self.tree.update(&self.positions, regroup);
        self.tree.pushes(&mut self.pushes);
        let total_similarity: f64 = self
            .pushes
            .iter()
            .map(|push| f64::from(push.similarity))
            .sum();
        // With weights that add up to the number of points, a step of one force is the usual learning rate.
        let mean_similarity = (total_similarity / self.positions.len() as f64) as f32;
        let repulsion = 1.0 / (mean_similarity.max(f32::EPSILON) * exaggeration);

        let graph = self.graph;
        let positions = &self.positions;
        let pushes = &self.pushes;
        let moved = |(point, particle): (usize, &mut Particle)| {
            let pull = attraction(graph, positions, point);
            let force_x = (pull.x + repulsion * pushes[point].x) / particle.mass;
            let force_y = (pull.y + repulsion * pushes[point].y) / particle.mass;
            Position::new(
                positions[point].x + particle.across.step(force_x),
                positions[point].y + particle.up.step(force_y),
            )
        };
        let particles = self.particles.par_iter_mut().enumerate();
        self.positions = particles
            .with_min_len(LEAST_POINTS_PER_THREAD)
            .map(moved)
            .collect();
    }
}

/// The pull of a point's edges.
#[inline]
fn attraction(graph: &Graph, positions: &[Position], point: usize) -> Position {
    let ours = positions[point];
    let mut pull = Position::default();
    for edge in graph.edges(point) {
        let theirs = positions[edge.other as usize];
        let strength = edge.weight / (1.0 + ours.squared_distance(theirs));
        pull.x += strength * (theirs.x - ours.x);
        pull.y += strength * (theirs.y - ours.y);
    }
    pull
}
