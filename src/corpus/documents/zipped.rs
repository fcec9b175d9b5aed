//! DOCX and EPUB, which are zip archives of XML.

use std::io::{BufRead, BufReader, Cursor};

use anyhow::{Context, Result, ensure};
use quick_xml::events::Event;
use zip::ZipArchive;

use super::{end_paragraph, markup};
use crate::corpus::read::Budget;

/// Opens an archive, after paying for all in it that may be parsed. The sizes that it states can lie.
fn open<'a>(bytes: &'a [u8], budget: &Budget) -> Result<ZipArchive<Cursor<&'a [u8]>>> {
    const MEDIA: [&str; 12] = [
        "png", "jpg", "jpeg", "gif", "tif", "tiff", "emf", "ttf", "otf", "odttf", "mp3", "mp4",
    ];
    // Word wraps an encrypted document in its old compound format.
    ensure!(
        !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
        "encrypted, or in Word's old format; save a plain DOCX copy"
    );
    let mut archive = ZipArchive::new(Cursor::new(bytes)).context("damaged")?;
    for position in 0..archive.len() {
        let entry = archive.by_index(position).context("damaged or encrypted")?;
        let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
        if !MEDIA.contains(&name.rsplit('.').next().unwrap_or_default()) {
            budget.measure(entry)?;
        }
    }
    Ok(archive)
}

/// The body of a Word document, then its notes.
pub fn docx(bytes: &[u8], budget: &Budget) -> Result<String> {
    let mut archive = open(bytes, budget)?;
    let mut text = String::new();
    let mut parts = 0;
    for part in [
        "word/document.xml",
        "word/document2.xml",
        "word/footnotes.xml",
        "word/endnotes.xml",
    ] {
        if let Ok(entry) = archive.by_name(part) {
            word_text(BufReader::new(entry), &mut text).context("damaged")?;
            parts += 1;
        }
    }
    ensure!(
        parts > 0,
        "damaged: a zip archive without a Word document in it"
    );
    Ok(text)
}

/// Word keeps visible text in `t` elements. Deleted text and field codes have others.
fn word_text(xml: impl BufRead, text: &mut String) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    let (mut buffer, mut skipped) = (Vec::new(), Vec::new());
    let mut in_text = false;
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag)
                if matches!(tag.local_name().as_ref(), "br" | "cr") =>
            {
                text.push('\n')
            }
            Event::Start(tag) => match tag.local_name().as_ref() {
                "t" => in_text = true,
                "txbxContent" => end_paragraph(text),
                // The first two repeat text that stands elsewhere, and the third defines tab stops.
                "Fallback" | "moveFrom" | "pPr" => {
                    reader.read_to_end_into(tag.name(), &mut skipped)?;
                }
                _ => {}
            },
            Event::Empty(tag) => match tag.local_name().as_ref() {
                "tab" | "ptab" => text.push('\t'),
                "noBreakHyphen" => text.push('-'),
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref() == "p" => end_paragraph(text),
            Event::End(_) => in_text = false,
            Event::Text(words) if in_text => text.push_str(&words),
            Event::GeneralRef(entity) if in_text => {
                text.push_str(&quick_xml::escape::unescape(&format!("&{};", &*entity))?)
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

/// A book's chapters, in reading order.
pub fn epub(bytes: Vec<u8>, budget: &Budget) -> Result<String> {
    let locked = open(&bytes, budget)?
        .by_name("META-INF/encryption.xml")
        .is_ok();
    let trouble = if locked { "encrypted" } else { "damaged" };
    let book = rbook::Epub::options()
        .skip_toc(true)
        .read(Cursor::new(bytes))
        .context(trouble)?;
    let mut text = String::new();
    let mut read = hashbrown::HashSet::new();
    for chapter in book.reader() {
        let chapter = chapter.context(trouble)?;
        // Only the first reading of a chapter was paid for.
        if read.insert(chapter.manifest_entry().href().to_string()) {
            text.push_str(&markup::html(chapter.content()));
            end_paragraph(&mut text);
        }
    }
    Ok(text)
}
