//! The tables and plots of Norms.

use std::sync::Arc;

use anyhow::Result;

use super::variants::{Models, Window};
use crate::analysis::formulas::comparison::Comparison;
use crate::analysis::formulas::norms;
use crate::analysis::weights::terms::Cell;
use crate::analysis::{Model, sample};
use crate::answers::{self, similar};
use crate::base::number::{grouped, readable};
use crate::base::{Choice, DocId, PerVariant, Progress};
use crate::chart::{Axis, Chart, Colour, Marker, Point, Series, varied_note};
use crate::tui::layout::CorpusSizes;
use crate::tui::layout::tables::{self, LISTED};
use crate::tui::panes::{Table, short_name};
use crate::tui::state::on_own_thread_pool;
use crate::weighting::{FormulaPart, Norm, Variant};

/// The corpus-wide figures and the plots rest on at most this many documents.
const SAMPLE: usize = 1000;
/// Beside all three numbers, a name has about eight cells at 80 columns. Well under half of a name is unreadable.
const LONG_NAME: usize = 18;

/// What is shown of one document under one variant.
pub struct VariantContent {
    pub variant: Variant,
    pub neighbours: Arc<Table>,
    /// There are none under a norm, which only divides them by a constant.
    pub weights: Arc<Table>,
    /// Such as `L1 ÷ Σ|w| = 228.1`.
    pub divisor: String,
    pub plot: Arc<Chart>,
}

/// What is shown of the whole corpus.
pub struct Figures {
    pub table: Arc<Table>,
    pub sentence: String,
}

/// Content for each variant in the window. `shown` is the explorer's own model, whose terms the selection names.
pub fn compare(
    shown: &Model,
    models: &Models,
    window: Window,
    doc: DocId,
    is_narrow: bool,
) -> Vec<VariantContent> {
    let baseline = baseline(window.part);
    let mut needed = window.variants();
    if !needed.contains(&baseline) {
        needed.push(baseline);
    }
    let needed = PerVariant::new(needed, |variant| models[variant].clone());
    let comparison = Comparison::of(&needed, doc, LISTED);
    let others = shown.corpus.docs().filter(|&other| other != doc);
    let others = sample(others.collect(), SAMPLE);
    let content = |variant: Variant| {
        let model = &models[variant];
        let mut plot = plot(model, variant, &comparison, &others);
        if is_narrow {
            // Between the two ends of the axis there is room for no more.
            plot.x.label = "log L".into();
        }
        VariantContent {
            variant,
            neighbours: neighbours(model, doc, variant, baseline, &comparison),
            weights: match variant {
                Variant::Norm(_) => Arc::default(),
                _ => weights(shown, model, doc, variant),
            },
            divisor: divisor(model, doc, variant),
            plot: Arc::new(plot),
        }
    };
    window.variants().into_iter().map(content).collect()
}

/// The variant that places are gained against, which is the first of its part.
pub fn baseline(part: FormulaPart) -> Variant {
    part.variants()[0]
}

fn neighbours(
    model: &Model,
    doc: DocId,
    variant: Variant,
    baseline: Variant,
    comparison: &Comparison<Variant>,
) -> Arc<Table> {
    let list = &comparison.lists[variant];

    let title = match variant {
        Variant::Norm(Norm::L2) => "Nearest by L2 (cosine)".into(),
        Variant::Norm(Norm::Pivoted) => format!("Nearest by {}", model.formula().norm_label()),
        _ => format!("Nearest by {}", variant.label()),
    };
    let mut table = tables::neighbours(title, model, doc, list)
        .remark(|_, row| Some(format!("cosine {}", readable(row.other.cosine))))
        .extend(|list| list.count("tokens", "len", |model, row| model.tokens(row.other.doc)));
    if variant != baseline {
        let climbs = comparison.climbs(variant, baseline);
        let to_show = climbs.clone();
        let gained = move |_: &Model, row: &similar::Row| climbs[row.rank - 1] as f64;
        table = table
            .extend(|list| list.number("places_gained", "±", gained))
            .shown_as("places_gained", move |_, row| climb(to_show[row.rank - 1]));
        if has_long_names(model) {
            table = table.optional("places_gained");
        }
    }
    table.with_text(model, |row| row.other.doc).build()
}

pub fn has_long_names(model: &Model) -> bool {
    CorpusSizes::of(model).bare_name_width >= LONG_NAME
}

fn divisor(model: &Model, doc: DocId, variant: Variant) -> String {
    let value = readable(model.divisor(doc));
    let divisor = match (model.norm(), variant) {
        (Norm::Raw, _) => "1".into(),
        (norm @ (Norm::L1 | Norm::L2), Variant::Norm(_)) => format!("{} = {value}", norm.printed()),
        _ => value,
    };
    format!("{} ÷ {divisor}", variant.label())
}

/// The document's terms, with a column of weights for each norm in the window.
pub fn weights_by_norm(model: &Model, window: Window, doc: DocId) -> Arc<Table> {
    let title = "Its weights: one vector, with a divisor for each norm";
    let mut table = tables::terms(title, model, doc).show(&["count"]);
    for variant in window.variants() {
        let norm = variant.applied_to(model.formula()).norm;
        let divisor = model.weights.lengths(doc).divisor(norm);
        let weight = move |_: &Model, cell: &Cell| cell.tfidf / divisor;
        table = table.extend(|list| list.number(&norm.name(), norm.label(), weight));
    }
    table.bar("tfidf").build()
}

fn weights(shown: &Model, model: &Model, doc: DocId, variant: Variant) -> Arc<Table> {
    let title = divisor(model, doc, variant);
    let mut table = tables::terms(title, model, doc);
    if !Arc::ptr_eq(&model.index, &shown.index) {
        // Another token rule numbers its terms in its own way.
        table = table.unlinked();
    }
    table.show(&["weight"]).bar("weight").build()
}

/// Places gained since the baseline, in at most four cells.
fn climb(places: i64) -> String {
    let arrow = if places > 0 { '↑' } else { '↓' };
    match places.unsigned_abs() {
        0 => "=".into(),
        places @ ..1000 => format!("{arrow}{places}"),
        places => format!("{arrow}{}k", places / 1000),
    }
}

fn plot(
    model: &Model,
    variant: Variant,
    comparison: &Comparison<Variant>,
    others: &[DocId],
) -> Chart {
    let nearest = &comparison.lists[variant];
    let length = |doc| model.tokens(doc).max(1) as f64;
    let point = |doc| Point::new(length(doc), comparison.score(variant, doc));
    let docs = others
        .iter()
        .copied()
        .chain(nearest.iter().map(|other| other.doc));
    let points: Vec<Point> = docs.map(point).collect();
    let longest = points.iter().map(|point| point.x).fold(1.0, f64::max);
    let shortest = points.iter().map(|point| point.x).fold(longest, f64::min);
    let mut markers = Vec::new();
    for (other, rank) in nearest.iter().zip('1'..='3') {
        let name = if rank == '1' {
            model.name(other.doc)
        } else {
            ""
        };
        let marker = Marker::new(
            point(other.doc),
            rank,
            short_name(name, 12),
            Colour::Neutral,
        );
        // Where they share a cell, the nearest lies on top.
        markers.insert(0, marker);
    }
    let mut note = varied_note(variant.part());
    if others.len() + 1 < model.corpus.len() {
        let size = grouped(others.len() as u64);
        note += &format!(" The dots are a sample of {size}.");
    }
    Chart {
        title: format!("{} score by length", variant.label()),
        note,
        x: Axis::logarithmic("tokens (log scale)", shortest, longest),
        y: Axis::spanning("", points.iter().map(|point| point.y)),
        placeholder: if nearest.is_empty() {
            "Every score is 0.".into()
        } else {
            String::new()
        },
        series: vec![Series::dots(points, Colour::of_variant(variant))],
        markers,
        ..Chart::default()
    }
}

pub fn figures(
    model: &Model,
    models: &Models,
    part: FormulaPart,
    progress: &Progress,
) -> Result<Figures> {
    let docs = sample(model.corpus.docs().collect(), SAMPLE);
    let figures = on_own_thread_pool(|| norms::bias(models, &docs, 10, progress))?;
    let answer = answers::norms::of(model, part, figures);
    let sentence = answer.summary.clone().unwrap_or_default();
    let whose = if docs.len() < model.corpus.len() {
        format!("A sample of {} documents", grouped(docs.len() as u64))
    } else {
        "The whole corpus".into()
    };
    let mut table = Table::of(format!("{whose}, ten neighbours each"), answer)
        .show(&[&part.name(), "length_ratio"]);
    if !model.corpus.groups().is_empty() {
        table = table.show(&["same_group"]);
    }
    let table = table
        .show(&["hub", "hub_share"])
        .shown_as("hub", |model, bias| {
            bias.hub.map_or("none", |hub| model.name(hub.id)).to_owned()
        });
    Ok(Figures {
        table: table.build(),
        sentence,
    })
}
