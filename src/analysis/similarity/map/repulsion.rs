//! The repulsive forces of t-SNE, in n log n time (Barnes and Hut 1986).
//!
//! The points are kept in a k-d tree, and a node that is far enough away pushes as one body at its centre. The tree
//! is walked once for each leaf and not for each point, so that a leaf's points fill the lanes of vector instructions.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use rayon::prelude::*;

use super::layout::{Bounds, Position};

/// The points in a leaf: one for each lane.
const LEAF: usize = 16;
/// A node pushes as one body if its diagonal is less than this share of its distance from a leaf's nearest edge.
/// The usual 0.5 measures a side, from each point itself, so this is about as exact.
const OPENING_RATIO: f32 = 1.0;
/// The push depends on 1 + the squared distance, so it hardly varies over a node whose squared diagonal is well
/// under 1. Such a node is far from everywhere, which makes the first steps, when all points are close, cheap.
const SMOOTH_WITHIN: f32 = 0.25;
/// Fewer points than this are not worth handing to another thread.
pub const LEAST_POINTS_PER_THREAD: usize = 256;

/// The sums over all other points, where `w` = 1 / (1 + squared distance).
#[derive(Clone, Copy, Default)]
pub struct Push {
    /// Σ w² × the offset from the other point.
    pub x: f32,
    pub y: f32,
    /// Σ w
    pub similarity: f32,
}

#[derive(Clone, Copy)]
struct TreePoint {
    point: u32,
    position: Position,
}

#[derive(Clone, Copy)]
struct Node {
    /// Its first body.
    start: u32,
    count: u32,
    /// The node that follows this one's descendants.
    next: u32,
    centre: Position,
    bounds: Bounds,
    /// From this squared distance on, it pushes as one body.
    far: f32,
}

pub struct Tree {
    /// Leaf after leaf. Only the last leaf can be short.
    bodies: Vec<TreePoint>,
    /// Each node is followed by its descendants.
    nodes: Vec<Node>,
}

impl Tree {
    pub fn new(points: usize) -> Self {
        let body = |point| TreePoint {
            point,
            position: Position::default(),
        };
        Self {
            bodies: (0..points as u32).map(body).collect(),
            nodes: Vec::new(),
        }
    }

    /// Takes in new positions. Without `regroup`, the points keep their leaves, which is right but slowly gets slower.
    pub fn update(&mut self, positions: &[Position], regroup: bool) {
        for body in &mut self.bodies {
            body.position = positions[body.point as usize];
        }
        if regroup {
            partition(&mut self.bodies);
        }
        self.nodes.clear();
        self.add_node(0, self.bodies.len());
    }

    /// Adds the node for some bodies and its descendants, and returns it.
    fn add_node(&mut self, start: usize, count: usize) -> Node {
        let index = self.nodes.len();
        let mut node = Node {
            start: start as u32,
            count: count as u32,
            next: 0,
            centre: Position::default(),
            bounds: Bounds::default(),
            far: 0.0,
        };
        self.nodes.push(node);
        if count <= LEAF {
            let positions = self.bodies[start..][..count]
                .iter()
                .map(|body| body.position);
            node.centre = Position::mean(positions.clone());
            node.bounds = Bounds::of(positions);
        } else {
            let half = first_half(count);
            let first = self.add_node(start, half);
            let second = self.add_node(start + half, count - half);
            node.centre = first
                .centre
                .towards(second.centre, second.count as f32 / count as f32);
            let corners = [
                first.bounds.low,
                first.bounds.high,
                second.bounds.low,
                second.bounds.high,
            ];
            node.bounds = Bounds::of(corners.into_iter());
        }
        node.far = node.bounds.low.squared_distance(node.bounds.high) / OPENING_RATIO.powi(2)
            - SMOOTH_WITHIN;
        node.next = self.nodes.len() as u32;
        self.nodes[index] = node;
        node
    }

    /// The push on every point.
    pub fn pushes(&self, pushes: &mut [Push]) {
        let level = Level::new();
        let leaves = self
            .bodies
            .par_chunks(LEAF)
            .with_min_len(LEAST_POINTS_PER_THREAD / LEAF);
        let by_leaf: Vec<[Push; LEAF]> = leaves
            .map(|leaf| dispatch!(level, simd => self.pushes_on_leaf(simd, leaf)))
            .collect();
        for (body, &push) in self.bodies.iter().zip(by_leaf.as_flattened()) {
            pushes[body.point as usize] = push;
        }
    }

    #[inline(always)]
    fn pushes_on_leaf<S: Simd>(&self, simd: S, leaf: &[TreePoint]) -> [Push; LEAF] {
        let bounds = Bounds::of(leaf.iter().map(|body| body.position));
        let mut sums = LeafSums::new(simd, leaf);
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let distance = bounds.nearest_to(node.centre).squared_distance(node.centre);
            if distance > node.far {
                sums.add(node.centre, node.count as f32);
                index = node.next as usize;
                continue;
            }
            if node.count as usize <= LEAF {
                for body in &self.bodies[node.start as usize..][..node.count as usize] {
                    sums.add(body.position, 1.0);
                }
            }
            index += 1;
        }
        sums.finish()
    }
}

/// The running sums of a leaf's points, one in each lane.
struct LeafSums<S: Simd> {
    x: f32x16<S>,
    y: f32x16<S>,
    push_x: f32x16<S>,
    push_y: f32x16<S>,
    similarity: f32x16<S>,
    one: f32x16<S>,
}

impl<S: Simd> LeafSums<S> {
    #[inline(always)]
    fn new(simd: S, leaf: &[TreePoint]) -> Self {
        let mut x = [0.0; LEAF];
        let mut y = [0.0; LEAF];
        for (lane, body) in leaf.iter().enumerate() {
            x[lane] = body.position.x;
            y[lane] = body.position.y;
        }
        Self {
            x: f32x16::load_array_ref(simd, &x),
            y: f32x16::load_array_ref(simd, &y),
            push_x: f32x16::splat(simd, 0.0),
            push_y: f32x16::splat(simd, 0.0),
            // Each point will meet itself, at a similarity of 1.
            similarity: f32x16::splat(simd, -1.0),
            one: f32x16::splat(simd, 1.0),
        }
    }

    /// There is no fused multiply-add here, so that every processor draws the same map.
    #[inline(always)]
    fn add(&mut self, from: Position, mass: f32) {
        let dx = self.x - from.x;
        let dy = self.y - from.y;
        let similarity = self.one / (dx * dx + dy * dy + self.one);
        let total = similarity * mass;
        let strength = total * similarity;
        self.similarity += total;
        self.push_x += strength * dx;
        self.push_y += strength * dy;
    }

    #[inline(always)]
    fn finish(self) -> [Push; LEAF] {
        std::array::from_fn(|lane| Push {
            x: self.push_x.as_slice()[lane],
            y: self.push_y.as_slice()[lane],
            similarity: self.similarity.as_slice()[lane],
        })
    }
}

/// How many of a node's bodies go to its first child: half of its leaves.
fn first_half(count: usize) -> usize {
    count.div_ceil(LEAF) / 2 * LEAF
}

/// Orders the bodies for the tree, by halving each node across its longer side.
fn partition(bodies: &mut [TreePoint]) {
    if bodies.len() <= LEAF {
        return;
    }
    let bounds = Bounds::of(bodies.iter().map(|body| body.position));
    let half = first_half(bodies.len());
    if bounds.width() > bounds.height() {
        bodies.select_nth_unstable_by(half, |a, b| a.position.x.total_cmp(&b.position.x));
    } else {
        bodies.select_nth_unstable_by(half, |a, b| a.position.y.total_cmp(&b.position.y));
    }
    let (first, second) = bodies.split_at_mut(half);
    if half >= LEAST_POINTS_PER_THREAD {
        rayon::join(|| partition(first), || partition(second));
    } else {
        partition(first);
        partition(second);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_comes_close_to_the_sum_over_all_pairs() {
        let mut random = fastrand::Rng::with_seed(0);
        let positions: Vec<Position> = (0..500)
            .map(|_| Position::new(60.0 * random.f32(), 40.0 * random.f32()))
            .collect();
        let mut tree = Tree::new(positions.len());
        tree.update(&positions, true);
        let mut pushes = vec![Push::default(); positions.len()];
        tree.pushes(&mut pushes);
        let mut squared_errors = 0.0;
        let mut squared_pushes = 0.0;
        for (ours, push) in positions.iter().zip(pushes) {
            let similarity = |other: &Position| 1.0 / (1.0 + ours.squared_distance(*other));
            let total = positions.iter().map(similarity).sum::<f32>() - 1.0;
            let across: f32 = positions
                .iter()
                .map(|other| similarity(other).powi(2) * (ours.x - other.x))
                .sum();
            assert!((push.similarity - total).abs() < 0.03 * total);
            squared_errors += (push.x - across).powi(2);
            squared_pushes += across.powi(2);
        }
        let relative_error = (squared_errors / squared_pushes).sqrt();
        assert!(relative_error < 0.03, "{relative_error}");
    }
}
