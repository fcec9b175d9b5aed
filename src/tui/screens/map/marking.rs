//! The map's colouring by group or cluster, and its highlighted documents.

use std::sync::Arc;

use super::Regions;
use crate::analysis::Model;
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::similarity::neighbours;
use crate::base::DocId;
use crate::base::number::grouped;
use crate::chart::map::Marks;
use crate::tui::layout::ScreenContext;
use crate::tui::layout::tables::LISTED;
use crate::tui::state::JobResult;

/// What documents with one mark have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkedBy {
    Group,
    Region,
    Cluster,
}

impl MarkedBy {
    /// Those that this corpus has, with the usual one first.
    pub fn choices(model: &Model) -> &'static [Self] {
        if model.grouping().is_empty() {
            &[Self::Region, Self::Cluster]
        } else {
            &[Self::Group, Self::Region, Self::Cluster]
        }
    }

    pub fn label(self, model: &Model) -> &str {
        match self {
            Self::Group => model.grouping().unit(),
            Self::Region => "region",
            Self::Cluster => "cluster",
        }
    }

    pub fn ask(
        self,
        context: &mut ScreenContext<'_>,
        regions: &JobResult<Regions>,
    ) -> JobResult<Marks> {
        match self {
            Self::Group => context.ask_for_any_norm((), |model, _| {
                Ok(Marks::of_groups(model.grouping(), model.corpus.len()))
            }),
            Self::Region => regions.part(|regions| &regions.marks),
            Self::Cluster => {
                let session = context.session;
                let weights_key = session.updater.weights_key();
                let clusters =
                    session
                        .listing
                        .ask_clusters(context.jobs, context.model, weights_key);
                context.after(&clusters, (), |model, clusters, _| {
                    Ok(Marks::of_groups(&clusters.grouping(), model.corpus.len()))
                })
            }
        }
    }
}

/// The hits of `f` and the documents that `/` lets through.
pub struct Highlight {
    /// By document.
    pub docs: Arc<Vec<bool>>,
    /// What is lit, and how many.
    pub caption: String,
}

/// There is no value while there is neither a query nor a filter.
pub fn ask_lit(context: &mut ScreenContext<'_>) -> JobResult<Highlight> {
    let query = context.session.query.trim().to_owned();
    let filter = context.session.listing.filter.clone();
    if query.is_empty() && filter.is_empty() {
        return JobResult::default();
    }
    let key = (query.clone(), filter.clone());
    context.after(context.document_list, key, move |model, list, _| {
        let mut docs: Vec<DocId> = Vec::new();
        let mut captions = Vec::new();
        if !filter.is_empty() {
            docs.extend(list.docs.iter());
            captions.push(format!("/{filter}: {}", grouped(docs.len() as u64)));
        }
        if !query.is_empty() {
            let hits = WeightedQuery::while_typing(model, &query).hits(model, LISTED);
            docs.extend(hits.iter().map(|hit| hit.id));
            captions.push(match hits.len() {
                LISTED => format!("{query}: the best {LISTED}"),
                count => format!("{query}: {count}"),
            });
        }
        Ok(Highlight {
            docs: Arc::new(neighbours::mask(model, &docs)),
            caption: captions.join(", "),
        })
    })
}
