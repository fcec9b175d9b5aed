//! The text of a PDF, with the words that its layout broke made whole.

use anyhow::{Result, anyhow, ensure};
use pdf_extract::{Document, PlainTextOutput};

use super::{contain, end_paragraph, pdf_guard};
use crate::corpus::read::{Budget, Decoded};

/// A page that cannot be read is named in the warning, and costs the others nothing.
pub fn text(bytes: &[u8], budget: &Budget) -> Result<Decoded> {
    let mut document =
        Document::load_mem(bytes).map_err(|error| anyhow!("a damaged PDF ({error}); export it again"))?;
    // Many files are locked only against editing, and open with the empty password.
    ensure!(
        !document.is_encrypted() || document.decrypt("").is_ok(),
        "an encrypted PDF; save a copy without the password"
    );
    pdf_guard::prepare(&mut document, budget)?;
    let pages = document.get_pages();
    let (mut text, mut failed) = (String::new(), Vec::new());
    for &number in pages.keys() {
        let mut page = String::new();
        let read = || Ok(pdf_extract::output_doc_page(&document, &mut PlainTextOutput::new(&mut page), number)?);
        if contain::panics(read).is_err() {
            failed.push(number.to_string());
        }
        budget.spend(page.len() as u64)?;
        text.push_str(page.trim_start());
        end_paragraph(&mut text);
    }
    ensure!(failed.len() < pages.len(), "a damaged PDF: no page can be read");
    ensure!(!text.is_empty(), "a PDF without text, probably scanned; run it through OCR first");
    let warning = (!failed.is_empty()).then(|| format!("these pages could not be read in full: {}", failed.join(", ")));
    Ok(Decoded { text: rejoin(&text), warning })
}

/// Spells out ligatures, and joins the halves of a word that was hyphenated at a line's end.
fn rejoin(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        match next {
            '-' | '\u{ad}' | '\u{2010}' if joined.ends_with(char::is_alphabetic) => {
                let after = rest.trim_start();
                let at_line_end = rest[..rest.len() - after.len()].contains('\n');
                if at_line_end && after.starts_with(char::is_lowercase) { rest = after } else { joined.push(next) }
            }
            'ﬀ'..='ﬆ' => {
                joined.push_str(["ff", "fi", "fl", "ffi", "ffl", "st", "st"][next as usize - 'ﬀ' as usize])
            }
            _ => joined.push(next),
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    #[test]
    fn layout_does_not_break_words() {
        let text = "an e\u{fb03}cient light- \nhouse, well-known in Anglo-\nSaxon times - \nand after";
        assert_eq!(super::rejoin(text), "an efficient lighthouse, well-known in Anglo-\nSaxon times - \nand after");
    }
}
