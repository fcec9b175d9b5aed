//! Looks keys up in the key table: what a press means, and how the footer names an action.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::{Action, Binding, SECTIONS};

/// Every row of the key table.
pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    SECTIONS.into_iter().flat_map(|section| section.bindings)
}

/// A key's name in the key table.
fn name_of(event: KeyEvent) -> String {
    // Windows reports AltGr, which many keyboards need for brackets, as Control and Alt together. That is plain typing.
    let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let name = match event.code {
        KeyCode::Char(letter) if held == KeyModifiers::CONTROL => {
            return format!("^{}", letter.to_ascii_uppercase());
        }
        KeyCode::Char(' ') => "Space",
        KeyCode::Char(letter) if letter.is_ascii() => return letter.into(),
        KeyCode::Up => "↑",
        KeyCode::Down => "↓",
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        KeyCode::PageUp => "PgUp",
        KeyCode::PageDown => "PgDn",
        KeyCode::Home => "Home",
        KeyCode::End => "End",
        KeyCode::Tab => "Tab",
        KeyCode::BackTab => "S-Tab",
        KeyCode::Enter => "Enter",
        KeyCode::Backspace => "⌫",
        KeyCode::Esc => "Esc",
        _ => "",
    };
    name.into()
}

/// Every key's name, with its action.
pub fn all() -> impl Iterator<Item = (&'static str, Action)> {
    bindings().flat_map(|binding| binding.keys.split(' ').zip(binding.actions.iter().copied()))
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
    let pressed = name_of(event);
    all().find_map(|(name, action)| (name == pressed).then_some(action))
}

/// An entry of the footer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub action: Action,
    pub key: &'static str,
    pub word: &'static str,
}

/// A screen's own hints, and then those of the keys that work on every list.
pub fn with_usual_hints(own: impl IntoIterator<Item = Hint>) -> Vec<Hint> {
    use Action::{Back, Export, Filter, Open, Pane, Sort, Undo};
    let mut hints = Vec::from_iter(own);
    for action in [Pane(1), Open, Back, Export, Filter, Sort, Undo] {
        if hints.iter().all(|hint| hint.action != action) {
            hints.push(action.hint());
        }
    }
    hints
}

impl Action {
    /// The row of the key table that has this action.
    pub fn binding(self) -> Option<&'static Binding> {
        bindings().find(|binding| binding.actions.contains(&self))
    }

    /// The first key that has this action.
    pub fn key_name(self) -> &'static str {
        all()
            .find(|&(_, action)| action == self)
            .map_or("", |(name, _)| name)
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
