//! The weighting layer.
