//! Reads the lists that `--stop-words` and `--vocabulary` name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::TokenOptions;

/// Room for over a million words, which is more than any dictionary has. A larger file is a corpus named by mistake.
const LARGEST_MEGABYTES: usize = 16;
const LARGEST: usize = LARGEST_MEGABYTES << 20;

/// The languages of NLTK and of Stopwords ISO, with the codes under which the `stop-words` crate files them.
const LANGUAGES: &str = "afrikaans:af albanian:sq arabic:ar armenian:hy azerbaijani:az basque:eu belarusian:be \
    bengali:bn breton:br bulgarian:bg catalan:ca chinese:zh croatian:hr czech:cs danish:da dutch:nl english:en \
    esperanto:eo estonian:et finnish:fi french:fr galician:gl german:de greek:el gujarati:gu hausa:ha hebrew:he \
    hindi:hi hungarian:hu indonesian:id irish:ga italian:it japanese:ja kazakh:kk korean:ko kurdish:ku latin:la \
    latvian:lv lithuanian:lt malay:ms marathi:mr nepali:ne norwegian:no persian:fa polish:pl portuguese:pt \
    romanian:ro russian:ru slovak:sk slovenian:sl somali:so sotho:st spanish:es swahili:sw swedish:sv tagalog:tl \
    tajik:tg tamil:ta thai:th turkish:tr ukrainian:uk urdu:ur uzbek:uz vietnamese:vi yoruba:yo zulu:zu";

/// NLTK spells these with `е`, as much of Russian print does.
const RUSSIAN_WITH_YO: [&str; 5] = ["всё", "её", "ещё", "неё", "чём"];

/// The built-in stop list of one language.
#[derive(Clone, Copy)]
pub struct StopList {
    /// Its name in English, in lower case.
    pub language: &'static str,
    code: &'static str,
}

impl StopList {
    /// Its entries, as they are listed.
    pub fn words(&self) -> Vec<&'static str> {
        let mut words = stop_words::lookup(self.code).unwrap_or_default().to_vec();
        if self.code == "ru" {
            words.extend(RUSSIAN_WITH_YO);
        }
        words
    }
}

/// Every built-in stop list.
pub fn stop_lists() -> impl Iterator<Item = StopList> {
    let entries = LANGUAGES
        .split(' ')
        .filter_map(|entry| entry.split_once(':'));
    entries.map(|(language, code)| StopList { language, code })
}

/// The texts of the lists that [`TokenOptions`] name. A saved model holds them, and so needs no file.
#[derive(Clone, Debug)]
pub struct WordLists {
    /// One for each `--stop-words`.
    pub stop_words: Vec<String>,
    pub vocabulary: Option<String>,
}

impl WordLists {
    /// Fails on an unknown language or an unreadable file.
    pub fn read(options: &TokenOptions) -> Result<Self> {
        let sources = options.stop_words.iter();
        Ok(Self {
            stop_words: sources
                .map(|source| stop_words(source))
                .collect::<Result<_>>()?,
            vocabulary: options.vocabulary.as_deref().map(vocabulary).transpose()?,
        })
    }
}

/// The text of a language's stop list, or of the file at that path.
pub fn stop_words(source: &str) -> Result<String> {
    let wanted = source.to_lowercase();
    if let Some(list) = stop_lists().find(|list| wanted == list.language || wanted == list.code) {
        return Ok(list.words().join("\n"));
    }
    let bytes = read_start(Path::new(source)).with_context(|| {
        let names: Vec<&str> = stop_lists().map(|list| list.language).collect();
        format!(
            "--stop-words {source} is neither a language ({}) nor a readable file",
            names.join(", ")
        )
    })?;
    decode(&bytes, &format!("--stop-words {source}"))
}

/// The text of the file that `--vocabulary` names.
pub fn vocabulary(path: &Path) -> Result<String> {
    let option = format!("--vocabulary {}", path.display());
    let bytes = read_start(path).with_context(|| format!("{option} cannot be read"))?;
    decode(&bytes, &option)
}

/// Reads one byte more than a list may have, so that an endless file does no harm.
fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut start = File::open(path)?.take(LARGEST as u64 + 1);
    start.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn decode(bytes: &[u8], option: &str) -> Result<String> {
    ensure!(
        bytes.len() <= LARGEST,
        "{option} is larger than the {LARGEST_MEGABYTES} MB that a list of words may have; check that it is the list"
    );
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(
        !malformed && !text.contains('\0'),
        "{option} is not UTF-8; save the file as UTF-8"
    );
    Ok(text.into_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_language_named_has_a_list() {
        for list in super::stop_lists() {
            let words = super::stop_words(list.language).unwrap();
            assert!(words.lines().count() > 20, "{}", list.language);
        }
    }

    #[test]
    fn a_language_that_nltk_has_keeps_its_short_list() {
        // Stopwords ISO has 1,298 English words, with "computer" and "world" among them.
        assert_eq!(super::stop_words("english").unwrap().lines().count(), 198);
    }

    #[test]
    fn russian_is_listed_with_and_without_yo() {
        let list = super::stop_words("russian").unwrap();
        for word in super::RUSSIAN_WITH_YO {
            for spelling in [word.to_owned(), word.replace('ё', "е")] {
                assert!(list.lines().any(|line| line == spelling), "{spelling}");
            }
        }
    }
}
