//! Term frequency: how much a term's count in one document is worth.

use clap::ValueEnum;

use super::LogBase;
use crate::index::DocStats;

/// A TF formula. c is the count and L the document's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Tf {
    /// c
    Count,
    /// c/L
    Relative,
    /// 1 + log c
    Log,
    /// log(1 + c)
    Log1p,
    /// √c
    Sqrt,
    /// 1
    Binary,
    /// 0.5 + 0.5 c / max c
    Augmented,
    /// (1 + log c)/(1 + log mean c)
    LogAverage,
    /// c/(c + k1(1 − b + b L/mean L))
    Bm25,
}

/// The two constants of BM25.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bm25 {
    /// How slowly repeats stop adding.
    pub k1: f64,
    /// How much length counts against a document.
    pub b: f64,
}

impl Default for Bm25 {
    fn default() -> Self {
        Self { k1: 1.2, b: 0.75 }
    }
}

impl Tf {
    /// The TF of a count of at least 1.
    #[inline]
    pub(super) fn value(
        self,
        c: f64,
        stats: DocStats,
        mean_length: f64,
        base: LogBase,
        Bm25 { k1, b }: Bm25,
    ) -> f64 {
        let length = stats.tokens as f64;
        match self {
            Self::Count => c,
            Self::Relative => c / length,
            Self::Log => 1.0 + base.log(c),
            Self::Log1p => base.log(1.0 + c),
            Self::Sqrt => c.sqrt(),
            Self::Binary => 1.0,
            Self::Augmented => 0.5 + 0.5 * c / f64::from(stats.peak),
            Self::LogAverage => {
                (1.0 + base.log(c)) / (1.0 + base.log(length / f64::from(stats.terms)))
            }
            Self::Bm25 => c / (c + k1 * (1.0 - b + b * length / mean_length)),
        }
    }

    /// The printed form, with each quantity in braces.
    pub(super) fn template(self) -> &'static str {
        match self {
            Self::Count => "{c}",
            Self::Relative => "{c}/{L}",
            Self::Log => "1 + {log} {c}",
            Self::Log1p => "{log}(1 + {c})",
            Self::Sqrt => "√{c}",
            Self::Binary => "1",
            Self::Augmented => "0.5 + 0.5×{c}/{max c}",
            Self::LogAverage => "(1+{log} {c})/(1+{log} {mean c})",
            Self::Bm25 => "{c}/({c}+{k1}(1−{b}+{b}×{L}/{mean L}))",
        }
    }

    /// Whether anything besides the count goes in.
    pub fn depends_on_document(self) -> bool {
        matches!(
            self,
            Self::Relative | Self::Augmented | Self::LogAverage | Self::Bm25
        )
    }
}
