//! Matrix: documents by terms, and documents by documents.

use std::sync::Arc;

use bytemuck::{cast, cast_slice};
use clap::ValueEnum;
use hashbrown::HashMap;
use ratatui::layout::Rect;
use rayon::prelude::*;

use crate::analysis::terms::{self, Cell};
use crate::analysis::{ALL, Model, pair, vocabulary};
use crate::base::number::readable;
use crate::base::{Choice, DocId, Id, TermId, Value};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{Reply, Screen, ScreenContext, waiting};
use crate::tui::layout::tables;
use crate::tui::panes::{Axes, Brevity, Grid, GridWindow, Ids, Panes, short_name};
use crate::tui::state::document_list::DocumentList;
use crate::tui::state::session::Session;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Measure {
    Count,
    Tf,
    Tfidf,
    #[default]
    Weight,
}

impl Measure {
    fn of(self, cell: Cell) -> Value<'static> {
        match self {
            Self::Count => cell.count.into(),
            _ if cell.count == 0 => Value::Count(0),
            Self::Tf => cell.tf.into(),
            Self::Tfidf => cell.tfidf.into(),
            Self::Weight => cell.weight.into(),
        }
    }
}

#[derive(Default)]
pub struct Matrix {
    heat_map: bool,
    measure: Measure,
}

impl Screen for Matrix {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        if self.heat_map {
            heat_map(context, area)
        } else {
            by_term(context, area, self.measure, None)
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let own = if self.heat_map {
            vec![A::View(1).called("term table")]
        } else {
            vec![A::View(1).called("heat map"), A::Measure.hint()]
        };
        own.into_iter()
            .chain(
                [
                    A::Norm(1),
                    A::Open,
                    A::Sort,
                    A::Filter,
                    A::Explain,
                    A::Back,
                    A::Export,
                ]
                .map(Action::hint),
            )
            .collect()
    }

    fn act(&mut self, action: Action, _: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::View(_) => self.heat_map ^= true,
            Action::Measure => (self.heat_map, self.measure) = (false, self.measure.cycled(1)),
            _ => return Reply::Passed,
        }
        Reply::Taken
    }
}

fn listed(context: &ScreenContext<'_>) -> Arc<Vec<DocId>> {
    context
        .document_list
        .value
        .as_ref()
        .map(|document_list| document_list.docs.clone())
        .unwrap_or_default()
}

fn label_width(context: &ScreenContext<'_>, area: Rect) -> usize {
    let names = listed(context)
        .iter()
        .rev()
        .step_by(listed(context).len() / 64 + 1)
        .map(|&doc| context.model.name(doc).len())
        .max();
    names.unwrap_or(0).min(usize::from(area.width) / 5)
}

/// A letter for a document's group or cluster, when the list is ordered by one.
fn set_letter(document_list: Option<&DocumentList>, doc: DocId) -> Option<char> {
    document_list?
        .sets
        .as_ref()
        .map(|sets| sets[doc.index()].map_or('-', |set| char::from(b'a' + (set % 26) as u8)))
}

/// The document × term table. The lesson shows it too, with the commonest terms first and its own term selected.
pub fn by_term(
    context: &mut ScreenContext<'_>,
    area: Rect,
    measure: Measure,
    lesson: Option<TermId>,
) {
    let (model, place) = (context.model, context.session.place);
    let counts = model.clone();
    let order = context
        .jobs
        .ask(("columns", lesson.is_some()), (), move |_| {
            Ok(if lesson.is_some() {
                vocabulary::commonest(&counts, ALL)
            } else {
                vocabulary::by_document(&counts)
            })
        });
    let ids = [
        Ids::Docs(listed(context)),
        Ids::Terms(order.value.clone().unwrap_or_default()),
    ];
    let placeholder = if order.value.is_none() {
        waiting(&order.state)
    } else {
        "There is nothing to show.".into()
    };
    let widths = (
        label_width(context, area),
        if measure == Measure::Count && area.width < 60 {
            6
        } else {
            10
        },
    );
    context.grid(
        "matrix",
        area,
        (Axes::DocByTerm, ids),
        widths,
        |grid, border, _| {
            grid.seek([Some(cast(place.doc)), lesson.or(place.term).map(cast)]);
            let [docs, terms] = grid.visible_ids();
            let docs: Vec<DocId> = cast_slice(&docs).to_vec();
            let terms: Vec<TermId> = cast_slice(&terms).to_vec();
            let row = |&doc: &DocId| {
                terms
                    .iter()
                    .map(|&term| measure.of(terms::cell(model, doc, term)))
                    .collect()
            };
            grid.window = GridWindow {
                cells: docs.iter().map(row).collect(),
                row_labels: docs.iter().map(|&doc| model.name(doc).into()).collect(),
                column_labels: terms.iter().map(|&term| model.term(term).into()).collect(),
                ..GridWindow::default()
            };
            grid.placeholder = placeholder;
            border.title = match measure {
                Measure::Weight => format!("Documents × terms: weight ({})", model.norm().label()),
                _ => format!(
                    "Documents × terms: {}",
                    ["count", "TF", "TF-IDF"][measure.position()]
                ),
            };
            if let Some(cell) = grid
                .cursor()
                .map(|(doc, term)| terms::cell(model, cast(doc), cast(term)))
            {
                border.remark = format!(
                    "{} in {}: {}×",
                    model.term(cell.term),
                    short_name(model.name(cell.doc), 30),
                    cell.count
                );
                if measure != Measure::Count {
                    border.remark += &format!(
                        ", TF {} × IDF {} = {}",
                        readable(cell.tf),
                        readable(cell.idf),
                        readable(cell.tfidf)
                    );
                }
            }
        },
    );
}

fn heat_map(context: &mut ScreenContext<'_>, area: Rect) {
    let (model, place, document_list) = (
        context.model,
        context.session.place,
        context.document_list.value.clone(),
    );
    let (docs, key) = (
        listed(context),
        (context.session.updater.weights_key(), model.norm()),
    );
    let placeholder = if document_list.is_some() {
        "No document matches the filter.".into()
    } else {
        waiting(&context.document_list.state)
    };
    let digits = docs.len().to_string().len();
    let widths = (label_width(context, area) + digits + 1, 3);
    context.grid(
        "heat map",
        area,
        (Axes::DocByDoc, [Ids::Docs(docs.clone()), Ids::Docs(docs)]),
        widths,
        |grid, border, jobs| {
            grid.seek([Some(cast(place.doc)), place.other.map(cast)]);
            let ([rows, columns], places) = (
                grid.visible_ids()
                    .map(|ids| cast_slice::<u32, DocId>(&ids).to_vec()),
                grid.visible(),
            );
            let pairs: Vec<(DocId, DocId)> = rows
                .iter()
                .flat_map(|&doc| columns.iter().map(move |&other| (doc, other)))
                .collect();
            let owned = model.clone();
            let answer = jobs.ask("heat", (key, &rows, &columns), move |progress| {
                let score = |(doc, other)| {
                    progress
                        .check()
                        .map(|()| ((doc, other), pair::score(&owned, doc, other)))
                };
                Ok((
                    key,
                    pairs
                        .into_par_iter()
                        .map(score)
                        .collect::<Result<Vec<_>, _>>()?
                        .into_iter()
                        .collect::<HashMap<_, _>>(),
                ))
            });
            // While the window moves, the scores that are already known stay; after a new formula, none does.
            let known = answer
                .value
                .filter(|known| known.0 == key)
                .unwrap_or_else(|| Arc::new((key, HashMap::new())));
            let score = |doc, other| known.1.get(&(doc, other)).copied();
            let darkest = darkest(&known.1);
            let row_labels: Vec<String> = rows.iter().map(|&doc| model.name(doc).into()).collect();
            let brevity = Brevity::of(&row_labels, widths.0 - digits - 1);
            let letter = |doc| set_letter(document_list.as_deref(), doc);
            let label = |(at, &doc): (usize, &DocId)| {
                let tag = letter(doc).map_or_else(|| (at + 1).to_string(), String::from);
                format!(
                    "{tag:>digits$} {}",
                    brevity.apply(model.name(doc), widths.0 - digits - 1)
                )
            };
            let tag = |(at, &doc): (usize, &DocId)| {
                letter(doc).map_or_else(|| ((at + 1) % 100).to_string(), String::from)
            };
            grid.window = GridWindow {
                cells: rows
                    .iter()
                    .map(|&doc| {
                        columns
                            .iter()
                            .map(|&other| score(doc, other).into())
                            .collect()
                    })
                    .collect(),
                row_labels,
                column_labels: columns.iter().map(|&doc| model.name(doc).into()).collect(),
                heat: Some(darkest),
                row_tags: places[0].clone().zip(&rows).map(label).collect(),
                column_tags: places[1].clone().zip(&columns).map(tag).collect(),
            };
            grid.placeholder = placeholder;
            border.title = format!(
                "By {}   {}",
                tables::score_name(model.norm()),
                legend(darkest)
            );
            if let Some((doc, other)) = grid.cursor().map(|(doc, other)| (cast(doc), cast(other))) {
                let named = |doc| described(model, document_list.as_deref(), doc);
                border.remark = format!(
                    "{} × {} = {}",
                    named(doc),
                    named(other),
                    score(doc, other).map_or("…".into(), readable)
                );
            }
        },
    );
}

/// A few very high scores would wash out the rest, so the darkest shade starts below them.
fn darkest(scores: &HashMap<(DocId, DocId), f64>) -> f64 {
    let mut apart: Vec<f64> = scores
        .iter()
        .filter(|&(pair, &score)| pair.0 != pair.1 && score > 0.0)
        .map(|(_, &score)| score)
        .collect();
    apart.sort_unstable_by(f64::total_cmp);
    apart.get(apart.len() * 99 / 100).copied().unwrap_or(1.0)
}

fn legend(darkest: f64) -> String {
    let entry = |(level, shade): (u32, &str)| {
        format!(
            "{shade} {}{}",
            if level == 0 { ">" } else { "" },
            readable(darkest * f64::from(level) / 5.0)
        )
    };
    (0..)
        .zip(Grid::SHADES)
        .map(entry)
        .collect::<Vec<String>>()
        .join("  ")
}

fn described(model: &Model, document_list: Option<&DocumentList>, doc: DocId) -> String {
    let name = short_name(model.name(doc), 26);
    set_letter(document_list, doc)
        .map_or_else(|| name.to_string(), |letter| format!("{name} ({letter})"))
}
