//! The overview question.
