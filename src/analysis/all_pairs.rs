//! The all_pairs question.
