//! The clusters question.
