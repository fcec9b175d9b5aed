//! Commands about which documents are alike.

use anyhow::Result;

use super::{Context, chosen};
use crate::analysis::neighbours::{self, NeighbourFilter};
use crate::analysis::norms::{self, Comparison};
use crate::analysis::search::Query;
use crate::analysis::{Scored, all_pairs, pair};
use crate::base::{Choice, Value};

pub fn similar(
    mut context: Context<'_>,
    doc: Option<&str>,
    min_score: f64,
    top: usize,
) -> Result<()> {
    let Context {
        model,
        progress,
        console,
        ..
    } = context;
    let docs = chosen(model, doc)?;
    let mut sheet = context.sheet(&["doc", "rank", "other", "score", "cosine"]);
    all_pairs::for_each(
        model,
        &docs,
        NeighbourFilter {
            min_score,
            ..NeighbourFilter::top(top)
        },
        progress,
        |docs, lists| {
            if doc.is_some() && min_score <= 0.0 && lists[0].is_empty() {
                console.note(&neighbours::why_alone(model, docs[0]));
            }
            Ok(sheet.extend(docs.len(), |at, rows| {
                for (rank, other) in (1_u64..).zip(&lists[at]) {
                    let (doc, name) = (model.name(docs[at]), model.name(other.doc));
                    rows.push([
                        doc.into(),
                        rank.into(),
                        name.into(),
                        other.score.into(),
                        other.cosine.into(),
                    ]);
                }
            })?)
        },
    )?;
    Ok(sheet.finish()?)
}

pub fn search(mut context: Context<'_>, text: &str, top: usize) -> Result<()> {
    let model = context.model;
    let query = Query::new(model, text);
    let hits = query.hits(model, top);
    query
        .remarks(model, hits.is_empty())
        .iter()
        .for_each(|remark| context.console.note(remark));
    let row =
        |at: usize, hit: &Scored<_>| [(at + 1).into(), model.name(hit.id).into(), hit.score.into()];
    Ok(context.sheet(&["rank", "doc", "score"]).list(&hits, row)?)
}

pub fn compare(mut context: Context<'_>, doc: &str, top: usize) -> Result<()> {
    let model = context.model;
    let doc = model.corpus.find(doc)?;
    let lists = Comparison::of(model, doc, top).lists;
    if lists[0].is_empty() {
        context.console.note(&neighbours::why_alone(model, doc));
    }
    let mut sheet = context.sheet(&[
        "rank",
        "raw",
        "raw_score",
        "l1",
        "l1_score",
        "l2",
        "l2_score",
    ]);
    sheet.extend(lists[0].len(), |at, rows| {
        let others = lists.iter().map(|list| list.get(at));
        let cells = others.flat_map(|other| {
            [
                other.map(|other| model.name(other.doc)).into(),
                other.map(|other| other.score).into(),
            ]
        });
        rows.push([Value::from(at + 1)].into_iter().chain(cells));
    })?;
    Ok(sheet.finish()?)
}

pub fn norms(mut context: Context<'_>, top: usize) -> Result<()> {
    let Context {
        model,
        console,
        progress,
        ..
    } = context;
    let figures = norms::bias(model, &chosen(model, None)?, top, progress)?;
    context
        .sheet(&["norm", "length_ratio", "hub", "hub_share", "same_group"])
        .list(&figures, |_, bias| {
            let (hub, share) = bias.hub.map(|hub| (model.name(hub.id), hub.score)).unzip();
            [
                bias.norm.name().into(),
                bias.length_ratio.into(),
                hub.into(),
                share.into(),
                bias.same_group.into(),
            ]
        })?;
    console.note(&norms::sentence(&figures));
    Ok(())
}

pub fn why(mut context: Context<'_>, doc: &str, other: &str, top: usize) -> Result<()> {
    let model = context.model;
    let shared = pair::shared(
        model,
        model.corpus.find(doc)?,
        model.corpus.find(other)?,
        top,
    );
    if shared.is_empty() {
        context.console.note(pair::NOTHING_SHARED);
    }
    Ok(context
        .sheet(&["term", "weight", "other_weight", "product"])
        .list(&shared, |_, shared| {
            [
                model.term(shared.term).into(),
                shared.weight.into(),
                shared.other_weight.into(),
                shared.product.into(),
            ]
        })?)
}
