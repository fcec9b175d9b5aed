//! The recipe question.
