//! One weight worked out step by step, under the formula in use and under each preset.

use anyhow::Result;
use clap::ValueEnum;

use super::working::{self, Addend, Step, number, operand};
use crate::analysis::Model;
use crate::analysis::weights::terms;
use crate::base::number::counted;
use crate::base::{Choice, DocId, Progress, TermId, Value};
use crate::index::{Index, UnseenTerms};
use crate::text::{Analyzer, TokenOptions};
use crate::weighting::{Factors, Formula, Lengths, Norm, Pivot, Preset, Weigher};

/// The parts of a divisor that fit on a line of 80 columns beside its name and formula.
const SHOWN_PARTS: usize = 2;

/// Two formulas that are equal on paper may differ by this share, from rounding alone.
const ROUNDING: f64 = 1e-12;

/// The quantities on the way from a count to a weight, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Quantity {
    Count,
    Tf,
    Df,
    Idf,
    Tfidf,
    Norm,
    Weight,
}

impl Quantity {
    /// The name in prose.
    pub fn label(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Tf => "TF",
            Self::Df => "df",
            Self::Idf => "IDF",
            Self::Tfidf => "TF-IDF",
            Self::Norm => "norm",
            Self::Weight => "weight",
        }
    }

    /// A value of this quantity as a cell, which is a whole number where the quantity counts something.
    pub fn cell(self, value: f64) -> Value<'static> {
        match self {
            Self::Count | Self::Df => Value::Count(value as u64),
            _ => value.into(),
        }
    }
}

/// One term in one document under any formula, found without weighting the rest of the corpus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values {
    count: u32,
    df: u64,
    factors: Factors,
}

impl Values {
    pub(super) fn of(
        index: &Index,
        formula: Formula,
        pivot: Pivot,
        doc: DocId,
        term: TermId,
    ) -> Self {
        let vector = Weigher::new(index, formula).document(doc).with_pivot(pivot);
        Self {
            count: index.row(doc).count(term),
            df: index.df(term),
            factors: vector.factors(term, formula.norm),
        }
    }

    pub fn get(&self, quantity: Quantity) -> f64 {
        match quantity {
            Quantity::Count => self.count.into(),
            Quantity::Tf => self.factors.tf,
            Quantity::Df => self.df as f64,
            Quantity::Idf => self.factors.idf,
            Quantity::Tfidf => self.factors.tfidf(),
            Quantity::Norm => self.factors.divisor,
            Quantity::Weight => self.factors.weight(),
        }
    }
}

/// One quantity of one term in one document, worked out.
pub fn step(model: &Model, doc: DocId, term: TermId, quantity: Quantity) -> Step {
    let formula = model.formula();
    let stats = model.index.doc_stats(doc);
    let cell = terms::cell(model, doc, term);
    match quantity {
        Quantity::Count => Step {
            name: "count",
            formula: "c".into(),
            working: format!("{} of {}", cell.count, counted(model.tokens(doc), "token")),
            value: cell.count.into(),
        },
        Quantity::Tf => Step {
            name: "tf",
            formula: formula.printed_tf(),
            working: match cell.count {
                0 => "absent, so 0".into(),
                count => formula.worked_tf(count, stats, model.weights.mean_length()),
            },
            value: cell.tf,
        },
        Quantity::Df => Step {
            name: "df",
            formula: "df".into(),
            working: format!("{} of {}", cell.df, documents_in_n(model)),
            value: cell.df as f64,
        },
        Quantity::Idf => Step {
            name: "idf",
            formula: formula.printed_idf(),
            working: formula.worked_idf(cell.df, model.weights.corpus_size()),
            value: cell.idf,
        },
        Quantity::Tfidf => Step {
            name: "tfidf",
            formula: "TF × IDF".into(),
            working: format!("{} × {}", number(cell.tf), operand(cell.idf)),
            value: cell.tfidf,
        },
        Quantity::Norm => document_divisor(model, doc, formula.norm),
        Quantity::Weight => Step {
            name: "weight",
            formula: "TF-IDF ÷ norm".into(),
            working: format!("{} ÷ {}", number(cell.tfidf), number(model.divisor(doc))),
            value: cell.weight,
        },
    }
}

/// What a norm divides a document by, worked out.
pub fn document_divisor(model: &Model, doc: DocId, norm: Norm) -> Step {
    let weights = model.weights.all_tfidfs(doc).collect();
    let mut step = divisor(weights, norm, model.weights.pivot(), SHOWN_PARTS);
    if matches!(norm, Norm::L1 | Norm::L2) {
        step.working += &unseen_note(model, doc);
    }
    step
}

/// The two lengths that the pivoted norm blends: the document's own, and the pivot.
pub fn pivoting_steps(model: &Model, doc: DocId) -> [Step; 2] {
    let corpus = model.reference();
    let has_weights = |&doc: &DocId| corpus.weights.lengths(doc).l2 > 0.0;
    let documents = corpus.corpus.docs().filter(has_weights).count();
    let pivot = model.weights.pivot().length;
    let sum = number(pivot * documents as f64);
    [
        Step {
            name: "length",
            ..document_divisor(model, doc, Norm::L2)
        },
        Step {
            name: "pivot",
            formula: "mean of √Σw²".into(),
            working: format!("{sum} ÷ {}", counted(documents, "document")),
            value: pivot,
        },
    ]
}

/// The end of the working of a length, which says if it includes terms that the corpus never had.
pub(super) fn unseen_note(model: &Model, doc: DocId) -> String {
    match model.index.unseen_counts(doc).len() {
        0 => String::new(),
        terms => format!(
            ", with {} at df {}",
            counted(terms, "unknown term"),
            model.index.unseen_df()
        ),
    }
}

/// N in words, which say so if the formula leaves empty documents out.
pub fn documents_in_n(model: &Model) -> String {
    let size = model.weights.corpus_size();
    let documents = counted(size, "document");
    if size < model.index.collection().size {
        format!("{documents} with terms")
    } else {
        documents
    }
}

/// What a norm divides these raw weights by, with the largest `shown` of them put in.
pub fn divisor(mut weights: Vec<f64>, norm: Norm, pivot: Pivot, shown: usize) -> Step {
    let lengths = Lengths::of(weights.iter().copied(), pivot);
    weights.retain(|&weight| weight != 0.0);
    let size = |&weight: &f64| Addend {
        working: number(weight.abs()),
        value: weight.abs(),
    };
    let working = match norm {
        Norm::Raw => "raw divides by 1".into(),
        _ if weights.is_empty() => "a zero vector stays zero".into(),
        Norm::L1 => working::sum(weights.iter().map(size).collect(), shown),
        Norm::L2 => {
            let squares = weights.into_iter().map(Addend::square).collect();
            format!("√({})", working::sum(squares, shown))
        }
        Norm::Pivoted => format!(
            "(1−{slope})×{} + {slope}×{}",
            number(pivot.length),
            number(lengths.l2),
            slope = pivot.slope
        ),
    };
    Step {
        name: "norm",
        formula: norm.printed().into(),
        working,
        value: lengths.divisor(norm),
    }
}

/// The same term and document under a preset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnderPreset {
    pub preset: Preset,
    /// There are none if its token rule loses the word.
    pub values: Option<Values>,
    /// The first quantity in which it differs from the model.
    pub first_difference: Option<Quantity>,
}

/// The corpus counted under the token rule of the presets that do not use the model's, which serves every cell.
///
/// There is none if the user chose a rule, since that one then holds under every preset.
pub fn recount(model: &Model, tokens_chosen: bool, progress: &Progress) -> Result<Option<Index>> {
    let other = Preset::all().find(|&preset| !has_same_tokens(model, preset));
    let Some(preset) = other.filter(|_| !tokens_chosen) else {
        return Ok(None);
    };
    let options = TokenOptions {
        tokens: Some(preset.tokens()),
        ..model.analyzer.options().clone()
    };
    let mut analyzer = Analyzer::with_replacements(&options, model.analyzer.replacement_table())?;
    Index::build(&model.corpus, &mut analyzer, &model.pruning, progress).map(Some)
}

fn has_same_tokens(model: &Model, preset: Preset) -> bool {
    preset.tokens() == model.analyzer.options().tokens.unwrap_or_default()
}

/// The cell under every preset. Those with a token rule of their own take it from the [`recount`].
pub fn under_presets(
    model: &Model,
    recounted: Option<&Index>,
    doc: DocId,
    term: TermId,
) -> Vec<UnderPreset> {
    let pivot = model.weights.pivot();
    let ours = Values::of(&model.index, model.formula(), pivot, doc, term);
    let has_unseen_terms = !model.index.unseen_counts(doc).is_empty();
    let without_unseen = has_unseen_terms.then(|| model.index.without_unseen_terms());
    let under = |preset: Preset| {
        let index = match (recounted, &without_unseen) {
            (Some(index), _) if !has_same_tokens(model, preset) => index,
            (_, Some(index)) if preset.unseen_terms() == UnseenTerms::LeftOut => index,
            _ => &model.index,
        };
        let their_term = index.find(model.term(term));
        let values =
            their_term.map(|term| Values::of(index, preset.formula(), Pivot::NONE, doc, term));
        UnderPreset {
            preset,
            values,
            first_difference: match values {
                Some(theirs) => first_difference(ours, theirs),
                None => Some(Quantity::Count),
            },
        }
    };
    Preset::all().map(under).collect()
}

fn first_difference(ours: Values, theirs: Values) -> Option<Quantity> {
    Quantity::all().find(|&quantity| {
        let difference = theirs.get(quantity) - ours.get(quantity);
        difference.abs() > ROUNDING * ours.get(quantity).abs()
    })
}
