//! The view of topics: each one's terms, its most typical passages and its share over the groups.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::analysis::search::concordance::on_one_line;
use crate::analysis::search::query::Hit;
use crate::analysis::topics::stability::DISSOLVED;
use crate::analysis::topics::{Assignment, Topics};
use crate::answers;
use crate::base::DocId;
use crate::base::number::counted;
use crate::chart::{self, Chart};
use crate::corpus::Grouping;
use crate::tui::layout::{
    HIT_TEXT, ListPlacement, NamedSet, Need, Reply, ScreenContext, columns, fitted_rows, is_wide,
};
use crate::tui::panes::{Border, Panes, Table};
use crate::tui::state::{JobResult, Session};

const TOPICS: &str = "topics";
const TERMS: &str = "topic terms";
const PASSAGES: &str = "passages";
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
    /// The passage under the cursor, as of the last update.
    passage: Option<Hit>,
    /// The number of topics, if the corpus has too few passages for as many as were asked for.
    limit: Option<usize>,
    /// Whether that passage's text covers the view.
    is_reading: bool,
}

/// What is shown of one topic.
struct Details {
    /// The documents that have a passage of it.
    holders: NamedSet,
    /// The documents of which it is the largest part.
    led: Vec<DocId>,
    typical: Arc<Vec<Assignment>>,
    terms: Arc<Table>,
    passages: Arc<Table>,
    shares: Arc<Table>,
    line: Arc<Chart>,
}

struct Areas {
    topics: Rect,
    terms: Rect,
    passages: Rect,
    /// None if there are no groups to compare.
    shares: Option<Rect>,
}

impl TopicsView {
    /// Returns the documents that have the topic under the cursor.
    pub fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) -> Option<NamedSet> {
        let found = context.ask_topics();
        // A recount gives the documents other ids, so a passage stays open only as long as its topics hold.
        self.is_reading &= found.fresh().is_some();
        if let Some(passage) = self.passage.clone().filter(|_| self.is_reading) {
            read(context, area, passage);
            return None;
        }
        let count = found
            .value
            .as_ref()
            .map_or(context.session.topics, |found| found.topics.len());
        self.limit = found
            .fresh()
            .map(|_| count)
            .filter(|&count| count < context.session.topics);
        let areas = Areas::new(context, area, count);
        let table = context.after(&found, TOPICS, (), |model, found, _| {
            Ok(topics_table(model, found))
        });
        let pane = context.list(
            ListPlacement::new(TOPICS, areas.topics),
            &table.part(|table| table),
        );
        let row = pane.list().and_then(|list| list.row()).unwrap_or(0);

        let is_wide = is_wide(area);
        let key = (row, context.model.grouping().key(), is_wide);
        let details = context.after(&found, TERMS, key, move |model, found, _| {
            Ok(Details::of(
                model,
                found,
                row.min(found.topics.len() - 1),
                is_wide,
            ))
        });
        let place = |id, area| ListPlacement::new(id, area).about(row);
        let pane = context.list(
            place(PASSAGES, areas.passages).headless(!is_wide),
            &details.part(|details| &details.passages),
        );
        let passage = pane.list().and_then(|list| list.row());
        context.list(
            place(TERMS, areas.terms).headless(true),
            &details.part(|details| &details.terms),
        );
        match areas.shares {
            Some(area) if chart::topics::has_lines(context.model) => {
                place_line(context, area, &details)
            }
            Some(area) => {
                context.list(
                    place(SHARES, area).headless(true),
                    &details.part(|details| &details.shares),
                );
            }
            None => {}
        }

        self.details = details.fresh().cloned();
        self.passage = self
            .details
            .as_ref()
            .and_then(|details| details.typical.get(passage?))
            .map(|passage| Hit {
                doc: passage.doc,
                span: passage.span.clone(),
            });
        Some(self.details.as_ref()?.holders.clone())
    }

    pub fn limit(&self) -> Option<usize> {
        self.limit
    }

    pub fn is_reading(&self) -> bool {
        self.is_reading
    }

    /// Enter goes from a topic to its passages, and from one of those into its text.
    pub fn open(&mut self, panes: &mut Panes) -> Option<Reply> {
        match panes.focus {
            TOPICS => panes.focus = PASSAGES,
            PASSAGES if self.passage.is_some() => {
                self.is_reading = true;
                panes.focus = HIT_TEXT;
            }
            _ => return None,
        }
        Some(Reply::Taken)
    }

    pub fn close(&mut self, panes: &mut Panes) {
        self.is_reading = false;
        panes.focus = PASSAGES;
    }

    pub fn make_group(&self, session: &mut Session) -> Reply {
        let Some(details) = self
            .details
            .as_ref()
            .filter(|_| !session.updater.is_updating())
        else {
            return Reply::Refused("The topics are not ready yet.".into());
        };
        if details.led.is_empty() {
            return Reply::Refused(
                "This topic is the largest part of no document, so its group would be empty."
                    .into(),
            );
        }
        let name = &details.holders.name;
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
        let needs = [Need::list_of(topics), Need::UNLIMITED];
        let [mut topics, below] = fitted_rows(area, needs);
        let [mut terms, mut passages] = columns(below, [Length(TERMS_WIDTH), Fill(1)]);
        let mut shares = None;
        if context.model.grouping().len() > 1 {
            if is_wide(area) {
                let [left, right] = columns(topics, [Fill(2), Fill(1)]);
                topics = left;
                shares = Some(right);
            } else {
                // The list names a topic's first terms, so here all of them show only while they have the focus.
                let [left, right] = columns(below, [Fill(2), Fill(3)]);
                let shows_terms = context.panes.focus == TERMS;
                terms = if shows_terms { left } else { Rect::ZERO };
                shares = Some(if shows_terms { Rect::ZERO } else { left });
                passages = right;
            }
        }
        Self {
            topics,
            terms,
            passages,
            shares,
        }
    }
}

fn topics_table(model: &Model, found: &Topics) -> Arc<Table> {
    let mut title = counted(found.topics.len(), "topic");
    if let Some(size) = found.sample {
        title += &format!(", from a sample of {}", counted(size, "passage"));
    }
    Table::of_answer(title, answers::topics::of(model, found))
        .show(&["topic", "share"])
        .share("stability", |row| row.topic.stability)
        .flag(|row| row.topic.stability < DISSOLVED)
        .show(&["terms"])
        .shown_as(|_, row| row.topic.terms())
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
        let mut holders: Vec<DocId> = own.map(|passage| passage.doc).collect();
        holders.dedup();
        let typical = found.most_typical(topic, TYPICAL_PASSAGES);
        let title = format!("Most typical passages of topic {number}");
        let mut passages = Table::of(title, model, typical.clone());
        passages = if is_wide {
            passages
                .name("document", |passage| passage.doc)
                .number("cosine", |_, passage| passage.cosine)
        } else {
            passages
                .about(|passage| Some(passage.doc))
                .remark(|model, passage| Some(model.name(passage.doc).to_owned()))
        };
        let passages = passages.prose("text", |model, passage| {
            on_one_line(model.corpus.text(passage.doc)[passage.span.clone()].trim())
        });
        let labels = found.topics[topic].labels.clone();
        let terms = Table::of(format!("Terms of topic {number}"), model, labels)
            .term(|label| label.term)
            .shown_as(|_, label| label.text.clone())
            .empty("Its passages share no term.");
        let title = format!("% of words, by {}", model.grouping().unit());
        let shares = Table::of_answer(&title, answers::topics::by_group(model, found, Some(topic)))
            .show(&["group", "share"])
            .bar(|row| row.share);
        let line = chart::topics::line(model, found, &found.by_group(model.grouping()), topic);
        Self {
            holders: NamedSet::new(found.name(topic), &holders),
            led: found.led_by(topic),
            typical: Arc::new(typical),
            terms: terms.build(),
            passages: passages.build(),
            shares: shares.build(),
            line: Arc::new(line),
        }
    }
}

fn place_line(context: &mut ScreenContext<'_>, area: Rect, details: &JobResult<Details>) {
    let title = details
        .value
        .as_ref()
        .map(|details| details.shares.title.clone());
    context.plot(
        SHARES,
        area,
        Border::titled(title.unwrap_or_default()),
        &details.part(|details| &details.line),
    );
    context.offer_export(&details.part(|details| &details.shares));
}

/// A passage in its text, above the mixture of its document.
fn read(context: &mut ScreenContext<'_>, area: Rect, passage: Hit) {
    let mixture = context.ask_mixture(passage.doc);
    let topics = mixture.value.as_ref().map_or(0, |table| table.len);
    let [text, below] = fitted_rows(area, [Need::UNLIMITED.with_share(2), Need::list_of(topics)]);
    context.text_at_hit(text, Some(passage));
    context.list(ListPlacement::new(MIXTURE, below), &mixture);
}
