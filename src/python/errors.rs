//! Errors as Python exceptions, with keywords in the place of flags.

use std::io;
use std::sync::LazyLock;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use regex::{Captures, Regex};

use super::keywords::{is_flag, keyword_of};

/// An `OSError` of the right kind if the system refused something, and otherwise a `ValueError`.
pub fn to_python(error: anyhow::Error) -> PyErr {
    let message = match error.downcast_ref::<clap::Error>() {
        Some(usage) => without_usage(usage),
        None => format!("{error:#}"),
    };
    let message = with_keywords(&message);
    let mut causes = error.chain();
    match causes.find_map(|cause| cause.downcast_ref::<io::Error>()) {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None => PyValueError::new_err(message),
    }
}

/// The first paragraph of clap's message, since the rest is about the command line.
fn without_usage(error: &clap::Error) -> String {
    let rendered = error.render().to_string();
    let paragraph = rendered.split("\n\n").next().unwrap_or_default();
    let words = paragraph.trim_start_matches("error:").split_whitespace();
    words.collect::<Vec<_>>().join(" ")
}

/// Rewrites `--min-df`, and clap's `--min-df <N|N%>`, as `min_df`.
pub fn with_keywords(message: &str) -> String {
    static FLAG: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new("--([a-z0-9]+(?:-[a-z0-9]+)*)(?: <[^>]*>)?").ok());
    let rewritten = |found: &Captures<'_>| {
        if is_flag(&found[1]) {
            keyword_of(&found[1])
        } else {
            found[0].to_owned()
        }
    };
    match &*FLAG {
        Some(flag) => flag.replace_all(message, rewritten).into_owned(),
        None => message.to_owned(),
    }
}
