//! The report's sets of near-duplicates.

use std::slice;

use anyhow::Result;
use maud::{Markup, html};

use super::table;
use crate::analysis::Model;
use crate::analysis::similarity::duplicates::{self, DEFAULT_COSINE, DuplicateSet};
use crate::answers;
use crate::base::Progress;
use crate::base::number::{counted, grouped};
use crate::output::safe;
use crate::text::as_it_reads;

/// The page gives examples, and leaves the whole list to `tfidf duplicates`.
const MOST_SETS: usize = 20;
const MOST_MEMBERS: usize = 5;
/// The bytes shown of a set's first text.
const EXCERPT: usize = 200;

pub fn section(model: &Model, progress: &Progress) -> Result<Markup> {
    let sets = duplicates::find(model, DEFAULT_COSINE, progress)?;
    if sets.is_empty() {
        return Ok(html! { p { (answers::duplicates::why_none(DEFAULT_COSINE)) } });
    }
    let members: usize = sets.iter().map(|set| set.members.len()).sum();
    Ok(html! {
        p {
            "Cosines of " (DEFAULT_COSINE) " or more link " (counted(members, "document")) " into "
            (counted(sets.len(), "set")) ". Each cosine below is with the first document of its set."
            @if sets.len() > MOST_SETS {
                " Only the " (MOST_SETS) " largest sets are shown; " code { "tfidf duplicates" } " lists them all."
            }
        }
        div.cards { @for set in sets.iter().take(MOST_SETS) { (card(model, set)) } }
    })
}

fn card(model: &Model, set: &DuplicateSet) -> Markup {
    let text = set
        .members
        .first()
        .map_or("", |first| model.corpus.text(first.id).trim());
    let excerpt = &text[..text.floor_char_boundary(EXCERPT)];
    let members = answers::duplicates::of(model, slice::from_ref(set), 1);
    html! {
        article {
            h3 { (counted(set.members.len(), "document")) }
            @if !text.is_empty() {
                blockquote { p dir="auto" { (safe(&as_it_reads(excerpt))) @if excerpt.len() < text.len() { " …" } } }
            }
            table { (table::rows(&members, &["doc", "cosine"], MOST_MEMBERS)) }
            @if set.members.len() > MOST_MEMBERS {
                small { "and " (grouped((set.members.len() - MOST_MEMBERS) as u64)) " more" }
            }
        }
    }
}
