//! Relevance judgements, joined to the queries and to the documents. Ids that match nothing are reported.

use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};
use hashbrown::{HashMap, HashSet};

use super::names::name_index::NameIndex;
use super::notes::Examples;
use super::{CorpusOptions, Embedded};
use crate::base::{DocId, Id};
use crate::corpus::Corpus;

/// Why there is nothing to evaluate, and what to do about it.
pub const NO_JUDGED_QUERIES: &str = "this corpus has no judged queries; give --queries, a file of id<TAB>text lines, \
    and --qrels, a file of lines with a query's id, a document's name and a grade";

/// What the two files say, before it is matched to any documents.
#[derive(Debug)]
pub struct JudgedFiles {
    pub queries: Vec<ListedQuery>,
    pub judgements: Vec<Judgement>,
    /// The guesses and the doubts of reading them, as sentences.
    pub remarks: Vec<String>,
}

impl CorpusOptions {
    /// Whether there are queries to evaluate: the user's, or those of the sample corpus.
    pub fn has_judged_queries(&self) -> bool {
        let is_embedded = self.paths.is_empty() && self.counts.is_none();
        self.judged.queries.is_some() || is_embedded && self.embedded == Embedded::Sample
    }
}

impl Corpus {
    /// The queries that have a relevant document, with those documents as this corpus numbers them.
    pub fn judged_queries(&self) -> Result<MatchedQueries> {
        join(self.query_files()?, self)
    }

    /// What `--queries` and `--qrels` say.
    pub fn query_files(&self) -> Result<&JudgedFiles> {
        let origin = self.origin.as_ref();
        let files = origin.and_then(|origin| origin.judged.as_ref());
        files.context(NO_JUDGED_QUERIES)
    }
}

/// A row of `--queries`.
#[derive(Debug, PartialEq)]
pub struct ListedQuery {
    pub id: String,
    pub text: String,
}

/// A row of `--qrels`.
#[derive(Debug, PartialEq)]
pub struct Judgement {
    pub query: String,
    pub doc: String,
    /// Above 0 for a relevant document.
    pub grade: i32,
}

/// What a column of documents' ids is called, without punctuation.
pub const DOC_NAMES: [&str; 8] = [
    "corpusid",
    "docid",
    "docno",
    "documentid",
    "passageid",
    "pid",
    "doc",
    "document",
];

/// Whether a heading is a name, but for its letter case and punctuation.
pub fn is_called(heading: &str, name: &str) -> bool {
    let letters = heading.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).eq(name.chars())
}

/// The queries that can be evaluated, and what a user should know about the rest.
pub struct MatchedQueries {
    /// There is one at least.
    pub queries: Vec<JudgedQuery>,
    /// Sentences.
    pub remarks: Vec<String>,
}

/// A query that has a relevant document.
#[derive(Clone, Debug, PartialEq)]
pub struct JudgedQuery {
    /// As both files give it.
    pub id: String,
    /// Plain words.
    pub text: String,
    /// From the highest grade.
    pub relevant: Vec<Relevant>,
}

/// A document that answers a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relevant {
    /// None if the corpus lacks it. As in trec_eval, it then counts as one that was not found.
    pub doc: Option<DocId>,
    /// From 1.
    pub grade: u32,
}

fn join(files: &JudgedFiles, corpus: &Corpus) -> Result<MatchedQueries> {
    let mut remarks = files.remarks.clone();
    let judgements = distinct(&files.judgements)?;
    ensure_names_are_meant(&judgements, corpus)?;
    let docs = find_documents(&judgements, corpus, &mut remarks);
    let mut relevant_by_query: HashMap<&str, Vec<Relevant>> = HashMap::new();
    for judgement in judgements.iter().filter(|judgement| judgement.grade > 0) {
        let relevant = relevant_by_query.entry(&judgement.query).or_default();
        relevant.push(Relevant {
            doc: docs.get(judgement.doc.as_str()).copied(),
            grade: judgement.grade.unsigned_abs(),
        });
    }
    ensure!(
        !relevant_by_query.is_empty(),
        "no judgement in --qrels has a grade above 0, so no document is relevant"
    );

    let mut queries = Vec::new();
    let mut unjudged = Examples::default();
    for query in &files.queries {
        let Some(mut relevant) = relevant_by_query.remove(query.id.as_str()) else {
            unjudged.add(&query.id);
            continue;
        };
        relevant.sort_by_key(|judged| Reverse(judged.grade));
        queries.push(JudgedQuery {
            id: query.id.clone(),
            text: query.text.clone(),
            relevant,
        });
    }
    let asked: HashSet<&str> = files.queries.iter().map(|query| &*query.id).collect();
    let judged_ids = each_once(judgements.iter().map(|judgement| &*judgement.query));
    let unasked: Examples = (judged_ids.iter().copied())
        .filter(|id| !asked.contains(id))
        .collect();
    ensure!(
        !queries.is_empty(),
        "no query has a relevant document: --queries has the ids {unjudged}, and --qrels has {}; give both the same ids",
        judged_ids.into_iter().collect::<Examples>()
    );
    ensure_some_document(&queries, &judgements, corpus)?;
    remarks.extend(remark(
        "Queries with no relevant document, left out",
        &unjudged,
    ));
    remarks.extend(remark(
        "Judged queries that --queries lacks, left out",
        &unasked,
    ));
    remarks.extend(remark(
        "Queries with the id of a document, which counts as a hit here and not in BEIR",
        &ids_of_documents(&queries, corpus),
    ));
    Ok(MatchedQueries { queries, remarks })
}

/// The queries' ids that also name documents. In some collections such a document is the query itself.
fn ids_of_documents(queries: &[JudgedQuery], corpus: &Corpus) -> Examples {
    let ids: HashSet<&str> = queries.iter().map(|query| &*query.id).collect();
    let names = corpus.docs().map(|doc| corpus.name(doc));
    names.filter(|name| ids.contains(name)).collect()
}

/// The judgements without repeats. Fails if two contradict each other.
fn distinct(judgements: &[Judgement]) -> Result<Vec<&Judgement>> {
    let mut grades = HashMap::with_capacity(judgements.len());
    let mut kept = Vec::new();
    for judgement in judgements {
        let Judgement { query, doc, grade } = judgement;
        match grades.insert((query, doc), grade) {
            Some(earlier) => ensure!(
                earlier == grade,
                "--qrels grades {doc} both {earlier} and {grade} for the query {query}; keep one of the two rows"
            ),
            None => kept.push(judgement),
        }
    }
    Ok(kept)
}

/// Fails if rows go by number while a column such as `doc_id` holds the judged ids. Ids that are numbers would then
/// match the wrong rows without a sign.
fn ensure_names_are_meant(judgements: &[&Judgement], corpus: &Corpus) -> Result<()> {
    if !corpus.is_numbered {
        return Ok(());
    }
    let judged: HashSet<&str> = judgements.iter().map(|judgement| &*judgement.doc).collect();
    for column in corpus.columns() {
        if !DOC_NAMES.iter().any(|name| is_called(column.name(), name)) {
            continue;
        }
        let is_judged_by_cell = |doc: DocId| {
            let cell = column.cell(doc);
            cell != corpus.name(doc) && judged.contains(cell)
        };
        ensure!(
            !corpus.docs().any(is_judged_by_cell),
            "the documents go by number, but the judgements name values of the column {0}; pass --id-column {0}",
            column.name()
        );
    }
    Ok(())
}

/// The document of each judged name that has one. No two names get the same document.
fn find_documents<'a>(
    judgements: &[&'a Judgement],
    corpus: &Corpus,
    remarks: &mut Vec<String>,
) -> HashMap<&'a str, DocId> {
    let mut names = each_once(judgements.iter().map(|judgement| &*judgement.doc));
    let wanted: HashSet<&str> = names.iter().copied().collect();
    let mut docs = HashMap::new();
    for doc in corpus.docs() {
        if let Some(&name) = wanted.get(corpus.name(doc)) {
            docs.insert(name, doc);
        }
    }
    names.retain(|name| !docs.contains_key(name));
    if names.is_empty() {
        return docs;
    }

    // The id `d17` usually stands for the file `d17.txt`.
    let index = NameIndex::of(corpus.docs().map(|doc| corpus.name(doc)).collect());
    let mut taken: HashSet<DocId> = docs.values().copied().collect();
    let mut guessed = Examples::default();
    let mut missing = Examples::default();
    for name in names {
        let found = index
            .find(name)
            .and_then(|named| named.position)
            .map(DocId::new);
        match found.filter(|doc| !taken.contains(doc)) {
            Some(doc) => {
                taken.insert(doc);
                docs.insert(name, doc);
                guessed.add(&format!("{name} as {}", corpus.name(doc)));
            }
            None => missing.add(name),
        }
    }
    remarks.extend(remark(
        "Judged documents found by a part of their name",
        &guessed,
    ));
    remarks.extend(remark(
        "Judged documents that match none of the corpus, counted as never found",
        &missing,
    ));
    docs
}

/// Fails if every figure would be 0 only because the documents go by other names.
fn ensure_some_document(
    queries: &[JudgedQuery],
    judgements: &[&Judgement],
    corpus: &Corpus,
) -> Result<()> {
    let mut relevant = queries.iter().flat_map(|query| &query.relevant);
    let judged_names = || -> Examples {
        let relevant = judgements.iter().filter(|judgement| judgement.grade > 0);
        let names = each_once(relevant.map(|judgement| &*judgement.doc));
        names.into_iter().collect()
    };
    ensure!(
        relevant.any(|judged| judged.doc.is_some()),
        "no relevant document is in the corpus: the judgements name {}, and the documents are {}; \
         for a table, --id-column chooses what names them",
        judged_names(),
        (corpus.docs().map(|doc| corpus.name(doc))).collect::<Examples>()
    );
    Ok(())
}

/// In the order of their first appearance.
fn each_once<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    let mut distinct = Vec::new();
    for name in names {
        if seen.insert(name) {
            distinct.push(name);
        }
    }
    distinct
}

fn remark(what: &str, ids: &Examples) -> Option<String> {
    (ids.count() > 0).then(|| format!("{what} ({}): {ids}", ids.counted("id")))
}
