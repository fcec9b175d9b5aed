//! Gives one spelling to words that read the same.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;

use super::classes::{Class, class};
use super::rules::Rule;
use super::{Tokens, escape_length};

/// Replaces `folded` with the spelling under which `word` is counted.
pub fn fold(rule: Rule, word: &str, folded: &mut String) {
    folded.clear();
    if word.bytes().all(|byte| byte.is_ascii() && byte != 0x1b) {
        folded.push_str(word);
        if !rule.keep_case {
            folded.make_ascii_lowercase();
        }
        return;
    }
    let nfkc = ComposingNormalizerBorrowed::new_nfkc();
    match (rule.tokens, rule.keep_case) {
        (Tokens::Words, true) => folded.push_str(&nfkc.normalize(&as_seen(word))),
        (Tokens::Words, false) => {
            let lower = nfkc
                .normalize(&as_seen(word))
                .to_lowercase()
                .replace("i\u{307}", "i");
            folded.push_str(&nfkc.normalize(&lower));
        }
        (_, true) => folded.push_str(word),
        (Tokens::Sklearn, false) => folded.push_str(&word.replace('İ', "i").to_lowercase()),
        (Tokens::Whitespace, false) => folded.push_str(&word.to_lowercase()),
    }
}

/// The word without what cannot be seen, and with one kind of apostrophe.
fn as_seen(mut word: &str) -> String {
    let mut seen = String::with_capacity(word.len());
    while let Some(next) = word.chars().next() {
        match class(next) {
            Class::Apostrophe => seen.push('\''),
            Class::Invisible => {}
            _ if next == '\x1b' => {}
            _ => seen.push(next),
        }
        word = &word[escape_length(word).max(next.len_utf8())..];
    }
    seen
}

/// scikit-learn lower-cases before it cuts, so whether `Σ` is final depends on text beyond the word.
/// This settles each one first, and moves no offset.
pub fn settle_sigmas(rule: Rule, text: &str) -> Cow<'_, str> {
    if rule.tokens != Tokens::Sklearn || rule.keep_case || text.is_ascii() || !text.contains('Σ') {
        return Cow::Borrowed(text);
    }
    let lower = text.replace('İ', "I").to_lowercase();
    text.chars()
        .zip(lower.chars())
        .map(|(written, lower)| if written == 'Σ' { lower } else { written })
        .collect()
}
