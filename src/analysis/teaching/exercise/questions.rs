//! The questions of an exercise. Their working comes from `explain` and `cosine`, as the explorer's does.

use super::Question;
use super::subject::{Subject, is_tf_always_one};
use crate::analysis::similarity::pair;
use crate::analysis::teaching::cosine::WorkedCosine;
use crate::analysis::teaching::explain::{self, Quantity};
use crate::analysis::teaching::working::{Step, number};
use crate::analysis::{ALL, Model};
use crate::base::{DocId, TermId};
use crate::weighting::{Idf, Norm, Tf};

/// Every question, without those to which the formula alone gives the answer.
pub fn all(model: &Model, subject: Subject) -> Vec<Question> {
    let formula = model.formula();
    let writer = Writer { model, subject };
    let mut questions = vec![writer.counts()];
    if formula.tf != Tf::Count && !is_tf_always_one(formula) {
        questions.push(writer.tf());
    }
    if formula.idf != Idf::None {
        questions.push(writer.idf());
    }
    // Under a binary TF and no IDF a vector is all ones, and the next question covers it.
    let is_vector_trivial = is_tf_always_one(formula) && formula.idf == Idf::None;
    if !is_vector_trivial {
        questions.push(writer.vector());
    }
    questions.push(writer.normalised(is_vector_trivial));
    questions.extend([writer.cosine(), writer.norms()]);
    questions
}

struct Writer<'a> {
    model: &'a Model,
    subject: Subject,
}

impl Writer<'_> {
    fn step(&self, quantity: Quantity) -> Step {
        explain::step(self.model, self.subject.doc, self.subject.term, quantity)
    }

    fn doc(&self) -> &str {
        self.model.name(self.subject.doc)
    }

    fn term(&self) -> String {
        self.quoted(self.subject.term)
    }

    fn quoted(&self, term: TermId) -> String {
        format!("“{}”", self.model.term(term))
    }

    fn counts(&self) -> Question {
        let count = self.step(Quantity::Count);
        let df = self.step(Quantity::Df);
        let docs = self.model.index.postings(self.subject.term).ids;
        let doc_names: Vec<&str> = docs.iter().map(|&doc| self.model.name(doc)).collect();
        Question {
            text: format!("Find c, L and df for {} in {}.", self.term(), self.doc()),
            working: vec![
                format!("{} is {} in {}.", self.term(), count.working, self.doc()),
                format!("It is in {}: {}.", df.working, doc_names.join(", ")),
            ],
            answer: format!(
                "c = {}, L = {} and df = {}.",
                count.value,
                self.model.tokens(self.subject.doc),
                df.value
            ),
            value: None,
        }
    }

    fn tf(&self) -> Question {
        let tf = self.step(Quantity::Tf);
        let mut working = Vec::new();
        if self.model.formula().tf == Tf::Bm25 {
            let tokens = self.model.index.tokens();
            let mean = number(self.model.weights.mean_length());
            let size = self.model.corpus.len();
            working.push(format!("mean L = {tokens}/{size} = {mean}"));
        }
        working.push(format!("TF = {}", tf.equation()));
        Question {
            text: format!("What is the TF of {} in {}?", self.term(), self.doc()),
            working,
            answer: format!("The TF is {}.", number(tf.value)),
            value: Some(tf.value),
        }
    }

    fn idf(&self) -> Question {
        let idf = self.step(Quantity::Idf);
        Question {
            text: format!("What is the IDF of {}?", self.term()),
            working: vec![format!("IDF = {}", idf.equation())],
            answer: format!("The IDF is {}.", number(idf.value)),
            value: Some(idf.value),
        }
    }

    fn vector(&self) -> Question {
        let doc = self.subject.doc;
        let entry = |(term, tfidf)| format!("{} {}", self.quoted(term), number(tfidf));
        let entries: Vec<String> = self.model.weights.row(doc).map(entry).collect();
        Question {
            text: format!("Work out the TF-IDF of every term of {}.", self.doc()),
            working: self.worked_vector(doc),
            answer: format!("{}.", entries.join(", ")),
            value: None,
        }
    }

    /// Under raw there would be nothing to divide by, so the question then takes L2, which the cosine needs next.
    fn normalised(&self, shows_vector: bool) -> Question {
        let Subject { doc, term, .. } = self.subject;
        let norm = self.model.norm().or_l2();
        let length = self.length(doc, norm);
        let weight = explain::step(&self.model.with_norm(norm), doc, term, Quantity::Weight);
        let label = norm.label();
        let mut working = Vec::new();
        if shows_vector {
            working = self.worked_vector(doc);
        }
        let mut given = String::new();
        if norm == Norm::Pivoted {
            // Working out the pivot would take every vector of the corpus.
            let pivot = number(self.model.weights.pivot().length);
            given = format!("The pivot is {pivot}. ");
            let l2_length = self.length(doc, Norm::L2).equation();
            working.push(format!("L2 length = {l2_length}"));
        }
        working.push(format!("{label} length = {}", length.equation()));
        working.push(format!("weight = {}", weight.arithmetic()));
        Question {
            text: format!(
                "{given}Divide the vector of {} by its {label} length. What does {} weigh then?",
                self.doc(),
                self.term()
            ),
            working,
            answer: format!("It weighs {}.", number(weight.value)),
            value: Some(weight.value),
        }
    }

    fn cosine(&self) -> Question {
        let Subject { doc, nearer, .. } = self.subject;
        let [name, other] = [doc, nearer].map(|doc| self.model.name(doc));
        let worked = WorkedCosine::of_documents(self.model, doc, nearer, ALL);
        let mut working = self.worked_vector(nearer);
        working.extend([
            format!("dot product = {}", worked.dot.arithmetic()),
            format!("L2 length of {name} = {}", worked.length_a.arithmetic()),
            format!("L2 length of {other} = {}", worked.length_b.arithmetic()),
            format!("cosine = {}", worked.cosine.arithmetic()),
        ]);
        Question {
            text: format!("What is the cosine of {name} and {other}?"),
            working,
            answer: format!("The cosine is {}.", number(worked.cosine.value)),
            value: Some(worked.cosine.value),
        }
    }

    fn norms(&self) -> Question {
        let Subject { doc, nearer, .. } = self.subject;
        let candidate = self.subject.candidate;
        // The order of the names must not give the answer away.
        let others = [nearer.min(candidate), nearer.max(candidate)];
        let mut working = self.worked_vector(candidate);
        let length_line = |doc: DocId, norm: Norm| {
            let length = self.length(doc, norm).arithmetic();
            let name = self.model.name(doc);
            format!("{} length of {name} = {length}", norm.label())
        };
        working.extend([doc, nearer, candidate].map(|doc| length_line(doc, Norm::L1)));
        working.push(length_line(candidate, Norm::L2));
        let mut winners = Vec::new();
        for norm in Norm::USUAL {
            working.extend(others.map(|other| self.worked_score(other, norm)));
            let model = self.model.with_norm(norm);
            let is_nearer_ahead =
                pair::score(&model, doc, nearer) > pair::score(&model, doc, candidate);
            let winner = if is_nearer_ahead { nearer } else { candidate };
            winners.push(format!("{} under {}", model.name(winner), norm.label()));
        }
        let [first, second] = others.map(|other| self.model.name(other));
        Question {
            text: format!(
                "Score {first} and {second} by their dot product with {}: with raw vectors, with each vector divided \
                 by its L1 length, and with each divided by its L2 length. Which is nearer each time?",
                self.doc()
            ),
            working,
            answer: format!("The norms disagree: {}.", winners.join(", ")),
            value: None,
        }
    }

    fn length(&self, doc: DocId, norm: Norm) -> Step {
        let weights = self.model.weights.row(doc).map(|(_, tfidf)| tfidf);
        explain::divisor(weights.collect(), norm, self.model.weights.pivot(), ALL)
    }

    /// A line for each term of a document, from its counts to its TF-IDF.
    fn worked_vector(&self, doc: DocId) -> Vec<String> {
        let line = |&term: &TermId| {
            let step = |quantity| explain::step(self.model, doc, term, quantity).arithmetic();
            format!(
                "{} in {}: TF = {}; IDF = {}; TF-IDF = {}",
                self.quoted(term),
                self.model.name(doc),
                step(Quantity::Tf),
                step(Quantity::Idf),
                step(Quantity::Tfidf)
            )
        };
        self.model.index.row(doc).ids.iter().map(line).collect()
    }

    fn worked_score(&self, other: DocId, norm: Norm) -> String {
        let doc = self.subject.doc;
        let dot = WorkedCosine::of_documents(self.model, doc, other, ALL).dot;
        let model = self.model.with_norm(norm);
        let arithmetic = match norm {
            Norm::Raw => dot.arithmetic(),
            _ => format!(
                "{} ÷ ({}×{}) = {}",
                number(dot.value),
                number(model.divisor(doc)),
                number(model.divisor(other)),
                number(pair::score(&model, doc, other))
            ),
        };
        let name = model.name(other);
        format!("{} score of {name} = {arithmetic}", norm.label())
    }
}
