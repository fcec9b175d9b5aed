//! What clicks and the wheel do.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{App, Effect, label};
use crate::tui::input::{Action, Command};
use crate::tui::panes::{Follow, Motion};

impl App {
    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> Option<Effect> {
        let at = Position::new(mouse.column, mouse.row);
        let motion = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) if self.has_palette() => {
                return self.click_in_palette(at);
            }
            MouseEventKind::Down(MouseButton::Left) => return self.click(at),
            MouseEventKind::ScrollUp => Motion::Rows(-1),
            MouseEventKind::ScrollDown => Motion::Rows(1),
            MouseEventKind::ScrollLeft => Motion::Columns(-1),
            MouseEventKind::ScrollRight => Motion::Columns(1),
            _ => return None,
        };
        let (top, session) = self.top_and_session();
        let pane = top.panes.at(at)?;
        if pane.shift(motion) {
            session.follow(pane.follow(), pane.target());
        }
        None
    }

    /// A click on a row picks it, and any other closes the palette.
    fn click_in_palette(&mut self, at: Position) -> Option<Effect> {
        if self.panes_mut().at(at).is_some_and(|pane| pane.click(at)) {
            return self.act(Action::Open);
        }
        self.close_palette();
        None
    }

    fn click(&mut self, at: Position) -> Option<Effect> {
        if let Some(command) = self.command_at(at) {
            return self.run(command);
        }
        let (top, session) = self.top_and_session();
        let pane = top.panes.at(at)?;
        match pane.heading_at(at) {
            // The shared list of documents has its order in the session, and its names in the first column.
            Some(column) if pane.follow() == Follow::DocumentList => {
                session.listing.sort_by_column(column == 0)
            }
            Some(column) => pane.list()?.sort_by(column),
            None if pane.click(at) => session.follow(pane.follow(), pane.target()),
            None => {}
        }
        top.panes.focus = pane.id;
        None
    }

    /// What the label of a screen, a part of the formula, a view or a key stands for.
    fn command_at(&self, at: Position) -> Option<Command> {
        let mut buttons = self.top().panes.view_buttons.iter();
        if let Some(button) = buttons.find(|button| button.area.contains(at)) {
            return Some(Command::View {
                tab: self.session.place.tab,
                name: button.name.clone(),
            });
        }
        label::command_at(&self.header_labels(), at)
            .or_else(|| label::command_at(&self.footer_labels(), at))
    }
}
