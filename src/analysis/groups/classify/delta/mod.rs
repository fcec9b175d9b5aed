//! Predicts a group by cosine Delta (Smith and Aldridge, 2011), which compares habits in the commonest words.
//!
//! Each word's rate becomes a z-score, and a document goes to the group whose mean z-scores have the highest cosine
//! with its own. Every group counts equally in a word's mean and deviation. Otherwise the largest group would be
//! the average, and have no profile to match. TF, IDF and the norm play no part.

mod search;

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use self::search::Tiles;
use super::folds::{self, Example, Folds};
use super::{Basis, Clue, Prediction};
use crate::analysis::similarity::scoring;
use crate::analysis::{Model, Scored, top_k};
use crate::base::number::counted;
use crate::base::{Cancelled, DocId, Id, Progress, TermId};
use crate::corpus::GroupId;

/// So many of the commonest words are nearly all function words, which say little about the topic.
const USUAL_WORDS: usize = 200;

/// A variance below this share of the mean square is only rounding: the word has one rate everywhere.
const LEAST_VARIANCE: f64 = 1e-12;

/// The documents that are compared with the groups together.
const BATCH: usize = 256;

/// The number of terms that are compared. A vocabulary that the user has chosen is taken whole.
fn feature_count(model: &Model) -> usize {
    let terms = model.index.terms().len();
    if model.pruning.max_terms.is_some() || model.analyzer.options().vocabulary.is_some() {
        terms
    } else {
        terms.min(USUAL_WORDS)
    }
}

/// The terms that are compared, in a few words.
pub fn description(model: &Model) -> String {
    counted(feature_count(model), "term")
}

/// A document with none of the terms gets no prediction.
pub fn predict(
    folds: &Folds,
    model: &Model,
    docs: &[DocId],
    clues: usize,
    progress: &Progress,
) -> Result<Vec<Option<Prediction>>> {
    let reference = model.reference();
    let features = Features::of(reference);
    progress.begin("Comparing", docs.len());
    folds::run(&folds.rounds(model, docs), |round| {
        let examples = folds.examples.iter();
        let learnt = examples.filter(|example| round.learns_from(example));
        let profiles = Profiles::learn(&features, reference, learnt, progress)?;
        let tiles = Tiles::of(&profiles);
        let predict_batch = |docs: &[DocId]| {
            progress.advance(docs.len())?;
            let rates: Vec<Vec<Rate>> =
                docs.iter().map(|&doc| features.rates(model, doc)).collect();
            let nearest = tiles.nearest(&rates).into_iter().zip(&rates);
            let predictions = nearest
                .map(|(position, rates)| profiles.prediction(position, &features, rates, clues));
            Ok(predictions.collect())
        };
        let batches = round.docs.par_chunks(BATCH).map(predict_batch);
        let batches: Vec<Vec<Option<Prediction>>> = batches.collect::<Result<_, Cancelled>>()?;
        Ok(batches.into_iter().flatten().collect())
    })
}

/// The terms that are compared.
struct Features {
    terms: Vec<TermId>,
    /// By term: its place in `terms`.
    positions: Vec<Option<u32>>,
}

/// How often a document uses one of the features.
struct Rate {
    feature: usize,
    /// Its share of the document's uses of all features. Other words are left out, so that a new document's unknown
    /// words cannot shift its rates.
    share: f64,
}

impl Features {
    fn of(model: &Model) -> Self {
        let index = &model.index;
        let totals = index.terms().map(|term| (term, index.total(term) as f64));
        let commonest = top_k::best(totals, feature_count(model));
        let terms: Vec<TermId> = commonest.iter().map(|total| total.id).collect();
        let mut positions = vec![None; index.terms().len()];
        for (position, term) in terms.iter().enumerate() {
            positions[term.index()] = Some(position as u32);
        }
        Self { terms, positions }
    }

    fn rates(&self, model: &Model, doc: DocId) -> Vec<Rate> {
        let row = model.index.row(doc);
        let mut rates = Vec::with_capacity(row.ids.len().min(self.terms.len()));
        let mut total = 0.0;
        for (term, count) in row.iter() {
            if let Some(feature) = self.positions[term.index()] {
                total += f64::from(count);
                rates.push(Rate {
                    feature: feature as usize,
                    share: count.into(),
                });
            }
        }
        for rate in &mut rates {
            rate.share /= total;
        }
        rates
    }
}

/// One group's sums over its documents, by feature.
struct Sums {
    documents: f64,
    rates: Vec<f64>,
    squares: Vec<f64>,
}

/// A group's mean z-scores.
struct Profile {
    group: GroupId,
    z_scores: Vec<f64>,
    length: f64,
}

/// What is learnt from the examples.
struct Profiles {
    /// By feature.
    means: Vec<f64>,
    /// By feature: 1 over its standard deviation, or 0 if it never varies.
    scales: Vec<f64>,
    groups: Vec<Profile>,
}

impl Profiles {
    fn learn<'a>(
        features: &Features,
        model: &Model,
        examples: impl Iterator<Item = &'a Example>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let width = features.terms.len();
        let mut by_group: BTreeMap<GroupId, Sums> = BTreeMap::new();
        for example in examples {
            progress.check()?;
            let rates = features.rates(model, example.doc);
            if rates.is_empty() {
                continue;
            }
            let sums = by_group.entry(example.group).or_insert_with(|| Sums {
                documents: 0.0,
                rates: vec![0.0; width],
                squares: vec![0.0; width],
            });
            sums.documents += 1.0;
            for Rate { feature, share } in rates {
                sums.rates[feature] += share;
                sums.squares[feature] += share * share;
            }
        }
        let mut profiles = Self::standardising(&by_group, width);
        for (group, sums) in by_group {
            let mean_rates = sums.rates.iter().map(|sum| sum / sums.documents);
            let z_scores = profiles.z_scores(mean_rates.collect());
            profiles.groups.push(Profile {
                group,
                length: dot(&z_scores, &z_scores).sqrt(),
                z_scores,
            });
        }
        Ok(profiles)
    }

    /// Each feature's mean and scale, with no group's profile yet.
    fn standardising(by_group: &BTreeMap<GroupId, Sums>, width: usize) -> Self {
        let mut means = vec![0.0; width];
        let mut mean_squares = vec![0.0; width];
        for sums in by_group.values() {
            let divisor = sums.documents * by_group.len() as f64;
            for feature in 0..width {
                means[feature] += sums.rates[feature] / divisor;
                mean_squares[feature] += sums.squares[feature] / divisor;
            }
        }
        let mut scales = vec![0.0; width];
        for feature in 0..width {
            let variance = mean_squares[feature] - means[feature] * means[feature];
            if variance > LEAST_VARIANCE * mean_squares[feature] {
                scales[feature] = 1.0 / variance.sqrt();
            }
        }
        Self {
            means,
            scales,
            groups: Vec::new(),
        }
    }

    /// Takes a rate for every feature.
    fn z_scores(&self, mut rates: Vec<f64>) -> Vec<f64> {
        for (feature, rate) in rates.iter_mut().enumerate() {
            *rate = (*rate - self.means[feature]) * self.scales[feature];
        }
        rates
    }

    /// The prediction that a document with these rates belongs to the group at `position`.
    fn prediction(
        &self,
        position: usize,
        features: &Features,
        rates: &[Rate],
        clues: usize,
    ) -> Option<Prediction> {
        let profile = self.groups.get(position)?;
        let mut shares = vec![0.0; self.means.len()];
        for rate in rates {
            shares[rate.feature] = rate.share;
        }
        let z_scores = self.z_scores(shares);
        let length = dot(&z_scores, &z_scores).sqrt();
        if rates.is_empty() || length == 0.0 {
            return None;
        }
        let cosine = if profile.length == 0.0 {
            0.0
        } else {
            dot(&z_scores, &profile.z_scores) / (length * profile.length)
        };
        Some(Prediction {
            group: profile.group,
            score: scoring::round_score(cosine).clamp(-1.0, 1.0),
            basis: Basis::Clues(profile.clues(features, &z_scores, clues)),
        })
    }
}

impl Profile {
    /// The features in which a document and this group depart furthest from the mean in the same direction.
    fn clues(&self, features: &Features, z_scores: &[f64], count: usize) -> Vec<Clue> {
        if count == 0 {
            return Vec::new();
        }
        let products = z_scores.iter().zip(&self.z_scores).map(|(a, b)| a * b);
        let agreeing = products.enumerate().filter(|&(_, product)| product > 0.0);
        let clue = |product: Scored<usize>| Clue {
            term: features.terms[product.id],
            is_avoided: z_scores[product.id] < 0.0,
        };
        let strongest = top_k::best(agreeing, count);
        strongest.into_iter().map(clue).collect()
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
