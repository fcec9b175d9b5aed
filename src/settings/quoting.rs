//! Quoting for a POSIX shell or, on Windows, for PowerShell.

use std::ffi::OsStr;

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use os_display::Quotable;

/// One word of a command. Invisible characters are written as escapes, since copying from a terminal may lose them.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    if !word.to_string_lossy().contains(is_invisible) {
        word.maybe_quote().to_string()
    } else if cfg!(windows) {
        escaped_for_powershell(&word.to_string_lossy())
    } else {
        escaped_for_posix(word.as_encoded_bytes())
    }
}

/// The library escapes control characters by itself, but none of these.
fn is_invisible(character: char) -> bool {
    let is_unusual_space = character.is_whitespace() && !character.is_ascii();
    is_unusual_space || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

/// Whether a character means only itself between any quotes.
fn is_plain(character: char) -> bool {
    (character.is_alphanumeric() || " ./-_".contains(character)) && !is_invisible(character)
}

fn escaped_for_posix(word: &[u8]) -> String {
    let escapes =
        |bytes: &[u8]| -> String { bytes.iter().map(|byte| format!("\\x{byte:02X}")).collect() };
    let mut escaped = String::new();
    for chunk in word.utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_plain(character) {
                escaped.push(character);
            } else {
                escaped += &escapes(character.to_string().as_bytes());
            }
        }
        escaped += &escapes(chunk.invalid());
    }
    format!("$'{escaped}'")
}

fn escaped_for_powershell(word: &str) -> String {
    let written = |character: char| {
        if is_plain(character) {
            character.to_string()
        } else {
            format!("$([char]::ConvertFromUtf32({}))", u32::from(character))
        }
    };
    format!("\"{}\"", word.chars().map(written).collect::<String>())
}
