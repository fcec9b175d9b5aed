//! Normalisation: what a document's vector is divided by.

use clap::ValueEnum;

/// A way to take length out of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Norm {
    /// Divide by 1, so long documents score higher unless the TF allows for length
    #[value(alias = "none")]
    Raw,
    /// Divide by Σ|w|, so concentrated documents score higher
    L1,
    /// Divide by √Σw², so a score is the cosine
    L2,
}

impl Norm {
    /// All three, in the order in which they stand side by side.
    pub const ALL: [Self; 3] = [Self::Raw, Self::L1, Self::L2];

    /// The name in prose.
    pub fn label(self) -> &'static str {
        match self {
            Self::Raw => "raw",
            Self::L1 => "L1",
            Self::L2 => "L2",
        }
    }

    /// The divisor's printed form.
    pub fn printed(self) -> &'static str {
        match self {
            Self::Raw => "1",
            Self::L1 => "Σ|w|",
            Self::L2 => "√Σw²",
        }
    }
}

/// The two lengths of a raw vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lengths {
    /// Σ|w|
    pub l1: f64,
    /// √Σw²
    pub l2: f64,
}

impl Lengths {
    /// Measures a vector.
    pub fn of(weights: impl Iterator<Item = f64>) -> Self {
        let mut l1 = 0.0;
        let mut squares = 0.0;
        for weight in weights {
            l1 += weight.abs();
            squares += weight * weight;
        }
        Self {
            l1,
            l2: squares.sqrt(),
        }
    }

    /// What a norm divides by. It is 1 for a zero vector, which so stays zero.
    #[inline]
    pub fn divisor(self, norm: Norm) -> f64 {
        match norm {
            Norm::L1 if self.l1 > 0.0 => self.l1,
            Norm::L2 if self.l2 > 0.0 => self.l2,
            _ => 1.0,
        }
    }
}
