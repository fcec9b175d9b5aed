//! Sets of documents, each with its members and its distinctive terms.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::predictions::{Predictions, Verdict, score_cell, score_heading};
use crate::analysis::Model;
use crate::analysis::groups::clusters::Search;
use crate::analysis::groups::distinctive::{self, Profile};
use crate::analysis::similarity::duplicates::{self, DEFAULT_COSINE, DuplicateSet};
use crate::base::number::counted;
use crate::base::{DocId, Id};
use crate::corpus::GroupId;
use crate::tui::layout::concordance::NamedSet;
use crate::tui::layout::context::{ListPlacement, ScreenContext, columns, is_wide, rows};
use crate::tui::layout::tables;
use crate::tui::panes::{Builder, Table};
use crate::tui::state::jobs::{Answer, on_own_thread_pool};
use crate::tui::state::session::Session;

pub const GROUPS: &str = "groups";

/// The distinctive terms that are kept for a set, and those that its row names, which fill a wide terminal.
const TERMS: usize = 50;
const TERMS_IN_ROW: usize = 20;

/// A list's box and its row of headings.
const LIST_EXTRA_ROWS: usize = 3;
/// The height that the list of sets has for them until it is known how many there are.
const EXPECTED_SETS: usize = 5;

/// One row of the list of sets.
struct SetRow {
    set: NamedSet,
    /// The name, with any remark on it.
    label: String,
    profile: Profile,
}

struct Sets {
    rows: Vec<Arc<SetRow>>,
    table: Arc<Table>,
}

/// The words around a list of sets.
#[derive(Default)]
struct Captions {
    title: String,
    heading: &'static str,
    /// Why there are no sets.
    empty: &'static str,
}

struct Details {
    members: Arc<Table>,
    terms: Arc<Table>,
}

impl SetRow {
    fn new(name: String, profile: Profile) -> Self {
        Self {
            set: NamedSet::new(&name, &profile.docs),
            label: name,
            profile,
        }
    }
}

impl Sets {
    fn new(model: &Model, captions: Captions, rows: Vec<SetRow>) -> Self {
        let rows: Vec<Arc<SetRow>> = rows.into_iter().map(Arc::new).collect();
        let table = Table::of(captions.title, model, rows.clone())
            .text(captions.heading, |_, row| row.label.clone())
            .number("docs", |_, row| row.set.docs.len())
            .prose("what sets it apart", |model, row| {
                row.profile.words(model, TERMS_IN_ROW).join(", ")
            })
            .empty(captions.empty);
        Self {
            rows,
            table: table.build(),
        }
    }
}

/// Places the sets, and below them the members and terms of the one under the cursor, which it returns.
///
/// `describe` adds columns to the members of the set with some number. `key` stands for what it reads.
fn arrange(
    context: &mut ScreenContext<'_>,
    id: &'static str,
    area: Rect,
    sets: &Answer<Sets>,
    key: u64,
    describe: impl FnOnce(Builder<DocId>, usize) -> Builder<DocId> + Send + 'static,
) -> Option<NamedSet> {
    let count = sets
        .value
        .as_ref()
        .map_or(EXPECTED_SETS, |sets| sets.rows.len());
    let height = (count + LIST_EXTRA_ROWS)
        .min(usize::from(area.height / 2))
        .max(1 + LIST_EXTRA_ROWS);
    let [above, below] = rows(area, [Length(height as u16), Fill(1)]);
    let pane = context.list(
        ListPlacement::new(id, above),
        &sets.part(|sets| &sets.table),
    );
    let selected = pane.list().and_then(|list| list.row());

    let details = context.after(sets, id, (selected, key), move |model, sets, _| {
        let Some(number) = selected.filter(|&number| number < sets.rows.len()) else {
            return Ok(Details {
                members: Arc::default(),
                terms: Arc::default(),
            });
        };
        let row = &sets.rows[number];
        let title = format!("Documents of {}", row.label);
        let members =
            Table::of(title, model, row.profile.docs.clone()).name("document", |&doc| doc);
        Ok(Details {
            members: tables::with_text(describe(members, number), model, |&doc| doc).build(),
            terms: terms_table(model, row),
        })
    });
    let members_share = if is_wide(area) { 5 } else { 6 };
    let [left, right] = columns(below, [Fill(members_share), Fill(5)]);
    let placement = ListPlacement::new("members", left).about((id, selected));
    context.list(placement, &details.part(|details| &details.members));
    let placement = ListPlacement::new("distinctive", right).about((id, selected));
    context.list(placement, &details.part(|details| &details.terms));
    Some(sets.value.as_ref()?.rows.get(selected?)?.set.clone())
}

fn terms_table(model: &Model, row: &SetRow) -> Arc<Table> {
    let title = format!("Mean weight in {}", row.label);
    let mut table = Table::of(title, model, row.profile.terms.clone())
        .term(|term| term.term)
        .number("inside", |_, term| term.inside)
        .number("outside", |_, term| term.outside)
        .bar(|term| term.inside - term.outside)
        .empty("No term weighs more here than elsewhere.");
    if row.profile.terms.len() == TERMS {
        table = table.footnote(format!("the top {TERMS}"));
    }
    table.build()
}

/// Whether there are groups, or a filter that stands in for one.
pub fn has_sets(session: &Session) -> bool {
    !session.model().grouping().is_empty() || !session.listing.filter.is_empty()
}

/// The documents that pass the filter, if there is one, and then each group.
pub fn filtered_and_groups(model: &Model, filter: &str, filtered: &[DocId]) -> Vec<NamedSet> {
    let mut sets = Vec::new();
    if !filter.is_empty() {
        sets.push(NamedSet::new(format!("/{filter}"), filtered));
    }
    let grouping = model.grouping();
    for (name, members) in grouping.names().iter().zip(grouping.members()) {
        sets.push(NamedSet::new(name, &members));
    }
    sets
}

/// The corpus's groups, with what was predicted for their members if that is known.
pub fn groups(
    context: &mut ScreenContext<'_>,
    area: Rect,
    predictions: Option<&Answer<Predictions>>,
    set_aside: &[GroupId],
) -> Option<NamedSet> {
    let sets = ask_groups(context, set_aside);
    let fresh = predictions.filter(|answer| answer.fresh().is_some());
    let key = fresh.map_or(0, |answer| answer.stamp);
    let known = fresh.and_then(|answer| answer.value.clone());
    arrange(
        context,
        GROUPS,
        area,
        &sets,
        key,
        move |members, _| match known {
            Some(predictions) => with_predictions(members, predictions),
            None => members.number("tokens", |model, &doc| model.tokens(doc)),
        },
    )
}

fn ask_groups(context: &mut ScreenContext<'_>, set_aside: &[GroupId]) -> Answer<Sets> {
    let filter = context.session.listing.filter.clone();
    let key = (set_aside, context.model.grouping().key());
    let set_aside = set_aside.to_vec();
    context.after(
        context.document_list,
        GROUPS,
        key,
        move |model, list, progress| {
            let sets = filtered_and_groups(model, &filter, &list.docs);
            let members = sets.iter().map(|set| set.docs.to_vec()).collect();
            let profiles = distinctive::profiles(model, members, TERMS, progress)?;
            let mut rows = Vec::new();
            for (set, profile) in sets.into_iter().zip(profiles) {
                rows.push(SetRow {
                    label: set.name.clone(),
                    set,
                    profile,
                });
            }
            let group_count = model.grouping().len();
            let first_group = rows.len() - group_count;
            for group in set_aside {
                rows[first_group + group as usize].label += " (aside)";
            }
            let title = match counted(group_count, "group") {
                groups if filter.is_empty() => groups,
                _ if group_count == 0 => "The filtered documents".into(),
                groups => format!("The filtered documents, and {groups}"),
            };
            Ok(Sets::new(
                model,
                Captions {
                    title,
                    heading: "group",
                    ..Captions::default()
                },
                rows,
            ))
        },
    )
}

fn with_predictions(members: Builder<DocId>, predictions: Arc<Predictions>) -> Builder<DocId> {
    let heading = score_heading(predictions.classifier.method);
    let scores = predictions.clone();
    members
        .text("predicted", move |model, &doc| {
            match predictions.verdict(doc, model.norm()) {
                Verdict::Predicted(prediction) => model.grouping().name(prediction.group).into(),
                Verdict::NoEvidence => "(no evidence)".into(),
                Verdict::NotSampled => "(not sampled)".into(),
            }
        })
        .number(heading, move |model, &doc| {
            match scores.verdict(doc, model.norm()) {
                Verdict::Predicted(prediction) => Some(score_cell(prediction)),
                Verdict::NoEvidence | Verdict::NotSampled => None,
            }
        })
}

pub fn clusters(context: &mut ScreenContext<'_>, area: Rect) -> Option<NamedSet> {
    let weights_key = context.session.updater.weights_key();
    let found = context
        .session
        .listing
        .ask_clusters(context.jobs, context.model, weights_key);
    let sets = context.after(&found, "cluster list", (), |model, found, _| {
        let mut rows = Vec::new();
        for (index, profile) in found.clusters.iter().enumerate() {
            rows.push(SetRow::new(
                format!("cluster {}", index + 1),
                profile.clone(),
            ));
        }
        let mut title = format!("{} by spherical k-means", counted(rows.len(), "cluster"));
        if let Some(caveat) = Search::suited_to(model).caveat() {
            title = format!("{title}, {caveat}");
        }
        Ok(Sets::new(
            model,
            Captions {
                title,
                heading: "name",
                ..Captions::default()
            },
            rows,
        ))
    });
    let clustering = found.value.clone();
    arrange(context, "clusters", area, &sets, 0, move |members, _| {
        let cosine = move |&doc: &DocId| {
            let place = clustering
                .as_ref()
                .and_then(|found| found.places[doc.index()]);
            place.map_or(0.0, |member| member.cosine)
        };
        let size = cosine.clone();
        members
            .number("to centre", move |_, doc| cosine(doc))
            .bar(size)
    })
}

pub fn duplicates(context: &mut ScreenContext<'_>, area: Rect) -> Option<NamedSet> {
    let found = context.ask_for_any_norm("duplicates", (), |model, progress| {
        on_own_thread_pool(|| duplicates::find(model, DEFAULT_COSINE, progress))
    });
    let sets = context.after(&found, "duplicate list", (), |model, found, progress| {
        let members = found.iter().map(DuplicateSet::docs).collect();
        let mut rows = Vec::new();
        for profile in distinctive::profiles(model, members, TERMS, progress)? {
            rows.push(SetRow::new(model.name(profile.docs[0]).into(), profile));
        }
        let captions = Captions {
            title: format!(
                "{} of near-duplicates (cosine from {DEFAULT_COSINE})",
                counted(rows.len(), "set")
            ),
            heading: "first document",
            empty: "No two documents are that alike.",
        };
        Ok(Sets::new(model, captions, rows))
    });
    let known = found.value.clone();
    arrange(
        context,
        "duplicates",
        area,
        &sets,
        0,
        move |members, number| match known.as_ref().and_then(|sets| sets.get(number)) {
            Some(set) => with_cosines(members, set.clone()),
            None => members,
        },
    )
}

/// Adds each member's cosine with the first, and makes Enter compare the two.
fn with_cosines(members: Builder<DocId>, set: DuplicateSet) -> Builder<DocId> {
    let first = set.members[0].id;
    let second = set.members[1].id;
    let cosine = move |doc: DocId| {
        let position = set
            .members
            .binary_search_by_key(&doc, |member| member.id)
            .ok()?;
        (doc != first).then(|| set.members[position].score)
    };
    members
        .number("cosine", move |_, &doc| cosine(doc))
        .paired(move |&doc| if doc == first { second } else { first })
}
