//! The Python extension module, `tfidf_explorer._native`. The package beside this file wraps it.
//!
//! It converts values and nothing more: keywords become a command line in `keywords`, and the rest is the code that
//! the commands run.

mod corpus;
mod errors;
mod keywords;
mod texts;
mod threads;
mod vectorizer;

use std::ffi::OsString;

use pyo3::prelude::*;

use crate::args;
use crate::input::worker;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the `tfidf` command with these arguments, and returns its exit status.
#[pyfunction]
fn main(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| args::main(arguments))
}

/// Takes the command line that starts another process of the `tfidf` command, in which documents are parsed.
#[pyfunction]
fn enable_workers(program: Vec<OsString>) {
    worker::enable(program);
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(enable_workers, module)?)?;
    module.add_function(wrap_pyfunction!(keywords::commands, module)?)?;
    module.add_function(wrap_pyfunction!(keywords::corpus_keywords, module)?)?;
    module.add_function(wrap_pyfunction!(keywords::vectorizer_keywords, module)?)?;
    module.add_function(wrap_pyfunction!(keywords::explorer_flags, module)?)?;
    module.add_class::<keywords::Keyword>()?;
    module.add_class::<keywords::Method>()?;
    module.add_class::<corpus::Loaded>()?;
    module.add_class::<corpus::Answer>()?;
    module.add_class::<vectorizer::Fitted>()
}
