//! The tui layer.
