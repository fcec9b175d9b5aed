//! Learn: a lesson in steps, on the live numbers of any corpus and under the formula in the header.

mod example;
mod page;
mod pages;
mod pictures;
mod step;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::example::{Choices, Example, quoted_name, quoted_term};
use self::page::Page;
use self::pictures::StepAreas;
use self::step::Step;
use crate::analysis::weights::terms;
use crate::base::{Choice, DocId};
use crate::corpus::Edit;
use crate::tui::input::{Action, FileKind, Hint, Prompt, Purpose};
use crate::tui::layout::{
    Reply, Screen, ScreenContext, columns, is_tall, rows, sentence, slope, waiting,
};
use crate::tui::panes::{Border, Motion, Panes, theme};
use crate::tui::state::Session;
use crate::weighting::Tf;

/// The fields that its prompts fill.
const QUERY: usize = 0;
const TERM: usize = 1;
const AXES: usize = 2;
const SENTENCE: usize = 3;

/// Longer lines of prose are hard to follow on a projector.
const WIDEST_WORDS: u16 = 58;

/// One key moves BM25's k1 or b this far, so that a few presses cover the values that people use.
const K1_STEP: f64 = 0.2;
const B_STEP: f64 = 0.25;

#[derive(Default)]
pub struct Learn {
    step: Step,
    /// Whether the step shows its other view: other formulas, the distance in place of the cosine, or pivoting.
    second_view: bool,
    shows_answer: bool,
    choices: Choices,
    /// Whether the lesson itself has turned the TF from c/L to c.
    has_changed_tf: bool,
    /// How many sentences the open prompt has taken.
    sentences: usize,
    /// What the last frame was about.
    example: Option<Example>,
}

/// A page with what it is for, since an earlier one stays until the next is ready.
struct WrittenPage {
    step: Step,
    second_view: bool,
    page: Page,
}

impl Screen for Learn {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let place = context.session.place;
        self.example = self
            .choices
            .example(context.model, self.step, place.doc, place.term);
        // At 80 columns this leaves the picture 42, which its widest table needs.
        let words_width = (area.width * 19 / 40).min(WIDEST_WORDS);
        let [left, main] = columns(area, [Length(words_width), Fill(1)]);
        let variants_height = pictures::variants_height(self.step, self.second_view);
        let has_contents = is_tall(area) && variants_height == 0;
        let contents_height = u16::from(has_contents) * (Step::all().count() as u16 + 2);
        let heights = [Length(variants_height), Fill(1), Length(contents_height)];
        let [variants, words, contents] = rows(left, heights);
        let Some(example) = self.example.clone() else {
            let why = terms::why_none(context.model, place.doc);
            let text = format!("{why}\nPress ] or [ for another document.");
            return context.message(area, &self.step.heading(), &text);
        };
        // The picture is placed first, so that it has the focus.
        let areas = StepAreas { main, variants };
        let selected = pictures::arrange(context, areas, self.step, self.second_view, &example);
        self.place_words(context, words, example, selected);
        if has_contents {
            let entries = Step::all().map(|step| self.contents_entry(step)).collect();
            context.note("contents", contents, Border::titled("The lesson"), entries);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        self.step.hints(self.second_view)
    }

    fn help(&self) -> &'static str {
        self.step.help(self.second_view)
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        match action {
            Action::Move(Motion::Columns(steps)) => return self.turn(steps, session, panes),
            Action::Move(motion) if self.shows_every_formula() => {
                self.move_among_formulas(motion, session)
            }
            Action::Sort | Action::Reverse | Action::Filter if self.shows_every_formula() => {
                return Reply::Refused(
                    "The formulas stay in the order in which t and i go through them.".into(),
                );
            }
            Action::Answer => self.shows_answer = !self.shows_answer,
            Action::View(_) if self.step.has_second_view() => {
                self.second_view = !self.second_view;
                self.shows_answer = false;
            }
            Action::View(_) => return Reply::Refused("This step has only one view.".into()),
            Action::LengthPenalty(steps) if self.step == Step::WhichNorm && self.second_view => {
                slope::turn(session, steps)
            }
            Action::More(_) | Action::LengthPenalty(_) => return self.tune_bm25(action, session),
            Action::OwnCorpus => {
                self.go_to(Step::Text, session, panes);
                self.sentences = 0;
                let label = "New corpus, a sentence a line:";
                return Reply::Ask(Prompt::new(label, "", Purpose::Field(SENTENCE)).repeating());
            }
            Action::Export if self.step == Step::Text && session.updater.has_typed_corpus() => {
                let purpose = Purpose::Export(FileKind::Texts);
                let prompt = Prompt::new("Save a sentence a line to:", "texts.txt", purpose);
                return Reply::Ask(prompt.suggesting());
            }
            Action::Find => return self.ask_for_words(session),
            Action::Explain | Action::Which | Action::WhatIf => {
                // These are about the term of the lesson, even if the user has not picked it.
                let term = self.example.as_ref().map(|example| example.term);
                session.place.term = term.or(session.place.term);
                return Reply::Passed;
            }
            _ => return Reply::Passed,
        }
        Reply::Taken
    }

    fn typed(&mut self, field: usize, text: &str, entered: bool, session: &mut Session) {
        let is_given = entered && !text.trim().is_empty();
        let outcome = match field {
            QUERY => {
                self.choices.query = Some(text.into());
                Ok(())
            }
            TERM if is_given => self.choose_term(text, session),
            AXES if entered => self.choices.choose_axes(session.model(), text),
            SENTENCE if is_given => {
                self.add_sentence(text.trim(), session);
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err(cause) = outcome {
            session.say(sentence(&cause.to_string()));
        }
    }
}

impl Learn {
    fn place_words(
        &self,
        context: &mut ScreenContext<'_>,
        area: Rect,
        example: Example,
        selected: Option<DocId>,
    ) {
        let step = self.step;
        let second_view = self.second_view;
        let tells_of_tf =
            step == Step::Length && self.has_changed_tf && context.model.formula().tf == Tf::Count;
        let key = (step, second_view, example.clone(), selected, tells_of_tf);
        let written = context.ask(key, move |model, _| {
            let mut page = pages::page(model, step, second_view, &example, selected);
            if tells_of_tf {
                let notice = "The TF is now `c`, since c/L would hide what length does.\n";
                page.idea.insert_str(0, notice);
            }
            Ok(WrittenPage {
                step,
                second_view,
                page,
            })
        });
        let mut border = Border::titled(step.heading());
        if !self.shows_answer {
            border.remark = "a shows the answer".into();
        }
        let paragraphs = match &written.value {
            Some(written) if written.step == step && written.second_view == second_view => written
                .page
                .paragraphs(border.kind.inner(area), self.shows_answer),
            _ => vec![Line::raw(waiting(&written.state))],
        };
        context.note("words", area, border, paragraphs);
    }

    fn contents_entry(&self, step: Step) -> Line<'static> {
        let number = step
            .number()
            .map(|number| number.to_string())
            .unwrap_or_default();
        if step == self.step {
            Line::styled(format!("▶ {number:>2} {}", step.title()), theme::KEY)
        } else {
            Line::styled(format!("  {number:>2} {}", step.title()), theme::QUIET)
        }
    }

    fn turn(&mut self, steps: isize, session: &mut Session, panes: &mut Panes) -> Reply {
        let position = self.step.position().checked_add_signed(steps);
        let Some(step) = position.and_then(|position| Step::all().nth(position)) else {
            return Reply::Refused(match steps {
                ..0 => "This is the first step. → goes on.".into(),
                _ => "The lesson is over. ← goes back, 1 explores, and q quits.".into(),
            });
        };
        self.go_to(step, session, panes);
        Reply::Taken
    }

    /// c/L hides what length does, so the steps about length take plain counts. The lesson has no formula of its own:
    /// it changes the one in the header, says so on the page, and changes it back on the way back.
    fn go_to(&mut self, step: Step, session: &mut Session, panes: &mut Panes) {
        let formula = &mut session.updater.requested.formula;
        let enters = step.compares_documents() && !self.step.compares_documents();
        if enters && formula.tf == Tf::Relative {
            formula.tf = Tf::Count;
            self.has_changed_tf = true;
        } else if !step.compares_documents() && self.has_changed_tf {
            self.has_changed_tf = false;
            if formula.tf == Tf::Count {
                formula.tf = Tf::Relative;
                session.say("The TF is c/L again.");
            }
        }
        self.step = step;
        self.second_view = false;
        self.shows_answer = false;
        panes.focus = "";
    }

    fn shows_every_formula(&self) -> bool {
        self.second_view && matches!(self.step, Step::Tf | Step::Idf)
    }

    fn move_among_formulas(&self, motion: Motion, session: &mut Session) {
        fn moved<V: Choice>(variant: V, motion: Motion) -> V {
            let count = V::all().count();
            let position = variant
                .position()
                .saturating_add_signed(motion.distance(count));
            V::all().nth(position.min(count - 1)).unwrap_or(variant)
        }
        let formula = &mut session.updater.requested.formula;
        match self.step {
            Step::Tf => formula.tf = moved(formula.tf, motion),
            _ => formula.idf = moved(formula.idf, motion),
        }
    }

    /// Moves k1 or b. Where every TF is on show, that also picks BM25's, so that the header tells what is changing.
    fn tune_bm25(&self, action: Action, session: &mut Session) -> Reply {
        let formula = &mut session.updater.requested.formula;
        let shows_every_tf = self.step == Step::Tf && self.second_view;
        if formula.tf != Tf::Bm25 && !shows_every_tf {
            return Reply::Refused(
                "This key tunes the bm25 TF. Press t to reach that, or v in step 4.".into(),
            );
        }
        // Rounding keeps 1.2 + 0.2 from printing as 1.4000000000000001.
        let moved =
            |value: f64, by: f64, most: f64| ((value + by).clamp(0.0, most) * 1e3).round() / 1e3;
        let mut bm25 = formula.bm25;
        match action {
            Action::More(steps) => bm25.k1 = moved(bm25.k1, steps as f64 * K1_STEP, 1000.0),
            Action::LengthPenalty(steps) => bm25.b = moved(bm25.b, steps as f64 * B_STEP, 1.0),
            _ => return Reply::Passed,
        }
        if bm25 == formula.bm25 && formula.tf == Tf::Bm25 {
            return Reply::Refused("k1 goes from 0 to 1000, and b from 0 to 1.".into());
        }
        formula.tf = Tf::Bm25;
        formula.bm25 = bm25;
        session.say(format!(
            "The TF is BM25's, with k1 = {} and b = {}.",
            bm25.k1, bm25.b
        ));
        Reply::Taken
    }

    /// `f` takes the words that the step is about. Where it is about none, `f` searches as everywhere else.
    fn ask_for_words(&self, session: &Session) -> Reply {
        let Some(example) = &self.example else {
            return Reply::Passed;
        };
        let model = session.model();
        let axes = [example.term, example.second].map(|term| model.term(term));
        let axes = axes.join(", ");
        let prompt = match self.step {
            Step::Text | Step::Tokens | Step::WhichNorm => return Reply::Passed,
            Step::Query => Prompt::new("Query:", &example.query, Purpose::Field(QUERY)),
            step if step.has_arrows() => Prompt::new("Two terms:", &axes, Purpose::Field(AXES)),
            _ => Prompt::new("Term:", model.term(example.term), Purpose::Field(TERM)),
        };
        Reply::Ask(prompt.suggesting())
    }

    fn choose_term(&self, text: &str, session: &mut Session) -> anyhow::Result<()> {
        let model = session.model();
        let doc = session.place.doc;
        let term = model.find_term(text)?;
        anyhow::ensure!(
            example::can_show(model, self.step, doc, term),
            "{} is not in {}; ] and [ go to other documents",
            quoted_term(model, term),
            quoted_name(model, doc)
        );
        session.place.term = Some(term);
        Ok(())
    }

    /// The first sentence takes the place of the whole corpus. Each is a what-if, so `u` takes it back.
    fn add_sentence(&mut self, text: &str, session: &mut Session) {
        self.sentences += 1;
        let name = format!("d{}", self.sentences);
        let text = text.to_owned();
        let edit = if self.sentences == 1 {
            self.choices = Choices::default();
            Edit::StartOver { name, text }
        } else {
            Edit::Write { name, text }
        };
        session.updater.requested.edits.push(edit);
    }
}
