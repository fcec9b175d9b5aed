//! Settings written back as the command line that gives them.
//!
//! Each struct of options is taken apart without `..`, so that a new option does not compile until it is listed here.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::Path;

use super::Settings;
use super::quoting::quoted;
use crate::base::Choice;
use crate::corpus::{
    ColumnOptions, CorpusOptions, Embedded, JudgedOptions, Quote, Size, TableOptions,
};
use crate::index::PruneOptions;
use crate::text::TokenOptions;
use crate::weighting::FormulaOptions;

impl Settings {
    /// The command, quoted for the shell, that opens the explorer with these settings.
    pub fn explorer_command(&self) -> String {
        // Only `learn` can open the lesson's own corpus. Any other is named by the settings.
        let has_own_corpus = !self.corpus.paths.is_empty() || self.corpus.counts.is_some();
        if self.corpus.embedded == Embedded::Lesson && !has_own_corpus {
            self.command("tfidf learn")
        } else {
            self.command("tfidf")
        }
    }

    /// Removes the settings that only some commands take, and returns their flags.
    pub fn take_special_flags(&mut self) -> String {
        let mut flags = Flags::default();
        flags.add_special(self);
        self.corpus.new.clear();
        self.corpus.judged = JudgedOptions::default();
        self.feedback = 0;
        flags.words.join(" ")
    }

    /// A command, such as `tfidf report`, followed by these settings and quoted for the shell.
    pub fn command(&self, start: &str) -> String {
        let Self {
            corpus,
            drop_duplicates,
            feedback: _,
            model,
            opened_model,
            formula,
            tokens,
            pruning,
        } = self;
        let mut flags = Flags::default();
        flags.add_corpus(corpus);
        flags.values("--drop-duplicates", drop_duplicates);
        flags.add_special(self);
        flags.add_formula(formula);
        flags.texts("--model", model);
        if opened_model.is_some() {
            flags.choices("--tokens", &self.rule_beside_preset());
        } else {
            flags.add_tokens(tokens);
            flags.add_pruning(pruning);
        }

        let mut words = vec![start.to_owned()];
        words.extend(corpus.paths.iter().map(|path| quoted(unmistakable(path))));
        words.extend(flags.words);
        words.join(" ")
    }
}

/// Writes a path so that it cannot pass for a flag, or for a command such as `docs` or `map`.
fn unmistakable(path: &Path) -> OsString {
    let bytes = path.as_os_str().as_encoded_bytes();
    let is_like_flag = bytes.starts_with(b"-") && bytes.len() > 1;
    let is_like_command = bytes.iter().all(u8::is_ascii_lowercase) && !path.is_dir();
    let mut written = OsString::new();
    if is_like_flag || is_like_command {
        written.push("./");
    }
    written.push(path);
    if path.is_dir() && !bytes.ends_with(b"/") {
        written.push("/");
    }
    written
}

/// Flags with their values, each word already quoted.
#[derive(Default)]
struct Flags {
    words: Vec<String>,
}

impl Flags {
    fn switch(&mut self, flag: &str, is_on: bool) {
        if is_on {
            self.words.push(flag.to_owned());
        }
    }

    /// Adds the flag once for each value. An `Option` has one value or none.
    fn texts(&mut self, flag: &str, values: impl IntoIterator<Item = impl AsRef<OsStr>>) {
        for value in values {
            // By itself, a value that starts with a hyphen would be taken for the next flag.
            let separator = if value.as_ref().as_encoded_bytes().starts_with(b"-") {
                '='
            } else {
                ' '
            };
            self.words
                .push(format!("{flag}{separator}{}", quoted(value)));
        }
    }

    fn values(&mut self, flag: &str, values: impl IntoIterator<Item = impl Display>) {
        self.texts(flag, values.into_iter().map(|value| value.to_string()));
    }

    fn choices<'a, C: Choice>(&mut self, flag: &str, values: impl IntoIterator<Item = &'a C>) {
        self.texts(flag, values.into_iter().map(|value| value.name()));
    }

    /// The flags that the explorer takes, and only some of the commands.
    fn add_special(&mut self, settings: &Settings) {
        let JudgedOptions { queries, qrels } = &settings.corpus.judged;
        self.texts("--new", &settings.corpus.new);
        self.texts("--queries", queries);
        self.texts("--qrels", qrels);
        self.values(
            "--feedback",
            Some(settings.feedback).filter(|&documents| documents > 0),
        );
    }

    fn add_corpus(&mut self, options: &CorpusOptions) {
        let CorpusOptions {
            paths: _,
            new: _,
            split,
            split_on,
            chunk,
            input_format,
            include,
            exclude,
            no_ignore,
            encoding,
            max_size,
            // It changes no answer, and a report should not name it.
            cache: _,
            table,
            counts,
            corpus_size,
            columns,
            judged: _,
            embedded: _,
        } = options;
        self.texts("--counts", counts);
        self.values("--corpus-size", corpus_size);
        self.choices("--split", split);
        self.texts("--split-on", split_on);
        self.values("--chunk", chunk);
        self.choices("--input-format", input_format);
        self.values("--include", include);
        self.values("--exclude", exclude);
        self.switch("--no-ignore", *no_ignore);
        self.texts("--encoding", encoding.map(|encoding| encoding.name()));
        self.values(
            "--max-size",
            Some(max_size).filter(|&&size| size != Size::default()),
        );
        self.add_columns(columns);
        self.add_table(table);
    }

    fn add_columns(&mut self, options: &ColumnOptions) {
        let ColumnOptions {
            selection,
            name_pattern,
            metadata,
            metadata_key,
            dates,
        } = options;
        self.texts(
            "--name-pattern",
            name_pattern.as_ref().map(|pattern| pattern.as_str()),
        );
        self.texts("--metadata", metadata);
        self.texts("--metadata-key", metadata_key);
        self.values("--dates", dates);
        self.values("--where", selection);
    }

    fn add_table(&mut self, options: &TableOptions) {
        let TableOptions {
            text_column,
            id_column,
            group_column,
            sheet,
            delimiter,
            quote,
            no_header,
            header,
            header_expected: _,
            may_lack_columns: _,
        } = options;
        let character = |byte: u8| char::from(byte).to_string();
        self.texts("--sheet", sheet);
        self.texts(
            "--delimiter",
            delimiter.map(|byte| {
                if byte == b'\t' {
                    "tab".into()
                } else {
                    character(byte)
                }
            }),
        );
        self.texts(
            "--quote",
            quote.map(|Quote(byte)| byte.map_or("none".into(), character)),
        );
        self.switch("--no-header", *no_header);
        self.switch("--header", *header);
        self.texts("--text-column", text_column);
        self.texts("--id-column", id_column);
        self.texts("--group-column", group_column);
    }

    fn add_formula(&mut self, options: &FormulaOptions) {
        let FormulaOptions {
            preset,
            smart,
            tf,
            idf,
            log_base,
            norm,
            slope,
            k1,
            b,
            start: _,
        } = options;
        self.choices("--preset", preset);
        self.values("--smart", smart);
        self.choices("--tf", tf);
        self.choices("--idf", idf);
        self.choices("--log-base", log_base);
        self.choices("--norm", norm);
        self.values("--slope", slope);
        self.values("--k1", k1);
        self.values("--b", b);
    }

    fn add_tokens(&mut self, options: &TokenOptions) {
        let TokenOptions {
            tokens,
            token_pattern,
            keep_case,
            strip_accents,
            replace,
            min_length,
            drop,
            stop_words,
            stem,
            ngrams,
            vocabulary,
        } = options;
        self.choices("--tokens", tokens);
        self.texts("--token-pattern", token_pattern);
        self.switch("--keep-case", *keep_case);
        self.switch("--strip-accents", *strip_accents);
        self.texts("--replace", replace);
        self.values("--min-length", min_length);
        self.choices("--drop", drop);
        self.texts("--stop-words", stop_words);
        self.texts("--stem", stem);
        self.values("--ngrams", ngrams);
        self.texts("--vocabulary", vocabulary);
    }

    fn add_pruning(&mut self, options: &PruneOptions) {
        let PruneOptions {
            drop_term,
            min_df,
            max_df,
            max_terms,
        } = options;
        self.values("--min-df", min_df);
        self.values("--max-df", max_df);
        self.values("--max-terms", max_terms);
        self.texts("--drop-term", drop_term);
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        settings: Settings,
    }

    /// Has a real shell cut the command into words.
    fn parsed(command: &str) -> Settings {
        let script = format!("printf '%s\\0' {command}");
        let printed = std::process::Command::new("bash")
            .args(["-c", &script])
            .output()
            .unwrap();
        let words = String::from_utf8(printed.stdout).unwrap();
        Arguments::parse_from(words.split_terminator('\0')).settings
    }

    #[test]
    fn a_command_gives_back_the_settings_that_it_was_written_from() {
        for command in [
            "tfidf",
            "tfidf --drop-duplicates 0.9 --tokens tweets --replace lemmas.csv",
            "tfidf --queries q.tsv --qrels 'my qrels' --feedback 3",
            "tfidf - --split line --input-format csv --encoding windows-1252 --max-size 5M --delimiter tab --quote none",
            "tfidf 'my notes.csv' --name-pattern '(?<year>\\d+)' --dates dmy --where 'year>=1930' --group-column year:10",
            "tfidf --counts c.csv --corpus-size 9 --preset bm25 --smart lnc.Ltc --tf sqrt --log-base 2 --norm pivoted --slope 0.25 --k1 0.5",
            "tfidf --new=- --new 'b c.txt' --keep-case --drop names --stop-words english --ngrams 1-2 --min-df 2.5% --drop-term=-x --drop-term \"it's\"",
            "tfidf ./-dashed ./map --drop-term '$(true) `x` *' --drop-term $'a\\x1B'",
            r"tfidf --drop-term $'é\xE2\x80\x8Ea\x27\x5C' --drop-term $'1\xC2\xA0000'",
        ] {
            assert_eq!(parsed(command).explorer_command(), command);
        }
    }
}
