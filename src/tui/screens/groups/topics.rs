//! The view of topics: each one's terms, its most typical passages and its share over the groups.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::analysis::search::concordance::on_one_line;
use crate::analysis::topics::stability::DISSOLVED;
use crate::analysis::topics::{Assignment, Topics};
use crate::answers::{self, Answer, Kind};
use crate::base::DocId;
use crate::base::number::counted;
use crate::chart::{self, Chart};
use crate::corpus::Grouping;
use crate::tui::input::{Hint, with_usual_hints};
use crate::tui::layout::{
    ListPlacement, NamedSet, Need, ReaderText, Reply, Screen, ScreenContext, columns, fitted_rows,
    is_wide,
};
use crate::tui::panes::{Panes, Table};
use crate::tui::state::Session;

pub const TOPICS: &str = "topics";
const TERMS: &str = "topic terms";
pub const PASSAGES: &str = "passages";
const SHARES: &str = "shares";
const MIXTURE: &str = "mixture";

/// The passages listed for a topic, which fill the tallest terminal.
const TYPICAL_PASSAGES: usize = 50;
/// The pane of terms has room for a phrase of three words.
const TERMS_WIDTH: u16 = 28;

pub const HELP: &str = "\
Long documents are cut into `passages`, and k-means puts those with the same content words into one `topic`. `+` and `-` change the number of topics.
`Stability` is how far the same passages come together under other seeds. Below 50%, a topic may be an accident.
Enter opens a passage in its text, beside its document's mixture. Space makes a group of the documents that the topic leads.";

#[derive(Default)]
pub struct TopicsView {
    /// Those of the topic under the cursor, as of the last update.
    details: Option<Arc<Details>>,

    /// The number of topics, if the corpus has too few passages for as many as were asked for.
    pub limit: Option<usize>,
}

/// What is shown of one topic.
struct Details {
    /// The documents that have a passage of it.
    documents: NamedSet,
    /// The documents of which it is the largest part.
    led: Vec<DocId>,
    terms: Arc<Table>,
    passages: Arc<Table>,
    shares: Arc<Table>,
    line: Arc<Chart>,
}

#[derive(Default)]
struct Areas {
    topics: Rect,
    terms: Rect,
    passages: Rect,
    /// Empty if there are no groups to compare.
    shares: Rect,
}

impl TopicsView {
    /// Returns the documents that have the topic under the cursor.
    pub fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) -> Option<NamedSet> {
        let found = context.ask_topics();
        let asked = context.session.topics;
        let count = (found.value.as_ref()).map_or(asked, |found| found.topics.len());
        self.limit = (found.fresh().is_some() && count < asked).then_some(count);
        let areas = Areas::new(context, area, count);
        let placement = ListPlacement::new(TOPICS, areas.topics);
        let pane = context.table_after(placement, &found, (), topics_table);
        let row = pane.row().unwrap_or(0);

        let is_wide = is_wide(area);
        let details = context.after(&found, (row, is_wide), move |model, found, _| {
            let topic = row.min(found.topics.len() - 1);
            Ok(Details::of(model, found, topic, is_wide))
        });
        let place = |id, area| ListPlacement::new(id, area).about(row).headless(true);
        let passages = place(PASSAGES, areas.passages).headless(!is_wide);
        context.list(passages, &details.part(|details| &details.passages));
        let terms = details.part(|details| &details.terms);
        context.list(place(TERMS, areas.terms), &terms);
        let shares = details.part(|details| &details.shares);
        if chart::topics::has_lines(context.model) {
            let title = shares.value.as_ref().map_or("", |table| &table.title);
            let line = details.part(|details| &details.line);
            context.plot(SHARES, areas.shares, title, &line);
            context.offer_export(&shares);
        } else if context.model.grouping().len() > 1 {
            context.list(place(SHARES, areas.shares), &shares);
        }
        self.details = details.fresh().cloned();
        Some(self.details.as_ref()?.documents.clone())
    }

    pub fn make_group(&self, session: &mut Session) -> Reply {
        let is_ready = !session.updater.is_updating();
        let Some(details) = self.details.as_ref().filter(|_| is_ready) else {
            return Reply::Refused("The topics are not ready yet.".into());
        };
        if details.led.is_empty() {
            return Reply::Refused(
                "This topic is the largest part of no document, so its group would be empty."
                    .into(),
            );
        }
        let name = &details.documents.name;
        let grouping = Grouping::of_set(name, &details.led, session.model().corpus.len());
        session.updater.requested.group_by(Arc::new(grouping));
        session.say(format!(
            "This topic is now a group of {}. u undoes it.",
            counted(details.led.len(), "document")
        ));
        Reply::Taken
    }
}

impl Areas {
    fn new(context: &ScreenContext<'_>, area: Rect, topics: usize) -> Self {
        let mut areas = Self::default();
        let below;
        [areas.topics, below] = fitted_rows(area, [Need::list_of(topics), Need::UNLIMITED]);
        let has_groups = context.model.grouping().len() > 1;
        if !has_groups || is_wide(area) {
            [areas.terms, areas.passages] = columns(below, [Length(TERMS_WIDTH), Fill(1)]);
        } else if context.panes.focus == TERMS {
            // The list names a topic's first terms, so here all of them show only while they have the focus.
            [areas.terms, areas.passages] = columns(below, [Fill(2), Fill(3)]);
        } else {
            [areas.shares, areas.passages] = columns(below, [Fill(2), Fill(3)]);
        }
        if has_groups && is_wide(area) {
            [areas.topics, areas.shares] = columns(areas.topics, [Fill(2), Fill(1)]);
        }
        areas
    }
}

fn topics_table(model: &Model, found: &Topics) -> Arc<Table> {
    let mut title = counted(found.topics.len(), "topic");
    if let Some(size) = found.sample {
        title += &format!(", from a sample of {}", counted(size, "passage"));
    }
    Table::of(title, answers::topics::of(model, found))
        .show(&["topic", "share"])
        .extend(|list| list.share("stability", "stability", |_, row| row.topic.stability))
        .flag("stability", |row| row.topic.stability < DISSOLVED)
        .show(&["terms"])
        .shown_as("terms", |_, row| row.topic.terms())
        .footnote(format!("stability under {} other seeds", found.other_seeds))
        .build()
}

impl Details {
    fn of(model: &Model, found: &Topics, topic: usize, is_wide: bool) -> Self {
        let number = topic + 1;
        let own = found
            .passages
            .iter()
            .filter(|passage| passage.topic == topic);
        let mut documents: Vec<DocId> = own.map(|passage| passage.doc).collect();
        documents.dedup();
        let typical = Answer::new(model, found.most_typical(topic, TYPICAL_PASSAGES))
            .document(|passage| passage.doc)
            .number("cosine", "cosine", |_, passage| passage.cosine)
            .column("text", "text", Kind::Excerpt, |model, passage| {
                on_one_line(model.corpus.text(passage.doc)[passage.span.clone()].trim()).into()
            });
        let passages = Table::of(format!("Most typical passages of topic {number}"), typical);
        let passages = if is_wide {
            passages.show_all()
        } else {
            passages
                .show(&["text"])
                .about(|passage| Some(passage.doc))
                .remark(|model, passage| Some(model.name(passage.doc).to_owned()))
        };
        let labels = Answer::new(model, found.topics[topic].labels.clone())
            .term(|label| label.term)
            .labelled(|_, label| (&label.text).into());
        let terms = Table::of(format!("Terms of topic {number}"), labels)
            .show_all()
            .empty("Its passages share no term.");
        let title = format!("% of words, by {}", model.grouping().unit());
        let shares = Table::of(&title, answers::topics::by_group(model, found, Some(topic)))
            .show(&["group", "share"])
            .bar("share");
        let line = chart::topics::line(model, found, &found.by_group(model.grouping()), topic);
        Self {
            documents: NamedSet::new(found.name(topic), &documents),
            led: found.led_by(topic),
            terms: terms.build(),
            passages: passages.build(),
            shares: shares.build(),
            line: Arc::new(line),
        }
    }
}

/// Covers the view with the passage under the cursor.
pub fn open_passage(panes: &Panes) -> Reply {
    match panes.selected::<Assignment>(PASSAGES) {
        Some(passage) => Reply::Cover(Box::new(PassageReader(passage.clone()))),
        None => Reply::Passed,
    }
}

/// An overlay with a passage in its text, above the mixture of its document.
struct PassageReader(Assignment);

impl Screen for PassageReader {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let Self(passage) = self;
        let mixture = context.ask_mixture(passage.doc);
        let topics = Need::list_of(mixture.size(|table| table.len));
        let [above, below] = fitted_rows(area, [Need::UNLIMITED.with_share(2), topics]);
        let text = ReaderText::of(passage.doc).at(passage.span.clone());
        context.reader("text", above, text);
        context.list(ListPlacement::new(MIXTURE, below), &mixture);
    }

    fn hints(&self) -> Vec<Hint> {
        with_usual_hints([])
    }

    fn help(&self) -> &'static str {
        "The `passage` is marked in its text. Below it is the document's share of each `topic`. Esc goes back."
    }
}
