//! The report's account of what was loaded and skipped, and under which settings.

use maud::{Markup, html};

use crate::analysis::Model;
use crate::analysis::describe::overview;
use crate::base::number::counted;
use crate::corpus::NoteKind;
use crate::output::{for_reading, safe, shortened};

/// The sizes and settings come first, so this only ever cuts a long list of skipped files.
const MOST_FACTS: usize = 120;
/// The characters kept of a value, and of the command.
const LONGEST_VALUE: usize = 300;
const LONGEST_COMMAND: usize = 10_000;

/// Says at the top of the page that not everything loaded cleanly, if that is so.
pub fn troubles(model: &Model) -> Markup {
    let notes = &model.corpus.load_notes;
    let skipped = notes.of_kind(NoteKind::Skipped).count();
    let warnings = notes.of_kind(NoteKind::Warning).count();
    html! {
        @if skipped > 0 { a href="#loading" { (counted(skipped, "file")) " skipped" } ". " }
        @if warnings > 0 { a href="#loading" { (counted(warnings, "warning")) } "." }
    }
}

pub fn section(model: &Model, command: &str) -> Markup {
    let facts = overview::facts(model);
    html! {
        p { "This page was made by tfidf " (env!("CARGO_PKG_VERSION")) ", with this command:" }
        pre { (safe(&shortened(command, LONGEST_COMMAND))) }
        table.facts {
            @for fact in facts.iter().take(MOST_FACTS) {
                tr {
                    th { (safe(&shortened(&fact.item, LONGEST_VALUE))) }
                    td { (shortened(&for_reading(&fact.value), LONGEST_VALUE)) }
                }
            }
        }
        @if facts.len() > MOST_FACTS {
            p { "The load notes go on for " (counted(facts.len() - MOST_FACTS, "line")) "; " code { "tfidf info" } " has them all." }
        }
    }
}
