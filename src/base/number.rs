//! Numbers as people read them.

/// At least three significant digits, since L1 scores are tiny and raw ones large.
pub fn readable(value: f64) -> String {
    let decimals = match value.abs() {
        0.0 => return "0".into(),
        size if !(0.000_099_95..1e7).contains(&size) => return format!("{value:.2e}"),
        ..0.000_999_5 => 6,
        ..0.009_995 => 5,
        ..0.099_95 => 4,
        ..9.999_5 => 3,
        ..99.995 => 2,
        ..999.95 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}")
}

/// A whole number with commas between its thousands.
pub fn grouped(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}

/// The room that a written number's point and decimals take, by which a column lines up.
pub fn fraction_width(number: &str) -> usize {
    number.find('.').map_or(0, |point| number.len() - point)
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
}
