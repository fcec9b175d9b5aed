//! Looks keys up in the key table: what a press means, and how the footer names an action.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

pub use super::action::Action;
use super::binding::{Binding, Key};
use super::key_table::SECTIONS;

/// Every row of the key table.
pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    SECTIONS.into_iter().flat_map(|section| section.bindings)
}

/// Whether this is a letter with Control held.
///
/// Windows reports AltGr, which many keyboards need for brackets, as Control and Alt together. That is plain typing.
fn is_control_letter(event: KeyEvent) -> bool {
    let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    matches!(event.code, KeyCode::Char(_)) && held == KeyModifiers::CONTROL
}

/// The character that an event types into a prompt, if it types one.
pub fn typed_character(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    let held = key.modifiers - KeyModifiers::SHIFT;
    let is_alt_gr = held == KeyModifiers::CONTROL | KeyModifiers::ALT;
    key.code.as_char().filter(|_| held.is_empty() || is_alt_gr)
}

/// What a key press means.
pub fn action(event: KeyEvent) -> Option<Action> {
    let with_control = is_control_letter(event);
    bindings()
        .flat_map(|binding| binding.keys)
        .find(|key| key.code == event.code && key.with_control == with_control)
        .map(|key| key.action)
}

/// An entry of the footer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub action: Action,
    pub key: &'static str,
    pub word: &'static str,
}

impl Action {
    /// The row of the key table that has this action.
    pub fn binding(self) -> Option<&'static Binding> {
        bindings().find(|binding| binding.keys.iter().any(|key| key.action == self))
    }

    /// The first key that has this action.
    pub fn key_name(self) -> String {
        let mut keys = bindings().flat_map(|binding| binding.keys);
        keys.find(|key| key.action == self)
            .map(Key::name)
            .unwrap_or_default()
    }

    /// The footer's entry for this action.
    pub fn hint(self) -> Hint {
        let binding = self.binding();
        Hint {
            action: self,
            key: binding.map_or("", |binding| binding.footer_key),
            word: binding.map_or("", |binding| binding.footer_word),
        }
    }

    /// The hint with a word that suits one screen.
    pub fn called(self, word: &'static str) -> Hint {
        Hint {
            word,
            ..self.hint()
        }
    }
}
