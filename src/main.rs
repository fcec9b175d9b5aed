//! The `tfidf` program.

fn main() {}
