//! The text of a PDF, with the words that its layout broke made whole.

use anyhow::{Result, anyhow, ensure};
use hashbrown::HashSet;
use pdf_extract::{Document, PlainTextOutput};

use super::{contain, end_paragraph, pdf_guard};
use crate::corpus::read::{Budget, Decoded};

/// A page that cannot be read is named in the warning, and costs the others nothing.
pub fn text(bytes: &[u8], budget: &Budget) -> Result<Decoded> {
    pdf_guard::before_opening(bytes, budget)?;
    let mut document = Document::load_mem(bytes)
        .map_err(|error| anyhow!("a damaged PDF ({error}); export it again"))?;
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
        let read = || {
            Ok(pdf_extract::output_doc_page(
                &document,
                &mut PlainTextOutput::new(&mut page),
                number,
            )?)
        };
        if contain::panics(read).is_err() {
            failed.push(number.to_string());
        }
        budget.spend(page.len() as u64)?;
        text.push_str(page.trim_start());
        end_paragraph(&mut text);
    }
    ensure!(
        failed.len() < pages.len(),
        "a damaged PDF: no page can be read"
    );
    ensure!(
        !text.is_empty(),
        "a PDF without text, probably scanned; run it through OCR first"
    );
    let warning = (!failed.is_empty()).then(|| {
        format!(
            "these pages could not be read in full: {}",
            failed.join(", ")
        )
    });
    Ok(Decoded {
        text: rejoin(&spell_out_ligatures(&text)),
        warning,
    })
}

const HYPHENS: [char; 3] = ['-', '\u{ad}', '\u{2010}'];

fn spell_out_ligatures(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len());
    for next in text.chars() {
        match next {
            'ﬀ'..='ﬆ' => spelled.push_str(
                ["ff", "fi", "fl", "ffi", "ffl", "st", "st"][next as usize - 'ﬀ' as usize],
            ),
            _ => spelled.push(next),
        }
    }
    spelled
}

/// Joins the halves of a word that was hyphenated at a line's end, unless the text has that compound elsewhere.
fn rejoin(text: &str) -> String {
    let hyphens = || {
        text.match_indices(HYPHENS)
            .map(|(at, hyphen)| (&text[..at], &text[at + hyphen.len()..]))
    };
    let halves = |before: &str, after: &str| {
        let first = before
            .rsplit(|next: char| !next.is_alphabetic())
            .next()
            .unwrap_or_default();
        let second = after
            .split(|next: char| !next.is_alphabetic())
            .next()
            .unwrap_or_default();
        (first.to_lowercase(), second.to_lowercase())
    };
    let compounds: HashSet<_> = hyphens()
        .map(|(before, after)| halves(before, after))
        .collect();
    let (mut joined, mut copied) = (String::with_capacity(text.len()), 0);
    for (before, gap_and_after) in hyphens() {
        let after = gap_and_after.trim_start();
        let at_line_end = gap_and_after[..gap_and_after.len() - after.len()].contains('\n');
        let is_cut = at_line_end
            && before.ends_with(char::is_alphabetic)
            && after.starts_with(char::is_lowercase);
        if is_cut && !compounds.contains(&halves(before, after)) {
            joined.push_str(&before[copied..]);
            copied = text.len() - after.len();
        }
    }
    joined + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::{rejoin, spell_out_ligatures};

    #[test]
    fn layout_does_not_break_words() {
        let text = spell_out_ligatures(
            "an e\u{fb03}cient light- \nhouse in Anglo-\nSaxon times - \nand after",
        );
        assert_eq!(
            rejoin(&text),
            "an efficient lighthouse in Anglo-\nSaxon times - \nand after"
        );
    }

    #[test]
    fn a_compound_that_the_text_has_elsewhere_keeps_its_hyphen() {
        assert_eq!(
            rejoin("Well-known, well-\nknown, wel-\ncome"),
            "Well-known, well-\nknown, welcome"
        );
    }
}
