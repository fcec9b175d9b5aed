//! Office Open XML: Word documents and PowerPoint presentations, which mark up their text alike.

pub mod docx;
pub mod pptx;
mod relationships;
mod styles;
mod text;

use anyhow::Result;

use crate::input::files::budget::TooLarge;

/// A part that the file can do without: damage gives `None`, but a file that is too large still ends the load.
fn unless_damaged<T>(part: Result<T>) -> Result<Option<T>> {
    match part {
        Err(error) if error.is::<TooLarge>() => Err(error),
        part => Ok(part.ok()),
    }
}
