//! Each document's cluster, and its cosine with the centre.

use std::sync::Arc;

use super::Answer;
use crate::analysis::Model;
use crate::analysis::groups::clusters::Clustering;
use crate::base::{DocId, Id};

pub struct Row {
    pub doc: DocId,
    /// A document without weights is in no cluster.
    cluster: Option<Arc<str>>,
    pub cosine: Option<f64>,
}

pub fn of(model: &Model, found: &Clustering, docs: &[DocId]) -> Answer<Row> {
    let names: Vec<Arc<str>> = found
        .names
        .iter()
        .map(|name| name.as_str().into())
        .collect();
    let row = |&doc: &DocId| {
        let place = found.places[doc.index()];
        Row {
            doc,
            cluster: place.map(|member| names[member.cluster as usize].clone()),
            cosine: place.map(|member| member.cosine),
        }
    };
    Answer::new(model, docs.iter().map(row).collect())
        .document(|row| row.doc)
        .group("cluster", "cluster", |_, row| row.cluster.as_deref().into())
        .number("score", "to centre", |_, row| row.cosine)
}
