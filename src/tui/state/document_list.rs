//! The list of documents, filtered and ordered in one way for every screen.

use std::sync::Arc;

use anyhow::Result;

use super::document_filter::{self, Filtered};
use super::document_order::{Order, SortKeys};
use super::{JobResult, Jobs, on_own_thread_pool};
use crate::analysis::Model;
use crate::analysis::groups::clusters::{self, Clustering, Search};
use crate::answers;
use crate::base::number::{counted, grouped};
use crate::base::{DocId, Progress};
use crate::tui::panes::Table;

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
    filter: String,
    /// The documents that have the filter in their names.
    named: Vec<DocId>,
}

impl DocumentList {
    /// The document to select in place of this one, now that the list has replaced `earlier`.
    pub fn replacement_for(&self, selected: DocId, earlier: &Self) -> Option<DocId> {
        // Someone who types a name wants that document, and not one that mentions it.
        let is_typing_a_name = self.filter != earlier.filter && !self.named.is_empty();
        let candidates = if is_typing_a_name {
            &self.named
        } else {
            &*self.docs
        };
        candidates
            .first()
            .copied()
            .filter(|_| !candidates.contains(&selected))
    }
}

impl Listing {
    pub fn new(model: &Model) -> Self {
        Self {
            filter: String::new(),
            order: Order::Name,
            reversed: false,
            clusters: Search::suited_to(model).count,
        }
    }

    pub fn next_order(&mut self, model: &Model, selected: DocId) {
        self.reversed = false;
        self.order = self.order.next(model, selected);
    }

    /// Sorts by the column of names, or else by the other one that the list shows. A second time reverses it.
    pub fn sort_by_column(&mut self, is_names: bool) {
        let order = match self.order {
            _ if is_names => Order::Name,
            Order::Name => Order::Length,
            shown => shown,
        };
        self.reversed = order == self.order && !self.reversed;
        self.order = order;
    }

    /// Follows a recount, which may have moved or dropped the document that the order is about.
    pub fn carry_over(&mut self, new_id: impl Fn(DocId) -> Option<DocId>) {
        if let Order::Similarity(doc) = self.order {
            self.order = new_id(doc).map_or(Order::Name, Order::Similarity);
        }
    }

    /// The list and the screens ask this one question, and so share its job.
    pub fn ask_clusters(
        &self,
        jobs: &mut Jobs,
        model: &Model,
        weights_key: u64,
    ) -> JobResult<Clustering> {
        let search = Search {
            count: self.clusters,
            ..Search::suited_to(model)
        };
        let model = model.clone();
        jobs.ask("clusters", (weights_key, search), move |progress| {
            on_own_thread_pool(|| clusters::find(&model, search, progress))
        })
    }

    pub fn ask(&self, jobs: &mut Jobs, model: &Model, weights_key: u64) -> JobResult<DocumentList> {
        // The other orders outlive a new formula.
        let scores_key =
            matches!(self.order, Order::Similarity(_)).then(|| (weights_key, model.norm()));
        let key = (&self.filter, self.order, self.reversed, scores_key);
        // Both cases go through one question, so that the old list stays on show when the order changes.
        let clustering = match self.order {
            Order::Cluster => {
                let answer = self.ask_clusters(jobs, model, weights_key);
                JobResult {
                    value: Some(Arc::new(answer.value)),
                    state: answer.state,
                    stamp: answer.stamp,
                }
            }
            _ => JobResult::ready(None),
        };
        let listing = self.clone();
        let model = model.clone();
        jobs.after(&clustering, "documents", key, move |found, progress| {
            listing.document_list(&model, found.as_deref(), progress)
        })
    }

    fn document_list(
        &self,
        model: &Model,
        clustering: Option<&Clustering>,
        progress: &Progress,
    ) -> Result<DocumentList> {
        let mut filtered = document_filter::filter(&model.corpus, &self.filter, progress)?;
        let keys = SortKeys::of(self.order, model, clustering);
        keys.sort(&mut filtered.docs, model);
        if self.reversed {
            filtered.docs.reverse();
        }
        Ok(DocumentList {
            sets: keys.sets().cloned(),
            table: self.table(model, &filtered, keys),
            docs: Arc::new(filtered.docs),
            filter: self.filter.clone(),
            named: filtered.named,
        })
    }

    fn table(&self, model: &Model, filtered: &Filtered, keys: SortKeys) -> Arc<Table> {
        let title = if self.filter.is_empty() {
            counted(model.corpus.len(), "document")
        } else {
            let shown = grouped(filtered.docs.len() as u64);
            let all = grouped(model.corpus.len() as u64);
            format!("{shown} of {all} /{}", self.filter)
        };
        let mut table = Table::of(title, answers::docs::of(model, filtered.docs.clone()))
            .outliving_weights()
            .show(&["doc"])
            .heading("doc", "name")
            .with_text(model, |&doc| doc)
            .footnote(&filtered.scope)
            .empty(match &filtered.fault {
                Some(fault) => format!("No match: {fault}."),
                None => "No document matches. Esc clears the filter.".into(),
            });
        if self.reversed && matches!(keys, SortKeys::None) {
            table = table.sorted("doc", true);
        }
        keys.show_column(table, model, self.reversed).build()
    }
}
