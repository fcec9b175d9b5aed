//! The value of `--query`.

use std::io::{self, Read};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::analysis::search::query::{MAX_QUERY_BYTES, Query};
use crate::settings::Settings;

/// A query, or the place where it is to be read.
#[derive(Clone, Debug)]
pub enum QueryFlag {
    Typed(Query),
    Stdin,
}

impl FromStr for QueryFlag {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "-" => Ok(Self::Stdin),
            _ => Ok(Self::Typed(Query::parse(text)?)),
        }
    }
}

impl QueryFlag {
    pub fn read(&self) -> Result<Query> {
        match self {
            Self::Typed(query) => Ok(query.clone()),
            Self::Stdin => Query::parse(&read_stdin()?),
        }
    }
}

/// Fails if more than one thing is to come from stdin.
pub fn check_stdin(queries: &[QueryFlag], settings: &Settings) -> Result<()> {
    let from_stdin = queries
        .iter()
        .filter(|query| matches!(query, QueryFlag::Stdin))
        .count();
    ensure!(
        from_stdin + usize::from(settings.corpus.reads_stdin()) <= 1,
        "stdin can be read only once, so - can stand for the corpus or for one --query"
    );
    Ok(())
}

fn read_stdin() -> Result<String> {
    let mut bytes = Vec::new();
    let mut limited = io::stdin().lock().take(MAX_QUERY_BYTES as u64 + 1);
    limited
        .read_to_end(&mut bytes)
        .context("cannot read the query from stdin")?;
    ensure!(
        bytes.len() <= MAX_QUERY_BYTES,
        "the query on stdin is longer than 1 MB; shorten it"
    );
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !is_malformed,
        "the query on stdin is not UTF-8; save it in that encoding"
    );
    Ok(text.into_owned())
}
