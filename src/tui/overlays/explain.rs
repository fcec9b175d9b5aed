//! One weight worked out, beside what each preset makes of the same cell.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::analysis::explain::{self, Rival, STEPS};
use crate::analysis::which::{self, Typed};
use crate::analysis::{Model, sklearn_call, terms};
use crate::base::{Choice, DocId, TermId};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::{Prompt, Purpose};
use crate::tui::layout::context::{
    ListPlacement, ReaderText, Reply, Screen, ScreenContext, columns, is_tall, is_wide, rows,
    sentence,
};
use crate::tui::layout::tables;
use crate::tui::panes::theme;
use crate::tui::panes::{Border, BorderKind, Panes, Table, emphasised};
use crate::tui::state::jobs::Answer;
use crate::tui::state::session::Session;

const WORD: usize = 0;
const NUMBER: usize = 1;
const HEADINGS: [&str; 7] = ["count", "TF", "df", "IDF", "TF-IDF", "norm", "weight"];

#[derive(Default)]
pub struct Explain {
    /// The number whose formulas are listed in place of the presets.
    number: String,
}

impl Screen for Explain {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let doc = context.session.place.doc;
        let Some(term) = context.session.term() else {
            return context.note(
                "nothing",
                area,
                Border::titled("Explain"),
                vec![Line::raw(terms::why_none(context.model, doc))],
            );
        };
        let roomy = is_tall(area);
        let (look, frame) = if roomy {
            (BorderKind::Boxed, 2)
        } else {
            (BorderKind::Ruled, 1)
        };
        let call = if roomy { Length(4) } else { Fill(1) };
        let [top, middle, bottom, extra] = rows(
            area,
            [
                Length(7 + 2 * frame - 1),
                Length(9 + frame),
                call,
                Fill(u16::from(roomy)),
            ],
        );
        context.table(
            ListPlacement::new("steps", top)
                .border(look)
                .headless(!roomy),
            (doc, term),
            move |model| steps(model, doc, term),
        );

        let (placement, typed) = (
            ListPlacement::new("rivals", middle).border(look),
            self.number.clone(),
        );
        if typed.trim().is_empty() {
            let tokens_chosen = context
                .session
                .updater
                .requested
                .settings
                .tokens
                .tokens
                .is_some();
            let counted = context.model.clone();
            let recounted = context.jobs.ask("recount", tokens_chosen, move |progress| {
                explain::recount(&counted, tokens_chosen, progress)
            });
            let table = context.after(
                &recounted,
                "presets",
                (doc, term),
                move |model, recounted, _| {
                    Ok(presets(
                        model,
                        explain::rivals(model, Option::as_ref(recounted), doc, term),
                    ))
                },
            );
            context.list(placement, &table.part(|table| table));
        } else {
            context.table(
                placement.about(&typed),
                (doc, term, typed.clone()),
                move |model| formulas(model, doc, term, &typed),
            );
        }
        let call = context.ask("spec", (), |model, _| {
            Ok(sklearn_call::of(model).map_or_else(
                |cause| format!("`scikit-learn` cannot give these numbers: {cause}."),
                |call| format!("`scikit-learn:` {call}"),
            ))
        });
        let border = if roomy {
            Border::titled("In Python")
        } else {
            Border::bare()
        };
        context.note(
            "call",
            bottom,
            border,
            call.fresh()
                .map(|call| emphasised(call, theme::STRONG))
                .into_iter()
                .collect(),
        );

        if extra.height > 5 {
            let model = context.model;
            let [tf, idf, text] =
                columns(extra, [Fill(1), Fill(1), Fill(u16::from(is_wide(area)))]);

            context.plot(
                "tf",
                tf,
                Border::titled("TF by count"),
                &Answer::ready(tables::tf_curve(model, terms::cell(model, doc, term))),
            );
            context.plot(
                "idf",
                idf,
                Border::titled("IDF by df"),
                &Answer::ready(tables::idf_curve(model, Some(term))),
            );
            if !text.is_empty() {
                context.reader(
                    "explained text",
                    text,
                    Border::titled("Text"),
                    ReaderText::of(doc)
                        .highlighting(Some(term))
                        .scrolling_to_term(true),
                );
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let own = [A::Which.hint(), A::Find.called("another word")];
        own.into_iter()
            .chain(
                [
                    A::Norm(1),
                    A::Preset(1),
                    A::Tf(1),
                    A::Idf(1),
                    A::Document(1),
                    A::Export,
                ]
                .map(Action::hint),
            )
            .collect()
    }

    fn act(&mut self, action: Action, _: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::Which => Reply::Ask(
                Prompt::new("Your number:", &self.number, Purpose::Field(NUMBER)).suggesting(),
            ),
            Action::Find => Reply::Ask(Prompt::new("Word:", "", Purpose::Field(WORD))),
            Action::Close if !self.number.is_empty() => {
                self.number.clear();
                Reply::Taken
            }
            _ => Reply::Passed,
        }
    }

    fn typed(&mut self, field: usize, text: &str, entered: bool, session: &mut Session) {
        if field == NUMBER {
            self.number = text.into();
        } else if entered && !text.trim().is_empty() {
            match session.model().find_term(text) {
                Ok(term) => session.place.term = Some(term),
                Err(cause) => session.say(sentence(&cause.to_string())),
            }
        }
    }
}

fn steps(model: &Model, doc: DocId, term: TermId) -> Arc<Table> {
    let rows = HEADINGS
        .into_iter()
        .zip(explain::steps(model, doc, term))
        .collect();
    Table::of(
        format!("{} in {}", model.term(term), model.name(doc)),
        model,
        rows,
    )
    .text("step", |_, row: &(&str, explain::Step)| row.0.into())
    .number("value", |_, row| row.1.shown())
    .text("formula", |_, row| row.1.formula.clone())
    .text("working", |_, row| row.1.working.clone())
    .build()
}

fn presets(model: &Model, rivals: Vec<Rival>) -> Arc<Table> {
    let mut table = Table::of(
        "Under each preset; » is the first step that differs",
        model,
        rivals,
    )
    .text("preset", |_, rival| rival.preset.name());
    for (step, heading) in HEADINGS.into_iter().enumerate() {
        let shown = move |_: &Model, rival: &Rival| match rival.values {
            Some(values) => explain::shown(STEPS[step], values[step]),
            None => (step == 0).then_some("no word").into(),
        };
        table = table
            .number(heading, shown)
            .flag(move |rival| rival.parts_at == Some(step));
    }
    table
        .prose("formula", |_, rival| {
            rival.preset.formula().printed_with_norm()
        })
        .build()
}

fn formulas(model: &Model, doc: DocId, term: TermId, typed: &str) -> Arc<Table> {
    let number = typed.parse::<Typed>();
    let found = number
        .map(|number| which::formulas(model, doc, term, number))
        .unwrap_or_default();
    Table::of(format!("Formulas that give {}", typed.trim()), model, found)
        .text("TF", |_, row| row.0.tf.name())
        .text("IDF", |_, row| row.0.idf.name())
        .text("base", |_, row| {
            if row.0.has_logarithm() {
                row.0.base.name()
            } else {
                "any".into()
            }
        })
        .text("norm", |_, row| row.0.norm.label().into())
        .number("value", |_, row| row.1)
        .text("preset", |_, row| {
            row.0.preset().map(Choice::name).unwrap_or_default()
        })
        .prose("formula", |_, row| row.0.printed())
        .empty(number.map_or_else(sentence, |_| which::NO_MATCH.into()))
        .build()
}
