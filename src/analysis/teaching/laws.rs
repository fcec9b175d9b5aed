//! Zipf's law and Heaps' law, observed in the corpus and fitted by least squares.

use clap::ValueEnum;

use crate::analysis::Model;
use crate::base::number::{counted, readable};
use crate::base::{Cancelled, DocId, Id, Progress};

/// Points are taken this many times in each factor of ten. They are evenly spaced on a logarithmic axis, so that
/// the long tail does not outvote the head in the fit.
const POINTS_PER_DECADE: f64 = 10.0;

/// How a curve is fitted, for a figure's caption.
pub const METHOD: &str =
    "Fitted by least squares on the logarithms, at ten points for each factor of ten.";

/// Heaps' law counts as holding where the fit is within this share of every observed number of terms.
const HEAPS_TOLERANCE: f64 = 0.1;
/// The last point is the size of the vocabulary, from which people extrapolate.
const HEAPS_TOLERANCE_AT_END: f64 = 0.05;

/// Why a curve has no fit.
pub const NO_FIT: &str = "There are too few points to fit a line to.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    /// A rank, or a number of tokens read.
    pub x: u64,
    /// The count at that rank, or the number of distinct terms met so far.
    pub y: u64,
}

/// `y = constant × x^exponent`, by least squares on the logarithms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PowerLaw {
    /// The fitted y at x = 1.
    pub constant: f64,
    /// The slope on logarithmic axes.
    pub exponent: f64,
    /// The share of the variance of log y that the line accounts for.
    pub r_squared: f64,
    /// The x of the first point that was fitted.
    pub first_x: u64,
}

/// A power law that vocabularies tend to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Law {
    /// A term's count against its rank among the commonest.
    Zipf,
    /// The number of distinct terms against the number of tokens, reading the corpus in its order.
    Heaps,
}

impl Law {
    /// Its name in prose.
    pub fn title(self) -> &'static str {
        match self {
            Self::Zipf => "Zipf's law",
            Self::Heaps => "Heaps' law",
        }
    }

    /// What x is.
    pub fn x_name(self) -> &'static str {
        match self {
            Self::Zipf => "rank",
            Self::Heaps => "tokens",
        }
    }

    /// What y is.
    pub fn y_name(self) -> &'static str {
        match self {
            Self::Zipf => "count",
            Self::Heaps => "terms",
        }
    }
}

/// One law, observed and fitted.
#[derive(Clone, Debug)]
pub struct Curve {
    pub law: Law,
    /// In the order of x.
    pub points: Vec<Observation>,
    /// There is none with fewer than two points.
    pub fit: Option<PowerLaw>,
}

impl PowerLaw {
    /// The fitted y.
    pub fn at(self, x: u64) -> f64 {
        self.constant * (x as f64).powf(self.exponent)
    }

    /// Leaves out as few of the first points as it must for the rest to lie near the line.
    ///
    /// At the start of a text nearly every token is a new term. Those points would make the line far too steep.
    fn fit_where_it_holds(points: &[Observation]) -> Option<Self> {
        (0..points.len()).find_map(|first| {
            let fitted = &points[first..];
            let law = Self::fit(fitted)?;
            let error = |point: &Observation| (law.at(point.x) / point.y as f64 - 1.0).abs();
            let holds = fitted.iter().all(|point| error(point) <= HEAPS_TOLERANCE)
                && error(fitted.last()?) <= HEAPS_TOLERANCE_AT_END;
            holds.then_some(law)
        })
    }

    fn fit(points: &[Observation]) -> Option<Self> {
        if points.len() < 2 {
            return None;
        }
        let log_x = |point: &Observation| (point.x as f64).ln();
        let log_y = |point: &Observation| (point.y as f64).ln();
        let mean_x = points.iter().map(log_x).sum::<f64>() / points.len() as f64;
        let mean_y = points.iter().map(log_y).sum::<f64>() / points.len() as f64;
        // A level line is fitted exactly, which rounding in the sums below would hide.
        if points.iter().all(|point| point.y == points[0].y) {
            return Some(Self {
                constant: points[0].y as f64,
                exponent: 0.0,
                r_squared: 1.0,
                first_x: points[0].x,
            });
        }
        let mut squares_x = 0.0;
        let mut squares_y = 0.0;
        let mut products = 0.0;
        for point in points {
            let x = log_x(point) - mean_x;
            let y = log_y(point) - mean_y;
            squares_x += x * x;
            squares_y += y * y;
            products += x * y;
        }
        let exponent = products / squares_x;
        let law = Self {
            constant: (mean_y - exponent * mean_x).exp(),
            exponent,
            r_squared: products * products / (squares_x * squares_y),
            first_x: points[0].x,
        };
        // Huge counts that differ by little have the same logarithm.
        (law.constant.is_finite() && law.r_squared.is_finite()).then_some(law)
    }
}

impl Curve {
    /// The law with its fit, as in `Zipf's law: count ≈ 9120 × rank^-1.104`.
    pub fn title(&self) -> String {
        let title = self.law.title();
        let Some(fit) = self.fit else {
            return title.into();
        };
        let [constant, exponent] = [fit.constant, fit.exponent].map(readable);
        let [x, y] = [self.law.x_name(), self.law.y_name()];
        format!("{title}: {y} ≈ {constant} × {x}^{exponent}")
    }

    /// Says that there is no fit, or that it leaves out the first points.
    pub fn remark(&self) -> Option<String> {
        let title = self.law.title();
        let Some(fit) = self.fit else {
            return Some(format!("{title}: {NO_FIT}"));
        };
        let start = counted(fit.first_x, "token");
        (fit.first_x > self.points[0].x).then(|| {
            format!("{title} is fitted from {start} on, where it holds to within a tenth.")
        })
    }
}

/// Observes a law in the corpus, and fits it.
pub fn curve(model: &Model, law: Law, progress: &Progress) -> Result<Curve, Cancelled> {
    let points = match law {
        Law::Zipf => counts_by_rank(model),
        Law::Heaps => vocabulary_growth(model, progress)?,
    };
    let fit = match law {
        Law::Zipf => PowerLaw::fit(&points),
        Law::Heaps => PowerLaw::fit_where_it_holds(&points),
    };
    Ok(Curve { law, points, fit })
}

fn counts_by_rank(model: &Model) -> Vec<Observation> {
    let totals = model.index.terms().map(|term| model.index.total(term));
    let mut counts: Vec<u64> = totals.filter(|&count| count > 0).collect();
    counts.sort_unstable_by(|left, right| right.cmp(left));
    let at_rank = |rank: u64| Observation {
        x: rank,
        y: counts[rank as usize - 1],
    };
    let ranks = logarithmic_steps(counts.len() as u64);
    ranks.into_iter().map(at_rank).collect()
}

/// The index knows where each term first occurs, so only the few documents in which a point falls are read again.
fn vocabulary_growth(model: &Model, progress: &Progress) -> Result<Vec<Observation>, Cancelled> {
    let first_docs = first_documents(model);
    let mut new_terms = vec![0; model.corpus.len()];
    for doc in first_docs.iter().flatten() {
        new_terms[doc.index()] += 1;
    }
    let steps = logarithmic_steps(model.index.tokens());
    let mut ahead = steps.as_slice();
    let mut points = Vec::new();
    let mut start = Observation { x: 0, y: 0 };
    for doc in model.corpus.docs() {
        let end = Observation {
            x: start.x + model.tokens(doc),
            y: start.y + new_terms[doc.index()],
        };
        let (within, later) = ahead.split_at(ahead.partition_point(|&step| step <= end.x));
        ahead = later;
        if !within.is_empty() {
            progress.check()?;
            if model.corpus.counts.is_some() {
                // A table of counts has no order within a document.
                points.push(end);
            } else {
                points.extend(read_through(model, &first_docs, doc, start, within));
            }
        }
        start = end;
    }
    Ok(points)
}

/// For each term, the first document that has it. A pass over the rows is cheaper than building posting lists.
fn first_documents(model: &Model) -> Vec<Option<DocId>> {
    let mut first_docs = vec![None; model.index.terms().len()];
    for doc in model.corpus.docs().rev() {
        for term in model.index.row(doc).ids {
            first_docs[term.index()] = Some(doc);
        }
    }
    first_docs
}

/// The points at these numbers of tokens, which all fall in a document that begins at `start`.
fn read_through(
    model: &Model,
    first_docs: &[Option<DocId>],
    doc: DocId,
    start: Observation,
    steps: &[u64],
) -> Vec<Observation> {
    let mut seen = hashbrown::HashSet::new();
    let mut points = Vec::new();
    let mut now = start;
    model.analyzer.terms(model.corpus.text(doc), |_, text| {
        let Some(&next_step) = steps.get(points.len()) else {
            return;
        };
        let Some(term) = model.index.find(text) else {
            return;
        };
        now.x += 1;
        if first_docs[term.index()] == Some(doc) && seen.insert(term) {
            now.y += 1;
        }
        if now.x == next_step {
            points.push(now);
        }
    });
    points
}

/// Distinct whole numbers from 1 to `last`, evenly spaced on a logarithmic axis.
fn logarithmic_steps(last: u64) -> Vec<u64> {
    let step = |number: u32| 10_f64.powf(f64::from(number) / POINTS_PER_DECADE).round() as u64;
    let mut steps: Vec<u64> = (0..).map(step).take_while(|&step| step < last).collect();
    if last > 0 {
        steps.push(last);
    }
    steps.dedup();
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weighting::Preset;

    fn model(texts: &[&str]) -> Model {
        crate::analysis::teaching::exercise::model_of(texts, Preset::Default.formula()).unwrap()
    }

    fn zipf(model: &Model) -> Curve {
        curve(model, Law::Zipf, &Progress::default()).unwrap()
    }

    #[test]
    fn counts_of_twelve_over_the_rank_have_an_exponent_of_minus_one() {
        let text = [
            "a ".repeat(12),
            "b ".repeat(6),
            "c ".repeat(4),
            "d ".repeat(3),
        ]
        .concat();
        let fit = zipf(&model(&[&text])).fit.unwrap();
        assert!((fit.exponent + 1.0).abs() < 1e-12);
        assert!((fit.constant - 12.0).abs() < 1e-12);
        assert!((fit.r_squared - 1.0).abs() < 1e-12);
    }

    #[test]
    fn the_vocabulary_grows_as_a_reader_would_count_it() {
        let mut random = fastrand::Rng::with_seed(1);
        let words: Vec<String> = (0..500).map(|_| format!("w{}", random.u32(..90))).collect();
        let texts: Vec<String> = words.chunks(37).map(|chunk| chunk.join(" ")).collect();
        let mut texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        texts.insert(1, "");
        let curve = curve(&model(&texts), Law::Heaps, &Progress::default()).unwrap();
        assert_eq!(curve.points.last().unwrap().x, 500);
        assert!(curve.points.len() > 20);
        for point in curve.points {
            let read: hashbrown::HashSet<&String> = words[..point.x as usize].iter().collect();
            assert_eq!(point.y, read.len() as u64);
        }
    }

    #[test]
    fn heaps_law_is_fitted_after_the_start_at_which_every_token_is_new() {
        // The number of terms is that of the tokens up to 400, and 20 × √tokens from there on.
        let terms_after = |tokens: u32| tokens.min((20.0 * f64::from(tokens).sqrt()) as u32);
        let words = (1..=100_000).map(|tokens| format!("w{} ", terms_after(tokens)));
        let text: String = words.collect();
        let curve = curve(&model(&[&text]), Law::Heaps, &Progress::default()).unwrap();
        let fit = curve.fit.unwrap();
        assert!((fit.exponent - 0.5).abs() < 0.02, "{fit:?}");
        assert!((fit.at(100_000) / 6324.0 - 1.0).abs() < 0.1, "{fit:?}");
        assert!(curve.remark().unwrap().contains("fitted from"));
    }

    #[test]
    fn one_point_gives_no_fit_and_a_level_line_an_exact_one() {
        assert_eq!(zipf(&model(&["a a a"])).fit, None);
        assert_eq!(zipf(&model(&["a b c"])).fit.unwrap().exponent, 0.0);
    }
}
