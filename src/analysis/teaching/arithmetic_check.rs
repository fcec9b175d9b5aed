//! For tests: recomputes printed arithmetic from its characters alone, with none of the code that printed it.
//!
//! A number with decimals was rounded, so it stands for a range. An equation holds if the ranges of its sides meet.

/// All the values that a printed expression may stand for.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    low: f64,
    high: f64,
}

impl Range {
    fn exactly(value: f64) -> Self {
        Self {
            low: value,
            high: value,
        }
    }

    fn spanning(values: &[f64]) -> Self {
        Self {
            low: values.iter().copied().fold(f64::INFINITY, f64::min),
            high: values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        }
    }

    /// For a function that only rises or only falls.
    fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self::spanning(&[function(self.low), function(self.high)])
    }

    fn combine(self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        Self::spanning(&[
            operation(self.low, other.low),
            operation(self.low, other.high),
            operation(self.high, other.low),
            operation(self.high, other.high),
        ])
    }

    fn squared(self) -> Self {
        let nearest_zero = 0_f64.clamp(self.low, self.high);
        Self::spanning(&[self.low, self.high, nearest_zero].map(|value| value * value))
    }

    fn meets(self, other: Self) -> bool {
        let slack = 1e-9 * (1.0 + self.high.abs().min(1e12));
        self.low <= other.high + slack && other.low <= self.high + slack
    }

    /// Whether a true value may have been printed as this.
    pub fn holds(self, value: f64) -> bool {
        self.meets(Self::exactly(value))
    }
}

/// The value of an expression, or nothing if it has a symbol or a word in it.
pub fn evaluate(expression: &str) -> Option<Range> {
    let mut parser = Parser { rest: expression };
    let value = parser.sum()?;
    parser.rest.trim().is_empty().then_some(value)
}

/// Checks each `a = b = c` in a text, which `; ` separates, and returns how many equals signs it could check.
#[track_caller]
pub fn check_equations(text: &str) -> usize {
    let mut checked = 0;
    for equation in text.split("; ") {
        let mut earlier: Option<Range> = None;
        for side in equation.split(" = ").skip(1) {
            let Some(value) = evaluate(side) else {
                let is_all_numbers = !side.contains(char::is_alphabetic);
                assert!(!is_all_numbers, "cannot read {side} in: {text}");
                continue;
            };
            if let Some(earlier) = earlier {
                assert!(
                    earlier.meets(value),
                    "{earlier:?} is not {value:?} in: {text}"
                );
                checked += 1;
            }
            earlier = Some(value);
        }
    }
    checked
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(token);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn sum(&mut self) -> Option<Range> {
        let mut total = self.product()?;
        loop {
            if self.take("+") {
                total = total.combine(self.product()?, |left, right| left + right);
            } else if self.take("−") {
                total = total.combine(self.product()?, |left, right| left - right);
            } else {
                return Some(total);
            }
        }
    }

    fn product(&mut self) -> Option<Range> {
        let mut total = self.power()?;
        loop {
            // A bracket that touches a number multiplies it, as in BM25's 1.2(…).
            if self.rest.starts_with('(') || self.take("×") {
                total = total.combine(self.power()?, |left, right| left * right);
            } else if self.take("/") || self.take("÷") {
                total = total.combine(self.power()?, |left, right| left / right);
            } else if self.rest.starts_with(" (") {
                // A remark such as "(12 more)".
                self.rest = self.rest.split_once(" more)")?.1;
            } else {
                return Some(total);
            }
        }
    }

    fn power(&mut self) -> Option<Range> {
        let base = self.factor()?;
        Some(if self.take("²") {
            base.squared()
        } else {
            base
        })
    }

    fn factor(&mut self) -> Option<Range> {
        type Function = fn(f64) -> f64;
        let functions: [(&str, Function); 5] = [
            ("√", |value| value.max(0.0).sqrt()),
            ("ln", f64::ln),
            ("log10", f64::log10),
            ("log2", f64::log2),
            ("arccos", |value| value.clamp(-1.0, 1.0).acos().to_degrees()),
        ];
        for (name, function) in functions {
            if self.take(name) {
                return Some(self.factor()?.map(function));
            }
        }
        if self.take("max(0,") {
            let value = self.sum()?;
            return self.take(")").then(|| value.map(|value| value.max(0.0)));
        }
        if self.take("(") {
            let value = self.sum()?;
            return self.take(")").then_some(value);
        }
        self.number()
    }

    fn number(&mut self) -> Option<Range> {
        let rest = self.rest.trim_start();
        let is_part = |character: char| character.is_ascii_digit() || ".e-".contains(character);
        let (text, rest) = rest.split_at(
            rest.find(|character| !is_part(character))
                .unwrap_or(rest.len()),
        );
        let value: f64 = text.parse().ok()?;
        self.rest = rest.strip_prefix('°').unwrap_or(rest);
        let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let rounding = match digits.split_once('.') {
            Some((_, decimals)) => {
                // A constant such as 0.5 is exact, and whatever is rounded keeps at least three digits.
                let is_constant =
                    digits.trim_start_matches(['-', '0']).len() < 4 && decimals.len() < 3;
                let last_digit = 10_f64.powi(exponent.parse::<i32>().ok()? - decimals.len() as i32);
                if is_constant {
                    0.0005
                } else {
                    last_digit / 2.0
                }
            }
            // From a thousand up, any number is printed without decimals.
            None if value.abs() >= 1000.0 => 0.5,
            None => 0.0,
        };
        Some(Range::spanning(&[value - rounding, value + rounding]))
    }
}

#[test]
fn true_arithmetic_passes() {
    assert_eq!(
        check_equations("TF = c/L = 3/11 = 0.273; x = 1 + ln 3 = 2.099"),
        2
    );
    assert_eq!(check_equations("x = √((-3)² + 16 (4 more)) = 5"), 1);
    assert_eq!(check_equations("x = 2/(2+1.2(1−0.75+0.75×8/4)) = 0.488"), 1);
}

#[test]
#[should_panic(expected = "is not")]
fn a_wrong_last_digit_fails() {
    check_equations("TF = 3/11 = 0.274");
}
