//! Values that the flags of several commands take.

use std::path::Path;
use std::str::FromStr;

use crate::analysis::ALL;
use crate::output::ensure_free;
use crate::settings::Settings;

/// The value of `--top`: a number of rows, or all of them.
#[derive(Clone, Copy, Debug)]
pub struct Top {
    rows: usize,
}

impl Top {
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

pub fn parse_score(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(score) if score.is_finite() => Ok(score),
        _ => Err("give a number such as 0.9"),
    }
}

/// Checks the value of `--output` early, before a large corpus has been read for nothing.
pub fn ensure_writable(path: &Path, force: bool, settings: &Settings) -> anyhow::Result<()> {
    settings.ensure_not_input(path, None)?;
    Ok(ensure_free(path, force)?)
}
