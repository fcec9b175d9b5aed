//! The corpus layer.
