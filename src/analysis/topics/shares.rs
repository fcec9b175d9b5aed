//! Topic shares: how much of a document or a group each topic is, by the words of its passages.

use super::{Assignment, Topics};
use crate::analysis::top_k;
use crate::base::DocId;
use crate::corpus::{GroupId, Grouping};

/// One topic's part of a document.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DocShare {
    pub doc: DocId,
    /// Its index in [`Topics::topics`].
    pub topic: usize,
    pub share: f64,
}

/// The mixture of one group.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupShares {
    pub group: GroupId,
    /// By topic. They add up to 1.
    pub shares: Vec<f64>,
}

impl Topics {
    /// A document's topics, largest first. It has none if none of its passages has one.
    pub fn mixture(&self, doc: DocId) -> Vec<DocShare> {
        let start = self.passages.partition_point(|passage| passage.doc < doc);
        let own = self.passages[start..]
            .chunk_by(|a, b| a.doc == b.doc)
            .next();
        own.filter(|own| own[0].doc == doc)
            .map_or(Vec::new(), mixture_of)
    }

    /// The mixture of each document, in order.
    pub fn mixtures(&self) -> impl Iterator<Item = Vec<DocShare>> {
        self.passages
            .chunk_by(|a, b| a.doc == b.doc)
            .map(mixture_of)
    }

    /// The mixture of each group that has a passage with a topic.
    pub fn by_group(&self, grouping: &Grouping) -> Vec<GroupShares> {
        let mut words = vec![Vec::new(); grouping.len()];
        for passage in &self.passages {
            if let Some(group) = grouping.group(passage.doc) {
                let words = &mut words[group as usize];
                words.resize(self.topics.len(), 0);
                words[passage.topic] += passage.words;
            }
        }
        let with_words = (0..).zip(words).filter(|(_, words)| !words.is_empty());
        let mixture = |(group, words): (GroupId, Vec<u64>)| GroupShares {
            group,
            shares: as_shares(&words),
        };
        with_words.map(mixture).collect()
    }

    /// The documents of which no other topic has a larger share.
    pub fn led_by(&self, topic: usize) -> Vec<DocId> {
        let leading = self.mixtures().map(|mixture| mixture[0]);
        leading
            .filter(|first| first.topic == topic)
            .map(|first| first.doc)
            .collect()
    }

    /// A topic's passages that are nearest to its centre, nearest first.
    pub fn most_typical(&self, topic: usize, top: usize) -> Vec<Assignment> {
        let own = self
            .passages
            .iter()
            .enumerate()
            .filter(|(_, passage)| passage.topic == topic);
        let best = top_k::best(own.map(|(index, passage)| (index, passage.cosine)), top);
        best.iter()
            .map(|scored| self.passages[scored.id].clone())
            .collect()
    }
}

fn mixture_of(passages: &[Assignment]) -> Vec<DocShare> {
    let all_words: u64 = passages.iter().map(|passage| passage.words).sum();
    let mut by_topic: Vec<&Assignment> = passages.iter().collect();
    by_topic.sort_by_key(|passage| passage.topic);
    let share = |same_topic: &[&Assignment]| DocShare {
        doc: same_topic[0].doc,
        topic: same_topic[0].topic,
        share: same_topic.iter().map(|passage| passage.words).sum::<u64>() as f64
            / all_words as f64,
    };
    let mut mixture: Vec<DocShare> = by_topic
        .chunk_by(|a, b| a.topic == b.topic)
        .map(share)
        .collect();
    mixture.sort_by(|a, b| b.share.total_cmp(&a.share));
    mixture
}

/// Each number as a share of their sum.
pub(super) fn as_shares(words: &[u64]) -> Vec<f64> {
    let all = words.iter().sum::<u64>().max(1);
    words.iter().map(|&part| part as f64 / all as f64).collect()
}
