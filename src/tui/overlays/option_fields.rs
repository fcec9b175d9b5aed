//! The rows of the token options: how each flag is shown and changed.

use std::fmt::Display;
use std::str::FromStr;

use crate::base::Choice;
use crate::settings::Settings;
use crate::text::{Filter, WordKind};

/// One flag.
pub struct OptionField {
    pub flag: &'static str,
    /// What it does, in at most 38 characters, which fit the border at 80 columns.
    pub hint: &'static str,
    /// The filter whose removals are counted beside it.
    pub filter: Option<Filter>,
    /// Its value, which is empty while it is off.
    pub value: fn(&Settings) -> String,
    pub change: Change,
}

pub enum Change {
    /// Enter moves on to the next value.
    Cycle(fn(&mut Settings)),
    /// Enter asks for a value. A blank one turns the option off.
    Type {
        /// What is suggested, and what Space turns it on with. Without one, Space asks too.
        usual: &'static str,
        set: fn(&mut Settings, &str) -> Result<(), String>,
    },
}

/// In the order in which they apply.
pub static FIELDS: &[OptionField] = &[
    OptionField {
        flag: "--split-on",
        hint: "start a document at each match",
        filter: None,
        value: |settings| shown(&settings.corpus.split_on),
        change: Change::Type {
            usual: "(?i)^chapter .*",
            set: |settings, text| parse_into(&mut settings.corpus.split_on, text),
        },
    },
    OptionField {
        flag: "--chunk",
        hint: "make documents of so many words",
        filter: None,
        value: |settings| shown(&settings.corpus.chunk),
        change: Change::Type {
            usual: "1000",
            set: |settings, text| parse_into(&mut settings.corpus.chunk, text),
        },
    },
    OptionField {
        flag: "--tokens",
        hint: "words, sklearn, whitespace or chars",
        filter: None,
        value: |settings| settings.token_options().tokens.unwrap_or_default().name(),
        change: Change::Cycle(|settings| {
            let rule = settings.token_options().tokens.unwrap_or_default();
            settings.tokens.tokens = Some(rule.cycled(1));
        }),
    },
    OptionField {
        flag: "--token-pattern",
        hint: "a regular expression for one word",
        filter: None,
        value: |settings| shown(&settings.tokens.token_pattern),
        change: Change::Type {
            usual: r"\w+",
            set: |settings, text| parse_into(&mut settings.tokens.token_pattern, text),
        },
    },
    OptionField {
        flag: "--keep-case",
        hint: "tell Rose from rose",
        filter: None,
        value: |settings| on_if(settings.tokens.keep_case),
        change: Change::Cycle(|settings| settings.tokens.keep_case ^= true),
    },
    OptionField {
        flag: "--strip-accents",
        hint: "merge café and cafe",
        filter: None,
        value: |settings| on_if(settings.tokens.strip_accents),
        change: Change::Cycle(|settings| settings.tokens.strip_accents ^= true),
    },
    OptionField {
        flag: "--replace",
        hint: "a table of words and their lemmas",
        filter: Some(Filter::Replace),
        value: |settings| shown(&settings.tokens.replace.as_ref().map(|path| path.display())),
        change: Change::Type {
            usual: "",
            set: |settings, text| parse_into(&mut settings.tokens.replace, text),
        },
    },
    OptionField {
        flag: "--min-length",
        hint: "drop words of fewer characters",
        filter: Some(Filter::MinLength),
        value: |settings| shown(&settings.tokens.min_length),
        change: Change::Type {
            usual: "3",
            set: |settings, text| parse_into(&mut settings.tokens.min_length, text),
        },
    },
    OptionField {
        flag: "--drop numbers",
        hint: "drop words with digits and no letter",
        filter: Some(Filter::Numbers),
        value: |settings| on_if(settings.tokens.drop.contains(&WordKind::Numbers)),
        change: Change::Cycle(|settings| toggle(&mut settings.tokens.drop, WordKind::Numbers)),
    },
    OptionField {
        flag: "--drop names",
        hint: "drop what is nearly always capitalised",
        filter: Some(Filter::Names),
        value: |settings| on_if(settings.tokens.drop.contains(&WordKind::Names)),
        change: Change::Cycle(|settings| toggle(&mut settings.tokens.drop, WordKind::Names)),
    },
    OptionField {
        flag: "--drop quotes",
        hint: "drop the lines that a reply quotes",
        filter: None,
        value: |settings| on_if(settings.tokens.drop.contains(&WordKind::Quotes)),
        change: Change::Cycle(|settings| toggle(&mut settings.tokens.drop, WordKind::Quotes)),
    },
    OptionField {
        flag: "--stop-words",
        hint: "languages or files, with commas",
        filter: Some(Filter::StopWords),
        value: |settings| settings.tokens.stop_words.join(", "),
        change: Change::Type {
            usual: "english",
            set: |settings, text| {
                let sources = text
                    .split(',')
                    .map(str::trim)
                    .filter(|source| !source.is_empty());
                settings.tokens.stop_words = sources.map(String::from).collect();
                Ok(())
            },
        },
    },
    OptionField {
        flag: "--stem",
        hint: "merge run and running: a language",
        filter: Some(Filter::Stem),
        value: |settings| shown(&settings.tokens.stem),
        change: Change::Type {
            usual: "english",
            set: |settings, text| parse_into(&mut settings.tokens.stem, text),
        },
    },
    OptionField {
        flag: "--ngrams",
        hint: "count runs of words, such as 1-2",
        filter: None,
        value: |settings| {
            let options = settings.token_options();
            shown(&options.has_ngrams().then(|| options.ngram_lengths()))
        },
        change: Change::Type {
            usual: "1-2",
            set: |settings, text| parse_into(&mut settings.tokens.ngrams, text),
        },
    },
    OptionField {
        flag: "--vocabulary",
        hint: "keep only the words in a file",
        filter: Some(Filter::Vocabulary),
        value: |settings| {
            shown(
                &settings
                    .tokens
                    .vocabulary
                    .as_ref()
                    .map(|path| path.display()),
            )
        },
        change: Change::Type {
            usual: "",
            set: |settings, text| parse_into(&mut settings.tokens.vocabulary, text),
        },
    },
    OptionField {
        flag: "--drop-term",
        hint: "terms with commas; d adds one",
        filter: Some(Filter::DropTerm),
        value: |settings| settings.pruning.drop_term.join(", "),
        change: Change::Type {
            usual: "",
            set: |settings, text| {
                // A comma without a space is part of a term, as in 1,000.
                let terms = text.split(", ").filter(|term| !term.is_empty());
                settings.pruning.drop_term = terms.map(String::from).collect();
                Ok(())
            },
        },
    },
    OptionField {
        flag: "--min-df",
        hint: "drop rarer terms: 2, or 5%",
        filter: Some(Filter::MinDf),
        value: |settings| shown(&settings.pruning.min_df),
        change: Change::Type {
            usual: "2",
            set: |settings, text| parse_into(&mut settings.pruning.min_df, text),
        },
    },
    OptionField {
        flag: "--max-df",
        hint: "drop commoner terms: 20, or 50%",
        filter: Some(Filter::MaxDf),
        value: |settings| shown(&settings.pruning.max_df),
        change: Change::Type {
            usual: "50%",
            set: |settings, text| parse_into(&mut settings.pruning.max_df, text),
        },
    },
    OptionField {
        flag: "--max-terms",
        hint: "keep only so many of the commonest",
        filter: Some(Filter::MaxTerms),
        value: |settings| shown(&settings.pruning.max_terms),
        change: Change::Type {
            usual: "1000",
            set: |settings, text| parse_into(&mut settings.pruning.max_terms, text),
        },
    },
];

fn shown<T: Display>(value: &Option<T>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn on_if(is_on: bool) -> String {
    shown(&is_on.then_some("on"))
}

fn parse_into<T: FromStr<Err: Display>>(option: &mut Option<T>, text: &str) -> Result<(), String> {
    *option = match text {
        "" => None,
        _ => Some(text.parse().map_err(|error: T::Err| error.to_string())?),
    };
    Ok(())
}

fn toggle(kinds: &mut Vec<WordKind>, kind: WordKind) {
    if kinds.contains(&kind) {
        kinds.retain(|&other| other != kind);
    } else {
        kinds.push(kind);
    }
}
