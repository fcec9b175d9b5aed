//! The explorer.
//!
//! One loop takes keys, signals and finished jobs from one channel. After each, the screen on show *arranges* itself:
//! it asks for the answers that it needs and places panes that show them. Asking queues a job and never runs one,
//! and drawing only reads what was placed.

mod app;
mod chrome;
mod event_loop;
mod handout;
mod jobs;
mod keys;
mod overlays;
mod panes;
mod prompt;
mod roster;
mod screens;
mod session;
mod stage;
mod tables;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod workshop;

pub use event_loop::{Launch, run};
