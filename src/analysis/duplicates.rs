//! The duplicates question.
