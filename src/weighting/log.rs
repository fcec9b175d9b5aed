//! The base of every logarithm.

use clap::ValueEnum;

/// The base of every logarithm in a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum LogBase {
    /// Natural logarithms
    E,
    /// Binary logarithms
    #[value(name = "2")]
    Two,
    /// Common logarithms
    #[value(name = "10")]
    Ten,
}

impl LogBase {
    pub fn log(self, x: f64) -> f64 {
        match self {
            Self::E => x.ln(),
            Self::Two => x.log2(),
            Self::Ten => x.log10(),
        }
    }

    /// The function's name in a formula.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::E => "ln",
            Self::Two => "log2",
            Self::Ten => "log10",
        }
    }
}
