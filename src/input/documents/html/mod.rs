//! The text that a reader of an HTML page sees.

pub mod elements;

use std::borrow::Cow;

use anyhow::Result;
use hashbrown::HashMap;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, State, Tokenizer};

use super::paragraphs::Paragraphs;
use super::{Document, charset};
use crate::input::worker::Request;
use elements::Display;

/// Browsers nest no deeper either. It keeps the search for an open element short.
const DEEPEST: usize = 512;

pub fn read(request: Request) -> Result<Document> {
    let source = charset::decode_markup(request.bytes, request.encoding)?;
    Ok(Document::with_front_matter(source, |page| {
        let is_xhtml = page.trim_start().starts_with("<?xml");
        if is_xhtml {
            xhtml_text(page)
        } else {
            text(page)
        }
    }))
}

pub fn read_xhtml(request: Request) -> Result<Document> {
    let source = charset::decode_markup(request.bytes, request.encoding)?;
    Ok(Document::from_source(xhtml_text(&source.text), source))
}

/// XHTML goes through the HTML tokeniser too, because much of it is not well-formed. That knows no CDATA sections, so
/// they are escaped first.
pub fn xhtml_text(source: &str) -> String {
    let mut escaped = String::new();
    let mut rest = source;
    while let Some((before, section)) = rest.split_once("<![CDATA[")
        && let Some((content, after)) = section.split_once("]]>")
    {
        escaped.push_str(before);
        escaped.push_str(&quick_xml::escape::partial_escape(content));
        rest = after;
    }
    if escaped.is_empty() {
        text(rest)
    } else {
        text(&(escaped + rest))
    }
}

/// Each line of a block quote starts with `>`, as in plain mail, so that `--drop quotes` finds it.
pub fn text(source: &str) -> String {
    let mut page = HtmlExtractor {
        source,
        ..HtmlExtractor::default()
    };
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| page.take(event));
    let mut tokenizer = Tokenizer::new_with_emitter(source, emitter);
    while let Some(Ok(state)) = tokenizer.next() {
        tokenizer.set_state(state);
    }
    drop(tokenizer);
    page.paragraphs.finish()
}

/// Text with each character reference, such as `&eacute;`, as its character.
pub fn unescape(escaped: &str) -> Cow<'_, str> {
    if !escaped.contains('&') {
        return escaped.into();
    }
    let mut text = String::new();
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        if let CallbackEvent::String { value } = event {
            text.push_str(&String::from_utf8_lossy(value));
        }
        None::<()>
    });
    let mut tokenizer = Tokenizer::new_with_emitter(escaped, emitter);
    tokenizer.set_state(State::RcData);
    // The emitter yields nothing, so one call reads to the end.
    tokenizer.next();
    drop(tokenizer);
    text.into()
}

/// Whether the source has an end tag for this element anywhere.
pub fn has_end_tag(source: &str, name: &[u8]) -> bool {
    let bytes = source.as_bytes();
    memchr::memmem::find_iter(bytes, b"</").any(|at| {
        let written = bytes[at + 2..].get(..name.len());
        written.is_some_and(|written| written.eq_ignore_ascii_case(name))
    })
}

#[derive(Default)]
struct HtmlExtractor<'a> {
    source: &'a str,
    paragraphs: Paragraphs,
    open: Vec<OpenElement>,
    /// The start tag that is being read.
    tag: Vec<u8>,
    attribute: Vec<u8>,
    has_hidden_attribute: bool,
    has_hiding_style: bool,
    has_note_role: bool,
    /// Whether a custom element has ended, and no text has come since.
    follows_custom_element: bool,
    has_end_tag: HashMap<Vec<u8>, bool>,
}

struct OpenElement {
    name: Vec<u8>,
    display: Display,
    /// These three are inherited from the elements around it.
    is_quoted: bool,
    is_hidden: bool,
    is_preformatted: bool,
}

impl HtmlExtractor<'_> {
    /// Returns the state that the tokeniser has to switch to, if any.
    fn take(&mut self, event: CallbackEvent<'_>) -> Option<State> {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                name.clone_into(&mut self.tag);
                self.has_hidden_attribute = false;
                self.has_hiding_style = false;
                self.has_note_role = false;
            }
            CallbackEvent::AttributeName { name } => {
                name.clone_into(&mut self.attribute);
                self.take_attribute_value(b"");
            }
            CallbackEvent::AttributeValue { value } => self.take_attribute_value(value),
            CallbackEvent::CloseStartTag { self_closing } => return self.start(self_closing),
            CallbackEvent::EndTag { name } => self.end(name),
            CallbackEvent::String { value } => self.write(&String::from_utf8_lossy(value)),
            _ => {}
        }
        None
    }

    fn take_attribute_value(&mut self, value: &[u8]) {
        match self.attribute.as_slice() {
            // A browser's search finds text that is hidden until it is found, and then shows it.
            b"hidden" => self.has_hidden_attribute = !value.eq_ignore_ascii_case(b"until-found"),
            b"style" => self.has_hiding_style = elements::is_hiding_style(value),
            b"role" | b"epub:type" => self.has_note_role |= elements::is_note_role(value),
            _ => {}
        }
    }

    fn start(&mut self, is_self_closing: bool) -> Option<State> {
        let name = std::mem::take(&mut self.tag);
        let display = match elements::display(&name) {
            // A style sheet raises a note's number, which would otherwise stick to its word.
            Display::Inline if self.has_note_role => Display::Word,
            display => display,
        };
        self.end_implied_elements(&name);
        // Some pages hide themselves whole until their scripts have run.
        let hides_itself = (self.has_hidden_attribute || self.has_hiding_style)
            && !matches!(&name[..], b"html" | b"body");
        if !hides_itself {
            self.separate(display);
        }
        // Custom elements side by side are mostly styled as blocks, and hold different words.
        if display == Display::Unknown && self.follows_custom_element {
            self.separate(Display::Word);
        }
        if is_self_closing
            || elements::is_void(&name)
            || (display == Display::Unseen && self.is_stray(&name))
        {
            return None;
        }
        let state = elements::raw_state(&name);
        if self.open.len() < DEEPEST || state.is_some() {
            let parent = self.open.last();
            self.open.push(OpenElement {
                display,
                is_quoted: name == b"blockquote" || parent.is_some_and(|parent| parent.is_quoted),
                is_hidden: hides_itself
                    || display == Display::Unseen
                    || parent.is_some_and(|parent| parent.is_hidden),
                is_preformatted: name == b"pre"
                    || parent.is_some_and(|parent| parent.is_preformatted),
                name,
            });
        }
        state
    }

    /// A `<title>` that is never closed would hide the rest of the page. A script that is cut off is still no prose.
    fn is_stray(&mut self, name: &[u8]) -> bool {
        if matches!(name, b"script" | b"style" | b"rt" | b"rp") {
            return false;
        }
        let is_closed = self
            .has_end_tag
            .entry(name.to_vec())
            .or_insert_with(|| has_end_tag(self.source, name));
        !*is_closed
    }

    fn end_implied_elements(&mut self, start: &[u8]) {
        for index in (0..self.open.len()).rev() {
            let open = &self.open[index].name;
            if elements::ends_open_element(start, open) {
                self.open.truncate(index);
            } else if elements::display(open) != Display::Inline {
                break;
            }
        }
    }

    fn end(&mut self, name: &[u8]) {
        let index = self.open.iter().rposition(|open| open.name == name);
        let display = index.map_or_else(|| elements::display(name), |at| self.open[at].display);
        let was_hidden = index.is_some_and(|index| self.open[index].is_hidden);
        self.open.truncate(index.unwrap_or(self.open.len()));
        if !was_hidden {
            self.separate(display);
            self.follows_custom_element |= display == Display::Unknown;
        }
    }

    fn separate(&mut self, display: Display) {
        if self.open.last().is_some_and(|open| open.is_hidden) {
            return;
        }
        match display {
            Display::Word => self.paragraphs.end_word(),
            // Two in a row make a paragraph, as they do on the screen.
            Display::LineBreak => self.paragraphs.push("\n"),
            Display::Block => self.paragraphs.end_paragraph(),
            Display::Inline | Display::Unseen | Display::Unknown => {}
        }
    }

    fn write(&mut self, text: &str) {
        self.follows_custom_element = false;
        match self.open.last() {
            Some(open) if open.is_hidden => {}
            Some(open) if open.is_quoted => self.write_quoted(text, open.is_preformatted),
            Some(open) if open.is_preformatted => self.paragraphs.push(text),
            _ => self.paragraphs.push_collapsed(text),
        }
    }

    fn write_quoted(&mut self, text: &str, is_preformatted: bool) {
        for line in text.split_inclusive('\n') {
            if self.paragraphs.is_at_line_start() && !line.trim_ascii().is_empty() {
                self.paragraphs.push("> ");
            }
            if is_preformatted {
                self.paragraphs.push(line);
            } else {
                self.paragraphs.push_collapsed(line);
            }
        }
    }
}
