//! For the tests: the lesson's numbers by plain arithmetic on dense vectors.

use crate::analysis::Model;
use crate::base::{DocId, Id, TermId};
use crate::tui::screens::learn::example::Example;
use crate::weighting::{Idf, LogBase, Norm, Tf};

/// Dense vectors, worked out from the counts without the engine's weighting.
pub struct Reference<'a> {
    pub model: &'a Model,
    raw: Vec<Vec<f64>>,
}

impl<'a> Reference<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut reference = Self {
            model,
            raw: Vec::new(),
        };
        for doc in model.corpus.docs() {
            let mut vector = vec![0.0; model.index.terms().len()];
            for &term in model.index.row(doc).ids {
                vector[term.index()] =
                    reference.tf(doc, term, 1.0) * reference.idf(model.index.df(term) as f64);
            }
            reference.raw.push(vector);
        }
        reference
    }

    pub fn size(&self) -> f64 {
        self.model.weights.corpus_size() as f64
    }

    pub fn log(&self, value: f64) -> f64 {
        match self.model.formula().base {
            LogBase::E => value.ln(),
            LogBase::Two => value.log2(),
            LogBase::Ten => value.log10(),
        }
    }

    /// The TF once the document has been said `times` over.
    pub fn tf(&self, doc: DocId, term: TermId, times: f64) -> f64 {
        let row = self.model.index.row(doc);
        let counts = || row.counts.iter().map(|&count| f64::from(count) * times);
        let c = f64::from(row.count(term)) * times;
        let length: f64 = counts().sum();
        let mean_length =
            (self.model.index.tokens() as f64 + length - length / times) / self.size();
        match self.model.formula().tf {
            Tf::Count => c,
            Tf::Relative => c / length,
            Tf::Log => 1.0 + self.log(c),
            Tf::Log1p => self.log(1.0 + c),
            Tf::Sqrt => c.sqrt(),
            Tf::Binary => 1.0,
            Tf::Augmented => 0.5 + 0.5 * c / counts().fold(0.0, f64::max),
            Tf::LogAverage => (1.0 + self.log(c)) / (1.0 + self.log(length / row.ids.len() as f64)),
            Tf::Bm25 => c / (c + 1.2 * (0.25 + 0.75 * length / mean_length)),
        }
    }

    pub fn idf(&self, df: f64) -> f64 {
        let n = self.size();
        match self.model.formula().idf {
            Idf::Plain => self.log(n / df),
            Idf::Smooth => self.log((1.0 + n) / (1.0 + df)) + 1.0,
            Idf::Shifted => self.log(n / df) + 1.0,
            Idf::Laplace => self.log((1.0 + n) / (1.0 + df)),
            Idf::Guarded => self.log(n / (1.0 + df)),
            Idf::Probabilistic => self.log((n - df) / df).max(0.0),
            Idf::Bm25 => self.log(1.0 + (n - df + 0.5) / (df + 0.5)),
            Idf::None => 1.0,
        }
    }

    pub fn vector(&self, doc: DocId) -> &[f64] {
        &self.raw[doc.index()]
    }

    pub fn on_plane(&self, doc: DocId, example: &Example) -> [f64; 2] {
        [example.term, example.second].map(|term| self.vector(doc)[term.index()])
    }

    /// The documents that share the highest score above 0.
    pub fn leaders(&self, doc: DocId, norm: Norm) -> Vec<DocId> {
        let ours = normalised(self.vector(doc), norm);
        let others: Vec<DocId> = self
            .model
            .corpus
            .docs()
            .filter(|&other| other != doc)
            .collect();
        let scores: Vec<f64> = others
            .iter()
            .map(|&other| dot(&ours, &normalised(self.vector(other), norm)))
            .collect();
        let best = scores.iter().copied().fold(0.0, f64::max);
        let leading = others
            .into_iter()
            .zip(scores)
            .filter(|&(_, score)| score > 0.0 && is_near(score, best));
        leading.map(|(other, _)| other).collect()
    }

    /// The words that the lesson must use for an outcome.
    pub fn outcome(&self, doc: DocId, norm: Norm) -> String {
        match self.leaders(doc, norm)[..] {
            [] => "nobody".into(),
            [winner] => format!(
                "“{}” ({} token",
                self.model.name(winner),
                self.model.tokens(winner)
            ),
            _ => "a tie".into(),
        }
    }
}

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter()
        .zip(right)
        .map(|(left, right)| left * right)
        .sum()
}

pub fn length(vector: &[f64], norm: Norm) -> f64 {
    match norm {
        Norm::Raw => 1.0,
        Norm::L1 => vector.iter().map(|weight| weight.abs()).sum(),
        Norm::L2 => dot(vector, vector).sqrt(),
        Norm::Pivoted => unreachable!("a pivot takes a corpus"),
    }
}

pub fn normalised(vector: &[f64], norm: Norm) -> Vec<f64> {
    let divisor = length(vector, norm).max(f64::MIN_POSITIVE);
    vector.iter().map(|weight| weight / divisor).collect()
}

pub fn cosine(left: &[f64], right: &[f64]) -> f64 {
    dot(&normalised(left, Norm::L2), &normalised(right, Norm::L2))
}

pub fn distance(left: &[f64], right: &[f64]) -> f64 {
    let difference: Vec<f64> = left
        .iter()
        .zip(right)
        .map(|(left, right)| left - right)
        .collect();
    length(&difference, Norm::L2)
}

pub fn is_near(left: f64, right: f64) -> bool {
    (left - right).abs() <= 1e-10 * left.abs().max(right.abs())
}
