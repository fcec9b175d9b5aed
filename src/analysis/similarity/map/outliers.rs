//! Outliers: the documents that are least like their nearest neighbours.
//!
//! A short document shares little with anything, so the lowest scores alone would list only the shortest. Each
//! document is judged against its *peers*, which are about as long as it is.

use super::Map;
use crate::analysis::similarity::neighbours::Neighbour;
use crate::analysis::{Model, top_k};
use crate::base::DocId;

/// Why the list is empty.
pub const NONE: &str =
    "No document lies clearly further from its neighbours than others of its length do.";

/// The neighbours that a document's closeness is taken from. With more than one, a pair of twins can stand out too.
pub const NEIGHBOURS: usize = 3;
/// How many outliers are listed, at the most.
pub const LISTED: usize = 10;
/// The fewest peers that give a usable median, if the corpus has so many.
const FEWEST_PEERS: usize = 10;
/// The documents are cut into at most this many bands of length, so that a band spans 2% of them.
const MOST_BANDS: usize = 50;
/// Of normally distributed peers, one in eleven lies further below than this.
const LEAST_DEVIATIONS: f64 = 2.0;
/// The least spread that peers are taken to have, so that a band of copies does not make every difference endless.
const LEAST_SPREAD: f64 = 0.01;

/// A document that is further from its neighbours than its peers are from theirs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlier {
    pub doc: DocId,
    /// Its mean cosine with its three nearest neighbours.
    pub closeness: f64,
    /// The median closeness of its peers.
    pub typical: f64,
    /// How far below that it lies, in the peers' median absolute deviations.
    pub deviations: f64,
}

/// The mean cosine of the first of a document's neighbours. A missing neighbour counts as 0.
pub fn closeness(neighbours: &[Neighbour]) -> f64 {
    let cosines = neighbours.iter().take(NEIGHBOURS).map(|other| other.cosine);
    cosines.fold(0.0, |sum, cosine| sum + cosine) / NEIGHBOURS as f64
}

/// The documents that lie clearly below their peers, furthest first.
pub fn find(model: &Model, map: &Map) -> Vec<Outlier> {
    let points = map.layout.points();
    let mut by_length: Vec<usize> = (0..points.len()).collect();
    by_length.sort_by_cached_key(|&point| model.tokens(points[point].doc));
    let bands = (points.len() / FEWEST_PEERS).clamp(1, MOST_BANDS);
    let mut outliers = Vec::new();
    for band in 0..bands {
        let peers = &by_length[band * points.len() / bands..(band + 1) * points.len() / bands];
        let typical = median(peers.iter().map(|&point| map.closeness[point]));
        let spread = median(
            peers
                .iter()
                .map(|&point| (map.closeness[point] - typical).abs()),
        );
        for &point in peers {
            let closeness = map.closeness[point];
            let deviations = (typical - closeness) / spread.max(LEAST_SPREAD);
            if deviations > LEAST_DEVIATIONS {
                let doc = points[point].doc;
                outliers.push(Outlier {
                    doc,
                    closeness,
                    typical,
                    deviations,
                });
            }
        }
    }
    outliers.sort_unstable_by_key(|outlier| outlier.doc);
    let furthest = top_k::best(
        outliers
            .iter()
            .map(|outlier| outlier.deviations)
            .enumerate(),
        LISTED,
    );
    furthest.iter().map(|ranked| outliers[ranked.id]).collect()
}

/// The middle value, or the mean of the two middle ones. It is 0 if there are none.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    match values.len() {
        0 => 0.0,
        count => values[(count - 1) / 2].midpoint(values[count / 2]),
    }
}
