//! The search question.
