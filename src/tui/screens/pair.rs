//! Pair: why two documents are alike.

use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use hashbrown::HashMap;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::analysis::similarity::neighbours::{self, NeighbourFilter};
use crate::analysis::similarity::pair::{self, Shared};
use crate::analysis::teaching::cosine::{self, WorkedCosine};
use crate::analysis::teaching::working::number;
use crate::analysis::weights::terms;
use crate::analysis::{ALL, Model};
use crate::answers::{self, Answer};
use crate::base::number::{counted, percent, readable};
use crate::base::{Choice, DocId, Id, PerVariant, TermId};
use crate::index::Entries;
use crate::tui::input::{Action, Hint, with_usual_hints};
use crate::tui::layout::{
    ListPlacement, ReaderText, Reply, Screen, ScreenContext, columns, is_tall, is_wide, rows,
    views, waiting,
};
use crate::tui::panes::{Border, Marking, Panes, Table, short_name, theme};
use crate::tui::state::{JobResult, Session};
use crate::weighting::Norm;

const SHARED: &str = "shared";

/// The names, the scores, the cosine and the distance.
const SUMMARY_HEIGHT: u16 = 4;
/// Seven steps, their headings and a border.
const WORKING_HEIGHT: u16 = 10;
/// A wide screen spells out more parts of each sum than the command does.
const WIDE_PARTS: usize = 5;
/// What stands beside a name in the summary: its letter, its length and the gaps.
const BESIDE_NAME: usize = 22;

const HELP: &str = "\
`A` is the selected document, and `B` is the one that you opened or pinned, or else its nearest.
The `score` is the sum of A × B over the terms that they share, listed with the largest first. The texts mark those terms.
The `cosine` is the raw score divided by both lengths. The Euclidean `distance` grows with a difference in length, but \
after L2 it depends on the cosine alone.
`v` works out both with every number put in.";

/// One of the two documents, with the ids of its panes.
#[derive(Clone, Copy)]
struct Side {
    letter: &'static str,
    only_pane: &'static str,
    text_pane: &'static str,
}

const SIDES: [Side; 2] = [
    Side {
        letter: "A",
        only_pane: "only in a",
        text_pane: "text a",
    },
    Side {
        letter: "B",
        only_pane: "only in b",
        text_pane: "text b",
    },
];

/// On a small screen these take turns. A tall one has room for both.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum PairView {
    /// Two texts side by side, with shared terms marked
    #[default]
    #[value(alias = "diff")]
    BothTexts,
    /// A pair's cosine and distance, step by step
    #[value(aliases = ["Euclidean distance", "angle", "dot product"])]
    WorkedCosine,
}

#[derive(Default)]
pub struct Pair {
    view: PairView,
    is_tall: bool,
}

struct PairComparison {
    /// In the order of [`SIDES`], as are the tables in `only`.
    docs: [DocId; 2],
    /// Whether A is one of the documents of `--new`.
    is_new: bool,
    /// In rising order.
    shared_terms: Arc<[TermId]>,
    scores: PerVariant<Norm, f64>,
    worked: WorkedCosine,
    shared: Arc<Table>,
    only: [Arc<Table>; 2],
    working: Arc<Table>,
}

impl Pair {
    fn place_panes(&mut self, context: &mut ScreenContext<'_>, area: Rect, doc: DocId) {
        let place = context.session.place;
        let is_new = context.model.is_new();
        let pinned = context
            .session
            .pinned
            .filter(|&pinned| is_new || pinned != doc);
        let chosen = place.other.or(pinned);

        let is_wide = is_wide(area);
        let answer = context.ask((doc, chosen, is_wide), move |model, _| {
            let other = chosen.unwrap_or_else(|| partner(model, doc));
            Ok(compare(model, doc, other, is_wide))
        });
        let known = answer.value.clone();
        let Some(comparison) = known.filter(|comparison| comparison.is_new == is_new) else {
            return context.message(area, "Pair", &waiting(&answer.state));
        };
        let why_b = match (place.other, pinned) {
            (None, Some(_)) => " B is pinned",
            (None, None) if comparison.scores[Norm::Raw] > 0.0 => " B is the nearest",
            _ => "",
        };
        self.is_tall = is_tall(area);
        let [summary, tables, working, texts] = self.areas(context, area);
        let lines = summary_lines(context.model, &comparison, why_b, summary.width);
        context.note("summary", summary, Border::bare(), lines);
        let selection = place_terms(context, tables, &answer, comparison.docs);
        if !working.is_empty() {
            let placement = ListPlacement::new("working", working).about(comparison.docs);
            context.list(placement, &answer.part(|comparison| &comparison.working));
        }
        if !texts.is_empty() {
            place_texts(context, texts, &comparison, selection);
        }
    }
}

impl Screen for Pair {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        context.with_selected(area, |context, doc| self.place_panes(context, area, doc));
    }

    fn views(&self, _: &Session) -> Vec<PossibleValue> {
        views::listed::<PairView>()
    }

    fn show_view(&mut self, name: &str, _: &mut Session) {
        self.view = views::named(name).unwrap_or(self.view);
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![Action::Norm(1).hint()];
        match self.view {
            _ if self.is_tall => {}
            PairView::BothTexts => hints.push(Action::View(1).called("working")),
            PairView::WorkedCosine => hints.push(Action::View(1).called("texts")),
        }
        hints.extend([Action::Pane(1), Action::Open, Action::Back].map(Action::hint));
        hints.extend([Action::Document(1), Action::Pin].map(Action::hint));
        with_usual_hints(hints)
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn act(&mut self, action: Action, _: &mut Session, panes: &mut Panes) -> Reply {
        match action {
            Action::View(_) if self.is_tall => {
                Reply::Refused("The working and the texts are both on show.".into())
            }
            Action::View(_) => {
                self.view = self.view.cycled(1);
                panes.focus = if self.view == PairView::WorkedCosine {
                    "working"
                } else {
                    SHARED
                };
                Reply::Taken
            }
            _ => Reply::Passed,
        }
    }
}

impl Pair {
    /// The summary, the tables of terms, the working and the texts, from the top. One that is not on show is empty.
    fn areas(&self, context: &ScreenContext<'_>, area: Rect) -> [Rect; 4] {
        let is_reading = SIDES
            .iter()
            .any(|side| side.text_pane == context.panes.focus);
        let heights = if self.is_tall {
            [Fill(1), Length(WORKING_HEIGHT), Fill(1)]
        } else if self.view == PairView::WorkedCosine {
            [Fill(1), Length(WORKING_HEIGHT), Length(0)]
        } else if is_reading {
            [Fill(1), Length(0), Fill(2)]
        } else {
            [Fill(10), Length(0), Fill(7)]
        };
        let [tables, working, texts] = heights;
        rows(area, [Length(SUMMARY_HEIGHT), tables, working, texts])
    }
}

/// The term that the texts highlight.
#[derive(Clone, Copy)]
struct Selection {
    term: Option<TermId>,
    /// Whether the user has picked it. Until then the texts stay at their start.
    is_picked: bool,
}

fn place_terms(
    context: &mut ScreenContext<'_>,
    area: Rect,
    answer: &JobResult<PairComparison>,
    docs: [DocId; 2],
) -> Selection {
    let [shared, only @ ..] = columns(area, [Fill(11), Fill(4), Fill(4)]);
    let placement = ListPlacement::new(SHARED, shared).about(docs);
    let term = context
        .list(placement, &answer.part(|comparison| &comparison.shared))
        .target()
        .term;
    let mut selection = Selection {
        term,
        is_picked: context.panes.row(SHARED).is_some_and(|row| row > 0),
    };
    for (position, side) in SIDES.iter().enumerate() {
        let placement = ListPlacement::new(side.only_pane, only[position]).about(docs);
        let table = answer.part(|comparison| &comparison.only[position]);
        let term = context.list(placement, &table).target().term;
        if context.panes.focus == side.only_pane {
            selection = Selection {
                term,
                is_picked: true,
            };
        }
    }
    selection
}

fn place_texts(
    context: &mut ScreenContext<'_>,
    area: Rect,
    comparison: &PairComparison,
    selection: Selection,
) {
    let models = models_of_sides(context.model);
    let areas = columns(area, [Fill(1); 2]);
    for (position, side) in SIDES.iter().enumerate() {
        let doc = comparison.docs[position];
        let text = ReaderText::of(doc)
            .titled(&format!("{} {}", side.letter, models[position].name(doc)))
            .marked(Marking::Terms(comparison.shared_terms.clone()))
            .highlighting(selection.term)
            .scrolling_to_term(selection.is_picked);
        context
            .about(models[position])
            .reader(side.text_pane, areas[position], text);
    }
}

/// A may be a new document, and B is always the corpus's.
fn models_of_sides(model: &Model) -> [&Model; 2] {
    [model, model.reference()]
}

/// The nearest document, or failing that the next.
fn partner(model: &Model, doc: DocId) -> DocId {
    match neighbours::nearest(model, doc, NeighbourFilter::top(1)).first() {
        Some(nearest) => nearest.doc,
        None => DocId::new((doc.index() + 1) % model.reference().corpus.len()),
    }
}

fn compare(model: &Model, doc: DocId, other: DocId, is_wide: bool) -> PairComparison {
    let scores = pair::scores(model, doc, other);
    let worked = WorkedCosine::of_documents(model, doc, other, cosine::SHOWN_PARTS);
    let longer = is_wide.then(|| WorkedCosine::of_documents(model, doc, other, WIDE_PARTS));
    let [a, b] = SIDES;
    let corpus = model.reference();
    let (ours, theirs) = (model.index.row(doc), corpus.index.row(other));
    let terms = ours.ids.iter().copied();
    let shared_terms = terms.filter(|&term| theirs.count(term) > 0);
    PairComparison {
        docs: [doc, other],
        is_new: model.is_new(),
        shared_terms: shared_terms.collect(),
        shared: shared_table(model, doc, other),
        only: [
            only_table(model, a, doc, theirs),
            only_table(corpus, b, other, ours),
        ],
        working: working_table(model, &worked, longer.as_ref().unwrap_or(&worked)),
        scores,
        worked,
    }
}

/// The terms that both have, with what each adds to the score.
pub fn shared_table(model: &Model, doc: DocId, other: DocId) -> Arc<Table> {
    let score = pair::score(model, doc, other);
    let answer = answers::why::of(model, doc, other, ALL);
    let rows = &answer.rows;
    let verb = if rows.len() == 1 { "adds" } else { "add" };
    let terms = counted(rows.len(), "shared term");
    let title = format!("{terms} {verb} up to {}", readable(score));
    let mut sums = HashMap::new();
    let mut sum = 0.0;
    for row in rows.iter() {
        sum += row.product;
        sums.insert(row.term, sum);
    }
    let remark = move |model: &Model, row: &Shared| {
        if row.product == 0.0 {
            return terms::why_weightless(model, row.term);
        }
        Some(format!("{} of the score", percent(row.product / score)))
    };
    Table::of(title, answer)
        .show(&["term", "weight", "other_weight", "product"])
        .extend(|list| list.number("sum", "sum", move |_, row| sums[&row.term]))
        .optional("sum")
        .bar("product")
        .remark(remark)
        .build()
}

fn only_table(model: &Model, side: Side, doc: DocId, theirs: Entries<'_, TermId>) -> Arc<Table> {
    let corpus_doc = (!model.is_new()).then_some(doc);
    let answer = Answer::new(model, pair::only_in(model, doc, theirs))
        .term(|row| row.id)
        .number("weight", "weight", |_, row| row.score);
    Table::of(format!("Only in {}", side.letter), answer)
        .show_all()
        .about(move |_| corpus_doc)
        .optional("weight")
        .bar("weight")
        .empty("Nothing.")
        .build()
}

fn working_table(model: &Model, exported: &WorkedCosine, shown: &WorkedCosine) -> Arc<Table> {
    let title = "Cosine and distance, from the raw weights";
    Table::of(title, answers::explain::cosine(model, shown))
        .show(&["step", "value", "formula", "working"])
        .optional("formula")
        .exported_as(answers::explain::cosine(model, exported))
        .build()
}

fn summary_lines(
    model: &Model,
    comparison: &PairComparison,
    why_b: &'static str,
    width: u16,
) -> Vec<Line<'static>> {
    let mut names = Line::default();
    let room = usize::from(width / 2).saturating_sub(BESIDE_NAME);
    for (position, side) in SIDES.iter().enumerate() {
        let model = models_of_sides(model)[position];
        let doc = comparison.docs[position];
        let name = short_name(model.name(doc), room).into_owned();
        names.push_span(Span::styled(format!("{} ", side.letter), theme::KEY));
        names.push_span(Span::styled(name, theme::STRONG));
        names.push_span(format!(" · {}   ", counted(model.tokens(doc), "token")));
    }
    let mut scores = Line::raw("Score     ");
    for (norm, &score) in comparison.scores.iter() {
        let text = format!("{} {}", norm.label(), readable(score));
        scores.push_span(if norm == model.norm() {
            Span::styled(format!("[{text}]  "), theme::norm(norm).bold())
        } else {
            Span::raw(format!("{text}  "))
        });
    }
    scores.push_span(Span::styled(why_b, theme::QUIET));
    let worked = &comparison.worked;
    let cosine = match &worked.angle {
        Some(angle) => format!(
            "{}, an angle of {:.2}°",
            worked.cosine.equation(),
            angle.value
        ),
        None => format!("taken as 0, since {}", cosine::NO_DIRECTION),
    };
    let distance = format!(
        "raw {}, and after L2 {}",
        number(worked.distance.value),
        worked.unit_distance.arithmetic()
    );
    vec![
        names,
        scores,
        Line::raw(format!("Cosine    {cosine}")),
        Line::raw(format!("Distance  {distance}")),
    ]
}
