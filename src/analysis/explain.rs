//! Where does this number come from, and why does my library give another?

use anyhow::Result;

use super::{Model, ranking};
use crate::base::number::{counted, readable};
use crate::base::{Choice, DocId, PerVariant, Progress, TermId, Value};
use crate::index::Index;
use crate::text::{Analyzer, TokenOptions};
use crate::weighting::{Formula, Lengths, Norm, Preset};

/// The steps from a count to a weight.
pub const STEPS: [&str; 7] = ["count", "tf", "df", "idf", "tfidf", "norm", "weight"];

/// One of [`STEPS`], worked out.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Its name.
    pub name: &'static str,
    /// In symbols.
    pub formula: String,
    /// With the numbers put in.
    pub working: String,
    /// What comes out.
    pub value: f64,
}

impl Step {
    /// The value as a cell.
    pub fn shown(&self) -> Value<'static> {
        shown(self.name, self.value)
    }
}

/// The value of one of [`STEPS`], as a whole number where the step counts.
pub fn shown(step: &str, value: f64) -> Value<'static> {
    if matches!(step, "count" | "df") {
        Value::Count(value as u64)
    } else {
        value.into()
    }
}

/// A document's raw vector under any formula, without weighting the rest of the corpus.
fn raw_vector(index: &Index, formula: Formula, doc: DocId) -> impl Iterator<Item = f64> {
    let (shape, mean) = (index.doc_stats(doc), index.mean_length());
    index.row(doc).iter().map(move |(term, count)| {
        formula.tf(count, shape, mean) * formula.idf(index.df(term), index.corpus_size())
    })
}

/// The value at each of [`STEPS`], under raw, L1 and L2.
pub(super) fn values(
    index: &Index,
    formula: Formula,
    doc: DocId,
    term: TermId,
) -> PerVariant<Norm, [f64; 7]> {
    let (count, df) = (index.row(doc).count(term), index.df(term));
    let (tf, idf) = (
        formula.tf(count, index.doc_stats(doc), index.mean_length()),
        formula.idf(df, index.corpus_size()),
    );
    let lengths = Lengths::of(raw_vector(index, formula, doc));
    PerVariant::all(|norm| {
        [
            count.into(),
            tf,
            df as f64,
            idf,
            tf * idf,
            lengths.divisor(norm),
            tf * idf / lengths.divisor(norm),
        ]
    })
}

/// Every step for one term in one document.
pub fn steps(model: &Model, doc: DocId, term: TermId) -> Vec<Step> {
    let (index, formula) = (&*model.index, model.formula());
    let values = values(index, formula, doc, term)[formula.norm];
    let [count, tf, df, idf, tfidf, divisor, _] = values;
    let worked_tf = formula.worked_tf(count as u32, index.doc_stats(doc), index.mean_length());
    let texts = [
        (
            "c".into(),
            format!("{count} of {}", counted(model.tokens(doc), "token")),
        ),
        (
            formula.printed_tf(),
            if count == 0.0 {
                "absent, so 0".into()
            } else {
                worked_tf
            },
        ),
        (
            "df".into(),
            format!("{df} of {}", counted(index.corpus_size(), "document")),
        ),
        (
            formula.printed_idf(),
            formula.worked_idf(df as u64, index.corpus_size()),
        ),
        (
            "TF × IDF".into(),
            format!("{} × {}", readable(tf), readable(idf)),
        ),
        (formula.norm.printed().into(), worked_divisor(model, doc)),
        (
            "TF-IDF ÷ norm".into(),
            format!("{} ÷ {}", readable(tfidf), readable(divisor)),
        ),
    ];
    let step = |((name, (formula, working)), value)| Step {
        name,
        formula,
        working,
        value,
    };
    STEPS.into_iter().zip(texts).zip(values).map(step).collect()
}

/// The divisor with its largest weights put in.
pub fn worked_divisor(model: &Model, doc: DocId) -> String {
    const SHOWN: usize = 3;
    let sizes = ranking::best(
        model
            .weights
            .row(doc)
            .map(|(term, tfidf)| (term, tfidf.abs()))
            .filter(|&(_, size)| size > 0.0),
        SHOWN + 1,
    );
    let sum = |power: &str| {
        let parts: Vec<String> = sizes
            .iter()
            .take(SHOWN)
            .map(|size| readable(size.score) + power)
            .collect();
        parts.join(" + ") + if sizes.len() > SHOWN { " + …" } else { "" }
    };
    match model.norm() {
        Norm::Raw => "raw divides by 1".into(),
        _ if sizes.is_empty() => "a zero vector stays zero".into(),
        Norm::L1 => sum(""),
        Norm::L2 => format!("√({})", sum("²")),
    }
}

/// The same cell under a preset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rival {
    /// The preset.
    pub preset: Preset,
    /// The value at each of [`STEPS`], or nothing if its token rule loses the word.
    pub values: Option<[f64; 7]>,
    /// The first step at which it parts from the model.
    pub parts_at: Option<usize>,
}

/// The corpus counted under the token rule of the presets that do not use the model's, which serves every cell.
///
/// There is none if the user chose a rule, since that one then holds under every preset.
pub fn recount(model: &Model, tokens_chosen: bool, progress: &Progress) -> Result<Option<Index>> {
    let other = Preset::all().find(|&preset| !tokens_chosen && !cuts_alike(model, preset));
    let count = |preset: Preset| {
        let options = TokenOptions {
            tokens: Some(preset.tokens()),
            ..model.analyzer.options().clone()
        };
        Index::build(
            &model.corpus,
            &mut Analyzer::new(&options)?,
            &model.pruning,
            progress,
        )
    };
    other.map(count).transpose()
}

fn cuts_alike(model: &Model, preset: Preset) -> bool {
    preset.tokens() == model.analyzer.options().tokens.unwrap_or_default()
}

/// The cell under every preset. Those with a token rule of their own take it from the [`recount`].
pub fn rivals(model: &Model, recounted: Option<&Index>, doc: DocId, term: TermId) -> Vec<Rival> {
    let ours = values(&model.index, model.formula(), doc, term)[model.norm()];
    let differs = |(theirs, ours): (f64, f64)| (theirs - ours).abs() > 1e-12 * ours.abs();
    let rival = |preset: Preset| {
        let (index, formula) = (
            recounted
                .filter(|_| !cuts_alike(model, preset))
                .unwrap_or(&model.index),
            preset.formula(),
        );
        let values = index
            .find(model.term(term))
            .map(|term| values(index, formula, doc, term)[formula.norm]);
        let parts_at = values.map_or(Some(0), |theirs| {
            theirs.into_iter().zip(ours).position(differs)
        });
        Rival {
            preset,
            values,
            parts_at,
        }
    };
    Preset::all().map(rival).collect()
}
