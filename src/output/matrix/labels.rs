//! The file beside a matrix, which names its rows and columns.

use std::io::Write;

use anyhow::Result;

use crate::analysis::Model;
use crate::analysis::describe::overview;
use crate::base::Value;

/// Writes what the rows, columns and numbers of a matrix stand for.
pub fn labels(model: &Model, out: &mut impl Write) -> Result<()> {
    let corpus = &model.corpus;
    let setting = |value: Value<'_>| match value {
        Value::Count(count) => serde_json::Value::from(count),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::List(_) | Value::Missing => serde_json::Value::Null,
    };
    let labels = Labels {
        docs: corpus.docs().map(|doc| corpus.name(doc)).collect(),
        terms: model.index.terms().map(|term| model.term(term)).collect(),
        groups: corpus.docs().map(|doc| corpus.group_name(doc)).collect(),
        labels: corpus.groups(),
        settings: overview::settings(model.reference())
            .into_iter()
            .map(|fact| (fact.item, setting(fact.value)))
            .collect(),
    };
    serde_json::to_writer(&mut *out, &labels)?;
    Ok(writeln!(out)?)
}

#[derive(serde::Serialize)]
struct Labels<'a> {
    docs: Vec<&'a str>,
    terms: Vec<&'a str>,
    /// One for each document.
    groups: Vec<Option<&'a str>>,
    /// The group that each LIBSVM label stands for.
    labels: &'a [String],
    settings: serde_json::Map<String, serde_json::Value>,
}
