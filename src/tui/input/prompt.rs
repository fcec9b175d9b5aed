//! A line of input in the footer.

use std::path::PathBuf;

use crossterm::event::Event;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use crate::report::safe;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Filter,
    Export,
    Overwrite(PathBuf),
    /// The screen on show asked, and knows the field by this number.
    Field(usize),
}

pub struct Prompt {
    pub label: String,
    pub input: Input,
    pub purpose: Purpose,
    /// The text is only a suggestion, which typing replaces.
    pub suggested: bool,
}

impl Prompt {
    pub fn new(label: impl Into<String>, text: &str, purpose: Purpose) -> Self {
        Self {
            label: label.into(),
            input: Input::new(safe(text).into()),
            purpose,
            suggested: false,
        }
    }

    pub fn suggesting(self) -> Self {
        Self {
            suggested: true,
            ..self
        }
    }

    pub fn edit(&mut self, event: &Event) {
        let inserts = |key: &crossterm::event::KeyEvent| {
            key.code.as_char().is_some() && key.modifiers.bits() <= 1
        };
        if std::mem::take(&mut self.suggested) && event.as_key_event().as_ref().is_none_or(inserts)
        {
            self.input.reset();
        }
        match event {
            Event::Paste(text) => safe(text.trim_end()).chars().for_each(|character| {
                self.input.handle(InputRequest::InsertChar(character));
            }),
            _ => drop(self.input.handle_event(event)),
        }
    }
}
