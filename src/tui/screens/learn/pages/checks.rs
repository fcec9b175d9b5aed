//! For tests: reads the printed words of each page, and compares their numbers with [`Reference`].

use super::reference::{Reference, cosine, distance, dot, is_near, length, normalised};
use crate::analysis::teaching::arithmetic_check::evaluate;
use crate::base::{DocId, Id};
use crate::tui::screens::learn::example::Example;
use crate::tui::screens::learn::page::Page;
use crate::weighting::{Idf, Norm, Tf};

/// The number that follows these words must be this value, to the digits printed.
#[track_caller]
pub fn states(text: &str, before: &str, value: f64) {
    let (_, rest) = text
        .rsplit_once(before)
        .unwrap_or_else(|| panic!("no {before} in: {text}"));
    let end = rest.find([' ', ',', ')', '°', ':']).unwrap_or(rest.len());
    let printed = evaluate(rest[..end].trim_end_matches('.')).unwrap();
    assert!(printed.holds(value), "{value} is not in: {text}");
}

/// One page, with all that is needed to check it.
pub struct Case<'a> {
    pub reference: &'a Reference<'a>,
    pub example: &'a Example,
    /// The document under the table's cursor.
    pub selected: Option<DocId>,
    pub page: &'a Page,
}

impl Case<'_> {
    pub fn check_text(&self) {
        states(&self.page.working[0], "N = ", self.reference.size());
        let expected = match self.reference.leaders(self.example.doc, Norm::L2)[..] {
            [] => "None".into(),
            [winner] => format!("it is “{}”", self.reference.model.name(winner)),
            _ => "several tie".into(),
        };
        assert!(self.page.answer.contains(&expected));
    }

    pub fn check_tokens(&self) {
        let model = self.reference.model;
        let words = model
            .corpus
            .text(self.example.doc)
            .split(|character: char| !character.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        states(&self.page.working[0], "L = ", words.len() as f64);
        let changed = words.iter().find(|word| model.index.find(word).is_none());
        let expected = match changed {
            Some(word) => format!("“{word}” became “{}”", word.to_lowercase()),
            None => "just as in the text".into(),
        };
        assert!(self.page.finding.contains(&expected));
    }

    pub fn check_counts(&self) {
        let model = self.reference.model;
        let row = model.index.row(self.example.doc);
        states(
            &self.page.working[0],
            "c = ",
            row.count(self.example.term).into(),
        );
        states(
            &self.page.answer,
            "highest is ",
            (*row.counts.iter().max().unwrap()).into(),
        );
        let named = self.page.answer.split(['“', '”']).nth(1).unwrap();
        let df = model.index.df(model.index.find(named).unwrap()) as f64;
        states(&self.page.answer, "which is in ", df);
        assert_eq!(
            self.page.answer.contains("most texts"),
            2.0 * df > self.reference.size()
        );
    }

    pub fn check_tf(&self) {
        let [once, twice] = [1.0, 2.0].map(|times| {
            self.reference
                .tf(self.example.doc, self.example.term, times)
        });
        states(&self.page.working[0], " = ", once);
        let answer = &self.page.answer;
        assert_eq!(answer.starts_with("Yes"), is_near(twice, 2.0 * once));
        states(
            answer,
            if is_near(once, twice) {
                "stays at "
            } else {
                " to "
            },
            twice,
        );
    }

    pub fn check_idf(&self) {
        let reference = self.reference;
        let df = reference.model.index.df(self.example.term) as f64;
        states(&self.page.working[0], " = ", reference.idf(df));
        let finding = &self.page.finding;
        let everywhere = reference.idf(reference.size());
        states(finding, "gets ", everywhere);
        if finding.contains("every word") {
            assert_eq!(reference.idf(1.0), everywhere);
        } else {
            states(finding, "1 document gets ", reference.idf(1.0));
            assert_eq!(finding.contains("drops out"), everywhere == 0.0);
            assert_eq!(finding.contains("negative"), everywhere < 0.0);
        }
        let formula = reference.model.formula();
        let expected = match (formula.idf, formula.tf) {
            (Idf::Smooth | Idf::Shifted, _) => "Yes. This IDF",
            (_, Tf::Log | Tf::LogAverage) => "Yes, through the TF",
            (Idf::None, tf) if tf != Tf::Log1p => "Not here",
            _ => "Not for the order",
        };
        assert!(self.page.answer.starts_with(expected));
    }

    pub fn check_product(&self) {
        let model = self.reference.model;
        let vector = self.reference.vector(self.example.doc);
        let weight_of = |text: &str| vector[model.index.find(text).unwrap().index()];
        states(
            &self.page.working[0],
            " = ",
            vector[self.example.term.index()],
        );
        let row = model.index.row(self.example.doc);
        let weights: Vec<f64> = row.ids.iter().map(|term| vector[term.index()]).collect();
        let best = weights.iter().copied().fold(f64::MIN, f64::max);
        let level = weights
            .iter()
            .filter(|&&weight| is_near(weight, best))
            .count();
        let finding = &self.page.finding;
        states(finding, "at ", best);
        match finding.split(['“', '”']).nth(1) {
            Some(named) => assert!(level == 1 && weight_of(named) == best),
            None if finding.starts_with("Every") => assert_eq!(level, weights.len()),
            None => assert!(finding.starts_with(&format!("{level} terms"))),
        }
        if let [_, first, _, second, _] =
            self.page.question.split(['“', '”']).collect::<Vec<_>>()[..]
        {
            let count_of = |text| row.count(model.index.find(text).unwrap());
            assert_eq!(count_of(first), count_of(second));
            assert_eq!(
                self.page.answer.starts_with("Yes"),
                is_near(weight_of(first), weight_of(second))
            );
        }
    }

    pub fn check_length(&self) {
        let reference = self.reference;
        let doc = self.example.doc;
        if let Some(other) = self.selected {
            states(
                &self.page.working[0],
                " = ",
                dot(reference.vector(doc), reference.vector(other)),
            );
        }
        let finding = &self.page.finding;
        let norm = if reference.model.norm() == Norm::L1 {
            Norm::L1
        } else {
            Norm::L2
        };
        let [raw, normalised] = [Norm::Raw, norm].map(|norm| reference.leaders(doc, norm));
        if raw.is_empty() {
            return assert!(!finding.contains("wins") && !finding.contains('“'));
        }
        let first = finding.find(&reference.outcome(doc, Norm::Raw)).unwrap();
        assert!(first <= finding.rfind(&reference.outcome(doc, norm)).unwrap());
        assert_eq!(
            finding.contains("wins both"),
            raw.len() == 1 && raw == normalised
        );
        if finding.contains("wins on size") {
            assert!(reference.model.tokens(raw[0]) > reference.model.tokens(normalised[0]));
        }
    }

    pub fn check_norms(&self) {
        let doc = self.selected.unwrap_or(self.example.doc);
        let arrow = self.reference.on_plane(doc, self.example);
        let working = &self.page.working;
        let has_tip = |line: &str, tip: &[f64]| {
            states(line, "(", tip[0]);
            states(line, ", ", tip[1]);
        };
        has_tip(&working[0], &arrow);
        assert_eq!(self.page.finding.contains("no arrow"), arrow == [0.0; 2]);
        for (lines, norm) in working[1..].chunks(2).zip([Norm::L1, Norm::L2]) {
            states(&lines[0], " = ", length(&arrow, norm));
            has_tip(&lines[1], &normalised(&arrow, norm));
        }
        let whole = length(self.reference.vector(doc), Norm::L2);
        if self.page.answer.starts_with("Yes") {
            assert!(is_near(whole, length(&arrow, Norm::L2)));
        } else {
            states(&self.page.answer, "it is ", whole);
        }
    }

    /// A's arrow and B's, unless the page is right to say that there is no such pair.
    fn arrows(&self) -> Option<[[f64; 2]; 2]> {
        let arrow = |doc| self.reference.on_plane(doc, self.example);
        if let Some(other) = self.selected {
            return Some([arrow(self.example.doc), arrow(other)]);
        }
        if arrow(self.example.doc) == [0.0; 2] {
            assert!(self.page.finding.contains("no arrow"));
        } else {
            assert!(self.page.finding.starts_with("No other document"));
            let docs = self.reference.model.corpus.docs();
            assert_eq!(docs.filter(|&doc| arrow(doc) != [0.0; 2]).count(), 1);
        }
        None
    }

    pub fn check_cosine(&self) {
        let Some([a, b]) = self.arrows() else { return };
        let values = [
            dot(&a, &b),
            length(&a, Norm::L2),
            length(&b, Norm::L2),
            cosine(&a, &b),
        ];
        for (line, value) in self.page.working.iter().zip(values) {
            states(line, " = ", value);
        }
        states(
            &self.page.finding,
            "angle of ",
            cosine(&a, &b).min(1.0).acos().to_degrees(),
        );
        let whole =
            [self.example.doc, self.selected.unwrap()].map(|doc| self.reference.vector(doc));
        states(&self.page.finding, "cosine is ", cosine(whole[0], whole[1]));
    }

    pub fn check_distance(&self) {
        let Some([a, b]) = self.arrows() else { return };
        states(&self.page.working[0], " = ", distance(&a, &b));
        states(
            &self.page.working[2],
            " = ",
            distance(&normalised(&a, Norm::L2), &normalised(&b, Norm::L2)),
        );
    }

    /// The suggested query has each of the example's two terms once.
    pub fn check_query(&self) {
        let reference = self.reference;
        let formula = reference.model.formula();
        let is_bm25 = formula.tf == Tf::Bm25;
        assert_eq!(
            self.page.answer.contains("is 1"),
            is_bm25 || formula.idf == Idf::None
        );
        let Some(doc) = self.selected else { return };
        assert_eq!(self.page.finding.contains("of its own"), is_bm25);
        let tf = match formula.tf {
            Tf::Relative => 0.5,
            Tf::Log1p => reference.log(2.0),
            _ => 1.0,
        };
        let terms = [self.example.term, self.example.second];
        let weights = terms.map(|term| tf * reference.idf(reference.model.index.df(term) as f64));
        let query = if is_bm25 {
            vec![1.0; 2]
        } else {
            normalised(&weights, formula.norm)
        };
        let document = normalised(reference.vector(doc), formula.norm);
        states(
            &self.page.working[0],
            " = ",
            dot(&query, &terms.map(|term| document[term.index()])),
        );
    }

    pub fn check_which_norm(&self) {
        let doc = self.example.doc;
        for (line, norm) in self.page.working.iter().zip(Norm::USUAL) {
            assert!(
                line.starts_with(norm.label()) && line.contains(&self.reference.outcome(doc, norm))
            );
        }
        let [raw, l1, l2] = Norm::USUAL.map(|norm| self.reference.leaders(doc, norm));
        let all_won = [&raw, &l1, &l2].iter().all(|leaders| leaders.len() == 1);
        let finding = &self.page.finding;
        assert_eq!(
            finding.contains("three winners"),
            all_won && raw != l1 && l1 != l2 && raw != l2
        );
        assert_eq!(
            finding.contains("all three agree"),
            all_won && raw == l1 && l1 == l2
        );
    }

    pub fn check_pivoting(&self) {
        let reference = self.reference;
        let l2 = |doc| length(reference.vector(doc), Norm::L2);
        let docs = || reference.model.corpus.docs().filter(|&doc| l2(doc) > 0.0);
        let pivot = docs().map(l2).sum::<f64>() / docs().count().max(1) as f64;
        let divisor = |doc| 0.25 * pivot + 0.75 * l2(doc);
        let doc = self.example.doc;
        states(&self.page.working[0], " = ", pivot);
        if l2(doc) > 0.0 {
            states(&self.page.working[1], " = ", l2(doc));
            states(&self.page.working[2], " = ", divisor(doc));
        }
        let score = |other| dot(reference.vector(doc), reference.vector(other)) / divisor(other);
        if let Some(named) = self.page.finding.split(['“', '”']).nth(1) {
            let winner = reference.model.corpus.named(named).unwrap();
            assert!(
                docs().all(|other| other == doc || other == winner || score(other) < score(winner))
            );
        }
    }

    pub fn check_summary(&self) {
        let vector = normalised(
            self.reference.vector(self.example.doc),
            self.reference.model.norm(),
        );
        states(
            self.page.working.last().unwrap(),
            " = ",
            vector[self.example.term.index()],
        );
    }
}
