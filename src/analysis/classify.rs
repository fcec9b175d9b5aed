//! The classify question.
