//! The explorer.
//!
//! One loop takes keys, signals and finished jobs from one channel. After each, the screen on show *arranges* itself:
//! it asks for the answers that it needs and places panes that show them. Asking queues a job and never runs one,
//! and drawing only reads what was placed.

mod app;
mod input;
mod layout;
mod overlays;
mod panes;
mod runtime;
mod screens;
mod state;
#[cfg(test)]
mod tests;

pub use panes::theme::Theme;
pub use runtime::{Launch, run};
