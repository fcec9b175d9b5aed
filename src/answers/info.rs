//! The sizes, the settings and the load notes.

use super::{Answer, Kind};
use crate::analysis::Model;
use crate::analysis::describe::overview::{self, Fact};

/// `command` is the one that opens the explorer with these settings.
pub fn of(model: &Model, command: String) -> Answer<Fact> {
    let mut facts = overview::facts(model);
    // The load notes can be many, and stay last.
    let before_notes = facts.len() - model.corpus.load_notes.notes.len();
    facts.insert(before_notes, Fact::new("command", command));
    Answer::new(model, facts)
        .text("item", "item", |_, fact| (&fact.item).into())
        .column("value", "value", Kind::Mixed, |_, fact| fact.value.clone())
}
