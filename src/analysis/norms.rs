//! The norms question.
