//! The report's groups, or clusters where there are none: their key terms, with example passages.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::Result;
use maud::{Markup, html};

use super::{doc_name, name};
use crate::analysis::Model;
use crate::analysis::groups::clusters::{self, Search};
use crate::analysis::groups::distinctive::{self, Profile};
use crate::analysis::groups::passages;
use crate::analysis::phrases::labels::Label;
use crate::analysis::phrases::{self, Phrase, PhraseFinder};
use crate::analysis::search::concordance;
use crate::analysis::search::query::Hit;
use crate::base::number::{counted, grouped};
use crate::base::{Progress, TermId};
use crate::corpus::Grouping;
use crate::output::safe;
use crate::text::as_it_reads;

/// Enough for every decade of two centuries, or every state of a large country.
const MOST_GROUPS: usize = 60;
const KEY_TERMS: usize = 12;
/// The distinctive terms among which they are chosen, since function words and plurals drop out.
const CANDIDATE_TERMS: usize = 50;
const PASSAGES: usize = 3;
/// What a passage shows on each side of its term. The bytes matter only where words are absurdly long.
const SIDE_WORDS: usize = 14;
const SIDE_BYTES: usize = 200;

/// The sets of documents that the report describes.
pub struct Groups {
    /// Its grouping is the one described, so that the map marks the same sets.
    pub model: Model,
    /// One for each group.
    profiles: Vec<Profile>,
    /// How the clusters were found, if these are clusters.
    search: Option<Search>,
}

impl Groups {
    /// The corpus's own groups, or else clusters.
    pub fn find(model: &Model, progress: &Progress) -> Result<Self> {
        let search = Search::suited_to(model);
        if model.grouping().len() > 1 || search.count < 2 {
            let profiles = distinctive::of_corpus(model, CANDIDATE_TERMS, progress)?;
            return Ok(Self {
                model: model.clone(),
                profiles,
                search: None,
            });
        }
        let found = clusters::find(model, search, progress)?;
        Ok(Self {
            model: model.with_grouping(Arc::new(found.grouping())),
            profiles: found.clusters,
            search: Some(search),
        })
    }

    pub fn heading(&self) -> &'static str {
        self.search.map_or("Groups", |_| "Clusters")
    }

    pub fn section(&self, progress: &Progress) -> Result<Markup> {
        let grouping = self.model.grouping();
        if grouping.len() < 2 {
            return Ok(
                html! { p { "There are too few documents with weights to tell any apart." } },
            );
        }
        let mut shown: Vec<usize> = (0..self.profiles.len()).collect();
        shown.sort_by_key(|&group| Reverse(self.profiles[group].docs.len()));
        shown.truncate(MOST_GROUPS);
        shown.sort_unstable();
        let profiles: Vec<Profile> = shown
            .iter()
            .map(|&group| self.profiles[group].clone())
            .collect();
        let finder = PhraseFinder::new(&self.model);
        let mut labels = finder.label_profiles(&profiles, KEY_TERMS, progress)?;
        // A group of one document is better described by that document's key phrases.
        if phrases::ensure_possible(&self.model).is_ok() {
            for (profile, labels) in profiles.iter().zip(&mut labels) {
                if let [doc] = profile.docs[..] {
                    let found = finder.of_document(doc, KEY_TERMS, progress)?.into_iter();
                    *labels = found
                        .map(|Phrase { term, text, .. }| Label { term, text })
                        .collect();
                }
            }
        }
        Ok(html! {
            p {
                (self.origin(grouping))
                " A key term is a content word that weighs more there than in the other documents."
                " It is shown in the phrase where it mostly stands. A single document has its own key phrases."
                @if shown.len() < grouping.len() { " Only the " (MOST_GROUPS) " largest are shown." }
            }
            div.cards {
                @for (&group, labels) in shown.iter().zip(&labels) {
                    (self.card(&grouping.names()[group], &self.profiles[group], labels))
                }
            }
        })
    }

    fn origin(&self, grouping: &Grouping) -> String {
        match self.search {
            Some(search) => format!(
                "The documents are not in several groups, so spherical k-means has found {}{}.",
                counted(search.count, "cluster"),
                search
                    .caveat()
                    .map_or(String::new(), |caveat| format!(", {caveat}"))
            ),
            None => format!(
                "There are {} groups, by {}.",
                grouped(grouping.len() as u64),
                name(grouping.title())
            ),
        }
    }

    fn card(&self, group: &str, profile: &Profile, labels: &[Label]) -> Markup {
        let model = &self.model;
        let terms = labels.iter().map(|label| label.term);
        let quoted: Vec<TermId> = terms.take(PASSAGES).collect();
        html! {
            article {
                h3 { bdi { (name(group)) } " " small { (counted(profile.docs.len(), "document")) } }
                @if profile.terms.is_empty() { p { "No term weighs more here than elsewhere." } }
                ul.terms { @for label in labels { li dir="auto" { (name(&label.text)) } } }
                @for hit in passages::examples(model, profile, &quoted) { (passage(model, &hit)) }
            }
        }
    }
}

fn passage(model: &Model, hit: &Hit) -> Markup {
    let text = model.corpus.text(hit.doc);
    let left = concordance::left(model, hit, SIDE_WORDS);
    let right = concordance::right(model, hit, SIDE_WORDS);
    let before = &text[..hit.span.start];
    let after = &text[hit.span.end..];
    let start = before.ceil_char_boundary(before.len() - left.len().min(SIDE_BYTES));
    let mut end = after.floor_char_boundary(right.len().min(SIDE_BYTES));
    // A last full stop or bracket is not worth an ellipsis.
    let is_cut = |rest: &str| rest.len() > SIDE_BYTES || rest.contains(char::is_alphanumeric);
    if !is_cut(&after[end..]) {
        end = after.len();
    }
    html! {
        blockquote {
            p dir="auto" {
                @if is_cut(&before[..start]) { "… " }
                (safe(&as_it_reads(&before[start..])))
                mark { (name(&as_it_reads(concordance::matched(model, hit)))) }
                (safe(&as_it_reads(&after[..end])))
                @if end < after.len() { " …" }
            }
            (doc_name(model, hit.doc))
        }
    }
}
