//! Load notes: the choices that a load made, its warnings and the files that it skipped.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::number::counted;

/// How many things a note names before it trails off.
const EXAMPLES_SHOWN: usize = 8;

/// What a user should know about a load.
#[derive(Clone, Debug, Default)]
pub struct LoadNotes {
    /// In the order of the files.
    pub notes: Vec<Note>,
    /// That a cache would have helped, or could not be written. It is about this run alone, so no answer includes it.
    pub about_cache: Option<String>,
}

/// One line of a [`LoadNotes`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// How much it matters.
    pub kind: NoteKind,
    /// What it is about.
    pub topic: Topic,
    /// A file, or the thing chosen.
    pub subject: String,
    /// The cause and the next step, or the choice.
    pub detail: String,
}

/// The kinds of [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoteKind {
    /// A choice made for the user, such as a column.
    Chosen,
    /// Loaded, but worth a look.
    Warning,
    /// Not loaded.
    Skipped,
}

/// What a note is about, so that no code has to read its wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Topic {
    Attachments,
    Encoding,
    Gitignore,
    GroupColumn,
    IdColumn,
    Model,
    /// Anything that is only ever shown.
    Other,
}

/// A doubt about a file, before it becomes a [`Note`] under that file's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Warning {
    pub topic: Topic,
    pub text: String,
}

impl Warning {
    pub fn of_encoding(text: String) -> Self {
        Self::new(Topic::Encoding, text)
    }

    pub fn new(topic: Topic, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { topic, text }
    }
}

impl<T: Into<String>> From<T> for Warning {
    fn from(text: T) -> Self {
        Self::new(Topic::Other, text)
    }
}

impl LoadNotes {
    pub fn warn(&mut self, subject: impl Into<String>, warning: Warning) {
        self.add_about(warning.topic, NoteKind::Warning, subject, warning.text);
    }

    pub fn add(&mut self, kind: NoteKind, subject: impl Into<String>, detail: impl Into<String>) {
        self.add_about(Topic::Other, kind, subject, detail);
    }

    pub fn add_about(
        &mut self,
        topic: Topic,
        kind: NoteKind,
        subject: impl Into<String>,
        detail: impl Into<String>,
    ) {
        self.notes.push(Note {
            kind,
            topic,
            subject: subject.into(),
            detail: detail.into(),
        });
    }

    /// The notes of one kind.
    pub fn of_kind(&self, kind: NoteKind) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| note.kind == kind)
    }
}

impl Note {
    /// What a line about the note begins with: the thing chosen, or the kind of trouble.
    pub fn label(&self) -> &str {
        match self.kind {
            NoteKind::Chosen => &self.subject,
            NoteKind::Warning => "warning",
            NoteKind::Skipped => "skipped",
        }
    }

    /// What follows the label.
    pub fn message(&self) -> String {
        match self.kind {
            NoteKind::Chosen => self.detail.clone(),
            NoteKind::Warning | NoteKind::Skipped => format!("{}: {}", self.subject, self.detail),
        }
    }
}

/// Counts things for a message, and prints as the first few of them.
#[derive(Default)]
pub struct Examples {
    first: Vec<String>,
    count: usize,
}

impl Examples {
    pub fn add(&mut self, example: &str) {
        if self.first.len() < EXAMPLES_SHOWN {
            self.first.push(example.to_owned());
        }
        self.count += 1;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The count with its noun, as in `3 rows`.
    pub fn counted(&self, noun: &str) -> String {
        counted(self.count, noun)
    }
}

impl<T: AsRef<str>> FromIterator<T> for Examples {
    fn from_iter<I: IntoIterator<Item = T>>(things: I) -> Self {
        let mut examples = Self::default();
        for thing in things {
            examples.add(thing.as_ref());
        }
        examples
    }
}

impl fmt::Display for Examples {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.first.join(", "))?;
        if self.count > self.first.len() {
            formatter.write_str(", …")?;
        }
        Ok(())
    }
}
