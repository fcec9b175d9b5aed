//! Reads the lists that `--stop-words` and `--vocabulary` name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Room for over a million words, which is more than any dictionary has. A larger file is a corpus named by mistake.
const LARGEST_MEGABYTES: usize = 16;
const LARGEST: usize = LARGEST_MEGABYTES << 20;

/// NLTK's languages, with the codes under which the `stop-words` crate files them.
const LANGUAGES: &str = "albanian:sq arabic:ar azerbaijani:az basque:eu belarusian:be bengali:bn catalan:ca \
    chinese:zh danish:da dutch:nl english:en finnish:fi french:fr german:de greek:el hebrew:he hungarian:hu \
    indonesian:id italian:it kazakh:kk nepali:ne norwegian:no portuguese:pt romanian:ro russian:ru slovenian:sl \
    spanish:es swedish:sv tajik:tg tamil:ta turkish:tr uzbek:uz";

/// Each language's name and code.
fn languages() -> impl Iterator<Item = (&'static str, &'static str)> {
    LANGUAGES
        .split(' ')
        .filter_map(|entry| entry.split_once(':'))
}

/// The text of a language's stop list, or of the file at that path.
pub fn stop_words(source: &str) -> Result<String> {
    let wanted = source.to_lowercase();
    let language = languages().find(|&(name, code)| wanted == name || wanted == code);
    if let Some(words) = language.and_then(|(_, code)| stop_words::lookup(code)) {
        return Ok(words.join("\n"));
    }
    let bytes = read_start(Path::new(source)).with_context(|| {
        let names: Vec<&str> = languages().map(|(name, _)| name).collect();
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
        for (name, _) in super::languages() {
            let list = super::stop_words(name).unwrap();
            assert!(list.lines().count() > 20, "{name}");
        }
    }
}
