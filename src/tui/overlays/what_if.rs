//! Edits the corpus in memory, and shows what moved.

use std::sync::Arc;

use clap::ValueEnum;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::analysis::teaching::what_if::{self, Move};
use crate::answers::{Answer, Kind};
use crate::base::number::readable;
use crate::base::{Choice, Value};
use crate::corpus::Edit;
use crate::tui::input::{Action, Hint, Prompt, Purpose};
use crate::tui::layout::{ListPlacement, Reply, Screen, ScreenContext, columns, rows};
use crate::tui::panes::{Panes, Table, clipped, short_name};
use crate::tui::state::{JobResult, Session};

const MENU: &str = "menu";
/// A name of this width still leaves the longest entry whole in half of 80 columns.
const NAME_WIDTH: usize = 18;
/// The longest text, in bytes, that one line of input can reasonably hold. A longer one can be added to.
const LONGEST_EDITABLE: usize = 16 << 10;
/// Each repeat doubles a text, so a few more keys after this size would fill the memory.
const LONGEST_REPEATABLE: usize = 256 << 20;
/// The document's nearest neighbours, before and after, that are compared.
const NEIGHBOURS: usize = 10;

const HELP: &str = "\
Choose a `change` and press Enter. It is made to a copy in memory, every screen follows it, and u undoes it.
The three tables compare the numbers `before` and `after` the last change: the corpus's sizes, the selected document's \
weights, and its neighbours' scores. `×2.000` says that a number has doubled.
Say a document twice and then press n, to see which norms care about length.";

/// The menu, in its order.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MenuItem {
    Repeat,
    Rewrite,
    Add,
    Drop,
    DropTerm,
}

impl MenuItem {
    fn label(self, session: &Session) -> String {
        let model = session.model();
        let name = short_name(model.name(session.place.doc), NAME_WIDTH);
        match self {
            Self::Repeat => format!("say {name} twice over"),
            Self::Rewrite => format!("edit {name}"),
            Self::Add => "add a document".into(),
            Self::Drop => format!("drop {name}"),
            Self::DropTerm => match session.term() {
                Some(term) => format!("drop the term {}", clipped(model.word(term), NAME_WIDTH)),
                None => "drop a term".into(),
            },
        }
    }

    /// Makes the edit, or asks for its text, or says why it cannot be made.
    fn choose(self, session: &mut Session) -> Reply {
        let model = session.model();
        let name = model.name(session.place.doc).to_owned();
        let text = model.corpus.text(session.place.doc);
        let ask =
            |label, text| Reply::Ask(Prompt::new(label, text, Purpose::Field(self.position())));
        let refuse = |reason: &str| Reply::Refused(reason.into());
        let edit = match self {
            Self::Rewrite | Self::Add if model.corpus.counts.is_some() => {
                return refuse("There is no text to write: this corpus is a table of counts.");
            }
            Self::Rewrite if text.len() > LONGEST_EDITABLE => {
                return ask("It is long, so add to its end:", "");
            }
            Self::Rewrite => return ask("Text (^U clears):", text.trim_end()),
            Self::Add => return ask("Text of the new document:", ""),
            Self::Repeat if text.len() > LONGEST_REPEATABLE => {
                return refuse("This document is too long to repeat.");
            }
            Self::Repeat => Edit::Repeat(name),
            Self::Drop if model.corpus.len() == 1 => {
                return refuse("The last document cannot be dropped.");
            }
            Self::Drop => Edit::Drop(name),
            Self::DropTerm => match session.term() {
                Some(term) => Edit::DropTerm(model.term(term).into()),
                None => return refuse("This document has no term to drop."),
            },
        };
        session.updater.requested.edits.push(edit);
        Reply::Taken
    }
}

pub struct WhatIf;

/// What the last edit has moved: the sizes, the weights and the neighbours.
type Changes = [Arc<Table>; 3];

impl Screen for WhatIf {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let labels: Vec<String> = MenuItem::all()
            .map(|item| item.label(context.session))
            .collect();
        let [above, below] = rows(area, [Length(labels.len() as u16 + 2), Fill(1)]);
        let [menu, sizes] = columns(above, [Fill(1); 2]);
        let [weights, neighbours] = columns(below, [Fill(1); 2]);

        let answer = Answer::new(context.model, labels).text("change", "", |_, label| label.into());
        let table = Table::of("What if we…", answer)
            .show_all()
            .footnote("in memory; no file changes");
        context.small_table(ListPlacement::new(MENU, menu).headless(true), table.build());

        let changes = ask_for_changes(context);
        let panes = [
            ("sizes", sizes),
            ("weights", weights),
            ("neighbours", neighbours),
        ];
        for (index, (id, area)) in panes.into_iter().enumerate() {
            let table = changes.part(|tables| &tables[index]);
            context.list(ListPlacement::new(id, area), &table);
        }
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let mut hints = vec![A::Open.called("try it")];
        hints.extend([A::Undo, A::Norm(1), A::Tf(1), A::Document(1), A::Pane(1)].map(Action::hint));
        hints
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        if action != Action::Open || panes.focus != MENU {
            return Reply::Passed;
        }
        match panes.row(MENU).and_then(|row| MenuItem::all().nth(row)) {
            Some(item) => item.choose(session),
            None => Reply::Passed,
        }
    }

    fn typed(&mut self, field: usize, typed: &str, entered: bool, session: &mut Session) {
        if !entered {
            return;
        }
        let corpus = &session.model().corpus;
        let doc = session.place.doc;
        let mut name = corpus.name(doc).to_owned();
        let mut text = typed.to_owned();
        if field == MenuItem::Add.position() {
            name = unused_name(session);
        } else if corpus.text(doc).len() > LONGEST_EDITABLE {
            text = format!("{}\n\n{typed}", corpus.text(doc));
        }
        let edits = &mut session.updater.requested.edits;
        edits.push(Edit::Write { name, text });
    }
}

/// A text that was added a moment ago may not be in the corpus yet, so the edits are searched too.
fn unused_name(session: &Session) -> String {
    let edits = &session.updater.requested.edits;
    let is_unused = |candidate: &String| {
        let has_name = |edit: &Edit| matches!(edit, Edit::Write { name, .. } if name == candidate);
        session.model().corpus.named(candidate).is_none() && !edits.iter().any(has_name)
    };
    let mut candidates = (1..).map(|number: u32| format!("new-{number}"));
    candidates.find(is_unused).unwrap_or_default()
}

/// Counts the corpus without the last edit, and compares that with the model on show.
fn ask_for_changes(context: &mut ScreenContext<'_>) -> JobResult<Changes> {
    let mut earlier = context.session.updater.built.clone();
    let last_edit = earlier.spec.edits.pop();
    let is_edited = last_edit.is_some();
    // It needs no key, because any change to the edits is a recount, which forgets all answers.
    let before = context.jobs.ask("before", (), move |progress| {
        if is_edited {
            earlier.spec.count(&earlier.read, progress)
        } else {
            Ok(earlier.model)
        }
    });
    let name = context.model.name(context.session.place.doc).to_owned();
    context.after(&before, name.clone(), move |model, before, progress| {
        let before = before.with_formula(model.formula(), progress)?;
        let change = what_if::of(&before, model, &name, NEIGHBOURS);
        let sizes_title = match last_edit {
            Some(edit) => format!("After: {}", edit.describe()),
            None => format!("{name}, as it is"),
        };
        let weights_title = format!("Weights ({}) of {name}", model.norm().label());
        let table = |title, heading, moves| moves_table(model, title, heading, moves, is_edited);
        Ok([
            table(sizes_title, "size", change.sizes),
            table(weights_title, "term", change.weights),
            table("Its neighbours".into(), "document", change.neighbours),
        ])
    })
}

fn moves_table(
    model: &Model,
    title: String,
    heading: &str,
    moves: Vec<Move>,
    is_edited: bool,
) -> Arc<Table> {
    let shown = |value: Option<f64>| value.map_or("–".into(), Value::plainest);
    let mut answer = Answer::new(model, moves).group(heading, heading, |_, row| (&row.name).into());
    if is_edited {
        answer = answer
            .column("before", "before", Kind::Number, move |_, row| {
                shown(row.before)
            })
            .column("after", "after", Kind::Number, move |_, row| {
                shown(row.after)
            })
            .text("change", "", |_, row| trend(row).into());
    } else {
        answer = answer.column("now", "now", Kind::Number, move |_, row| shown(row.after));
    }
    Table::of(title, answer).show_all().empty("None.").build()
}

/// A move in a word or a factor.
fn trend(moved: &Move) -> String {
    match (moved.before, moved.after) {
        _ if moved.difference() == 0.0 && moved.before.is_some() == moved.after.is_some() => {
            "=".into()
        }
        (Some(before), Some(after)) if before != 0.0 => format!("×{}", readable(after / before)),
        (_, None) => "gone".into(),
        _ => "new".into(),
    }
}
