//! The engine, commands and explorer behind `tfidf`.
//!
//! Data flows one way: a module imports only from the rows below its own.
//!
//! | Layer | Its job |
//! | --- | --- |
//! | [`args`] | arguments → settings |
//! | [`tui`], [`cli`] | show answers and take input |
//! | [`settings`], [`report`] | settings → a loaded model; rows → tables and files |
//! | [`analysis`] | one file per question, returning plain rows |
//! | [`weighting`] | TF, IDF, norms and presets |
//! | [`index`] | the vocabulary and the counts |
//! | [`corpus`], [`text`] | disk → named texts; text → terms |
//! | [`base`] | ids, progress and the like |

pub mod analysis;
pub mod args;
pub mod base;
pub mod cli;
pub mod corpus;
pub mod index;
pub mod report;
pub mod settings;
pub mod text;
pub mod tui;
pub mod weighting;
