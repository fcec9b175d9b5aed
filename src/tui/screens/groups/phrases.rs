//! The key phrases of a set of documents, which the view of phrases lists in place of its terms.

use std::sync::Arc;

use crate::analysis::groups::distinctive;
use crate::analysis::phrases::{self, PhraseFinder};
use crate::analysis::{ALL, Model};
use crate::answers;
use crate::base::Progress;
use crate::tui::layout::{ListPlacement, NamedSet, ScreenContext, Subject};
use crate::tui::panes::Table;
use crate::tui::screens::themes::{self, LISTED_PHRASES};

pub const PHRASES: &str = "phrases";

pub const HELP: &str = "\
A `key phrase` is a run of content words as the text writes it. Its `score` comes from how much more its words weigh inside the group than outside, and from how often it occurs.
Enter on a phrase shows it in context.";

#[derive(Default)]
struct Listed {
    table: Arc<Table>,
    /// Each row's phrase.
    texts: Vec<String>,
}

/// Lists a set's phrases, and returns a query for the one under the cursor.
pub fn arrange(
    context: &mut ScreenContext<'_>,
    placement: ListPlacement,
    set: Option<NamedSet>,
) -> Option<Subject> {
    let key = set.as_ref().map(|set| set.key);
    let listed = context.ask(PHRASES, key, move |model, progress| match set {
        Some(set) => list(model, &set, progress),
        None => Ok(Listed::default()),
    });
    let pane = context.list(placement.about(key), &listed.part(|listed| &listed.table));
    let text = listed.fresh()?.texts.get(pane.list()?.row()?)?;
    Some(Subject::Query(format!("\"{text}\"")))
}

fn list(model: &Model, set: &NamedSet, progress: &Progress) -> anyhow::Result<Listed> {
    phrases::ensure_possible(model)?;
    let finder = PhraseFinder::new(model);
    let mut rows = Vec::new();
    for profile in distinctive::profiles(model, vec![set.docs.to_vec()], ALL, progress)? {
        let found = finder.of_set(&profile, LISTED_PHRASES, progress)?;
        rows = answers::phrases::rows(Arc::from(set.name.as_str()), found);
    }
    let texts = rows.iter().map(|row| row.phrase.text.clone()).collect();
    let sampled = phrases::sample_remark(model, &set.name, &set.docs);
    let source = if sampled.is_some() {
        "a sample of "
    } else {
        ""
    };
    let title = format!("Key phrases of {source}{}", set.name);
    let answer = answers::phrases::of_groups(&finder, rows).with_remarks(sampled);
    Ok(Listed {
        table: themes::phrase_table(title, answer),
        texts,
    })
}
