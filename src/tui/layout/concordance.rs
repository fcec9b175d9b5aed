//! Every hit of a term or a query in its context, and the text around the one under the cursor.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use ratatui::layout::Rect;

use super::{ListPlacement, ReaderText, ScreenContext};
use crate::analysis::search::concordance::{self, left, matched, on_one_line, right};
use crate::analysis::search::query::{Hit, Matcher, Query};
use crate::analysis::{ALL, Model};
use crate::answers;
use crate::base::DocId;
use crate::base::number::counted;
use crate::tui::panes::{Border, ColumnKind, Table};
use crate::tui::state::{JobResult, fingerprint, on_own_thread_pool};

pub const CONTEXTS: &str = "contexts";
pub const HIT_TEXT: &str = "text at hit";

/// These are shown while the rest are looked for, and fill the tallest terminal.
const FIRST_HITS: usize = 200;

/// The words on each side of a hit, which fill half a line of a wide terminal.
const WORDS: usize = 12;

/// What to look for. It is kept as text, so that it outlives a recount.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Term(String),
    Query(String),
}

impl Subject {
    pub fn text(&self) -> &str {
        match self {
            Self::Term(text) | Self::Query(text) => text,
        }
    }

    pub fn matcher(&self, model: &Model) -> Result<Matcher> {
        match self {
            Self::Term(text) => {
                let term = model.index.find(text);
                let term = term.with_context(|| format!("there is no term {text}"))?;
                Ok(Matcher::of_term(model, term))
            }
            Self::Query(text) => Matcher::new(model, &Query::parse_unfinished(text)?),
        }
    }
}

/// A group, a cluster or any other set of documents.
#[derive(Clone)]
pub struct NamedSet {
    pub name: String,
    /// In the corpus's order.
    pub docs: Arc<[DocId]>,
    /// Stands for the name and the documents in the key of a job.
    pub key: u64,
}

impl NamedSet {
    pub fn new(name: impl Into<String>, docs: &[DocId]) -> Self {
        let name = name.into();
        let mut docs = docs.to_vec();
        docs.sort_unstable();
        Self {
            key: fingerprint((&name, &docs)),
            name,
            docs: docs.into(),
        }
    }
}

/// Hits, with the table that lists them.
pub struct Concordance {
    pub hits: Arc<Vec<Hit>>,
    table: Arc<Table>,
}

/// A search that has got as far as its first hits.
struct StartedSearch {
    model: Model,
    matcher: Matcher,
    candidates: Vec<DocId>,
    /// The set that is searched, as the end of a title.
    place: String,
}

struct FirstHits {
    search: StartedSearch,
    concordance: Arc<Concordance>,
}

impl StartedSearch {
    fn new(model: Model, subject: &Subject, within: Option<&NamedSet>) -> Result<Self> {
        concordance::ensure_text(&model)?;
        let matcher = subject.matcher(&model)?;
        let mut candidates = matcher.candidates();
        let mut place = String::new();
        if let Some(set) = within {
            candidates.retain(|doc| set.docs.binary_search(doc).is_ok());
            place = format!(" of {}", set.name);
        }
        Ok(Self {
            model,
            matcher,
            candidates,
            place,
        })
    }

    fn concordance(&self, hits: Vec<Hit>, is_whole: bool) -> Concordance {
        let label = self.matcher.label();
        let title = if is_whole {
            let docs = hits.chunk_by(|a, b| a.doc == b.doc).count();
            let (hits, docs) = (counted(hits.len(), "hit"), counted(docs, "document"));
            format!("{label}: {hits} in {docs}{}", self.place)
        } else {
            format!("{label}: the first hits, while the rest are counted")
        };
        let answer = answers::contexts::of(&self.model, hits, concordance::DEFAULT_WORDS)
            .with_remarks(self.matcher.remark().map(String::from))
            .if_empty(|| self.matcher.why_none());
        let hits = answer.rows.clone();
        let table = Table::of(title, answer)
            .show_all()
            .shown_as("left", |model, hit| on_one_line(left(model, hit, WORDS)))
            .shown_as("match", |model, hit| on_one_line(matched(model, hit)))
            .shown_as("right", |model, hit| on_one_line(right(model, hit, WORDS)))
            .in_context("left", ColumnKind::Before, concordance::left_sort_key)
            .in_context("match", ColumnKind::Keyword, concordance::match_sort_key)
            .in_context("right", ColumnKind::After, concordance::right_sort_key)
            .footnote(self.matcher.remark().unwrap_or_default());
        Concordance {
            table: table.build(),
            hits,
        }
    }
}

impl ScreenContext<'_> {
    /// Asks for every hit. Until they are all there, the answer holds the first ones and is not fresh, so that it
    /// shows dimmed and `x` waits for the rest.
    pub fn ask_concordance(
        &mut self,
        subject: &Subject,
        within: Option<&NamedSet>,
    ) -> JobResult<Concordance> {
        let owner = self.panes.owner;
        let key = (subject, within.map(|set| set.key));
        let model = self.model.clone();
        let subject = subject.clone();
        let within = within.cloned();
        let first = self.jobs.ask(owner, key, move |progress| {
            let search = StartedSearch::new(model, &subject, within.as_ref())?;
            let hits = search
                .matcher
                .hits(&search.candidates, FIRST_HITS, progress)?;
            let is_whole = hits.len() < FIRST_HITS;
            let concordance = Arc::new(search.concordance(hits, is_whole));
            Ok(FirstHits {
                search,
                concordance,
            })
        });
        let first_hits = first.part(|first| &first.concordance);
        if first_hits.size(|first| first.hits.len()) < FIRST_HITS {
            return first_hits;
        }
        let all = self.jobs.after(&first, owner, (), |first, progress| {
            let search = &first.search;
            let hits =
                on_own_thread_pool(|| search.matcher.hits(&search.candidates, ALL, progress))?;
            Ok(search.concordance(hits, true))
        });
        // Until the first hits of a new subject are there, the whole of the old answer stays on show.
        let shows_old_answer = first.fresh().is_none() && all.value.is_some();
        if all.fresh().is_some() || shows_old_answer {
            return all;
        }
        JobResult {
            state: all.state,
            ..first_hits
        }
    }

    /// Lists the hits, and returns the one under the cursor. The cursor starts again when `subject` changes.
    pub fn concordance(
        &mut self,
        area: Rect,
        answer: &JobResult<Concordance>,
        subject: &Subject,
    ) -> Option<Hit> {
        // The headings show how the list is sorted, which matters only while it has the focus.
        let is_headless = area.height < 10 && self.panes.focus != CONTEXTS;
        let placement = ListPlacement::new(CONTEXTS, area)
            .about(subject)
            .headless(is_headless);
        let pane = self.list(placement, &answer.part(|concordance| &concordance.table));
        pane.selected().cloned()
    }

    /// Shows a document's text at a hit.
    pub fn text_at_hit(&mut self, area: Rect, hit: Option<Hit>) {
        let Some(hit) = hit else {
            return self.note(HIT_TEXT, area, Border::titled("Text"), Vec::new());
        };
        self.reader(HIT_TEXT, area, ReaderText::of(hit.doc).at(hit.span));
    }
}
