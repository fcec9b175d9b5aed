//! Vocabulary: every term, and for one term or a query its documents, contexts, trend and collocates.

mod evidence;
mod laws;
mod layout;
mod term_list;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use ratatui::layout::Rect;

use self::evidence::TREND_TABLE;
use self::layout::VocabularyAreas;
use self::term_list::TERMS;

use crate::analysis::teaching::laws::Law;
use crate::answers;
use crate::base::Choice;
use crate::tui::input::{Action, Hint, Prompt, Purpose, with_usual_hints};
use crate::tui::layout::{
    CONTEXTS, HIT_TEXT, NamedSet, Reply, Screen, ScreenContext, SetContexts, Subject, views,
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
    /// Whether the trend's table has the focus.
    is_on_trend: bool,
}

struct TypedQuery {
    text: String,
    /// The term that was selected when it was typed.
    selected: Option<String>,
}

impl Screen for Vocabulary {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let body = context.views(area, self.view);
        self.is_on_trend = context.panes.focus == TREND_TABLE;
        let (model, pins) = (context.model, self.pins.len());
        let areas = match self.view {
            VocabularyView::Term => VocabularyAreas::term(body, model, pins),
            VocabularyView::Contexts => VocabularyAreas::contexts(body, model, self.is_reading),
            VocabularyView::Trend => VocabularyAreas::trend(body, model, pins),
            VocabularyView::Zipf => return laws::arrange(context, body, Law::Zipf),
            VocabularyView::Heaps => return laws::arrange(context, body, Law::Heaps),
        };
        let selected = selected_term(context.session);
        self.query
            .take_if(|query| query.selected.as_deref() != selected);
        let under_cursor = term_list::place(context, areas.terms, self.uses_formula());
        let term = under_cursor.filter(|_| self.query.is_none());
        self.subject = match &self.query {
            Some(query) => Some(Subject::Query(query.text.clone())),
            None => term.map(|term| Subject::Term(model.term(term).to_owned())),
        };
        match &self.subject {
            Some(subject) => evidence::place(context, &areas, subject, term, &self.pins),
            None => evidence::place_blanks(context, &areas),
        }
    }

    fn help(&self) -> &'static str {
        match self.view {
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
    }

    fn uses_formula(&self) -> bool {
        self.view == VocabularyView::Term
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let mut hints = vec![A::View(1).hint()];
        if self.view.is_law() {
            return with_usual_hints(hints);
        }
        hints.push(A::Find.called("query"));
        if self.is_reading {
            hints.push(A::Close.called("close text"));
        } else if self.query.is_some() {
            hints.push(A::Close.called("end query"));
        }
        let keys = match self.view {
            VocabularyView::Trend => [A::Pane(1), A::Pin, A::Export, A::Columns],
            _ => [A::Filter, A::Sort, A::Pane(1), A::Open],
        };
        if self.is_on_trend {
            hints.push(A::Open.called("hits"));
        }
        hints.extend(keys.map(Action::hint));
        hints.push(A::DropTerm.hint());
        with_usual_hints(hints)
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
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
    /// Shows the hits that the row under the cursor counts.
    fn open_trend_row(&self, session: &Session, panes: &Panes) -> Reply {
        let Some(selected) = panes.selected::<answers::trend::Row>(TREND_TABLE) else {
            return Reply::Passed;
        };
        let row = selected.get();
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
        Reply::Cover(Box::new(SetContexts {
            subject: subject.clone(),
            within: NamedSet::new(row.group, &selected.docs(model)),
        }))
    }

    fn ask_for_query(&mut self) -> Reply {
        // A query has no IDF and no weights, so it opens on its contexts.
        if self.view != VocabularyView::Trend {
            self.view = VocabularyView::Contexts;
        }
        self.is_reading = false;
        let text = self.query.as_ref().map_or("", |query| &query.text);
        let label = "Words, \"a phrase\" or wild*cards:";
        Reply::Ask(Prompt::new(label, text, Purpose::Field(0)).suggesting())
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
