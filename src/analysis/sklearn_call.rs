//! Which call makes scikit-learn give these numbers?

use super::Model;
use crate::text::{Ngrams, Tokens};
use crate::weighting::{Idf, LogBase, Norm, Tf};

/// The `words` rule as a Python pattern, which is exact on ASCII.
const WORDS: &str = r#"r"(?:[^\W_]|(?<=[^\W\d_])'(?=[^\W\d_])|(?<=\d)[.,](?=\d))+""#;

/// The `TfidfVectorizer` call, or the reason that there is none.
pub fn of(model: &Model) -> Result<String, &'static str> {
    let arguments: Vec<String> = formula_arguments(model)?
        .into_iter()
        .map(String::from)
        .chain(token_arguments(model)?)
        .collect();
    Ok(format!("TfidfVectorizer({})", arguments.join(", ")))
}

fn formula_arguments(model: &Model) -> Result<Vec<&'static str>, &'static str> {
    let formula = model.formula();
    if formula.has_logarithm() && formula.base != LogBase::E {
        return Err("it has only natural logarithms");
    }
    let tf = match formula.tf {
        Tf::Count => None,
        // Dividing by L first makes no difference once the vector is normalised.
        Tf::Relative if formula.norm != Norm::Raw => None,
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
    };
    Ok([tf, idf, norm].into_iter().flatten().collect())
}

fn token_arguments(model: &Model) -> Result<Vec<String>, &'static str> {
    let (options, pruning, corpus) = (model.analyzer.options(), &model.pruning, &model.corpus);
    let is_plain = |text: &str| text.is_ascii() && !text.contains('\x1b');
    let shortest = options.min_length.unwrap_or(1);
    let pattern = match options.tokens.unwrap_or_default() {
        _ if corpus.counts.is_some() => return Err("a count table has no text to give it"),
        _ if options.stem.is_some() => return Err("it does not stem"),
        _ if options.token_pattern.is_some() => {
            return Err("its regular expressions differ from these");
        }
        _ if pruning.max_terms.is_some() => {
            return Err("it breaks ties for --max-terms in another way");
        }
        _ if !pruning.dropped.is_empty() => return Err("a what-if has dropped terms"),
        Tokens::Sklearn => (shortest > 2).then(|| format!(r#"r"\b\w{{{shortest},}}\b""#)),
        Tokens::Whitespace if shortest <= 1 => Some(r#"r"\S+""#.into()),
        Tokens::Words if shortest <= 1 && corpus.docs().all(|doc| is_plain(corpus.text(doc))) => {
            Some(WORDS.into())
        }
        _ => return Err("it cuts this text into other words; use --tokens sklearn"),
    };
    let Ngrams { shortest, longest } = options.ngrams;
    let (stop_words, size) = (model.analyzer.stop_words(), model.index.corpus_size());
    let arguments = [
        pattern.map(|pattern| format!("token_pattern={pattern}")),
        options.keep_case.then(|| "lowercase=False".into()),
        (longest > 1).then(|| format!("ngram_range=({shortest}, {longest})")),
        pruning
            .min_df
            .map(|limit| format!("min_df={}", limit.ceiling(size).max(1))),
        pruning
            .max_df
            .map(|limit| format!("max_df={}", limit.floor(size))),
        (!stop_words.is_empty())
            .then(|| format!("stop_words={}", serde_json::Value::from(stop_words))),
    ];
    Ok(arguments.into_iter().flatten().collect())
}
