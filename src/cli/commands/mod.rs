//! The list of commands. Each has a file with its flags and its `run`.
//!
//! To add one, write its file, then name it in [`Command`] and in [`Command::run`]. The doc comment
//! on its struct is its line in `--help`.

mod classify;
mod clusters;
mod collocates;
mod columns;
mod compare;
mod contexts;
mod docs;
mod duplicates;
mod evaluate;
mod explain;
mod export;
mod groups;
mod info;
mod keyness;
mod laws;
mod map;
mod norms;
mod phrases;
mod report;
mod search;
mod similar;
mod terms;
mod topics;
mod trend;
mod vocab;
mod which;
mod why;

use std::slice;

use anyhow::{Result, bail, ensure};
use clap::Subcommand;

use super::context::Context;
use super::query_flag::check_stdin;
use super::vary_flag::VaryFlag;
use crate::index::UnseenTerms;
use crate::settings::Settings;

/// A command that loads the corpus and answers one question about it, in the order of `--help`.
#[derive(Clone, Debug, Subcommand)]
pub enum Command {
    Info(info::InfoArgs),
    Columns(columns::ColumnsArgs),
    Docs(docs::DocsArgs),
    Vocab(vocab::VocabArgs),
    Laws(laws::LawsArgs),
    Terms(terms::TermsArgs),
    Phrases(phrases::PhrasesArgs),
    Similar(similar::SimilarArgs),
    Search(search::SearchArgs),
    Contexts(contexts::ContextsArgs),
    Trend(trend::TrendArgs),
    Keyness(keyness::KeynessArgs),
    Collocates(collocates::CollocatesArgs),
    Compare(compare::CompareArgs),
    Norms(norms::NormsArgs),
    Evaluate(evaluate::EvaluateArgs),
    Why(why::WhyArgs),
    Explain(explain::ExplainArgs),
    Which(which::WhichArgs),
    Groups(groups::GroupsArgs),
    Classify(classify::ClassifyArgs),
    Clusters(clusters::ClustersArgs),
    Topics(topics::TopicsArgs),
    Duplicates(duplicates::DuplicatesArgs),
    Map(map::MapArgs),
    Report(report::ReportArgs),
    Export(export::ExportArgs),
}

impl Command {
    /// Refuses what it can before a large corpus has been read for nothing.
    pub(super) fn check(&self, settings: &Settings) -> Result<()> {
        ensure!(
            settings.feedback == 0 || !matches!(self, Self::Explain(args) if args.query.is_none()),
            "--feedback cannot apply; it is for explain --query"
        );
        if !self.vary().is_some_and(VaryFlag::lists_pivoted) {
            settings.formula.check_slope()?;
        }
        match self {
            Self::Compare(args) => args.vary.check_one_part(settings),
            Self::Norms(args) => args.vary.check_one_part(settings),
            Self::Evaluate(args) => evaluate::check(args, settings),
            Self::Classify(args) => classify::check(args, settings),
            Self::Report(args) => report::check(args, settings),
            Self::Export(args) => export::check(args, settings),
            Self::Search(args) => check_stdin(args.query.as_slice(), settings),
            Self::Contexts(args) => check_stdin(slice::from_ref(&args.query), settings),
            Self::Collocates(args) => check_stdin(slice::from_ref(&args.query), settings),
            Self::Explain(args) => check_stdin(args.query.as_slice(), settings),
            Self::Trend(args) => check_stdin(&args.query, settings),
            _ => Ok(()),
        }
    }

    fn vary(&self) -> Option<&VaryFlag> {
        match self {
            Self::Compare(args) => Some(&args.vary),
            Self::Norms(args) => Some(&args.vary),
            Self::Evaluate(args) => Some(&args.vary),
            Self::Classify(args) => Some(&args.vary),
            _ => None,
        }
    }

    /// Features for a classifier, ours or another program's, are those of scikit-learn's `transform`.
    pub(super) fn unseen_terms(&self, settings: &Settings) -> UnseenTerms {
        match self {
            Self::Classify(_) | Self::Export(_) => UnseenTerms::LeftOut,
            _ => settings.formula.unseen_terms(),
        }
    }

    /// Fails unless the command can draw its answer.
    pub(super) fn ensure_figure(&self) -> Result<()> {
        match self {
            Self::Terms(args) if args.doc.is_some() => Ok(()),
            Self::Map(args) if args.has_figure() => Ok(()),
            Self::Evaluate(args) if !args.per_query => Ok(()),
            Self::Topics(args) if !args.by_doc => Ok(()),
            Self::Trend(args) if !args.matches => Ok(()),
            Self::Laws(args) if !args.points => Ok(()),
            Self::Compare(_) | Self::Groups(_) | Self::Keyness(_) => Ok(()),
            _ => bail!(
                "this has no figure; --format svg draws terms --doc, compare, groups, topics, trend, keyness, laws, evaluate and map"
            ),
        }
    }

    pub(super) fn run(&self, context: Context<'_>) -> Result<()> {
        match self {
            Self::Info(_) => info::run(context),
            Self::Columns(_) => columns::run(context),
            Self::Docs(args) => docs::run(args, context),
            Self::Vocab(args) => vocab::run(args, context),
            Self::Laws(args) => laws::run(args, context),
            Self::Terms(args) => terms::run(args, context),
            Self::Phrases(args) => phrases::run(args, context),
            Self::Similar(args) => similar::run(args, context),
            Self::Search(args) => search::run(args, context),
            Self::Contexts(args) => contexts::run(args, context),
            Self::Trend(args) => trend::run(args, context),
            Self::Keyness(args) => keyness::run(args, context),
            Self::Collocates(args) => collocates::run(args, context),
            Self::Compare(args) => compare::run(args, context),
            Self::Norms(args) => norms::run(args, context),
            Self::Evaluate(args) => evaluate::run(args, context),
            Self::Why(args) => why::run(args, context),
            Self::Explain(args) => explain::run(args, context),
            Self::Which(args) => which::run(args, context),
            Self::Groups(args) => groups::run(args, context),
            Self::Classify(args) => classify::run(args, context),
            Self::Clusters(args) => clusters::run(args, context),
            Self::Topics(args) => topics::run(args, context),
            Self::Duplicates(args) => duplicates::run(args, context),
            Self::Map(args) => map::run(args, context),
            Self::Report(args) => report::run(args, context),
            Self::Export(args) => export::run(args, context),
        }
    }
}
