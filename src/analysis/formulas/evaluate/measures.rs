//! The measures of one ranking, as trec_eval defines them.

/// The curve has a point at a recall of 0, 0.1 and so on up to 1.
pub const RECALL_STEPS: usize = 10;

/// The ranks that precision and nDCG look at.
const FIRST_PAGE: usize = 10;
/// The ranks that recall looks at.
const RECALL_DEPTH: usize = 100;

/// A relevant document that a query has found.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// From 1.
    pub rank: usize,
    pub grade: u32,
}

/// How good one ranking is, or the mean over several. Each figure lies between 0 and 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measures {
    /// The mean of the precision at each relevant document, with 0 for one that is not found: `map`.
    pub average_precision: f64,
    /// The share of the first ten places that relevant documents hold: `P_10`.
    pub precision_10: f64,
    /// The discounted grades in the first ten places, over the most that they could be: `ndcg_cut_10`.
    pub ndcg_10: f64,
    /// The share of the relevant documents that are in the first hundred places: `recall_100`.
    pub recall_100: f64,
    /// For each step of recall, the best precision at that recall or a higher one.
    pub curve: [f64; RECALL_STEPS + 1],
}

impl Measures {
    /// `found` comes by rank. `grades` are those of all the relevant documents, highest first, and there is one at least.
    pub(super) fn of(found: &[Found], grades: &[u32]) -> Self {
        let relevant = grades.len() as f64;
        let found_within = |depth| found.partition_point(|hit| hit.rank <= depth) as f64;
        let mut precision_sum = 0.0;
        let mut curve = [0.0_f64; RECALL_STEPS + 1];
        for (so_far, hit) in (1..).zip(found) {
            let precision = so_far as f64 / hit.rank as f64;
            precision_sum += precision;
            let step_reached = so_far * RECALL_STEPS / grades.len();
            for best in curve.iter_mut().take(step_reached + 1) {
                *best = best.max(precision);
            }
        }
        let ideal = (1..)
            .zip(grades)
            .map(|(rank, &grade)| Found { rank, grade });
        Self {
            average_precision: precision_sum / relevant,
            precision_10: found_within(FIRST_PAGE) / FIRST_PAGE as f64,
            ndcg_10: discounted_gain(found.iter().copied()) / discounted_gain(ideal),
            recall_100: found_within(RECALL_DEPTH) / relevant,
            curve,
        }
    }

    /// Each figure's mean. There must be something to average.
    pub(super) fn mean(all: &[Self]) -> Self {
        let mean_of =
            |figure: &dyn Fn(&Self) -> f64| all.iter().map(figure).sum::<f64>() / all.len() as f64;
        Self {
            average_precision: mean_of(&|one| one.average_precision),
            precision_10: mean_of(&|one| one.precision_10),
            ndcg_10: mean_of(&|one| one.ndcg_10),
            recall_100: mean_of(&|one| one.recall_100),
            curve: std::array::from_fn(|step| mean_of(&|one| one.curve[step])),
        }
    }
}

/// Σ grade / log₂(rank + 1), over the first page.
fn discounted_gain(ranking: impl Iterator<Item = Found>) -> f64 {
    let mut gain = 0.0;
    for hit in ranking.take_while(|hit| hit.rank <= FIRST_PAGE) {
        gain += f64::from(hit.grade) / (hit.rank as f64 + 1.0).log2();
    }
    gain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_measures_follow_their_definitions() {
        // Of five relevant documents, one is never found and one lies past the hundredth place.
        let found = [(1, 1), (3, 2), (11, 1), (200, 1)].map(|(rank, grade)| Found { rank, grade });
        let measures = Measures::of(&found, &[3, 2, 1, 1, 1]);
        let precisions = [1.0, 2.0 / 3.0, 3.0 / 11.0, 4.0 / 200.0];
        assert_eq!(
            measures.average_precision,
            precisions.iter().sum::<f64>() / 5.0
        );
        assert_eq!([measures.precision_10, measures.recall_100], [0.2, 0.6]);
        let ideal = 3.0 + 2.0 / 3_f64.log2() + 0.5 + 1.0 / 5_f64.log2() + 1.0 / 6_f64.log2();
        assert!((measures.ndcg_10 - 2.0 / ideal).abs() < 1e-15);
        let [a, b, c, d] = precisions;
        assert_eq!(measures.curve, [a, a, a, b, b, c, c, d, d, 0.0, 0.0]);
    }

    #[test]
    fn finding_nothing_counts_zero() {
        assert_eq!(Measures::of(&[], &[1]), Measures::default());
    }
}
