//! The chapters of an EPUB book, in reading order.

use anyhow::{Context, Result, ensure};
use hashbrown::{HashMap, HashSet};

use super::package::{self, Package};
use super::paragraphs::Paragraphs;
use super::{Document, html};
use crate::corpus::notes::Examples;
use crate::input::files::budget::TooLarge;
use crate::input::worker::Request;

const CONTAINER: &str = "META-INF/container.xml";
const ENCRYPTION: &str = "META-INF/encryption.xml";

pub fn read(request: Request) -> Result<Document> {
    let mut package = Package::open(request)?;
    let chapters = reading_order(&mut package)?;
    let encrypted = encrypted_parts(&mut package)?;
    ensure!(
        !chapters.iter().any(|chapter| encrypted.contains(chapter)),
        "an encrypted book; use a copy without DRM"
    );
    let mut paragraphs = Paragraphs::default();
    let mut left_out = Examples::default();
    let mut garbled = Examples::default();
    for chapter in chapters.iter().map(String::as_str) {
        match package.part(chapter) {
            Ok(source) => {
                paragraphs.push_section(&html::xhtml_text(&source.text));
                if source.warning.is_some() {
                    garbled.add(chapter);
                }
            }
            Err(error) if error.is::<TooLarge>() => return Err(error),
            Err(_) => left_out.add(chapter),
        }
    }
    ensure!(
        left_out.count() < chapters.len(),
        "a damaged book: none of its chapters can be read"
    );
    let mut warnings = Vec::new();
    for (parts, flaw) in [
        (
            left_out,
            "are missing, damaged or not text, and were left out",
        ),
        (garbled, "have damaged characters, which were replaced"),
    ] {
        if parts.count() > 0 {
            warnings.push(format!("these parts {flaw}: {parts}"));
        }
    }
    Ok(Document::new(paragraphs.finish(), warnings))
}

/// The names of the chapters' parts, each once.
fn reading_order(package: &mut Package) -> Result<Vec<String>> {
    let mut contents = None;
    package.visit_elements(CONTAINER, |element| {
        if element.name() == "rootfile" && contents.is_none() {
            contents = element.attribute("full-path");
        }
    })?;
    let contents = contents.context("a damaged book: it has no list of contents")?;
    let contents = package::resolve("", &contents);

    let mut links = HashMap::new();
    let mut spine = Vec::new();
    package.visit_elements(&contents, |element| match element.name() {
        "item" => links.extend(element.attribute("id").zip(element.attribute("href"))),
        "itemref" => spine.extend(element.attribute("idref")),
        _ => {}
    })?;

    let mut seen = HashSet::new();
    let mut chapters = Vec::new();
    for id in spine {
        // An id without an item goes on as a part that is missing.
        let chapter = package::resolve(&contents, links.get(&id).unwrap_or(&id));
        if seen.insert(chapter.clone()) {
            chapters.push(chapter);
        }
    }
    Ok(chapters)
}

/// Many books encrypt only their fonts, and can be read.
fn encrypted_parts(package: &mut Package) -> Result<HashSet<String>> {
    let mut parts = HashSet::new();
    if package.has(ENCRYPTION) {
        package.visit_elements(ENCRYPTION, |element| {
            if element.name() == "CipherReference" {
                let link = element.attribute("URI");
                parts.extend(link.map(|link| package::resolve("", &link)));
            }
        })?;
    }
    Ok(parts)
}
