//! What varies on Norms, which of its variants are on show, and their models.

use crate::analysis::Model;
use crate::base::PerVariant;
use crate::tui::layout::context::ScreenContext;
use crate::tui::state::jobs::Answer;
use crate::weighting::{Formula, FormulaOptions, FormulaPart, Variant, Variation};

/// How many variants stand side by side. Every part has at least so many.
pub const COLUMNS: usize = 3;

pub type Models = PerVariant<Variant, Model>;

/// The consecutive variants of a part that are on show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Window {
    pub part: FormulaPart,
    first: usize,
}

impl Window {
    pub fn of(part: FormulaPart) -> Self {
        Self { part, first: 0 }
    }

    pub fn variants(self) -> Vec<Variant> {
        let all = self.part.variants().into_iter();
        all.skip(self.first).take(COLUMNS).collect()
    }

    /// Whether some variants are out of sight.
    pub fn can_slide(self) -> bool {
        self.part.variants().len() > COLUMNS
    }

    /// The window so many variants further on, unless that is past an end.
    pub fn slid(self, steps: isize) -> Option<Self> {
        let first = self.first.checked_add_signed(steps)?;
        (first + COLUMNS <= self.part.variants().len()).then_some(Self { first, ..self })
    }

    /// Such as `TF 1-3 of 9`, or nothing if all are on show.
    pub fn position(self) -> String {
        if !self.can_slide() {
            return String::new();
        }
        format!(
            "{} {}-{} of {}",
            self.part.label(),
            self.first + 1,
            self.first + COLUMNS,
            self.part.variants().len()
        )
    }
}

/// The variant that a formula has, if it has one of this part.
pub fn current(part: FormulaPart, formula: Formula) -> Option<Variant> {
    match part {
        FormulaPart::Norm => Some(Variant::Norm(formula.norm)),
        FormulaPart::Tf => Some(Variant::Tf(formula.tf)),
        FormulaPart::Idf => Some(Variant::Idf(formula.idf)),
        FormulaPart::Preset => formula.preset().map(Variant::Preset),
    }
}

/// The corpus under every variant of a part. Each is what that part's key would give.
pub fn ask_for_models(context: &mut ScreenContext<'_>, part: FormulaPart) -> Answer<Models> {
    let formula = context.model.formula();
    let mut settings = context
        .session
        .updater
        .built
        .spec
        .settings_with_dropped_terms();
    // As with `p`, a preset replaces all of the formula but BM25's constants.
    settings.formula = FormulaOptions {
        preset: settings.formula.preset,
        k1: Some(formula.bm25.k1),
        b: Some(formula.bm25.b),
        ..FormulaOptions::default()
    };
    let keeps_norm = matches!(part, FormulaPart::Tf | FormulaPart::Idf);
    let key = (part, keeps_norm.then_some(formula.norm));
    context.ask_for_any_norm("models", key, move |model, progress| {
        settings.variant_models(model, &Variation::of(part), progress)
    })
}
