//! Finds the group with the highest cosine for many documents at once, for cosine Delta.
//!
//! A document's z-scores are dense, but its rates are sparse, and a cosine is a linear function of the rates:
//!
//! ```text
//! z·p = Σ (rate − mean)·scale·p = Σ rate·(scale·p) − Σ mean·scale·p
//! ```
//!
//! The last sum belongs to the group alone, so a document costs only as much as the features that it has. The groups
//! come in tiles, each of which stays in the processor's cache while a batch of documents passes it.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::{Profiles, Rate};

const LANES: usize = 8;
/// Several sums at once keep the processor busy while each waits for its last addition.
const VECTORS: usize = 4;
const GROUPS_PER_TILE: usize = VECTORS * LANES;

/// A later group must lead by more than this share, so that rounding never decides a tie.
const LEAST_LEAD: f64 = 1e-12;

/// One number for each group of a tile.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct ByGroup {
    vectors: [[f64; LANES]; VECTORS],
}

/// The linear functions of some consecutive groups, each for a profile of length 1.
struct Tile {
    /// By feature.
    coefficients: Vec<ByGroup>,
    constants: ByGroup,
}

/// All groups' profiles, laid out for the search.
pub struct Tiles {
    tiles: Vec<Tile>,
}

/// The best group so far for one document.
#[derive(Clone, Copy)]
struct Leader {
    position: usize,
    value_to_beat: f64,
}

impl Tiles {
    pub fn of(profiles: &Profiles) -> Self {
        let mut tiles = Vec::new();
        for groups in profiles.groups.chunks(GROUPS_PER_TILE) {
            let mut coefficients = vec![ByGroup::default(); profiles.means.len()];
            // A place without a group never leads.
            let mut constants = ByGroup {
                vectors: [[f64::NEG_INFINITY; LANES]; VECTORS],
            };
            for (place, profile) in groups.iter().enumerate() {
                let mut constant = 0.0;
                if profile.length > 0.0 {
                    for (feature, z_score) in profile.z_scores.iter().enumerate() {
                        let coefficient = profiles.scales[feature] * z_score / profile.length;
                        coefficients[feature].vectors.as_flattened_mut()[place] = coefficient;
                        constant -= profiles.means[feature] * coefficient;
                    }
                }
                constants.vectors.as_flattened_mut()[place] = constant;
            }
            tiles.push(Tile {
                coefficients,
                constants,
            });
        }
        Self { tiles }
    }

    /// For each document's rates, the position of the nearest profile. A tie goes to the earlier one.
    pub fn nearest(&self, docs: &[Vec<Rate>]) -> Vec<usize> {
        let nobody = Leader {
            position: 0,
            value_to_beat: f64::NEG_INFINITY,
        };
        let mut leaders = vec![nobody; docs.len()];
        dispatch!(Level::new(), simd => self.search(simd, docs, &mut leaders));
        leaders.iter().map(|leader| leader.position).collect()
    }

    /// Products and sums are kept apart, since a fused multiply-add would give other bits on some processors.
    #[inline(always)]
    #[expect(
        clippy::needless_range_loop,
        reason = "fixed indices keep the sums in registers"
    )]
    fn search<S: Simd>(&self, simd: S, docs: &[Vec<Rate>], leaders: &mut [Leader]) {
        for (number, tile) in self.tiles.iter().enumerate() {
            for (rates, leader) in docs.iter().zip(leaders.iter_mut()) {
                let mut sums = [f64x8::splat(simd, 0.0); VECTORS];
                for rate in rates {
                    let coefficients = &tile.coefficients[rate.feature];
                    for vector in 0..VECTORS {
                        sums[vector] +=
                            f64x8::load_array_ref(simd, &coefficients.vectors[vector]) * rate.share;
                    }
                }
                for vector in 0..VECTORS {
                    let values =
                        sums[vector] + f64x8::load_array_ref(simd, &tile.constants.vectors[vector]);
                    if values.simd_gt(leader.value_to_beat).any_true() {
                        leader.offer(number * GROUPS_PER_TILE + vector * LANES, values.to_array());
                    }
                }
            }
        }
    }
}

impl Leader {
    /// Takes the values of the groups from `first_position` on.
    fn offer(&mut self, first_position: usize, values: [f64; LANES]) {
        for (lane, value) in values.into_iter().enumerate() {
            if value > self.value_to_beat {
                self.position = first_position + lane;
                self.value_to_beat = value + LEAST_LEAD * value.abs().max(1.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Profile, dot};
    use super::*;

    #[test]
    fn the_search_finds_the_first_of_the_highest_cosines() {
        const WIDTH: usize = 12;
        let mut random = fastrand::Rng::with_seed(1);
        let mut numbers =
            |shift: f64| -> Vec<f64> { (0..WIDTH).map(|_| random.f64() - shift).collect() };
        let mut profiles = Profiles {
            means: numbers(0.0),
            scales: numbers(0.0),
            groups: Vec::new(),
        };
        // The second half repeats the first at three times the length, so each of its groups loses a tie.
        let distinct: Vec<Vec<f64>> = (0..GROUPS_PER_TILE + 5).map(|_| numbers(0.5)).collect();
        for factor in [1.0, 3.0] {
            for z_scores in &distinct {
                let z_scores: Vec<f64> = z_scores.iter().map(|z_score| z_score * factor).collect();
                let length = dot(&z_scores, &z_scores).sqrt();
                profiles.groups.push(Profile {
                    group: 0,
                    z_scores,
                    length,
                });
            }
        }
        let tiles = Tiles::of(&profiles);
        for _ in 0..300 {
            let shares: Vec<f64> = numbers(0.4).iter().map(|share| share.max(0.0)).collect();
            let used = shares.iter().enumerate().filter(|&(_, &share)| share > 0.0);
            let rates = used
                .map(|(feature, &share)| Rate { feature, share })
                .collect();
            let z_scores = profiles.z_scores(shares);
            let value =
                |&group: &usize| dot(&z_scores, &distinct[group]) / profiles.groups[group].length;
            let expected = (0..distinct.len()).max_by(|a, b| value(a).total_cmp(&value(b)));
            assert_eq!(tiles.nearest(&[rates]), [expected.unwrap()]);
        }
    }
}
