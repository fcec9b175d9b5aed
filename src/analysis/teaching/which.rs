//! Formula search: the combinations of TF, IDF and norm that give a typed number.

use std::str::FromStr;

use rayon::prelude::*;

use super::explain::{Quantity, Values};
use super::working::number;
use super::{miscount, rounding};
use crate::analysis::Model;
use crate::base::{Choice, DocId, TermId};
use crate::weighting::{Formula, Idf, LogBase, Norm, Preset, Tf, Weigher};

/// A formula is unusual above this [`rarity`]: it has one rare part and another that is not the commonest, or a part
/// that is hardly ever met outside its own preset.
const MOST_USUAL_RARITY: u32 = 2;

/// With few digits typed, many miscounts fit by chance. Only the likeliest are worth a sentence.
const MOST_MISCOUNTS: usize = 2;

/// A number as it was typed, which says how exact it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Typed {
    value: f64,
    /// Half a unit in the last digit.
    tolerance: f64,
}

impl Typed {
    fn matches(self, weight: f64) -> bool {
        (weight - self.value).abs() <= self.tolerance
    }
}

impl FromStr for Typed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().replace(',', ".").replace('−', "-");
        let text = text.to_lowercase();
        let value = text.parse::<f64>().ok().filter(|value| value.is_finite());
        let value = value.ok_or("give a number such as 0.564")?;
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let (_, decimals) = digits.split_once('.').unwrap_or_default();
        let last_digit = 10_f64.powf(exponent.parse().unwrap_or(0.0) - decimals.len() as f64);
        // A library's sixteen digits differ from ours in the last few.
        let rounding = value.abs() * 1e-13;
        Ok(Self {
            value,
            tolerance: last_digit / 2.0 + rounding,
        })
    }
}

/// A formula under which the weight rounds to the typed number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub formula: Formula,
    /// The weight under it.
    pub value: f64,
}

impl Candidate {
    /// Whether people and libraries really use this formula, so that the match is unlikely to be chance.
    pub fn is_usual(&self) -> bool {
        self.formula.preset().is_some() || rarity(self.formula) <= MOST_USUAL_RARITY
    }
}

#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// The usual formulas first.
    pub candidates: Vec<Candidate>,
    /// Sentences on how far to trust them, and on what else would give the number.
    pub caveats: Vec<String>,
}

/// Tries every formula on the true counts, and the likeliest formulas with rounded steps and with counts that are out
/// by one.
pub fn diagnose(model: &Model, doc: DocId, term: TermId, typed: Typed) -> Diagnosis {
    let case = Case {
        model,
        doc,
        term,
        typed,
    };
    let mut candidates = case.candidates();
    let usual = candidates.iter().filter(|found| found.is_usual()).count();
    let mut suspects = case.suspects(usual > 0);
    let miscounts = case.miscounts(&suspects);
    if usual == 0 {
        // Rounding moves a number only a little, so it can be tried on more formulas than a miscount can.
        suspects.extend(first_taught(model.formula()));
    }
    let mut caveats = Vec::new();
    if let Some((candidate, sentence)) = case.with_rounded_steps(&suspects) {
        candidates.insert(0, candidate);
        caveats.push(sentence);
    } else if candidates.is_empty() && miscounts.is_empty() {
        caveats.push(
            "No formula gives that number. Check the counts and the token rule, or type fewer digits.".into(),
        );
    } else if candidates.is_empty() {
        caveats.push("No formula gives that number from the true counts.".into());
    } else if usual == 0 {
        caveats.push("No usual formula gives that number, so a match may be chance.".into());
    } else if usual < candidates.len() {
        let first = match usual {
            1 => "formula is".into(),
            _ => format!("{usual} formulas are"),
        };
        caveats.push(format!(
            "Only the first {first} usual; the others may match by chance."
        ));
    }
    caveats.extend(miscounts);
    Diagnosis {
        candidates,
        caveats,
    }
}

/// A number that is meant to be the weight of one term in one document.
struct Case<'a> {
    model: &'a Model,
    doc: DocId,
    term: TermId,
    typed: Typed,
}

impl Case<'_> {
    /// The formulas that give the number, the usual ones first.
    fn candidates(&self) -> Vec<Candidate> {
        let model = self.model;
        let own = Formula {
            query: None,
            ..model.formula()
        };
        let under_each_norm = |formula: Formula| {
            let weigher = Weigher::new(&model.index, formula);
            let vector = weigher.document(self.doc).with_pivot(model.weights.pivot());
            // Another formula's pivot would take a pass over the corpus, so only the model's own is tried as pivoted.
            let norms = if formula == own {
                formula.norm.with_usual()
            } else {
                &Norm::USUAL
            };
            norms.iter().map(move |&norm| Candidate {
                formula: formula.with_norm(norm),
                value: vector.factors(self.term, norm).weight(),
            })
        };
        let mut candidates: Vec<Candidate> = formulas(own)
            .into_par_iter()
            .flat_map_iter(under_each_norm)
            .filter(|candidate| self.typed.matches(candidate.value))
            .collect();
        candidates.sort_by_key(|found| (found.formula.preset().is_none(), rarity(found.formula)));
        // A preset can differ from another candidate in nothing but how it counts empty documents.
        let mut listed = hashbrown::HashSet::new();
        let mut distinct = Vec::new();
        for candidate in candidates {
            let formula = candidate.formula;
            if listed.insert((formula.tf, formula.idf, formula.base, formula.norm)) {
                distinct.push(candidate);
            }
        }
        distinct
    }

    /// The formulas under which a slip may have given the number. If the model's own gives it, there was no slip. If
    /// another usual formula gives it, only the model's own is suspected.
    fn suspects(&self, is_explained: bool) -> Vec<Formula> {
        let own = self.model.formula();
        let gives_it = |formula| self.typed.matches(self.weight(formula));
        if gives_it(own) {
            return Vec::new();
        }
        let mut suspects = vec![own];
        if !is_explained {
            let presets = Preset::all().map(Preset::formula);
            suspects.extend(presets.filter(|&formula| formula != own && !gives_it(formula)));
        }
        suspects
    }

    /// The first suspect that gives the number when its steps are rounded, with a sentence that shows how.
    fn with_rounded_steps(&self, suspects: &[Formula]) -> Option<(Candidate, String)> {
        let is_wanted = |weight| self.typed.matches(weight);
        suspects.iter().find_map(|&formula| {
            let rounded = rounding::find(self.model, formula, self.doc, self.term, is_wanted)?;
            let sentence = format!(
                "The first formula gives it with rounded steps, as {}. Unrounded, {} gives {}.",
                rounded.working,
                name(formula),
                number(self.weight(formula))
            );
            let value = rounded.weight;
            Some((Candidate { formula, value }, sentence))
        })
    }

    /// A sentence for each slip of one that gives the number.
    fn miscounts(&self, suspects: &[Formula]) -> Vec<String> {
        let mut sentences = Vec::new();
        for &formula in suspects {
            let name = name(formula);
            for slip in miscount::off_by_one(self.model, formula, self.doc, self.term) {
                if self.typed.matches(slip.weight) {
                    sentences.push(format!(
                        "A miscount would give it: {} = {} in place of {}, under {name}.",
                        slip.symbol, slip.wrong, slip.right
                    ));
                }
            }
        }
        sentences.truncate(MOST_MISCOUNTS);
        sentences
    }

    fn weight(&self, formula: Formula) -> f64 {
        let pivot = self.model.weights.pivot();
        Values::of(&self.model.index, formula, pivot, self.doc, self.term).get(Quantity::Weight)
    }
}

/// The presets, then every TF with every IDF in every base that makes a difference. The rest is as in `current`.
fn formulas(current: Formula) -> Vec<Formula> {
    let mut formulas: Vec<Formula> = Preset::all().map(Preset::formula).collect();
    for tf in Tf::all() {
        for idf in Idf::all() {
            for base in LogBase::all() {
                let formula = Formula {
                    tf,
                    idf,
                    base,
                    query: None,
                    ..current
                };
                if formula.has_logarithm() || base == LogBase::E {
                    formulas.push(formula);
                }
            }
        }
    }
    formulas
}

/// How far a formula is from what is commonly taught. Each part counts 0 if it is in the first hand calculation of a
/// course, 1 if textbooks or libraries offer it next, 2 if it is rare, and 3 if it is hardly met outside one system.
fn rarity(formula: Formula) -> u32 {
    let tf = match formula.tf {
        Tf::Count | Tf::Relative => 0,
        Tf::Log | Tf::Log1p => 1,
        Tf::Binary | Tf::Augmented => 2,
        Tf::Sqrt | Tf::LogAverage | Tf::Bm25 => 3,
    };
    let idf = match formula.idf {
        Idf::Plain => 0,
        Idf::Smooth | Idf::Shifted | Idf::Guarded | Idf::None => 1,
        Idf::Laplace => 2,
        Idf::Probabilistic | Idf::Bm25 => 3,
    };
    let base = match formula.base {
        LogBase::E | LogBase::Ten => 0,
        LogBase::Two => 1,
    };
    let norm = match formula.norm {
        Norm::Raw | Norm::L2 => 0,
        Norm::L1 | Norm::Pivoted => 2,
    };
    tf + idf + base + norm
}

/// The formulas that courses teach first, with any usual norm.
fn first_taught(current: Formula) -> Vec<Formula> {
    let under_each_norm = |formula: Formula| Norm::USUAL.map(|norm| formula.with_norm(norm));
    let mut taught: Vec<Formula> = formulas(current)
        .into_iter()
        .flat_map(under_each_norm)
        .collect();
    taught.retain(|&formula| rarity(formula) < MOST_USUAL_RARITY);
    taught.sort_by_key(|&formula| rarity(formula));
    taught
}

fn name(formula: Formula) -> String {
    match formula.preset() {
        Some(preset) => format!("the {} preset", preset.name()),
        None => formula.printed_with_norm(),
    }
}
