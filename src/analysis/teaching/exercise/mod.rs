//! Exercises to work by hand: a small corpus for each seed, with questions and their worked answers.

mod corpus;
mod questions;
mod subject;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::{Result, bail};

use self::subject::Subject;
use crate::analysis::Model;
use crate::base::Progress;
use crate::corpus::{Corpus, Edit};
use crate::index::PruneOptions;
use crate::text::{Analyzer, TokenOptions};
use crate::weighting::{Formula, Idf, Norm, Tf};

/// Even the hardest formula takes far fewer draws, so this is never reached in practice.
const MOST_DRAWS: usize = 5000;

/// A hand-out with its key.
pub struct Exercise {
    /// The corpus, under the exercise's formula.
    pub model: Model,
    /// The formula's parts, one equation each.
    pub definitions: Vec<String>,
    /// What the symbols in them mean, as a sentence.
    pub symbols: String,
    /// From a count to a cosine.
    pub questions: Vec<Question>,
}

pub struct Question {
    pub text: String,
    /// The way to the answer, one calculation on each line.
    pub working: Vec<String>,
    /// The result, as a sentence.
    pub answer: String,
    /// The result, if it is one number.
    pub value: Option<f64>,
}

impl Exercise {
    /// Draws corpora from the seed until one makes every question worth asking under this formula.
    pub fn new(seed: u64, formula: Formula) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..MOST_DRAWS {
            let model = model_of(&corpus::draw(&mut random), formula)?;
            let without_idf = Formula {
                idf: Idf::None,
                ..formula
            };
            let without_idf = model.with_formula(without_idf, &Progress::default())?;
            if let Some(subject) = Subject::find(&model, &without_idf) {
                return Ok(Self {
                    definitions: definitions(formula),
                    symbols: symbols(formula),
                    questions: questions::all(&model, subject),
                    model,
                });
            }
        }
        bail!(
            "no corpus from seed {seed} makes every question worth asking; try another seed or formula"
        )
    }
}

/// A model of texts called `d1`, `d2` and so on.
pub fn model_of(texts: &[impl AsRef<str>], formula: Formula) -> Result<Model> {
    let write = |(number, text): (usize, &str)| Edit::Write {
        name: format!("d{number}"),
        text: text.into(),
    };
    let edits: Vec<Edit> = (1..)
        .zip(texts.iter().map(AsRef::as_ref))
        .map(write)
        .collect();
    Model::build(
        Arc::new(Corpus::default().edited(&edits)),
        Analyzer::new(&TokenOptions::default())?,
        PruneOptions::default(),
        formula,
        &Progress::default(),
    )
}

fn definitions(formula: Formula) -> Vec<String> {
    let mut tf = format!("TF = {}", formula.printed_tf());
    if formula.tf == Tf::Bm25 {
        tf += &format!(", with k1 = {} and b = {}", formula.bm25.k1, formula.bm25.b);
    }
    let mut definitions = vec![
        tf,
        format!("IDF = {}", formula.printed_idf()),
        "TF-IDF = TF × IDF, and 0 for a term that the document lacks".into(),
        format!(
            "L1 length = {} and L2 length = {}, over a document's TF-IDF values w",
            Norm::L1.printed(),
            Norm::L2.printed()
        ),
    ];
    if formula.norm == Norm::Pivoted {
        definitions.push(format!(
            "pivoted length = {}, with s = {} and the mean L2 length as the pivot",
            Norm::Pivoted.printed(),
            formula.slope
        ));
    }
    definitions
}

fn symbols(formula: Formula) -> String {
    let more = match formula.tf {
        Tf::Augmented => " The document's highest count is max c.",
        Tf::LogAverage => " The mean count of the document's terms is mean c.",
        Tf::Bm25 => " The mean of L over all documents is mean L.",
        _ => "",
    };
    format!(
        "A term occurs c times in a document of L tokens, and in df of the N documents.{more} Give three significant \
         digits; the last may differ with rounding."
    )
}
