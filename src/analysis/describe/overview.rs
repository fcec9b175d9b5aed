//! Corpus statistics, and the settings under which they were made.

use std::path::PathBuf;

use crate::analysis::Model;
use crate::analysis::formulas::sklearn_call;
use crate::base::{Choice, Value};
use crate::index::{Filter, PruneOptions};
use crate::text::TokenOptions;
use crate::weighting::{Norm, Tf};

pub struct Fact {
    pub item: String,
    pub value: Value<'static>,
}

impl Fact {
    pub fn new(item: impl Into<String>, value: impl Into<Value<'static>>) -> Self {
        Self {
            item: item.into(),
            value: value.into(),
        }
    }
}

/// The sizes, the settings, and then the load notes.
pub fn facts(model: &Model) -> Vec<Fact> {
    let mut facts = sizes(model);
    facts.push(Fact::new("formula", model.formula().printed()));
    // Among the sizes, "tokens" is already their number.
    facts.extend(settings_with(model, "token_rule"));
    for filter in Filter::ALL {
        let removed = model.index.removed_count(filter);
        if removed > 0 {
            let item = format!("terms removed by {}", filter.flag());
            facts.push(Fact::new(item, removed));
        }
    }
    if let Some(warning) = model.analyzer.warning() {
        facts.push(Fact::new("warning", warning));
    }
    let call = sklearn_call::of(model).unwrap_or_else(|cause| format!("no exact call: {cause}"));
    facts.push(Fact::new("scikit-learn", call));
    for note in &model.corpus.load_notes.notes {
        facts.push(Fact::new(note.label(), note.message()));
    }
    facts
}

fn sizes(model: &Model) -> Vec<Fact> {
    let index = &model.index;
    let empty = index.docs().filter(|&doc| model.tokens(doc) == 0).count();
    let if_any = |count: usize| (count > 0).then_some(count);
    with_values([
        Fact::new("documents", model.corpus.len()),
        Fact::new("terms", index.terms().len()),
        Fact::new("tokens", index.tokens()),
        Fact::new("groups", if_any(model.corpus.groups().len())),
        Fact::new("empty documents", if_any(empty)),
    ])
}

/// Every option that shaped the numbers, under the name of its flag.
pub fn settings(model: &Model) -> Vec<Fact> {
    settings_with(model, "tokens")
}

/// `rule_item` names the line of the token rule.
fn settings_with(model: &Model, rule_item: &str) -> Vec<Fact> {
    let mut facts = formula_settings(model);
    facts.extend(token_settings(model.analyzer.options(), rule_item));
    facts.extend(pruning_settings(&model.pruning));
    for setting in model.corpus.settings() {
        facts.push(Fact::new(setting.name, setting.value.clone()));
    }
    facts
}

fn formula_settings(model: &Model) -> Vec<Fact> {
    let formula = model.formula();
    let leaves_out_empty = model.weights.corpus_size() != model.index.corpus_size();
    let empty_documents = leaves_out_empty.then_some("left out of N");
    let count_table = model.corpus.counts.as_ref();
    let given_size = count_table.and_then(|table| table.corpus_size);
    let bm25 = (formula.tf == Tf::Bm25).then_some(formula.bm25);
    let pivot = (formula.norm == Norm::Pivoted).then_some(model.weights.pivot());
    let query = formula
        .query
        .map(|scheme| [scheme.tf.name(), scheme.idf.name(), scheme.norm.name()].join(", "));
    with_values([
        Fact::new("preset", formula.preset().map(Choice::name)),
        Fact::new("tf", formula.tf.name()),
        Fact::new("idf", formula.idf.name()),
        Fact::new("log_base", formula.base.name()),
        Fact::new("norm", formula.norm.name()),
        Fact::new("slope", pivot.map(|pivot| pivot.slope)),
        Fact::new("pivot", pivot.map(|pivot| pivot.length)),
        Fact::new("k1", bm25.map(|bm25| bm25.k1)),
        Fact::new("b", bm25.map(|bm25| bm25.b)),
        Fact::new("query", query),
        Fact::new("empty_documents", empty_documents),
        Fact::new("corpus_size", given_size),
    ])
}

fn token_settings(options: &TokenOptions, rule_item: &str) -> Vec<Fact> {
    let ngrams = options
        .has_ngrams()
        .then(|| options.ngram_lengths().to_string());
    let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
    with_values([
        Fact::new(rule_item, options.tokens.unwrap_or_default().name()),
        Fact::new("token_pattern", options.token_pattern.clone()),
        Fact::new("keep_case", options.keep_case.then_some("yes")),
        Fact::new("strip_accents", options.strip_accents.then_some("yes")),
        Fact::new("replace", path(&options.replace)),
        Fact::new("min_length", options.min_length),
        Fact::new("drop", listed(options.drop.iter().map(|kind| kind.name()))),
        Fact::new("stop_words", listed(options.stop_words.iter().cloned())),
        Fact::new("stem", options.stem.clone()),
        Fact::new("ngrams", ngrams),
        Fact::new("vocabulary", path(&options.vocabulary)),
    ])
}

fn pruning_settings(options: &PruneOptions) -> Vec<Fact> {
    with_values([
        Fact::new("drop_term", listed(options.drop_term.iter().cloned())),
        Fact::new("min_df", options.min_df.map(|limit| limit.to_string())),
        Fact::new("max_df", options.max_df.map(|limit| limit.to_string())),
        Fact::new("max_terms", options.max_terms),
    ])
}

/// The values of a repeatable flag, if it has any.
fn listed(values: impl Iterator<Item = String>) -> Value<'static> {
    let values: Vec<String> = values.collect();
    (!values.is_empty()).then(|| values.join(", ")).into()
}

/// Leaves out the facts whose value is missing.
fn with_values(facts: impl IntoIterator<Item = Fact>) -> Vec<Fact> {
    facts
        .into_iter()
        .filter(|fact| fact.value != Value::Missing)
        .collect()
}
