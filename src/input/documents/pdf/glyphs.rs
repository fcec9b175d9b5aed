//! Receives what a page draws, and keeps the text and the place of each glyph.

use hayro_interpret::font::{Glyph, GlyphRun, PositionedGlyph};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::hayro_syntax::object::{self, Dict};
use hayro_interpret::kurbo::{Affine, BezPath, Point, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask,
};

use super::page::{GlyphPlacement, Page};
use super::strings;

/// Glyphs are measured in thousandths of the font's size.
const UNITS_PER_EM: f64 = 1000.0;
/// Letters are about half an em wide, which gives the size of a font that does not state it.
const EMS_PER_LETTER: f64 = 0.5;
/// A run that is drawn again within this many ems is an outline, a shadow or imitated bold.
const OVERPRINT: f64 = 0.1;

#[derive(Default)]
pub struct GlyphCollector {
    /// How many glyphs all pages drew, and how many of them stand for no known character.
    pub glyphs: usize,
    pub unknown_glyphs: usize,
    page: Page,
    last_run_origin: Point,
    last_run_codes: Vec<u32>,
    marked_depth: usize,
    replacement: Option<Replacement>,
}

/// The `ActualText` that a file gives for the glyphs of a marked stretch, such as a ligature or an Indic syllable.
struct Replacement {
    depth: usize,
    /// The first glyph takes it all, and leaves it empty for the others.
    text: String,
}

impl GlyphCollector {
    /// The page drawn since the last call.
    pub fn take_page(&mut self) -> Page {
        self.last_run_codes.clear();
        self.marked_depth = 0;
        self.replacement = None;
        std::mem::take(&mut self.page)
    }

    fn repeats_last_run(&mut self, glyphs: &[PositionedGlyph<'_>], origin: Point, em: f64) -> bool {
        let codes = || glyphs.iter().map(|glyph| glyph.char_code());
        let repeats = origin.distance(self.last_run_origin) < OVERPRINT * em
            && codes().eq(self.last_run_codes.iter().copied());
        self.last_run_origin = origin;
        self.last_run_codes.clear();
        self.last_run_codes.extend(codes());
        repeats
    }

    fn add(&mut self, glyph: &Glyph<'_>, placement: GlyphPlacement) {
        self.glyphs += 1;
        if let Some(replacement) = &mut self.replacement {
            self.page
                .add(&std::mem::take(&mut replacement.text), placement);
            return;
        }
        match glyph.as_unicode().or_else(|| bitmap_letter(glyph)) {
            Some(BfString::Char(letter)) => {
                self.page.add(letter.encode_utf8(&mut [0; 4]), placement)
            }
            Some(BfString::String(letters)) => self.page.add(&letters, placement),
            None => self.unknown_glyphs += 1,
        }
    }
}

/// The bitmap fonts of older TeX files name no letters, but are numbered as ASCII is, with ligatures in the gaps.
fn bitmap_letter(glyph: &Glyph<'_>) -> Option<BfString> {
    let Glyph::Type3(glyph) = glyph else {
        return None;
    };
    // TeX's encodings OT1 and T1 hold the same five ligatures, from 11 and from 27.
    let letter = match u8::try_from(glyph.char_code()).ok()? {
        11 | 27 => 'ﬀ',
        12 | 28 => 'ﬁ',
        13 | 29 => 'ﬂ',
        14 | 30 => 'ﬃ',
        15 | 31 => 'ﬄ',
        code => char::from(code),
    };
    Some(BfString::Char(letter))
}

/// How far a glyph moves the pen, in ems.
fn advance(glyph: &Glyph<'_>) -> f64 {
    let width = match glyph {
        Glyph::Outline(glyph) => glyph.advance_width(),
        Glyph::Type3(glyph) => glyph.advance_width(),
    };
    width.map_or(EMS_PER_LETTER, |width| f64::from(width) / UNITS_PER_EM)
}

/// The directions and sizes on the page that all glyphs of a run share.
struct RunShape {
    /// Of length 1.
    direction: Vec2,
    /// The length on the page of an advance of one em.
    advance_scale: f64,
    em: f64,
    is_vertical: bool,
}

impl RunShape {
    fn of(run: &GlyphRun<'_, '_>, first: &PositionedGlyph<'_>, to_page: Affine) -> Self {
        let [right_x, right_y, up_x, up_y, ..] = (to_page * first.transform()).as_coeffs();
        let right = Vec2::new(right_x, right_y) * UNITS_PER_EM;
        let up = Vec2::new(up_x, up_y) * UNITS_PER_EM;
        let is_vertical = run.writing_mode() == WritingMode::Vertical;
        let is_type3 = matches!(**first, Glyph::Type3(_));
        // Where a font is not in the file, each glyph of its stand-in is stretched by a factor of its own, which says
        // nothing about the advance. Only a stretch that several different glyphs share belongs to the text.
        let stretch = |glyph: &PositionedGlyph<'_>| glyph.transform().determinant();
        let other = run
            .glyphs()
            .iter()
            .find(|glyph| advance(glyph) != advance(first));
        let is_shared = is_type3 || other.is_some_and(|other| stretch(other) == stretch(first));
        let advance_scale = if is_shared {
            right.length()
        } else {
            up.length()
        };
        let em = if is_type3 {
            // Such a font chooses its own units, so its nominal size means nothing.
            let total: f64 = run.glyphs().iter().map(|glyph| advance(glyph).abs()).sum();
            advance_scale * total / run.glyphs().len() as f64 / EMS_PER_LETTER
        } else {
            up.length()
        };
        Self {
            direction: if is_vertical {
                -up.normalize()
            } else {
                right.normalize()
            },
            advance_scale,
            em,
            is_vertical,
        }
    }
}

impl Device<'_> for GlyphCollector {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        let Some(first) = run.glyphs().first() else {
            return;
        };
        let origin =
            |glyph: &PositionedGlyph<'_>| props.transform * (glyph.transform() * Point::ZERO);
        let shape = RunShape::of(run, first, props.transform);
        if self.repeats_last_run(run.glyphs(), origin(first), shape.em) {
            return;
        }
        for glyph in run.glyphs() {
            let ems = if shape.is_vertical {
                1.0
            } else {
                advance(glyph)
            };
            let placement = GlyphPlacement {
                origin: origin(glyph),
                direction: shape.direction,
                width: ems * shape.advance_scale,
                em: shape.em,
            };
            self.add(glyph, placement);
        }
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        self.marked_depth += 1;
        let actual_text =
            properties.and_then(|properties| properties.get::<object::String<'_>>(b"ActualText"));
        if let Some(text) = actual_text
            && self.replacement.is_none()
        {
            self.replacement = Some(Replacement {
                depth: self.marked_depth,
                text: strings::decode(text.as_bytes()),
            });
        }
    }

    fn end_marked_content(&mut self) {
        self.replacement
            .take_if(|replacement| replacement.depth == self.marked_depth);
        self.marked_depth = self.marked_depth.saturating_sub(1);
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}

    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {
        self.page.has_picture = true;
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn pop_clip(&mut self) {}

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'_>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn pop_transparency_group(&mut self) {}
}
