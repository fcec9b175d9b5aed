//! Sets of documents, each with its members and its distinctive terms.

use std::slice;
use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::phrases;
use crate::analysis::Model;
use crate::analysis::groups::distinctive;
use crate::analysis::similarity::duplicates::{self, DEFAULT_COSINE, DuplicateSet};
use crate::answers::{self, Answer, groups};
use crate::base::DocId;
use crate::base::number::counted;
use crate::tui::layout::tables::{self, DISTINCTIVE_TERMS};
use crate::tui::layout::{ListPlacement, NamedSet, ScreenContext, columns, is_wide, rows};
use crate::tui::panes::{Builder, Table};
use crate::tui::state::{JobResult, Session, on_own_thread_pool};

pub const GROUPS: &str = "groups";

/// A list's box and its row of headings.
const LIST_EXTRA_ROWS: usize = 3;
/// The height that the list of sets has for them until it is known how many there are.
const EXPECTED_SETS: usize = 5;

struct Sets {
    sets: Vec<NamedSet>,
    table: Arc<Table>,
}

impl Sets {
    fn of(table: Builder<groups::Row>) -> Self {
        let table = table.build();
        let set = |row: &groups::Row| NamedSet::new(&row.name, &row.profile.docs);
        let sets = table.rows().iter().map(set).collect();
        Self { sets, table }
    }
}

/// What is listed beside a set's members.
#[derive(Clone, Copy)]
pub enum Beside {
    Terms,
    Phrases,
}

/// Places the sets, and below them the members and terms of the one under the cursor, which it returns.
///
/// `members` makes the table of that set's documents, from its row and the row's index.
fn arrange(
    context: &mut ScreenContext<'_>,
    id: &'static str,
    area: Rect,
    sets: &JobResult<Sets>,
    beside: Beside,
    members: impl FnOnce(&Model, &groups::Row, usize) -> Arc<Table> + Send + 'static,
) -> Option<NamedSet> {
    let known = sets.value.as_ref();
    let height = (known.map_or(EXPECTED_SETS, |known| known.sets.len()) + LIST_EXTRA_ROWS)
        .min(usize::from(area.height / 2))
        .max(1 + LIST_EXTRA_ROWS);
    let [above, below] = rows(area, [Length(height as u16), Fill(1)]);
    let table = sets.part(|sets| &sets.table);
    let index = context.list(ListPlacement::new(id, above), &table).row();
    let set = known.and_then(|known| known.sets.get(index?)).cloned();

    let members_share = match beside {
        _ if is_wide(area) => 5,
        Beside::Terms => 6,
        Beside::Phrases => 3,
    };
    let [left, right] = columns(below, [Fill(members_share), Fill(5)]);
    let placement = |pane, area| ListPlacement::new(pane, area).about((id, index));
    let selected = move |table: &Table| table.rows::<groups::Row>().get(index?).cloned();
    context.table_after(
        placement("members", left),
        &table,
        index,
        move |model, table| {
            selected(table)
                .zip(index)
                .map(|(row, index)| members(model, &row, index))
                .unwrap_or_default()
        },
    );
    match beside {
        Beside::Terms => {
            let placement = placement("distinctive", right);
            context.table_after(placement, &table, index, move |model, table| {
                selected(table)
                    .map(|row| terms_table(model, &row))
                    .unwrap_or_default()
            });
        }
        // An older list of sets may name documents that are gone.
        Beside::Phrases => phrases::place(context, right, sets.fresh().and(set.clone())),
    }
    set
}

fn terms_table(model: &Model, row: &groups::Row) -> Arc<Table> {
    let terms = &row.profile.terms;
    let answer = Answer::new(model, terms.clone())
        .term(|term| term.term)
        .number("inside", "inside", |_, term| term.inside)
        .number("outside", "outside", |_, term| term.outside)
        .number("extra", "extra weight", |_, term| {
            term.inside - term.outside
        });
    Table::of(format!("Mean weight in {}", row.name), answer)
        .show(&["term", "inside", "outside"])
        .bar("extra")
        .footnote(tables::cap_note(terms.len(), DISTINCTIVE_TERMS))
        .empty("No term weighs more here than elsewhere.")
        .build()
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

/// The corpus's groups. `set_aside` names those that count as unlabelled.
pub fn groups(
    context: &mut ScreenContext<'_>,
    area: Rect,
    set_aside: &[String],
    beside: Beside,
) -> Option<NamedSet> {
    let filter = context.session.listing.filter.clone();
    let aside = set_aside.to_vec();
    let list = context.document_list;
    let sets = context.after(list, set_aside, move |model, list, progress| {
        let sets = filtered_and_groups(model, &filter, &list.docs);
        let members = sets.iter().map(|set| set.docs.to_vec()).collect();
        let profiles = distinctive::profiles(model, members, DISTINCTIVE_TERMS, progress)?;
        let profiled = sets.into_iter().zip(profiles);
        let rows = profiled.map(|(set, profile)| groups::Row::new(set.name, profile));
        let title = match counted(model.grouping().len(), "group") {
            groups if filter.is_empty() => groups,
            _ if model.grouping().is_empty() => "The filtered documents".into(),
            groups => format!("The filtered documents, and {groups}"),
        };
        let name = move |_: &Model, row: &groups::Row| match aside.contains(&row.name) {
            true => format!("{} (aside)", row.name),
            false => row.name.clone(),
        };
        let table = tables::groups(title, model, rows.collect());
        Ok(Sets::of(table.shown_as("group", name)))
    });
    arrange(context, GROUPS, area, &sets, beside, |model, row, _| {
        let answer = answers::docs::of(model, row.profile.docs.clone());
        Table::of(format!("Documents of {}", row.name), answer)
            .show(&["doc", "tokens"])
            .with_text(model, |&doc| doc)
            .build()
    })
}

pub fn duplicates(context: &mut ScreenContext<'_>, area: Rect) -> Option<NamedSet> {
    let found = context.ask_for_any_norm((), |model, progress| {
        on_own_thread_pool(|| duplicates::find(model, DEFAULT_COSINE, progress))
    });
    let sets = context.after(&found, (), |model, found, progress| {
        let members = found.iter().map(DuplicateSet::docs).collect();
        let mut rows = Vec::new();
        for profile in distinctive::profiles(model, members, DISTINCTIVE_TERMS, progress)? {
            rows.push(groups::Row::new(model.name(profile.docs[0]), profile));
        }
        let count = counted(rows.len(), "set");
        let title = format!("{count} of near-duplicates (cosine from {DEFAULT_COSINE})");
        let table = tables::groups(title, model, rows).heading("group", "first document");
        Ok(Sets::of(table.empty("No two documents are that alike.")))
    });
    let members = move |model: &Model, _: &groups::Row, index: usize| {
        let set = found.value.as_ref().and_then(|sets| sets.get(index));
        set.map_or_else(Arc::default, |set| duplicate_members(model, set, index))
    };
    arrange(context, "duplicates", area, &sets, Beside::Terms, members)
}

/// Has each member's cosine with the first, and makes Enter compare the two.
fn duplicate_members(model: &Model, set: &DuplicateSet, index: usize) -> Arc<Table> {
    let [first, second] = [0, 1].map(|place| set.members[place].id);
    let answer = answers::duplicates::of(model, slice::from_ref(set), index + 1);
    let partner = move |doc| if doc == first { second } else { first };
    Table::of(format!("Documents of {}", model.name(first)), answer)
        .show(&["doc", "cosine"])
        .shown_as("cosine", move |_, row| {
            (row.member.id != first).then_some(row.member.score)
        })
        .paired(move |row| partner(row.member.id))
        .with_text(model, |row| row.member.id)
        .build()
}
