//! The token options, applied live, with what each has removed.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::option_fields::{Change, FIELDS, OptionField};
use crate::analysis::Model;
use crate::answers::Answer;
use crate::base::TermId;
use crate::base::number::counted;
use crate::corpus::Edit;
use crate::text::Filter;
use crate::tui::input::{Action, Hint, Prompt, Purpose};
use crate::tui::layout::{
    ListPlacement, ReaderText, Reply, Screen, ScreenContext, columns, is_tall, is_wide, rows,
    sentence, tables,
};
use crate::tui::panes::{Marking, Panes, Table};
use crate::tui::state::Session;

const FIELDS_PANE: &str = "options";

/// Room for the longest flag, a value such as `whitespace`, and a count of removed terms.
const NARROW_WIDTH: u16 = 48;
/// The same with each flag's hint beside it.
const WIDE_WIDTH: u16 = NARROW_WIDTH + 40;
/// The list's two borders and its heading.
const FRAME_HEIGHT: u16 = 3;

pub struct Options;

/// A flag with its value.
struct OptionRow {
    field: &'static OptionField,
    value: String,
}

impl Screen for Options {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let has_room_for_hints = is_wide(area);
        let width = if has_room_for_hints {
            WIDE_WIDTH
        } else {
            NARROW_WIDTH
        };
        let [left, right] = columns(area, [Length(width), Fill(1)]);
        let [fields_area, terms_area, text_area] = if is_tall(area) {
            let [above, below] = rows(left, [Length(FIELDS.len() as u16 + FRAME_HEIGHT), Fill(1)]);
            [above, right, below]
        } else {
            let [above, below] = rows(right, [Fill(1); 2]);
            [left, above, below]
        };
        place_fields(context, fields_area, has_room_for_hints);
        let term = place_terms(context, terms_area);
        let doc = context.session.place.doc;
        let text = ReaderText::of(doc)
            .titled("What still counts")
            .marked(Marking::SharedWith(doc));
        context.reader("shaped text", text_area, text.highlighting(term));
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Action::Open.called("change"),
            Action::Pin.called("on or off"),
            Action::Document(1).hint(),
            Action::Undo.hint(),
        ]
    }

    fn help(&self) -> &'static str {
        "These options decide which terms a text has. They apply from the top down, and `removed` says how many \
         distinct terms each took out.\n\
         `Enter` changes a value, and `Space` turns it on or off. Each has the name of its flag.\n\
         `d` drops the term under the cursor in any list of terms, and `D` saves the dropped words as a stop list."
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        if panes.focus != FIELDS_PANE || !matches!(action, Action::Open | Action::Pin) {
            return Reply::Passed;
        }
        let Some(row) = panes.row(FIELDS_PANE) else {
            return Reply::Passed;
        };
        let field = &FIELDS[row];
        let value = (field.value)(&session.updater.requested.settings_with_dropped_terms());
        match field.change {
            Change::Cycle(cycle) => cycle(&mut session.updater.requested.settings),
            Change::Type { .. } if action == Action::Pin && !value.is_empty() => {
                set(field, "", session)
            }
            Change::Type { usual, .. } if action == Action::Pin && !usual.is_empty() => {
                set(field, usual, session)
            }
            Change::Type { usual, .. } => {
                let label = format!("{} (blank for off):", field.flag);
                let suggestion = if value.is_empty() { usual } else { &value };
                return Reply::Ask(
                    Prompt::new(label, suggestion, Purpose::Field(row)).suggesting(),
                );
            }
        }
        Reply::Taken
    }

    fn typed(&mut self, field: usize, text: &str, entered: bool, session: &mut Session) {
        if entered {
            set(&FIELDS[field], text.trim(), session);
        }
    }
}

/// Gives a field a typed value, or says why it cannot have it.
fn set(field: &OptionField, text: &str, session: &mut Session) {
    let Change::Type { set, .. } = field.change else {
        return;
    };
    let requested = &mut session.updater.requested;
    if field.filter == Some(Filter::DropTerm) {
        // The value stands for what `d` has dropped too.
        requested
            .edits
            .retain(|edit| !matches!(edit, Edit::DropTerm(_)));
    }
    if let Err(cause) = set(&mut requested.settings, text) {
        session.say(format!("{} is unchanged. {}", field.flag, sentence(&cause)));
    }
}

fn place_fields(context: &mut ScreenContext<'_>, area: Rect, has_room_for_hints: bool) {
    let model = context.model;
    let requested = &context.session.updater.requested;
    let settings = requested.settings_with_dropped_terms();
    let with_value = |field: &'static OptionField| OptionRow {
        field,
        value: (field.value)(&settings),
    };
    let title = format!(
        "Options · {}, {}",
        counted(model.index.terms().len(), "term"),
        counted(model.index.tokens(), "token")
    );
    let answer = Answer::new(model, FIELDS.iter().map(with_value).collect::<Vec<_>>())
        .text("option", "option", |_, row| row.field.flag.into())
        .text("value", "value", |_, row| match row.value.as_str() {
            "" => "off".into(),
            value => value.into(),
        })
        .count("removed", "removed", |model, row| {
            let filter = row.field.filter.filter(|_| !row.value.is_empty());
            filter.map(|filter| model.index.removed_count(filter))
        })
        .text("meaning", "", |_, row| row.field.hint.into());
    let table = Table::of(title, answer).show(&["option", "value", "removed"]);
    let table = if has_room_for_hints {
        table.show(&["meaning"]).prose("meaning")
    } else {
        table.remark(|_, row| Some(row.field.hint.into()))
    };
    context.small_table(ListPlacement::new(FIELDS_PANE, area), table.build());
}

/// Lists the document's terms, and returns the one under the cursor.
fn place_terms(context: &mut ScreenContext<'_>, area: Rect) -> Option<TermId> {
    let doc = context.session.place.doc;
    let terms = move |model: &Model| {
        tables::terms(model.name(doc), model, doc)
            .show(&["weight"])
            .bar("weight")
            .build()
    };
    let placement = ListPlacement::new("shaped terms", area).headless(true);
    context.table(placement, doc, terms).target().term
}
