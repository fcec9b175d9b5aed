//! The vocabulary question.
