//! The corpus's columns: groups by one, or keeps some of its values, and shows at once what sets the groups apart.

mod tables;

use std::sync::Arc;

use ratatui::layout::Rect;

use self::tables::{ColumnList, ColumnRow, ValueList};
use crate::analysis::describe::column_values;
use crate::corpus::Condition;
use crate::tui::input::{Action, Hint, Prompt, Purpose};
use crate::tui::layout::{
    ListPlacement, Need, Reply, Screen, ScreenContext, fitted_columns, fitted_rows, is_wide,
    sentence,
};
use crate::tui::panes::{Panes, Table};
use crate::tui::state::{JobResult, Session};

const COLUMNS: &str = "columns";
const VALUES: &str = "values";
const GROUPS: &str = "groups";

/// Room for a mark, a value such as `Democratic-Republican`, and a count. A wide screen adds a bar.
const VALUES_WIDTH: usize = 33;
const WIDE_VALUES_WIDTH: usize = 54;

const HELP: &str = "\
`Enter` on a column groups the documents by it, on every screen. `+` and `-` group numbers and dates in longer or \
shorter steps, such as decades or months.
Among the values, `Enter` keeps only the documents that have one, and `Space` adds or removes another. What is kept \
is then the corpus, with its own N and df.
`Enter` on the last row asks for any condition, such as year>=1930. `Space` on a column drops its conditions, and `u` \
undoes any of this.";

const NOT_READY: &str = "The list is not ready yet.";

/// A recount forgets every answer. The last ones are held here, so that the lists and their cursors stay in place.
#[derive(Default)]
pub struct Columns {
    columns: JobResult<ColumnList>,
    values: JobResult<ValueList>,
    groups: JobResult<Arc<Table>>,
    is_on_values: bool,
}

impl Screen for Columns {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let columns = tables::ask_columns(context, self.columns.value.clone());
        hold(&mut self.columns, columns);
        let count = self
            .columns
            .value
            .as_ref()
            .map_or(0, |list| list.rows.len());
        let [above, below] = fitted_rows(area, [Need::list_of(count), Need::UNLIMITED]);
        let values_width = if is_wide(area) {
            WIDE_VALUES_WIDTH
        } else {
            VALUES_WIDTH
        };
        let [left, right] = fitted_columns(below, [Need::cells(values_width), Need::UNLIMITED]);

        let table = self.columns.part(|list| &list.table);
        context.list(ListPlacement::new(COLUMNS, above), &table);
        let row = self.row(context.panes).cloned();
        if let Some(row) = &row {
            let values = tables::ask_values(context, row);
            hold(&mut self.values, values);
        }
        let subject = row.map(|row| row.description());
        let table = self.values.part(|list| &list.table);
        context.list(ListPlacement::new(VALUES, left).about(subject), &table);

        let groups = tables::ask_groups(context);
        hold(&mut self.groups, groups);
        let placement = ListPlacement::new(GROUPS, right).about(context.model.grouping().key());
        context.list(placement, &self.groups.part(|table| table));
        self.is_on_values = context.panes.focus == VALUES;
    }

    fn hints(&self) -> Vec<Hint> {
        let own = if self.is_on_values {
            [
                Action::Open.called("keep only"),
                Action::Pin.called("add or remove"),
            ]
        } else {
            [Action::Open.called("group"), Action::Pin.called("keep all")]
        };
        let mut hints = Vec::from(own);
        hints.push(Action::More(1).called("step"));
        hints.extend([Action::Pane(1), Action::Undo, Action::Filter].map(Action::hint));
        hints
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        if !matches!(action, Action::Open | Action::Pin | Action::More(_)) {
            return Reply::Passed;
        }
        let Some(row) = self.row(panes) else {
            return Reply::Refused(NOT_READY.into());
        };
        match (action, panes.focus) {
            (Action::More(steps), _) => change_step(row, steps, session),
            (Action::Open, COLUMNS) => group_by(row, session),
            (Action::Pin, COLUMNS) if row.conditions.is_empty() => {
                Reply::Refused(format!("Every value of {} is kept already.", row.name()))
            }
            (Action::Pin, COLUMNS) => replace_conditions(row, Vec::new(), session),
            (_, VALUES) => self.keep(row, panes.row(VALUES), action == Action::Open, session),
            _ => Reply::Refused("Press 6 to look closer at the groups.".into()),
        }
    }

    fn typed(&mut self, _field: usize, text: &str, entered: bool, session: &mut Session) {
        if !entered || text.trim().is_empty() {
            return;
        }
        match text.parse::<Condition>() {
            Ok(condition) => {
                let spec = &mut session.updater.requested;
                let mut selection = spec.selection().to_vec();
                selection.push(condition);
                spec.select(selection);
            }
            Err(cause) => session.say(format!("Nothing changed. {}", sentence(cause))),
        }
    }
}

impl Columns {
    /// The column under the cursor.
    fn row(&self, panes: &mut Panes) -> Option<&ColumnRow> {
        self.columns.value.as_ref()?.rows.get(panes.row(COLUMNS)?)
    }

    /// Keeps one value `alone`, or else adds it to the kept ones or takes it from them.
    fn keep(
        &self,
        row: &ColumnRow,
        index: Option<usize>,
        alone: bool,
        session: &mut Session,
    ) -> Reply {
        if row.column.is_none() {
            return ask_for_condition();
        }
        let tally = self.values.fresh().and_then(|list| list.tally.as_ref());
        let (Some(tally), Some(index)) = (tally, index) else {
            return Reply::Refused(NOT_READY.into());
        };
        // While all are kept, Space starts a choice as Enter does.
        let starts_anew = alone || tally.entries.iter().all(|entry| entry.is_kept);
        let is_chosen =
            |&other: &usize| (other == index) != (tally.entries[other].is_kept && !starts_anew);
        let chosen: Vec<usize> = (0..tally.entries.len()).filter(is_chosen).collect();
        match tally.conditions_for(&chosen) {
            Ok(conditions) => replace_conditions(row, conditions, session),
            Err(cause) => Reply::Refused(sentence(&cause.to_string())),
        }
    }
}

/// Takes a new answer, and keeps the old value until the new one has come.
fn hold<V>(held: &mut JobResult<V>, new: JobResult<V>) {
    if new.value.is_some() {
        *held = new;
    } else {
        held.state = new.state;
    }
}

fn ask_for_condition() -> Reply {
    let label = "Keep where (as in text~war or year>=1930):";
    Reply::Ask(Prompt::new(label, "", Purpose::Field(0)))
}

/// Groups by a column, or as usual if the user has chosen that column already.
fn group_by(row: &ColumnRow, session: &mut Session) -> Reply {
    if row.column.is_none() {
        return ask_for_condition();
    }
    let spec = &mut session.updater.requested;
    let is_chosen = row.is_grouping && spec.group_column().is_some();
    if row.is_grouping && !is_chosen {
        return Reply::Refused(format!(
            "The documents are grouped by {} already.",
            row.name()
        ));
    }
    spec.regroup((!is_chosen).then(|| row.name().to_owned()));
    Reply::Taken
}

/// Groups by a column in its next longer or shorter step. Before the shortest comes a group for each value.
fn change_step(row: &ColumnRow, by: isize, session: &mut Session) -> Reply {
    let name = row.name();
    if row.steps.is_empty() {
        return Reply::Refused(format!(
            "There are no steps for {name}. They need a range of numbers or dates."
        ));
    }
    let spec = &mut session.updater.requested;
    // The list lags behind keys in quick succession, but the request does not.
    let step = spec
        .group_column()
        .and_then(|description| tables::step_of(description, name));
    let place = row
        .steps
        .iter()
        .position(|known| Some(known.as_str()) == step)
        .map_or(0, |index| index + 1);
    let next = match place.checked_add_signed(by) {
        Some(0) => None,
        Some(next) if next <= row.steps.len() => Some(row.steps[next - 1].as_str()),
        Some(_) => return Reply::Refused(format!("There is no longer step for {name}.")),
        None if step.is_some() => None,
        None => return Reply::Refused(format!("There is no shorter step for {name}.")),
    };
    spec.regroup(Some(column_values::description(name, next)));
    Reply::Taken
}

/// Puts these conditions in the place of those on a column.
fn replace_conditions(row: &ColumnRow, conditions: Vec<Condition>, session: &mut Session) -> Reply {
    let mut selection = session.updater.requested.selection().to_vec();
    let corpus = &session.updater.built.read;
    selection.retain(|condition| !row.is_tested_by(condition, corpus));
    selection.extend(conditions);
    if selection == session.updater.requested.selection() {
        return Reply::Refused("That would keep the same documents.".into());
    }
    session.updater.requested.select(selection);
    Reply::Taken
}
