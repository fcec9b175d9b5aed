//! Browse: a document's terms, its neighbours and its text.

mod new_documents;
mod term_views;

use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use self::term_views::TermView;
use crate::analysis::Model;
use crate::analysis::similarity::neighbours::{self, Neighbour, NeighbourFilter};
use crate::analysis::weights::terms;
use crate::base::number::counted;
use crate::base::{Choice, DocId, TermId};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{
    ListPlacement, ReaderText, Reply, Screen, ScreenContext, columns, is_wide,
};
use crate::tui::layout::sizing::{CorpusSizes, Need, fitted_columns, fitted_rows};
use crate::tui::layout::tables::{self, LISTED};
use crate::tui::layout::views;
use crate::tui::panes::{Border, Follow, Marking, Panes, Table};
use crate::tui::state::jobs::Answer;
use crate::tui::state::session::Session;
use crate::weighting::Norm;

const DOCUMENTS: &str = "documents";
const TERMS: &str = "terms";
const SIMILAR: &str = "similar";
const TEXT: &str = "text";

/// The table of terms has seven columns and a short bar in the first width, and wide gaps and a long bar in the second.
const LEAST_TERMS_WIDTH: u16 = 54;
const AMPLE_TERMS_WIDTH: u16 = 66;
/// Beside its names, the list of documents has a box, a margin and a column of numbers.
const LIST_EXTRAS: usize = 14;
/// The list's title and its position, such as `1,000,000 documents`, fit this width.
const LEAST_LIST_WIDTH: usize = 26;

const HELP: &str = "\
The list holds every `document`. The nine that are nearest to the selected one are numbered in its margin.
The `table` takes that document's weights apart: TF × IDF is TF-IDF, and the norm divides that. `v` lists its key phrases or its topics there instead.
`Most similar` ranks the other documents by their score with it. Enter on one shows why it scores so.
In the `text`, the brighter a word is, the more it weighs.";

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

struct Similar {
    table: Arc<Table>,
    docs: Vec<DocId>,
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
        if view == BrowseView::New {
            return new_documents::arrange(context, area);
        }
        let doc = context.session.place.doc;
        let selected_term = context.session.place.term;
        let areas = Needs::of(context.model, context.panes.focus).layout(area);
        let terms = context.ask(TERMS, doc, move |model, _| Ok(terms_of(model, doc)));
        let similar = context.ask(SIMILAR, doc, move |model, _| Ok(similar_to(model, doc)));

        let nearest = similar.fresh().map_or(&[][..], |similar| &similar.docs);
        let ranks = nearest.iter().copied().zip('1'..='9');
        context.documents(ListPlacement::new(DOCUMENTS, areas.documents), ranks);
        if let Some(pane) = context.panes.get(DOCUMENTS)
            && pane.border.remark.is_empty()
            && !nearest.is_empty()
        {
            pane.border.remark = "1-9 nearest".into();
        }

        let placement = ListPlacement::new(TERMS, areas.terms)
            .following(Follow::Term, selected_term)
            .about((doc, self.term_view));
        let table = match self.term_view {
            TermView::Terms => terms.part(|terms| &terms.table),
            TermView::Phrases => term_views::ask_phrases(context, doc),
            TermView::Mixture => context.ask_mixture(doc),
        };
        let pane = context.list(placement, &table);
        let term = pane.target().term;

        let placement = ListPlacement::new(SIMILAR, areas.similar).about(doc);
        let pane = context.list(placement, &similar.part(|similar| &similar.table));
        if let Some(list) = pane.list() {
            list.ranked = true;
        }

        let text = shaded_text(doc, &terms, term).scrolling_to_term(selected_term.is_some());
        place_text(context, areas.text, text);
    }

    fn help(&self) -> &'static str {
        match self.view {
            Some(BrowseView::New) => new_documents::HELP,
            _ => HELP,
        }
    }

    fn views(&self, session: &Session) -> Vec<PossibleValue> {
        let mut views = views::listed::<TermView>();
        if session.model().corpus.new_documents().is_some() {
            views.extend(views::listed::<BrowseView>());
        }
        views
    }

    fn show_view(&mut self, name: &str, session: &mut Session) {
        if let Some(view) = views::named::<BrowseView>(name) {
            session.place.prefers_new = view == BrowseView::New;
        }
        if let Some(view) = views::named(name) {
            self.term_view = view;
            session.place.prefers_new = false;
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let mut hints = match self.view {
            Some(BrowseView::New) => return new_documents::hints(),
            Some(BrowseView::Corpus) => vec![A::View(1).called("new")],
            None => Vec::new(),
        };
        let usual = [
            A::Norm(1),
            A::Pane(1),
            A::Find,
            A::Explain,
            A::Columns,
            A::Filter,
            A::Preset(1),
            A::Open,
            A::Sort,
            A::Back,
            A::Pin,
            A::WhatIf,
            A::Undo,
            A::Options,
            A::Tf(1),
            A::Idf(1),
        ];
        hints.extend(usual.map(Action::hint));
        if self.view.is_none() {
            // A small footer has no room for it, unless it is the way back to the terms.
            let place = if self.term_view == TermView::Terms {
                6
            } else {
                0
            };
            hints.insert(place, A::View(1).called(self.term_view.cycled(1).word()));
        }
        hints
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
                session.place.prefers_new = !session.place.prefers_new;
                Reply::Taken
            }
            _ if session.shows_new_documents() => new_documents::act(action, session, panes),
            _ => Reply::Passed,
        }
    }
}

/// A document's text, shaded by its weights once they are known.
fn shaded_text(doc: DocId, terms: &Answer<Terms>, term: Option<TermId>) -> ReaderText {
    let marking = match terms.fresh() {
        Some(terms) => Marking::Weights(terms.greatest_weight),
        None => Marking::None,
    };
    ReaderText::of(doc).marked(marking).highlighting(term)
}

fn place_text(context: &mut ScreenContext<'_>, area: Rect, text: ReaderText) {
    context.reader(TEXT, area, Border::titled("Text, shaded by weight"), text);
}

struct BrowseAreas {
    documents: Rect,
    terms: Rect,
    similar: Rect,
    text: Rect,
}

/// What the panes need for this corpus, whichever document is selected.
struct Needs {
    documents: Need,
    terms: Need,
    similar: Need,
    sizes: CorpusSizes,
    /// The documents are rows or lines, which are known by their text and not by a name.
    lists_text: bool,
    focus: &'static str,
}

impl Needs {
    fn of(model: &Model, focus: &'static str) -> Self {
        let sizes = CorpusSizes::of(model);
        let others = model.reference().corpus.len() - usize::from(!model.is_new());
        Self {
            documents: Need::list_of(model.corpus.len()),
            terms: Need::list_of(sizes.terms),
            similar: Need::list_of(others.min(LISTED)),
            sizes,
            lists_text: model.corpus.has_excerpts(),
            focus,
        }
    }

    fn text(&self, width: u16) -> Need {
        // Columns that do not fit the border start a line of their own.
        let columns = self.sizes.columns_width;
        let below_text = if columns < width.into() {
            0
        } else {
            columns + usize::from(width) / 2
        };
        Need::text_of(self.sizes.text_length + below_text, width)
    }

    /// The usual layout has the list on the left. Another is taken where that would cut one pane and leave one empty.
    fn layout(&self, area: Rect) -> BrowseAreas {
        let usual = if is_wide(area) {
            self.beside_list_wide(area)
        } else {
            self.beside_list_narrow(area)
        };
        let is_list_cut = self.sizes.name_width + self.sizes.text_length + LIST_EXTRAS
            > usual.documents.width.into();
        let is_text_cut = !self.text(usual.text.width).fits_in(usual.text.height);
        match (self.lists_text && is_list_cut, is_wide(area)) {
            (true, true) => self.with_texts_in_lists_wide(area),
            (true, false) => self.with_texts_in_lists_narrow(area),
            _ if is_text_cut && self.documents.fits_in(area.height / 2) => {
                self.with_short_lists(area)
            }
            _ => usual,
        }
    }

    fn full_list_width(&self) -> usize {
        (self.sizes.name_width + LIST_EXTRAS).max(LEAST_LIST_WIDTH)
    }

    fn list_width(&self, area: Rect) -> u16 {
        self.full_list_width().min(usize::from(area.width / 3)) as u16
    }

    fn beside_list_wide(&self, area: Rect) -> BrowseAreas {
        let [documents, right] = columns(area, [Length(self.list_width(area)), Fill(1)]);
        let terms_width = AMPLE_TERMS_WIDTH
            .min(right.width * 3 / 5)
            .max(LEAST_TERMS_WIDTH);
        let above = self.terms.or(self.text(right.width - terms_width));
        let [above, similar] =
            fitted_rows(right, [above.with_share(3), self.similar.with_share(2)]);
        let [terms, text] = columns(above, [Length(terms_width), Fill(1)]);
        BrowseAreas {
            documents,
            terms,
            similar,
            text,
        }
    }

    /// The three panes on the right share one column, and the focused one gets most of it.
    fn beside_list_narrow(&self, area: Rect) -> BrowseAreas {
        let [documents, right] = columns(area, [Length(self.list_width(area)), Fill(1)]);
        let [terms, similar, text] = match self.focus {
            TERMS => [12, 4, 5],
            SIMILAR => [5, 12, 4],
            TEXT => [5, 4, 12],
            _ => [9, 7, 5],
        };
        let needs = [
            self.terms.with_share(terms),
            self.similar.with_share(similar),
            self.text(right.width).with_share(text),
        ];
        let [terms, similar, text] = fitted_rows(right, needs);
        BrowseAreas {
            documents,
            terms,
            similar,
            text,
        }
    }

    /// A few long documents: the two lists take only the rows that they fill.
    fn with_short_lists(&self, area: Rect) -> BrowseAreas {
        let [above, below] = fitted_rows(area, [self.documents, Need::UNLIMITED]);
        let list = Need::cells(self.full_list_width()).with_share(2);
        let [documents, similar] = fitted_columns(above, [list, Need::UNLIMITED.with_share(3)]);
        let [terms, text] = self.terms_beside_text(below);
        BrowseAreas {
            documents,
            terms,
            similar,
            text,
        }
    }

    fn with_texts_in_lists_wide(&self, area: Rect) -> BrowseAreas {
        let [above, similar] = fitted_rows(
            area,
            [
                self.terms.or(self.documents).with_share(3),
                self.similar.with_share(2),
            ],
        );
        let [left, terms] = columns(above, [Fill(1), Length(LEAST_TERMS_WIDTH)]);
        let [documents, text] = fitted_rows(left, [self.documents, self.text(left.width)]);
        BrowseAreas {
            documents,
            terms,
            similar,
            text,
        }
    }

    fn with_texts_in_lists_narrow(&self, area: Rect) -> BrowseAreas {
        let share = |panes: &[&str]| if panes.contains(&self.focus) { 3 } else { 2 };
        let text_width = area.width.saturating_sub(LEAST_TERMS_WIDTH);
        let needs = [
            self.documents.with_share(share(&[DOCUMENTS])),
            self.terms
                .or(self.text(text_width))
                .with_share(share(&[TERMS, TEXT])),
            self.similar.with_share(share(&[SIMILAR])),
        ];
        let [documents, middle, similar] = fitted_rows(area, needs);
        let [terms, text] = self.terms_beside_text(middle);
        BrowseAreas {
            documents,
            terms,
            similar,
            text,
        }
    }

    /// On a small terminal, a text that has the focus takes room from the table.
    fn terms_beside_text(&self, area: Rect) -> [Rect; 2] {
        let terms_width = if is_wide(area) {
            AMPLE_TERMS_WIDTH
        } else {
            LEAST_TERMS_WIDTH
        };
        let text_share = if self.focus == TEXT && !is_wide(area) {
            5
        } else {
            1
        };
        let terms = Need::cells(terms_width.into()).with_share(3);
        fitted_columns(area, [terms, Need::UNLIMITED.with_share(text_share)])
    }
}

fn terms_of(model: &Model, doc: DocId) -> Terms {
    let tokens = counted(model.tokens(doc), "token");
    let table = tables::terms(format!("{} · {tokens}", model.name(doc)), model, doc)
        .show(&["count", "tf", "df", "idf", "tfidf", "weight"])
        .sorted(true, false)
        .bar(|cell| cell.weight);
    Terms {
        table: table.build(),
        greatest_weight: terms::greatest_weight(model, doc),
    }
}

fn similar_to(model: &Model, doc: DocId) -> Similar {
    let found = neighbours::nearest(model, doc, NeighbourFilter::top(LISTED));
    let docs = found.iter().map(|neighbour| neighbour.doc).collect();
    // These take a pass over both documents, which is too much for a frame.
    let reasons = |neighbour: &Neighbour| tables::reasons(model, doc, neighbour.doc);
    let shared_terms: Vec<String> = found.iter().map(reasons).collect();
    let place = if model.is_new() { " in the corpus" } else { "" };
    let title = format!(
        "Most similar{place}, by {}",
        tables::score_name(model.norm())
    );
    let mut table = tables::neighbours(title, model, doc, &found);
    if model.norm() != Norm::L2 {
        table = table.show(&["cosine"]);
    }
    table = table
        .prose("shared terms", move |_, row| {
            shared_terms[row.rank - 1].clone()
        })
        .with_text(model.reference(), |row| row.other.doc);
    Similar {
        table: table.bar(|row| row.other.score).build(),
        docs,
    }
}
