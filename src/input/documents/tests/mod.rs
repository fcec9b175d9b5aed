//! What each parser makes of a small file.

mod mail;
mod markup;
mod office;
mod pdf;
mod transcripts;

use anyhow::Result;

use super::Document;
use crate::input::worker::Request;

fn parse(extension: &str, bytes: impl AsRef<[u8]>) -> Result<Document> {
    super::parse(Request::of(extension, bytes))
}

/// The text of a file that gives no warning, with `¶` between its paragraphs.
#[track_caller]
fn text(extension: &str, bytes: impl AsRef<[u8]>) -> String {
    let document = parse(extension, bytes).unwrap();
    assert_eq!(document.warnings, [""; 0]);
    assert_eq!(document.encoding_warning, None);
    document.text.trim_end().replace("\n\n", " ¶ ")
}

#[track_caller]
fn error(extension: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("{:#}", parse(extension, bytes).unwrap_err())
}
