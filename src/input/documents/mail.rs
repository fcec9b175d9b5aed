//! The subject and body of each message in an `.eml` or `.mbox` file. Attachments are left out.

use anyhow::Result;
use encoding_rs::Encoding;
use mail_parser::{DateTime, MessageParser, MessagePart, MimeHeaders, PartType};
use serde::{Deserialize, Serialize};

use super::html;
use super::paragraphs::Paragraphs;
use crate::input::files::decode;
use crate::input::files::reader::Reader;
use crate::input::files::source::Source;
use crate::input::worker::{Request, Task};

pub const TASK: Task = Task {
    name: "mail",
    run: |request, _| Ok(postcard::to_stdvec(&parse(request)?)?),
};

/// The request's argument for [`Packing::Mailbox`].
const MAILBOX: &str = "mbox";
const GARBLED: &str =
    "some characters do not fit the character set that their message states, and were replaced";
pub const UNREAD_ATTACHMENTS: &str = "attachments are not read; to load them, save them as files";

pub enum Packing {
    OneMessage,
    Mailbox,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Mail {
    pub messages: Vec<Message>,
    pub warnings: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Message {
    pub text: String,
    pub sender: String,
    /// By the sender's own clock, as `2024-03-04 10:00:00`.
    pub date: String,
}

pub fn read(source: Source<'_>, packing: Packing, reader: &Reader) -> Result<Mail> {
    let argument = match packing {
        Packing::OneMessage => "",
        Packing::Mailbox => MAILBOX,
    };
    let answer = reader.contained(&TASK, argument.into(), reader.container(source)?)?;
    let mail: Mail = postcard::from_bytes(&answer)?;
    reader.budget.spend(
        mail.messages
            .iter()
            .map(|message| message.text.len() as u64)
            .sum(),
    )?;
    Ok(mail)
}

/// Parses on this thread.
pub fn parse(mut request: Request) -> Result<Mail> {
    decode::ensure_text(&request.bytes, None)?;
    // Mail has no byte-order mark, unless a text editor has saved it.
    if Encoding::for_bom(&request.bytes).is_some() {
        request.bytes = decode::decode(request.bytes, None).text.into_bytes();
    }
    // Old Mac programs end lines with a carriage return alone.
    if !request.bytes.contains(&b'\n') {
        for byte in request.bytes.iter_mut().filter(|byte| **byte == b'\r') {
            *byte = b'\n';
        }
    }
    let bytes = request.bytes.trim_ascii_start();
    let raw_messages = if request.argument == MAILBOX {
        split_mailbox(bytes)
    } else {
        vec![bytes]
    };
    let mut parser = Parser {
        headers: MessageParser::new().with_minimal_headers(),
        encoding: request.encoding,
        warnings: Vec::new(),
        has_attachments: false,
    };
    let messages = raw_messages
        .into_iter()
        .map(|raw| parser.message(raw))
        .collect();
    if parser.has_attachments {
        parser.warn(UNREAD_ATTACHMENTS.into());
    }
    Ok(Mail {
        messages,
        warnings: parser.warnings,
    })
}

/// Not every program escapes a line of prose that starts with "From ", so that alone does not start a message.
fn split_mailbox(bytes: &[u8]) -> Vec<&[u8]> {
    let mut messages = Vec::new();
    let mut start = 0;
    for newline in memchr::memmem::find_iter(bytes, b"\nFrom ") {
        if after_separator(&bytes[newline + 1..]).is_some() {
            messages.push(&bytes[start..=newline]);
            start = newline + 1;
        }
    }
    if start < bytes.len() {
        messages.push(&bytes[start..]);
    }
    messages
}

/// The message that follows a line such as `From ann@example.org Mon Mar  4 10:00:00 2024`.
fn after_separator(bytes: &[u8]) -> Option<&[u8]> {
    let (line, message) = bytes.split_at(memchr::memchr(b'\n', bytes)? + 1);
    // Thunderbird may write no more than "From " or "From - ".
    let is_bare = matches!(line.trim_ascii_end(), b"From" | b"From -");
    let has_time = line.array_windows().any(|[before, colon, after]| {
        before.is_ascii_digit() && *colon == b':' && after.is_ascii_digit()
    });
    (line.starts_with(b"From ") && (is_bare || has_time) && starts_with_header(message))
        .then_some(message)
}

fn starts_with_header(bytes: &[u8]) -> bool {
    let name_length = bytes
        .iter()
        .take_while(|byte| byte.is_ascii_graphic() && **byte != b':')
        .count();
    name_length > 0 && bytes.get(name_length) == Some(&b':')
}

struct Parser {
    headers: MessageParser,
    encoding: Option<&'static Encoding>,
    /// Each once, however many messages give it.
    warnings: Vec<String>,
    /// Whether any message has one that may hold text.
    has_attachments: bool,
}

impl Parser {
    fn message(&mut self, raw: &[u8]) -> Message {
        let raw = after_separator(raw).unwrap_or(raw);
        // The library would take the first paragraph of anything else for headers.
        let Some(parsed) = starts_with_header(raw)
            .then(|| self.headers.parse(raw))
            .flatten()
        else {
            return Message {
                text: self.decode(raw),
                ..Message::default()
            };
        };
        let mut paragraphs = Paragraphs::default();
        paragraphs.push_section(parsed.subject().unwrap_or_default());
        for part in parsed.text_bodies() {
            paragraphs.push_section(&self.part_text(part, raw));
        }
        // The library lists a body as an attachment if it is damaged, as the last one in a file that is cut short is.
        for part in parsed
            .attachments()
            .filter(|part| part.is_encoding_problem && is_body(part))
        {
            paragraphs.push_section(&self.part_text(part, raw));
            self.warn("a message is damaged or cut short, and was read as far as possible".into());
        }
        self.has_attachments |= parsed.attachments().any(may_hold_unread_text);
        let text = paragraphs.finish();
        if text.contains(char::REPLACEMENT_CHARACTER) && self.warnings.is_empty() {
            self.warn(GARBLED.into());
        }
        let sender = parsed.from().and_then(|senders| senders.first());
        let address = sender
            .and_then(|sender| sender.address())
            .map(str::to_lowercase);
        Message {
            text,
            sender: address
                .or_else(|| Some(sender?.name()?.to_owned()))
                .unwrap_or_default(),
            date: parsed
                .date()
                .filter(|date| date.is_valid())
                .map(local_time)
                .unwrap_or_default(),
        }
    }

    fn part_text(&mut self, part: &MessagePart<'_>, raw: &[u8]) -> String {
        let (PartType::Text(text) | PartType::Html(text)) = &part.body else {
            return String::new();
        };
        let states_charset = part
            .content_type()
            .is_some_and(|kind| kind.has_attribute("charset"));
        let text = match raw.get(part.offset_body as usize..part.offset_end as usize) {
            // Old mail does not say what its bytes mean, and is decoded like any text file.
            Some(bytes) if !states_charset && part.encoding == mail_parser::Encoding::None => {
                self.decode(bytes)
            }
            _ => text.to_string(),
        };
        if part.is_content_type("text", "html") {
            html::text(&text)
        } else {
            text
        }
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        let decoded = decode::decode(bytes.to_vec(), self.encoding);
        if let Some(warning) = decoded.warning {
            self.warn(warning);
        }
        decoded.text
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

fn is_body(part: &MessagePart<'_>) -> bool {
    part.attachment_name().is_none()
        && part
            .content_type()
            .is_none_or(|kind| kind.ctype() == "text")
}

/// Logos and digital signatures come with many messages, and are no loss.
fn may_hold_unread_text(part: &MessagePart<'_>) -> bool {
    let was_read = part.is_encoding_problem && is_body(part);
    let has_no_text = part.content_type().is_some_and(|kind| {
        kind.ctype() == "image"
            || kind
                .subtype()
                .is_some_and(|name| name.ends_with("-signature"))
    });
    !was_read && !has_no_text
}

fn local_time(date: &DateTime) -> String {
    format!(
        "{:04}-{:02}-{:02} {:02}:{:02}:{:02}",
        date.year, date.month, date.day, date.hour, date.minute, date.second
    )
}
