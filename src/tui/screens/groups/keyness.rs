//! The terms that one group over-uses against the rest or against a pinned group, as numbers and as a scatter.

use std::sync::Arc;

use anyhow::Result;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::sets;
use crate::analysis::groups::keyness::{Keyness, Sample};
use crate::analysis::{ALL, Model};
use crate::answers::{self, Answer};
use crate::base::DocId;
use crate::base::number::{counted, grouped};
use crate::chart::{self, Chart};
use crate::tui::layout::{
    ListPlacement, NamedSet, Need, ScreenContext, columns, fitted_rows, is_tall, is_wide, rows,
};
use crate::tui::panes::{Follow, Mark, Table};
use crate::tui::state::{JobResult, State};

pub const HELP: &str = "\
`G²` measures the evidence that the group uses a term more than the others do. Above 15.13, chance would give it once in 10,000 tries. `log ratio` is the size of the difference: 1 is twice as often, and 2 four times.
A tall terminal adds a `scatter`, in which a term above the diagonal is more frequent in the group. `x` saves it under a name that ends in .svg.
`Space` pins a group to hold the others against. Enter on a term shows it in context.";

const CHOICES: &str = "keyness of";
const KEY_TERMS: &str = "key terms";

/// The table of key terms has five columns, and room for a bar on a wide terminal.
const NARROW_TABLE_WIDTH: u16 = 52;
const WIDE_TABLE_WIDTH: u16 = 64;

/// A scatter has room for a caption from each side in about so many cells.
const CELLS_PER_CAPTION: usize = 130;
/// The terms crowd along the diagonal, so with more dots than this it turns solid.
const CELLS_PER_DOT: usize = 5;

/// A scatter that is smaller, or only saved, is made for this size.
const LEAST_SCATTER_CELLS: usize = 1200;

/// The two sets that are compared. Without a reference, the target is held against the rest.
struct Sides {
    target: NamedSet,
    reference: Option<NamedSet>,
}

struct KeynessPanes {
    keyness: Keyness,
    table: Arc<Table>,
    chart: Arc<Chart>,
}

#[derive(Default)]
struct KeynessAreas {
    choices: Rect,
    terms: Rect,
    scatter: Rect,
}

impl KeynessAreas {
    fn new(area: Rect, choices: usize) -> Self {
        let mut areas = Self::default();
        let lists;
        if is_wide(area) && is_tall(area) {
            [lists, areas.scatter] = columns(area, [Length(WIDE_TABLE_WIDTH), Fill(1)]);
            let needs = [Need::list_of(choices), Need::UNLIMITED.with_share(2)];
            [areas.choices, areas.terms] = fitted_rows(lists, needs);
        } else {
            // The scatter can be read only on a tall screen. Without room it is placed all the same, so that `x` can save it.
            let scatter_height = if is_tall(area) { area.height / 2 } else { 0 };
            [lists, areas.scatter] = rows(area, [Fill(1), Length(scatter_height)]);
            let table_width = NARROW_TABLE_WIDTH.max(area.width / 4 * 3);
            [areas.choices, areas.terms] = columns(lists, [Fill(1), Length(table_width)]);
        }
        areas
    }
}

/// Returns the set under the cursor. `reference` names the pinned group.
pub fn arrange(
    context: &mut ScreenContext<'_>,
    area: Rect,
    reference: Option<&str>,
) -> Option<NamedSet> {
    let areas;
    let sides = if sets::has_sets(context.session) {
        let has_filter = !context.session.listing.filter.is_empty();
        let groups = context.model.grouping().len();
        areas = KeynessAreas::new(area, groups + usize::from(has_filter));
        choose_groups(context, areas.choices, reference)
    } else {
        areas = KeynessAreas::new(area, context.model.corpus.len());
        Some(choose_documents(context, areas.choices))
    };
    let selected = sides.as_ref().map(|sides| sides.target.clone());
    let reference = sides.as_ref().and_then(|sides| sides.reference.as_ref());
    let key = [selected.as_ref(), reference].map(|set| Some(set?.key));
    let cells = (areas.scatter.area() as usize).max(LEAST_SCATTER_CELLS);
    let panes = match sides {
        Some(sides) => {
            context.ask_for_any_norm((key, cells), move |model, _| compare(model, &sides, cells))
        }
        None => JobResult {
            state: State::Fresh,
            ..JobResult::default()
        },
    };

    let placement = ListPlacement::new(KEY_TERMS, areas.terms).about(key);
    let term = context
        .list(placement, &panes.part(|panes| &panes.table))
        .target()
        .term;
    let mut chart = panes.part(|panes| &panes.chart);
    if let (Some(panes), Some(term)) = (panes.fresh(), term)
        && context.panes.focus == KEY_TERMS
    {
        let mut marked = Chart::clone(&panes.chart);
        chart::keyness::point_out(&mut marked, context.model, &panes.keyness, term);
        chart.value = Some(Arc::new(marked));
    }
    context.plot("scatter", areas.scatter, "", &chart);
    selected
}

fn choose_groups(
    context: &mut ScreenContext<'_>,
    area: Rect,
    reference: Option<&str>,
) -> Option<Sides> {
    let filter = context.session.listing.filter.clone();
    let pinned = reference.map(str::to_owned);
    let (placement, list) = (ListPlacement::new(CHOICES, area), context.document_list);
    let pane = context.table_after(placement, list, reference, move |model, list| {
        let sets = sets::filtered_and_groups(model, &filter, &list.docs);
        let title = counted(sets.len(), "group");
        let answer = Answer::new(model, sets)
            .group("group", "group", |_, set| (&set.name).into())
            .count("documents", "docs", |_, set| set.docs.len());
        Table::of(title, answer)
            .show_all()
            .flag("group", move |set| pinned.as_ref() == Some(&set.name))
            .build()
    });
    let target = pane.selected::<NamedSet>()?.clone();
    let sets: &[NamedSet] = pane.list()?.view.as_ref()?.table.rows();
    let is_reference =
        |set: &&NamedSet| Some(set.name.as_str()) == reference && set.key != target.key;
    let reference = sets.iter().find(is_reference).cloned();
    Some(Sides { target, reference })
}

/// Where there are no groups, each document stands for itself, and the pinned one is the reference.
fn choose_documents(context: &mut ScreenContext<'_>, area: Rect) -> Sides {
    let doc = context.session.place.doc;
    let pinned = context.session.pinned;
    let placement =
        ListPlacement::new("keyness of document", area).following(Follow::Doc, Some(doc));
    let pane = context.table(placement, (), |model| {
        let title = counted(model.corpus.len(), "document");
        let answer = answers::docs::of(model, model.corpus.docs().collect());
        Table::of(title, answer).show(&["doc"]).build()
    });
    if let Some(list) = pane.list() {
        list.marks.extend(pinned.map(|doc| Mark { doc, sign: '•' }));
    }
    let alone = |doc: DocId| NamedSet::new(context.model.name(doc), &[doc]);
    Sides {
        target: alone(doc),
        reference: pinned.filter(|&other| other != doc).map(alone),
    }
}

/// `cells` is the size of the scatter.
fn compare(model: &Model, sides: &Sides, cells: usize) -> Result<KeynessPanes> {
    let sample = |set: &NamedSet| Sample::of(model, &set.name, set.docs.iter().copied());
    let reference = sides.reference.as_ref().map(sample);
    let keyness = Keyness::new(model, sample(&sides.target), reference)?;
    let Keyness { target, reference } = &keyness;
    let title = format!("{} against {}", target.name, reference.name);
    let [ours, theirs] = [target.tokens, reference.tokens].map(grouped);
    let table = Table::of(title, answers::keyness::of(model, &keyness, ALL))
        .show(&["term", "count", "other_count", "g2"])
        .show(&["log_ratio", "documents"])
        .sorted("g2", false)
        .optional("documents")
        .bar("g2")
        .footnote(format!("of {ours} and {theirs} tokens"));
    let (captions, dots) = (cells / CELLS_PER_CAPTION, cells / CELLS_PER_DOT);
    Ok(KeynessPanes {
        table: table.build(),
        chart: Arc::new(chart::keyness::scatter(model, &keyness, captions, dots)),
        keyness,
    })
}
