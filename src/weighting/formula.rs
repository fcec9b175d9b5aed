//! A whole weighting formula, computed and printed.

use std::hash::{Hash, Hasher};

use super::{Bm25, Idf, LogBase, Norm, Tf};
use crate::index::{Collection, DocStats};

/// Everything that turns counts into weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formula {
    pub tf: Tf,
    pub idf: Idf,
    /// The base of the logarithms in both.
    pub base: LogBase,
    pub norm: Norm,
    /// Used by the `pivoted` norm.
    pub slope: f64,
    /// Used by the `bm25` TF.
    pub bm25: Bm25,
    /// How queries are weighted, where `--smart` sets that apart.
    pub query: Option<Scheme>,
    /// Whether documents without terms count in N and in the mean length.
    pub empty_documents: EmptyDocuments,
}

/// What a formula makes of a document that has no terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EmptyDocuments {
    /// It counts in N and in the mean length, as in scikit-learn.
    Counted,
    /// It counts in neither, as in Lucene and tidytext, which never see it.
    LeftOut,
}

/// The three parts that a SMART code names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scheme {
    pub tf: Tf,
    pub idf: Idf,
    pub norm: Norm,
}

impl Formula {
    /// The TF of a count, which is 0 for an absent term.
    #[inline]
    pub fn tf(&self, count: u32, stats: DocStats, mean_length: f64) -> f64 {
        if count == 0 {
            0.0
        } else {
            self.tf
                .value(count.into(), stats, mean_length, self.base, self.bm25)
        }
    }

    /// N, as this formula counts documents.
    pub fn corpus_size(&self, collection: Collection) -> u64 {
        match self.empty_documents {
            EmptyDocuments::Counted => collection.size,
            EmptyDocuments::LeftOut => collection.size_without_empty,
        }
    }

    /// The IDF of a term that `df` of `corpus_size` documents hold.
    pub fn idf(&self, df: u64, corpus_size: u64) -> f64 {
        self.idf.value(df as f64, corpus_size as f64, self.base)
    }

    /// The formula that weights a query.
    pub fn for_query(self) -> Self {
        match self.query {
            Some(Scheme { tf, idf, norm }) => Self {
                tf,
                idf,
                norm,
                ..self
            },
            // BM25 has the IDF on the document's side already.
            None if self.tf == Tf::Bm25 => Self {
                tf: Tf::Count,
                idf: Idf::None,
                norm: Norm::Raw,
                ..self
            },
            None => self,
        }
    }

    pub fn with_norm(self, norm: Norm) -> Self {
        Self { norm, ..self }
    }

    /// Whether the base makes any difference.
    pub fn has_logarithm(&self) -> bool {
        self.tf.template().contains("{log}") || self.idf.template().contains("{log}")
    }

    /// The TF in symbols, such as `1 + ln c`.
    pub fn printed_tf(&self) -> String {
        self.fill(self.tf.template(), &[])
    }

    /// The IDF in symbols, such as `ln(N/df)`.
    pub fn printed_idf(&self) -> String {
        self.fill(self.idf.template(), &[])
    }

    /// The TF and the IDF in symbols, each in brackets if it is a sum.
    pub(crate) fn printed_factors(&self) -> [String; 2] {
        [self.printed_tf(), self.printed_idf()].map(|printed| {
            if is_sum(&printed) {
                format!("({printed})")
            } else {
                printed
            }
        })
    }

    /// TF × IDF in symbols.
    pub fn printed(&self) -> String {
        self.printed_factors().join(" × ")
    }

    /// TF × IDF ÷ the norm in symbols.
    pub fn printed_with_norm(&self) -> String {
        format!("{} ÷ {}", self.printed(), self.printed_norm())
    }

    /// The divisor in symbols. A slope is put in, since the symbols alone would not say what was computed.
    fn printed_norm(&self) -> String {
        match self.norm {
            Norm::Pivoted => format!("((1−{0})×pivot + {0}×√Σw²)", self.slope),
            norm => norm.printed().into(),
        }
    }

    /// The norm's name in prose, with its slope if it has one.
    pub fn norm_label(&self) -> String {
        match self.norm {
            Norm::Pivoted => format!("pivoted {}", self.slope),
            norm => norm.label().into(),
        }
    }

    /// The TF with a document's numbers put in.
    pub fn worked_tf(&self, count: u32, stats: DocStats, mean_length: f64) -> String {
        let length = stats.tokens as f64;
        let values = [
            ("{c}", f64::from(count)),
            ("{L}", length),
            ("{max c}", stats.peak.into()),
            ("{mean c}", length / f64::from(stats.terms.max(1))),
            ("{mean L}", mean_length),
            ("{k1}", self.bm25.k1),
            ("{b}", self.bm25.b),
        ];
        self.fill(self.tf.template(), &values)
    }

    /// The IDF with a term's numbers put in.
    pub fn worked_idf(&self, df: u64, corpus_size: u64) -> String {
        let values = [("{df}", df as f64), ("{N}", corpus_size as f64)];
        self.fill(self.idf.template(), &values)
    }

    /// Puts values in the place of their symbols. A symbol without a value only loses its braces.
    fn fill(&self, template: &str, values: &[(&str, f64)]) -> String {
        let mut text = template.replace("{log}", self.base.symbol());
        for &(symbol, value) in values {
            let to_three_decimals = (value * 1e3).round() / 1e3;
            text = text.replace(symbol, &to_three_decimals.to_string());
        }
        text.replace(['{', '}'], "")
    }
}

/// Whether there is a plus sign outside all brackets.
fn is_sum(printed: &str) -> bool {
    let mut depth = 0;
    for character in printed.chars() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            '+' if depth == 0 => return true,
            _ => {}
        }
    }
    false
}

/// By hand, because the slope and BM25's constants are floats.
impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.tf, self.idf, self.base, self.norm).hash(state);
        (self.query, self.empty_documents).hash(state);
        for number in [self.slope, self.bm25.k1, self.bm25.b] {
            number.to_bits().hash(state);
        }
    }
}
