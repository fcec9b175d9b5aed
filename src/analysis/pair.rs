//! The pair question.
