//! A ranked query that updates as the user types.

use std::sync::Arc;

use ratatui::layout::Constraint::Fill;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::analysis::Model;
use crate::answers;
use crate::base::{DocId, TermId};
use crate::tui::input::{Action, Hint, Prompt, Purpose};
use crate::tui::layout::tables::{self, Results};
use crate::tui::layout::{
    ListPlacement, Need, ReaderText, Reply, Screen, ScreenContext, columns, feedback, fitted_rows,
};
use crate::tui::panes::{Border, Panes, Table, theme};
use crate::tui::state::Session;

const HITS: &str = "hits";
const TERMS: &str = "terms";
const STEPS: &str = "steps";

const HELP: &str = "\
The query is weighted like a small document, and the `best matches` are ranked by their score with it. `made up of` gives each word's share of that score, and `e` works it out.
The `query` table shows each word's weight, so a rare word counts for more. A word that the corpus lacks is dropped, and named.
What stands `\"in quotes\"` must occur as a phrase, and a `wild*card` stands for every term that it matches. `AND` requires both sides, and `-word` or `NOT word` leaves documents out.
`+` adds feedback: the query moves towards its best documents and gains their words. `-` takes it back.";

#[derive(Default)]
pub struct Find {
    query: String,
    /// Whether the arithmetic of the selected result takes the place of the terms and the text.
    explains: bool,
}

impl Find {
    /// The text opens at the query's first phrase. If there is none, or the user is among the terms, it opens at the
    /// chosen term, or else at the first that it has.
    fn text_of(
        &self,
        context: &mut ScreenContext<'_>,
        doc: DocId,
        results: &Results,
        chosen: Option<TermId>,
    ) -> ReaderText {
        let text = ReaderText::of(doc);
        if results.query.phrases().is_some() && context.panes.focus != TERMS {
            let query = results.query.clone();
            // The results may still be those of an earlier text, and only the address tells which.
            let key = (doc, &self.query, Arc::as_ptr(&query));
            let first = context.ask(key, move |_, _| {
                let spans = query.phrases().map(|phrases| phrases.spans(doc));
                Ok(spans.and_then(|spans| spans.into_iter().next()))
            });
            return match first.fresh().map(AsRef::as_ref) {
                Some(Some(span)) => text.at(span.clone()),
                _ => text,
            };
        }
        let asked = results.query.terms.iter().map(|term| term.term);
        let mut candidates = chosen.into_iter().chain(asked);
        let present = candidates.find(|&term| context.model.index.row(doc).count(term) > 0);
        text.highlighting(present).scrolling_to_term(true)
    }
}

impl Screen for Find {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let query = self.query.clone();
        let feedback = feedback::documents(context.session);
        let results = context.ask((&self.query, feedback), move |model, progress| {
            tables::results(model, &query, feedback, progress)
        });
        let remarks = results.value.iter().flat_map(|results| &results.remarks);
        let remarks: Vec<Line<'static>> = remarks
            .map(|remark| Line::styled(remark.clone(), theme::MARKED))
            .collect();
        let needs = [
            Need::list_of(context.model.corpus.len()).with_share(3),
            Need::paragraphs(&remarks, area.width).with_share(2),
            Need::UNLIMITED.with_share(if self.explains { 4 } else { 2 }),
        ];
        let [above, middle, below] = fitted_rows(area, needs);
        let [terms_area, text_area] = columns(below, [Fill(1); 2]);

        let placement = ListPlacement::new(HITS, above).about(&self.query);
        let hit = context
            .list(placement, &results.part(|results| &results.hits))
            .target();
        context.note("remarks", middle, Border::bare(), remarks);
        if let Some(doc) = hit.doc.filter(|_| self.explains) {
            let placement = ListPlacement::new(STEPS, below).about(doc).headless(true);
            context.table_after(placement, &results, doc, move |model, results| {
                steps_table(model, results, doc)
            });
            return;
        }
        let placement = ListPlacement::new(TERMS, terms_area);
        let chosen = context
            .list(placement, &results.part(|results| &results.terms))
            .target();

        let (Some(doc), Some(results)) = (hit.doc, &results.value) else {
            return context.message(text_area, "Text", "");
        };
        let text = self.text_of(context, doc, results, chosen.term);
        context.reader("text", text_area, text);
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        [
            A::Open.hint(),
            A::Find.called("edit query"),
            A::Explain.called(if self.explains { "text" } else { "explain" }),
            A::More(1).called("feedback"),
        ]
        .into_iter()
        .chain([A::Norm(1), A::Preset(1), A::Pane(1), A::Export].map(Action::hint))
        .collect()
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        match action {
            Action::Find => Reply::Ask(Prompt::new("Find:", &self.query, Purpose::Field(0))),
            Action::More(steps) => feedback::change(session, steps),
            // Among the query's terms, it explains a term's weight as it does everywhere.
            Action::Explain if panes.focus != TERMS => {
                if panes.row(HITS).is_none() {
                    return Reply::Refused("There is no result to explain.".into());
                }
                self.explains = !self.explains;
                Reply::Taken
            }
            Action::Close if self.explains && !panes.has_filter() => {
                self.explains = false;
                Reply::Taken
            }
            _ => Reply::Passed,
        }
    }

    fn typed(&mut self, _: usize, text: &str, _: bool, session: &mut Session) {
        self.query = text.into();
        session.query = text.into();
    }
}

fn steps_table(model: &Model, results: &Results, doc: DocId) -> Arc<Table> {
    let title = format!("The score of {}", model.name(doc));
    Table::of(title, answers::explain::score(model, &results.query, doc))
        .show(&["step", "value", "formula", "working"])
        .footnote("q is a term's weight in the query, and d in the document")
        .build()
}
