//! Comparison of formulas: norms side by side, and evaluation against judged queries.

pub mod comparison;
pub mod evaluate;
pub mod grid;
pub mod nearest;
pub mod norms;
pub mod significance;
pub mod sklearn_call;
