//! Cuts a map into regions, and names each by its distinctive terms.
//!
//! The points are gathered into the squares of a grid, and the two nearest clusters are then merged again and again by
//! Ward's rule, which keeps regions compact and lets the gaps of the map become their borders. The order of the merges
//! does not depend on how many regions are wanted, so a finer cut only divides the regions of a coarser one.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::layout::{Layout, Position};
use crate::analysis::Model;
use crate::analysis::groups::distinctive::{self, Profile};
use crate::base::{Cancelled, DocId, Id, Progress, TermId};
use crate::corpus::Grouping;

/// The squares along each side of the grid. Merging takes time that grows with the fourth power of this.
const GRID: usize = 64;
/// The most regions, which leaves each a few squares.
pub const MOST_REGIONS: usize = GRID * GRID / 8;
/// Regions average at least this many documents, since fewer make no topic.
const FEWEST_DOCS: usize = 4;
/// The distinctive terms from which a region's name is chosen.
const CANDIDATE_TERMS: usize = 24;
/// The terms in a region's name.
const NAME_TERMS: usize = 3;

/// A part of the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// In document order.
    pub docs: Vec<DocId>,
    /// The document nearest to the middle of the region, where its label goes.
    pub central_doc: DocId,
    /// Its most distinctive terms that name no larger region.
    pub terms: Vec<TermId>,
}

impl Region {
    /// Its first so many terms.
    pub fn label(&self, model: &Model, terms: usize) -> String {
        let words: Vec<&str> = self
            .terms
            .iter()
            .take(terms)
            .map(|&term| model.term(term))
            .collect();
        words.join(" ")
    }

    /// All its terms, or its central document if it has none.
    pub fn name(&self, model: &Model) -> String {
        if self.terms.is_empty() {
            format!("around {}", model.name(self.central_doc))
        } else {
            self.label(model, NAME_TERMS)
        }
    }
}

/// At most `wanted` regions, largest first. Every document of the layout is in one.
pub fn find(
    model: &Model,
    layout: &Layout,
    wanted: usize,
    progress: &Progress,
) -> Result<Vec<Region>, Cancelled> {
    let count = wanted
        .min(MOST_REGIONS)
        .min(layout.points().len() / FEWEST_DOCS)
        .max(1);
    let mut clusters = squares(layout);
    merge_down_to(count, &mut clusters, progress)?;
    let mut sets: Vec<Vec<DocId>> = Vec::new();
    let mut central_docs = Vec::new();
    clusters.sort_by_key(|cluster| Reverse(cluster.points.len()));
    for mut cluster in clusters {
        cluster.points.sort_unstable();
        let members = cluster
            .points
            .iter()
            .map(|&point| layout.points()[point as usize]);
        let distance = |position: Position| position.squared_distance(cluster.centre);
        let central = members
            .clone()
            .min_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
        central_docs.extend(central.map(|point| point.doc));
        sets.push(members.map(|point| point.doc).collect());
    }
    let profiles = distinctive::profiles(model, sets, CANDIDATE_TERMS, progress)?;
    let mut used = HashSet::new();
    let mut regions = Vec::new();
    for (profile, central_doc) in profiles.into_iter().zip(central_docs) {
        let terms = name_terms(model, &profile, &used);
        used.extend(terms.iter().copied());
        regions.push(Region {
            docs: profile.docs,
            central_doc,
            terms,
        });
    }
    Ok(regions)
}

/// The regions as groups.
pub fn grouping(model: &Model, regions: &[Region]) -> Grouping {
    let mut groups = vec![None; model.corpus.len()];
    for (group, region) in (0..).zip(regions) {
        for doc in &region.docs {
            groups[doc.index()] = Some(group);
        }
    }
    let names = regions.iter().map(|region| region.name(model)).collect();
    Grouping::new("region", names, groups)
}

/// A region's most distinctive terms, led by those that make a good label.
fn name_terms(model: &Model, profile: &Profile, used: &HashSet<TermId>) -> Vec<TermId> {
    /// A word such as "the" can lead a region of prose by its sheer weight. A term that tells of a topic weighs at
    /// least this many times as much inside as outside.
    const LEAST_RATIO: f64 = 3.0;
    // In a region with no clear topic, a word such as "those" can pass that test by chance.
    let stop_words = stop_words::lookup("en").unwrap_or_default();
    let mut candidates = profile.terms.clone();
    candidates.retain(|candidate| !used.contains(&candidate.term));
    candidates.sort_by_key(|candidate| {
        let is_everywhere = candidate.inside < LEAST_RATIO * candidate.outside;
        let is_in_one_doc = model.index.docs_with(candidate.term) == 1;
        let is_no_word = !model.term(candidate.term).chars().any(char::is_alphabetic);
        is_everywhere
            || is_in_one_doc
            || is_no_word
            || stop_words.contains(&model.term(candidate.term))
    });
    candidates
        .iter()
        .take(NAME_TERMS)
        .map(|candidate| candidate.term)
        .collect()
}

/// Points that will end in one region.
struct Cluster {
    /// Positions in the layout.
    points: Vec<u32>,
    centre: Position,
}

impl Cluster {
    /// How much merging two clusters adds to the squared distances from points to their centres.
    fn merging_cost(&self, other: &Self) -> f32 {
        let ours = self.points.len() as f32;
        let theirs = other.points.len() as f32;
        ours * theirs / (ours + theirs) * self.centre.squared_distance(other.centre)
    }

    fn absorb(&mut self, mut other: Self) {
        let share = other.points.len() as f32 / (self.points.len() + other.points.len()) as f32;
        self.centre = self.centre.towards(other.centre, share);
        self.points.append(&mut other.points);
    }
}

/// A cluster for each square of the grid that holds a point.
fn squares(layout: &Layout) -> Vec<Cluster> {
    let bounds = layout.bounds();
    // Where a side has no length the share is NaN, which becomes 0.
    let line = |offset: f32, side: f32| ((offset / side * GRID as f32) as usize).min(GRID - 1);
    let mut grid = vec![Vec::new(); GRID * GRID];
    for (point, placed) in (0..).zip(layout.points()) {
        let column = line(placed.position.x - bounds.low.x, bounds.width());
        let row = line(placed.position.y - bounds.low.y, bounds.height());
        grid[row * GRID + column].push(point);
    }
    let cluster = |points: Vec<u32>| Cluster {
        centre: Position::mean(
            points
                .iter()
                .map(|&point| layout.points()[point as usize].position),
        ),
        points,
    };
    grid.into_iter()
        .filter(|points| !points.is_empty())
        .map(cluster)
        .collect()
}

/// The cluster that is cheapest to merge with some other.
#[derive(Clone, Copy)]
struct Partner {
    index: usize,
    cost: f32,
}

fn cheapest_partner(clusters: &[Cluster], of: usize) -> Partner {
    let mut cheapest = Partner {
        index: of,
        cost: f32::INFINITY,
    };
    for (index, other) in clusters.iter().enumerate() {
        let cost = clusters[of].merging_cost(other);
        if cost < cheapest.cost && index != of {
            cheapest = Partner { index, cost };
        }
    }
    cheapest
}

/// Merges the cheapest pair until only `count` clusters are left.
fn merge_down_to(
    count: usize,
    clusters: &mut Vec<Cluster>,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let mut partners: Vec<Partner> = (0..clusters.len())
        .map(|index| cheapest_partner(clusters, index))
        .collect();
    while clusters.len() > count {
        progress.check()?;
        let by_cost = |&a: &usize, &b: &usize| partners[a].cost.total_cmp(&partners[b].cost);
        let cheapest = (0..clusters.len()).min_by(by_cost).unwrap_or(0);
        let kept = cheapest.min(partners[cheapest].index);
        let removed = cheapest.max(partners[cheapest].index);
        let absorbed = clusters.swap_remove(removed);
        partners.swap_remove(removed);
        clusters[kept].absorb(absorbed);
        // Under Ward's rule a merged cluster is never cheaper than the cheaper of its parts, so other partners stand.
        for (index, partner) in partners.iter_mut().enumerate() {
            if index == kept || partner.index == kept || partner.index == removed {
                *partner = cheapest_partner(clusters, index);
            } else if partner.index == clusters.len() {
                // That was the last cluster, which has moved into the gap.
                partner.index = removed;
            }
        }
    }
    Ok(())
}
