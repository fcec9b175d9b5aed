//! The text of a PDF. `hayro` interprets the pages, and says where each glyph is drawn; this module makes words,
//! lines and paragraphs of them, in the order of drawing, which is how nearly every program writes its columns.

mod damage;
mod forms;
mod glyphs;
mod line;
mod line_breaks;
mod page;
mod strings;

use anyhow::{Result, bail, ensure};
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, interpret_page};

use super::Document;
use crate::base::number::counted;
use crate::corpus::notes::Examples;
use crate::input::worker::Request;
use glyphs::GlyphCollector;

/// Sound files have a few glyphs that stand for no character, such as the pieces of a large bracket. More than one in
/// this many means that a font for running text is affected.
const UNKNOWN_GLYPHS_ONE_IN: usize = 50;

const DAMAGED: &str = "a damaged PDF; export it again";

pub fn read(request: Request) -> Result<Document> {
    let mut losses = Losses {
        is_cut_short: damage::is_cut_short(&request.bytes),
        ..Losses::default()
    };
    let pdf = open(request.bytes)?;
    losses.missing_pages = damage::missing_pages(&pdf);
    let cache = InterpreterCache::new();
    let settings = InterpreterSettings::default();
    let mut text = String::new();
    let mut collector = GlyphCollector::default();
    for (index, page) in pdf.pages().iter().enumerate() {
        // The area only matters for painting.
        let area = Rect::new(0.0, 0.0, 1.0, 1.0);
        let mut context =
            Context::new(Affine::IDENTITY, area, &cache, pdf.xref(), settings.clone());
        interpret_page(page, &mut context, &mut collector);
        let drawn = collector.take_page();
        if damage::is_damaged(page) {
            losses.damaged_pages.push((index + 1).to_string());
        } else if drawn.is_only_pictures() {
            losses.picture_pages += 1;
        }
        drawn.write_to(&mut text);
        forms::write_undrawn_values(page, &mut text);
    }
    if text.is_empty() {
        ensure!(
            !losses.is_cut_short && losses.damaged_pages.is_empty() && !pdf.pages().is_empty(),
            DAMAGED
        );
        ensure!(
            collector.glyphs == 0,
            "a PDF whose fonts do not say which letters they draw; run it through OCR first"
        );
        bail!("a PDF without text, probably scanned; run it through OCR first");
    }
    let warnings = losses.warnings(&collector);
    Ok(Document::new(line_breaks::rejoin(&text), warnings))
}

/// A file that is locked only against editing opens with the empty password, which the library tries.
fn open(bytes: Vec<u8>) -> Result<Pdf> {
    match Pdf::new(bytes) {
        Ok(pdf) => Ok(pdf),
        Err(LoadPdfError::Decryption(_)) => {
            bail!("an encrypted PDF; save a copy without the password")
        }
        Err(LoadPdfError::Invalid) => bail!(DAMAGED),
    }
}

/// What may hold text that could not be read.
#[derive(Default)]
struct Losses {
    is_cut_short: bool,
    damaged_pages: Vec<String>,
    missing_pages: usize,
    picture_pages: usize,
}

impl Losses {
    fn warnings(&self, collector: &GlyphCollector) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.is_cut_short {
            warnings.push(
                "it is cut short, so some of its text may be missing; download it again".into(),
            );
        } else if !self.damaged_pages.is_empty() {
            warnings.push(format!(
                "these pages could not be read in full: {}",
                Examples::from_iter(&self.damaged_pages)
            ));
        }
        if self.missing_pages > 0 && !self.is_cut_short {
            let pages = counted(self.missing_pages, "page");
            warnings.push(format!("it is damaged: {pages} could not be found"));
        }
        if self.picture_pages > 0 {
            let pages = counted(self.picture_pages, "page");
            warnings.push(format!(
                "it has {pages} of pictures without text; a scan needs OCR first"
            ));
        }
        if collector.unknown_glyphs * UNKNOWN_GLYPHS_ONE_IN > collector.glyphs {
            let percent = 100 * collector.unknown_glyphs / collector.glyphs.max(1);
            warnings.push(format!(
                "{percent}% of the text is in fonts that do not say which letters they draw, and was left out; \
                 OCR can recover it"
            ));
        }
        warnings
    }
}
