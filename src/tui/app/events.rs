//! Sends keys, clicks and typed text to where they belong.

use crossterm::event::{Event, KeyCode};

use super::{App, Effect};
use crate::tui::input::{Action, Confirmation, Prompt, Purpose, keys};
use crate::tui::panes::{Follow, List, Motion};

impl App {
    /// Takes one event from the terminal.
    pub fn handle(&mut self, event: &Event) -> Option<Effect> {
        if !matches!(event, Event::Key(_) | Event::Mouse(_) | Event::Paste(_)) {
            return None;
        }
        let had_notice = self.session.notice.take().is_some();
        self.shows_welcome = false;
        self.jobs.paused = false;
        let action = event.as_key_event().and_then(keys::action);
        match (event, action) {
            // A notice hides the footer's labels, so a click there only takes it away.
            (Event::Mouse(mouse), _)
                if had_notice && mouse.row >= self.area.bottom().saturating_sub(1) => {}
            (Event::Mouse(mouse), _) if self.prompt.is_none() || self.has_palette() => {
                return self.mouse(*mouse);
            }
            (Event::Mouse(_), _) => {}
            _ if self.prompt.is_some() => return self.answer_prompt(event, action),
            (_, Some(action)) => return self.act(action),
            (Event::Paste(_), None) => self.say("To paste, first open a prompt, as with f or /."),
            (_, None) => self.say("That key does nothing. ? shows the keys, and : finds anything."),
        }
        None
    }

    /// Takes a key or a paste while a prompt is open. `action` is what the key would mean without one.
    fn answer_prompt(&mut self, event: &Event, action: Option<Action>) -> Option<Effect> {
        use KeyCode::{Down, Enter, Esc, PageDown, PageUp, Tab, Up};
        let code = event.as_key_event().map(|key| key.code);
        // A line of text has no use for these, so they keep their meaning and the prompt stays open.
        let moves_rows = self.is_typing() && matches!(code, Some(Up | Down | PageUp | PageDown));
        if moves_rows || matches!(action, Some(Action::QuitAtOnce | Action::Suspend)) {
            return self.act(action?);
        }
        if self.has_palette() {
            return self.answer_palette(event, action);
        }
        let mut prompt = self.prompt.take()?;
        if let Purpose::Confirm(confirmation) = prompt.purpose {
            let is_yes = matches!(code, Some(KeyCode::Char('y' | 'Y')));
            return self.confirm(confirmation, is_yes);
        }
        match code {
            Some(Esc) => self.abandon(&prompt),
            Some(Enter) if prompt.repeats && prompt.text().trim().is_empty() => {}
            Some(Enter) if prompt.repeats => {
                self.enter_line(&mut prompt);
                self.prompt = Some(prompt);
            }
            Some(Enter | Tab) => self.take_text(&prompt, true),
            _ => {
                match event {
                    Event::Paste(text) if prompt.repeats => self.paste_lines(&mut prompt, text),
                    _ => prompt.edit(event),
                }
                self.take_text(&prompt, false);
                self.prompt = Some(prompt);
            }
        }
        None
    }

    fn answer_palette(&mut self, event: &Event, action: Option<Action>) -> Option<Effect> {
        let is_typed = keys::typed_character(event).is_some();
        let mut prompt = self.prompt.take()?;
        match action.filter(|_| !is_typed) {
            Some(Action::Open) => {
                let effect = self.act(Action::Open);
                // Without a row to pick, it is still open.
                if self.prompt.is_none() {
                    self.close_palette();
                }
                return effect;
            }
            Some(Action::Close | Action::Palette) => self.close_palette(),
            Some(Action::Back) if prompt.text().is_empty() => self.close_palette(),
            Some(Action::Pane(steps)) => {
                self.prompt = Some(prompt);
                return self.act(Action::Move(Motion::Rows(steps)));
            }
            _ => {
                prompt.edit(event);
                let (top, session) = self.top_and_session();
                top.screen.typed(0, prompt.text(), false, session);
                self.prompt = Some(prompt);
            }
        }
        None
    }

    /// Hands over the line of a repeating prompt, unless it is blank, and starts the next.
    fn enter_line(&mut self, prompt: &mut Prompt) {
        if !prompt.text().trim().is_empty() {
            self.take_text(prompt, true);
        }
        prompt.clear();
    }

    fn paste_lines(&mut self, prompt: &mut Prompt, text: &str) {
        // Most terminals send a pasted line break as a carriage return.
        for line in text.split_inclusive(['\r', '\n']) {
            prompt.edit(&Event::Paste(line.into()));
            if line.ends_with(['\r', '\n']) {
                self.enter_line(prompt);
            }
        }
    }

    fn confirm(&mut self, confirmation: Confirmation, is_yes: bool) -> Option<Effect> {
        match confirmation {
            Confirmation::Quit => return is_yes.then_some(Effect::Quit),
            Confirmation::Overwrite(path, kind) if is_yes => self.start_export(path, kind, true),
            Confirmation::Overwrite(..) => self.say("Nothing was written."),
        }
        None
    }

    fn abandon(&mut self, prompt: &Prompt) {
        if prompt.purpose == Purpose::Filter {
            self.set_filter("");
        } else {
            // Find has nothing to show without its query.
            self.overlays.pop_if(|top| top.opener == Action::Find);
        }
    }

    /// Hands on a prompt's text after each key. `entered` says that the key was Enter.
    fn take_text(&mut self, prompt: &Prompt, entered: bool) {
        match prompt.purpose {
            Purpose::Filter => self.set_filter(prompt.text()),
            Purpose::Export(kind) if entered => self.export_to(prompt.text().trim(), kind),
            Purpose::Field(field) => {
                let (top, session) = self.top_and_session();
                top.screen.typed(field, prompt.text(), entered, session);
            }
            Purpose::Palette | Purpose::Export(_) | Purpose::Confirm(_) => {}
        }
    }

    /// Whether `/` and `s` act on the shared list of documents here.
    pub(super) fn is_on_document_list(&self) -> bool {
        let Some(pane) = self.top().panes.focused() else {
            return false;
        };
        match pane.follow() {
            Follow::DocumentList => true,
            // A grid of documents that the filter has emptied has no target, and must still let the filter go.
            Follow::Cell => pane.target().doc.is_some() || !self.session.listing.filter.is_empty(),
            _ => false,
        }
    }

    pub(super) fn focused_list(&mut self) -> Option<&mut List> {
        self.panes_mut().focused_mut()?.list()
    }

    /// The filter of the focused list.
    pub(super) fn filter(&mut self) -> Option<&mut String> {
        if self.is_on_document_list() {
            return Some(&mut self.session.listing.filter);
        }
        Some(&mut self.focused_list()?.view_options.filter)
    }

    pub(super) fn set_filter(&mut self, text: &str) {
        if let Some(filter) = self.filter() {
            text.clone_into(filter);
        }
    }
}
