//! Numbers as people read them.

use std::fmt::Write as _;

/// At least three significant digits, since L1 scores are tiny and raw ones large.
pub fn readable(value: f64) -> String {
    let mut text = String::new();
    push_readable(value, &mut text);
    text
}

/// Appends [`readable`].
pub fn push_readable(value: f64, out: &mut String) {
    // Each bound is the least number that rounds up into the next range.
    // Each bound is the point from which rounding carries into the next power of ten: 0.09995 shows as 0.100.
    let decimals = match value.abs() {
        0.0 => return out.push('0'),
        size if !(0.000_099_95..1e7).contains(&size) => {
            let _ = write!(out, "{value:.2e}");
            return;
        }
        ..0.000_999_5 => 6,
        ..0.009_995 => 5,
        ..0.099_95 => 4,
        ..9.999_5 => 3,
        ..99.995 => 2,
        ..999.95 => 1,
        _ => 0,
    };
    push_rounded(value, decimals, out);
}

/// Appends what `{value:.decimals$}` would. Whole numbers print several times as fast, and a table may have millions.
fn push_rounded(value: f64, decimals: usize, out: &mut String) {
    let scale = 10_u64.pow(decimals as u32);
    let scaled = value.abs() * scale as f64;
    let units = (scaled + 0.5) as u64;
    // Near a half, the rounding in the multiplication could tip the last digit.
    if (units as f64 - scaled).abs() > 0.499_999 {
        let _ = write!(out, "{value:.decimals$}");
        return;
    }
    if value < 0.0 {
        out.push('-');
    }
    out.push_str(itoa::Buffer::new().format(units / scale));
    if decimals > 0 {
        out.push('.');
        // The scale's leading 1 keeps the zeros that start the decimals.
        out.push_str(&itoa::Buffer::new().format(scale + units % scale)[1..]);
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(count: u64) -> String {
    let mut text = String::new();
    push_grouped(count, &mut text);
    text
}

/// Appends [`grouped`].
pub fn push_grouped(count: u64, out: &mut String) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(count);
    for (position, digit) in digits.char_indices() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
}

/// The room that a written number's point and decimals take, by which a column lines up.
pub fn fraction_width(number: &str) -> usize {
    number
        .bytes()
        .position(|byte| byte == b'.')
        .map_or(0, |point| number.len() - point)
}

/// A count with its noun, as in `1 term` and `2,310 terms`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// A share of 1 in per cent.
pub fn percent(share: f64) -> String {
    // From 0.95% a share rounds to a whole per cent, and from 0.05% to a tenth of one.
    match share.abs() {
        0.0 | 0.0095.. => format!("{:.0}%", share * 100.0),
        0.0005.. => format!("{:.1}%", share * 100.0),
        _ => "<0.1%".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_digits_survive_at_every_size() {
        let shown = [
            0.0,
            0.5671,
            0.09996,
            0.012345,
            0.000_012_345,
            -1.6413,
            41.266,
            9999.6,
            3.21e9,
        ]
        .map(readable);
        assert_eq!(
            shown,
            [
                "0", "0.567", "0.100", "0.0123", "1.23e-5", "-1.641", "41.27", "10000", "3.21e9"
            ]
        );
        assert_eq!(counted(1_002_003_u64, "term"), "1,002,003 terms");
    }

    #[test]
    fn the_quick_rounding_is_that_of_the_standard_library() {
        for step in 1..20_000 {
            let value = f64::from(step) / -2000.0;
            let mut text = String::new();
            push_rounded(value * 1.1, 4, &mut text);
            push_rounded(value, 3, &mut text);
            assert_eq!(text, format!("{:.4}{value:.3}", value * 1.1));
        }
    }
}
