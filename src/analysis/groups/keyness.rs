//! Keyness: the terms that one set of documents over-uses, by the log-likelihood ratio G² (Dunning 1993).

use anyhow::{Context, Result, ensure};

use crate::analysis::similarity::scoring;
use crate::analysis::{Model, top_k};
use crate::base::{DocId, Id, TermId};
use crate::corpus::{GroupId, Grouping};

/// The count that stands in for 0 in a log ratio, which would otherwise be infinite.
const ABSENT_COUNT: f64 = 0.5;

/// The term counts of two sets of documents.
pub struct Keyness {
    /// The set whose terms are asked for.
    pub target: Sample,
    /// The set that it is held against.
    pub reference: Sample,
}

/// The term counts of one set of documents.
pub struct Sample {
    /// What the user calls the set.
    pub name: String,
    /// The sum of its counts.
    pub tokens: u64,
    counts: Vec<u64>,
    /// For each term, how many of the set's documents have it.
    documents: Vec<usize>,
}

/// One term in both sets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyTerm {
    /// The term.
    pub term: TermId,
    /// Its count in the set that uses it more.
    pub count: u64,
    /// Its count in the other.
    pub other_count: u64,
    /// The documents that have it, in the set that uses it more.
    pub documents: usize,
    /// The documents that have it in the other.
    pub other_documents: usize,
    /// The log-likelihood ratio, which measures the evidence for a difference.
    pub g2: f64,
    /// log₂ of the ratio of its two rates, which measures the size of the difference.
    pub log_ratio: f64,
}

impl Sample {
    /// Adds up the counts of some documents.
    pub fn of(model: &Model, name: &str, docs: impl IntoIterator<Item = DocId>) -> Self {
        let mut counts = vec![0; model.index.terms().len()];
        let mut documents = vec![0; counts.len()];
        for doc in docs {
            for (term, count) in model.index.row(doc).iter() {
                counts[term.index()] += u64::from(count);
                documents[term.index()] += 1;
            }
        }
        Self::new(name, counts, documents)
    }

    fn new(name: &str, counts: Vec<u64>, documents: Vec<usize>) -> Self {
        Self {
            name: name.to_owned(),
            tokens: counts.iter().sum(),
            counts,
            documents,
        }
    }

    /// All the documents that are not in this set.
    pub fn rest(&self, model: &Model) -> Self {
        let index = &model.index;
        let counts = index
            .terms()
            .map(|term| index.total(term) - self.count(term));
        let documents = index
            .terms()
            .map(|term| index.docs_with(term) - self.documents[term.index()]);
        Self::new("the rest", counts.collect(), documents.collect())
    }

    /// A term's count.
    pub fn count(&self, term: TermId) -> u64 {
        self.counts[term.index()]
    }

    /// The terms that this set uses at a higher rate than `other` does, by G².
    pub fn overused(&self, other: &Self, top: usize) -> Vec<KeyTerm> {
        let terms = (0..self.counts.len()).map(TermId::new);
        let overused = terms.filter(|&term| self.table(other, term).excess() > 0.0);
        let scores =
            overused.map(|term| (term, scoring::round_score(self.table(other, term).g2())));
        let best = top_k::best(scores, top).into_iter();
        best.map(|scored| KeyTerm {
            term: scored.id,
            count: self.count(scored.id),
            other_count: other.count(scored.id),
            documents: self.documents[scored.id.index()],
            other_documents: other.documents[scored.id.index()],
            g2: scored.score,
            log_ratio: self.table(other, scored.id).log_ratio(),
        })
        .collect()
    }

    fn table(&self, other: &Self, term: TermId) -> ContingencyTable {
        ContingencyTable {
            count: self.count(term),
            tokens: self.tokens,
            other_count: other.count(term),
            other_tokens: other.tokens,
        }
    }
}

impl Keyness {
    /// Holds a group against another, or else against all other documents. Where there are no groups, each
    /// document stands for itself.
    pub fn of_names(model: &Model, name: &str, other: Option<&str>) -> Result<Self> {
        let grouping = model.grouping();
        if !grouping.is_empty() {
            let other = other.map(|name| grouping.find(name)).transpose()?;
            return Self::of_groups(model, grouping, grouping.find(name)?, other);
        }
        let find = |name: &str| {
            let found = model.corpus.find(name);
            found.context(
                "no document has a group (see --group-column), so a name must be a document's",
            )
        };
        let doc = find(name)?;
        let other = other.map(find).transpose()?;
        ensure!(
            other != Some(doc),
            "{name} cannot be held against itself; choose two documents"
        );
        let sample = |doc: DocId| Sample::of(model, model.name(doc), [doc]);
        Self::new(model, sample(doc), other.map(sample))
    }

    /// Holds a group against another, or else against all other documents.
    pub fn of_groups(
        model: &Model,
        grouping: &Grouping,
        group: GroupId,
        other: Option<GroupId>,
    ) -> Result<Self> {
        ensure!(
            other != Some(group),
            "{} cannot be held against itself; choose two groups",
            grouping.name(group)
        );
        let sample = |group: GroupId| {
            let members = model
                .corpus
                .docs()
                .filter(|&doc| grouping.group(doc) == Some(group));
            Sample::of(model, grouping.name(group), members)
        };
        Self::new(model, sample(group), other.map(sample))
    }

    /// Holds a set against another, or else against all other documents. Fails if either has no terms.
    pub fn new(model: &Model, target: Sample, reference: Option<Sample>) -> Result<Self> {
        let reference = match reference {
            Some(reference) => reference,
            None => target.rest(model),
        };
        for sample in [&target, &reference] {
            ensure!(
                sample.tokens > 0,
                "there are no terms in {}, so there is nothing to compare",
                sample.name
            );
        }
        Ok(Self { target, reference })
    }

    /// What the target over-uses, by G².
    pub fn key_terms(&self, top: usize) -> Vec<KeyTerm> {
        self.target.overused(&self.reference, top)
    }

    /// The terms with the highest counts in the two sets together.
    pub fn commonest(&self, top: usize) -> Vec<TermId> {
        let total = |term: TermId| self.target.count(term) + self.reference.count(term);
        let terms = (0..self.target.counts.len()).map(TermId::new);
        let totals = terms
            .filter(|&term| total(term) > 0)
            .map(|term| (term, total(term) as f64));
        top_k::best(totals, top)
            .into_iter()
            .map(|scored| scored.id)
            .collect()
    }

    /// What to say when no term is over-used.
    pub fn why_none(&self) -> String {
        format!(
            "No term has a higher rate in {} than in {}.",
            self.target.name, self.reference.name
        )
    }
}

/// The 2×2 table of one term against all other tokens, in two sets.
struct ContingencyTable {
    count: u64,
    tokens: u64,
    other_count: u64,
    other_tokens: u64,
}

impl ContingencyTable {
    /// The observed count minus the expected one. Whole numbers keep its sign exact.
    fn excess(&self) -> f64 {
        let ours = i128::from(self.count) * i128::from(self.other_tokens);
        let theirs = i128::from(self.other_count) * i128::from(self.tokens);
        (ours - theirs) as f64 / (self.tokens + self.other_tokens) as f64
    }

    /// G² = 2 Σ O ln(O / E), over all four cells.
    fn g2(&self) -> f64 {
        // The margins are fixed, so every cell is off its expectation by the same amount, up or down.
        let excess = self.excess();
        let cell = |observed: u64, excess: f64| {
            let observed = observed as f64;
            if observed == 0.0 {
                return 0.0;
            }
            // ln(O / E) = ln(1 + excess / E), which keeps its digits when O and E are large and close.
            observed * (excess / (observed - excess)).ln_1p()
        };
        let sum = cell(self.count, excess)
            + cell(self.other_count, -excess)
            + cell(self.tokens - self.count, -excess)
            + cell(self.other_tokens - self.other_count, excess);
        (2.0 * sum).max(0.0)
    }

    fn log_ratio(&self) -> f64 {
        (share(self.count, self.tokens) / share(self.other_count, self.other_tokens)).log2()
    }
}

/// A count's share of the tokens, with half an occurrence in place of none.
pub fn share(count: u64, tokens: u64) -> f64 {
    (count as f64).max(ABSENT_COUNT) / tokens as f64
}
