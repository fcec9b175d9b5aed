//! Commands about the corpus and its weights.

use anyhow::Result;

use super::{Context, chosen};
use crate::analysis::which::Typed;
use crate::analysis::{explain, overview, terms, vocabulary, which};
use crate::base::{Choice, DocId, Value};

pub fn info(mut context: Context<'_>) -> Result<()> {
    let facts = overview::facts(context.model);
    Ok(context
        .sheet(&["item", "value"])
        .list(&facts, |_, (item, value)| {
            [item.as_str().into(), value.clone()]
        })?)
}

pub fn docs(mut context: Context<'_>, top: usize) -> Result<()> {
    let model = context.model;
    let docs: Vec<DocId> = model.corpus.docs().take(top).collect();
    Ok(context
        .sheet(&["doc", "group", "tokens", "terms", "l1", "l2"])
        .list(&docs, |_, &doc| {
            let (shape, lengths) = (model.index.doc_stats(doc), model.weights.lengths(doc));
            let group = model.corpus.group_name(doc).into();
            [
                model.name(doc).into(),
                group,
                shape.tokens.into(),
                shape.terms.into(),
                lengths.l1.into(),
                lengths.l2.into(),
            ]
        })?)
}

pub fn vocab(mut context: Context<'_>, top: usize) -> Result<()> {
    let model = context.model;
    Ok(context.sheet(&["term", "count", "df", "idf"]).list(
        &vocabulary::commonest(model, top),
        |_, &term| {
            [
                model.term(term).into(),
                model.index.total(term).into(),
                model.index.df(term).into(),
                model.weights.idf(term).into(),
            ]
        },
    )?)
}

pub fn terms(mut context: Context<'_>, doc: Option<&str>, top: usize) -> Result<()> {
    let model = context.model;
    let docs = chosen(model, doc)?;
    if doc.is_some() && model.tokens(docs[0]) == 0 {
        context.console.note(&terms::why_none(model, docs[0]));
    }
    let mut sheet = context.sheet(&["doc", "term", "count", "tf", "df", "idf", "tfidf", "weight"]);
    sheet.extend(docs.len(), |at, rows| {
        for terms::Cell {
            doc,
            term,
            count,
            tf,
            df,
            idf,
            tfidf,
            weight,
        } in terms::heaviest(model, docs[at], top)
        {
            let (doc, term) = (model.name(doc).into(), model.term(term).into());
            rows.push([
                doc,
                term,
                count.into(),
                tf.into(),
                df.into(),
                idf.into(),
                tfidf.into(),
                weight.into(),
            ]);
        }
    })?;
    Ok(sheet.finish()?)
}

pub fn explain(mut context: Context<'_>, doc: &str, term: &str) -> Result<()> {
    let model = context.model;
    let steps = explain::steps(model, model.corpus.find(doc)?, model.find_term(term)?);
    Ok(context
        .sheet(&["step", "formula", "working", "value"])
        .list(&steps, |_, step| {
            [
                step.name.into(),
                step.formula.as_str().into(),
                step.working.as_str().into(),
                step.shown(),
            ]
        })?)
}

pub fn which(
    mut context: Context<'_>,
    doc: &str,
    term: &str,
    value: Typed,
    top: usize,
) -> Result<()> {
    let model = context.model;
    let mut found = which::formulas(
        model,
        model.corpus.find(doc)?,
        model.find_term(term)?,
        value,
    );
    found.truncate(top);
    if found.is_empty() {
        context.console.note(which::NO_MATCH);
    }
    Ok(context
        .sheet(&["tf", "idf", "log_base", "norm", "value"])
        .list(&found, |_, &(formula, value)| {
            let [tf, idf, base, norm] = [
                formula.tf.name(),
                formula.idf.name(),
                formula.base.name(),
                formula.norm.name(),
            ]
            .map(Value::from);
            [tf, idf, base, norm, value.into()]
        })?)
}
