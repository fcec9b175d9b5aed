//! Finds the list that `--stop-words` names.

use anyhow::{Context, Result, ensure};

/// NLTK's languages, with the codes under which the `stop-words` crate files them.
const LANGUAGES: &str = "albanian:sq arabic:ar azerbaijani:az basque:eu belarusian:be bengali:bn catalan:ca \
    chinese:zh danish:da dutch:nl english:en finnish:fi french:fr german:de greek:el hebrew:he hungarian:hu \
    indonesian:id italian:it kazakh:kk nepali:ne norwegian:no portuguese:pt romanian:ro russian:ru slovenian:sl \
    spanish:es swedish:sv tajik:tg tamil:ta turkish:tr uzbek:uz";

fn languages() -> impl Iterator<Item = (&'static str, &'static str)> {
    LANGUAGES
        .split(' ')
        .filter_map(|entry| entry.split_once(':'))
}

/// The text of a language's list, or of the file at that path.
pub fn list(source: &str) -> Result<String> {
    let wanted = source.to_lowercase();
    let language = languages().find(|&(name, code)| wanted == name || wanted == code);
    if let Some(words) = language.and_then(|(_, code)| stop_words::lookup(code)) {
        return Ok(words.join("\n"));
    }
    let bytes = std::fs::read(source).with_context(|| {
        let names: Vec<&str> = languages().map(|(name, _)| name).collect();
        format!(
            "--stop-words {source} is neither a language ({}) nor a readable file",
            names.join(", ")
        )
    })?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !malformed && !text.contains('\0'),
        "the stop words in {source} are not UTF-8; save the file as UTF-8"
    );
    Ok(text.into_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_language_named_has_a_list() {
        for (name, _) in super::languages() {
            assert!(super::list(name).unwrap().lines().count() > 20, "{name}");
        }
    }
}
