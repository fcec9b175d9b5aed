//! What varies on Norms, which of its variants are on show, and their models.

use crate::analysis::Model;
use crate::base::PerVariant;
use crate::tui::layout::ScreenContext;
use crate::tui::state::JobResult;
use crate::weighting::{Formula, FormulaOptions, FormulaPart, Norm, Variant};

/// How many variants stand side by side. Every part has at least so many.
pub const COLUMNS: usize = 3;

pub type Models = PerVariant<Variant, Model>;

/// The parts that `m` goes through.
const PARTS: [FormulaPart; 4] = [
    FormulaPart::Norm,
    FormulaPart::Tf,
    FormulaPart::Idf,
    FormulaPart::Preset,
];

/// The variants of a part that are on show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Window {
    pub part: FormulaPart,
    first: usize,
    /// Whether the fourth norm has been brought in.
    pub has_pivoted: bool,
}

impl Window {
    pub const PIVOTED: Self = Self {
        part: FormulaPart::Norm,
        first: 0,
        has_pivoted: true,
    };

    /// The start of the next part.
    pub fn next_part(self) -> Self {
        let mut later = PARTS.into_iter().skip_while(|&part| part != self.part);
        Self {
            part: later.nth(1).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// Every variant, as the tables of figures list them.
    pub fn all(self) -> Vec<Variant> {
        if self.has_pivoted {
            Norm::ALL.map(Variant::Norm).into()
        } else {
            self.part.variants()
        }
    }

    /// Those in the columns. The pivoted norm stands between the two that its slope moves it from and to.
    pub fn variants(self) -> Vec<Variant> {
        if self.has_pivoted {
            return [Norm::Raw, Norm::Pivoted, Norm::L2]
                .map(Variant::Norm)
                .into();
        }
        self.all()
            .into_iter()
            .skip(self.first)
            .take(COLUMNS)
            .collect()
    }

    /// Whether the arrows bring other variants into sight.
    pub fn can_slide(self) -> bool {
        self.part.variants().len() > COLUMNS
    }

    /// The window so many variants further on, unless that is past an end.
    pub fn slid(self, steps: isize) -> Option<Self> {
        let first = self.first.checked_add_signed(steps)?;
        (first + COLUMNS <= self.part.variants().len()).then_some(Self { first, ..self })
    }

    /// Such as `TF 1-3 of 9` or `slope 0.75`, or nothing for the usual norms.
    pub fn position(self, formula: Formula) -> String {
        if self.has_pivoted {
            return format!("slope {}", formula.slope);
        }
        if !self.can_slide() {
            return String::new();
        }
        let (first, last) = (self.first + 1, self.first + COLUMNS);
        let all = self.part.variants().len();
        format!("{} {first}-{last} of {all}", self.part.label())
    }
}

/// The variant that a formula has, if it has one of this part.
pub fn current(part: FormulaPart, formula: Formula) -> Option<Variant> {
    match part {
        FormulaPart::Norm => Some(Variant::Norm(formula.norm)),
        FormulaPart::Tf => Some(Variant::Tf(formula.tf)),
        FormulaPart::Idf => Some(Variant::Idf(formula.idf)),
        FormulaPart::Preset => formula.preset().map(Variant::Preset),
        FormulaPart::Slope => Some(Variant::Slope(formula.slope)),
        FormulaPart::K1 => Some(Variant::K1(formula.bm25.k1)),
        FormulaPart::B => Some(Variant::B(formula.bm25.b)),
    }
}

/// The corpus under every variant of a part. Each is what that part's key would give.
pub fn ask_for_models(context: &mut ScreenContext<'_>, window: Window) -> JobResult<Models> {
    let formula = context.model.formula();
    let spec = &context.session.updater.built.spec;
    let mut settings = spec.settings_with_dropped_terms();
    // As with `p`, a preset replaces all of the formula but its constants.
    settings.formula = FormulaOptions {
        preset: settings.formula.preset,
        slope: Some(formula.slope),
        k1: Some(formula.bm25.k1),
        b: Some(formula.bm25.b),
        ..FormulaOptions::default()
    };
    let keeps_norm = matches!(window.part, FormulaPart::Tf | FormulaPart::Idf);
    let norm = keeps_norm.then_some(formula.norm);
    let key = (window.part, window.has_pivoted, norm);
    context.ask_for_any_norm(key, move |model, progress| {
        settings.variant_models(model, &window.all(), progress)
    })
}
