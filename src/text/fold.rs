//! Case folding and Unicode normalisation, which give one spelling to words that read the same.

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

use super::classes::{Class, class};
use super::rules::Rule;
use super::{Tokens, escape_length, languages, tweets, unspaced};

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
    // These have no letter case and only one form.
    if word.chars().all(unspaced::is_ideograph) {
        return folded.push_str(word);
    }
    if rule.tokens == Tokens::Tweets
        && let Some(emoji) = tweets::folded_emoji(word)
    {
        return folded.push_str(&emoji);
    }
    match rule.tokens {
        Tokens::Words | Tokens::Tweets | Tokens::Code => {
            let nfkc = ComposingNormalizerBorrowed::new_nfkc();
            if rule.keep_case {
                folded.push_str(&nfkc.normalize(&as_seen(word)));
            } else {
                let lower = nfkc.normalize(&as_seen(word)).to_lowercase();
                // The lower case of Turkish `İ` has a second dot, which nobody types.
                folded.push_str(&nfkc.normalize(&lower.replace("i\u{307}", "i")));
            }
            languages::join_thai_and_lao_letters(folded);
        }
        _ if rule.keep_case => folded.push_str(word),
        Tokens::Sklearn => folded.push_str(&word.replace('İ', "i").to_lowercase()),
        Tokens::Whitespace | Tokens::Chars => folded.push_str(&word.to_lowercase()),
    }
    if rule.strip_accents {
        *folded = without_accents(folded);
    }
}

/// The word without what cannot be seen, and with one kind of apostrophe and of gershayim.
fn as_seen(mut word: &str) -> String {
    let mut seen = String::with_capacity(word.len());
    while let Some(next) = word.chars().next() {
        word = &word[escape_length(word).max(next.len_utf8())..];
        match class(next) {
            Class::Apostrophe => seen.push('\''),
            Class::Invisible => {}
            _ if next == '\x1b' => {}
            _ if languages::is_gershayim(next) && languages::is_within_acronym(&seen, word) => {
                seen.push(languages::GERSHAYIM);
            }
            _ => seen.push(next),
        }
    }
    seen
}

fn without_accents(word: &str) -> String {
    let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize_iter(word.chars());
    let bare = decomposed.filter(|&character| !languages::is_accent(character));
    ComposingNormalizerBorrowed::new_nfc()
        .normalize_iter(bare)
        .collect()
}
