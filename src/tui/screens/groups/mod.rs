//! Groups: what sets them apart, how well each norm predicts them, topics and near-duplicates.

mod accuracy;
mod keyness;
mod new_predictions;
mod phrases;
mod prediction_tables;
mod predictions;
mod sets;
mod topics;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use ratatui::layout::Rect;

use self::sets::Beside;
use self::topics::TopicsView;
use crate::analysis::groups::classify::{Classifier, DEFAULT_VOTERS, Method};
use crate::base::Choice;
use crate::corpus::GroupId;
use crate::tui::input::{Action, Hint, with_usual_hints};
use crate::tui::layout::{NamedSet, Reply, Screen, ScreenContext, SetContexts, Subject, views};
use crate::tui::panes::{Panes, Target};
use crate::tui::state::{Session, Tab};

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
enum View {
    #[default]
    Groups,
    /// The terms that one group over-uses, by G²
    #[value(aliases = ["key terms", "log-likelihood", "compare groups", "G2"])]
    Keyness,
    /// How well each document's group can be predicted
    #[value(aliases = ["classify", "classifier", "classification", "confusion matrix", "accuracy", "kNN", "which norm"])]
    Predictions,
    /// The corpus's themes, and their shares
    #[value(aliases = ["themes", "topic model", "LDA", "NMF", "clusters", "clustering", "k-means"])]
    Topics,
    /// Sets of documents that are nearly the same
    #[value(aliases = ["near-duplicates", "dedupe", "copies", "plagiarism"])]
    Duplicates,
    /// The key phrases of each group
    #[value(aliases = ["key phrases", "keyphrases"])]
    Phrases,
}

pub struct Groups {
    /// None until the user picks one, so that the screen opens on what suits the corpus.
    chosen: Option<View>,
    shown: View,
    /// The set under the cursor, as of the last update.
    selected: Option<NamedSet>,
    /// The group, by name, whose row of the confusion matrix has the cursor.
    true_group: Option<String>,
    /// The groups, by name, that count as unlabelled.
    set_aside: Vec<String>,
    /// The group, by name, that keyness holds the others against.
    reference: Option<String>,
    method: Method,
    voters: usize,
    topics: TopicsView,
}

impl Default for Groups {
    fn default() -> Self {
        Self {
            chosen: None,
            shown: View::default(),
            selected: None,
            true_group: None,
            set_aside: Vec::new(),
            reference: None,
            method: Method::default(),
            voters: DEFAULT_VOTERS,
            topics: TopicsView::default(),
        }
    }
}

impl Screen for Groups {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let has_sets = sets::has_sets(context.session);
        let suitable = if has_sets { View::Groups } else { View::Topics };
        self.shown = self.chosen.unwrap_or(suitable);
        let body = context.views(area, self.shown);
        let groups = context.model.grouping().len();
        self.true_group = None;
        self.selected = match self.shown {
            View::Groups | View::Phrases if !has_sets => self.explain(context, body, NO_GROUPS),
            View::Predictions if groups == 0 => self.explain(context, body, NO_GROUPS),
            View::Predictions if groups == 1 => self.explain(context, body, ONE_GROUP),
            View::Predictions => {
                self.arrange_predictions(context, body);
                None
            }
            View::Groups => sets::groups(context, body, &self.set_aside, Beside::Terms),
            View::Phrases => sets::groups(context, body, &self.set_aside, Beside::Phrases),
            View::Keyness => keyness::arrange(context, body, self.reference.as_deref()),
            View::Topics => self.topics.arrange(context, body),
            View::Duplicates => sets::duplicates(context, body),
        };
    }

    fn help(&self) -> &'static str {
        match self.shown {
            View::Groups => GROUPS_HELP,
            View::Keyness => keyness::HELP,
            View::Predictions => accuracy::HELP,
            View::Topics => topics::HELP,
            View::Phrases => phrases::HELP,
            View::Duplicates => DUPLICATES_HELP,
        }
    }

    fn views(&self, _: &Session) -> Vec<PossibleValue> {
        let mut views = views::listed::<View>();
        views.extend(views::listed::<Method>());
        views
    }

    fn show_view(&mut self, name: &str, _: &mut Session) {
        self.chosen = views::named(name).or(self.chosen);
        if let Some(method) = views::named(name) {
            self.method = method;
            self.chosen = Some(View::Predictions);
        }
    }

    fn uses_formula(&self) -> bool {
        self.shown != View::Keyness
    }

    fn hints(&self) -> Vec<Hint> {
        let method = Action::Measure.called("method");
        let set_aside = Action::Pin.called("set aside");
        let mut hints = vec![Action::View(1).hint()];
        match self.shown {
            View::Groups => hints.push(set_aside),
            View::Keyness => hints.push(Action::Pin.called("hold against")),
            View::Predictions if self.method == Method::Neighbours => {
                hints.extend([set_aside, method, Action::More(1).called("voters")]);
            }
            View::Predictions => hints.extend([set_aside, method]),
            View::Topics => hints.extend([
                Action::More(1).called("topics"),
                Action::Pin.called("make group"),
            ]),
            View::Duplicates | View::Phrases => {}
        }
        hints.extend([Action::Pane(1), Action::Open, Action::Norm(1)].map(Action::hint));
        with_usual_hints(hints)
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        match action {
            Action::View(steps) => self.chosen = Some(self.shown.cycled(steps)),
            Action::Measure => self.next_method(),
            Action::More(_)
                if self.shown == View::Predictions && self.method != Method::Neighbours =>
            {
                return Reply::Refused("This method has no voters. m picks another.".into());
            }
            Action::More(steps) => self.change_number(steps, session),
            Action::Open if panes.focus == topics::TOPICS => panes.focus = topics::PASSAGES,
            Action::Open if panes.focus == topics::PASSAGES => return topics::open_passage(panes),
            Action::Open | Action::Explain if panes.focus == new_predictions::LIST => {
                session.go(Tab::Browse, Target::default());
            }
            Action::Open => return self.open_contexts(session, panes),
            Action::Pin if self.shown == View::Topics => return self.topics.make_group(session),
            Action::Pin if self.shown == View::Keyness && sets::has_sets(session) => {
                return self.pin_reference(session);
            }
            Action::Pin
                if self.shown == View::Predictions && panes.focus != accuracy::DOCUMENTS =>
            {
                return self.toggle_set_aside(self.true_group.clone(), session);
            }
            Action::Pin if panes.focus == sets::GROUPS => {
                let name = self.selected.as_ref().map(|set| set.name.clone());
                return self.toggle_set_aside(name, session);
            }
            _ => return Reply::Passed,
        }
        Reply::Taken
    }
}

impl Groups {
    /// Says why the view has nothing to show. There is then no set to select.
    fn explain(&self, context: &mut ScreenContext<'_>, area: Rect, text: &str) -> Option<NamedSet> {
        context.message(area, &format!("{:?}", self.shown), text);
        None
    }

    fn arrange_predictions(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let names = context.model.grouping().names();
        let is_aside = |&group: &GroupId| self.set_aside.contains(&names[group as usize]);
        let classifier = Classifier {
            method: self.method,
            most_examples: predictions::MOST_EXAMPLES,
            explains: true,
            voters: self.voters,
            set_aside: (0..names.len() as GroupId).filter(is_aside).collect(),
        };
        if context.session.is_about_new_documents() {
            return new_predictions::arrange(context, area, &classifier);
        }
        let predictions = predictions::ask(context, &classifier);
        let group = accuracy::arrange(context, area, &predictions);
        self.true_group = group.and_then(|group| names.get(group as usize).cloned());
    }

    /// It goes to the predictions. From a view that is not about the labels, that is all that it does.
    fn next_method(&mut self) {
        if matches!(self.shown, View::Groups | View::Predictions) {
            self.method = self.method.cycled(1);
        }
        self.chosen = Some(View::Predictions);
    }

    /// Changes the number of voters or of topics. From any other view, it first goes to the topics.
    fn change_number(&mut self, steps: isize, session: &mut Session) {
        match self.shown {
            View::Predictions => self.voters = self.voters.saturating_add_signed(steps).max(1),
            View::Topics => {
                let shown = self.topics.limit.unwrap_or(session.topics);
                session.topics = shown.saturating_add_signed(steps).max(1);
                // The clusters that order the documents and mark the map follow suit.
                session.listing.clusters = session.topics.min(session.model().corpus.len());
            }
            _ => self.chosen = Some(View::Topics),
        }
    }

    fn open_contexts(&mut self, session: &Session, panes: &mut Panes) -> Reply {
        let term = panes.focused().and_then(|pane| pane.target().term);
        let model = session.model();
        // A count table has no contexts, so there Enter goes to the term in Vocabulary.
        let (Some(term), Some(set), None) = (term, &self.selected, &model.corpus.counts) else {
            return Reply::Passed;
        };
        let subject =
            phrases::selected(panes).unwrap_or_else(|| Subject::Term(model.term(term).to_owned()));
        let within = set.clone();
        Reply::Cover(Box::new(SetContexts { subject, within }))
    }

    fn pin_reference(&mut self, session: &mut Session) -> Reply {
        let Some(set) = &self.selected else {
            return Reply::Refused("There is no group to pin.".into());
        };
        if self.reference.as_ref() == Some(&set.name) {
            self.reference = None;
            session.say("Each group is held against the rest again.");
        } else {
            self.reference = Some(set.name.clone());
            session.say(format!(
                "Pinned {}. Select another group to hold against it.",
                set.name
            ));
        }
        Reply::Taken
    }

    fn toggle_set_aside(&mut self, name: Option<String>, session: &mut Session) -> Reply {
        let groups = session.model().grouping().names();
        let Some(name) = name.filter(|name| groups.contains(name)) else {
            return Reply::Refused(
                "Only a group is a label, so only a group can be set aside.".into(),
            );
        };
        if self.set_aside.contains(&name) {
            self.set_aside.retain(|other| *other != name);
            session.say(format!("{name} counts as a label again."));
        } else {
            self.set_aside.push(name.clone());
            session.say(format!(
                "{name} now counts as unlabelled, so the other groups must claim its documents."
            ));
        }
        Reply::Taken
    }
}

const NO_GROUPS: &str = "\
No document has a group. Press c to group by a column, such as a chat's sender.

To see what sets some documents apart, filter the list in Browse with / and come back.

Press v for keyness and topics, which need no groups.";

const ONE_GROUP: &str = "There is only one group, so there is nothing to tell apart.";

const GROUPS_HELP: &str = "\
A term `sets a group apart` if its mean weight inside the group exceeds its mean weight outside. Enter on one shows it in context.
`Space` makes a group count as unlabelled, so that in `Predictions` the others must claim its documents.";

const DUPLICATES_HELP: &str = "\
Two documents with a high enough `cosine` are in one set, and so is any that is as near to one of them. The cosine shown is that with the first. Enter on a document compares the two.";
