//! Edits the corpus in memory, and shows what moved.

use std::sync::Arc;

use clap::ValueEnum;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::analysis::change::{self, Move};
use crate::base::number::readable;
use crate::base::{Choice, Value};
use crate::corpus::Edit;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::{Prompt, Purpose};
use crate::tui::layout::context::{ListPlacement, Reply, Screen, ScreenContext, columns, rows};
use crate::tui::panes::{Panes, Table, clipped, short_name};
use crate::tui::state::jobs::Answer;
use crate::tui::state::session::Session;

const MENU: &str = "what if";
/// The longest text, in bytes, that one line of input can reasonably hold. A longer one can be added to.
const EDITABLE: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Offer {
    Repeat,
    Rewrite,
    Add,
    Drop,
    DropTerm,
}

pub struct WhatIf;

impl Screen for WhatIf {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let (model, session) = (context.model, context.session);
        let [above, below] = rows(area, [Length(7), Fill(1)]);
        let ([menu, sizes], [weights, neighbours]) =
            (columns(above, [Fill(1); 2]), columns(below, [Fill(1); 2]));
        let name = model.name(session.place.doc).to_owned();
        let (doc, term) = (
            short_name(&name, 18),
            session
                .term()
                .map_or("a term".into(), |term| clipped(model.term(term), 18)),
        );
        let offers = [
            format!("say {doc} twice over"),
            format!("edit {doc}"),
            "add a document".into(),
            format!("drop {doc}"),
            format!("drop the term {term}"),
        ];
        let table = Table::of("What if we…", model, offers.into())
            .text("", |_, offer| offer.clone())
            .footnote("in memory; no file changes");
        context.list(
            ListPlacement::new(MENU, menu).headless(true),
            &Answer::ready(table.build()).part(|table| table),
        );

        let mut earlier = session.updater.built.clone();
        let last = earlier.spec.edits.pop();
        let is_edited = last.is_some();
        let before = context.jobs.ask("before", (), move |progress| {
            if is_edited {
                earlier.spec.count(&earlier.read, progress)
            } else {
                Ok(earlier.model)
            }
        });
        let moved = context.after(
            &before,
            "moved",
            name.clone(),
            move |model, before, progress| {
                let change = change::of(
                    &before.with_formula(model.formula(), progress)?,
                    model,
                    &name,
                    10,
                );
                let title = last.map_or(format!("{name}, as it is"), |edit| {
                    format!("After: {}", edit.describe())
                });
                Ok([
                    moves(model, title, "size", change.sizes, is_edited),
                    moves(
                        model,
                        format!("Weights ({}) of {name}", model.norm().label()),
                        "term",
                        change.weights,
                        is_edited,
                    ),
                    moves(
                        model,
                        "Its neighbours".into(),
                        "document",
                        change.neighbours,
                        is_edited,
                    ),
                ])
            },
        );
        for (at, (id, area)) in [
            ("moved sizes", sizes),
            ("moved weights", weights),
            ("moved neighbours", neighbours),
        ]
        .into_iter()
        .enumerate()
        {
            context.list(
                ListPlacement::new(id, area),
                &moved.part(|tables| &tables[at]),
            );
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        [A::Open.called("try it")]
            .into_iter()
            .chain([A::Undo, A::Norm(1), A::Tf(1), A::Document(1), A::Pane(1)].map(Action::hint))
            .collect()
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        let offer = panes.row(MENU).and_then(|row| Offer::all().nth(row));
        let Some(offer) = offer.filter(|_| action == Action::Open && panes.focus == MENU) else {
            return Reply::Passed;
        };
        let (model, doc) = (session.model(), session.place.doc);
        let (name, text) = (model.name(doc).to_owned(), model.corpus.text(doc));
        let ask = |label: &str, text: &str| {
            Reply::Ask(Prompt::new(label, text, Purpose::Field(offer.position())))
        };
        let edit = match offer {
            Offer::Rewrite | Offer::Add if model.corpus.counts.is_some() => {
                Err("There is no text to write: this corpus is a table of counts.")
            }
            Offer::Rewrite if text.len() > EDITABLE => {
                return ask("It is long, so add to its end:", "");
            }
            Offer::Rewrite => return ask("Text (^U clears):", text.trim_end()),
            Offer::Add => return ask("Text of the new document:", ""),
            Offer::Repeat if text.len() > 1 << 28 => Err("This document is too long to repeat."),
            Offer::Repeat => Ok(Edit::Repeat(name)),
            Offer::Drop if model.corpus.len() == 1 => Err("The last document cannot be dropped."),
            Offer::Drop => Ok(Edit::Drop(name)),
            Offer::DropTerm => session
                .term()
                .map(|term| Edit::DropTerm(model.term(term).into()))
                .ok_or("This document has no term to drop."),
        };
        match edit {
            Ok(edit) => session.updater.requested.edits.push(edit),
            Err(refusal) => session.say(refusal),
        }
        Reply::Taken
    }

    fn typed(&mut self, field: usize, typed: &str, entered: bool, session: &mut Session) {
        if !entered {
            return;
        }
        let (corpus, doc) = (&session.model().corpus, session.place.doc);
        let (name, text) = if field == Offer::Add.position() {
            let mut names = (1..).map(|number: u32| format!("new-{number}"));
            (
                names
                    .find(|name| corpus.named(name).is_none())
                    .unwrap_or_default(),
                typed.into(),
            )
        } else if corpus.text(doc).len() > EDITABLE {
            (
                corpus.name(doc).into(),
                format!("{}\n\n{typed}", corpus.text(doc)),
            )
        } else {
            (corpus.name(doc).into(), typed.into())
        };
        session
            .updater
            .requested
            .edits
            .push(Edit::Write { name, text });
    }
}

fn moves(
    model: &Model,
    title: String,
    heading: &str,
    moves: Vec<Move>,
    is_edited: bool,
) -> Arc<Table> {
    let shown = |value: Option<f64>| value.map_or("–".into(), Value::plainest);
    let table = Table::of(title, model, moves)
        .label(heading, |moved| &moved.name)
        .empty("None.");
    if !is_edited {
        return table
            .number("now", move |_, moved| shown(moved.after))
            .build();
    }
    let trend = |_: &Model, moved: &Move| match (moved.before, moved.after) {
        _ if moved.difference() == 0.0 && moved.before.is_some() == moved.after.is_some() => {
            "=".into()
        }
        (Some(before), Some(after)) if before != 0.0 => format!("×{}", readable(after / before)),
        (_, None) => "gone".into(),
        _ => "new".into(),
    };
    table
        .number("before", move |_, moved| shown(moved.before))
        .number("after", move |_, moved| shown(moved.after))
        .text("", trend)
        .build()
}
