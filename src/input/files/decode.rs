//! Bytes → text. The encoding is never guessed.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use stdx::string::StringExt;

/// The bytes that decide whether a file is binary.
pub const HEAD: usize = 8 << 10;
/// Text with more than one NUL in this many bytes is no text. UTF-16 has one in two, and a padded archive more.
const STRAY_NUL_ONE_IN: usize = 32;

/// Decoded text.
pub struct Decoded {
    pub text: String,
    /// Says so if some bytes were replaced, or are likely to be misread.
    pub warning: Option<String>,
}

/// Decodes by the byte-order mark, else by the given encoding, else as UTF-8.
pub fn decode(bytes: Vec<u8>, encoding: Option<&'static Encoding>) -> Decoded {
    let encoding = encoding.unwrap_or(UTF_8);
    // Clean UTF-8 keeps its buffer, so that a large file is not held twice.
    let bytes = if encoding == UTF_8 && Encoding::for_bom(&bytes).is_none() {
        match String::from_utf8_simd(bytes) {
            Ok(text) => {
                return Decoded {
                    text,
                    warning: None,
                };
            }
            Err(error) => error.into_bytes(),
        }
    } else {
        bytes
    };
    let (text, used, malformed) = encoding.decode(&bytes);
    let warning = if is_misread_utf8(&bytes, used) {
        Some(format!(
            "the bytes are valid UTF-8, but were read as {}; if letters are garbled, save all files as UTF-8 and give --encoding utf-8",
            used.name()
        ))
    } else {
        malformed.then(|| undecodable_warning(used))
    };
    Decoded {
        text: text.into_owned(),
        warning,
    }
}

/// The start of a text, for a look at its format.
pub fn head<'a>(bytes: &'a [u8], encoding: Option<&'static Encoding>) -> Cow<'a, str> {
    let (text, ..) = encoding
        .unwrap_or(UTF_8)
        .decode(&bytes[..bytes.len().min(HEAD)]);
    text
}

/// An encoding such as windows-1252 accepts any bytes, so the flag that mends one file of a folder would garble the
/// others unnoticed.
fn is_misread_utf8(bytes: &[u8], used: &'static Encoding) -> bool {
    used != UTF_8
        && used.is_ascii_compatible()
        && !bytes.is_ascii()
        && str::from_utf8(bytes).is_ok()
}

fn undecodable_warning(encoding: &'static Encoding) -> String {
    // Most text that is not UTF-8 was saved by Windows in a western language.
    let advice = if encoding == UTF_8 {
        "try --encoding windows-1252"
    } else {
        "try another --encoding"
    };
    format!(
        "some bytes are not {} and were replaced; {advice}",
        encoding.name()
    )
}

/// A file that was expected to hold text does not.
#[derive(Debug)]
pub struct BinaryFile {
    may_be_utf16: bool,
}

impl fmt::Display for BinaryFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.may_be_utf16 {
            "a binary file, or UTF-16 without a byte-order mark; for that, give --encoding utf-16le"
        } else {
            "a binary file; save or export it as text"
        })
    }
}

impl std::error::Error for BinaryFile {}

/// Judges a file by its first bytes. A stray NUL does not make text binary, but many do, and so does one among other
/// control codes.
pub fn ensure_text(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<(), BinaryFile> {
    let head = &bytes[..bytes.len().min(HEAD)];
    let nulls = memchr::memchr_iter(0, head).count();
    if nulls == 0 {
        return Ok(());
    }
    let may_be_utf16 = !head.chunks_exact(2).any(|unit| unit == [0, 0]);
    let marked = Encoding::for_bom(head).map(|(encoding, _)| encoding);
    let is_utf16 = marked
        .or(encoding)
        .is_some_and(|encoding| encoding == UTF_16LE || encoding == UTF_16BE);
    let is_binary = if is_utf16 {
        !may_be_utf16
    } else {
        nulls * STRAY_NUL_ONE_IN > head.len() || has_control_codes(head)
    };
    if is_binary {
        return Err(BinaryFile { may_be_utf16 });
    }
    Ok(())
}

/// Whether the first bytes hold codes that text has no use for. Tab, the line ends, end-of-file and escape are not among them.
pub fn has_control_codes(bytes: &[u8]) -> bool {
    bytes
        .iter()
        .take(HEAD)
        .any(|byte| matches!(byte, 1..=8 | 14..=25))
}
