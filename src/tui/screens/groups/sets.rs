//! Sets of documents, each with its members and its distinctive terms.

use std::slice;
use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::phrases;
use crate::analysis::Model;
use crate::analysis::groups::distinctive;
use crate::analysis::similarity::duplicates::{self, DEFAULT_COSINE, DuplicateSet};
use crate::analysis::similarity::pair;
use crate::answers::{self, groups};
use crate::base::DocId;
use crate::base::number::counted;
use crate::corpus::GroupId;
use crate::tui::layout::{ListPlacement, NamedSet, ScreenContext, Subject, columns, is_wide, rows};
use crate::tui::panes::Table;
use crate::tui::state::{JobResult, Session, on_own_thread_pool};

pub const GROUPS: &str = "groups";

/// The distinctive terms that are kept for a set, and those that its row names, which fill a wide terminal.
const TERMS: usize = 50;
const TERMS_IN_ROW: usize = 20;
/// An export names as many as the command does by default.
const EXPORTED_TERMS: usize = 10;

/// A list's box and its row of headings.
const LIST_EXTRA_ROWS: usize = 3;
/// The height that the list of sets has for them until it is known how many there are.
const EXPECTED_SETS: usize = 5;

struct Sets {
    sets: Vec<NamedSet>,
    rows: Arc<Vec<groups::Row>>,
    table: Arc<Table>,
}

/// The words around a list of sets.
#[derive(Default)]
struct Captions {
    title: String,
    heading: &'static str,
    /// Why there are no sets.
    empty: &'static str,
    /// The names of the groups that count as unlabelled.
    set_aside: Vec<String>,
}

struct Details {
    members: Arc<Table>,
    terms: Arc<Table>,
}

impl Sets {
    fn new(model: &Model, captions: Captions, rows: Vec<groups::Row>) -> Self {
        let answer = groups::of(model, rows, EXPORTED_TERMS);
        let rows = answer.rows.clone();
        let table = Table::of_answer(captions.title, answer)
            .show(&["group"])
            .heading(captions.heading)
            .shown_as(move |_, row| {
                let is_aside = captions.set_aside.contains(&row.name);
                row.name.clone() + if is_aside { " (aside)" } else { "" }
            })
            .show(&["documents", "terms"])
            .shown_as(telling_words)
            .empty(captions.empty);
        let set = |row: &groups::Row| NamedSet::new(&row.name, &row.profile.docs);
        Self {
            sets: rows.iter().map(set).collect(),
            rows,
            table: table.build(),
        }
    }
}

/// A set's distinctive terms for a reader: without those that most pairs of documents share, unless that leaves none.
fn telling_words(model: &Model, row: &groups::Row) -> String {
    let terms = row.profile.terms.iter().map(|distinctive| distinctive.term);
    let telling = terms.filter(|&term| !pair::is_shared_by_most_pairs(model, term));
    let mut words: Vec<&str> = telling
        .take(TERMS_IN_ROW)
        .map(|term| model.word(term))
        .collect();
    if words.is_empty() {
        words = row.profile.words(model, TERMS_IN_ROW);
    }
    words.join(", ")
}

/// The set whose members are to be listed.
struct SelectedSet<'a> {
    /// Its place in the list of sets.
    index: usize,
    title: String,
    docs: &'a [DocId],
}

/// What is listed beside a set's members.
pub enum Beside<'a> {
    Terms,
    /// This gets a query for the phrase under the cursor.
    Phrases(&'a mut Option<Subject>),
}

/// Places the sets, and below them the members and terms of the one under the cursor, which it returns.
///
/// `members` makes the table of that set's documents.
fn arrange(
    context: &mut ScreenContext<'_>,
    id: &'static str,
    area: Rect,
    sets: &JobResult<Sets>,
    beside: Beside<'_>,
    members: impl FnOnce(&Model, SelectedSet<'_>) -> Arc<Table> + Send + 'static,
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

    let details = context.after(sets, id, selected, move |model, sets, _| {
        let Some(index) = selected.filter(|&index| index < sets.rows.len()) else {
            return Ok(Details {
                members: Arc::default(),
                terms: Arc::default(),
            });
        };
        let row = &sets.rows[index];
        let title = format!("Documents of {}", row.name);
        let docs = &row.profile.docs;
        Ok(Details {
            members: members(model, SelectedSet { index, title, docs }),
            terms: terms_table(model, row),
        })
    });
    let members_share = match beside {
        _ if is_wide(area) => 5,
        Beside::Terms => 6,
        Beside::Phrases(_) => 3,
    };
    let [left, right] = columns(below, [Fill(members_share), Fill(5)]);
    let placement = ListPlacement::new("members", left).about((id, selected));
    context.list(placement, &details.part(|details| &details.members));
    let set = sets
        .value
        .as_ref()
        .and_then(|sets| sets.sets.get(selected?))
        .cloned();
    match beside {
        Beside::Terms => {
            let placement = ListPlacement::new("distinctive", right).about((id, selected));
            context.list(placement, &details.part(|details| &details.terms));
        }
        Beside::Phrases(query) => {
            // An older list of sets may name documents that are gone.
            let fresh = set.clone().filter(|_| sets.fresh().is_some());
            *query = phrases::arrange(context, ListPlacement::new(phrases::PHRASES, right), fresh);
        }
    }
    set
}

fn terms_table(model: &Model, row: &groups::Row) -> Arc<Table> {
    let title = format!("Mean weight in {}", row.name);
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

/// The corpus's groups.
pub fn groups(
    context: &mut ScreenContext<'_>,
    area: Rect,
    set_aside: &[GroupId],
    beside: Beside<'_>,
) -> Option<NamedSet> {
    let sets = ask_groups(context, set_aside);
    arrange(context, GROUPS, area, &sets, beside, plain_members)
}

fn ask_groups(context: &mut ScreenContext<'_>, set_aside: &[GroupId]) -> JobResult<Sets> {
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
            let profiled = sets.into_iter().zip(profiles);
            let rows = profiled.map(|(set, profile)| groups::Row::new(set.name, profile));
            let group_count = model.grouping().len();
            let name = |&group: &GroupId| model.grouping().name(group).to_owned();
            let title = match counted(group_count, "group") {
                groups if filter.is_empty() => groups,
                _ if group_count == 0 => "The filtered documents".into(),
                groups => format!("The filtered documents, and {groups}"),
            };
            let captions = Captions {
                title,
                heading: "group",
                set_aside: set_aside.iter().map(name).collect(),
                ..Captions::default()
            };
            Ok(Sets::new(model, captions, rows.collect()))
        },
    )
}

fn plain_members(model: &Model, set: SelectedSet<'_>) -> Arc<Table> {
    Table::of_answer(set.title, answers::docs::of(model, set.docs.to_vec()))
        .show(&["doc", "tokens"])
        .with_text(model, |&doc| doc)
        .build()
}

pub fn duplicates(context: &mut ScreenContext<'_>, area: Rect) -> Option<NamedSet> {
    let found = context.ask_for_any_norm("duplicates", (), |model, progress| {
        on_own_thread_pool(|| duplicates::find(model, DEFAULT_COSINE, progress))
    });
    let sets = context.after(&found, "duplicate list", (), |model, found, progress| {
        let members = found.iter().map(DuplicateSet::docs).collect();
        let mut rows = Vec::new();
        for profile in distinctive::profiles(model, members, TERMS, progress)? {
            rows.push(groups::Row::new(model.name(profile.docs[0]), profile));
        }
        let captions = Captions {
            title: format!(
                "{} of near-duplicates (cosine from {DEFAULT_COSINE})",
                counted(rows.len(), "set")
            ),
            heading: "first document",
            empty: "No two documents are that alike.",
            ..Captions::default()
        };
        Ok(Sets::new(model, captions, rows))
    });
    let known = found.value.clone();
    arrange(
        context,
        "duplicates",
        area,
        &sets,
        Beside::Terms,
        move |model, set| match known.as_ref().and_then(|sets| sets.get(set.index)) {
            Some(found) => duplicate_members(model, set, found),
            None => plain_members(model, set),
        },
    )
}

/// Has each member's cosine with the first, and makes Enter compare the two.
fn duplicate_members(model: &Model, set: SelectedSet<'_>, found: &DuplicateSet) -> Arc<Table> {
    let first = found.members[0].id;
    let second = found.members[1].id;
    let answer = answers::duplicates::of(model, slice::from_ref(found), set.index + 1);
    Table::of_answer(set.title, answer)
        .show(&["doc", "cosine"])
        .shown_as(move |_, row| (row.member.id != first).then_some(row.member.score))
        .paired(move |row| {
            if row.member.id == first {
                second
            } else {
                first
            }
        })
        .with_text(model, |row| row.member.id)
        .build()
}
