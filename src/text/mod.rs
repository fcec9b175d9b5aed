//! Text → terms, with the byte range that each came from.
//!
//! | Step | Where |
//! | --- | --- |
//! | Blank out quoted lines, and decode character references | `prepare`, with `quotes` |
//! | Find the words | `rules` defines them, with `tweets` and `identifiers`, and `scan` runs a rule quickly |
//! | Fold, replace, filter and stem one word | `analyzer`, with `fold`, `replacements`, `names` and `word_list` |
//! | Run these steps over a text, and make n-grams | `term_finder`, which fills a `lexicon` |
//! | Ask for the terms of one text | `terms` |
//! | Ask something about each word of many texts | `spelling_cache` |
//! | Match typed words against the corpus's | `wildcard` and `vocabulary_list` |

mod analyzer;
mod classes;
mod escape;
mod filter;
mod fold;
mod id_table;
mod identifiers;
mod languages;
mod lexicon;
mod links;
mod names;
mod ngrams;
mod options;
mod prepare;
mod quotes;
mod replacements;
mod rules;
mod scan;
mod spelled_size;
mod spelling_cache;
mod tags;
mod term_finder;
mod terms;
#[cfg(test)]
mod tests;
mod tweets;
mod unspaced;
mod vocabulary_list;
mod wildcard;
mod word_list;
mod word_table;

pub use analyzer::Analyzer;
pub use escape::escape_length;
pub use filter::Filter;
pub use languages::is_within_acronym;
pub use lexicon::{Lexicon, Role};
pub use ngrams::Ngrams;
pub use options::{TokenOptions, Tokens, WordKind};
pub use prepare::as_it_reads;
pub use spelling_cache::SpellingCache;
pub use term_finder::{Found, Occurrence, TermFinder, Token};
pub use wildcard::{STAR, Wildcard, WildcardMap, is_only_stars};
pub use word_list::WordLists;
pub use word_list::{StopList, stop_lists};
pub use word_table::WordTable;
