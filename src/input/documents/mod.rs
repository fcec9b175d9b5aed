//! The readable text of documents, with a blank line after each paragraph.
//!
//! A format is one module with a function `read`, and one line in [`parser`]. The parsers run in worker processes,
//! so none needs a guard of its own against a file that would exhaust the stack, the memory or the user's patience.

pub mod charset;
mod epub;
mod front_matter;
pub mod html;
pub mod mail;
mod mail_body;
mod markdown;
mod notebook;
mod odt;
mod office;
mod package;
mod paragraphs;
mod pdf;
mod rtf;
#[cfg(any(test, fuzzing))]
pub mod samples;
pub mod subtitles;
#[cfg(test)]
mod tests;
mod xml;
mod xml_events;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use self::front_matter::FrontMatter;
use super::files::decode::Decoded;
use super::files::reader::Reader;
use super::files::source::Source;
use super::worker::{Request, Task};
use crate::corpus::Warning;

pub const TASK: Task = Task {
    name: "document",
    run: |request, _| Ok(postcard::to_stdvec(&parse(request)?)?),
    is_harmless: |request| {
        MARKDOWN.contains(&&*request.argument) && request.bytes.len() <= SHORT_MARKDOWN_BYTES
    },
};

/// With those of R Markdown, Quarto and MDX.
const MARKDOWN: [&str; 5] = ["md", "markdown", "rmd", "qmd", "mdx"];
/// Markdown unpacks to nothing more and is parsed without recursion, so a file of this size can exhaust nothing.
/// Its way to a worker and back would take longer than parsing it.
const SHORT_MARKDOWN_BYTES: usize = 32 << 10;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Document {
    pub text: String,
    /// What was left out.
    pub warnings: Vec<String>,
    pub encoding_warning: Option<Warning>,
    pub fields: Vec<Field>,
}

/// A value that a file gives to a column, such as a title or a message's sender.
#[derive(Debug, Serialize, Deserialize)]
pub struct Field {
    pub column: String,
    pub value: String,
}

impl Document {
    fn new(text: String, warnings: Vec<String>) -> Self {
        Self {
            text,
            warnings,
            ..Self::default()
        }
    }

    /// The text that was found in a decoded file.
    fn from_source(text: String, source: Decoded) -> Self {
        Self {
            text,
            encoding_warning: source.warning.map(Warning::of_encoding),
            ..Self::default()
        }
    }

    /// The same for a page of a web site, whose front matter gives fields and is no part of its text.
    fn with_front_matter(source: Decoded, text_of: fn(&str) -> String) -> Self {
        let Some(front_matter) = FrontMatter::of(&source.text) else {
            return Self::from_source(text_of(&source.text), source);
        };
        Self {
            fields: front_matter.fields(),
            ..Self::from_source(text_of(front_matter.body), source)
        }
    }
}

fn parser(extension: &str) -> Option<fn(Request) -> Result<Document>> {
    Some(match extension {
        "html" | "htm" => html::read,
        "xhtml" => html::read_xhtml,
        _ if MARKDOWN.contains(&extension) => markdown::read,
        "xml" | "tei" => xml::read,
        "docx" | "docm" => office::docx::read,
        "pptx" | "pptm" | "ppsx" => office::pptx::read,
        "odt" => odt::read,
        "fodt" => odt::read_flat,
        "rtf" => rtf::read,
        "epub" => epub::read,
        "pdf" => pdf::read,
        "ipynb" => notebook::read,
        _ => return None,
    })
}

/// Whether files with this extension, in lower case, are documents.
pub fn is_format(extension: &str) -> bool {
    parser(extension).is_some()
}

/// Parses on this thread. The request's argument is the file's extension.
pub fn parse(request: Request) -> Result<Document> {
    parser(&request.argument).context("an unknown format")?(request)
}

pub fn read(source: Source<'_>, extension: &str, reader: &Reader) -> Result<Document> {
    let answer = reader.contained(&TASK, extension.to_owned(), reader.container(source)?)?;
    let document: Document = postcard::from_bytes(&answer)?;
    reader.budget.spend(document.text.len() as u64)?;
    Ok(document)
}
