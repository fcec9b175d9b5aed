//! The list of documents, filtered and ordered in one way for every screen.

use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use crate::analysis::Model;
use crate::analysis::clusters::{self, Clustering, Search};
use crate::analysis::neighbours::DotProducts;
use crate::base::number::{counted, grouped};
use crate::base::{DocId, Id, Progress, Value};
use crate::corpus::{Column, GroupId};
use crate::tui::panes::{Builder, Table};
use crate::tui::state::document_filter::{self, Filtered};
use crate::tui::state::jobs::{Answer, Jobs, on_own_thread_pool};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Name,
    /// To the document that was selected at the time. A list that followed the cursor could not be walked.
    Similarity(DocId),
    Length,
    Group,
    Cluster,
    /// The corpus's column at this index.
    Column(usize),
}

/// How the user wants the documents listed.
#[derive(Clone, Debug, Hash)]
pub struct Listing {
    pub filter: String,
    pub order: Order,
    pub reversed: bool,
    pub clusters: usize,
}

pub struct DocumentList {
    pub docs: Arc<Vec<DocId>>,
    pub table: Arc<Table>,
    /// For each document of the corpus, its group or cluster, when the list is ordered by that.
    pub sets: Option<Vec<Option<u32>>>,
}

/// The order by the next column that adds something to name and group. After the last comes the order by name.
fn first_column_from(model: &Model, start: usize) -> Order {
    let columns = model.corpus.columns();
    let adds_something = |column: &Column| {
        !column.is_blank() && !column.is_part_of_path() && column.name() != model.grouping().title()
    };
    let found = (start..columns.len()).find(|&index| adds_something(&columns[index]));
    found.map_or(Order::Name, Order::Column)
}

impl Listing {
    pub fn new(model: &Model) -> Self {
        let usable = model
            .corpus
            .docs()
            .filter(|&doc| model.weights.lengths(doc).l2 > 0.0)
            .take(200)
            .count();
        let clusters = ((usable as f64 / 2.0).sqrt().round() as usize)
            .clamp(2, 8)
            .min(usable)
            .max(1);
        Self {
            filter: String::new(),
            order: Order::Name,
            reversed: false,
            clusters,
        }
    }

    pub fn next_order(&mut self, model: &Model, selected: DocId) {
        self.reversed = false;
        self.order = match self.order {
            Order::Name => Order::Similarity(selected),
            Order::Similarity(_) => Order::Length,
            Order::Length if !model.corpus.groups().is_empty() => Order::Group,
            Order::Length | Order::Group => Order::Cluster,
            Order::Cluster => first_column_from(model, 0),
            Order::Column(index) => first_column_from(model, index + 1),
        };
    }

    pub fn carry_over(&mut self, new_id: impl Fn(DocId) -> Option<DocId>) {
        if let Order::Similarity(doc) = self.order {
            self.order = new_id(doc).map_or(Order::Name, Order::Similarity);
        }
    }

    pub fn ask_clusters(
        &self,
        jobs: &mut Jobs,
        model: &Model,
        weights_key: u64,
    ) -> Answer<Clustering> {
        let starts = if model.index.cells() > 10_000_000 {
            2
        } else {
            Search::STARTS
        };
        let (model, search) = (
            model.clone(),
            Search {
                count: self.clusters,
                starts,
                seed: 0,
            },
        );
        jobs.ask("clusters", (weights_key, search), move |progress| {
            on_own_thread_pool(|| clusters::find(&model, search, progress))
        })
    }

    pub fn ask(&self, jobs: &mut Jobs, model: &Model, weights_key: u64) -> Answer<DocumentList> {
        let key = (
            &self.filter,
            self.order,
            self.reversed,
            matches!(self.order, Order::Similarity(_)).then(|| (weights_key, model.norm())),
        );
        let (listing, owned) = (self.clone(), model.clone());
        if self.order == Order::Cluster {
            let clusters = self.ask_clusters(jobs, model, weights_key);
            jobs.after(&clusters, "document_list", key, move |found, progress| {
                listing.document_list(&owned, Some(found), progress)
            })
        } else {
            jobs.ask("document_list", key, move |progress| {
                listing.document_list(&owned, None, progress)
            })
        }
    }

    fn document_list(
        &self,
        model: &Model,
        clusters: Option<&Clustering>,
        progress: &Progress,
    ) -> Result<DocumentList> {
        let corpus = &model.corpus;
        let mut filtered = document_filter::filter(corpus, &self.filter, progress)?;
        let docs = &mut filtered.docs;
        let sets: Option<Vec<Option<u32>>> = match (self.order, clusters) {
            (_, Some(found)) => Some(
                found
                    .places
                    .iter()
                    .map(|place| place.map(|(cluster, _)| cluster))
                    .collect(),
            ),
            (Order::Group, _) => Some(corpus.docs().map(|doc| corpus.group(doc)).collect()),
            _ => None,
        };
        let mut scores = Vec::new();
        match (self.order, &sets) {
            (_, Some(sets)) => docs.par_sort_by_key(|&doc| sets[doc.index()].unwrap_or(u32::MAX)),
            (Order::Length, _) => docs.par_sort_by_key(|&doc| std::cmp::Reverse(model.tokens(doc))),
            (Order::Similarity(anchor), _) => {
                let dot_products = DotProducts::of(model, anchor);
                scores = corpus
                    .docs()
                    .map(|doc| dot_products.score(model, doc))
                    .collect();
                docs.par_sort_by(|&a, &b| {
                    (b == anchor)
                        .cmp(&(a == anchor))
                        .then(scores[b.index()].total_cmp(&scores[a.index()]))
                });
            }
            _ => {}
        }
        if let Some(column) = self.sorting_column(model) {
            let ranks = column.grouping();
            docs.par_sort_by_key(|&doc| ranks.group(doc).unwrap_or(GroupId::MAX));
        }
        if self.reversed {
            docs.reverse();
        }
        Ok(DocumentList {
            table: self.table(model, &filtered, scores, sets.clone()),
            docs: Arc::new(filtered.docs),
            sets,
        })
    }

    /// A reload may have taken the column away, and then the documents are in their own order.
    fn sorting_column<'a>(&self, model: &'a Model) -> Option<&'a Column> {
        match self.order {
            Order::Column(index) => model.corpus.columns().get(index),
            _ => None,
        }
    }

    fn table(
        &self,
        model: &Model,
        filtered: &Filtered,
        scores: Vec<f64>,
        sets: Option<Vec<Option<u32>>>,
    ) -> Arc<Table> {
        let docs = filtered.docs.clone();
        let all = counted(model.corpus.len(), "document");
        let title = if self.filter.is_empty() {
            all
        } else {
            format!(
                "{} of {} /{}",
                grouped(docs.len() as u64),
                grouped(model.corpus.len() as u64),
                self.filter
            )
        };
        let tokens = |model: &Model, &doc: &DocId| {
            if model.tokens(doc) == 0 {
                Value::from("empty")
            } else {
                model.tokens(doc).into()
            }
        };
        let mut table = Table::of(title, model, docs)
            .name("name", |&doc| doc)
            .footnote(&filtered.scope)
            .empty(match &filtered.fault {
                Some(fault) => format!("No match: {fault}."),
                None => "No document matches. Esc clears the filter.".into(),
            });
        table = table.sorted(self.order == Order::Name && self.reversed, self.reversed);
        if model.corpus.has_excerpts() {
            table = table.document_text(|&doc| doc);
        }
        let sorted = |table: Builder<DocId>| table.sorted(true, self.reversed);
        if let Some(column) = self.sorting_column(model).cloned() {
            let name = column.name().to_owned();
            return sorted(table.text(&name, move |_, &doc| column.cell(doc).into())).build();
        }
        match (self.order, sets) {
            (Order::Similarity(anchor), _) => {
                sorted(table.number("score", move |_, &doc| scores[doc.index()]))
                    .footnote(format!("like {}", model.name(anchor)))
            }
            (Order::Group, _) => sorted(table.text("group", |model, &doc| {
                model.corpus.group_name(doc).unwrap_or_default().into()
            })),
            (_, Some(sets)) => sorted(table.number("cluster", move |_, &doc| {
                sets[doc.index()].map(|cluster| cluster + 1)
            })),
            (Order::Length, _) => sorted(table.number("tokens", tokens)),
            _ if model.corpus.has_excerpts() => table.number("tokens", tokens).optional(),
            _ => table.number("tokens", tokens),
        }
        .build()
    }
}
