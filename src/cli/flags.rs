//! Values that the flags of several commands take.

use std::str::FromStr;

use crate::analysis::ALL;

/// The value of `--top`: a number of rows, or all of them.
#[derive(Clone, Copy, Debug)]
pub struct Top {
    rows: usize,
}

impl Top {
    /// The most rows to print.
    pub fn rows(self) -> usize {
        self.rows
    }
}

impl FromStr for Top {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "all" {
            return Ok(Self { rows: ALL });
        }
        match text.parse() {
            Ok(rows) if rows > 0 => Ok(Self { rows }),
            _ => Err("give a number from 1, or all"),
        }
    }
}

/// Parses the value of `--min-score`.
pub fn parse_score(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(score) if score.is_finite() => Ok(score),
        _ => Err("give a number such as 0.9"),
    }
}
