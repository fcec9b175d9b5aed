//! Significance tests and confidence intervals, for variants that were measured on the same queries or documents.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal, StudentsT};

use crate::base::number::counted;

/// The chance that an interval misses, and that the best variant is taken for a worse one.
const ERROR_RATE: f64 = 0.05;

/// Figures that are equal on paper can differ by the rounding errors of their sums, which are far smaller than this.
pub const LEAST_DIFFERENCE: f64 = 1e-12;

/// A verdict names at most so many other variants, and counts them if there are more.
const VARIANTS_NAMED: usize = 3;

/// A 95% confidence interval, within 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    fn around(centre: f64, margin: f64) -> Self {
        Self {
            low: (centre - margin).max(0.0),
            high: (centre + margin).min(1.0),
        }
    }

    /// Student's t interval of a mean. It takes two values at least.
    fn of_mean(sample: &[f64]) -> Option<Self> {
        let quantile = students_t(sample)?.inverse_cdf(1.0 - ERROR_RATE / 2.0);
        let margin = quantile * standard_error(sample);
        Some(Self::around(mean(sample), margin))
    }

    /// Wilson's score interval of a share of `trials`.
    fn of_share(share: f64, trials: usize) -> Self {
        let n = trials as f64;
        let z = Normal::standard().inverse_cdf(1.0 - ERROR_RATE / 2.0);
        let scale = 1.0 + z * z / n;
        let centre = (share + z * z / (2.0 * n)) / scale;
        let margin = z * (share * (1.0 - share) / n + z * z / (4.0 * n * n)).sqrt() / scale;
        let Self { low, high } = Self::around(centre, margin);
        // At a share of 0 or 1 the interval ends at the share, which rounding could miss.
        Self {
            low: low.min(share),
            high: high.max(share),
        }
    }
}

/// How one variant does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// Its mean, or its share of successes.
    pub score: f64,
    pub interval: Option<Interval>,
    /// Of a two-sided test against the leader, which itself has none. It does not allow for the number of variants.
    pub p_value: Option<f64>,
}

/// What can be said of one variant, after allowing for their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// It beats every other.
    Winner,
    /// It is one of several that cannot be told apart from the leader.
    Level,
    /// The leader beats it.
    Beaten,
}

/// One or more variants, each tested against the leader.
#[derive(Clone, Debug)]
pub struct Leaderboard {
    /// The position of the variant with the highest score, or of the first of several.
    pub leader: usize,
    /// In the order in which the variants were given.
    pub standings: Vec<Standing>,
}

impl Leaderboard {
    /// Compares means with a paired t-test. Each variant has a value for each of the same queries.
    pub fn of_means(samples: &[Vec<f64>]) -> Self {
        let scores: Vec<f64> = samples.iter().map(|sample| mean(sample)).collect();
        let leader = leader_of(&scores);
        let mut standings = Vec::new();
        for (variant, sample) in samples.iter().enumerate() {
            let pairs = sample.iter().zip(&samples[leader]);
            let differences: Vec<f64> = pairs.map(|(ours, theirs)| ours - theirs).collect();
            standings.push(Standing {
                score: scores[variant],
                interval: Interval::of_mean(sample),
                p_value: paired_t_test(&differences).filter(|_| variant != leader),
            });
        }
        Self { leader, standings }
    }

    /// Compares shares with McNemar's exact test. Each variant is right or wrong on each of the same documents.
    pub fn of_successes(samples: &[&[bool]]) -> Self {
        let share = |sample: &&[bool]| {
            let right = sample.iter().filter(|&&is_right| is_right).count();
            right as f64 / sample.len().max(1) as f64
        };
        let scores: Vec<f64> = samples.iter().map(share).collect();
        let leader = leader_of(&scores);
        let mut standings = Vec::new();
        for (variant, sample) in samples.iter().enumerate() {
            let mut wins = 0;
            let mut losses = 0;
            for (&ours, &theirs) in sample.iter().zip(samples[leader]) {
                wins += u64::from(ours && !theirs);
                losses += u64::from(theirs && !ours);
            }
            let score = scores[variant];
            standings.push(Standing {
                score,
                interval: (!sample.is_empty()).then(|| Interval::of_share(score, sample.len())),
                p_value: sign_test(wins, losses).filter(|_| variant != leader),
            });
        }
        Self { leader, standings }
    }

    /// The leader meets every other variant, so each test gets only its part of the error rate (Bonferroni).
    fn is_beaten(&self, variant: usize) -> bool {
        let tests = (self.standings.len() - 1) as f64;
        let p_value = self.standings[variant].p_value;
        p_value.is_some_and(|p_value| p_value * tests < ERROR_RATE)
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.standings.len()).filter(|&variant| variant != self.leader)
    }

    pub fn place(&self, variant: usize) -> Place {
        if self.is_beaten(variant) {
            Place::Beaten
        } else if self.others().all(|other| self.is_beaten(other)) {
            Place::Winner
        } else {
            Place::Level
        }
    }

    /// The outcome in words. `figure` is the leader's score, as in `a MAP of 0.889`.
    pub fn verdict(&self, name: impl Fn(usize) -> String, figure: &str) -> String {
        let leader = name(self.leader);
        let (beaten, level): (Vec<usize>, Vec<usize>) =
            self.others().partition(|&other| self.is_beaten(other));
        let listed = |variants: &[usize], conjunction: &str| {
            if variants.len() > VARIANTS_NAMED {
                return counted(variants.len(), "other variant");
            }
            let names: Vec<String> = variants.iter().map(|&variant| name(variant)).collect();
            match &names[..] {
                [earlier @ .., last] if !earlier.is_empty() => {
                    format!("{} {conjunction} {last}", earlier.join(", "))
                }
                _ => names.concat(),
            }
        };
        let beats = format!("It beats {} by more than chance.", listed(&beaten, "and"));
        let is_level = format!(
            "{leader}, with {figure}, cannot be told apart from {}.",
            listed(&level, "or")
        );
        match (level.is_empty(), beaten.is_empty()) {
            (true, true) => format!("{leader} has {figure}."),
            (true, false) => format!("{leader} wins, with {figure}. {beats}"),
            (false, true) => is_level,
            (false, false) => format!("{is_level} {beats}"),
        }
    }
}

/// The position of the highest score, or of the first of several.
fn leader_of(scores: &[f64]) -> usize {
    let highest = scores.iter().copied().fold(0.0, f64::max);
    let leads = |score: &f64| highest - score < LEAST_DIFFERENCE;
    scores.iter().position(leads).unwrap_or(0)
}

/// Whether paired differences are more than chance, where there is only this one test.
pub fn is_beyond_chance(differences: &[f64]) -> bool {
    paired_t_test(differences).is_some_and(|p_value| p_value < ERROR_RATE)
}

fn mean(sample: &[f64]) -> f64 {
    sample.iter().sum::<f64>() / sample.len().max(1) as f64
}

fn standard_error(sample: &[f64]) -> f64 {
    let n = sample.len() as f64;
    let mean = mean(sample);
    let squares: f64 = sample.iter().map(|value| (value - mean).powi(2)).sum();
    (squares / (n - 1.0) / n).sqrt()
}

/// The distribution for a sample of this size. One value has none.
fn students_t(sample: &[f64]) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, sample.len() as f64 - 1.0).ok()
}

/// The two-sided p-value of a mean difference of 0.
fn paired_t_test(differences: &[f64]) -> Option<f64> {
    let distribution = students_t(differences)?;
    let lead = mean(differences).abs();
    let error = standard_error(differences);
    if lead < LEAST_DIFFERENCE {
        Some(1.0)
    } else if error < LEAST_DIFFERENCE {
        // Equal differences make t infinite, however few they are. Their signs can still be tested.
        sign_test(differences.len() as u64, 0)
    } else {
        Some(2.0 * distribution.sf(lead / error))
    }
}

/// The two-sided p-value of wins and losses being equally likely.
fn sign_test(wins: u64, losses: u64) -> Option<f64> {
    let distribution = Binomial::new(0.5, wins + losses).ok()?;
    Some((2.0 * distribution.cdf(wins.min(losses))).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(ours: f64, scipy: f64) {
        assert!((ours / scipy - 1.0).abs() < 1e-8, "{ours} is not {scipy}");
    }

    fn letter(variant: usize) -> String {
        ["A", "B", "C", "D", "E"][variant].into()
    }

    /// The figures are those of SciPy's `t.interval` and `ttest_rel`.
    #[test]
    fn means_have_a_t_interval_and_a_paired_test() {
        let board =
            Leaderboard::of_means(&[vec![0.2, 0.5, 0.4, 0.1, 0.3], vec![0.9, 1.0, 0.5, 0.7, 1.0]]);
        assert_eq!(board.leader, 1);
        let [ours, leader] = board.standings[..] else {
            unreachable!()
        };
        assert_near(ours.interval.unwrap().low, 0.1036756839);
        assert_near(ours.p_value.unwrap(), 0.009520176253);
        assert_eq!((leader.interval.unwrap().high, leader.p_value), (1.0, None));
    }

    /// The figures are those of SciPy's `binomtest` and its `proportion_ci`.
    #[test]
    fn shares_have_wilsons_interval_and_an_exact_test() {
        let interval = Interval::of_share(0.9, 40);
        assert_near(interval.low, 0.7694822477);
        assert_near(interval.high, 0.9604204713);
        assert_near(sign_test(1, 9).unwrap(), 22.0 / 1024.0);
        assert_near(sign_test(20_000, 20_300).unwrap(), 0.1363744784);
        assert_eq!([sign_test(0, 0), sign_test(3, 3)], [Some(1.0); 2]);
    }

    #[test]
    fn samples_without_spread_give_no_nan_and_no_false_certainty() {
        let board = Leaderboard::of_means(&[vec![1.0; 2], vec![1.0; 2], vec![0.5; 2]]);
        assert_eq!(board.standings[1].p_value, Some(1.0));
        assert_near(board.standings[2].p_value.unwrap(), 0.5);
        let single = Leaderboard::of_means(&[vec![1.0], vec![0.0]]).standings[1];
        assert_eq!((single.interval, single.p_value), (None, None));
    }

    /// Six wins and no loss have a p-value of 2/64, which is below 5% but not below half of that.
    #[test]
    fn a_winner_among_two_is_none_among_three() {
        let (right, wrong) = (&[true; 6][..], &[false; 6][..]);
        let two = Leaderboard::of_successes(&[wrong, right]);
        assert_eq!(
            two.verdict(letter, "100%"),
            "B wins, with 100%. It beats A by more than chance."
        );
        assert_eq!([two.place(0), two.place(1)], [Place::Beaten, Place::Winner]);
        let three = Leaderboard::of_successes(&[wrong, right, wrong]);
        assert_eq!(
            three.verdict(letter, "100%"),
            "B, with 100%, cannot be told apart from A or C."
        );
        assert_eq!([three.place(0), three.place(1)], [Place::Level; 2]);
    }
}
