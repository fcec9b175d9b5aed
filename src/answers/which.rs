//! The formulas that give a number.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::teaching::which::Candidate;
use crate::base::Choice;

pub fn of(model: &Model, candidates: Vec<Candidate>) -> Answer<Candidate> {
    Answer::new(model, candidates)
        .text("tf", "TF", |_, row| row.formula.tf.name().into())
        .text("idf", "IDF", |_, row| row.formula.idf.name().into())
        .text("log_base", "base", |_, row| row.formula.base.name().into())
        .labelled(|_, row| base_label(row).into())
        .text("norm", "norm", |_, row| row.formula.norm.name().into())
        .labelled(|_, row| row.formula.norm.label().into())
        .number("value", "value", |_, row| row.value)
}

fn base_label(row: &Candidate) -> String {
    if row.formula.has_logarithm() {
        row.formula.base.name()
    } else {
        "any".into()
    }
}
