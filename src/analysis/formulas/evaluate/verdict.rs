//! An evaluation in words: which variant leads, and whether feedback helped it.

use super::Evaluation;
use crate::analysis::Scored;
use crate::base::number::{grouped, readable};
use crate::weighting::Variant;

/// Means that are equal on paper can differ by the rounding errors of their sums, which are far smaller than this.
const LEAST_DIFFERENCE: f64 = 1e-12;

impl Evaluation {
    /// Which variant leads, on how many queries that rests, and what feedback did for it.
    pub fn sentence(&self) -> String {
        let ranked = self.ranked_by(|variant| self.results[variant].mean.average_precision);
        let Some((best, others)) = ranked.split_first() else {
            return String::new();
        };
        let mut sentence = format!(
            "Over {}, {}",
            self.counted_queries(),
            self.lead(best, others)
        );
        if self.feedback > 0 {
            sentence.push(' ');
            sentence += &self.effect_of_feedback(best.id);
        }
        sentence
    }

    /// How the best variant stands against the others, which come best first.
    fn lead(&self, best: &Scored<Variant>, others: &[Scored<Variant>]) -> String {
        let leader = best.id.in_prose();
        let map = readable(best.score);
        let Some(next) = others.first() else {
            return format!("{leader} has a MAP of {map}.");
        };
        let tied: Vec<String> = others
            .iter()
            .take_while(|other| best.score - other.score < LEAST_DIFFERENCE)
            .map(|other| other.id.in_prose())
            .collect();
        match tied.as_slice() {
            [] => {
                let leads: Vec<f64> = (0..self.queries.len())
                    .map(|query| {
                        self.average_precision(best.id, query)
                            - self.average_precision(next.id, query)
                    })
                    .collect();
                let candidate = next.id.in_prose();
                let record = wins_and_losses(&leads);
                format!(
                    "{leader} has the highest MAP, {map}. Against the next, {candidate}, it {record}."
                )
            }
            [candidate] => format!("{leader} ties with {candidate} for the highest MAP, {map}."),
            _ if tied.len() == others.len() => format!("every variant has the same MAP, {map}."),
            [candidates @ .., last] => {
                let candidates = candidates.join(", ");
                format!("{leader} ties with {candidates} and {last} for the highest MAP, {map}.")
            }
        }
    }

    fn effect_of_feedback(&self, variant: Variant) -> String {
        let results = &self.results[variant].by_query;
        let sum_before: f64 = results.iter().map(|result| result.before_feedback).sum();
        let gains: Vec<f64> = results
            .iter()
            .map(|result| result.measures.average_precision - result.before_feedback)
            .collect();
        format!(
            "Without feedback {} has {}; feedback {}.",
            variant.in_prose(),
            readable(sum_before / results.len() as f64),
            wins_and_losses(&gains)
        )
    }
}

/// Counts the queries on either side, from the lead in average precision on each.
fn wins_and_losses(leads: &[f64]) -> String {
    let wins = leads.iter().filter(|&&lead| lead >= LEAST_DIFFERENCE);
    let losses = leads.iter().filter(|&&lead| lead <= -LEAST_DIFFERENCE);
    format!(
        "wins {} and loses {}",
        grouped(wins.count() as u64),
        grouped(losses.count() as u64)
    )
}
