//! Preprocessing of a whole text, before it is cut into words.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use html5gum::{Token, Tokenizer};
use regex::Regex;

use super::rules::Rule;
use super::{Tokens, quotes};

/// The length of HTML's longest character reference, `&CounterClockwiseContourIntegral;`.
const LONGEST_REFERENCE: usize = 33;

/// A text as the token rule sees it, and the way back to the text as it was written.
pub struct Prepared<'a> {
    pub text: Cow<'a, str>,
    /// In rising order.
    shifts: Vec<Shift>,
}

/// From the offset `from` on, the written text is ahead of the prepared one by `bytes`.
struct Shift {
    from: usize,
    bytes: usize,
}

impl<'a> Prepared<'a> {
    /// Nearly always borrows the text as it is.
    #[inline]
    pub fn new(rule: Rule, written: &'a str) -> Self {
        if rule.drops_quotes
            && let Cow::Owned(unquoted) = quotes::blank_out(written)
        {
            let Prepared { text, shifts } = Prepared::for_token_rule(rule, &unquoted);
            let text = text.into_owned().into();
            return Self { text, shifts };
        }
        Self::for_token_rule(rule, written)
    }

    #[inline]
    fn for_token_rule(rule: Rule, written: &'a str) -> Self {
        match rule.tokens {
            tokens if tokens.reads_markup() && !rule.has_pattern => {
                Self::with_references_decoded(written)
            }
            Tokens::Sklearn if !rule.keep_case => Self::unshifted(settle_sigmas(written)),
            _ => Self::unshifted(written.into()),
        }
    }

    fn unshifted(text: Cow<'a, str>) -> Self {
        Self {
            text,
            shifts: Vec::new(),
        }
    }

    fn with_references_decoded(written: &'a str) -> Self {
        let mut decoded = String::new();
        let mut shifts = Vec::new();
        let mut copied = 0;
        for start in memchr::memchr_iter(b'&', written.as_bytes()) {
            let Some(reference) = reference_at_start(&written[start..]) else {
                continue;
            };
            let Some(character) = decode(reference) else {
                continue;
            };
            decoded.push_str(&written[copied..start]);
            decoded.push(character);
            copied = start + reference.len();
            shifts.push(Shift {
                from: decoded.len(),
                bytes: copied - decoded.len(),
            });
        }
        if shifts.is_empty() {
            return Self::unshifted(written.into());
        }
        decoded.push_str(&written[copied..]);
        Self {
            text: decoded.into(),
            shifts,
        }
    }

    /// Where a range of the prepared text lies in the written one.
    #[inline]
    pub fn written_span(&self, span: Range<usize>) -> Range<usize> {
        self.written_offset(span.start)..self.written_offset(span.end)
    }

    #[inline]
    fn written_offset(&self, offset: usize) -> usize {
        let passed = self.shifts.partition_point(|shift| shift.from <= offset);
        offset + self.shifts[..passed].last().map_or(0, |shift| shift.bytes)
    }
}

/// A text for quoting, with a space for each `<br />` or `<p>`, and the character for each reference such as `&amp;`.
pub fn as_it_reads(written: &str) -> String {
    static BREAKS: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new("(?i-u)(?:</?(?:br|p) */?>)+").ok());
    let unbroken = match BREAKS.as_ref() {
        Some(breaks) => breaks.replace_all(written, " "),
        None => written.into(),
    };
    Prepared::with_references_decoded(&unbroken)
        .text
        .into_owned()
}

/// The `&name;` or `&#39;` that starts `text`. Without the semicolon, `R&copy` would lose its word.
fn reference_at_start(text: &str) -> Option<&str> {
    let mut after_ampersand = text.bytes().take(LONGEST_REFERENCE).skip(1);
    let end = 1 + after_ampersand.position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
    text[end..].starts_with(';').then(|| &text[..=end])
}

/// The character that a reference stands for, if HTML knows it.
fn decode(reference: &str) -> Option<char> {
    for token in Tokenizer::new(reference).flatten() {
        if let Token::String(decoded) = token {
            return str::from_utf8(&decoded).ok()?.parse().ok();
        }
    }
    None
}

/// scikit-learn lower-cases before it cuts, so whether `Σ` is final depends on text beyond the word.
/// This settles each one first, and moves no offset.
fn settle_sigmas(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains('Σ') {
        return Cow::Borrowed(text);
    }
    // `İ` is the one letter whose lower case is two characters.
    let lower = text.replace('İ', "I").to_lowercase();
    text.chars()
        .zip(lower.chars())
        .map(|(written, lower)| if written == 'Σ' { lower } else { written })
        .collect()
}
