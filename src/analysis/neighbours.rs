//! The neighbours question.
