//! Vocabulary pruning: `--min-df`, `--max-df`, `--max-terms` and `--drop-term`.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use clap::Args;

use super::vocabulary::Vocabulary;
use crate::base::Strings;
use crate::text::{Analyzer, Filter};

/// Limits on the vocabulary, applied after counting.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[command(next_help_heading = "Tokens")]
pub struct PruneOptions {
    /// Take this term out of the vocabulary (repeatable)
    #[arg(long, value_name = "TERM", allow_hyphen_values = true)]
    pub drop_term: Vec<String>,
    /// Keep terms that at least this many documents hold: a count (2) or a share (5%)
    #[arg(long, value_name = "N|N%")]
    pub min_df: Option<Threshold>,
    /// Keep terms that at most this many documents hold
    #[arg(long, value_name = "N|N%")]
    pub max_df: Option<Threshold>,
    /// Keep the N terms with the highest counts
    #[arg(long, value_name = "N")]
    pub max_terms: Option<usize>,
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
    /// A share is held in billionths of a per cent, so that it is compared with a count in whole numbers.
    const PER_CENT: u64 = 1_000_000_000;

    /// The smallest df that reaches it.
    pub fn ceiling(self, corpus_size: u64) -> u64 {
        self.documents(corpus_size, u128::div_ceil)
    }

    /// The largest df that does not pass it.
    pub fn floor(self, corpus_size: u64) -> u64 {
        self.documents(corpus_size, u128::div_euclid)
    }

    fn parse_share(number: &str) -> Option<Self> {
        let per_cent: f64 = number.trim().parse().ok()?;
        let share = (per_cent * Self::PER_CENT as f64).round() as u64;
        (0.0..=100.0)
            .contains(&per_cent)
            .then_some(Self::Share(share))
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
        let threshold = match text.strip_suffix('%') {
            Some(number) => Self::parse_share(number),
            None => text.parse().ok().map(Self::Count),
        };
        threshold.ok_or("give a count of documents such as 2, or a share such as 5% (0.8 in scikit-learn is 80%)")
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

impl PruneOptions {
    /// For each term, the first filter that removes it.
    pub(super) fn filters<'w>(
        &self,
        vocabulary: &Vocabulary,
        analyzer: &Analyzer,
        unstemmed: impl Iterator<Item = &'w str>,
        corpus_size: u64,
    ) -> Vec<Option<Filter>> {
        let mut filters = self.filters_by_name(&vocabulary.terms, analyzer, unstemmed);
        let least = self.min_df.map_or(0, |limit| limit.ceiling(corpus_size));
        let most = self
            .max_df
            .map_or(u64::MAX, |limit| limit.floor(corpus_size));
        for (term, filter) in filters.iter_mut().enumerate() {
            if vocabulary.df(term) < least {
                filter.get_or_insert(Filter::MinDf);
            } else if vocabulary.df(term) > most {
                filter.get_or_insert(Filter::MaxDf);
            }
        }
        if let Some(most) = self.max_terms {
            keep_commonest(most, vocabulary, &mut filters);
        }
        filters
    }

    /// The same for `--vocabulary` and `--drop-term` alone, which need no counts.
    pub(super) fn filters_by_name<'w>(
        &self,
        terms: &Strings,
        analyzer: &Analyzer,
        unstemmed: impl Iterator<Item = &'w str>,
    ) -> Vec<Option<Filter>> {
        let is_listed = analyzer.vocabulary_test(unstemmed);
        let mut filters: Vec<Option<Filter>> = terms
            .iter()
            .map(|term| (!is_listed(term)).then_some(Filter::Vocabulary))
            .collect();
        for typed in &self.drop_term {
            for term in named_terms(typed, terms, analyzer) {
                filters[term].get_or_insert(Filter::DropTerm);
            }
        }
        filters
    }
}

/// The term that is spelled exactly so, or else those that the token options make of the typed text.
fn named_terms(typed: &str, terms: &Strings, analyzer: &Analyzer) -> Vec<usize> {
    if let Some(term) = terms.search(typed) {
        return vec![term];
    }
    let listed = analyzer.listed_terms(typed);
    listed
        .iter()
        .filter_map(|term| terms.search(term))
        .collect()
}

fn keep_commonest(most: usize, vocabulary: &Vocabulary, filters: &mut [Option<Filter>]) {
    let mut kept: Vec<usize> = (0..filters.len())
        .filter(|&term| filters[term].is_none())
        .collect();
    if kept.len() <= most {
        return;
    }
    kept.select_nth_unstable_by_key(most, |&term| {
        (Reverse(vocabulary.tallies[term].total), term)
    });
    for &term in &kept[most..] {
        filters[term] = Some(Filter::MaxTerms);
    }
}
