//! A ranked query that updates as the user types.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::base::{DocId, TermId};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::{Prompt, Purpose};
use crate::tui::layout::context::{
    ListPlacement, ReaderText, Reply, Screen, ScreenContext, columns, rows,
};
use crate::tui::layout::feedback;
use crate::tui::layout::tables::{self, Results};
use crate::tui::panes::{Border, Panes, clipped, theme};
use crate::tui::state::session::Session;

const TERMS: &str = "terms";

const HELP: &str = "\
The query is weighted like a small document, and the `best matches` are ranked by their score with it. `made up of` gives each word's share of that score.
The `query` table shows each word's weight, so a rare word counts for more. A word that the corpus lacks is dropped, and named.
What stands `\"in quotes\"` must occur as a phrase, and a `wild*card` stands for every term that it matches. `AND` requires both sides, and `-word` or `NOT word` leaves documents out.
`+` adds feedback: the query moves towards its best documents and gains their words. `-` takes it back.";

#[derive(Default)]
pub struct Find {
    query: String,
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
            let first = context.ask("phrase", key, move |_, _| {
                Ok(query
                    .phrases()
                    .and_then(|phrases| phrases.spans(doc).into_iter().next()))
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
        let results = context.ask("find", (&self.query, feedback), move |model, progress| {
            tables::results(model, &query, feedback, progress)
        });
        let remarks = results.value.iter().flat_map(|results| &results.remarks);
        let remarks: Vec<Line<'static>> = remarks
            .map(|remark| {
                Line::styled(
                    clipped(remark, area.width.saturating_sub(2).into()).into_owned(),
                    theme::MARKED,
                )
            })
            .collect();
        let [above, middle, below] = rows(area, [Fill(3), Length(remarks.len() as u16), Fill(2)]);
        let [terms_area, text_area] = columns(below, [Fill(1); 2]);

        let placement = ListPlacement::new("hits", above).about(&self.query);
        let hit = context
            .list(placement, &results.part(|results| &results.hits))
            .target();
        context.note("remarks", middle, Border::bare(), remarks);
        let placement = ListPlacement::new(TERMS, terms_area);
        let chosen = context
            .list(placement, &results.part(|results| &results.terms))
            .target();

        let (Some(doc), Some(results)) = (hit.doc, &results.value) else {
            return context.note("no text", text_area, Border::titled("Text"), Vec::new());
        };
        let text = self.text_of(context, doc, results, chosen.term);
        context.reader(
            "text",
            text_area,
            Border::titled(context.model.name(doc)),
            text,
        );
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        [
            A::Open.hint(),
            A::Find.called("edit query"),
            A::More(1).called("feedback"),
        ]
        .into_iter()
        .chain([A::Norm(1), A::Preset(1), A::Pane(1), A::Export].map(Action::hint))
        .collect()
    }

    fn act(&mut self, action: Action, session: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::Find => Reply::Ask(Prompt::new("Find:", &self.query, Purpose::Field(0))),
            Action::More(steps) => feedback::change(session, steps),
            _ => Reply::Passed,
        }
    }

    fn typed(&mut self, _: usize, text: &str, _: bool, session: &mut Session) {
        self.query = text.into();
        session.query = text.into();
    }
}
