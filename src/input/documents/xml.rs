//! The character data of any XML file, and of TEI the `<text>`.
//!
//! XML does not say which elements end a word or a paragraph. The usual names of TEI, JATS and DocBook are known.
//! Any other element ends a word inside prose. Outside prose it is a record, which is a paragraph, or a record's
//! field, which is a line.

use anyhow::{Result, anyhow};

use super::paragraphs::Paragraphs;
use super::xml_events::{Element, XmlEvent, XmlEvents};
use super::{Document, charset};
use crate::input::worker::Request;

#[derive(Clone, Copy, PartialEq)]
enum ElementRole {
    /// It can stand inside a word.
    Inline,
    Line,
    Paragraph,
    Other,
}

fn role(name: &str) -> ElementRole {
    match name {
        "add" | "b" | "bold" | "c" | "choice" | "corr" | "damage" | "em" | "emph" | "emphasis"
        | "ex" | "expan" | "g" | "hi" | "i" | "italic" | "reg" | "sc" | "strong" | "sub"
        | "supplied" | "u" | "unclear" | "underline" => ElementRole::Inline,
        "l" | "lb" | "br" | "line" | "speaker" => ElementRole::Line,
        "ab" | "head" | "lg" | "p" | "para" | "simpara" | "sp" => ElementRole::Paragraph,
        _ => ElementRole::Other,
    }
}

struct OpenElement {
    role: ElementRole,
    is_choice: bool,
    /// Whether an element around it is a paragraph or has text of its own.
    is_in_prose: bool,
    has_text: bool,
    has_children: bool,
}

#[derive(Default)]
struct XmlExtractor {
    paragraphs: Paragraphs,
    open: Vec<OpenElement>,
    is_tei: bool,
    /// Whether a break has said that the word before it goes on.
    continues_word: bool,
}

pub fn read(request: Request) -> Result<Document> {
    let source = charset::decode_markup(request.bytes, request.encoding)?;
    let text = text(&source.text).map_err(|error| {
        anyhow!("{error}; mend it, or read it as it is with --input-format text")
    })?;
    Ok(Document::from_source(text, source))
}

fn text(source: &str) -> Result<String> {
    let mut events = XmlEvents::new(source);
    let mut extractor = XmlExtractor::default();
    while let Some(event) = events.next()? {
        match event {
            XmlEvent::Start(element) if extractor.leaves_out(&element) => events.skip_element()?,
            XmlEvent::Start(element) => extractor.start(&element),
            XmlEvent::End => extractor.end(),
            XmlEvent::Text(text) => extractor.write(&text),
        }
    }
    Ok(extractor.paragraphs.finish())
}

impl XmlExtractor {
    fn leaves_out(&self, element: &Element<'_>) -> bool {
        match element.name() {
            "teiHeader" | "facsimile" | "standOff" => self.is_tei,
            // A choice has a word twice: as it was printed, and as the editor reads it.
            "sic" | "orig" | "abbr" => self.open.last().is_some_and(|parent| parent.is_choice),
            _ => false,
        }
    }

    fn start(&mut self, element: &Element<'_>) {
        let name = element.name();
        self.is_tei |= matches!(name, "TEI" | "TEI.2" | "teiCorpus");
        let is_in_word = matches!(name, "lb" | "pb" | "cb")
            && element.attribute("break").as_deref() == Some("no");
        if is_in_word {
            self.paragraphs.resume_word();
            self.continues_word = true;
        }
        let mut is_in_prose = false;
        if let Some(parent) = self.open.last_mut() {
            parent.has_children = true;
            is_in_prose = parent.is_in_prose
                || parent.has_text
                || matches!(parent.role, ElementRole::Paragraph | ElementRole::Line);
        }
        let role = match role(name) {
            _ if is_in_word => ElementRole::Inline,
            // In a record, <b> may be a field like any other.
            ElementRole::Inline if !is_in_prose => ElementRole::Other,
            role => role,
        };
        match role {
            ElementRole::Inline => {}
            ElementRole::Line => self.paragraphs.end_line(),
            ElementRole::Paragraph => self.paragraphs.end_paragraph(),
            ElementRole::Other => self.paragraphs.end_word(),
        }
        self.open.push(OpenElement {
            role,
            is_choice: name == "choice",
            is_in_prose,
            has_text: false,
            has_children: false,
        });
    }

    fn end(&mut self) {
        let Some(element) = self.open.pop() else {
            return;
        };
        let is_record = element.has_children || (element.has_text && self.open.len() <= 1);
        match element.role {
            ElementRole::Inline => {}
            ElementRole::Other if element.is_in_prose => self.paragraphs.end_word(),
            ElementRole::Other if is_record => self.paragraphs.end_paragraph(),
            ElementRole::Other | ElementRole::Line => self.paragraphs.end_line(),
            ElementRole::Paragraph => self.paragraphs.end_paragraph(),
        }
    }

    fn write(&mut self, text: &str) {
        let words = text.trim_start();
        self.paragraphs
            .push_collapsed(if self.continues_word { words } else { text });
        if !words.is_empty() {
            self.continues_word = false;
            if let Some(element) = self.open.last_mut() {
                element.has_text = true;
            }
        }
    }
}
