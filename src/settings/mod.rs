//! Settings: all the options that the user chose, and how they load a [`Model`].

mod command_line;
mod quoting;
mod saved_model;
mod variants;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
pub use quoting::quoted;

use crate::analysis::similarity::duplicates;
use crate::analysis::{FittedModel, Model};
use crate::base::Progress;
use crate::corpus::{Corpus, CorpusOptions};
use crate::index::{PruneOptions, ensure_ngrams_fit};
use crate::input::{self, TextTable};
use crate::text::{Analyzer, TokenOptions, WordTable};
use crate::weighting::{Formula, FormulaOptions};

/// The options that the explorer and every command share.
#[derive(Args, Clone, Debug, Default)]
pub struct Settings {
    /// What to read.
    #[command(flatten)]
    pub corpus: CorpusOptions,
    /// Keep only the first of each set of documents that a cosine of X links, such as 0.9
    #[arg(long, value_name = "X", value_parser = duplicates::parse_cosine, help_heading = "Columns")]
    pub drop_duplicates: Option<f64>,
    /// Move each query towards its best N documents, in search, evaluate and the explorer (Rocchio)
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        hide_default_value = true,
        help_heading = "Queries"
    )]
    pub feedback: usize,
    /// Weight the documents by the vocabulary, df and N that export wrote to this .tfidf file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Input")]
    pub model: Option<PathBuf>,
    /// That file, after [`Settings::with_model_opened`].
    #[arg(skip)]
    pub opened_model: Option<Arc<FittedModel>>,
    /// How to weight it.
    #[command(flatten)]
    pub formula: FormulaOptions,
    /// How to cut it into terms.
    #[command(flatten)]
    pub tokens: TokenOptions,
    /// Which terms to keep.
    #[command(flatten)]
    pub pruning: PruneOptions,
}

impl Settings {
    /// Reads, counts and weights.
    pub fn load(&self, progress: &Progress) -> Result<Model> {
        self.load_with(None, progress)
    }

    /// The same, with any `table` in memory in the place of the paths.
    pub fn load_with(&self, table: Option<TextTable>, progress: &Progress) -> Result<Model> {
        // A bad option should fail before a large corpus has been read.
        let analyzer = self.analyzer()?;
        let corpus = input::load(&self.corpus, table, &analyzer, progress)?;
        let corpus = Arc::new(self.without_duplicates(corpus, &analyzer, progress)?);
        self.build(corpus, analyzer, self.formula.resolve(), progress)
    }

    /// Only reads the files.
    pub fn read(&self, progress: &Progress) -> Result<Corpus> {
        let analyzer = self.analyzer()?;
        let corpus = input::load(&self.corpus, None, &analyzer, progress)?;
        self.without_duplicates(corpus, &analyzer, progress)
    }

    /// Cuts, selects and groups what a corpus was read from as these settings say.
    pub fn rearrange(&self, corpus: &Corpus, progress: &Progress) -> Result<Corpus> {
        let analyzer = self.analyzer()?;
        let corpus = corpus.rearranged(&self.corpus, &analyzer, progress)?;
        self.without_duplicates(corpus, &analyzer, progress)
    }

    /// The token options, with the files that they name read.
    pub fn analyzer(&self) -> Result<Analyzer> {
        let options = self.token_options();
        if let Some(saved) = &self.opened_model {
            ensure!(
                options == *saved.analyzer.options(),
                saved_model::TERMS_ARE_SETTLED
            );
            return Ok(Analyzer::clone(&saved.analyzer));
        }
        let Some(path) = &options.replace else {
            return Analyzer::new(&options);
        };
        let table = WordTable::read_replacements(path, &self.corpus)?;
        Analyzer::with_replacements(&options, Arc::new(table))
    }

    /// Applies `--drop-duplicates`. That takes a model of the whole corpus, as `duplicates` has.
    fn without_duplicates(
        &self,
        corpus: Corpus,
        analyzer: &Analyzer,
        progress: &Progress,
    ) -> Result<Corpus> {
        let Some(least_cosine) = self.drop_duplicates else {
            return Ok(corpus);
        };
        let formula = self.formula.resolve();
        let whole = self.build(Arc::new(corpus), analyzer.clone(), formula, progress)?;
        let kept = duplicates::originals(&whole, least_cosine, progress)?;
        Ok(whole.corpus.deduplicated(&kept, least_cosine))
    }

    /// Counts and weights a corpus that is already in memory.
    pub fn recount(
        &self,
        corpus: Arc<Corpus>,
        formula: Formula,
        progress: &Progress,
    ) -> Result<Model> {
        self.build(corpus, self.analyzer()?, formula, progress)
    }

    fn build(
        &self,
        corpus: Arc<Corpus>,
        analyzer: Analyzer,
        formula: Formula,
        progress: &Progress,
    ) -> Result<Model> {
        ensure_ngrams_fit(&corpus, &analyzer, self.corpus.max_size)?;
        if let Some(new) = corpus.new_documents() {
            ensure_ngrams_fit(new, &analyzer, self.corpus.max_size)?;
        }
        match &self.opened_model {
            Some(saved) => self.apply(saved, corpus, &analyzer, formula, progress),
            None => Model::build(corpus, analyzer, self.pruning.clone(), formula, progress),
        }
    }

    /// Every path that an option names as input. An option that reads a file belongs here.
    fn named_paths(&self) -> Vec<&Path> {
        let mut paths = self.corpus.named_paths();
        if let Some(model) = &self.model {
            // The lists are then those within it.
            paths.push(model);
            return paths;
        }
        paths.extend(self.tokens.stop_words.iter().map(Path::new));
        paths.extend(self.tokens.replace.as_deref());
        paths.extend(self.tokens.vocabulary.as_deref());
        paths
    }

    /// Fails if writing to `output` would replace a file that an option names, or that `corpus` was read from.
    pub fn ensure_not_input(&self, output: &Path, corpus: Option<&Corpus>) -> Result<()> {
        // A file that does not exist yet is no input, which spares a look at every source.
        let Ok(real_output) = output.canonicalize() else {
            return Ok(());
        };
        let mut inputs = self.named_paths();
        let new = corpus.and_then(Corpus::new_documents).map(Arc::as_ref);
        for read in corpus.into_iter().chain(new) {
            inputs.extend(read.sources().iter().map(|path| path.as_path()));
        }
        for input in inputs {
            // The shell may have connected stdin to the very file.
            let input = if input == Path::new("-") {
                Path::new("/dev/stdin")
            } else {
                input
            };
            ensure!(
                !input.canonicalize().is_ok_and(|real| real == real_output),
                "{} is part of the input, which is only read; choose another name",
                output.display()
            );
        }
        Ok(())
    }

    /// The token options, with the preset's rule where the user named none.
    pub fn token_options(&self) -> TokenOptions {
        let of_preset = self.formula.preset.unwrap_or_default().tokens();
        TokenOptions {
            tokens: self.tokens.tokens.or(Some(of_preset)),
            ..self.tokens.clone()
        }
    }
}
