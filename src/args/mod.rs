//! The args layer.
