//! The corpus's columns: groups by one, or keeps some of its values, and shows at once what sets the groups apart.

mod tables;

use std::sync::Arc;

use ratatui::layout::Rect;

use self::tables::{ColumnList, ValueList};
use crate::analysis::describe::column_values;
use crate::analysis::describe::columns::ColumnSummary;
use crate::corpus::{Column, Condition};
use crate::tui::input::{Action, Hint, Prompt, Purpose, with_usual_hints};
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
`f` asks for any condition, such as year>=1930 or text~war. `Space` on a column drops its conditions, and `u` \
undoes any of this.";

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
        let columns = Need::list_of(self.columns.size(|list| list.table.len));
        let [above, mut below] = fitted_rows(area, [columns, Need::UNLIMITED]);
        let table = self.columns.part(|list| &list.table);
        let pane = context.list(ListPlacement::new(COLUMNS, above), &table);
        if let Some(ColumnSummary { column, .. }) = pane.selected().cloned() {
            let width = if is_wide(area) {
                WIDE_VALUES_WIDTH
            } else {
                VALUES_WIDTH
            };
            let left;
            [left, below] = fitted_columns(below, [Need::cells(width), Need::UNLIMITED]);
            hold(&mut self.values, tables::ask_values(context, column.name()));
            let table = self.values.part(|list| &list.table);
            let subject = (column.name(), table.size(|table| table.len));
            context.list(ListPlacement::new(VALUES, left).about(subject), &table);
        }

        hold(&mut self.groups, tables::ask_groups(context));
        let placement = ListPlacement::new(GROUPS, below).about(context.model.grouping().key());
        context.list(placement, &self.groups.part(|table| table));
        self.is_on_values = context.panes.focus == VALUES;
    }

    fn hints(&self) -> Vec<Hint> {
        let [open, pin] = match self.is_on_values {
            true => ["keep only", "add or remove"],
            false => ["group", "keep all"],
        };
        with_usual_hints([
            Action::Open.called(open),
            Action::Pin.called(pin),
            Action::More(1).called("step"),
            Action::Pane(1).hint(),
            Action::Undo.hint(),
            Action::Find.called("condition"),
        ])
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        if action == Action::Find {
            let label = "Keep where (as text~war or year>=1930; blank keeps all):";
            return Reply::Ask(Prompt::new(label, "", Purpose::Field(0)));
        }
        if !matches!(action, Action::Open | Action::Pin | Action::More(_)) {
            return Reply::Passed;
        }
        let Some(ColumnSummary { column, .. }) = panes.selected(COLUMNS) else {
            return Reply::Refused("No column is selected.".into());
        };
        let name = column.name();
        match (action, panes.focus) {
            (Action::More(steps), _) => change_step(column, steps, session),
            (Action::Open, COLUMNS) => group_by(name, session),
            (Action::Pin, COLUMNS) => replace_conditions(name, Vec::new(), session),
            (_, VALUES) => self.keep(name, panes.row(VALUES), action == Action::Open, session),
            _ => Reply::Refused("Press 6 to look closer at the groups.".into()),
        }
    }

    fn typed(&mut self, _field: usize, text: &str, entered: bool, session: &mut Session) {
        let spec = &mut session.updater.requested;
        match text.parse::<Condition>() {
            _ if !entered => {}
            _ if text.trim().is_empty() && spec.selection().is_empty() => {}
            _ if text.trim().is_empty() => spec.select(Vec::new()),
            Ok(condition) => spec.select([spec.selection(), &[condition]].concat()),
            Err(cause) => session.say(format!("Nothing changed. {}", sentence(cause))),
        }
    }
}

impl Columns {
    /// Keeps one value `alone`, or else adds it to the kept ones or takes it from them.
    fn keep(&self, name: &str, index: Option<usize>, alone: bool, session: &mut Session) -> Reply {
        let tally = self.values.fresh().map(|list| &list.tally);
        let (Some(tally), Some(index)) = (tally, index) else {
            return Reply::Refused("The values are not ready yet.".into());
        };
        // While all are kept, Space starts a choice as Enter does.
        let starts_anew = alone || tally.entries.iter().all(|entry| entry.is_kept);
        let is_chosen =
            |&other: &usize| (other == index) != (tally.entries[other].is_kept && !starts_anew);
        let chosen: Vec<usize> = (0..tally.entries.len()).filter(is_chosen).collect();
        match tally.conditions_for(&chosen) {
            Ok(conditions) => replace_conditions(name, conditions, session),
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

/// Groups by a column, or as usual if the user has chosen that column already.
fn group_by(name: &str, session: &mut Session) -> Reply {
    let is_grouping = tables::is_grouped_by(&session.model().corpus, name);
    let spec = &mut session.updater.requested;
    if is_grouping && spec.group_column().is_none() {
        return Reply::Refused(format!("The documents are grouped by {name} already."));
    }
    spec.regroup((!is_grouping).then(|| name.to_owned()));
    Reply::Taken
}

/// Groups by a column in its next longer or shorter step. Before the shortest comes a group for each value.
fn change_step(column: &Column, by: isize, session: &mut Session) -> Reply {
    let name = column.name();
    let steps = column_values::steps(column);
    if steps.is_empty() {
        return Reply::Refused(format!(
            "There are no steps for {name}. They need a range of numbers or dates."
        ));
    }
    let spec = &mut session.updater.requested;
    // The list lags behind keys in quick succession, but the request does not.
    let step = spec
        .group_column()
        .and_then(|description| tables::step_of(description, name));
    let place = steps
        .iter()
        .position(|known| Some(known.as_str()) == step)
        .map_or(0, |index| index + 1);
    let next = match place.checked_add_signed(by) {
        Some(0) => None,
        Some(next) if next <= steps.len() => Some(steps[next - 1].as_str()),
        Some(_) => return Reply::Refused(format!("There is no longer step for {name}.")),
        None if step.is_some() => None,
        None => return Reply::Refused(format!("There is no shorter step for {name}.")),
    };
    spec.regroup(Some(column_values::description(name, next)));
    Reply::Taken
}

/// Puts these conditions in the place of those on a column.
fn replace_conditions(name: &str, conditions: Vec<Condition>, session: &mut Session) -> Reply {
    let mut selection = session.updater.requested.selection().to_vec();
    let corpus = &session.updater.built.read;
    selection.retain(|condition| tables::tested_column(condition, corpus).as_deref() != Some(name));
    selection.extend(conditions);
    if selection == session.updater.requested.selection() {
        return Reply::Refused("That would keep the same documents.".into());
    }
    session.updater.requested.select(selection);
    Reply::Taken
}
