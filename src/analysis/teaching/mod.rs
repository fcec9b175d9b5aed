//! Worked arithmetic, exercises and the statistical laws of text.

#[cfg(test)]
pub mod arithmetic_check;
pub mod cosine;
pub mod exercise;
pub mod explain;
pub mod laws;
mod miscount;
pub mod plane;
pub mod query_score;
mod rounding;
pub mod what_if;
pub mod which;
pub mod working;
