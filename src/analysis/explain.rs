//! The explain question.
