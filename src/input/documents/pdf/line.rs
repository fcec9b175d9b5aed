//! Makes words of the glyphs on one line. A PDF need not hold spaces, so they are read from the gaps.

use std::ops::Range;

use icu_normalizer::ComposingNormalizerBorrowed;

/// In ems. Kerning opens a word by less than 0.1, and the tightest justified line has spaces of about 0.17.
const WORD_GAP: f64 = 0.13;
/// In ems. Ghostscript kerns by drawing a space and taking nearly all of its width back.
const NARROWEST_SPACE: f64 = 0.08;
/// In ems. The widest tracking that is told apart from spaces between words of one letter.
const WIDEST_TRACKING: f64 = 0.22;
/// In ems. Chinese and Japanese are justified between any two characters, so only a gap wider than one parts them.
const UNSPACED_GAP: f64 = 1.05;
/// In ems. Superscripts rise by 0.3 or more.
const SUPERSCRIPT_RISE: f64 = 0.2;

/// Where a glyph stands, measured from the line's first one.
#[derive(Clone, Copy)]
pub struct Letter {
    pub start: f64,
    pub end: f64,
    pub rise: f64,
    pub em: f64,
}

struct Glyph {
    place: Letter,
    /// Its characters in [`Line::characters`].
    span: Range<usize>,
}

#[derive(Default)]
pub struct Line {
    characters: String,
    glyphs: Vec<Glyph>,
}

impl Line {
    pub fn add(&mut self, text: &str, place: Letter) {
        let start = self.characters.len();
        for character in text.chars() {
            if is_presentation_form(character) {
                let plain =
                    ComposingNormalizerBorrowed::new_nfkc().normalize_iter([character].into_iter());
                self.characters.extend(plain);
            } else if character.is_control() {
                self.characters.push(' ');
            } else {
                self.characters.push(character);
            }
        }
        let span = start..self.characters.len();
        self.glyphs.push(Glyph { place, span });
    }

    pub fn is_blank(&self) -> bool {
        self.characters.trim_start().is_empty()
    }

    /// From the start of the first glyph to the end of the last.
    pub fn length(&self) -> f64 {
        self.glyphs.last().map_or(0.0, |glyph| glyph.place.end)
    }

    pub fn ends_unspaced(&self) -> bool {
        self.characters.ends_with(is_chinese_or_japanese)
    }

    pub fn write_to(&mut self, text: &mut String) {
        let has_right_to_left = self.characters.chars().any(is_right_to_left);
        if has_right_to_left {
            // Programs draw such text from either end, so only its place tells the order.
            self.glyphs
                .sort_by(|a, b| a.place.start.total_cmp(&b.place.start));
        }
        let mut pieces = self.pieces();
        if has_right_to_left {
            put_in_reading_order(&mut pieces);
        }
        if self.characters.is_ascii() {
            text.extend(pieces);
        } else {
            let characters = pieces.into_iter().flat_map(str::chars);
            text.extend(ComposingNormalizerBorrowed::new_nfc().normalize_iter(characters));
        }
    }

    fn text(&self, glyph: &Glyph) -> &str {
        &self.characters[glyph.span.clone()]
    }

    /// The text of each glyph, with spaces between words, and each loose accent after its letter.
    fn pieces(&self) -> Vec<&str> {
        let word_gap = WORD_GAP + self.tracking();
        let mut pieces = Vec::with_capacity(2 * self.glyphs.len());
        let mut previous: Option<&Glyph> = None;
        let mut drawn_space: Option<&Glyph> = None;
        let mut waiting_accent = None;
        for (index, glyph) in self.glyphs.iter().enumerate() {
            let text = self.text(glyph);
            if text.starts_with(char::is_whitespace) && text.trim_start().is_empty() {
                drawn_space.get_or_insert(glyph);
                continue;
            }
            if let Some(accent) = combining_accent(text) {
                if self
                    .glyphs
                    .get(index + 1)
                    .is_some_and(|next| stands_over(glyph, next))
                {
                    waiting_accent = Some(accent);
                    continue;
                }
                if previous.is_some_and(|previous| stands_over(glyph, previous)) {
                    pieces.push(accent);
                    continue;
                }
            }
            let has_space = drawn_space.take().is_some_and(|space| {
                glyph.place.start - space.place.start > NARROWEST_SPACE * space.place.em
            });
            if previous
                .is_some_and(|previous| has_space || self.are_apart(previous, glyph, word_gap))
            {
                pieces.push(" ");
            }
            // TeX takes the dot off an i to put an accent on it.
            pieces.push(if text == "ı" && waiting_accent.is_some() {
                "i"
            } else {
                text
            });
            pieces.extend(waiting_accent.take());
            // A combining mark has no width, and the next letter follows the one that carries it.
            if glyph.place.end != glyph.place.start || previous.is_none() {
                previous = Some(glyph);
            }
        }
        pieces
    }

    fn are_apart(&self, left: &Glyph, right: &Glyph, word_gap: f64) -> bool {
        let em = left.place.em.max(right.place.em);
        let gap = (right.place.start - left.place.end) / em;
        let jumps_back = right.place.end < left.place.start - em;
        let rise = (right.place.rise - left.place.rise) / em;
        let is_number = |glyph| self.text(glyph).starts_with(char::is_numeric);
        let starts_footnote_mark = rise > SUPERSCRIPT_RISE && is_number(right);
        let ends_footnote_mark = -rise > SUPERSCRIPT_RISE && is_number(left);
        let is_unspaced = |glyph| self.text(glyph).starts_with(is_chinese_or_japanese);
        let is_justified = || gap < UNSPACED_GAP && is_unspaced(left) && is_unspaced(right);
        (gap > word_gap && !is_justified())
            || jumps_back
            || starts_footnote_mark
            || ends_footnote_mark
    }

    /// The ems by which all letters are spread out, as in some headings.
    fn tracking(&self) -> f64 {
        let gaps = self
            .glyphs
            .array_windows()
            .map(|[left, right]| (right.place.start - left.place.end) / left.place.em);
        let narrowest = gaps.fold(f64::INFINITY, f64::min);
        let has_spaces = self.characters.trim().contains(' ');
        // Where spaces are drawn, gaps need not tell the words apart, and any tracking up to an em can be allowed for.
        let widest = if has_spaces { 1.0 } else { WIDEST_TRACKING };
        if (0.0..widest).contains(&narrowest) {
            narrowest
        } else {
            0.0
        }
    }
}

/// Ideographs and kana, with their marks of repetition and length. A line may end after any of them.
pub fn is_chinese_or_japanese(character: char) -> bool {
    matches!(
        character,
        '\u{3005}'..='\u{3007}'
            | '\u{3041}'..='\u{30ff}'
            | '\u{3400}'..='\u{9fff}'
            | '\u{f900}'..='\u{faff}'
            | '\u{ff66}'..='\u{ff9f}'
            | '\u{20000}'..='\u{323af}'
    )
}

/// Ligatures, the joined shapes of Arabic letters, and the radicals that some programs name in place of ideographs.
fn is_presentation_form(character: char) -> bool {
    matches!(character, '\u{2f00}'..='\u{2fdf}' | '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// The blocks from Hebrew to Arabic Extended, without their digits.
fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}') && !character.is_numeric()
}

/// Turns a line from its order on the page, left to right, into the order in which it is read.
fn put_in_reading_order(pieces: &mut [&str]) {
    let runs_left = |piece: &&str| piece.starts_with(is_right_to_left);
    let runs_right = |piece: &&str| !runs_left(piece) && piece.starts_with(char::is_alphanumeric);
    let is_mostly_left = pieces.iter().filter(|piece| runs_left(piece)).count()
        >= pieces.iter().filter(|piece| runs_right(piece)).count();
    if is_mostly_left {
        pieces.reverse();
        reverse_stretches(pieces, runs_right, runs_left);
    } else {
        reverse_stretches(pieces, runs_left, runs_right);
    }
}

/// Reverses each stretch of one direction, with the spaces and punctuation inside it.
fn reverse_stretches(
    pieces: &mut [&str],
    belongs: impl Fn(&&str) -> bool,
    interrupts: impl Fn(&&str) -> bool,
) {
    for stretch in pieces.split_mut(interrupts) {
        if let Some(first) = stretch.iter().position(&belongs)
            && let Some(last) = stretch.iter().rposition(&belongs)
        {
            stretch[first..=last].reverse();
        }
    }
}

/// The combining form of an accent that is a glyph by itself, as TeX draws them.
fn combining_accent(text: &str) -> Option<&'static str> {
    Some(match text {
        "`" => "\u{300}",
        "´" => "\u{301}",
        "ˆ" | "^" => "\u{302}",
        "˜" | "~" => "\u{303}",
        "¯" => "\u{304}",
        "˘" => "\u{306}",
        "˙" => "\u{307}",
        "¨" => "\u{308}",
        "˚" => "\u{30a}",
        "˝" => "\u{30b}",
        "ˇ" => "\u{30c}",
        "¸" => "\u{327}",
        "˛" => "\u{328}",
        _ => return None,
    })
}

fn stands_over(accent: &Glyph, letter: &Glyph) -> bool {
    let middle = f64::midpoint(accent.place.start, accent.place.end);
    (letter.place.start..letter.place.end).contains(&middle)
}
