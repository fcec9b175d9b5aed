//! Arithmetic written out, so that a reader can repeat it.

use crate::base::number::readable;

/// One calculation: in symbols, with the numbers put in, and its result.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What is calculated.
    pub name: &'static str,
    /// In symbols.
    pub formula: String,
    /// With the numbers put in.
    pub working: String,
    pub value: f64,
}

impl Step {
    /// The formula, the working and the result, without any that only repeats the one before it.
    pub fn sides(&self) -> Vec<String> {
        let mut sides = vec![self.formula.clone(), self.working.clone()];
        if self.working.parse::<f64>().is_err() {
            sides.push(number(self.value));
        }
        sides.dedup();
        sides
    }

    /// The whole calculation on one line, as in `c/L = 1/4 = 0.250`.
    pub fn equation(&self) -> String {
        self.sides().join(" = ")
    }

    /// The same without the symbols, as in `1/4 = 0.250`.
    pub fn arithmetic(&self) -> String {
        let result = number(self.value);
        if self.working == result {
            result
        } else {
            format!("{} = {result}", self.working)
        }
    }
}

/// A number in a calculation. A whole one has no decimals, so that a count still looks like a count.
pub fn number(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e7 {
        // Adding 0 turns −0 into 0.
        (value + 0.0).to_string()
    } else {
        readable(value)
    }
}

/// A number that follows an operator or precedes a power, where a minus sign needs brackets.
pub fn operand(value: f64) -> String {
    if value < 0.0 {
        format!("({})", number(value))
    } else {
        number(value)
    }
}

#[derive(Clone, Debug)]
pub struct Addend {
    /// How it is calculated.
    pub working: String,
    /// What it adds.
    pub value: f64,
}

impl Addend {
    /// `left × right`
    pub fn product(left: f64, right: f64) -> Self {
        Self {
            working: format!("{}×{}", operand(left), operand(right)),
            value: left * right,
        }
    }

    /// `value²`
    pub fn square(value: f64) -> Self {
        Self {
            working: format!("{}²", operand(value)),
            value: value * value,
        }
    }
}

/// Writes out a sum. If it has more than `shown` parts, the largest come first and the others as one number.
pub fn sum(mut addends: Vec<Addend>, shown: usize) -> String {
    if addends.is_empty() {
        return "0".into();
    }
    let mut rest = Vec::new();
    if addends.len() > shown {
        addends.sort_by(|left, right| right.value.abs().total_cmp(&left.value.abs()));
        rest = addends.split_off(shown);
    }
    let mut parts: Vec<String> = addends.into_iter().map(|addend| addend.working).collect();
    if !rest.is_empty() {
        let total: f64 = rest.iter().map(|addend| addend.value).sum();
        parts.push(format!("{} ({} more)", operand(total), rest.len()));
    }
    parts.join(" + ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_sum_keeps_its_largest_part_and_its_total() {
        let addends = vec![
            Addend::product(1.0, 0.5),
            Addend::product(-3.0, -2.0),
            Addend::product(1.0, 0.25),
        ];
        assert_eq!(sum(addends.clone(), 1), "(-3)×(-2) + 0.750 (2 more)");
        assert_eq!(sum(addends, 3), "1×0.500 + (-3)×(-2) + 1×0.250");
    }
}
