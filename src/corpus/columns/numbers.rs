//! The number parser. It reads `1,234.5`, `1.234,5`, `1 234,5`, `−3`, `$12` and `40%`.

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

/// What stands between the whole part of a number and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

/// What separates thousands whichever the decimal mark is.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const MINUS_SIGNS: [char; 2] = ['-', '−'];

impl DecimalMark {
    /// The mark that separates thousands where this one starts the fraction.
    pub fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }

    fn character(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

/// Reads a number that stands alone, with no column to settle its decimal mark. `1,234` is then over a thousand.
pub fn parse_any(text: &str) -> Option<f64> {
    parse_preferring(text, DecimalMark::Point)
}

/// Whether a character may stand before or after a number without changing it: a percent sign or any currency's.
pub fn is_unit_sign(character: char) -> bool {
    let category = || CodePointMapData::<GeneralCategory>::new().get(character);
    matches!(character, '%' | '$')
        || (!character.is_ascii() && category() == GeneralCategory::CurrencySymbol)
}

/// Reads a number with this decimal mark if it can, and otherwise with the other. The result is finite.
pub fn parse_preferring(text: &str, mark: DecimalMark) -> Option<f64> {
    parse(text, mark).or_else(|| parse(text, mark.other()))
}

/// Whether the decimal mark changes a number, as it does `1,234`.
pub fn is_ambiguous(text: &str) -> bool {
    match (
        parse(text, DecimalMark::Point),
        parse(text, DecimalMark::Comma),
    ) {
        (Some(with_point), Some(with_comma)) => with_point != with_comma,
        _ => false,
    }
}

/// Reads a number that is written with this decimal mark. The result is finite.
pub fn parse(text: &str, mark: DecimalMark) -> Option<f64> {
    let text = without_units(text);
    // Accountants put a negative number in brackets, or its minus after it.
    let bracketed = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let signed = text
        .strip_prefix(MINUS_SIGNS)
        .or_else(|| text.strip_suffix(MINUS_SIGNS));
    match bracketed.or(signed) {
        // Subtracting from zero keeps "-0" from becoming a second zero.
        Some(size) => Some(0.0 - unsigned(without_units(size), mark)?),
        None => unsigned(without_units(text.strip_prefix('+').unwrap_or(text)), mark),
    }
}

fn without_units(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || is_unit_sign(character))
}

fn unsigned(text: &str, mark: DecimalMark) -> Option<f64> {
    let (digits, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let (whole, fraction) = digits.split_once(mark.character()).unwrap_or((digits, ""));
    if !is_digits(fraction) {
        return None;
    }
    let number: f64 = if is_digits(whole) && !digits.contains(',') {
        text.parse().ok()?
    } else {
        let whole = without_thousands(whole, mark.other().character())?;
        format!("{whole}.{fraction}{exponent}").parse().ok()?
    };
    number.is_finite().then_some(number)
}

/// The digits of a whole number, provided that any separators stand where those of thousands do.
fn without_thousands(whole: &str, separator: char) -> Option<String> {
    let groups: Vec<&str> = whole
        .split(|character| character == separator || SPACERS.contains(&character))
        .collect();
    let is_well_grouped = match groups[..] {
        [first, ref middle @ .., last] => {
            // In India the groups before the last have two digits, as in 12,34,567.
            let all_have = |length: usize| middle.iter().all(|group| group.len() == length);
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && (all_have(3) || all_have(2))
                && last.len() == 3
        }
        _ => true,
    };
    let digits = groups.concat();
    (is_well_grouped && is_digits(&digits)).then_some(digits)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        let cases = [
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("1\u{a0}234,5", 1234.5),
            ("1'234.5", 1234.5),
            ("12,34,567", 1_234_567.0),
            ("4,5", 4.5),
            ("0,125", 0.125),
            (".5", 0.5),
            ("−3", -3.0),
            ("(12.5)", -12.5),
            ("-$12", -12.0),
            ("3,5-", -3.5),
            ("12,50 €", 12.5),
            ("₩1,200", 1200.0),
            ("+40%", 40.0),
            ("1,5E+3", 1500.0),
            ("007", 7.0),
        ];
        for (text, number) in cases {
            assert_eq!(parse_preferring(text, Point), Some(number), "{text}");
        }
    }

    #[test]
    fn other_text_is_no_number() {
        let cases = [
            "",
            "-",
            ".",
            ",",
            "$",
            "e5",
            "1e",
            "inf",
            "NaN",
            "1e999",
            "1.2.3",
            "1,2,3",
            "12 34",
            "--1",
            "2024-03",
            "01.03.2024",
        ];
        for text in cases {
            assert_eq!(parse_preferring(text, Point), None, "{text}");
        }
    }

    #[test]
    fn three_digits_after_a_mark_are_ambiguous() {
        assert!(is_ambiguous("1,234"));
        assert!(!is_ambiguous("0,234"));
        assert_eq!(parse("1.234", Comma), Some(1234.0));
        assert_eq!(parse("1,234", Comma), Some(1.234));
    }
}
