//! PowerPoint presentations: the slides in order. Each is one paragraph, with its notes at the end.

use anyhow::{Context, Result, ensure};

use super::relationships::{self, Relationships};
use super::text::PartReader;
use super::unless_damaged;
use crate::corpus::notes::Examples;
use crate::input::documents::Document;
use crate::input::documents::package::Package;
use crate::input::documents::paragraphs::Paragraphs;
use crate::input::worker::Request;

pub fn read(request: Request) -> Result<Document> {
    let mut reader = PartReader::new(Package::open(request)?);
    let main = relationships::main_part(&mut reader.package, "ppt/presentation.xml")?;
    let links = Relationships::of(&mut reader.package, &main)?;
    // Slides keep their file names when they are moved, so only this list tells their order.
    let mut slide_ids = Vec::new();
    reader.package.visit_elements(&main, |element| {
        if element.name() == "sldId" {
            slide_ids.extend(element.prefixed_attribute("id"));
        }
    })?;

    let mut paragraphs = Paragraphs::default();
    let mut damaged = Vec::new();
    for (index, id) in slide_ids.iter().enumerate() {
        let slide = links.target(id).context("a slide is missing");
        let written = slide.and_then(|slide| write_slide(&mut reader, slide, &mut paragraphs));
        if unless_damaged(written)?.is_none() {
            damaged.push((index + 1).to_string());
        }
        paragraphs.end_paragraph();
    }
    let text = paragraphs.finish();
    if !damaged.is_empty() {
        ensure!(
            !text.is_empty(),
            "a damaged presentation; save or download it again"
        );
        reader.warnings.push(format!(
            "these slides could not be read in full: {}",
            Examples::from_iter(&damaged)
        ));
    }
    Ok(Document::new(text, reader.warnings))
}

fn write_slide(reader: &mut PartReader, name: &str, paragraphs: &mut Paragraphs) -> Result<()> {
    let links = Relationships::of(&mut reader.package, name)?;
    let xml = reader.package.part(name)?.text;
    write_lines(&reader.text(&xml, &links)?, paragraphs);
    if let Some(notes) = links.part_of_kind("notesSlide") {
        write_lines(&reader.text_of_part(notes)?, paragraphs);
    }
    Ok(())
}

/// Blank lines are left out, since they would end the slide's paragraph.
fn write_lines(text: &str, paragraphs: &mut Paragraphs) {
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        paragraphs.push(line);
        paragraphs.end_line();
    }
}
