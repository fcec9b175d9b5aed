//! Word documents: the body, then the footnotes and endnotes.

use anyhow::Result;

use super::relationships::{self, Relationships};
use super::styles::Styles;
use super::text::PartReader;
use super::unless_damaged;
use crate::input::documents::Document;
use crate::input::documents::package::Package;
use crate::input::documents::paragraphs::Paragraphs;
use crate::input::worker::Request;

pub fn read(request: Request) -> Result<Document> {
    let mut reader = PartReader::new(Package::open(request)?);
    let main = relationships::main_part(&mut reader.package, "word/document.xml")?;
    let links = Relationships::of(&mut reader.package, &main)?;
    if links.part_of_kind("aFChunk").is_some() {
        reader.warnings.push(
            "it embeds another file, whose text was left out; open it in Word and save it again"
                .into(),
        );
    }
    if let Some(name) = links.part_of_kind("styles") {
        read_styles(&mut reader, name)?;
    }
    let mut paragraphs = Paragraphs::default();
    let body = reader.package.part(&main)?.text;
    paragraphs.push_section(&reader.text(&body, &links)?);
    for kind in ["footnotes", "endnotes"] {
        if let Some(notes) = links.part_of_kind(kind)
            && reader.package.has(notes)
        {
            paragraphs.push_section(&reader.text_of_part(notes)?);
        }
    }
    Ok(Document::new(paragraphs.finish(), reader.warnings))
}

fn read_styles(reader: &mut PartReader, name: &str) -> Result<()> {
    let part = reader.package.part(name);
    match unless_damaged(part.and_then(|part| Styles::parse(&part.text)))? {
        Some(styles) => reader.styles = styles,
        None => reader
            .warnings
            .push("its styles are missing or damaged, so text that they hide was read too".into()),
    }
    Ok(())
}
