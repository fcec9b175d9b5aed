//! The session: the model, the selection and the history for going back.

use std::sync::Arc;

use clap::ValueEnum;

use super::ModelUpdater;
use super::document_list::Listing;
use crate::analysis::weights::terms;
use crate::analysis::{Model, topics};
use crate::base::{DocId, Id, TermId};
use crate::tui::panes::{Follow, Target};

/// Looking up a name takes a pass over the corpus, so only this many steps of the way back outlive a recount.
const CARRIED_PLACES: usize = 3;

/// The screens, in the order of their keys. The palette lists each with its comment and its aliases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Tab {
    /// A document's terms, its neighbours and its text
    #[value(aliases = ["documents", "keywords", "similar documents", "nearest neighbours", "read", "home"])]
    Browse,
    /// Norms or formulas side by side
    #[value(aliases = ["compare formulas", "length bias", "hubs"])]
    Norms,
    /// Why two documents are alike
    #[value(aliases = ["cosine", "compare documents", "shared terms", "similarity"])]
    Pair,
    /// Every term, and where it is used
    #[value(aliases = ["word list", "frequency", "dictionary"])]
    Vocabulary,
    /// Documents by terms, or by documents
    Matrix,
    /// What sets groups of documents apart
    #[value(aliases = ["categories", "folders", "distinctive terms"])]
    Groups,
    /// A lesson that builds TF-IDF step by step
    #[value(aliases = ["lesson", "tutorial", "teach", "introduction"])]
    Learn,
    /// The whole corpus as a picture
    #[value(aliases = ["t-SNE", "outliers", "regions", "embedding", "overview", "scatter plot"])]
    Map,
}

/// Where the user is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub tab: Tab,
    pub doc: DocId,
    /// None until the user picks one, so that each document opens at its own top term.
    pub term: Option<TermId>,
    /// The second document of a pair that was opened.
    pub other: Option<DocId>,
    /// Whether Browse, Pair and the predictions are about the new documents, if there are any.
    pub prefers_new: bool,
    /// The selected one of those.
    pub new_doc: DocId,
}

pub struct Session {
    pub updater: ModelUpdater,
    pub place: Place,
    /// The partner of whichever document is selected, in Pair.
    pub pinned: Option<DocId>,
    pub listing: Listing,
    /// How many topics to look for.
    pub topics: usize,
    /// The last query of `f`, whose hits light up on the map.
    pub query: String,
    /// Shown in place of the footer until the next key.
    pub notice: Option<String>,
    /// The way back, newest last.
    history: Vec<Place>,
}

impl Session {
    pub fn new(updater: ModelUpdater, tab: Tab) -> Self {
        let listing = Listing::new(updater.model());
        Self {
            updater,
            place: Place {
                tab,
                doc: DocId::new(0),
                term: None,
                other: None,
                prefers_new: true,
                new_doc: DocId::new(0),
            },
            pinned: None,
            listing,
            topics: topics::DEFAULT_COUNT,
            query: String::new(),
            notice: None,
            history: Vec::new(),
        }
    }

    pub fn model(&self) -> &Model {
        self.updater.model()
    }

    /// How many documents `--new` has given.
    pub fn new_documents(&self) -> usize {
        self.model()
            .corpus
            .new_documents()
            .map_or(0, |new| new.len())
    }

    pub fn has_new_documents(&self) -> bool {
        self.model().corpus.new_documents().is_some()
    }

    pub fn is_about_new_documents(&self) -> bool {
        self.place.prefers_new && self.has_new_documents()
    }

    /// Whether the new documents are on show, and the selected document is not.
    pub fn shows_new_documents(&self) -> bool {
        matches!(self.place.tab, Tab::Browse | Tab::Pair) && self.is_about_new_documents()
    }

    /// Shows a sentence in the footer.
    pub fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// The selected term, or else the document's heaviest.
    pub fn term(&self) -> Option<TermId> {
        self.place.term.or_else(|| {
            terms::heaviest(self.model(), self.place.doc, 1)
                .first()
                .map(|cell| cell.term)
        })
    }

    pub fn select_doc(&mut self, doc: DocId) {
        if doc != self.place.doc {
            self.place.doc = doc;
            self.place.other = None;
        }
    }

    /// Turns to the new documents, or to the corpus.
    pub fn prefer_new(&mut self, prefers_new: bool) {
        if prefers_new != self.place.prefers_new {
            self.place.prefers_new = prefers_new;
            self.place.term = None;
            self.place.other = None;
        }
    }

    pub fn select_new_doc(&mut self, new_doc: DocId) {
        if new_doc != self.place.new_doc {
            self.place.new_doc = new_doc;
            self.place.term = None;
            self.place.other = None;
        }
    }

    /// Selects what a pane's cursor has moved to, if the pane leads the selection.
    pub fn follow(&mut self, follow: Follow, target: Target) {
        if let (Follow::NewDoc, Some(doc)) = (follow, target.doc) {
            self.select_new_doc(doc);
        }
        if let Some(doc) = target.doc
            && matches!(follow, Follow::DocumentList | Follow::Doc | Follow::Cell)
        {
            // Walking the list shows each document at its own top term.
            if follow == Follow::DocumentList && doc != self.place.doc {
                self.place.term = None;
            }
            self.select_doc(doc);
        }
        if matches!(follow, Follow::Term | Follow::Cell) {
            self.place.term = target.term.or(self.place.term);
            self.place.other = target.other.or(self.place.other);
        }
    }

    /// Goes to another screen, in a way that Backspace undoes.
    pub fn go(&mut self, tab: Tab, target: Target) {
        let from = self.place;
        self.select_doc(target.doc.unwrap_or(from.doc));
        self.place = Place {
            tab,
            term: target.term.or(from.term),
            other: target.other.or(self.place.other),
            prefers_new: from.prefers_new && (target.doc.is_none() || !self.has_new_documents()),
            ..self.place
        };
        if self.place != from {
            self.history.push(from);
        }
    }

    pub fn can_go_back(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn go_back(&mut self) {
        self.place = self.history.pop().unwrap_or(self.place);
    }

    /// Finds the selection again, by name, after the corpus or the vocabulary has changed.
    pub fn carry_over(&mut self, old: &Model) {
        let new = self.model().clone();
        let same_corpus = Arc::ptr_eq(&old.corpus, &new.corpus);
        let is_reloaded = !new.corpus.shares_origin(&old.corpus);
        let new_id = |doc: DocId| {
            if is_reloaded {
                return new.corpus.counterpart(&old.corpus, doc);
            }
            let has_same_name = new.corpus.docs().contains(doc) && new.name(doc) == old.name(doc);
            if same_corpus || has_same_name {
                Some(doc)
            } else {
                new.corpus.named(old.name(doc))
            }
        };
        self.history
            .drain(..self.history.len().saturating_sub(CARRIED_PLACES));
        let last_doc = DocId::new(new.corpus.len() - 1);
        let last_new_doc = DocId::new(self.new_documents().saturating_sub(1));
        for place in self.history.iter_mut().chain([&mut self.place]) {
            place.new_doc = place.new_doc.min(last_new_doc);
            // In place of a document that has gone, the one that has moved up is selected.
            place.doc = new_id(place.doc).unwrap_or(place.doc.min(last_doc));
            place.other = place.other.and_then(new_id);
            place.term = place.term.and_then(|term| new.exact_term(old.term(term)));
        }
        self.pinned = self.pinned.and_then(new_id);
        self.listing.carry_over(new_id);
    }
}
