//! Settings written back as the command line that gives them. A test fails if a flag is missing here.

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
        flags.words().join(" ")
    }

    /// A command, such as `tfidf report`, followed by these settings and quoted for the shell.
    pub fn command(&self, start: &str) -> String {
        let mut flags = Flags::default();
        flags.add_corpus(&self.corpus);
        flags.values("--drop-duplicates", self.drop_duplicates);
        flags.add_special(self);
        flags.add_formula(&self.formula);
        flags.texts("--model", &self.model);
        if self.opened_model.is_some() {
            flags.choices("--tokens", &self.rule_beside_preset());
        } else {
            flags
                .list
                .extend(flags_for_terms(&self.tokens, &self.pruning));
        }

        let mut words = vec![start.to_owned()];
        words.extend(
            self.corpus
                .paths
                .iter()
                .map(|path| quoted(unmistakable(path))),
        );
        words.extend(flags.words());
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

/// One use of a flag. A switch has no value.
#[derive(PartialEq)]
pub(super) struct Flag {
    pub name: &'static str,
    value: Option<OsString>,
}

/// The flags that decide what the terms are.
pub(super) fn flags_for_terms(tokens: &TokenOptions, pruning: &PruneOptions) -> Vec<Flag> {
    let mut flags = Flags::default();
    flags.choices("--tokens", &tokens.tokens);
    flags.texts("--token-pattern", &tokens.token_pattern);
    flags.switch("--keep-case", tokens.keep_case);
    flags.switch("--strip-accents", tokens.strip_accents);
    flags.texts("--replace", &tokens.replace);
    flags.values("--min-length", tokens.min_length);
    flags.choices("--drop", &tokens.drop);
    flags.texts("--stop-words", &tokens.stop_words);
    flags.texts("--stem", &tokens.stem);
    flags.values("--ngrams", tokens.ngrams);
    flags.texts("--vocabulary", &tokens.vocabulary);
    flags.values("--min-df", pruning.min_df);
    flags.values("--max-df", pruning.max_df);
    flags.values("--max-terms", pruning.max_terms);
    flags.texts("--drop-term", &pruning.drop_term);
    flags.list
}

#[derive(Default)]
struct Flags {
    list: Vec<Flag>,
}

impl Flags {
    /// Each flag with its value, quoted for the shell.
    fn words(&self) -> Vec<String> {
        let word = |Flag { name, value }: &Flag| match value {
            None => name.to_string(),
            // By itself, a value that starts with a hyphen would be taken for the next flag.
            Some(value) if value.as_encoded_bytes().starts_with(b"-") => {
                format!("{name}={}", quoted(value))
            }
            Some(value) => format!("{name} {}", quoted(value)),
        };
        self.list.iter().map(word).collect()
    }

    fn switch(&mut self, name: &'static str, is_on: bool) {
        if is_on {
            self.list.push(Flag { name, value: None });
        }
    }

    /// Adds the flag once for each value. An `Option` has one value or none.
    fn texts(&mut self, name: &'static str, values: impl IntoIterator<Item: AsRef<OsStr>>) {
        for value in values {
            let value = Some(value.as_ref().to_owned());
            self.list.push(Flag { name, value });
        }
    }

    fn values(&mut self, name: &'static str, values: impl IntoIterator<Item: Display>) {
        self.texts(name, values.into_iter().map(|value| value.to_string()));
    }

    fn choices<'a, C: Choice>(&mut self, name: &'static str, all: impl IntoIterator<Item = &'a C>) {
        self.texts(name, all.into_iter().map(|value| value.name()));
    }

    /// The flags that the explorer takes, and only some of the commands.
    fn add_special(&mut self, settings: &Settings) {
        self.texts("--new", &settings.corpus.new);
        self.texts("--queries", &settings.corpus.judged.queries);
        self.texts("--qrels", &settings.corpus.judged.qrels);
        if settings.feedback > 0 {
            self.values("--feedback", [settings.feedback]);
        }
    }

    /// `--cache` is left out, since it changes no answer and a report should not name it.
    fn add_corpus(&mut self, options: &CorpusOptions) {
        self.texts("--counts", &options.counts);
        self.values("--corpus-size", options.corpus_size);
        self.choices("--split", &options.split);
        self.texts("--split-on", &options.split_on);
        self.values("--chunk", options.chunk);
        self.choices("--input-format", &options.input_format);
        self.values("--include", &options.include);
        self.values("--exclude", &options.exclude);
        self.switch("--no-ignore", options.no_ignore);
        self.texts("--encoding", options.encoding.map(|named| named.name()));
        if options.max_size != Size::default() {
            self.values("--max-size", [options.max_size]);
        }
        self.add_columns(&options.columns);
        self.add_table(&options.table);
    }

    fn add_columns(&mut self, options: &ColumnOptions) {
        let pattern = options.name_pattern.as_ref();
        self.texts("--name-pattern", pattern.map(|pattern| pattern.as_str()));
        self.texts("--metadata", &options.metadata);
        self.texts("--metadata-key", &options.metadata_key);
        self.values("--dates", &options.dates);
        self.values("--where", &options.selection);
    }

    fn add_table(&mut self, options: &TableOptions) {
        let character = |byte: u8| char::from(byte).to_string();
        let delimiter = |byte| character(byte).replace('\t', "tab");
        let quote = |Quote(byte)| byte.map_or("none".into(), character);
        self.texts("--sheet", &options.sheet);
        self.texts("--delimiter", options.delimiter.map(delimiter));
        self.texts("--quote", options.quote.map(quote));
        self.switch("--no-header", options.no_header);
        self.switch("--header", options.header);
        self.texts("--text-column", &options.text_column);
        self.texts("--id-column", &options.id_column);
        self.texts("--group-column", &options.group_column);
    }

    fn add_formula(&mut self, options: &FormulaOptions) {
        self.choices("--preset", &options.preset);
        self.values("--smart", options.smart);
        self.choices("--tf", &options.tf);
        self.choices("--idf", &options.idf);
        self.choices("--log-base", &options.log_base);
        self.choices("--norm", &options.norm);
        self.values("--slope", options.slope);
        self.values("--k1", options.k1);
        self.values("--b", options.b);
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use clap::{CommandFactory, Parser};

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
        let commands = [
            "tfidf",
            "tfidf --drop-duplicates 0.9 --tokens tweets --replace lemmas.csv",
            "tfidf --queries q.tsv --qrels 'my qrels' --feedback 3",
            "tfidf - --split line --input-format csv --encoding windows-1252 --max-size 5M --delimiter tab --quote none",
            "tfidf 'my notes.csv' --name-pattern '(?<year>\\d+)' --dates dmy --where 'year>=1930' --group-column year:10",
            "tfidf --counts c.csv --corpus-size 9 --preset bm25 --smart lnc.Ltc --tf sqrt --log-base 2 --norm pivoted --slope 0.25 --k1 0.5",
            "tfidf --new=- --new 'b c.txt' --keep-case --drop names --stop-words english --ngrams 1-2 --min-df 2.5% --drop-term=-x --drop-term \"it's\"",
            "tfidf ./-dashed ./map --drop-term '$(true) `x` *' --drop-term $'a\\x1B'",
            r"tfidf --drop-term $'é\xE2\x80\x8Ea\x27\x5C' --drop-term $'1\xC2\xA0000'",
            "tfidf --chunk 9 --include '*.md' --exclude old --no-ignore --metadata m.csv --metadata-key file --sheet 2 --header --text-column a --id-column b",
            "tfidf --split-on '^#' --no-header --idf plain --b 0 --model m.tfidf --token-pattern x --strip-accents --min-length 2 --stem french --vocabulary v --max-df 3 --max-terms 9",
        ];
        for command in commands {
            assert_eq!(parsed(command).explorer_command(), command);
        }
        let all = commands.join(" ") + " --cache ";
        for flag in Arguments::command()
            .get_arguments()
            .filter_map(clap::Arg::get_long)
        {
            assert!(all.contains(&format!("--{flag} ")), "no line has --{flag}");
        }
    }
}
