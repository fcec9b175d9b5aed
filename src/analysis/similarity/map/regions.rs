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
use crate::analysis::phrases::PhraseFinder;
use crate::analysis::phrases::labels::{self, Label};
use crate::base::{Cancelled, DocId, Id, Progress};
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
    /// For its most distinctive terms that name no larger region.
    pub labels: Vec<Label>,
}

impl Region {
    /// Its first so many labels.
    pub fn label(&self, most: usize) -> String {
        labels::joined(&self.labels, most)
    }

    /// All its labels, or its central document if it has none.
    pub fn name(&self, model: &Model) -> String {
        if self.labels.is_empty() {
            format!("around {}", model.name(self.central_doc))
        } else {
            self.label(NAME_TERMS)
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
    let mut profiles = distinctive::profiles(model, sets, CANDIDATE_TERMS, progress)?;
    for profile in &mut profiles {
        put_telling_terms_first(model, profile);
    }
    let all_labels =
        PhraseFinder::new(model).label_profiles(&profiles, CANDIDATE_TERMS, progress)?;
    let mut used = HashSet::new();
    let mut regions = Vec::new();
    for ((profile, mut labels), central_doc) in
        profiles.into_iter().zip(all_labels).zip(central_docs)
    {
        labels.retain(|label| !used.contains(&label.text.to_lowercase()));
        labels.truncate(NAME_TERMS);
        used.extend(labels.iter().map(|label| label.text.to_lowercase()));
        regions.push(Region {
            docs: profile.docs,
            central_doc,
            labels,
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

fn put_telling_terms_first(model: &Model, profile: &mut Profile) {
    /// A common word can lead a region by its sheer weight. A term that tells of a topic weighs at least this many
    /// times as much inside as outside.
    const LEAST_RATIO: f64 = 3.0;
    profile.terms.sort_by_key(|candidate| {
        let is_everywhere = candidate.inside < LEAST_RATIO * candidate.outside;
        is_everywhere || model.index.docs_with(candidate.term) == 1
    });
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
