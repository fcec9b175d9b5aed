//! The readable text of HTML, Markdown, DOCX, EPUB and PDF. Paragraphs come out with a blank line between them.

mod contain;
mod markup;
mod pdf;
mod pdf_guard;
mod zipped;

use std::path::Path;

use anyhow::Result;

use super::read::{Decoded, Reader};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Html,
    Markdown,
    Docx,
    Epub,
    Pdf,
}

impl Format {
    pub fn of(extension: &str) -> Option<Self> {
        match extension {
            "html" | "htm" | "xhtml" => Some(Self::Html),
            "md" | "markdown" => Some(Self::Markdown),
            "docx" => Some(Self::Docx),
            "epub" => Some(Self::Epub),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }

    pub fn read(self, path: &Path, reader: &Reader) -> Result<Decoded> {
        let marked_up = |strip: fn(&str) -> String| {
            reader.text(path).map(|source| Decoded {
                text: strip(&source.text),
                ..source
            })
        };
        let packed = |text: String| Decoded {
            text,
            warning: None,
        };
        contain::panics(|| match self {
            Self::Html => marked_up(markup::html),
            Self::Markdown => marked_up(markup::markdown),
            Self::Docx => zipped::docx(&reader.container(path)?, &reader.budget).map(packed),
            Self::Epub => zipped::epub(reader.container(path)?, &reader.budget).map(packed),
            Self::Pdf => pdf::text(&reader.container(path)?, &reader.budget),
        })
    }
}

/// Ends the paragraph in progress, if there is one.
fn end_paragraph(text: &mut String) {
    text.truncate(text.trim_end().len());
    if !text.is_empty() {
        text.push_str("\n\n");
    }
}
