//! Browse: a document's terms, its neighbours and its text.

mod layout;
mod new_documents;
mod term_views;

use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use ratatui::layout::Rect;

use self::layout::Needs;
use self::term_views::TermView;
use crate::analysis::Model;
use crate::analysis::new_documents::NewDocuments;
use crate::analysis::similarity::neighbours::{self, Neighbour, NeighbourFilter};
use crate::analysis::weights::terms;
use crate::answers;
use crate::base::number::counted;
use crate::base::{Choice, DocId};
use crate::tui::input::{Action, Hint, with_usual_hints};
use crate::tui::layout::tables::{self, LISTED};
use crate::tui::layout::{ListPlacement, ReaderText, Reply, Screen, ScreenContext, views};
use crate::tui::panes::{Follow, Marking, Panes, Table};
use crate::tui::state::{JobResult, Session};
use crate::weighting::Norm;

const DOCUMENTS: &str = "documents";
const TERMS: &str = "terms";
const SIMILAR: &str = "similar";
const TEXT: &str = "text";

const HELP: &str = "\
The list holds every `document`. The nine that are nearest to the selected one are numbered in its margin.
The `table` takes that document's weights apart: TF × IDF is TF-IDF, and the norm divides that. `v` lists its key phrases or its topics there instead.
`Most similar` ranks the other documents by their score with it. Enter on one shows why it scores so.
In the `text`, the more a word stands out, the more it weighs.";

/// Without `--new` there is only the corpus, and no row of views.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum BrowseView {
    /// The documents of --new, against the corpus
    New,
    /// The documents that give df and N
    Corpus,
}

#[derive(Default)]
pub struct Browse {
    /// As of the last update. None if there are no new documents.
    view: Option<BrowseView>,
    term_view: TermView,
}

struct Terms {
    table: Arc<Table>,
    greatest_weight: f64,
}

impl Screen for Browse {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, mut area: Rect) {
        let view = if context.session.shows_new_documents() {
            BrowseView::New
        } else {
            BrowseView::Corpus
        };
        self.view = context.model.corpus.new_documents().map(|_| view);
        if let Some(view) = self.view {
            area = context.views(area, view);
        }
        let new = (view == BrowseView::New).then(|| context.ask_new_documents(None));
        context.with_selected(area, |context, doc| {
            self.place_panes(context, area, doc, new.as_ref())
        });
    }

    fn help(&self) -> &'static str {
        match self.view {
            Some(BrowseView::New) => new_documents::HELP,
            _ => HELP,
        }
    }

    fn views(&self, session: &Session) -> Vec<PossibleValue> {
        let mut views = views::listed::<TermView>();
        if session.has_new_documents() {
            views.extend(views::listed::<BrowseView>());
        }
        views
    }

    fn show_view(&mut self, name: &str, session: &mut Session) {
        if let Some(view) = views::named::<BrowseView>(name) {
            session.prefer_new(view == BrowseView::New);
        }
        if let Some(view) = views::named(name) {
            self.term_view = view;
            session.prefer_new(false);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let mut hints = Vec::from([A::Norm(1), A::Pane(1), A::Find, A::Explain].map(Action::hint));
        hints.extend([A::Columns, A::Filter, A::Preset(1)].map(Action::hint));
        let next_terms = A::View(1).called(self.term_view.cycled(1).word());
        match self.view {
            Some(BrowseView::New) => hints.insert(0, A::View(1).called("corpus")),
            Some(BrowseView::Corpus) => hints.insert(0, A::View(1).called("new")),
            // A small footer has no room for it, unless it is the way back to the terms.
            None if self.term_view == TermView::Terms => hints.insert(6, next_terms),
            None => hints.insert(0, next_terms),
        }
        if self.view != Some(BrowseView::New) {
            hints.extend([A::Open, A::Sort, A::Back, A::Pin, A::WhatIf].map(Action::hint));
        }
        hints.push(A::Options.hint());
        with_usual_hints(hints)
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        match action {
            // With new documents, the key goes to those unless the table of terms has the focus.
            Action::View(steps)
                if self.view.is_none()
                    || (self.view == Some(BrowseView::Corpus) && panes.focus == TERMS) =>
            {
                self.term_view = self.term_view.cycled(steps);
                Reply::Taken
            }
            Action::View(_) => {
                session.prefer_new(!session.place.prefers_new);
                Reply::Taken
            }
            _ if session.shows_new_documents() => new_documents::act(action, session, panes),
            _ => Reply::Passed,
        }
    }
}

impl Browse {
    /// With `new`, the context's model is that of the new documents, and `doc` is one of them.
    fn place_panes(
        &self,
        context: &mut ScreenContext<'_>,
        area: Rect,
        doc: DocId,
        new: Option<&JobResult<NewDocuments>>,
    ) {
        let selected_term = context.session.place.term;
        let areas = Needs::of(context.model, context.panes.focus).layout(area);
        let terms = context.ask(doc, move |model, _| Ok(terms_of(model, doc)));
        let similar = context.ask(doc, move |model, _| Ok(similar_to(model, doc)));
        let similar = similar.part(|table| table);

        match new {
            Some(new) => new_documents::place_list(context, areas.documents, new),
            None => place_list(context, areas.documents, &similar),
        }

        let placement = ListPlacement::new(TERMS, areas.terms)
            .following(Follow::Term, selected_term)
            .about((doc, self.term_view));
        let table = match self.term_view {
            _ if new.is_some() => terms.part(|terms| &terms.table),
            TermView::Terms => terms.part(|terms| &terms.table),
            TermView::Phrases => term_views::ask_phrases(context, doc),
            TermView::Mixture => context.ask_mixture(doc),
        };
        let pane = context.list(placement, &table);
        let term = pane.target().term;

        let placement = ListPlacement::new(SIMILAR, areas.similar).about(doc);
        let pane = context.list(placement, &similar);
        if let Some(list) = pane.list() {
            list.ranked = new.is_none();
        }

        let marking = terms.fresh().map_or(Marking::None, |terms| {
            Marking::Weights(terms.greatest_weight)
        });
        let text = ReaderText::of(doc)
            .titled("Text, shaded by weight")
            .marked(marking)
            .highlighting(term)
            .scrolling_to_term(selected_term.is_some());
        context.reader(TEXT, areas.text, text);
    }
}

/// The list of documents, with the nearest numbered in its margin.
fn place_list(context: &mut ScreenContext<'_>, area: Rect, similar: &JobResult<Table>) {
    let nearest: &[answers::similar::Row] = similar.fresh().map_or(&[], |table| table.rows());
    let ranks = nearest.iter().map(|row| row.other.doc).zip('1'..='9');
    context.documents(ListPlacement::new(DOCUMENTS, area), ranks);
    if let Some(pane) = context.panes.get(DOCUMENTS)
        && pane.border.remark.is_empty()
        && !nearest.is_empty()
    {
        pane.border.remark = "1-9 nearest".into();
    }
}

fn terms_of(model: &Model, doc: DocId) -> Terms {
    let tokens = counted(model.tokens(doc), "token");
    let table = tables::terms(format!("{} · {tokens}", model.name(doc)), model, doc)
        .show(&["count", "tf", "df", "idf", "tfidf", "weight"])
        .sorted("weight", false)
        .bar("weight");
    Terms {
        table: table.build(),
        greatest_weight: terms::greatest_weight(model, doc),
    }
}

fn similar_to(model: &Model, doc: DocId) -> Arc<Table> {
    let found = neighbours::nearest(model, doc, NeighbourFilter::top(LISTED));

    // These take a pass over both documents, which is too much for a frame.
    let reasons = |neighbour: &Neighbour| tables::reasons(model, doc, neighbour.doc);
    let shared_terms: Vec<String> = found.iter().map(reasons).collect();
    let place = if model.is_new() { " in the corpus" } else { "" };
    let score = tables::score_name(model.norm());
    let title = format!("Most similar{place}, by {score}");
    let mut table = tables::neighbours(title, model, doc, &found);
    if model.norm() != Norm::L2 {
        table = table.show(&["cosine"]);
    }
    let shared = move |rank: usize| shared_terms[rank - 1].clone();
    table
        .extend(|list| {
            list.terms("shared_terms", "shared terms", move |_, row| {
                shared(row.rank).into()
            })
        })
        .with_text(model.reference(), |row| row.other.doc)
        .bar("score")
        .build()
}
