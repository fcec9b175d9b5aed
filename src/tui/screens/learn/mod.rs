//! Learn: a lesson in steps, on the live numbers of any corpus.

mod arrows;
mod pictures;
mod script;

use clap::ValueEnum;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::script::Page;
use crate::analysis::{Model, terms, vocabulary};
use crate::base::{Choice, DocId, TermId};
use crate::report::safe;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::{Prompt, Purpose};
use crate::tui::layout::context::{Reply, Screen, ScreenContext, columns, is_tall, rows, waiting};
use crate::tui::panes::theme;
use crate::tui::panes::{Border, Motion, Panes, emphasised};
use crate::tui::state::session::{Session, Tab};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum)]
enum Step {
    #[default]
    Text,
    Tokens,
    Counts,
    Tf,
    Idf,
    Product,
    Length,
    Norms,
    Cosine,
    Query,
    Exceptions,
}

/// What the lesson's numbers are about.
#[derive(Clone, Debug, Hash)]
struct Example {
    doc: DocId,
    /// The term in the formulas, and the horizontal axis.
    term: TermId,
    /// The vertical axis.
    second: TermId,
    query: String,
}

#[derive(Default)]
pub struct Learn {
    step: Step,
    /// These two outlive a change of vocabulary, so they are kept as text.
    pinned: Option<String>,
    query: Option<String>,
    example: Option<Example>,
}

impl Learn {
    fn example(&self, model: &Model, doc: DocId, selected: Option<TermId>) -> Option<Example> {
        let axes = vocabulary::connecting(model, doc, 2);
        let is_usable =
            |&term: &TermId| self.step == Step::Counts || model.index.row(doc).count(term) > 0;
        let term = selected.filter(is_usable).or(axes.first().copied())?;
        let pinned = self.pinned.as_ref().and_then(|text| model.exact_term(text));
        let second = pinned
            .into_iter()
            .chain(axes)
            .chain(model.index.terms())
            .find(|&other| other != term)
            .unwrap_or(term);
        let query = self
            .query
            .clone()
            .unwrap_or_else(|| format!("{} {}", model.term(term), model.term(second)));
        Some(Example {
            doc,
            term,
            second,
            query,
        })
    }
}

impl Screen for Learn {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let (step, place) = (self.step, context.session.place);
        let [left, picture] = columns(area, [Length((area.width * 19 / 40).min(58)), Fill(1)]);
        let steps = Step::all().count();
        let [words, contents] = rows(
            left,
            [
                Fill(1),
                Length(if is_tall(area) { steps as u16 + 2 } else { 0 }),
            ],
        );
        let border = Border::titled(format!("{}/{steps} {}", step.position() + 1, step.title()));
        self.example = self.example(context.model, place.doc, place.term);
        let Some(example) = self.example.clone() else {
            let why = [
                terms::why_none(context.model, place.doc),
                "Press ] or [ for another document.".into(),
            ];
            return context.note("words", area, border, why.map(Line::raw).into());
        };
        // The picture is placed first, so that it has the focus.
        pictures::arrange(context, picture, step, &example);
        let page = context.ask("page", (step, example.clone()), move |model, _| {
            Ok((step, script::page(model, step, &example)))
        });
        let lines = page
            .value
            .as_ref()
            .filter(|page| page.0 == step)
            .map_or_else(
                || vec![Line::raw(waiting(&page.state))],
                |page| paragraphs(&page.1),
            );
        context.note("words", words, border, lines);
        if !contents.is_empty() {
            let entry = |other: Step| {
                let (sign, style) = if other == step {
                    ('▶', theme::KEY)
                } else {
                    (' ', theme::QUIET)
                };
                Line::styled(
                    format!("{sign} {:2} {}", other.position() + 1, other.title()),
                    style,
                )
            };
            context.note(
                "contents",
                contents,
                Border::titled("The lesson"),
                Step::all().map(entry).collect(),
            );
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let (term, doc) = (
            A::Move(Motion::Rows(1)).called("term"),
            A::Document(1).hint(),
        );
        let own = match self.step {
            Step::Text | Step::Counts => vec![
                A::Move(Motion::Rows(1)).called("document"),
                A::WhatIf.hint(),
            ],
            Step::Tokens => vec![doc, A::Options.hint(), A::Explain.hint()],
            Step::Tf => vec![term, A::Tf(1).hint(), doc, A::Base(1).hint()],
            Step::Idf => vec![term, A::Idf(1).hint(), A::Base(1).hint(), doc],
            Step::Product => vec![term, A::Explain.hint(), A::Preset(1).hint(), doc],
            Step::Length => vec![doc, A::Tf(1).hint(), A::Open.hint(), A::WhatIf.hint()],
            Step::Norms | Step::Cosine => {
                vec![A::Norm(1).hint(), term, A::Pin.called("as ↑ axis"), doc]
            }
            Step::Query => vec![
                A::Find.called("new query"),
                A::Norm(1).hint(),
                A::Preset(1).hint(),
            ],
            Step::Exceptions => vec![term, A::Show(Tab::Browse).hint(), doc],
        };
        [A::Move(Motion::Columns(1)).hint()]
            .into_iter()
            .chain(own)
            .chain([A::Undo.hint()])
            .collect()
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        match (action, &self.example) {
            (Action::Move(Motion::Columns(steps)), _) => {
                self.step = Step::all()
                    .nth(self.step.position().saturating_add_signed(steps))
                    .unwrap_or(self.step);
                panes.focus = "";
            }
            (Action::Pin, Some(example)) if matches!(self.step, Step::Norms | Step::Cosine) => {
                let term = session.model().term(example.term).to_owned();
                session.say(format!(
                    "{term} will be the upward axis. Now choose another term."
                ));
                self.pinned = Some(term);
            }
            (Action::Find | Action::Open, Some(example))
                if self.step == Step::Query && (action == Action::Find || self.query.is_none()) =>
            {
                return Reply::Ask(
                    Prompt::new("Query:", &example.query, Purpose::Field(0)).suggesting(),
                );
            }
            (Action::Explain | Action::Which | Action::WhatIf, Some(example)) => {
                session.place.term = Some(example.term);
                return Reply::Passed;
            }
            _ => return Reply::Passed,
        }
        Reply::Taken
    }

    fn typed(&mut self, _: usize, text: &str, _: bool, _: &mut Session) {
        self.query = Some(text.into());
    }
}

fn paragraphs(page: &Page) -> Vec<Line<'static>> {
    let mut lines = vec![emphasised(&page.idea, theme::STRONG), Line::default()];
    lines.extend(
        page.working
            .iter()
            .map(|line| Line::styled(safe(line).into_owned(), theme::ACCENT)),
    );
    lines.extend([
        Line::default(),
        Line::styled(page.question, theme::STRONG),
        emphasised(&page.answer, theme::KEY),
    ]);
    lines
}
