//! The call of scikit-learn's `TfidfVectorizer` that gives the same weights.

use rayon::prelude::*;

use crate::analysis::Model;
use crate::text::{Analyzer, Ngrams, Tokens};
use crate::weighting::{Idf, LogBase, Norm, Tf};

/// The `words` rule as a Python pattern, which is exact on ASCII without links, HTML or elision.
const WORDS: &str = r#"r"(?:[^\W_]|(?<=[^\W\d_])'(?=[^\W\d_])|(?<=\d)[.,](?=\d))+""#;

/// The `TfidfVectorizer` call, or the reason that there is none.
pub fn of(model: &Model) -> Result<String, &'static str> {
    let mut arguments = formula_arguments(model)?;
    let of_tokens = token_arguments(model)?;
    arguments.extend(of_tokens.iter().map(String::as_str));
    Ok(format!("TfidfVectorizer({})", arguments.join(", ")))
}

fn formula_arguments(model: &Model) -> Result<Vec<&'static str>, &'static str> {
    let formula = model.formula();
    if model.is_under_saved_model() {
        return Err("df and N come from --model");
    }
    if formula.has_logarithm() && formula.base != LogBase::E {
        return Err("it has only natural logarithms");
    }
    if formula.idf != Idf::None && model.weights.corpus_size() != model.index.corpus_size() {
        return Err("it counts empty documents in N");
    }
    let tf = match formula.tf {
        Tf::Count => None,
        // Dividing by L first makes no difference once the vector is normalised.
        Tf::Relative if matches!(formula.norm, Norm::L1 | Norm::L2) => None,
        Tf::Log => Some("sublinear_tf=True"),
        Tf::Binary => Some("binary=True"),
        _ => return Err("it has only the count, log and binary TF"),
    };
    let idf = match formula.idf {
        Idf::Smooth => None,
        Idf::Shifted => Some("smooth_idf=False"),
        Idf::None => Some("use_idf=False"),
        _ => return Err("it always adds 1 to the IDF"),
    };
    let norm = match formula.norm {
        Norm::Raw => Some("norm=None"),
        Norm::L1 => Some("norm=\"l1\""),
        Norm::L2 => None,
        Norm::Pivoted => return Err("it has no pivoted norm"),
    };
    Ok([tf, idf, norm].into_iter().flatten().collect())
}

fn token_arguments(model: &Model) -> Result<Vec<String>, &'static str> {
    ensure_options_exist(model)?;
    let options = model.analyzer.options();
    let Ngrams { shortest, longest } = options.ngram_lengths();
    let size = model.index.corpus_size();
    let stop_words = model.analyzer.stop_words();

    let mut arguments = Vec::from_iter(rule_argument(model)?);
    if options.keep_case {
        arguments.push("lowercase=False".into());
    }
    if longest > 1 {
        arguments.push(format!("ngram_range=({shortest}, {longest})"));
    }
    if let Some(limit) = model.pruning.min_df {
        arguments.push(format!("min_df={}", limit.ceiling(size).max(1)));
    }
    if let Some(limit) = model.pruning.max_df {
        arguments.push(format!("max_df={}", limit.floor(size)));
    }
    if !stop_words.is_empty() {
        let list = serde_json::Value::from(stop_words);
        arguments.push(format!("stop_words={list}"));
    }
    Ok(arguments)
}

/// Fails on the first option that scikit-learn lacks, or applies in another way.
fn ensure_options_exist(model: &Model) -> Result<(), &'static str> {
    let options = model.analyzer.options();
    let pruning = &model.pruning;
    let filters_words = !options.stop_words.is_empty() || options.min_length > Some(1);
    Err(if model.corpus.counts.is_some() {
        "a count table has no text to give it"
    } else if options.replace.is_some() {
        "it has nothing like --replace"
    } else if options.stem.is_some() {
        "it does not stem"
    } else if options.token_pattern.is_some() {
        "its regular expressions differ from these"
    } else if options.strip_accents {
        "it strips accents in another way"
    } else if !options.drop.is_empty() {
        "it has nothing like --drop"
    } else if options.vocabulary.is_some() {
        "it treats a given vocabulary in another way"
    } else if options.counts_characters() && filters_words {
        "its char_wb drops no words"
    } else if pruning.max_terms.is_some() {
        "it breaks ties for --max-terms in another way"
    } else if !pruning.drop_term.is_empty() {
        "it has nothing like --drop-term"
    } else {
        return Ok(());
    })
}

/// The argument that gives the token rule, unless it is scikit-learn's own.
fn rule_argument(model: &Model) -> Result<Option<String>, &'static str> {
    let options = model.analyzer.options();
    let shortest = options.min_length.unwrap_or(1);
    let texts = model.corpus.par_texts();
    let pattern = match options.tokens.unwrap_or_default() {
        Tokens::Chars => return Ok(Some(r#"analyzer="char_wb""#.into())),
        Tokens::Sklearn if shortest <= 2 => return Ok(None),
        Tokens::Sklearn => Some(format!(r#"r"\b\w{{{shortest},}}\b""#)),
        _ if shortest > 1 => None,
        Tokens::Whitespace => {
            // Python takes these four control characters for white space.
            let agrees = texts.all(|text| !text.bytes().any(|byte| (0x1c..=0x1f).contains(&byte)));
            agrees.then(|| r#"r"\S+""#.to_owned())
        }
        Tokens::Tweets | Tokens::Code => None,
        Tokens::Words => {
            let agrees = texts.all(|text| has_only_plain_words(&model.analyzer, text));
            agrees.then(|| WORDS.to_owned())
        }
    };
    let pattern = pattern.ok_or("it cuts this text into other words; use --tokens sklearn")?;
    Ok(Some(format!("token_pattern={pattern}")))
}

/// Whether [`WORDS`] finds just the words that the `words` rule finds in a text.
fn has_only_plain_words(analyzer: &Analyzer, text: &str) -> bool {
    if !text.is_ascii() || text.contains('\x1b') {
        return false;
    }
    // A link, a tag or a character reference leaves letters or digits outside every word.
    let is_blank = |gap: &str| !gap.contains(char::is_alphanumeric);
    let mut is_plain = true;
    let mut previous_end = 0;
    analyzer.words(text, |span, word| {
        let gap = &text[previous_end..span.start];
        let follows_elision = gap == "'"
            && text[..previous_end].ends_with(char::is_alphabetic)
            && word.starts_with(char::is_alphabetic);
        is_plain &= is_blank(gap)
            && !follows_elision
            && word == &text[span.clone()]
            && !analyzer.is_host(word);
        previous_end = span.end;
    });
    is_plain && is_blank(&text[previous_end..])
}
