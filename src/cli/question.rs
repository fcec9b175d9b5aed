//! The commands and their own flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Subcommand;

use crate::analysis::which::Typed;
use crate::analysis::{ALL, clusters};
use crate::report::matrix::MatrixFormat;

const STARTS: NonZeroUsize = NonZeroUsize::MIN.saturating_add(clusters::Search::STARTS - 1);

/// What a command asks.
#[derive(Clone, Debug, Subcommand)]
pub enum Question {
    /// Sizes, settings and the load report
    Info,
    /// Every document with its length and norms
    Docs {
        /// How many documents
        #[arg(long, value_name = "K|all", default_value = "all")]
        top: Top,
    },
    /// Every term with its count, df and IDF
    Vocab {
        /// How many terms, commonest first
        #[arg(long, value_name = "K|all", default_value = "all")]
        top: Top,
    },
    /// The heaviest terms of a document, or of each
    Terms {
        /// A name, a path, or a part of a name that only one document has
        #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
        doc: Option<String>,
        /// How many terms for each document
        #[arg(long, value_name = "K|all", default_value = "10")]
        top: Top,
    },
    /// The nearest neighbours of a document, or of each
    Similar {
        /// A name, a path, or a part of a name that only one document has
        #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
        doc: Option<String>,
        /// Leave out lower scores; 0.9 under L2 finds near-duplicates
        #[arg(long, value_name = "X", value_parser = score, default_value = "0", allow_negative_numbers = true)]
        min_score: f64,
        /// How many neighbours for each document
        #[arg(long, value_name = "K|all", default_value = "10")]
        top: Top,
    },
    /// Rank the documents against a query
    Search {
        /// The words to look for
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        query: String,
        /// How many documents
        #[arg(long, value_name = "K|all", default_value = "10")]
        top: Top,
    },
    /// A document's neighbours under raw, L1 and L2, side by side
    Compare {
        /// The document
        #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
        doc: String,
        /// How many neighbours under each norm
        #[arg(long, value_name = "K|all", default_value = "10")]
        top: Top,
    },
    /// What each norm does to the whole corpus's neighbours
    Norms {
        /// How many neighbours of each document are measured
        #[arg(long, value_name = "K|all", default_value = "10")]
        top: Top,
    },
    /// The shared terms that add up to a pair's score
    Why {
        /// One document
        #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
        doc: String,
        /// The other
        #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
        other: String,
        /// How many terms
        #[arg(long, value_name = "K|all", default_value = "all")]
        top: Top,
    },
    /// One weight, worked out step by step
    Explain {
        /// The document
        #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
        doc: String,
        /// The word or term
        #[arg(long, value_name = "TERM", allow_hyphen_values = true)]
        term: String,
    },
    /// The formulas that give a number
    Which {
        /// The document
        #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
        doc: String,
        /// The word or term
        #[arg(long, value_name = "TERM", allow_hyphen_values = true)]
        term: String,
        /// Your number, which is matched to the digits typed
        #[arg(long, value_name = "X", allow_hyphen_values = true)]
        value: Typed,
        /// How many formulas
        #[arg(long, value_name = "K|all", default_value = "all")]
        top: Top,
    },
    /// Each folder or label, with the terms that set it apart
    Groups {
        /// How many terms for each group
        #[arg(long, value_name = "K|all", default_value = "10")]
        top: Top,
    },
    /// Predict each document's group from its neighbours
    Classify {
        /// Only this document
        #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
        doc: Option<String>,
        /// Keep this group from voting, as if it had no label (repeatable)
        #[arg(long, value_name = "GROUP")]
        unlabelled: Vec<String>,
        /// How many neighbours vote
        #[arg(long, value_name = "K|all", default_value = "10")]
        top: Top,
    },
    /// Divide the corpus by spherical k-means
    Clusters {
        /// How many clusters
        #[arg(long, value_name = "K")]
        count: NonZeroUsize,
        /// How many fresh starts; the tightest wins
        #[arg(long, value_name = "N", default_value_t = STARTS)]
        starts: NonZeroUsize,
        /// The same seed gives the same clusters
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Write the weight matrix for SciPy, scikit-learn, Spark or a spreadsheet
    Export {
        /// A name ending in .npz, .mtx, .svm or .csv; the labels go to FILE.json
        #[arg(long, value_name = "FILE", value_parser = matrix_file)]
        output: PathBuf,
        /// Replace files that exist
        #[arg(long)]
        force: bool,
    },
}

/// A number of rows.
#[derive(Clone, Copy, Debug)]
pub struct Top(pub usize);

impl FromStr for Top {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = if text == "all" {
            Some(ALL)
        } else {
            text.parse().ok().filter(|&count| count > 0)
        };
        count.map(Self).ok_or("give a number from 1, or all")
    }
}

fn score(text: &str) -> Result<f64, &'static str> {
    text.parse::<f64>()
        .ok()
        .filter(|score| score.is_finite())
        .ok_or("give a number such as 0.9")
}

fn matrix_file(text: &str) -> anyhow::Result<PathBuf> {
    MatrixFormat::of(text.as_ref()).map(|_| text.into())
}
