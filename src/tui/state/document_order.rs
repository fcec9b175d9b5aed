//! The orders in which the documents can be listed, each with the column that shows it.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::analysis::Model;
use crate::analysis::groups::clusters::{Clustering, Search};
use crate::analysis::similarity::neighbours::DotProducts;
use crate::base::{DocId, Id, Value};
use crate::corpus::Column;
use crate::tui::panes::Builder;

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

impl Order {
    /// The order that `s` goes on to.
    pub fn next(self, model: &Model, selected: DocId) -> Self {
        match self {
            Self::Name => Self::Similarity(selected),
            Self::Similarity(_) => Self::Length,
            Self::Length if !model.corpus.groups().is_empty() => Self::Group,
            Self::Length | Self::Group => Self::Cluster,
            Self::Cluster => first_column_from(model, 0),
            Self::Column(index) => first_column_from(model, index + 1),
        }
    }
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

/// What an order compares, worked out for the whole corpus. Each vector has an item for every document.
pub enum SortKeys {
    /// The corpus is already in the order of its names.
    None,
    Scores {
        anchor: DocId,
        scores: Vec<f64>,
    },
    Length,
    Groups(Vec<Option<u32>>),
    Clusters(Vec<Option<u32>>),
    Column(Column),
}

impl SortKeys {
    pub fn of(order: Order, model: &Model, clustering: Option<&Clustering>) -> Self {
        let corpus = &model.corpus;
        match order {
            Order::Name => Self::None,
            Order::Similarity(anchor) => {
                let dot_products = DotProducts::of(model, anchor);
                let scores = corpus
                    .docs()
                    .map(|doc| dot_products.score(model, doc))
                    .collect();
                Self::Scores { anchor, scores }
            }
            Order::Length => Self::Length,
            Order::Group => Self::Groups(corpus.docs().map(|doc| corpus.group(doc)).collect()),
            Order::Cluster => clustering.map_or(Self::None, |found| {
                let places = found.places.iter();
                Self::Clusters(places.map(|&place| Some(place?.cluster)).collect())
            }),
            // A reload may have taken the column away.
            Order::Column(index) if index >= corpus.columns().len() => Self::None,
            Order::Column(index) => Self::Column(corpus.columns()[index].clone()),
        }
    }

    /// Each document's group or cluster, if that is the order.
    pub fn sets(&self) -> Option<&Vec<Option<u32>>> {
        match self {
            Self::Groups(sets) | Self::Clusters(sets) => Some(sets),
            _ => None,
        }
    }

    /// The sort is stable, so ties stay in the order of their names. Documents without a value come last.
    pub fn sort(&self, docs: &mut [DocId], model: &Model) {
        match self {
            Self::None => {}
            Self::Scores { anchor, scores } => docs.par_sort_by(|a, b| {
                // Under raw and L1 another document may outscore the anchor, which still heads its list.
                let anchor_first = (b == anchor).cmp(&(a == anchor));
                anchor_first.then(scores[b.index()].total_cmp(&scores[a.index()]))
            }),
            Self::Length => docs.par_sort_by_key(|&doc| Reverse(model.tokens(doc))),
            Self::Groups(sets) | Self::Clusters(sets) => {
                docs.par_sort_by_key(|doc| sets[doc.index()].unwrap_or(u32::MAX))
            }
            Self::Column(column) => {
                // A column's groups are numbered in the order of its values, whatever their type.
                let ranks = column.grouping();
                docs.par_sort_by_key(|&doc| ranks.group(doc).unwrap_or(u32::MAX));
            }
        }
    }

    /// Shows the column that the list is sorted by. In the order of names, that is the length.
    pub fn show_column(
        self,
        table: Builder<DocId>,
        model: &Model,
        reversed: bool,
    ) -> Builder<DocId> {
        let tokens = |model: &Model, &doc: &DocId| match model.tokens(doc) {
            0 => Value::from("empty"),
            tokens => tokens.into(),
        };
        let with_tokens =
            |table: Builder<DocId>| table.show(&["tokens"]).shown_as("tokens", tokens);
        match self {
            Self::None if model.corpus.has_excerpts() => with_tokens(table).optional("tokens"),
            Self::None => with_tokens(table),
            Self::Length => with_tokens(table).sorted("tokens", reversed),
            Self::Scores { anchor, scores } => table
                .extend(|list| list.number("score", "score", move |_, doc| scores[doc.index()]))
                .sorted("score", reversed)
                .footnote(format!("like {}", model.name(anchor))),
            Self::Groups(_) => table.show(&["group"]).sorted("group", reversed),
            Self::Clusters(clusters) => {
                let number = move |_: &Model, doc: &DocId| Some(clusters[doc.index()]? + 1);
                table
                    .extend(|list| list.count("cluster", "cluster", number))
                    .sorted("cluster", reversed)
                    .footnote(Search::suited_to(model).caveat().unwrap_or_default())
            }
            Self::Column(column) => {
                let name = column.name().to_owned();
                let cell = move |doc| column.cell(doc).to_owned();
                table
                    .extend(|list| list.text(&name, &name, move |_, &doc| cell(doc).into()))
                    .sorted(&name, reversed)
            }
        }
    }
}
