//! One weight worked out, beside what each preset makes of the same cell.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::analysis::Model;
use crate::analysis::formulas::sklearn_call;
use crate::analysis::teaching::explain::{self, Quantity, UnderPreset};
use crate::analysis::teaching::which::{self, Candidate, Diagnosis, Typed};
use crate::analysis::weights::terms;
use crate::answers::{self, Answer, Kind};
use crate::base::{Choice, DocId, TermId};
use crate::chart::curves;
use crate::tui::input::{Action, Hint, Prompt, Purpose};
use crate::tui::layout::{
    ListPlacement, ReaderText, Reply, Screen, ScreenContext, columns, is_tall, is_wide, rows,
    sentence,
};
use crate::tui::panes::{Border, BorderKind, Panes, Table, emphasised, theme};
use crate::tui::state::Session;
use crate::weighting::{Norm, Preset};

/// The fields that its prompts fill.
const WORD: usize = 0;
const NUMBER: usize = 1;

/// A curve needs its border, its axis and a few rows of dots.
const LEAST_CURVE_HEIGHT: u16 = 6;

const HELP: &str = "\
The top table works out one `weight`: the count gives the `TF`, the df gives the `IDF`, and their product is divided \
by the document's `norm`.
Below it is the same cell under each `preset`. A `»` marks the first step at which that tool's number parts from yours.
`=` takes a number of your own and lists the formulas that give it, the usual ones first. It says when a match may be \
chance, and when a miscount by one would give the number too.
`f` takes another word, and names the option that removed it if it is no term.";

#[derive(Default)]
pub struct Explain {
    /// The number whose formulas are listed in place of the presets.
    number: String,
}

/// The term in the document that is explained.
#[derive(Clone, Copy, Hash)]
struct ExplainedCell {
    doc: DocId,
    term: TermId,
}

/// Where the panes go.
struct ExplainAreas {
    steps: ListPlacement,
    steps_height: u16,
    alternatives: ListPlacement,
    note: Rect,
    curves: Rect,
    is_boxed: bool,
}

impl ExplainAreas {
    /// On a small screen, rules in place of boxes let both tables show every row.
    fn of(area: Rect, norm: Norm) -> Self {
        let is_boxed = is_tall(area);
        // The pivoted norm has two more steps, for the length and the pivot.
        let steps = Quantity::all().count() as u16 + if norm == Norm::Pivoted { 2 } else { 0 };
        let presets = Preset::all().count() as u16;
        let (border, heights) = if is_boxed {
            let heights = [Length(steps + 3), Length(presets + 3), Length(5), Fill(1)];
            (BorderKind::Boxed, heights)
        } else {
            let heights = [Length(steps + 1), Length(presets + 2), Fill(1), Length(0)];
            (BorderKind::Ruled, heights)
        };
        let [top, middle, note, curves] = rows(area, heights);
        Self {
            steps: ListPlacement::new("steps", top)
                .border(border)
                .headless(!is_boxed),
            alternatives: ListPlacement::new("alternatives", middle).border(border),
            steps_height: top.height,
            note,
            curves,
            is_boxed,
        }
    }

    fn note_border(&self, title: &str) -> Border {
        if self.is_boxed {
            Border::titled(title)
        } else {
            Border::bare()
        }
    }
}

impl Explain {
    fn place_panes(&self, context: &mut ScreenContext<'_>, area: Rect, doc: DocId) {
        let heaviest = || Some(terms::heaviest(context.model, doc, 1).first()?.term);
        let Some(term) = context.session.place.term.or_else(heaviest) else {
            return context.message(area, "Explain", &terms::why_none(context.model, doc));
        };
        let subject = ExplainedCell { doc, term };
        let areas = ExplainAreas::of(area, context.model.norm());
        context.table(areas.steps, subject, move |model| {
            steps_table(model, subject)
        });
        // Each preset has its own rule for a new document's unknown words, so there the curves take their place.
        if context.model.is_new() {
            let [_, below] = rows(area, [Length(areas.steps_height), Fill(1)]);
            return place_curves(context, below, subject);
        }
        if self.number.trim().is_empty() {
            place_presets(context, &areas, subject);
            place_python_call(context, &areas);
        } else {
            place_diagnosis(context, &areas, subject, self.number.trim());
        }
        if areas.curves.height >= LEAST_CURVE_HEIGHT {
            place_curves(context, areas.curves, subject);
        }
    }
}

impl Screen for Explain {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        context.with_selected(area, |context, doc| self.place_panes(context, area, doc));
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Action::Which.hint(),
            Action::Find.called("another word"),
            Action::Norm(1).hint(),
            Action::Preset(1).hint(),
            Action::Tf(1).hint(),
            Action::Idf(1).hint(),
            Action::Document(1).hint(),
            Action::Export.hint(),
        ]
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn act(&mut self, action: Action, session: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::Which if !session.shows_new_documents() => {
                let prompt = Prompt::new("Your number:", &self.number, Purpose::Field(NUMBER));
                Reply::Ask(prompt.suggesting())
            }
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

fn place_presets(context: &mut ScreenContext<'_>, areas: &ExplainAreas, subject: ExplainedCell) {
    let settings = &context.session.updater.requested.settings;
    let tokens_chosen = settings.tokens.tokens.is_some();
    // The recount does not depend on the formula, so it is put straight to the jobs and outlives a change of weights.
    let model = context.model.clone();
    let recounted = context.jobs.ask("recount", tokens_chosen, move |progress| {
        explain::recount(&model, tokens_chosen, progress)
    });
    context.table_after(
        areas.alternatives,
        &recounted,
        subject,
        move |model, index| {
            let rows = explain::under_presets(model, index.as_ref(), subject.doc, subject.term);
            presets_table(model, rows)
        },
    );
}

fn place_python_call(context: &mut ScreenContext<'_>, areas: &ExplainAreas) {
    let call = context.ask((), |model, _| {
        Ok(match sklearn_call::of(model) {
            Ok(call) => format!("`scikit-learn:` {call}"),
            Err(cause) => format!("`scikit-learn` cannot give these numbers: {cause}."),
        })
    });
    let line = call.fresh().map(|call| emphasised(call, theme::STRONG));
    let border = areas.note_border("In Python");
    context.note("note", areas.note, border, line.into_iter().collect());
}

struct Diagnosed {
    table: Arc<Table>,
    caveats: Vec<String>,
}

fn place_diagnosis(
    context: &mut ScreenContext<'_>,
    areas: &ExplainAreas,
    subject: ExplainedCell,
    number: &str,
) {
    let title = format!("Formulas that give {number}");
    let typed = number.parse::<Typed>();
    let answer = context.ask((subject, number), move |model, _| {
        let diagnosis = match typed {
            Ok(typed) => which::diagnose(model, subject.doc, subject.term, typed),
            Err(_) => Diagnosis::default(),
        };
        let if_none = typed.map_or_else(sentence, |_| "None.".into());
        Ok(Diagnosed {
            table: candidates_table(model, title, diagnosis.candidates, if_none),
            caveats: diagnosis.caveats,
        })
    });
    let placement = areas.alternatives.about(number);
    context.list(placement, &answer.part(|answer| &answer.table));
    let caveats = answer.fresh().map_or(&[][..], |answer| &answer.caveats);
    let strong = |caveat: &String| Line::styled(caveat.clone(), theme::STRONG);
    let lines = caveats.iter().map(strong).collect();
    context.note("note", areas.note, areas.note_border("Caveats"), lines);
}

fn place_curves(
    context: &mut ScreenContext<'_>,
    area: Rect,
    ExplainedCell { doc, term }: ExplainedCell,
) {
    let model = context.model;
    let text_share = u16::from(is_wide(area));
    let [tf, idf, text] = columns(area, [Fill(1), Fill(1), Fill(text_share)]);
    let tf_curve = curves::tf_curve(model, terms::cell(model, doc, term));
    context.chart("tf", tf, "TF by count", tf_curve);
    let idf_curve = curves::idf_curve(model, Some(term));
    context.chart("idf", idf, "IDF by df", idf_curve);
    if !text.is_empty() {
        let shown = ReaderText::of(doc).highlighting(Some(term));
        context.reader("text", text, shown.scrolling_to_term(true).titled("Text"));
    }
}

fn steps_table(model: &Model, ExplainedCell { doc, term }: ExplainedCell) -> Arc<Table> {
    let title = format!("{} in {}", model.term(term), model.name(doc));
    Table::of(title, answers::explain::weight(model, doc, term))
        .show(&["step", "value", "formula", "working"])
        .build()
}

fn presets_table(model: &Model, rows: Vec<UnderPreset>) -> Arc<Table> {
    let title = "Under each preset; » is the first step that differs";
    let answer =
        Answer::new(model, rows).text("preset", "preset", |_, row| row.preset.name().into());
    let mut table = Table::of(title, answer).show_all();
    for quantity in Quantity::all() {
        let cell = move |_: &Model, row: &UnderPreset| match row.values {
            Some(values) => quantity.cell(values.get(quantity)),
            None => (quantity == Quantity::Count).then_some("no word").into(),
        };
        let key = quantity.name();
        table = table
            .extend(|list| {
                list.column(&key, quantity.label(), Kind::Number, move |model, row| {
                    cell(model, row)
                })
            })
            .flag(&key, move |row| row.first_difference == Some(quantity));
    }
    let formula = |row: &UnderPreset| row.preset.formula().printed_with_norm();
    table
        .extend(|list| list.text("formula", "formula", move |_, row| formula(row).into()))
        .prose("formula")
        .build()
}

fn candidates_table(
    model: &Model,
    title: String,
    candidates: Vec<Candidate>,
    if_none: String,
) -> Arc<Table> {
    let answer = answers::which::of(model, candidates)
        .text("use", "use", |_, row| match row.formula.preset() {
            Some(preset) => preset.name().into(),
            None if row.is_usual() => "usual".into(),
            None => "unusual".into(),
        })
        .text("formula", "formula", |_, row| row.formula.printed().into());
    Table::of(title, answer)
        .show_all()
        .prose("formula")
        .empty(if_none)
        .build()
}
