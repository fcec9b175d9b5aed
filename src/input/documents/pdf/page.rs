//! Sorts a page's glyphs into lines, and its lines into paragraphs.

use hayro_interpret::kurbo::{Point, Vec2};

use super::line::{Letter, Line};

/// Superscripts rise by up to 0.45 em, and the next line is at least a whole em away.
const SAME_LINE: f64 = 0.6;
/// The cosine of about 18°. Text that turns by more is another line.
const SAME_DIRECTION: f64 = 0.95;
/// Space between paragraphs adds a third of a line or more, and lines within one differ by much less.
const PARAGRAPH_SPACING: f64 = 1.25;
/// The first line of a paragraph is indented by one to three ems. A shift outside this range has another cause.
const INDENT: std::ops::Range<f64> = 0.8..4.0;
/// Double spacing of a font with generous leading. Lines further apart are never one paragraph.
const WIDEST_SPACING: f64 = 2.8;

/// Where a glyph stands, in the page's units.
#[derive(Clone, Copy)]
pub struct GlyphPlacement {
    pub origin: Point,
    /// The way that its line runs, of length 1.
    pub direction: Vec2,
    pub width: f64,
    /// The size of its font.
    pub em: f64,
}

#[derive(Default)]
pub struct Page {
    lines: Vec<PlacedLine>,
    pub has_picture: bool,
}

struct PlacedLine {
    /// The line's first glyph, which the others are measured from.
    first: GlyphPlacement,
    /// The largest font on it.
    em: f64,
    line: Line,
}

impl PlacedLine {
    fn holds(&self, glyph: &GlyphPlacement) -> bool {
        let rise = self.first.direction.cross(glyph.origin - self.first.origin);
        self.first.direction.dot(glyph.direction) > SAME_DIRECTION
            && rise.abs() < SAME_LINE * self.em.max(glyph.em)
    }

    /// How many ems this line stands below another. It is negative at the top of a new column.
    fn spacing_from(&self, above: &Self) -> f64 {
        (self.first.origin - above.first.origin).cross(above.first.direction) / self.em
    }

    fn follows_closely(&self, above: &Self, usual_spacing: f64) -> bool {
        (0.0..usual_spacing * PARAGRAPH_SPACING).contains(&self.spacing_from(above))
    }

    fn indent_from(&self, other: &Self) -> f64 {
        other
            .first
            .direction
            .dot(self.first.origin - other.first.origin)
            / self.em
    }
}

impl Page {
    pub fn is_only_pictures(&self) -> bool {
        self.has_picture && self.lines.is_empty()
    }

    pub fn add(&mut self, text: &str, glyph: GlyphPlacement) {
        if !self.lines.last().is_some_and(|line| line.holds(&glyph)) {
            self.lines.push(PlacedLine {
                first: glyph,
                em: glyph.em,
                line: Line::default(),
            });
        }
        let Some(placed) = self.lines.last_mut() else {
            return;
        };
        let offset = glyph.origin - placed.first.origin;
        let start = placed.first.direction.dot(offset);
        let letter = Letter {
            start,
            end: start + glyph.width,
            rise: placed.first.direction.cross(offset),
            em: glyph.em,
        };
        placed.em = placed.em.max(glyph.em);
        placed.line.add(text, letter);
    }

    /// Appends the lines, with a blank one after each paragraph.
    pub fn write_to(mut self, text: &mut String) {
        self.lines.retain(|placed| !placed.line.is_blank());
        let usual_spacing = self.usual_spacing();
        for index in 0..self.lines.len() {
            self.lines[index].line.write_to(text);
            text.push('\n');
            if self.ends_paragraph(index, usual_spacing) {
                text.push('\n');
            }
        }
    }

    fn ends_paragraph(&self, index: usize, usual_spacing: f64) -> bool {
        let line = &self.lines[index];
        let below = self.lines.get(index + 1);
        let Some(next) = below.filter(|next| next.spacing_from(line) >= 0.0) else {
            return !self.may_end_inside_word(index, usual_spacing);
        };
        let is_close = next.follows_closely(line, usual_spacing);
        // The second line of a list item is indented too, but the line after it does not go back.
        let goes_back = self
            .lines
            .get(index + 2)
            .is_some_and(|after| INDENT.contains(&next.indent_from(after)));
        let is_indented = INDENT.contains(&next.indent_from(line)) && goes_back;
        !is_close || is_indented
    }

    /// Whether the last line of a page or a column is a full line of Chinese or Japanese that no punctuation closes.
    fn may_end_inside_word(&self, index: usize, usual_spacing: f64) -> bool {
        /// In ems. The lines of a list or a label are shorter, and may be equally long by chance.
        const SHORTEST_FULL_LINE: f64 = 8.0;
        let [.., above, last] = &self.lines[..=index] else {
            return false;
        };
        let ems = last.line.length() / last.em;
        let overhang = last.indent_from(above) + ems - above.line.length() / last.em;
        last.line.ends_unspaced()
            && last.follows_closely(above, usual_spacing)
            && ems >= SHORTEST_FULL_LINE
            && overhang.abs() < 1.5
    }

    /// The distance between the lines of a paragraph. It is taken from the closer part of all distances, since on a
    /// page of short paragraphs the median is the distance between them.
    fn usual_spacing(&self) -> f64 {
        let spacings = self
            .lines
            .array_windows()
            .map(|[above, below]| below.spacing_from(above));
        let mut spacings: Vec<f64> = spacings
            .filter(|spacing| (1.0..WIDEST_SPACING).contains(spacing))
            .collect();
        spacings.sort_by(f64::total_cmp);
        spacings.get(spacings.len() / 4).copied().unwrap_or(1.0)
    }
}
