//! The summary of an evaluation: which variant leads, and whether feedback helped it.

use super::Evaluation;
use crate::analysis::formulas::significance::{LEAST_DIFFERENCE, is_beyond_chance};
use crate::base::number::{grouped, readable};

impl Evaluation {
    /// Which variant wins or which cannot be told apart, on how many queries that rests, and what feedback did.
    pub fn sentence(&self) -> String {
        let leader = self.leaderboard.leader;
        let map = readable(self.results[leader].mean.average_precision);
        let name = |variant: usize| self.variants[variant].in_prose();
        let verdict = self.leaderboard.verdict(name, &format!("a MAP of {map}"));
        let mut sentence = format!("Over {}, {verdict}", self.counted_queries());
        if self.trial.feedback > 0 {
            sentence.push(' ');
            sentence += &self.effect_of_feedback(leader);
        }
        sentence
    }

    fn effect_of_feedback(&self, variant: usize) -> String {
        let results = &self.results[variant].by_query;
        let sum_before: f64 = results.iter().map(|result| result.before_feedback).sum();
        let gains: Vec<f64> = results
            .iter()
            .map(|result| result.measures.average_precision - result.before_feedback)
            .collect();
        let wins = gains.iter().filter(|&&gain| gain >= LEAST_DIFFERENCE);
        let losses = gains.iter().filter(|&&gain| gain <= -LEAST_DIFFERENCE);
        format!(
            "Without feedback it has {}; feedback wins {} and loses {}, and the difference {} chance.",
            readable(sum_before / results.len() as f64),
            grouped(wins.count() as u64),
            grouped(losses.count() as u64),
            if is_beyond_chance(&gains) {
                "is more than"
            } else {
                "may be"
            }
        )
    }
}
