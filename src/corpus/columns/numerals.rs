//! Equality of numbers in a column: when two spellings of one size are one value, and when they are two.

use super::numbers::DecimalMark;
use super::reading::Numbers;

/// 2⁵³. From here on an f64 cannot tell neighbouring whole numbers apart, such as the ids of two tweets.
pub const FIRST_INEXACT: f64 = 9_007_199_254_740_992.0;

/// What the numbers of a column are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numerals {
    /// Only their size matters, so `4.5` is `4.50`.
    Quantities,
    /// `1.1` and `1.10` are two, as versions or the sections of a book are.
    Versions,
    /// Every digit matters, as in postcodes and long ids.
    Codes,
}

impl Numerals {
    /// `spellings` are by code, as the numbers are.
    pub fn of<'a>(spellings: impl Iterator<Item = &'a str>, numbers: &Numbers) -> Self {
        // Prices pad their decimals with zeros to one length. A last zero beside a shorter fraction is no padding.
        let mut shortest = usize::MAX;
        let mut longest_with_zero = 0;
        for (spelling, number) in spellings.zip(&numbers.values) {
            let Some(number) = number else { continue };
            let has_leading_zero = matches!(spelling.as_bytes(), [b'0', b'0'..=b'9', ..]);
            if has_leading_zero || number.abs() >= FIRST_INEXACT {
                return Self::Codes;
            }
            if let Some(fraction) =
                fraction(spelling).filter(|_| numbers.mark == DecimalMark::Point)
            {
                shortest = shortest.min(fraction.len());
                if fraction.ends_with('0') && number.fract() != 0.0 {
                    longest_with_zero = longest_with_zero.max(fraction.len());
                }
            }
        }
        if longest_with_zero > shortest {
            Self::Versions
        } else {
            Self::Quantities
        }
    }

    /// Whether all spellings of this number are one value.
    pub fn ignores_spelling_of(self, number: f64) -> bool {
        match self {
            Self::Quantities => true,
            Self::Versions => number.fract() == 0.0,
            Self::Codes => false,
        }
    }
}

/// The digits after the point, if the spelling has nothing but digits around it.
fn fraction(spelling: &str) -> Option<&str> {
    let (whole, fraction) = spelling.split_once('.')?;
    let mut others = whole.bytes().chain(fraction.bytes());
    others.all(|byte| byte.is_ascii_digit()).then_some(fraction)
}
