//! The documents of `--new`, for the screens that can be about one of them.
//!
//! They are a model of their own, whose ids are not the corpus's. A screen gets a context with that model.

use anyhow::Context as _;
use ratatui::layout::Rect;

use super::{ScreenContext, waiting};
use crate::analysis::Model;
use crate::analysis::new_documents::NewDocuments;
use crate::base::DocId;
use crate::index::UnseenTerms;
use crate::tui::state::JobResult;

impl ScreenContext<'_> {
    /// The same context, with questions and texts that are about another model.
    pub fn about<'a>(&'a mut self, model: &'a Model) -> ScreenContext<'a> {
        ScreenContext {
            model,
            session: self.session,
            document_list: self.document_list,
            jobs: self.jobs,
            panes: self.panes,
        }
    }

    /// Every screen asks this one question, and so shares its job. Without `unseen_terms`, the preset decides.
    pub fn ask_new_documents(
        &mut self,
        unseen_terms: Option<UnseenTerms>,
    ) -> JobResult<NewDocuments> {
        let updater = &self.session.updater;
        let unseen_terms =
            unseen_terms.unwrap_or_else(|| updater.built.spec.settings.formula.unseen_terms());
        let model = self.model.clone();
        let key = (updater.weights_key(), model.grouping().key());
        self.jobs
            .ask(("new documents", unseen_terms), key, move |progress| {
                NewDocuments::of(&model, unseen_terms, progress)?
                    .context("there are no new documents")
            })
    }

    /// Calls `arrange` with the selected document, which is a new one while those are on show.
    pub fn with_selected(
        &mut self,
        area: Rect,
        arrange: impl FnOnce(&mut ScreenContext<'_>, DocId),
    ) {
        let place = self.session.place;
        if !self.session.shows_new_documents() {
            return arrange(self, place.doc);
        }
        let new = self.ask_new_documents(None);
        // An earlier answer has earlier weights, which must not go into the answers that build on it.
        let Some(fresh) = new.fresh() else {
            return self.message(area, "New documents", &waiting(&new.state));
        };
        let model = fresh.model.with_norm(self.model.norm());
        arrange(&mut self.about(&model), place.new_doc);
    }
}
