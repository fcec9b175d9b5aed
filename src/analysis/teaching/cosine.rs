//! The cosine and the Euclidean distance of two documents, worked out step by step.

use std::collections::BTreeMap;

use super::explain;
use super::working::{self, Addend, Step, number, operand};
use crate::analysis::Model;
use crate::analysis::similarity::scoring;
use crate::base::{DocId, TermId};
use crate::weighting::{Lengths, Pivot};

/// The parts of a sum that fit on a line of 80 columns beside its name and its value.
pub const SHOWN_PARTS: usize = 2;

/// Why a pair has no angle.
pub const NO_DIRECTION: &str = "a zero vector has no direction";

/// One term's TF-IDF in the two documents, A and B.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Component {
    /// In A.
    pub a: f64,
    /// In B.
    pub b: f64,
}

/// The way from two raw vectors to their cosine and their distance. No norm changes it.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkedCosine {
    /// A·B
    pub dot: Step,
    /// |A|
    pub length_a: Step,
    /// |B|
    pub length_b: Step,
    /// The cosine, which is taken as 0 if either vector is zero.
    pub cosine: Step,
    /// The angle in degrees, unless either vector is zero.
    pub angle: Option<Step>,
    /// The Euclidean distance between the raw vectors.
    pub distance: Step,
    /// The Euclidean distance once both are divided by their L2 length.
    pub unit_distance: Step,
}

impl WorkedCosine {
    /// Works on all the terms of two documents. Each sum spells out at most `shown` of its parts.
    pub fn of_documents(model: &Model, doc: DocId, other: DocId, shown: usize) -> Self {
        let mut components: BTreeMap<TermId, Component> = BTreeMap::new();
        for (term, tfidf) in model.weights.row(doc) {
            components.entry(term).or_default().a = tfidf;
        }
        for (term, tfidf) in model.reference().weights.row(other) {
            components.entry(term).or_default().b = tfidf;
        }
        let mut components: Vec<Component> = components.into_values().collect();
        let unseen = model.weights.unseen_tfidfs(doc);
        components.extend(unseen.map(|a| Component { a, b: 0.0 }));
        components.retain(|component| *component != Component::default());
        let mut worked = Self::of(&components, shown, Zeros::Omitted);
        worked.length_a.working += &explain::unseen_note(model, doc);
        worked
    }

    /// Works on a few chosen terms, and spells out every part, even a zero.
    pub fn of_components(components: &[Component]) -> Self {
        Self::of(components, components.len(), Zeros::Written)
    }

    fn of(components: &[Component], shown: usize, zeros: Zeros) -> Self {
        let sum = |addend: fn(&Component) -> Addend| {
            let addends = components.iter().map(addend);
            let written = addends.filter(|addend| zeros == Zeros::Written || addend.value != 0.0);
            working::sum(written.collect(), shown)
        };
        let length = |entry: fn(&Component) -> f64| {
            Lengths::of(components.iter().map(entry), Pivot::NONE).l2
        };
        let dot = Step {
            name: "dot",
            formula: "Σ a×b".into(),
            working: sum(|component| Addend::product(component.a, component.b)),
            value: components
                .iter()
                .fold(0.0, |dot, part| dot + part.a * part.b),
        };
        let length_a = Step {
            name: "length_a",
            formula: "√Σa²".into(),
            working: format!("√({})", sum(|component| Addend::square(component.a))),
            value: length(|component| component.a),
        };
        let length_b = Step {
            name: "length_b",
            formula: "√Σb²".into(),
            working: format!("√({})", sum(|component| Addend::square(component.b))),
            value: length(|component| component.b),
        };
        let distance = Step {
            name: "distance",
            formula: "√Σ(a−b)²".into(),
            working: format!("√({})", sum(squared_difference)),
            value: length(|component| component.a - component.b),
        };
        let has_angle = length_a.value > 0.0 && length_b.value > 0.0;
        let cosine = cosine(dot.value, length_a.value, length_b.value);
        Self {
            angle: has_angle.then(|| angle(cosine.value)),
            unit_distance: unit_distance(cosine.value, length_a.value, length_b.value),
            dot,
            length_a,
            length_b,
            cosine,
            distance,
        }
    }

    /// Every step in order, each with its name in prose.
    pub fn steps(&self) -> Vec<LabelledStep> {
        let steps = [
            ("A·B", Some(&self.dot)),
            ("|A|", Some(&self.length_a)),
            ("|B|", Some(&self.length_b)),
            ("cosine", Some(&self.cosine)),
            ("angle in °", self.angle.as_ref()),
            ("distance", Some(&self.distance)),
            ("after L2", Some(&self.unit_distance)),
        ];
        let labelled = |(label, step): (&'static str, Option<&Step>)| {
            step.cloned().map(|step| LabelledStep { label, step })
        };
        steps.into_iter().filter_map(labelled).collect()
    }
}

/// A step with the symbol or the words that stand before its equals sign.
#[derive(Clone, Debug)]
pub struct LabelledStep {
    /// Such as `|A|`.
    pub label: &'static str,
    pub step: Step,
}

/// Whether a sum spells out the parts that add nothing.
#[derive(Clone, Copy, PartialEq)]
enum Zeros {
    Written,
    Omitted,
}

fn squared_difference(&Component { a, b }: &Component) -> Addend {
    if a == 0.0 || b == 0.0 {
        return Addend::square(a + b);
    }
    Addend {
        working: format!("({}−{})²", number(a), operand(b)),
        value: (a - b) * (a - b),
    }
}

fn cosine(dot: f64, length_a: f64, length_b: f64) -> Step {
    let mut step = Step {
        name: "cosine",
        formula: "A·B ÷ (|A|×|B|)".into(),
        working: NO_DIRECTION.into(),
        value: 0.0,
    };
    if length_a > 0.0 && length_b > 0.0 {
        let lengths = format!("{}×{}", number(length_a), number(length_b));
        step.working = format!("{} ÷ ({lengths})", number(dot));
        step.value = scoring::round_score(dot / (length_a * length_b)).min(1.0);
    }
    step
}

/// A cosine near 1 with enough decimals for three digits of 1 − cosine, on which an angle and a distance depend.
fn precise(cosine: f64) -> String {
    if cosine <= 0.9 || cosine == 1.0 {
        return number(cosine);
    }
    let decimals = 2.0 - (1.0 - cosine).log10().floor();
    format!("{cosine:.0$}", decimals as usize)
}

fn angle(cosine: f64) -> Step {
    Step {
        name: "angle",
        formula: "arccos(cosine)".into(),
        working: format!("arccos({})", precise(cosine)),
        value: cosine.acos().to_degrees(),
    }
}

/// |A − B|² is |A|² + |B|² − 2 A·B. After L2 a length is 1, but that of a zero vector stays 0.
fn unit_distance(cosine: f64, length_a: f64, length_b: f64) -> Step {
    let name = "distance_l2";
    if length_a > 0.0 && length_b > 0.0 {
        return Step {
            name,
            formula: "√(2 − 2×cosine)".into(),
            working: format!("√(2 − 2×{})", precise(cosine)),
            value: (2.0 - 2.0 * cosine).sqrt(),
        };
    }
    let unit_a = f64::from(length_a > 0.0);
    let unit_b = f64::from(length_b > 0.0);
    Step {
        name,
        formula: "√(|A|² + |B|²)".into(),
        working: format!("√({unit_a}² + {unit_b}²)"),
        value: unit_a.hypot(unit_b),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_three_four_five_triangle() {
        let components = [Component { a: 3.0, b: 6.0 }, Component { a: 4.0, b: 0.0 }];
        let worked = WorkedCosine::of_components(&components);
        assert_eq!(worked.dot.arithmetic(), "3×6 + 4×0 = 18");
        assert_eq!(worked.cosine.arithmetic(), "18 ÷ (5×6) = 0.600");
        assert_eq!(worked.distance.arithmetic(), "√((3−6)² + 4²) = 5");
        // From (0.6, 0.8) to (1, 0).
        assert!((worked.unit_distance.value - 0.4_f64.hypot(0.8)).abs() < 1e-12);
        assert!((worked.angle.unwrap().value - 53.130_102).abs() < 1e-6);
    }

    #[test]
    fn nearly_parallel_vectors_keep_the_digits_that_matter() {
        // The cosine is 100/√10001, which is 0.99995000375.
        let components = [Component { a: 100.0, b: 1.0 }, Component { a: 1.0, b: 0.0 }];
        let worked = WorkedCosine::of_components(&components);
        assert_eq!(
            worked.unit_distance.arithmetic(),
            "√(2 − 2×0.9999500) = 0.0100"
        );
    }

    #[test]
    fn a_zero_vector_has_no_angle_and_stays_at_the_origin() {
        let worked = WorkedCosine::of_components(&[Component { a: 0.0, b: -2.0 }]);
        assert_eq!(worked.angle, None);
        assert_eq!(worked.cosine.value, 0.0);
        assert_eq!(worked.distance.value, 2.0);
        assert_eq!(worked.unit_distance.value, 1.0);
    }
}
