//! The shades of a heat map, and the score at which each begins.

use crate::base::number::readable;

/// From the lightest to the darkest.
const SIGNS: [&str; 4] = ["░", "▒", "▓", "█"];

/// The per cent of the scores that lie below each shade after the lightest. The dark shades get fewer, so that the
/// strongest pairs stand out.
const PERCENTILES: [usize; 3] = [50, 75, 90];

/// A scale of four shades.
#[derive(Clone, Debug, Default)]
pub struct Shades {
    /// Where each shade after the lightest begins, in rising order. There are none without any score.
    starts: Vec<f64>,
}

impl Shades {
    /// Shares the shades out by rank among the scores above 0. Scores crowd together, so shades of equal width would
    /// leave most of a map in one or two of them.
    pub fn by_rank(scores: impl Iterator<Item = f64>) -> Self {
        let mut scores: Vec<f64> = scores.filter(|&score| score > 0.0).collect();
        scores.sort_unstable_by(f64::total_cmp);
        let start = |percentile: usize| scores.get(scores.len() * percentile / 100).copied();
        Self {
            starts: PERCENTILES.into_iter().filter_map(start).collect(),
        }
    }

    /// How dark a score is, from 0 to 1.
    pub fn darkness(&self, score: f64) -> f64 {
        self.level(score) as f64 / (SIGNS.len() - 1) as f64
    }

    pub fn sign(&self, score: f64) -> &'static str {
        SIGNS[self.level(score)]
    }

    fn level(&self, score: f64) -> usize {
        self.starts.partition_point(|&start| start <= score)
    }

    /// Each shade with its lowest score. One that equal scores have squeezed out is not listed.
    pub fn legend(&self) -> String {
        let mut entries = vec![format!("· 0  {} >0", SIGNS[0])];
        entries.extend(
            self.starts
                .iter()
                .map(|&start| format!("{} {}", self.sign(start), readable(start))),
        );
        entries.dedup();
        entries.join("  ")
    }
}

#[cfg(test)]
mod tests {
    use super::Shades;

    #[test]
    fn crowded_scores_still_take_every_shade() {
        let scores = [0.0, 0.81, 0.82, 0.83, 0.84, 0.85];
        let shades = Shades::by_rank(scores.into_iter());
        let signs: String = scores[1..]
            .iter()
            .map(|&score| shades.sign(score))
            .collect();
        assert_eq!(signs, "░░▒▓█");
        assert_eq!(shades.legend(), "· 0  ░ >0  ▒ 0.830  ▓ 0.840  █ 0.850");
    }
}
