//! The flags that choose a formula.

use clap::Args;

use super::{Bm25, Formula, FormulaPart, Idf, LogBase, Norm, Preset, Smart, Tf};
use crate::base::Choice;
use crate::index::UnseenTerms;

pub(super) const HIGHEST_K1: f64 = 1000.0;

/// A preset or SMART code, and the parts of it that the user overrides.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Formula")]
pub struct FormulaOptions {
    /// The formula of a well-known tool; the flags below override its parts
    #[arg(long, value_name = "NAME")]
    pub preset: Option<Preset>,
    /// A SMART code in base 10, such as ltc or lnc.ltc
    #[arg(long, value_name = "CODE")]
    pub smart: Option<Smart>,
    /// What a count is worth
    #[arg(long, value_name = "FORMULA")]
    pub tf: Option<Tf>,
    /// What rarity is worth
    #[arg(long, value_name = "FORMULA")]
    pub idf: Option<Idf>,
    /// The base of every logarithm
    #[arg(long, value_name = "BASE")]
    pub log_base: Option<LogBase>,
    /// What each document's vector is divided by
    #[arg(long, value_name = "NORM", ignore_case = true)]
    pub norm: Option<Norm>,
    /// The share of a document's own length in --norm pivoted, from 0 to 1 (default: 0.75)
    #[arg(long, value_name = "S", value_parser = |text: &str| up_to(1.0, text))]
    pub slope: Option<f64>,
    /// BM25's saturation, from 0 to 1000 (default: 1.2)
    #[arg(long, value_name = "X", value_parser = |text: &str| up_to(HIGHEST_K1, text))]
    pub k1: Option<f64>,
    /// BM25's length penalty, from 0 to 1 (default: 0.75)
    #[arg(long, value_name = "X", value_parser = |text: &str| up_to(1.0, text))]
    pub b: Option<f64>,
    /// What the flags change if they name no preset, where that is not the default preset.
    #[arg(skip)]
    pub start: Option<Start>,
}

/// What a preset or a saved model says about weighting.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub formula: Formula,
    pub unseen_terms: UnseenTerms,
}

impl FormulaOptions {
    /// These options' preset and SMART code, with just the flags that it takes to get from there to `formula`.
    pub fn adjusted_to(&self, formula: Formula) -> Self {
        fn if_changed<T: PartialEq>(value: T, from: T) -> Option<T> {
            (value != from).then_some(value)
        }
        // A code stays only for its query's part, which no other flag can give.
        let smart = self.smart.filter(|_| formula.query.is_some());
        let options = Self {
            preset: self.preset,
            smart,
            start: self.start,
            ..Self::default()
        };
        let start = options.resolve();
        // A command would refuse a constant that the formula has no use for.
        let is_pivoted = formula.norm == Norm::Pivoted;
        let is_bm25 = formula.tf == Tf::Bm25;
        Self {
            tf: if_changed(formula.tf, start.tf),
            idf: if_changed(formula.idf, start.idf),
            log_base: if_changed(formula.base, start.base),
            norm: if_changed(formula.norm, start.norm),
            slope: if_changed(formula.slope, start.slope).filter(|_| is_pivoted),
            k1: if_changed(formula.bm25.k1, start.bm25.k1).filter(|_| is_bm25),
            b: if_changed(formula.bm25.b, start.bm25.b).filter(|_| is_bm25),
            ..options
        }
    }

    /// What new documents make of terms that the corpus never had. The preset decides, whatever flags override it.
    pub fn unseen_terms(&self) -> UnseenTerms {
        self.start().unseen_terms
    }

    fn start(&self) -> Start {
        let preset = self.preset.unwrap_or_default();
        let given = self.start.filter(|_| self.preset.is_none());
        given.unwrap_or(Start {
            formula: preset.formula(),
            unseen_terms: preset.unseen_terms(),
        })
    }

    /// Fails if `--slope`, `--k1` or `--b` is given, and none of these formulas has a use for it.
    pub fn check_constants(&self, formulas: &[Formula]) -> anyhow::Result<()> {
        for part in [FormulaPart::Slope, FormulaPart::K1, FormulaPart::B] {
            if self.sets(part) {
                part.ensure_used(&format!("--{}", part.name()), formulas)?;
            }
        }
        Ok(())
    }

    /// Whether a part's own flag is given.
    pub fn sets(&self, part: FormulaPart) -> bool {
        match part {
            FormulaPart::Norm => self.norm.is_some(),
            FormulaPart::Tf => self.tf.is_some(),
            FormulaPart::Idf => self.idf.is_some(),
            FormulaPart::Preset => self.preset.is_some(),
            FormulaPart::Slope => self.slope.is_some(),
            FormulaPart::K1 => self.k1.is_some(),
            FormulaPart::B => self.b.is_some(),
        }
    }

    /// The formula that the flags add up to.
    pub fn resolve(&self) -> Formula {
        let mut start = self.start().formula;
        if let Some(Smart { document, query }) = self.smart {
            start = Formula {
                tf: document.tf,
                idf: document.idf,
                norm: document.norm,
                base: LogBase::Ten,
                query,
                ..start
            };
        }
        Formula {
            tf: self.tf.unwrap_or(start.tf),
            idf: self.idf.unwrap_or(start.idf),
            base: self.log_base.unwrap_or(start.base),
            norm: self.norm.unwrap_or(start.norm),
            slope: self.slope.unwrap_or(start.slope),
            bm25: Bm25 {
                k1: self.k1.unwrap_or(start.bm25.k1),
                b: self.b.unwrap_or(start.bm25.b),
            },
            ..start
        }
    }
}

pub(super) fn up_to(most: f64, text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|value| (0.0..=most).contains(value))
        .ok_or(format!("give a number from 0 to {most}"))
}
