//! The subject and body of each message in an `.eml` or `.mbox` file. Attachments are left out.

use anyhow::Result;
use encoding_rs::Encoding;
use hashbrown::HashSet;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{DateTime, HeaderName, MessageParser, MessagePart, MimeHeaders, PartType};
use serde::{Deserialize, Serialize};

use super::paragraphs::Paragraphs;
use super::{charset, html, mail_body};
use crate::base::number::counted;
use crate::corpus::{Topic, Warning};
use crate::input::files::decode;
use crate::input::files::reader::Reader;
use crate::input::files::source::Source;
use crate::input::worker::{Request, Task};

pub const TASK: Task = Task {
    name: "mail",
    run: |request, _| Ok(postcard::to_stdvec(&parse(request)?)?),
    is_harmless: |_| false,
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
    pub warnings: Vec<Warning>,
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
    let mut raw_messages = if request.argument == MAILBOX {
        split_mailbox(bytes)
    } else {
        vec![bytes]
    };
    let mut parser = Parser {
        // The library's reading of a date takes three letters for its zone, and so runs past the line's end after `UT`.
        headers: MessageParser::new()
            .with_minimal_headers()
            .header_raw(HeaderName::Date),
        is_mailbox: request.argument == MAILBOX,
        encoding: request.encoding,
        warnings: Vec::new(),
        has_attachments: false,
    };
    let stored = raw_messages.len();
    raw_messages.retain(|raw| !(parser.is_mailbox && is_expunged(raw)));
    if raw_messages.len() < stored {
        let deleted = counted(stored - raw_messages.len(), "deleted message");
        parser.warn(format!("left out {deleted}").into());
    }
    let messages = raw_messages
        .into_iter()
        .map(|raw| parser.message(raw))
        .collect();
    if parser.has_attachments {
        parser.warn(Warning::new(Topic::Attachments, UNREAD_ATTACHMENTS));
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

/// Thunderbird keeps a deleted or moved message until the folder is compacted, and marks it in a header.
fn is_expunged(raw: &[u8]) -> bool {
    const EXPUNGED: u16 = 0x0008;
    /// The header comes after the separator, and at most after two about the account.
    const LINES_SEARCHED: usize = 5;
    let mut lines = raw.split(|&byte| byte == b'\n').take(LINES_SEARCHED);
    let status = lines.find_map(|line| {
        let digits = str::from_utf8(line.strip_prefix(b"X-Mozilla-Status:")?).ok()?;
        u16::from_str_radix(digits.trim(), 16).ok()
    });
    status.is_some_and(|flags| flags & EXPUNGED != 0)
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
    is_mailbox: bool,
    encoding: Option<&'static Encoding>,
    /// Each once, however many messages give it.
    warnings: Vec<Warning>,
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
                text: self.decode(raw.to_vec(), self.encoding),
                ..Message::default()
            };
        };
        let mut paragraphs = Paragraphs::default();
        paragraphs.push_section(&self.subject(&parsed, raw));
        paragraphs.push_section(&self.body(&parsed, raw));
        for part in parsed.attachments().filter(|part| is_unlisted_body(part)) {
            paragraphs.push_section(&self.part_text(part, raw));
            if part.is_encoding_problem {
                self.warn(
                    "a message is damaged or cut short, and was read as far as possible".into(),
                );
            }
        }
        self.has_attachments |= parsed.attachments().any(may_hold_unread_text);
        let text = paragraphs.finish();
        let is_explained = self.warnings.iter().any(|it| it.topic == Topic::Encoding);
        if text.contains(char::REPLACEMENT_CHARACTER) && !is_explained {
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
                .header(HeaderName::Date)
                .and_then(|date| parse_date(date.as_text()?))
                .filter(|date| date.is_valid())
                .map(local_time)
                .unwrap_or_default(),
        }
    }

    /// Old programs write a subject in the bytes of the body's character set, and do not say so.
    fn subject(&mut self, message: &mail_parser::Message<'_>, raw: &[u8]) -> String {
        const ESCAPE: u8 = 0x1b;
        let mut headers = message.headers().iter();
        let header = headers.rfind(|header| header.name == HeaderName::Subject);
        let written =
            header.and_then(|it| raw.get(it.offset_start as usize..it.offset_end as usize));
        let written = written.unwrap_or_default();
        // Japanese mail is in ASCII, with escapes between its alphabets.
        if str::from_utf8(written).is_ok() && !written.contains(&ESCAPE) {
            return message.subject().unwrap_or_default().to_owned();
        }
        let stated = message.text_bodies().find_map(stated_charset);
        let encoding = stated.and_then(|name| Encoding::for_label_no_replacement(name.as_bytes()));
        let decoded = self.decode(written.to_vec(), encoding.or(self.encoding));
        // It is parsed once more for the sake of any encoded words in it.
        let line = format!("Subject:{decoded}\n\n");
        let parsed = self.headers.parse(&line);
        let subject = parsed.as_ref().and_then(|parsed| parsed.subject());
        subject.unwrap_or_default().to_owned()
    }

    /// The plain version of the body, unless that is a stub and the HTML version has the message.
    fn body(&mut self, message: &mail_parser::Message<'_>, raw: &[u8]) -> String {
        let mut text_of = |ids: &[u32]| {
            let mut paragraphs = Paragraphs::default();
            for part in ids.iter().filter_map(|&id| message.part(id)) {
                paragraphs.push_section(&self.part_text(part, raw));
            }
            paragraphs.finish()
        };
        // A part that both versions have, such as a mailing list's footer, tells nothing about either.
        let only_in = |ids: &[u32], others: &[u32]| -> Vec<u32> {
            let others: HashSet<&u32> = others.iter().collect();
            let own = ids.iter().filter(|id| !others.contains(id));
            own.copied().collect()
        };
        let (plain, html) = (&message.text_body, &message.html_body);
        if plain == html {
            return text_of(plain);
        }
        let own_plain = text_of(&only_in(plain, html));
        let is_stub = own_plain.len() <= mail_body::LONGEST_STUB
            && mail_body::is_stub(&own_plain, &text_of(&only_in(html, plain)));
        text_of(if is_stub { html } else { plain })
    }

    fn part_text(&mut self, part: &MessagePart<'_>, raw: &[u8]) -> String {
        let (PartType::Text(text) | PartType::Html(text)) = &part.body else {
            return String::new();
        };
        let is_html = part.is_content_type("text", "html");
        // Old mail does not say what its bytes mean, and is decoded like any file.
        let mut text = if stated_charset(part).is_none()
            && let Some(bytes) = body_bytes(part, raw)
        {
            let declared = || is_html.then(|| charset::declared(&bytes)).flatten();
            let encoding = self.encoding.or_else(declared);
            self.decode(bytes, encoding)
        } else {
            text.to_string()
        };
        // A mailbox puts this sign before a line that could be taken for the start of a message. It marks no quote.
        if self.is_mailbox {
            text = text.replace("\n>From ", "\nFrom ");
            if text.starts_with(">From ") {
                text.remove(0);
            }
        }
        let has_parameter = |name: &str, wanted: &str| {
            let value = part.content_type().and_then(|kind| kind.attribute(name));
            value.is_some_and(|value| value.eq_ignore_ascii_case(wanted))
        };
        if is_html {
            html::text(&text)
        } else if has_parameter("format", "flowed") {
            mail_body::unflow(&text, has_parameter("delsp", "yes"))
        } else {
            text
        }
    }

    fn decode(&mut self, bytes: Vec<u8>, encoding: Option<&'static Encoding>) -> String {
        let decoded = decode::decode(bytes, encoding);
        if let Some(warning) = decoded.warning.map(Warning::of_encoding) {
            self.warn(warning);
        }
        decoded.text
    }

    fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// The character set that a part states. Some names only say that the sender did not know.
fn stated_charset<'a>(part: &'a MessagePart<'_>) -> Option<&'a str> {
    let name = part.content_type()?.attribute("charset")?;
    let mut placeholders = ["", "unknown-8bit", "x-unknown", "default"].into_iter();
    (!placeholders.any(|placeholder| name.eq_ignore_ascii_case(placeholder))).then_some(name)
}

/// A part's bytes, with only the transfer encoding undone.
fn body_bytes(part: &MessagePart<'_>, raw: &[u8]) -> Option<Vec<u8>> {
    let written = raw.get(part.offset_body as usize..part.offset_end as usize)?;
    match part.encoding {
        mail_parser::Encoding::None => Some(written.to_vec()),
        mail_parser::Encoding::QuotedPrintable => quoted_printable_decode(written),
        mail_parser::Encoding::Base64 => base64_decode(written),
    }
}

/// The library takes a body for an attachment if it is damaged, as the last one in a file that is cut short is, or if
/// its type is only `text`, as in old mail.
fn is_unlisted_body(part: &MessagePart<'_>) -> bool {
    let kind = part.content_type();
    part.attachment_name().is_none()
        && kind.is_none_or(|kind| kind.ctype() == "text")
        && (part.is_encoding_problem || kind.is_some_and(|kind| kind.subtype().is_none()))
}

/// Logos and digital signatures come with many messages, and are no loss.
fn may_hold_unread_text(part: &MessagePart<'_>) -> bool {
    let has_no_text = part.content_type().is_some_and(|kind| {
        kind.ctype() == "image"
            || kind
                .subtype()
                .is_some_and(|name| name.ends_with("-signature"))
    });
    !is_unlisted_body(part) && !has_no_text
}

/// The library gives up on a date whose zone is short or missing. Only the sender's clock is wanted, so any zone will do.
fn parse_date(written: &str) -> Option<DateTime> {
    DateTime::parse_rfc822(&format!("{written}   +0000\n"))
}

fn local_time(date: DateTime) -> String {
    format!(
        "{:04}-{:02}-{:02} {:02}:{:02}:{:02}",
        date.year, date.month, date.day, date.hour, date.minute, date.second
    )
}
