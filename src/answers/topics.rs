//! The topics, and their shares in documents and in groups.

use super::{Answer, remark_on_documents};
use crate::analysis::Model;
use crate::analysis::phrases::labels;
use crate::analysis::topics::{DocShare, Topic, Topics};
use crate::base::{DocId, Id};
use crate::corpus::GroupId;

/// The labels that a topic's row has.
const TERMS: usize = 10;

pub struct Row {
    /// From 1.
    pub number: usize,
    pub topic: Topic,
}

pub struct GroupRow {
    pub group: GroupId,
    /// Its index among the topics.
    pub topic: usize,
    pub share: f64,
}

pub fn of(model: &Model, found: &Topics) -> Answer<Row> {
    let row = |(number, topic): (usize, &Topic)| Row {
        number,
        topic: topic.clone(),
    };
    Answer::new(model, (1..).zip(&found.topics).map(row).collect())
        .count("topic", "topic", |_, row| row.number)
        .share("share", "share", |_, row| row.topic.share)
        .terms("terms", "terms", |_, row| {
            labels::joined(&row.topic.labels, TERMS).into()
        })
        .with_remarks(found.remarks.clone())
        .with_remarks(remark_on_left_out(model, found))
        .with_summary(found.stability_summary())
}

pub fn by_document(model: &Model, found: &Topics, rows: Vec<DocShare>) -> Answer<DocShare> {
    Answer::new(model, rows)
        .document(|row| row.doc)
        .count("topic", "topic", |_, row| row.topic + 1)
        .share("share", "share", |_, row| row.share)
        .with_remarks(found.remarks.clone())
        .with_summary(found.stability_summary())
}

/// Every topic's share in each group, or only that of one topic.
pub fn by_group(model: &Model, found: &Topics, only: Option<usize>) -> Answer<GroupRow> {
    let mut rows = Vec::new();
    for mixture in found.by_group(model.grouping()) {
        for (topic, &share) in mixture.shares.iter().enumerate() {
            if only.is_none_or(|only| only == topic) {
                let group = mixture.group;
                rows.push(GroupRow {
                    group,
                    topic,
                    share,
                });
            }
        }
    }
    Answer::new(model, rows)
        .group("group", model.grouping().unit(), |model, row| {
            model.grouping().name(row.group).into()
        })
        .count("topic", "topic", |_, row| row.topic + 1)
        .share("share", "share", |_, row| row.share)
        .with_remarks(found.remarks.clone())
        .with_summary(found.stability_summary())
}

/// Names the documents that have no topic, if there are any.
pub fn remark_on_left_out(model: &Model, found: &Topics) -> Option<String> {
    let mut has_topic = vec![false; model.corpus.len()];
    for passage in &found.passages {
        has_topic[passage.doc.index()] = true;
    }
    let without: Vec<DocId> = model
        .corpus
        .docs()
        .filter(|doc| !has_topic[doc.index()])
        .collect();
    remark_on_documents(model, "No content word gives a topic to", &without)
}
