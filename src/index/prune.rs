//! Takes terms out of the vocabulary by how common they are.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use clap::Args;

use crate::base::Strings;

/// The steps that can make the vocabulary smaller, in the order that they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// `--min-length`
    MinLength,
    /// `--stop-words`
    StopWords,
    /// `--stem`, which merges terms
    Stem,
    /// `--min-df`
    MinDf,
    /// `--max-df`
    MaxDf,
    /// `--max-terms`
    MaxTerms,
    /// The explorer's what-if
    WhatIf,
}

impl Filter {
    /// Every filter.
    pub const ALL: [Self; 7] = [
        Self::MinLength,
        Self::StopWords,
        Self::Stem,
        Self::MinDf,
        Self::MaxDf,
        Self::MaxTerms,
        Self::WhatIf,
    ];

    /// The name by which users know it.
    pub fn flag(self) -> &'static str {
        match self {
            Self::MinLength => "--min-length",
            Self::StopWords => "--stop-words",
            Self::Stem => "--stem",
            Self::MinDf => "--min-df",
            Self::MaxDf => "--max-df",
            Self::MaxTerms => "--max-terms",
            Self::WhatIf => "what-if",
        }
    }
}

/// Limits on the vocabulary, applied after counting.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[command(next_help_heading = "Tokens")]
pub struct PruneOptions {
    /// Keep terms that at least this many documents hold: a count (2) or a share (5%)
    #[arg(long, value_name = "N|N%")]
    pub min_df: Option<Threshold>,
    /// Keep terms that at most this many documents hold
    #[arg(long, value_name = "N|N%")]
    pub max_df: Option<Threshold>,
    /// Keep the N terms with the highest counts
    #[arg(long, value_name = "N")]
    pub max_terms: Option<usize>,
    /// Terms that a what-if takes out.
    #[arg(skip)]
    pub dropped: Vec<String>,
}

/// A number of documents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Threshold {
    /// So many.
    Count(u64),
    /// So many billionths of a per cent. In floating point, 29% of 100 would be less than 29.
    Share(u64),
}

impl Threshold {
    const PER_CENT: u64 = 1_000_000_000;

    /// The smallest df that reaches it.
    pub fn ceiling(self, corpus_size: u64) -> u64 {
        self.documents(corpus_size, u128::div_ceil)
    }

    /// The largest df that does not pass it.
    pub fn floor(self, corpus_size: u64) -> u64 {
        self.documents(corpus_size, u128::div_euclid)
    }

    fn documents(self, corpus_size: u64, divide: fn(u128, u128) -> u128) -> u64 {
        match self {
            Self::Count(count) => count,
            Self::Share(share) => divide(
                u128::from(share) * u128::from(corpus_size),
                (100 * Self::PER_CENT).into(),
            ) as u64,
        }
    }
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = |number: &str| {
            number
                .trim()
                .parse::<f64>()
                .ok()
                .filter(|share| (0.0..=100.0).contains(share))
        };
        match text.strip_suffix('%') {
            Some(number) => share(number).map(|share| Self::Share((share * Self::PER_CENT as f64).round() as u64)),
            None => text.parse().ok().map(Self::Count),
        }
        .ok_or("give a count of documents such as 2, or a share such as 5% (0.8 in scikit-learn is 80%)")
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Count(count) => write!(formatter, "{count}"),
            Self::Share(share) => write!(formatter, "{}%", share as f64 / Self::PER_CENT as f64),
        }
    }
}

/// What the filters took, kept so that a user can ask where a word went.
#[derive(Debug, Default)]
pub(super) struct Removed {
    pub terms: Strings,
    pub filters: Vec<Filter>,
    pub counts: [usize; Filter::ALL.len()],
}

impl PruneOptions {
    /// For each term, the filter that removes it. `tallies` holds each term's df and total count.
    pub(super) fn verdicts(
        &self,
        terms: &Strings,
        tallies: &[(u64, u64)],
        corpus_size: u64,
    ) -> Vec<Option<Filter>> {
        let least = self.min_df.map_or(0, |limit| limit.ceiling(corpus_size));
        let most = self
            .max_df
            .map_or(u64::MAX, |limit| limit.floor(corpus_size));
        let by_df = |&(df, _): &(u64, u64)| {
            (df < least)
                .then_some(Filter::MinDf)
                .or((df > most).then_some(Filter::MaxDf))
        };
        let mut verdicts: Vec<Option<Filter>> = tallies.iter().map(by_df).collect();
        if let Some(most) = self.max_terms {
            let mut kept: Vec<usize> = (0..verdicts.len())
                .filter(|&term| verdicts[term].is_none())
                .collect();
            if most < kept.len() {
                kept.select_nth_unstable_by_key(most, |&term| (Reverse(tallies[term].1), term));
                kept[most..]
                    .iter()
                    .for_each(|&term| verdicts[term] = Some(Filter::MaxTerms));
            }
        }
        for term in self.dropped.iter().filter_map(|term| terms.search(term)) {
            verdicts[term].get_or_insert(Filter::WhatIf);
        }
        verdicts
    }
}
