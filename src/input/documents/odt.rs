//! The body of an OpenDocument text, then its notes.

use anyhow::{Result, ensure};
use hashbrown::HashSet;

use super::package::Package;
use super::paragraphs::Paragraphs;
use super::xml_events::{Element, XmlEvent, XmlEvents};
use super::{Document, charset};
use crate::input::worker::Request;

const MANIFEST: &str = "META-INF/manifest.xml";

pub fn read(request: Request) -> Result<Document> {
    let mut package = Package::open(request)?;
    let is_encrypted =
        package.has(MANIFEST) && package.part(MANIFEST)?.text.contains("encryption-data");
    ensure!(!is_encrypted, "encrypted; save a copy without the password");
    let source = package.part("content.xml")?;
    Ok(Document::from_source(text(&source.text)?, source))
}

/// The same XML in a file by itself.
pub fn read_flat(request: Request) -> Result<Document> {
    let source = charset::decode_markup(request.bytes, request.encoding)?;
    Ok(Document::from_source(text(&source.text)?, source))
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Paragraph,
    Note,
    Superscript,
    Other,
}

#[derive(Default)]
struct OdtExtractor {
    body: Paragraphs,
    /// A note stands in the middle of its sentence, so it is kept for the end.
    notes: Paragraphs,
    open: Vec<Open>,
    open_paragraphs: usize,
    open_notes: usize,
    /// The style whose definition is being read.
    style: String,
    raised_styles: HashSet<String>,
    hidden_styles: HashSet<String>,
}

fn text(xml: &str) -> Result<String> {
    let mut events = XmlEvents::new(xml);
    let mut extractor = OdtExtractor::default();
    while let Some(event) = events.next()? {
        match event {
            XmlEvent::Start(element) if extractor.leaves_out(&element) => events.skip_element()?,
            XmlEvent::Start(element) => extractor.start(&element),
            XmlEvent::End => extractor.end(),
            XmlEvent::Text(text) if extractor.open_paragraphs > 0 => {
                extractor.output().push_collapsed(&text)
            }
            XmlEvent::Text(_) => {}
        }
    }
    extractor.body.push_section(&extractor.notes.finish());
    Ok(extractor.body.finish())
}

fn has_style(element: &Element<'_>, styles: &HashSet<String>) -> bool {
    !styles.is_empty()
        && element
            .attribute("style-name")
            .is_some_and(|style| styles.contains(&style))
}

impl OdtExtractor {
    fn output(&mut self) -> &mut Paragraphs {
        if self.open_notes > 0 {
            &mut self.notes
        } else {
            &mut self.body
        }
    }

    fn leaves_out(&self, element: &Element<'_>) -> bool {
        match element.name() {
            // Comments, deleted text, a note's number, a word's pronunciation, and headers and footers.
            "annotation" | "tracked-changes" | "note-citation" | "ruby-text" | "master-styles" => {
                true
            }
            // A picture's content and description. A field that shows the document's title is also called `title`.
            "binary-data" | "desc" => true,
            "title" => element.prefix() == "svg",
            "section" => element.attribute("display").as_deref() == Some("none"),
            "span" | "p" | "h" => has_style(element, &self.hidden_styles),
            _ => false,
        }
    }

    fn start(&mut self, element: &Element<'_>) {
        let mut open = Open::Other;
        match element.name() {
            "p" | "h" => {
                self.output().end_paragraph();
                self.open_paragraphs += 1;
                open = Open::Paragraph;
            }
            "note" => {
                self.output().end_word();
                self.open_notes += 1;
                open = Open::Note;
            }
            "span" if has_style(element, &self.raised_styles) => {
                self.output().end_word();
                open = Open::Superscript;
            }
            "s" | "tab" => self.output().end_word(),
            "line-break" => self.output().push("\n"),
            "style" => self.style = element.attribute("name").unwrap_or_default(),
            "text-properties" => self.define_style(element),
            _ => {}
        }
        self.open.push(open);
    }

    fn define_style(&mut self, properties: &Element<'_>) {
        // The position is "super", "sub", or how many percent the text is raised.
        let is_raised = |position: String| {
            position.starts_with("super")
                || position.starts_with(|first| matches!(first, '1'..='9'))
        };
        if properties.attribute("text-position").is_some_and(is_raised) {
            self.raised_styles.insert(self.style.clone());
        }
        if properties.attribute("display").as_deref() == Some("none") {
            self.hidden_styles.insert(self.style.clone());
        }
    }

    fn end(&mut self) {
        match self.open.pop() {
            Some(Open::Paragraph) => {
                self.output().end_paragraph();
                self.open_paragraphs -= 1;
            }
            Some(Open::Note) => self.open_notes -= 1,
            Some(Open::Superscript) => self.output().end_word(),
            Some(Open::Other) | None => {}
        }
    }
}
