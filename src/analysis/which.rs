//! The which question.
