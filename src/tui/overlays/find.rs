//! A ranked query that updates as the user types.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::report::safe;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::{Prompt, Purpose};
use crate::tui::layout::context::{
    ListPlacement, ReaderText, Reply, Screen, ScreenContext, columns, rows,
};
use crate::tui::layout::tables;
use crate::tui::panes::theme;
use crate::tui::panes::{Border, Panes};
use crate::tui::state::session::Session;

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
        let remarks = results
            .value
            .as_ref()
            .map(|results| results.remarks.clone())
            .unwrap_or_default();
        let [above, dropped, below] = rows(area, [Fill(3), Length(remarks.len() as u16), Fill(2)]);
        let [terms, text] = columns(below, [Fill(1); 2]);
        let doc = context
            .list(
                ListPlacement::new("found", above).about(&self.query),
                &results.part(|results| &results.hits),
            )
            .target()
            .doc;
        context.note(
            "dropped",
            dropped,
            Border::bare(),
            remarks
                .iter()
                .map(|remark| Line::styled(safe(remark).into_owned(), theme::MARKED))
                .collect(),
        );
        let term = context
            .list(
                ListPlacement::new("sought", terms),
                &results.part(|results| &results.terms),
            )
            .target()
            .term;
        let (Some(doc), Some(results)) = (doc, &results.value) else {
            return context.note("no text", text, Border::titled("Text"), Vec::new());
        };
        let asked = (0..results.terms.len).filter_map(|row| results.terms.target(row).term);
        let present = term
            .into_iter()
            .chain(asked)
            .find(|&term| context.model.index.row(doc).count(term) > 0);
        context.reader(
            "found text",
            text,
            Border::titled(context.model.name(doc)),
            ReaderText::of(doc)
                .highlighting(present)
                .scrolling_to_term(true),
        );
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

    fn typed(&mut self, _: usize, text: &str, _: bool, _: &mut Session) {
        self.query = text.into();
    }
}
