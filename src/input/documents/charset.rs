//! Decodes the source of a document. A byte-order mark comes first, then `--encoding`, then what the file declares.

use std::sync::LazyLock;

use anyhow::Result;
use encoding_rs::Encoding;
use regex::bytes::Regex;

use crate::input::files::decode::{self, Decoded};
use crate::input::worker::Request;

/// The standard asks for the declaration within 1,024 bytes, but saved pages often have scripts before it.
const SEARCHED_BYTES: usize = 64 << 10;

/// Decodes a format that has no way to declare its encoding.
pub fn decode_plain(request: Request) -> Result<Decoded> {
    decode::ensure_text(&request.bytes, request.encoding)?;
    Ok(decode::decode(request.bytes, request.encoding))
}

/// Decodes HTML or XML.
pub fn decode_markup(bytes: Vec<u8>, given: Option<&'static Encoding>) -> Result<Decoded> {
    let encoding = given.or_else(|| declared(&bytes));
    decode::ensure_text(&bytes, encoding)?;
    Ok(decode::decode(bytes, encoding))
}

/// The encoding that HTML or XML declares for itself.
pub fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    // Comments are matched too, so that a declaration inside one is passed over.
    static DECLARATION: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
        Regex::new(
            r#"(?is-u)<!--.*?-->|(?:<\?xml\s[^>]*encoding|<meta\s[^>]*charset)\s*=\s*["']?\s*([\w:.-]+)"#,
        )
    });
    let head = &bytes[..bytes.len().min(SEARCHED_BYTES)];
    let mut found = DECLARATION.as_ref().ok()?.captures_iter(head);
    let encoding =
        found.find_map(|found| Encoding::for_label_no_replacement(found.get(1)?.as_bytes()))?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says. This makes that UTF-8.
    Some(encoding.output_encoding())
}
