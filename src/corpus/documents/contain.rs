//! Keeps a parser's panic to the one file that caused it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::{Result, anyhow};

thread_local!(static CONTAINING: Cell<bool> = const { Cell::new(false) });

/// Turns a panic in `parse` into an error, without a word on the terminal.
pub fn panics<T>(parse: impl FnOnce() -> Result<T>) -> Result<T> {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| {
        let announce = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CONTAINING.get() {
                announce(info);
            }
        }));
    });
    let outer = CONTAINING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parse));
    CONTAINING.set(outer);
    outcome.unwrap_or_else(|_| {
        Err(anyhow!(
            "damaged, or beyond this reader; export it again, or save it as text"
        ))
    })
}
