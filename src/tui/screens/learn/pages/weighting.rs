//! The steps from a count to a weight.

use crate::analysis::teaching::explain::{self, Quantity};
use crate::analysis::teaching::working::number;
use crate::analysis::weights::terms::{self, Cell};
use crate::analysis::{ALL, Model};
use crate::base::Choice;
use crate::base::number::{counted, grouped};
use crate::index::DocStats;
use crate::tui::screens::learn::example::{Example, quoted_name, quoted_term};
use crate::tui::screens::learn::page::Page;
use crate::weighting::{Formula, Idf, LogBase, Norm, Tf};

fn worked(model: &Model, example: &Example, quantity: Quantity) -> String {
    let step = explain::step(model, example.doc, example.term, quantity);
    format!("{} = {}", quantity.label(), step.equation())
}

/// As in `For “cat” in “tabby”`.
fn for_term(model: &Model, example: &Example) -> String {
    let term = quoted_term(model, example.term);
    format!("For {term} in {}", quoted_name(model, example.doc))
}

/// Whether two results are equal on paper.
fn is_same(left: f64, right: f64) -> bool {
    (left - right).abs() <= 1e-12 * left.abs().max(right.abs())
}

pub fn tf(model: &Model, example: &Example) -> Page {
    Page {
        idea: format!(
            "A word that a text repeats probably matters to it. `TF` turns the count c into a score. {}:",
            for_term(model, example)
        ),
        working: vec![worked(model, example, Quantity::Tf)],
        finding: "There are several TFs. Press `t` for another, or `v` for all.".into(),
        question: "Say the whole text twice. Does this TF double?".into(),
        answer: said_twice(model, example),
    }
}

/// Every count of the document doubles, and so the corpus's mean length grows too.
fn said_twice(model: &Model, example: &Example) -> String {
    let cell = terms::cell(model, example.doc, example.term);
    let mut stats = model.index.doc_stats(example.doc);
    let growth = 1.0 + stats.tokens as f64 / model.index.tokens() as f64;
    stats.tokens = stats.tokens.saturating_mul(2);
    stats.peak = stats.peak.saturating_mul(2);
    let count = cell.count.saturating_mul(2);
    let after = model
        .formula()
        .tf(count, stats, model.weights.mean_length() * growth);
    let verdict = if is_same(after, 2.0 * cell.tf) {
        "Yes"
    } else {
        "No"
    };
    let outcome = if is_same(after, cell.tf) {
        format!("stays at {}", number(after))
    } else {
        format!("goes from {} to {}", number(cell.tf), number(after))
    };
    let also_doubled = match model.formula().tf {
        Tf::Relative | Tf::Bm25 => "L",
        Tf::Augmented => "max c",
        Tf::LogAverage => "mean c",
        Tf::Count | Tf::Log | Tf::Log1p | Tf::Sqrt | Tf::Binary => {
            return format!("{verdict}. With a count of {count} it {outcome}.");
        }
    };
    format!(
        "{verdict}. The count is then {count}, but {also_doubled} doubles too, and the TF {outcome}. On the curve, only this count grows."
    )
}

pub fn every_tf(model: &Model, example: &Example) -> Page {
    let bm25 = model.formula().bm25;
    let step = explain::step(model, example.doc, example.term, Quantity::Tf);
    Page {
        idea: "`↑` and `↓` pick a TF. `+` and `-` change BM25's k1, and `<` and `>` its b.".into(),
        working: vec![
            format!("k1 = {}; b = {}", bm25.k1, bm25.b),
            format!("TF = {}", step.arithmetic()),
        ],
        finding: String::new(),
        question: "Why do most TFs flatten?".into(),
        answer: "A word that is said ten times is seldom ten times as important.".into(),
    }
}

pub fn idf(model: &Model, example: &Example) -> Page {
    Page {
        idea: format!(
            "A word in few documents tells them apart. `df` counts those that have it, and `IDF` turns df into a \
             score. For {}:",
            quoted_term(model, example.term)
        ),
        working: vec![worked(model, example, Quantity::Idf)],
        finding: idf_range(model),
        question: "Does the log's base matter?".into(),
        answer: effect_of_base(model.formula()).into(),
    }
}

/// The two ends of the curve, and what becomes of a word that every document has.
fn idf_range(model: &Model) -> String {
    let size = model.weights.corpus_size();
    let rarest = model.formula().idf(1, size);
    let commonest = model.formula().idf(size, size);
    if rarest == commonest {
        return format!("Here every word gets {}.", number(commonest));
    }
    let fate = if commonest == 0.0 {
        "it drops out"
    } else if commonest < 0.0 {
        "its weight turns negative"
    } else {
        "it still counts"
    };
    format!(
        "A word in 1 document gets {}. A word in all {} gets {}, so `{fate}`.",
        number(rarest),
        grouped(size),
        number(commonest)
    )
}

/// What another base does to one part of the formula.
enum BaseEffect {
    None,
    /// Every value is multiplied by the same number.
    Scale,
    Proportions,
}

impl BaseEffect {
    /// Compares two bases at two values of c or df.
    fn of(formula: Formula, value: impl Fn(Formula, u32) -> f64) -> Self {
        let ratio = |at| {
            let under = |base| value(Formula { base, ..formula }, at);
            under(LogBase::E) / under(LogBase::Ten)
        };
        if !is_same(ratio(1), ratio(10)) {
            Self::Proportions
        } else if is_same(ratio(1), 1.0) {
            Self::None
        } else {
            Self::Scale
        }
    }
}

/// The base is that of the TF's logarithm too.
fn effect_of_base(formula: Formula) -> &'static str {
    // This corpus and this document are large enough for every value to be above 0.
    let stats = DocStats {
        tokens: 100,
        terms: 50,
        peak: 10,
    };
    let on_idf = BaseEffect::of(formula, |formula, df| formula.idf(df.into(), 100));
    let on_tf = BaseEffect::of(formula, |formula, count| formula.tf(count, stats, 100.0));
    match (on_idf, on_tf) {
        (BaseEffect::Proportions, _) => {
            "Yes. This IDF adds 1 after the log, so another base can change the order of the weights. Press `b` to see."
        }
        (_, BaseEffect::Proportions) => {
            "Yes, through the TF. That adds 1 after its log, so another base can change the order of the weights. Press `b` to see."
        }
        (BaseEffect::None, BaseEffect::None) => {
            "Not here: this formula has no logarithm. Press `i` for one that has."
        }
        _ => {
            "Not for the order. Another base multiplies every TF-IDF by the same number. Press `b` to see."
        }
    }
}

pub fn every_idf(model: &Model, example: &Example) -> Page {
    let size = model.weights.corpus_size();
    let keeps = |&idf: &Idf| {
        Formula {
            idf,
            ..model.formula()
        }
        .idf(size, size)
            > 0.0
    };
    let keepers = Idf::all().filter(keeps).map(Choice::name);
    let step = explain::step(model, example.doc, example.term, Quantity::Idf);
    Page {
        idea: "`↑` and `↓` pick a curve, and `b` the base.".into(),
        working: vec![format!("IDF = {}", step.arithmetic())],
        finding: String::new(),
        question: "Which keep a word that is in every document?".into(),
        answer: format!(
            "Those that end above 0: {}.",
            keepers.collect::<Vec<String>>().join(", ")
        ),
    }
}

pub fn product(model: &Model, example: &Example) -> Page {
    let cells = terms::heaviest(model, example.doc, ALL);
    let mut page = Page {
        idea: format!(
            "Multiply the two. The aim is to favour terms that are `frequent here` and `rare elsewhere`. {}:",
            for_term(model, example)
        ),
        working: vec![worked(model, example, Quantity::Tfidf)],
        finding: heaviest(model, &cells),
        question: "What does a term weigh in a text that lacks it?".into(),
        answer: "Nothing. Its TF is 0, whatever its IDF.".into(),
    };
    // The list shows a few rows on either side of the selected term, so the search starts among those.
    let selected = cells.iter().position(|cell| cell.term == example.term);
    let on_screen = &cells[selected.unwrap_or(0).saturating_sub(3)..];
    if let Some([rarer, commoner]) = equal_counts(on_screen).or_else(|| equal_counts(&cells)) {
        let [first, second] = [rarer, commoner].map(|cell| quoted_term(model, cell.term));
        page.question =
            format!("{first} and {second} have the same count. Is their TF-IDF the same?");
        let reason = format!(
            "is in {} and the other in {}",
            counted(rarer.df, "document"),
            grouped(commoner.df)
        );
        page.answer = if is_same(rarer.tfidf, commoner.tfidf) {
            format!("Yes, under this IDF, though one {reason}.")
        } else {
            format!(
                "No: {} and {}. One {reason}.",
                number(rarer.tfidf),
                number(commoner.tfidf)
            )
        };
    }
    page
}

fn heaviest(model: &Model, cells: &[Cell]) -> String {
    let Some(first) = cells.first() else {
        return String::new();
    };
    let level = cells
        .iter()
        .filter(|cell| is_same(cell.tfidf, first.tfidf))
        .count();
    let weight = number(first.tfidf);
    if level == 1 {
        format!(
            "The heaviest term is {}, at {weight}.",
            quoted_term(model, first.term)
        )
    } else if level == cells.len() {
        format!("Every term here is at {weight}.")
    } else {
        format!("{} share the lead, at {weight}.", counted(level, "term"))
    }
}

/// Two terms with the same count and different df, the rarer first. They are the first such pair in the list.
fn equal_counts(cells: &[Cell]) -> Option<[Cell; 2]> {
    // Every pair is tried, so this keeps the search to 20,000 comparisons.
    const SEARCHED: usize = 200;
    let cells = &cells[..cells.len().min(SEARCHED)];
    for (position, &later) in cells.iter().enumerate() {
        let is_partner = |earlier: &&Cell| earlier.count == later.count && earlier.df != later.df;
        if let Some(&earlier) = cells[..position].iter().find(is_partner) {
            let mut pair = [earlier, later];
            pair.sort_by_key(|cell| cell.df);
            return Some(pair);
        }
    }
    None
}

pub fn summary(model: &Model, example: &Example) -> Page {
    let line = |quantity: Quantity| {
        let step = explain::step(model, example.doc, example.term, quantity);
        format!("{} = {}", quantity.label(), step.arithmetic())
    };
    let mut working = [Quantity::Tf, Quantity::Idf, Quantity::Tfidf]
        .map(line)
        .to_vec();
    if model.norm() != Norm::Raw {
        working.push(line(Quantity::Weight));
    }
    Page {
        idea: format!(
            "That is all of TF-IDF: `count`, `weigh` by rarity, `normalise`, and `compare`. {}:",
            for_term(model, example)
        ),
        working,
        finding: "Now press `C` to try your own texts, or `1` to explore. For homework, run `tfidf exercise`.".into(),
        question: "Why does my library give another number?".into(),
        answer: "Tools differ in their tokens, TF, IDF, base and norm. Press `e` to see where each one parts from this.".into(),
    }
}
