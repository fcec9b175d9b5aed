//! What was loaded, and under which settings?

use super::{Model, sklearn_call};
use crate::base::{Choice, Value};
use crate::corpus::Note;
use crate::index::Filter;
use crate::weighting::Tf;

/// An item and its value.
pub type Fact = (String, Value<'static>);

/// The sizes, the settings, and then the load report.
pub fn facts(model: &Model) -> Vec<Fact> {
    let (corpus, index) = (&model.corpus, &model.index);
    let empty = index.docs().filter(|&doc| model.tokens(doc) == 0).count();
    let some = |count: usize| Value::from((count > 0).then_some(count));
    let mut facts = named([
        ("documents", corpus.len().into()),
        ("terms", index.terms().len().into()),
        ("tokens", index.tokens().into()),
        ("groups", some(corpus.groups().len())),
        ("empty documents", some(empty)),
        ("formula", model.formula().printed().into()),
    ]);
    facts.extend(settings(model).into_iter().map(|(item, value)| {
        (
            if item == "tokens" {
                "token_rule".into()
            } else {
                item
            },
            value,
        )
    }));
    let removers = Filter::ALL
        .into_iter()
        .filter(|&filter| index.removed_count(filter) > 0);
    facts.extend(removers.map(|filter| {
        (
            format!("terms removed by {}", filter.flag()),
            index.removed_count(filter).into(),
        )
    }));
    facts.push((
        "scikit-learn".into(),
        sklearn_call::of(model)
            .unwrap_or_else(|cause| format!("no exact call: {cause}"))
            .into(),
    ));
    facts.extend(
        corpus
            .report
            .notes
            .iter()
            .map(Note::row)
            .map(|(item, value)| (item, value.into())),
    );
    facts
}

/// Every option that shaped the numbers, under the name of its flag.
pub fn settings(model: &Model) -> Vec<Fact> {
    let (formula, tokens, pruning) = (model.formula(), model.analyzer.options(), &model.pruning);
    let leaves_out_empty = model.weights.corpus_size() != model.index.corpus_size();
    let bm25 = (formula.tf == Tf::Bm25).then_some(formula.bm25);
    let query = formula
        .query
        .map(|scheme| [scheme.tf.name(), scheme.idf.name(), scheme.norm.name()].join(", "));
    let mut facts = named([
        ("preset", formula.preset().map(Choice::name).into()),
        ("tf", formula.tf.name().into()),
        ("idf", formula.idf.name().into()),
        ("log_base", formula.base.name().into()),
        ("norm", formula.norm.name().into()),
        ("k1", bm25.map(|bm25| bm25.k1).into()),
        ("b", bm25.map(|bm25| bm25.b).into()),
        ("query", query.into()),
        (
            "empty_documents",
            leaves_out_empty.then_some("left out of N").into(),
        ),
        (
            "corpus_size",
            model
                .corpus
                .counts
                .as_ref()
                .and_then(|table| table.corpus_size)
                .into(),
        ),
        ("tokens", tokens.tokens.unwrap_or_default().name().into()),
        ("token_pattern", tokens.token_pattern.clone().into()),
        ("keep_case", tokens.keep_case.then_some("yes").into()),
        (
            "strip_accents",
            tokens.strip_accents.then_some("yes").into(),
        ),
        ("min_length", tokens.min_length.into()),
        ("drop", listed(tokens.drop.iter().map(|kind| kind.name()))),
        ("stop_words", listed(tokens.stop_words.iter().cloned())),
        ("stem", tokens.stem.clone().into()),
        (
            "ngrams",
            tokens
                .has_ngrams()
                .then(|| tokens.ngram_lengths().to_string())
                .into(),
        ),
        (
            "vocabulary",
            tokens
                .vocabulary
                .as_ref()
                .map(|path| path.display().to_string())
                .into(),
        ),
        ("drop_term", listed(pruning.drop_term.iter().cloned())),
        (
            "min_df",
            pruning.min_df.map(|limit| limit.to_string()).into(),
        ),
        (
            "max_df",
            pruning.max_df.map(|limit| limit.to_string()).into(),
        ),
        ("max_terms", pruning.max_terms.into()),
    ]);
    for setting in model.corpus.settings() {
        facts.push((setting.name.into(), setting.value.clone().into()));
    }
    facts
}

/// The values of a repeatable flag, if it has any.
fn listed(values: impl Iterator<Item = String>) -> Value<'static> {
    let values: Vec<String> = values.collect();
    (!values.is_empty()).then(|| values.join(", ")).into()
}

fn named<const N: usize>(facts: [(&str, Value<'static>); N]) -> Vec<Fact> {
    facts
        .into_iter()
        .filter(|(_, value)| *value != Value::Missing)
        .map(|(item, value)| (item.into(), value))
        .collect()
}
