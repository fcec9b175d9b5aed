//! The terms question.
