//! A ranked query that updates as the user types.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::{Prompt, Purpose};
use crate::tui::layout::context::{
    ListPlacement, ReaderText, Reply, Screen, ScreenContext, columns, rows,
};
use crate::tui::layout::tables;
use crate::tui::panes::{Border, Panes, clipped, theme};
use crate::tui::state::session::Session;

const HELP: &str = "\
The query is weighted like a small document, and the `best matches` are ranked by their score with it. `made up of` gives each word's share of that score.
The `query` table shows each word's weight, so a rare word counts for more. A word that the corpus lacks is dropped, and named.";

#[derive(Default)]
pub struct Find {
    query: String,
}

impl Screen for Find {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let query = self.query.clone();
        let results = context.ask("find", &self.query, move |model, _| {
            Ok(tables::results(model, &query))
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
        let placement = ListPlacement::new("terms", terms_area);
        let chosen = context
            .list(placement, &results.part(|results| &results.terms))
            .target();

        let (Some(doc), Some(results)) = (hit.doc, &results.value) else {
            return context.note("no text", text_area, Border::titled("Text"), Vec::new());
        };
        // The text shows the word under the cursor if it has that, and otherwise the first that it has.
        let asked = (0..results.terms.len).filter_map(|row| results.terms.target(row).term);
        let mut candidates = chosen.term.into_iter().chain(asked);
        let present = candidates.find(|&term| context.model.index.row(doc).count(term) > 0);
        let text = ReaderText::of(doc)
            .highlighting(present)
            .scrolling_to_term(true);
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
        [A::Open.hint(), A::Find.called("edit query")]
            .into_iter()
            .chain([A::Norm(1), A::Preset(1), A::Pane(1), A::Export].map(Action::hint))
            .collect()
    }

    fn act(&mut self, action: Action, _: &mut Session, _: &mut Panes) -> Reply {
        if action == Action::Find {
            Reply::Ask(Prompt::new("Find:", &self.query, Purpose::Field(0)))
        } else {
            Reply::Passed
        }
    }

    fn typed(&mut self, _: usize, text: &str, _: bool, session: &mut Session) {
        self.query = text.into();
        session.query = text.into();
    }
}
