//! The `compare` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::Model;
use crate::analysis::formulas::comparison::Comparison;
use crate::analysis::similarity::neighbours::{self, Neighbour};
use crate::answers;
use crate::base::{DocId, PerVariant};
use crate::chart::{self, Colour};
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::cli::vary_flag::VaryFlag;
use crate::output::svg::Figure;
use crate::weighting::{FormulaPart, Variant};

/// A document's neighbours under each norm, or any varied formula
#[derive(Args, Clone, Debug)]
pub struct CompareArgs {
    /// The document
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: String,
    /// How many neighbours under each variant
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
    #[command(flatten)]
    pub(super) vary: VaryFlag,
}

pub fn run(args: &CompareArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let doc = model.corpus.find(&args.doc)?;
    let models = args.vary.models(&context)?;
    let lists = Comparison::of(&models, doc, args.top.rows()).lists;
    if context.request.wants_figure() {
        return context.draw(&figure(model, doc, args.vary.part(), &models, &lists));
    }
    let why_none = || neighbours::why_alone(models.values().first().unwrap_or(model), doc);
    context.print(answers::compare::of(model, &lists).if_empty(why_none))
}

fn figure(
    model: &Model,
    doc: DocId,
    part: FormulaPart,
    models: &PerVariant<Variant, Model>,
    lists: &PerVariant<Variant, Vec<Neighbour>>,
) -> Figure {
    let mut panels = Vec::new();
    for (variant, found) in lists.iter() {
        let colour = Colour::of_variant(variant);
        let heading = variant.label();
        let mut panel = chart::neighbours::scores(&models[variant], doc, found, &heading, colour);
        panel.note = chart::varied_note(part);
        panels.push(panel);
    }
    let title = format!(
        "The neighbours of {} under each {}",
        model.name(doc),
        part.label()
    );
    Figure::side_by_side(model, title, panels)
}
