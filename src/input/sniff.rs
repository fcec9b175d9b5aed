//! Content sniffing: tells a file's format from its first lines, where its name does not.
//!
//! A wrong guess would lose text, so each test asks for more than prose could meet by chance.

use super::collections::{bibtex, chat, tagged};
use super::documents::subtitles;
use super::file_kind::FileKind;
use super::files::found::Found;
use super::tables::TableFormat;
use crate::corpus::CorpusOptions;
use crate::corpus::cutting::split;

/// Headers that programs write, and that nobody types at the top of a memo.
const TECHNICAL_HEADERS: [&str; 5] = [
    "received",
    "return-path",
    "delivered-to",
    "message-id",
    "mime-version",
];

/// What a file plainly is, if that is more than text. `head` is its start.
pub fn kind(head: &str, file: &Found, options: &CorpusOptions) -> Option<FileKind> {
    let head = head.trim_start();
    let extension = || file.source().extension();
    if is_message(head, || extension() == "txt") {
        return Some(FileKind::Message);
    }
    // Whoever gives a pattern for the records of a file has seen it as text.
    if options.split_on.is_some() {
        return None;
    }
    if is_mailbox(head) {
        Some(FileKind::Mailbox)
    } else if starts_as_json(head) && (file.named || extension() != "txt") {
        Some(FileKind::Table(TableFormat::Json))
    } else if subtitles::are_subtitles(head) {
        Some(FileKind::Subtitles)
    } else if tagged::is_tagged(head) {
        Some(FileKind::Tagged)
    } else if bibtex::is_bibtex(head) {
        Some(FileKind::Bibtex)
    } else if chat::is_chat(head) && extension() != "log" {
        Some(FileKind::Chat)
    } else {
        None
    }
}

/// Whether a text starts with a line such as `From ann Mon Mar  4 10:00:00 2024`, and then a message.
fn is_mailbox(head: &str) -> bool {
    let separator = head
        .strip_prefix("From ")
        .and_then(|rest| rest.split_once(['\n', '\r']));
    separator.is_some_and(|(_, message)| is_message(message.trim_start(), || false))
}

/// Whether a text starts with an object, or with an array of them.
fn starts_as_json(head: &str) -> bool {
    let head = head.trim_start();
    let object = head.strip_prefix('[').unwrap_or(head).trim_start();
    object
        .strip_prefix('{')
        .is_some_and(|inside| inside.trim_start().starts_with('"'))
}

/// Whether a text starts with a block of mail headers. One that may be a memo needs a technical header.
fn is_message(head: &str, may_be_memo: impl Fn() -> bool) -> bool {
    let mut technical = 0;
    let (mut has_sender, mut has_address, mut has_subject_or_date) = (false, false, false);
    // The last line of the head may be cut short.
    let whole_lines =
        memchr::memrchr2(b'\n', b'\r', head.as_bytes()).map_or("", |end| &head[..end]);
    for line in split::lines(whole_lines).map(|line| &whole_lines[line]) {
        if line.is_empty() {
            break;
        }
        if line.starts_with([' ', '\t']) {
            continue;
        }
        let name_length = line
            .bytes()
            .take_while(|&byte| byte.is_ascii_graphic() && byte != b':')
            .count();
        let (name, value) = line.split_at(name_length);
        if !value.starts_with(':') {
            // Old archives have long headers that were wrapped without an indent.
            return has_sender && technical > 0;
        }
        match name.to_ascii_lowercase().as_str() {
            "from" => {
                (has_sender, has_address) = (true, value.contains('@') || value.contains(" at "))
            }
            "subject" | "date" => has_subject_or_date = true,
            name => technical += usize::from(TECHNICAL_HEADERS.contains(&name)),
        }
    }
    // Servers may add so many headers that the sender lies beyond the head.
    technical + usize::from(has_sender) >= 2
        || (has_address && has_subject_or_date && !may_be_memo())
}
