//! The model file format, which docs/reference/models.md specifies.
//!
//! Every later release must open every file that has been written, so what the bytes mean never changes. A new
//! option is a new field in `header`, which is written only when it is used. Anything else needs a new [`VERSION`],
//! and the reader of the old one stays.

#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod header;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use self::header::Header;
use super::FittedModel;
use crate::base::Strings;

/// As in PNG, the first byte and the line ending show whether the file was handled as text.
const MAGIC: &[u8; 8] = b"\x89TFIDF\r\n";
const VERSION: u32 = 1;
/// The magic bytes, the version and the length of the file.
const PREFIX_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;

const DAMAGED: &str = "it is damaged; copy or export it again";

impl FittedModel {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || Self::read(File::open(path)?);
        open().with_context(|| format!("cannot read the model {}", path.display()))
    }

    /// Reads the bytes of a model file. What is no model is refused by its first bytes.
    pub fn read(mut input: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        let mut prefix = input.by_ref().take(PREFIX_BYTES as u64);
        prefix.read_to_end(&mut bytes)?;
        let length = stated_length(&bytes)?;
        // The buffer grows with what is there, and not with what the file claims. One more byte shows a surplus.
        let rest = length.saturating_sub(PREFIX_BYTES as u64) + 1;
        input.take(rest).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 >= length,
            "it is cut short, at {} of {length} bytes; copy or export it again",
            bytes.len()
        );
        let (checked, stated) = bytes.split_last_chunk().context(DAMAGED)?;
        ensure!(
            bytes.len() as u64 == length && checksum(checked) == *stated,
            DAMAGED
        );
        Self::from_body(checked.get(PREFIX_BYTES..).context(DAMAGED)?)
    }

    /// Reads what lies between the prefix and the checksum. It trusts none of it.
    fn from_body(body: &[u8]) -> Result<Self> {
        let mut body = Cursor { rest: body };
        let header = Header::parse(body.text()?)?;
        let mut terms = Strings::default();
        let mut words = Strings::default();
        let mut df = Vec::new();
        let mut previous = None;
        for _ in 0..body.number()? {
            let term = body.text()?;
            ensure!(previous < Some(term), DAMAGED);
            previous = Some(term);
            terms.push(term);
            df.push(body.number()?);
            let spelling = body.text()?;
            words.push(if spelling.is_empty() { term } else { spelling });
        }
        let mut removed_hashes = Vec::new();
        for _ in 0..body.number()? {
            removed_hashes.push(u64::from_le_bytes(body.array()?));
        }
        ensure!(removed_hashes.is_sorted() && body.rest.is_empty(), DAMAGED);
        header.into_model(terms, words, df, removed_hashes)
    }

    /// The bytes of the model's file. The same model always gives the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let statistics = &self.statistics;
        let mut body = Vec::new();
        push_text(&mut body, &serde_json::to_string(&Header::of(self))?);
        push_number(&mut body, statistics.terms.len() as u64);
        let words = statistics.words.as_ref().unwrap_or(&statistics.terms);
        for (id, (term, word)) in statistics.terms.iter().zip(words.iter()).enumerate() {
            push_text(&mut body, term);
            push_number(&mut body, statistics.df[id]);
            push_text(&mut body, if word == term { "" } else { word });
        }
        let removed_hashes = statistics.removed_hashes();
        push_number(&mut body, removed_hashes.len() as u64);
        for hash in removed_hashes {
            body.extend(hash.to_le_bytes());
        }
        Ok(sealed(&body))
    }
}

/// Checks the prefix, and returns the length that it gives for the whole file.
fn stated_length(prefix: &[u8]) -> Result<u64> {
    ensure!(!prefix.is_empty(), "it is empty; copy or export it again");
    ensure!(
        prefix.iter().zip(MAGIC).all(|(byte, magic)| byte == magic),
        "it is not a model; tfidf export --output FILE.tfidf writes one"
    );
    ensure!(
        prefix.len() == PREFIX_BYTES,
        "it is cut short; copy or export it again"
    );
    let mut prefix = Cursor {
        rest: &prefix[MAGIC.len()..],
    };
    let version = u32::from_le_bytes(prefix.array()?);
    ensure!(
        version <= VERSION,
        "it has format version {version}, which is newer than this release's {VERSION}; upgrade tfidf"
    );
    ensure!(version == VERSION, DAMAGED);
    Ok(u64::from_le_bytes(prefix.array()?))
}

/// Puts the prefix before a body, and the checksum after it.
fn sealed(body: &[u8]) -> Vec<u8> {
    let length = PREFIX_BYTES + body.len() + CHECKSUM_BYTES;
    let mut bytes = Vec::with_capacity(length);
    bytes.extend(MAGIC);
    bytes.extend(VERSION.to_le_bytes());
    bytes.extend((length as u64).to_le_bytes());
    bytes.extend(body);
    bytes.extend(checksum(&bytes));
    bytes
}

/// CRC-32, as in gzip.
fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// LEB128: seven bits in each byte, the lowest first, with the high bit set where more follow.
fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn push_text(bytes: &mut Vec<u8>, text: &str) {
    push_number(bytes, text.len() as u64);
    bytes.extend(text.as_bytes());
}

/// Takes values from the front of some bytes.
struct Cursor<'a> {
    rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (array, rest) = self.rest.split_first_chunk().context(DAMAGED)?;
        self.rest = rest;
        Ok(*array)
    }

    fn number(&mut self) -> Result<u64> {
        let mut number = 0_u128;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = self.array()?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return u64::try_from(number).ok().context(DAMAGED);
            }
        }
        bail!(DAMAGED)
    }

    fn text(&mut self) -> Result<&'a str> {
        let length = usize::try_from(self.number()?).unwrap_or(usize::MAX);
        let bytes = self.rest.split_off(..length).context(DAMAGED)?;
        str::from_utf8(bytes).ok().context(DAMAGED)
    }
}
