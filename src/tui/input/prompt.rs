//! A line of input in the footer.

use std::path::PathBuf;

use crossterm::event::Event;
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::keys;
use crate::output::safe;

/// What the answer to a prompt is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Palette,
    Filter,
    Export(FileKind),
    /// The screen on show asked, and knows the field by this number.
    Field(usize),
    /// A question that one key answers.
    Confirm(Confirmation),
}

/// What goes into a file that the user names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Table,
    StopList,
    /// A corpus that the user has typed.
    Texts,
}

/// What happens if the user answers `y`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Confirmation {
    Overwrite(PathBuf, FileKind),
    Quit,
}

pub struct Prompt {
    pub label: String,
    pub purpose: Purpose,
    /// The text is only a suggestion, which typing replaces.
    pub suggested: bool,
    /// Enter hands over a line and asks for the next.
    pub repeats: bool,
    input: Input,
}

impl Prompt {
    pub fn new(label: impl Into<String>, text: &str, purpose: Purpose) -> Self {
        Self {
            label: label.into(),
            purpose,
            suggested: false,
            repeats: false,
            input: Input::new(safe(text).into()),
        }
    }

    /// A question with the answers yes and no.
    pub fn confirm(question: &str, confirmation: Confirmation) -> Self {
        Self::new(
            format!("{question} y/n"),
            "",
            Purpose::Confirm(confirmation),
        )
    }

    /// Makes the text a suggestion.
    pub fn suggesting(self) -> Self {
        Self {
            suggested: true,
            ..self
        }
    }

    /// Takes one line after another, typed or pasted, until Esc or Enter on an empty one.
    pub fn repeating(self) -> Self {
        Self {
            repeats: true,
            ..self
        }
    }

    pub fn clear(&mut self) {
        self.input.reset();
    }

    pub fn takes_text(&self) -> bool {
        !matches!(self.purpose, Purpose::Confirm(_))
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Where the cursor is in the text, in bytes.
    pub fn cursor_offset(&self) -> usize {
        let mut offsets = self.text().char_indices().map(|(offset, _)| offset);
        offsets
            .nth(self.input.cursor())
            .unwrap_or(self.text().len())
    }

    /// Takes a key or a paste.
    pub fn edit(&mut self, event: &Event) {
        if let Event::Paste(text) = event {
            self.insert(text.trim_end_matches(['\r', '\n']));
        } else if let Some(character) = keys::typed_character(event) {
            self.insert(&character.to_string());
        } else {
            self.input.handle_event(event);
        }
        self.suggested = false;
    }

    /// Inserts at the cursor in one step, since a character at a time would take quadratic time.
    fn insert(&mut self, text: &str) {
        if self.suggested {
            self.input.reset();
        }
        let text = safe(text);
        let cursor = self.input.cursor() + text.chars().count();
        let mut value = self.text().to_owned();
        value.insert_str(self.cursor_offset(), &text);
        self.input = Input::new(value).with_cursor(cursor);
    }
}
