//! The body of a Rich Text Format document, then its notes.

mod tokens;
mod words;

use anyhow::Result;
use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};
use hashbrown::HashMap;

use super::paragraphs::Paragraphs;
use super::{Document, charset};
use crate::input::files::decode;
use crate::input::worker::Request;
use tokens::{Token, Tokens};

pub fn read(mut request: Request) -> Result<Document> {
    let mut extractor = RtfExtractor::default();
    // RTF is ASCII, but a text editor may have saved it with a byte-order mark.
    if Encoding::for_bom(&request.bytes).is_some() {
        request.bytes = decode::decode(request.bytes, None).text.into_bytes();
    }
    if !request.bytes.trim_ascii_start().starts_with(b"{\\rtf") {
        let source = charset::decode_plain(request)?;
        return Ok(Document::from_source(source.text.clone(), source));
    }
    for token in Tokens::new(request.bytes.trim_ascii()) {
        extractor.take(token);
    }
    Ok(extractor.finish())
}

/// Where the text of a group goes.
#[derive(Clone, Copy, Default, PartialEq)]
enum Destination {
    #[default]
    Body,
    Notes,
    FontTable,
    Nowhere,
}

/// What holds within a pair of braces, and is inherited by the groups inside it.
#[derive(Clone, Copy, Default)]
struct Group {
    destination: Destination,
    font: Option<i32>,
    is_hidden: bool,
    is_deleted: bool,
    is_raised: bool,
    /// How many bytes follow each Unicode character, for programs that do not know it. The default is 1.
    substitute_length: Option<i32>,
}

#[derive(Default)]
struct RtfExtractor {
    body: Paragraphs,
    notes: Paragraphs,
    group: Group,
    outer_groups: Vec<Group>,
    code_page: Option<&'static Encoding>,
    default_font: Option<i32>,
    font_code_pages: HashMap<i32, &'static Encoding>,
    /// Text that waits to be decoded, since one character may take two bytes or two UTF-16 units.
    bytes: Vec<u8>,
    units: Vec<u16>,
    substitutes_left: i32,
    /// After `\*`, a group is to be passed over unless its first word is known.
    is_optional_group: bool,
    last_text_was_raised: bool,
}

impl RtfExtractor {
    fn take(&mut self, token: Token<'_>) {
        match token {
            Token::Byte(_) if self.substitutes_left > 0 => self.substitutes_left -= 1,
            Token::Byte(byte) => {
                self.flush_units();
                self.bytes.push(byte);
            }
            Token::Text(text) => {
                self.flush();
                self.write(text);
            }
            Token::Word { name: b"u", number } => {
                self.flush_bytes();
                // Units above 32,767 are written as negative numbers.
                self.units.push(number.unwrap_or_default() as u16);
                self.substitutes_left = self.group.substitute_length.unwrap_or(1);
            }
            Token::Word {
                name: b"uc",
                number,
            } => self.group.substitute_length = number,
            Token::Word { name, number } => {
                self.flush();
                self.take_word(name, number);
            }
            Token::Open => {
                self.flush();
                self.outer_groups.push(self.group);
            }
            Token::Close => {
                self.flush();
                self.group = self.outer_groups.pop().unwrap_or_default();
            }
        }
    }

    fn take_word(&mut self, name: &[u8], number: Option<i32>) {
        let is_optional = std::mem::take(&mut self.is_optional_group);
        if self.group.destination == Destination::Nowhere {
            return;
        }
        let is_on = number != Some(0);
        match name {
            b"*" => self.is_optional_group = true,
            b"footnote" | b"shptxt" => {
                self.notes.end_paragraph();
                self.group.destination = Destination::Notes;
                self.group.is_raised = false;
            }
            // A shape is entered for the sake of its text box.
            b"shpinst" => {}
            _ if is_optional || words::starts_unseen_group(name) => {
                self.group.destination = Destination::Nowhere
            }
            b"fonttbl" => self.group.destination = Destination::FontTable,
            b"ansicpg" => self.code_page = number.and_then(words::code_page),
            b"mac" => self.code_page = Some(MACINTOSH),
            b"deff" => self.default_font = number,
            b"f" => self.group.font = number,
            b"fcharset" => self
                .font_code_pages
                .extend(self.group.font.zip(number.and_then(words::font_code_page))),
            b"cpg" => self
                .font_code_pages
                .extend(self.group.font.zip(number.and_then(words::code_page))),
            b"v" => self.group.is_hidden = is_on,
            b"deleted" => self.group.is_deleted = is_on,
            b"super" => self.group.is_raised = true,
            b"sub" | b"nosupersub" => self.group.is_raised = false,
            b"plain" => {
                self.group = Group {
                    destination: self.group.destination,
                    substitute_length: self.group.substitute_length,
                    ..Group::default()
                };
            }
            b"par" | b"\n" | b"\r" | b"row" | b"sect" | b"page" | b"column" => {
                if let Some(output) = self.output() {
                    output.end_paragraph();
                }
            }
            _ => self.write(words::character(name).unwrap_or_default()),
        }
    }

    fn output(&mut self) -> Option<&mut Paragraphs> {
        match self.group.destination {
            _ if self.group.is_hidden || self.group.is_deleted => None,
            Destination::Body => Some(&mut self.body),
            Destination::Notes => Some(&mut self.notes),
            Destination::FontTable | Destination::Nowhere => None,
        }
    }

    fn write(&mut self, text: &str) {
        let is_raised = self.group.is_raised;
        let ends_word = is_raised != self.last_text_was_raised;
        if !text.is_empty()
            && let Some(output) = self.output()
        {
            if ends_word {
                output.end_word();
            }
            output.push(text);
            self.last_text_was_raised = is_raised;
        }
    }

    fn flush(&mut self) {
        self.substitutes_left = 0;
        self.flush_bytes();
        self.flush_units();
    }

    fn flush_bytes(&mut self) {
        if self.bytes.is_empty() {
            return;
        }
        let font = self.group.font.or(self.default_font);
        let of_font = font.and_then(|font| self.font_code_pages.get(&font).copied());
        let encoding = of_font.or(self.code_page).unwrap_or(WINDOWS_1252);
        let bytes = std::mem::take(&mut self.bytes);
        let (text, _) = encoding.decode_without_bom_handling(&bytes);
        self.write(&text);
    }

    fn flush_units(&mut self) {
        if !self.units.is_empty() {
            let units = std::mem::take(&mut self.units);
            self.write(&String::from_utf16_lossy(&units));
        }
    }

    fn finish(mut self) -> Document {
        self.flush();
        self.body.push_section(&self.notes.finish());
        let mut warnings = Vec::new();
        if !self.outer_groups.is_empty() {
            warnings.push("it is cut short or damaged, so some of its text may be missing".into());
        }
        Document::new(self.body.finish(), warnings)
    }
}
