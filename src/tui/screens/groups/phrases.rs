//! The key phrases of a set of documents, which the view of phrases lists in place of its terms.

use std::sync::Arc;

use anyhow::Result;
use ratatui::layout::Rect;

use crate::analysis::groups::distinctive;
use crate::analysis::phrases::{self, PhraseFinder};
use crate::analysis::{ALL, Model};
use crate::answers;
use crate::base::Progress;
use crate::tui::layout::{ListPlacement, NamedSet, ScreenContext, Subject};
use crate::tui::panes::{Panes, Table};
use crate::tui::screens::themes::{self, LISTED_PHRASES};

const PHRASES: &str = "phrases";

pub const HELP: &str = "\
A `key phrase` is a run of content words as the text writes it. Its `score` comes from how much more its words weigh inside the group than outside, and from how often it occurs.
Enter on a phrase shows it in context.";

pub fn place(context: &mut ScreenContext<'_>, area: Rect, set: Option<NamedSet>) {
    let key = set.as_ref().map(|set| set.key);
    let table = context.ask(key, move |model, progress| match set {
        Some(set) => list(model, &set, progress),
        None => Ok(Arc::default()),
    });
    let placement = ListPlacement::new(PHRASES, area).about(key);
    context.list(placement, &table.part(|table| table));
}

/// A query for the phrase under the cursor, if the list has the focus.
pub fn selected(panes: &Panes) -> Option<Subject> {
    let row: &answers::phrases::Row<Arc<str>> = panes.focused()?.selected()?;
    Some(Subject::Query(format!("\"{}\"", row.phrase.text)))
}

fn list(model: &Model, set: &NamedSet, progress: &Progress) -> Result<Arc<Table>> {
    phrases::ensure_possible(model)?;
    let finder = PhraseFinder::new(model);
    let mut rows = Vec::new();
    for profile in distinctive::profiles(model, vec![set.docs.to_vec()], ALL, progress)? {
        let found = finder.of_set(&profile, LISTED_PHRASES, progress)?;
        rows = answers::phrases::rows(Arc::from(set.name.as_str()), found);
    }

    let sampled = phrases::sample_remark(model, &set.name, &set.docs);
    let title = match sampled {
        Some(_) => format!("Key phrases of a sample of {}", set.name),
        None => format!("Key phrases of {}", set.name),
    };
    let answer = answers::phrases::of_groups(&finder, rows).with_remarks(sampled);
    Ok(themes::phrase_table(title, answer))
}
