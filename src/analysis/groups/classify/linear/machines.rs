//! Trains linear support vector machines by dual coordinate descent (Hsieh and others, 2008).
//!
//! Each machine minimises ½|w|² + Σ C·max(0, 1 − y·w·x)², where y is 1 for its own group and −1 for the rest, and
//! every x has an extra 1 for the intercept. Its w is Σ α·y·x, so training visits one example at a time, and moves
//! that example's α to its best value. Several machines are trained side by side, because most of the time goes on
//! fetching a term's weight from memory, and one fetch then serves them all.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use crate::analysis::Model;
use crate::analysis::groups::classify::folds::Example;
use crate::base::{Cancelled, Id, Progress, TermId, prefetch, prefetch_start};
use crate::corpus::GroupId;

/// The machines that are trained together: as many f64 as fill a cache line.
pub const LANES: usize = 8;

/// Training ends when a pass adds less than this share to every machine's dual objective.
const TOLERANCE: f64 = 1e-3;
/// Text takes about ten passes. This ends the training on data that never settles.
const MOST_PASSES: usize = 200;
/// So many visits take about as long as a fetch from memory.
const AHEAD: usize = 4;
/// The processor overlaps the fetches of a longer row's weights by itself.
const SHORT_ROW: usize = 32;
/// Any fixed seed makes the order of the visits the same on every run.
const SEED: u64 = 0;

/// One number for each machine.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes {
    values: [f64; LANES],
}

/// An example's vector.
pub struct Row<'a> {
    group: GroupId,
    terms: &'a [TermId],
    weights: Vec<f64>,
    /// With the intercept's 1.
    squared_length: f64,
}

impl<'a> Row<'a> {
    pub fn of(model: &'a Model, example: &Example, scale: f64) -> Self {
        let vector = model.vector(example.doc);
        let weights: Vec<f64> = vector.map(|(_, weight)| weight * scale).collect();
        Self {
            group: example.group,
            terms: model.index.row(example.doc).ids,
            squared_length: 1.0 + weights.iter().map(|weight| weight * weight).sum::<f64>(),
            weights,
        }
    }
}

/// The rows that one round learns from.
pub struct TrainingSet<'a> {
    rows: Vec<&'a Row<'a>>,
    /// The groups that have a row, in rising order.
    pub groups: Vec<GroupId>,
    /// By group: the C of its rows, which gives every group the same total.
    costs: Vec<f64>,
    terms: usize,
}

impl<'a> TrainingSet<'a> {
    pub fn new(model: &Model, rows: Vec<&'a Row<'a>>) -> Self {
        let mut sizes = vec![0_usize; model.grouping().len()];
        for row in &rows {
            sizes[row.group as usize] += 1;
        }
        let all_groups = 0..sizes.len() as GroupId;
        let groups: Vec<GroupId> = all_groups
            .filter(|&group| sizes[group as usize] > 0)
            .collect();
        let mean_size = rows.len() as f64 / groups.len().max(1) as f64;
        let cost = |&size: &usize| mean_size / size.max(1) as f64;
        Self {
            rows,
            groups,
            costs: sizes.iter().map(cost).collect(),
            terms: model.index.terms().len(),
        }
    }

    /// What a row of each group is to the machines of `machine_groups`.
    fn roles(&self, machine_groups: &[GroupId]) -> Vec<Role> {
        let mut roles = Vec::with_capacity(self.costs.len());
        for (group, &cost) in self.costs.iter().enumerate() {
            // The rest is a mix of groups, so its C is 1. Of two groups, the rest is the other one.
            let cost_in_rest = if self.groups.len() == 2 { cost } else { 1.0 };
            let mut role = Role::default();
            for (lane, &own) in machine_groups.iter().enumerate() {
                let is_own = own as usize == group;
                role.sides.values[lane] = if is_own { 1.0 } else { -1.0 };
                role.slacks.values[lane] = 0.5 / if is_own { cost } else { cost_in_rest };
            }
            roles.push(role);
        }
        roles
    }
}

/// What the rows of one group are to each machine.
#[derive(Clone, Copy, Default)]
struct Role {
    /// y. It is 0 in a lane without a machine, whose weights then stay 0.
    sides: Lanes,
    /// 1/(2C): how far a row may fall short of its margin for each unit of α.
    slacks: Lanes,
}

/// A row, with its α in each machine.
struct Visit<'a> {
    row: &'a Row<'a>,
    alphas: [f64; LANES],
}

/// Up to [`LANES`] machines.
pub struct Machines {
    by_term: Vec<Lanes>,
    intercepts: [f64; LANES],
}

impl Machines {
    /// One machine for each of `groups`, in their order.
    pub fn train(
        set: &TrainingSet<'_>,
        groups: &[GroupId],
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut machines = Self {
            by_term: vec![Lanes::default(); set.terms],
            intercepts: [0.0; LANES],
        };
        let roles = set.roles(groups);
        let unvisited = |&row| Visit {
            row,
            alphas: [0.0; LANES],
        };
        let mut visits: Vec<Visit<'_>> = set.rows.iter().map(unvisited).collect();
        let mut random = fastrand::Rng::with_seed(SEED);
        let mut objectives = [0.0; LANES];
        for _ in 0..MOST_PASSES {
            progress.check()?;
            random.shuffle(&mut visits);
            let gains = dispatch!(Level::new(), simd => machines.pass(simd, &mut visits, &roles));
            let mut is_settled = true;
            for lane in 0..groups.len() {
                objectives[lane] += gains[lane];
                is_settled &= gains[lane] <= TOLERANCE * objectives[lane];
            }
            if is_settled {
                break;
            }
        }
        Ok(machines)
    }

    /// Visits every row once, and gives what that has added to each machine's dual objective.
    ///
    /// Products and sums are kept apart, since a fused multiply-add would give other bits on some processors.
    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S, visits: &mut [Visit<'_>], roles: &[Role]) -> [f64; LANES] {
        let load = |values: &[f64; LANES]| f64x8::load_array_ref(simd, values);
        let zeros = f64x8::splat(simd, 0.0);
        let mut gains = zeros;
        for position in 0..visits.len() {
            self.fetch_ahead(&visits[position..]);
            let visit = &mut visits[position];
            let row = visit.row;
            let role = &roles[row.group as usize];
            let sides = load(&role.sides.values);
            let slacks = load(&role.slacks.values);
            let alphas = load(&visit.alphas);

            let mut values = load(&self.intercepts);
            for (term, &weight) in row.terms.iter().zip(&row.weights) {
                values += load(&self.by_term[term.index()].values) * weight;
            }
            let gradients = sides * values + slacks * alphas - 1.0;
            let curvatures = slacks + row.squared_length;
            let new_alphas = (alphas - gradients / curvatures).max(zeros);
            let steps = new_alphas - alphas;
            gains -= steps * (gradients + curvatures * steps * 0.5);
            new_alphas.store_array(&mut visit.alphas);
            self.add(simd, row, steps * sides);
        }
        gains.to_array()
    }

    /// Asks for the memory of coming visits, whose order no processor can foresee. Each step needs the one before.
    #[inline(always)]
    fn fetch_ahead(&self, visits: &[Visit<'_>]) {
        if let Some(visit) = visits.get(3 * AHEAD) {
            prefetch(visit.row);
        }
        if let Some(visit) = visits.get(2 * AHEAD) {
            prefetch_start(visit.row.terms);
            prefetch_start(&visit.row.weights);
        }
        if let Some(visit) = visits.get(AHEAD)
            && visit.row.terms.len() <= SHORT_ROW
        {
            for term in visit.row.terms {
                prefetch(&self.by_term[term.index()]);
            }
        }
    }

    /// Adds a multiple of a row to each machine.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, row: &Row<'_>, factors: f64x8<S>) {
        // A row that lies beyond every margin changes nothing.
        if factors.to_array() == [0.0; LANES] {
            return;
        }
        for (term, &weight) in row.terms.iter().zip(&row.weights) {
            let weights = &mut self.by_term[term.index()].values;
            (f64x8::load_array_ref(simd, weights) + factors * weight).store_array(weights);
        }
        (f64x8::load_array_ref(simd, &self.intercepts) + factors).store_array(&mut self.intercepts);
    }

    /// Each machine's decision value for a vector, which is above 0 on the side of its own group.
    pub fn decide(&self, vector: impl Iterator<Item = (TermId, f64)>) -> [f64; LANES] {
        let mut values = self.intercepts;
        for (term, weight) in vector {
            for (value, learnt) in values.iter_mut().zip(&self.by_term[term.index()].values) {
                *value += weight * learnt;
            }
        }
        values
    }

    /// What one machine has learnt of a term.
    pub fn weight(&self, term: TermId, lane: usize) -> f64 {
        self.by_term[term.index()].values[lane]
    }
}
