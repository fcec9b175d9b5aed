//! The terminal, and the loop that feeds the explorer with events.

mod event_loop;
mod loading;
mod terminal;

pub use event_loop::{Launch, run};
