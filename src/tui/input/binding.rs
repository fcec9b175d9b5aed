//! The records of the key table.

use crossterm::event::KeyCode;

use super::action::Action;

/// Bindings that the help shows under one heading.
pub struct Section {
    pub title: &'static str,
    pub bindings: &'static [Binding],
}

/// Keys that belong together, such as `n` and `N`. They make one row of the help and of the manual.
pub struct Binding {
    /// The keys as the help shows them.
    pub label: &'static str,
    /// At most 26 characters, so that two columns of help fit 80.
    pub meaning: &'static str,
    pub footer_key: &'static str,
    pub footer_word: &'static str,
    pub keys: &'static [Key],
}

/// One key and what it means.
pub struct Key {
    pub code: KeyCode,
    pub with_control: bool,
    pub action: Action,
}

impl Key {
    /// The key as the palette shows it.
    pub fn name(&self) -> String {
        match self.code {
            KeyCode::Char(letter) if self.with_control => {
                format!("^{}", letter.to_ascii_uppercase())
            }
            KeyCode::Backspace => "⌫".into(),
            code => code.to_string(),
        }
    }
}

/// A key that types a character.
pub const fn letter(letter: char, action: Action) -> Key {
    special(KeyCode::Char(letter), action)
}

/// A letter with Control held.
pub const fn control(letter: char, action: Action) -> Key {
    Key {
        code: KeyCode::Char(letter),
        with_control: true,
        action,
    }
}

/// A key that types nothing, such as Enter.
pub const fn special(code: KeyCode, action: Action) -> Key {
    Key {
        code,
        with_control: false,
        action,
    }
}
