//! Links, which count as their host: the rest is mostly a code that no other document has.

use std::ops::Range;

use super::classes::{Class, class};

/// The most that the domain name system allows. It also bounds the time spent on text that only looks like a host.
const LONGEST_HOST: usize = 253;

/// With one of these and a slash, `bit.ly/x` is a link even without a scheme. `Node.js/React` is not.
const USUAL_DOMAINS: [&str; 11] = [
    "be", "co", "com", "edu", "gl", "gov", "io", "ly", "me", "net", "org",
];

/// A link at the start of some text.
pub struct Link {
    /// Where its host is, without `www.`.
    pub host: Range<usize>,
    /// Where it ends.
    pub end: usize,
}

/// The link that starts `text`, whose first word is `word_length` bytes long.
pub fn link_at_start(text: &str, word_length: usize) -> Option<Link> {
    let (word, after_word) = text.split_at(word_length);
    if !word.is_ascii() {
        return None;
    }
    if let Some(address) = after_word.strip_prefix("://") {
        return link_from_host(text, word_length + "://".len() + user_length(address));
    }
    let label = after_word.strip_prefix('.')?;
    if !label.starts_with(char::is_alphanumeric) {
        return None;
    }
    let host = &text[..host_length(text)];
    let (name, domain) = host.rsplit_once('.')?;
    let has_www = word.eq_ignore_ascii_case("www") && name.len() > word.len();
    let has_path = text[host.len()..].starts_with('/') && USUAL_DOMAINS.contains(&domain);
    if has_www || has_path {
        link_from_host(text, 0)
    } else {
        None
    }
}

/// Where the scheme starts in a word that has a link stuck to its end, as in `Lookhttp://t.co/x`.
pub fn glued_scheme_start(text: &str, word_length: usize) -> Option<usize> {
    let (word, after_word) = text.split_at(word_length);
    if !after_word.starts_with("://") {
        return None;
    }
    let before = word.strip_suffix("https").or(word.strip_suffix("http"))?;
    (!before.is_empty()).then_some(before.len())
}

/// Whether a word has the shape of a host name, such as `t.co`.
pub fn is_host(word: &str) -> bool {
    word.rsplit_once('.')
        .is_some_and(|(_, domain)| domain.len() >= 2 && domain.starts_with(char::is_alphabetic))
        && host_length(word) == word.len()
}

fn link_from_host(text: &str, start: usize) -> Option<Link> {
    let host_end = start + host_length(&text[start..]);
    if host_end == start {
        return None;
    }
    let host_start = match text[start..host_end].split_once('.') {
        Some((label, _)) if label.eq_ignore_ascii_case("www") => start + "www.".len(),
        _ => start,
    };
    let path_start = host_end + port_length(&text[host_end..]);
    Some(Link {
        host: host_start..host_end,
        end: path_start + path_length(&text[path_start..]),
    })
}

/// The length of a leading `user:password@`.
fn user_length(address: &str) -> usize {
    let ends_user = |byte: u8| !byte.is_ascii_alphanumeric() && !b"-._~%:".contains(&byte);
    match address.bytes().take(LONGEST_HOST).position(ends_user) {
        Some(end) if address.as_bytes()[end] == b'@' => end + 1,
        _ => 0,
    }
}

/// The length of the leading labels, which single dots part. It ends with a letter or digit.
fn host_length(text: &str) -> usize {
    let mut end = 0;
    for (at, character) in text.char_indices() {
        match character {
            _ if at >= LONGEST_HOST => break,
            _ if is_word_character(character) => end = at + character.len_utf8(),
            '.' if end == at && at > 0 => {}
            '-' if at > 0 && !text[..at].ends_with('.') => {}
            _ => break,
        }
    }
    end
}

fn port_length(text: &str) -> usize {
    let Some(port) = text.strip_prefix(':') else {
        return 0;
    };
    1 + port.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of a leading path, query or fragment.
fn path_length(text: &str) -> usize {
    if !text.starts_with(['/', '?', '#']) {
        return 0;
    }
    // A bracket that the link did not open belongs to the text around it, as in Markdown's `[a](link)`.
    let mut open_brackets = 0;
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' => open_brackets += 1,
            ')' | ']' if open_brackets > 0 => open_brackets -= 1,
            ')' | ']' | '<' | '>' | '"' | '`' | '|' | '{' | '}' | '\\' => return at,
            _ if character.is_ascii_graphic() || is_word_character(character) => {}
            _ => return at,
        }
    }
    text.len()
}

/// Unspaced scripts are left out, because there the sentence goes on right after a link.
fn is_word_character(character: char) -> bool {
    matches!(class(character), Class::Letter | Class::Digit | Class::Mark)
}
