//! Vocabulary: every term, and for one term or a query its documents, contexts, trend and collocates.

mod evidence;
mod laws;
mod layout;
mod term_list;

use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use ratatui::layout::Rect;

use self::evidence::{Evidence, TREND_TABLE};
use self::layout::{TrendNeeds, VocabularyAreas};
use self::term_list::TERMS;
use crate::analysis::search::trend::Trend;
use crate::analysis::teaching::laws::Law;
use crate::base::{Choice, TermId};
use crate::tui::input::{Action, Hint, Prompt, Purpose};
use crate::tui::layout::{
    CONTEXTS, HIT_TEXT, NamedSet, Reply, Screen, ScreenContext, SetContexts, Subject, set_contexts,
    views,
};
use crate::tui::panes::Panes;
use crate::tui::state::Session;

/// With the line of the selected term, this uses up the signs that tell a chart's lines apart.
const MOST_PINS: usize = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
enum VocabularyView {
    /// A term's documents, its IDF and its hits
    #[default]
    #[value(aliases = ["word", "postings", "IDF curve"])]
    Term,
    /// Every hit of a term or a query, with collocates
    #[value(aliases = ["concordance", "KWIC", "keyword in context", "collocates", "collocations"])]
    Contexts,
    /// How often a term occurs in each group or year
    #[value(aliases = ["trends", "over time", "timeline", "dispersion"])]
    Trend,
    /// How a term's count falls with its rank
    #[value(aliases = ["Zipf's law", "power law"])]
    Zipf,
    /// How the vocabulary grows with the text
    #[value(aliases = ["Heaps' law", "vocabulary growth", "type-token ratio"])]
    Heaps,
}

impl VocabularyView {
    /// Whether it is about the whole vocabulary, and not about one term or query.
    fn is_law(self) -> bool {
        matches!(self, Self::Zipf | Self::Heaps)
    }
}

#[derive(Default)]
pub struct Vocabulary {
    view: VocabularyView,
    /// Takes the place of the selected term until another is selected.
    query: Option<TypedQuery>,
    /// What the panes were last about.
    subject: Option<Subject>,
    /// Their lines stay in the chart of the trend.
    pins: Vec<Subject>,
    /// Whether the text at the hit has been opened, where it has no pane of its own.
    is_reading: bool,
    /// The trend whose table has the focus.
    focused_trend: Option<Arc<Trend>>,
    /// The hits behind one row of that table, which cover the view while they are open.
    contexts: Option<SetContexts>,
}

struct TypedQuery {
    text: String,
    /// The term that was selected when it was typed.
    selected: Option<String>,
}

impl Screen for Vocabulary {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let body = context.views(area, self.view);
        self.contexts
            .take_if(|contexts| !contexts.is_about(context.model));
        if let Some(contexts) = &self.contexts {
            return contexts.arrange(context, body);
        }
        let trend = TrendNeeds::of(context.model, self.pins.len());
        self.subject = None;
        self.focused_trend = None;
        match self.view {
            VocabularyView::Term => {
                self.arrange_evidence(context, VocabularyAreas::term(body, &trend))
            }
            VocabularyView::Contexts => self.arrange_evidence(
                context,
                VocabularyAreas::contexts(body, context.model, self.is_reading),
            ),
            VocabularyView::Trend => {
                self.arrange_evidence(context, VocabularyAreas::trend(body, &trend))
            }
            VocabularyView::Zipf => laws::arrange(context, body, Law::Zipf),
            VocabularyView::Heaps => laws::arrange(context, body, Law::Heaps),
        }
    }

    fn help(&self) -> &'static str {
        match self.view {
            _ if self.contexts.is_some() => set_contexts::HELP,
            VocabularyView::Term => TERM_HELP,
            VocabularyView::Contexts => CONTEXTS_HELP,
            VocabularyView::Trend => TREND_HELP,
            VocabularyView::Zipf => laws::ZIPF_HELP,
            VocabularyView::Heaps => laws::HEAPS_HELP,
        }
    }

    fn views(&self, _: &Session) -> Vec<PossibleValue> {
        views::listed::<VocabularyView>()
    }

    fn show_view(&mut self, name: &str, _: &mut Session) {
        self.view = views::named(name).unwrap_or(self.view);
        self.is_reading = false;
        self.contexts = None;
    }

    fn uses_formula(&self) -> bool {
        self.view == VocabularyView::Term
    }

    fn hints(&self) -> Vec<Hint> {
        if self.contexts.is_some() {
            return set_contexts::hints();
        }
        if self.view.is_law() {
            return [
                Action::View(1),
                Action::Export,
                Action::Options,
                Action::Back,
            ]
            .map(Action::hint)
            .into();
        }
        let mut hints = vec![Action::View(1).hint(), Action::Find.called("query")];
        if self.is_reading {
            hints.push(Action::Close.called("close text"));
        } else if self.query.is_some() {
            hints.push(Action::Close.called("end query"));
        }
        if self.view == VocabularyView::Trend {
            hints.extend(self.trend_hints());
        } else {
            let browsing = [
                Action::Filter,
                Action::Sort,
                Action::Pane(1),
                Action::Open,
                Action::Back,
                Action::Export,
            ];
            hints.extend(browsing.map(Action::hint));
        }
        let usual = [
            Action::DropTerm,
            Action::Idf(1),
            Action::Explain,
            Action::Norm(1),
            Action::Options,
        ];
        hints.extend(usual.map(Action::hint));
        hints
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        if matches!(action, Action::View(_) | Action::Find) {
            self.contexts = None;
        }
        if let Some(reply) = set_contexts::act(&mut self.contexts, action, panes) {
            return reply;
        }
        match action {
            Action::View(steps) => {
                self.view = self.view.cycled(steps);
                self.is_reading = false;
            }
            Action::Find => return self.ask_for_query(),
            Action::Open if panes.focus == CONTEXTS && panes.row(CONTEXTS).is_some() => {
                self.view = VocabularyView::Contexts;
                self.is_reading = true;
                panes.focus = HIT_TEXT;
            }
            Action::Open if panes.focus == evidence::COLLOCATES => {
                return open_collocate(session, panes);
            }
            Action::Open if panes.focus == TREND_TABLE => {
                return self.open_trend_row(session, panes);
            }
            Action::Close | Action::Back if self.is_reading => {
                self.is_reading = false;
                panes.focus = CONTEXTS;
            }
            Action::Close if self.query.is_some() && !panes.has_filter() => self.query = None,
            Action::Pin if self.view.is_law() => {
                return Reply::Refused("There is no term here to pin.".into());
            }
            // On a document, Space pins that, as it does everywhere.
            Action::Pin if ![evidence::DOCUMENTS, HIT_TEXT].contains(&panes.focus) => {
                return self.pin(session);
            }
            _ => return Reply::Passed,
        }
        Reply::Taken
    }

    fn typed(&mut self, _field: usize, text: &str, _entered: bool, session: &mut Session) {
        self.query = (!text.trim().is_empty()).then(|| TypedQuery {
            text: text.trim().to_owned(),
            selected: selected_term(session).map(str::to_owned),
        });
    }
}

impl Vocabulary {
    fn arrange_evidence(&mut self, context: &mut ScreenContext<'_>, areas: VocabularyAreas) {
        let selected = selected_term(context.session);
        self.query
            .take_if(|query| query.selected.as_deref() != selected);
        let under_cursor = term_list::place(context, areas.terms, self.uses_formula());
        let term = under_cursor.filter(|_| self.query.is_none());
        self.subject = self.subject_for(context, term);
        let evidence = Evidence {
            subject: self.subject.as_ref(),
            term,
            pins: &self.pins,
        };
        let trend = evidence.place(context, &areas);
        self.focused_trend = trend.filter(|_| context.panes.focus == TREND_TABLE);
    }

    /// The way to a group's hits and the way to a figure come before the keys that every list has.
    fn trend_hints(&self) -> Vec<Hint> {
        let mut hints = Vec::new();
        if self.focused_trend.is_some() {
            hints.push(Action::Open.called("hits"));
        }
        hints.extend([Action::Pane(1).hint(), Action::Pin.called("pin")]);
        let usual = [
            Action::Export,
            Action::Sort,
            Action::Filter,
            Action::Columns,
            Action::Back,
        ];
        hints.extend(usual.map(Action::hint));
        hints
    }

    /// Shows the hits that the row under the cursor counts.
    fn open_trend_row(&mut self, session: &Session, panes: &mut Panes) -> Reply {
        let Some(trend) = &self.focused_trend else {
            return Reply::Refused("The trend is not ready yet.".into());
        };
        let Some(number) = panes
            .row(TREND_TABLE)
            .filter(|&row| row < trend.row_count())
        else {
            return Reply::Passed;
        };
        let row = trend.row(number);
        let model = session.model();
        if model.corpus.counts.is_some() {
            return Reply::Refused("A count table has no text to show.".into());
        }
        if row.count == 0 {
            return Reply::Refused(format!(
                "There is no hit of {} in {}.",
                row.query, row.group
            ));
        }
        let mut subjects = self.subject.iter().chain(&self.pins);
        let Some(subject) = subjects.find(|subject| subject.text() == row.query) else {
            return Reply::Passed;
        };
        let within = NamedSet::new(row.group, &trend.docs_of_row(model, number));
        self.contexts = Some(SetContexts::new(
            model,
            subject.clone(),
            within,
            TREND_TABLE,
        ));
        Reply::Taken
    }

    fn subject_for(&self, context: &ScreenContext<'_>, term: Option<TermId>) -> Option<Subject> {
        match &self.query {
            Some(query) => Some(Subject::Query(query.text.clone())),
            None => term.map(|term| Subject::Term(context.model.term(term).to_owned())),
        }
    }

    fn ask_for_query(&mut self) -> Reply {
        // A query has no IDF and no weights, so it opens on its contexts.
        if self.view != VocabularyView::Trend {
            self.view = VocabularyView::Contexts;
        }
        self.is_reading = false;
        let text = self.query.as_ref().map_or("", |query| &query.text);
        Reply::Ask(
            Prompt::new(
                "Words, \"a phrase\" or wild*cards:",
                text,
                Purpose::Field(0),
            )
            .suggesting(),
        )
    }

    fn pin(&mut self, session: &mut Session) -> Reply {
        let Some(subject) = self.subject.clone() else {
            return Reply::Refused("There is no term to pin.".into());
        };
        let text = subject.text().to_owned();
        if self.pins.contains(&subject) {
            self.pins.retain(|pin| *pin != subject);
            session.say(format!("Unpinned {text}."));
        } else if self.pins.len() == MOST_PINS {
            return Reply::Refused(format!(
                "The trend holds {MOST_PINS} pinned lines. Select one and press Space to unpin it."
            ));
        } else {
            self.pins.push(subject);
            session.say(format!("Pinned {text}. Its line stays in the trend."));
        }
        Reply::Taken
    }
}

fn selected_term(session: &Session) -> Option<&str> {
    session.place.term.map(|term| session.model().term(term))
}

/// Makes the collocate under the cursor the selected term, in a way that Backspace undoes.
fn open_collocate(session: &mut Session, panes: &mut Panes) -> Reply {
    let Some(pane) = panes.focused() else {
        return Reply::Passed;
    };
    session.go(session.place.tab, pane.target());
    panes.focus = TERMS;
    Reply::Taken
}

const TERM_HELP: &str = "\
The list holds every `term`, with its count in the corpus and df, the number of documents that have it.
Beside it are the `documents` in which it weighs most, its place on the `IDF` curve, and its `hits` in context.
`f` takes a query in place of a term: words, \"a phrase\" or wild*cards.";

const CONTEXTS_HELP: &str = "\
Every `hit` of the term or query is listed in the corpus's order. There, `s` sorts by the word to the left or right, `/` filters on the text, and Enter opens the text at the hit.
`Collocates` are the terms within five words of a hit. Their logDice is 14 for words that always go together, and one less for each halving.";

const TREND_HELP: &str = "\
The chart has the hits in every `10,000 words` of each group, or of each document if there are no groups. Words are counted before any filter.
`Space` pins the term or query, so that its line stays while you select another. `c` groups the documents by another column.
`Enter` on a row of the table lists the hits that it counts. `x` saves the chart under a name that ends in .svg.";
