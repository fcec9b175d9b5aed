//! The text of a PDF. `hayro` interprets the pages, and says where each glyph is drawn; this module makes words,
//! lines and paragraphs of them, in the order of drawing, which is how nearly every program writes its columns.

mod glyphs;
mod hyphens;
mod line;
mod page;

use anyhow::{Result, bail, ensure};
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, interpret_page};

use super::Document;
use crate::corpus::worker::Request;
use glyphs::GlyphCollector;

/// Sound files have a few glyphs that stand for no character, such as the pieces of a large bracket. More than one in
/// this many means that a font for running text is affected.
const UNKNOWN_GLYPHS_ONE_IN: usize = 50;

pub fn read(request: Request) -> Result<Document> {
    // A file that is locked only against editing opens with the empty password, which `new` tries.
    let pdf = match Pdf::new(request.bytes) {
        Ok(pdf) => pdf,
        Err(LoadPdfError::Decryption(_)) => {
            bail!("an encrypted PDF; save a copy without the password")
        }
        Err(LoadPdfError::Invalid) => bail!("a damaged PDF; export it again"),
    };
    let cache = InterpreterCache::new();
    let settings = InterpreterSettings::default();
    let mut text = String::new();
    let mut collector = GlyphCollector::default();
    let mut damaged_pages = Vec::new();
    for (index, page) in pdf.pages().iter().enumerate() {
        if page.raw().contains_key(b"Contents") && page.page_stream().is_none() {
            damaged_pages.push((index + 1).to_string());
        }
        // The area only matters for painting.
        let area = Rect::new(0.0, 0.0, 1.0, 1.0);
        let mut context =
            Context::new(Affine::IDENTITY, area, &cache, pdf.xref(), settings.clone());
        interpret_page(page, &mut context, &mut collector);
        collector.take_page().write_to(&mut text);
    }
    ensure!(
        damaged_pages.len() < pdf.pages().len(),
        "a damaged PDF; export it again"
    );
    ensure!(
        !text.is_empty() || collector.unknown_glyphs > 0,
        "a PDF without text, probably scanned; run it through OCR first"
    );
    ensure!(
        !text.is_empty(),
        "a PDF whose fonts do not say which letters they draw; run it through OCR first"
    );
    Ok(Document {
        text: hyphens::rejoin(&text),
        warnings: warnings(&collector, &damaged_pages),
    })
}

fn warnings(collector: &GlyphCollector, damaged_pages: &[String]) -> Vec<String> {
    let mut warnings = Vec::new();
    if !damaged_pages.is_empty() {
        warnings.push(format!(
            "these pages are damaged and were left out: {}",
            damaged_pages.join(", ")
        ));
    }
    if collector.unknown_glyphs * UNKNOWN_GLYPHS_ONE_IN > collector.glyphs {
        let percent = 100 * collector.unknown_glyphs / collector.glyphs.max(1);
        warnings.push(format!(
            "{percent}% of the text is in fonts that do not say which letters they draw, and was left out; OCR can recover it"
        ));
    }
    warnings
}
