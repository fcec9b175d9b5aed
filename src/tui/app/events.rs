//! Sends keys, clicks and typed text to where they belong.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{App, Effect};
use crate::report::is_taken;
use crate::tui::app::header_footer;
use crate::tui::app::table_export::TableExport;
use crate::tui::input::keys::{self, Action};
use crate::tui::input::prompt::{Prompt, Purpose};
use crate::tui::layout::context::sentence;
use crate::tui::panes::{Follow, Motion, Pane};

impl App {
    pub fn handle(&mut self, event: &Event) -> Option<Effect> {
        if !matches!(event, Event::Key(_) | Event::Mouse(_) | Event::Paste(_)) {
            return None;
        }
        (self.session.notice, self.jobs.paused) = (None, false);
        let action = event.as_key_event().and_then(keys::action);
        match event {
            Event::Mouse(mouse) if self.prompt.is_none() => self.mouse(*mouse),
            Event::Mouse(_) => None,
            _ if self.prompt.is_some() => self.type_in(event, action),
            _ => self.act(action?),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Option<Effect> {
        let at = Position::new(mouse.column, mouse.row);
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
        if is_click && at.y == 0 {
            let mut tabs = header_footer::tabs(self.session.place.tab, self.area.width).into_iter();
            return self.act(Action::Show(
                tabs.find(|(_, x, label)| (*x..x + label.len()).contains(&at.x.into()))?
                    .0,
            ));
        }
        let (scene, session) = self.parts();
        let pane = scene.panes.at(at)?;
        let moved = match mouse.kind {
            MouseEventKind::ScrollUp => pane.shift(Motion::Rows(-1)),
            MouseEventKind::ScrollDown => pane.shift(Motion::Rows(1)),
            MouseEventKind::ScrollLeft => pane.shift(Motion::Columns(-1)),
            MouseEventKind::ScrollRight => pane.shift(Motion::Columns(1)),
            _ => is_click && pane.click(at),
        };
        if moved {
            session.follow(pane.follow(), pane.target());
        }
        if is_click {
            scene.panes.focus = pane.id;
        }
        None
    }

    fn type_in(&mut self, event: &Event, action: Option<Action>) -> Option<Effect> {
        let mut prompt = self.prompt.take()?;
        let key = event.as_key_event();
        match (key.map(|key| key.code), action) {
            (_, Some(action @ (Action::Quit | Action::Suspend)))
                if key.is_some_and(|key| key.code != KeyCode::Char('q')) =>
            {
                self.prompt = Some(prompt);
                return self.act(action);
            }
            (
                Some(KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown),
                Some(action),
            ) => {
                self.prompt = Some(prompt);
                return self.act(action);
            }
            (Some(KeyCode::Esc), _) if prompt.purpose == Purpose::Filter => self.set_filter(""),
            (Some(KeyCode::Esc), _) => {
                drop(self.overlay.take_if(|(opener, _)| *opener == Action::Find))
            }
            (code, _) if matches!(prompt.purpose, Purpose::Overwrite(_)) => {
                if let (Some(KeyCode::Char('y' | 'Y')), Purpose::Overwrite(path)) =
                    (code, prompt.purpose)
                {
                    self.start_export(path, true);
                } else {
                    self.session.say("Nothing was written.");
                }
            }
            (Some(KeyCode::Enter | KeyCode::Tab), _) => self.take_text(&prompt, true),
            _ => {
                prompt.edit(event);
                self.take_text(&prompt, false);
                self.prompt = Some(prompt);
            }
        }
        None
    }

    fn take_text(&mut self, prompt: &Prompt, entered: bool) {
        let text = prompt.input.value();
        match prompt.purpose {
            Purpose::Filter => self.set_filter(text),
            Purpose::Export if entered => self.name_export(text.trim()),
            Purpose::Field(field) => {
                let (scene, session) = self.parts();
                scene.screen.typed(field, text, entered, session);
            }
            Purpose::Export | Purpose::Overwrite(_) => {}
        }
    }

    /// Whether `/` and `s` act on the shared list of documents here.
    pub(super) fn is_on_document_list(&self) -> bool {
        let pane = self.scene().panes.focused();
        pane.is_some_and(|pane| {
            pane.follow() == Follow::DocumentList
                || pane.follow() == Follow::Cell
                    && (pane.target().doc.is_some() || !self.session.listing.filter.is_empty())
        })
    }

    /// The filter of the focused list.
    pub(super) fn filter(&mut self) -> Option<&mut String> {
        if self.is_on_document_list() {
            return Some(&mut self.session.listing.filter);
        }
        self.parts()
            .0
            .panes
            .focused_mut()
            .and_then(Pane::list)
            .map(|list| &mut list.view_options.filter)
    }

    pub(super) fn set_filter(&mut self, text: &str) {
        if let Some(filter) = self.filter() {
            text.clone_into(filter);
        }
    }

    /// The focused table, or else the first on the screen.
    pub(super) fn table_export(&self) -> Option<TableExport> {
        let panes = &self.scene().panes;
        panes
            .focused()
            .into_iter()
            .chain(panes.iter())
            .find_map(|pane| TableExport::of(pane, self.session.model()))
    }

    fn name_export(&mut self, name: &str) {
        let path = name
            .strip_prefix("~/")
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
            .unwrap_or_else(|| name.into());
        if let Err(error) = TableExport::format(&path) {
            self.session.say(format!(
                "Nothing was written. {}",
                sentence(&error.to_string())
            ));
        } else if let Err(error) = self.ensure_not_input(&path) {
            self.session.say(format!("Nothing was written: {error}."));
        } else if is_taken(&path) {
            self.prompt = Some(Prompt::new(
                format!("{name} exists. Overwrite it? y/n"),
                "",
                Purpose::Overwrite(path),
            ));
        } else {
            self.start_export(path, false);
        }
    }

    fn ensure_not_input(&self, path: &Path) -> anyhow::Result<()> {
        let updater = &self.session.updater;
        updater
            .requested
            .settings
            .ensure_not_input(path, Some(&updater.built.read))
    }

    fn start_export(&mut self, path: PathBuf, overwrite: bool) {
        self.exports += 1;
        self.export = self
            .table_export()
            .map(|table_export| (path, overwrite, Arc::new(table_export)));
    }
}
