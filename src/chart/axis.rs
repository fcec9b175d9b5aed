//! One axis: its range, and where along it a value lies.

use crate::base::number::{grouped, readable};

/// How values are spread along an axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    #[default]
    Linear,
    Logarithmic,
    /// Linear, but not drawn, because its numbers mean nothing by themselves.
    Hidden,
}

/// A label at a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    pub at: f64,
    pub label: String,
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    pub low: f64,
    pub high: f64,
    pub scale: Scale,
    /// Names to show in place of numbers, in rising order. Those that do not fit are left out.
    pub ticks: Vec<Tick>,
}

impl Axis {
    pub fn new(label: impl Into<String>, low: f64, high: f64, scale: Scale) -> Self {
        Self {
            label: label.into(),
            low,
            high,
            scale,
            ticks: Vec::new(),
        }
    }

    pub fn linear(label: impl Into<String>, low: f64, high: f64) -> Self {
        Self::new(label, low, high, Scale::Linear)
    }

    pub fn logarithmic(label: impl Into<String>, low: f64, high: f64) -> Self {
        Self::new(label, low, high, Scale::Logarithmic)
    }

    /// From 0, or lower, to the greatest of the values.
    pub fn spanning(label: impl Into<String>, values: impl Iterator<Item = f64>) -> Self {
        let mut low = 0.0_f64;
        let mut high = 0.0_f64;
        for value in values.filter(|value| value.is_finite()) {
            low = low.min(value);
            high = high.max(value);
        }
        Self::linear(label, low, if high > low { high } else { low + 1.0 })
    }

    /// Names at 0, 1, 2 and so on, with half a step to spare at each end.
    pub fn categories(label: impl Into<String>, names: impl Iterator<Item = String>) -> Self {
        let tick = |(at, label)| Tick {
            at: at as f64,
            label,
        };
        let ticks: Vec<Tick> = names.enumerate().map(tick).collect();
        let axis = Self::linear(label, -0.5, ticks.len() as f64 - 0.5);
        Self { ticks, ..axis }
    }

    /// How far along the axis a value is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let scaled = |value: f64| match self.scale {
            Scale::Logarithmic => value.max(self.low).ln(),
            Scale::Linear | Scale::Hidden => value,
        };
        let share = (scaled(value) - scaled(self.low)) / (scaled(self.high) - scaled(self.low));
        if share.is_finite() {
            share.clamp(0.0, 1.0)
        } else {
            0.0
        }
    }

    /// The axis's own ticks, or else about `wanted` at round numbers.
    pub fn round_ticks(&self, wanted: usize) -> Vec<Tick> {
        if !self.ticks.is_empty() || self.scale == Scale::Hidden {
            return self.ticks.clone();
        }
        let mut values = match self.scale {
            Scale::Logarithmic => self.powers_of_ten(wanted),
            _ => self.multiples(wanted),
        };
        if values.len() < 2 {
            values = vec![self.low, self.high];
        }
        values
            .into_iter()
            .map(|at| Tick {
                at,
                label: round_number(at),
            })
            .collect()
    }

    /// The multiples of a step that is 1, 2 or 5 times a power of ten.
    fn multiples(&self, wanted: usize) -> Vec<f64> {
        let rough = (self.high - self.low) / wanted as f64;
        let power = 10_f64.powf(rough.log10().floor());
        let Some(step) = [1.0, 2.0, 5.0, 10.0]
            .map(|factor| factor * power)
            .into_iter()
            .find(|&step| step >= rough)
        else {
            return Vec::new();
        };
        let first = (self.low / step).ceil();
        let values = (0..=wanted).map(|count| (first + count as f64) * step);
        values
            .filter(|&value| value <= self.high + step * 1e-9)
            .collect()
    }

    /// Each power of ten, and where there are few, also twice and five times each.
    fn powers_of_ten(&self, wanted: usize) -> Vec<f64> {
        let decades = (self.high / self.low).log10();
        let factors: &[f64] = if 3.0 * decades <= wanted as f64 {
            &[1.0, 2.0, 5.0]
        } else {
            &[1.0]
        };
        let powers = (-12..=12).map(|exponent| 10_f64.powi(exponent));
        let values = powers.flat_map(|power| factors.iter().map(move |factor| factor * power));
        values
            .filter(|value| (self.low..=self.high).contains(value))
            .collect()
    }
}

/// A number without the zeros that end its decimals.
fn round_number(value: f64) -> String {
    if value >= 1000.0 && value.fract() == 0.0 {
        return grouped(value as u64);
    }
    let text = readable(value);
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(low: f64, high: f64, scale: Scale) -> Vec<String> {
        Axis::new("", low, high, scale)
            .round_ticks(5)
            .into_iter()
            .map(|tick| tick.label)
            .collect()
    }

    #[test]
    fn ticks_are_round_and_within_the_axis() {
        assert_eq!(
            labels(0.0, 0.23, Scale::Linear),
            ["0", "0.05", "0.1", "0.15", "0.2"]
        );
        assert_eq!(labels(-3.0, 4.0, Scale::Linear), ["-2", "0", "2", "4"]);
        assert_eq!(
            labels(7.0, 30_000.0, Scale::Logarithmic),
            ["10", "100", "1,000", "10,000"]
        );
        assert_eq!(labels(3.0, 4.0, Scale::Logarithmic), ["3", "4"]);
    }
}
