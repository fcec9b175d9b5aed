//! Every page under every formula, on corpora that go wrong in different ways. The tests read the printed words, and
//! check them against arithmetic of their own.

use ratatui::layout::Rect;

use super::checks::{Case, states};
use super::page;
use super::reference::Reference;
use crate::analysis::Model;
use crate::analysis::teaching::arithmetic_check::check_equations;
use crate::analysis::teaching::exercise;
use crate::base::{Choice, DocId, Id, Progress};
use crate::corpus::Embedded;
use crate::settings::Settings;
use crate::tui::panes::Note;
use crate::tui::screens::learn::example::{Choices, Example};
use crate::tui::screens::learn::step::Step;
use crate::weighting::{Formula, Idf, LogBase, Norm, Preset, Tf};

/// The pane of the words at 80×24, without its border.
const PROJECTOR: Rect = Rect::new(0, 0, 36, 19);

/// Every preset, and every TF with every IDF under every norm. The base takes turns.
fn formulas() -> Vec<Formula> {
    let mut formulas: Vec<Formula> = Preset::all().map(Preset::formula).collect();
    for tf in Tf::all() {
        for idf in Idf::all() {
            let base = LogBase::E.cycled((tf.position() + idf.position()) as isize);
            let parts = Formula {
                tf,
                idf,
                base,
                ..Preset::Default.formula()
            };
            formulas.extend(Norm::USUAL.map(|norm| parts.with_norm(norm)));
        }
    }
    formulas
}

/// The row that the step's table starts on.
fn first_row(reference: &Reference<'_>, step: Step, example: &Example) -> Option<DocId> {
    let model = reference.model;
    match step {
        Step::Length => reference.leaders(example.doc, Norm::Raw).first().copied(),
        Step::Cosine => {
            let arrows = example.plane().arrows(model, example.doc, 1);
            arrows
                .get(1)
                .filter(|_| !arrows[0].is_zero())
                .map(|arrow| arrow.doc)
        }
        Step::Query => model
            .corpus
            .docs()
            .find(|&doc| reference.on_plane(doc, example) != [0.0; 2]),
        _ => None,
    }
}

/// Returns how many equals signs it has recomputed.
fn check_step(
    reference: &Reference<'_>,
    step: Step,
    second_view: bool,
    example: &Example,
) -> usize {
    let selected = first_row(reference, step, example);
    let page = page(reference.model, step, second_view, example, selected);
    let case = Case {
        reference,
        example,
        selected,
        page: &page,
    };
    match step {
        Step::Text => case.check_text(),
        Step::Tokens => case.check_tokens(),
        Step::Counts => case.check_counts(),
        Step::Tf if second_view => states(
            &page.working[1],
            " = ",
            reference.tf(example.doc, example.term, 1.0),
        ),
        Step::Tf => case.check_tf(),
        Step::Idf if second_view => assert!(page.answer.ends_with("smooth, shifted, bm25, none.")),
        Step::Idf => case.check_idf(),
        Step::Product => case.check_product(),
        Step::Length => case.check_length(),
        Step::Norms => case.check_norms(),
        Step::Cosine if second_view => case.check_distance(),
        Step::Cosine => case.check_cosine(),
        Step::Query => case.check_query(),
        Step::WhichNorm if second_view => case.check_pivoting(),
        Step::WhichNorm => case.check_which_norm(),
        Step::End => case.check_summary(),
    }
    assert!(page.question.ends_with('?') && !page.answer.is_empty());
    page.working.iter().map(|line| check_equations(line)).sum()
}

/// Goes through the whole lesson under every formula, with this term selected if one is given.
fn check_lesson(counted: &Model, doc: usize, selected: Option<&str>) {
    let doc = DocId::new(doc);
    let selected = selected.map(|text| counted.index.find(text).unwrap());
    let mut equations = 0;
    for formula in formulas() {
        let model = counted.with_formula(formula, &Progress::default()).unwrap();
        let reference = Reference::new(&model);
        for step in Step::all() {
            let mut example = Choices::default()
                .example(&model, step, doc, selected)
                .unwrap();
            // The lesson would pass over a term of every document, but a user can still type it as an axis.
            if let Some(term) = selected.filter(|&term| step.has_arrows() && term != example.second)
            {
                example.term = term;
            }
            equations += check_step(&reference, step, false, &example);
            if step.has_second_view() {
                equations += check_step(&reference, step, true, &example);
            }
        }
    }
    assert!(equations > 3 * formulas().len(), "{equations}");
}

fn lesson(keep_case: bool) -> Model {
    let mut settings = Settings::default();
    settings.corpus.embedded = Embedded::Lesson;
    settings.tokens.keep_case = keep_case;
    settings.load(&Progress::default()).unwrap()
}

fn texts(texts: &[&str]) -> Model {
    exercise::model_of(texts, Preset::Default.formula()).unwrap()
}

#[test]
fn true_of_the_tabby() {
    check_lesson(&lesson(false), 0, None);
}

#[test]
fn true_of_a_word_in_every_document() {
    check_lesson(&lesson(false), 0, Some("the"));
}

#[test]
fn true_of_the_whale_which_shares_only_that_word() {
    check_lesson(&lesson(false), 6, None);
}

#[test]
fn true_of_the_farm_with_case_kept() {
    check_lesson(&lesson(true), 3, None);
}

#[test]
fn true_among_copies_and_an_empty_document() {
    check_lesson(
        &texts(&["red red fox", "red hen", "red hen", "", "owl"]),
        0,
        None,
    );
}

#[test]
fn true_of_a_corpus_of_one_document() {
    check_lesson(&texts(&["to be or not to be"]), 0, None);
}

#[test]
fn the_working_and_the_finding_fit_a_projector_under_every_tf_and_idf() {
    let counted = lesson(false);
    for formula in formulas().into_iter().step_by(4) {
        let model = counted.with_formula(formula, &Progress::default()).unwrap();
        let reference = Reference::new(&model);
        for step in Step::all() {
            let example = Choices::default()
                .example(&model, step, DocId::new(0), None)
                .unwrap();
            let page = page(
                &model,
                step,
                false,
                &example,
                first_row(&reference, step, &example),
            );
            let note = Note::new(page.paragraphs(PROJECTOR, false), PROJECTOR, None);
            assert!(!note.overflows(), "{page:?}");
        }
    }
}
