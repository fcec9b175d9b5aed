//! Length bias and hubs under each variant of the formula.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::formulas::norms::{self, Bias};
use crate::base::Choice;
use crate::weighting::FormulaPart;

pub fn of(model: &Model, part: FormulaPart, figures: Vec<Bias>) -> Answer<Bias> {
    let summary = norms::sentence(&figures);
    Answer::new(model, figures)
        .text(&part.name(), part.label(), |_, bias| {
            bias.variant.name().into()
        })
        .labelled(|_, bias| bias.variant.label().into())
        .number("length_ratio", "length ÷ typical", |_, bias| {
            bias.length_ratio
        })
        .neighbour("hub", "most often nearest", |bias| Some(bias.hub?.id))
        .share("hub_share", "for", |_, bias| Some(bias.hub?.score))
        .share("same_group", "same group", |_, bias| bias.same_group)
        .with_summary(summary)
}
