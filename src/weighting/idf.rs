//! Inverse document frequency: how much a term's rarity is worth.

use clap::ValueEnum;

use super::LogBase;

/// An IDF formula. N is the number of documents and df the number that hold the term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Idf {
    /// log(N/df)
    Plain,
    /// log((1+N)/(1+df)) + 1
    Smooth,
    /// log(N/df) + 1
    Shifted,
    /// log((1+N)/(1+df))
    Laplace,
    /// log(N/(1+df)), which can be negative
    Guarded,
    /// max(0, log((N−df)/df))
    Probabilistic,
    /// log(1 + (N−df+0.5)/(df+0.5))
    Bm25,
    /// 1
    None,
}

impl Idf {
    pub(super) fn value(self, df: f64, n: f64, base: LogBase) -> f64 {
        match self {
            // Only a count table can list a term that no document holds.
            Self::Plain | Self::Shifted | Self::Probabilistic if df == 0.0 => 0.0,
            Self::Plain => base.log(n / df),
            Self::Smooth => base.log((1.0 + n) / (1.0 + df)) + 1.0,
            Self::Shifted => base.log(n / df) + 1.0,
            Self::Laplace => base.log((1.0 + n) / (1.0 + df)),
            Self::Guarded => base.log(n / (1.0 + df)),
            Self::Probabilistic => base.log((n - df) / df).max(0.0),
            Self::Bm25 => base.log(1.0 + (n - df + 0.5) / (df + 0.5)),
            Self::None => 1.0,
        }
    }

    /// The printed form, with each quantity in braces.
    pub(super) fn template(self) -> &'static str {
        match self {
            Self::Plain => "{log}({N}/{df})",
            Self::Smooth => "{log}((1+{N})/(1+{df})) + 1",
            Self::Shifted => "{log}({N}/{df}) + 1",
            Self::Laplace => "{log}((1+{N})/(1+{df}))",
            Self::Guarded => "{log}({N}/(1+{df}))",
            Self::Probabilistic => "max(0, {log}(({N}−{df})/{df}))",
            Self::Bm25 => "{log}(1+({N}−{df}+0.5)/({df}+0.5))",
            Self::None => "1",
        }
    }
}
