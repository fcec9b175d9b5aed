//! The remark on a query whose signs the token rule drops, as it does those of `C++` and `#bees`.

use super::pattern::term_that_is_cut_otherwise;
use super::syntax::Expression;
use crate::analysis::Model;
use crate::base::number::counted;

/// The chunks that are named. An article may have hundreds.
const NAMED: usize = 3;

/// Punctuation that nobody means to look for. A point is one only after a word, for the sake of `.NET`.
const OPENING: &str = "([{«‹‘'¿¡（「『";
const CLOSING: &str = ".,;:!?…)]}»›’'–—-。，、；：！？）」』،؟।";
const JOINING: &str = "-‐‑–—,'’，、。";

/// Says what was looked for in place of each chunk that lost a sign, if any did.
pub fn remark(model: &Model, expression: &Expression) -> Option<String> {
    let operands = expression.wanted().chain(&expression.excluded);
    let chunks = operands.flat_map(|operand| operand.text.split_whitespace());
    let mut changes: Vec<String> = chunks.filter_map(|chunk| change(model, chunk)).collect();
    if changes.is_empty() {
        return None;
    }
    if changes.len() > NAMED {
        let more = counted(changes.len() - NAMED, "more word");
        changes.truncate(NAMED);
        changes.push(format!("likewise for {more}"));
    }
    Some(format!(
        "Looked for {}: {} drops the rest, which --tokens whitespace would keep.",
        changes.join(", "),
        model.token_rule()
    ))
}

/// What stands for a chunk, if that lacks more than punctuation.
fn change(model: &Model, chunk: &str) -> Option<String> {
    let analyzer = &model.analyzer;
    // A count table's terms are not cut into words.
    let is_uncut = model.corpus.counts.is_some()
        || analyzer.is_host(chunk)
        || term_that_is_cut_otherwise(model, chunk).is_some();
    if is_uncut {
        return None;
    }
    let mut words = Vec::new();
    let mut has_lost = false;
    let mut end = 0;
    let has_other_than = |gap: &str, signs: &str| gap.chars().any(|sign| !signs.contains(sign));
    for span in analyzer.typed_words(chunk) {
        let harmless = if words.is_empty() { OPENING } else { JOINING };
        has_lost |= has_other_than(&chunk[end..span.start], harmless);
        end = span.end;
        words.push(analyzer.folded(&chunk[span]));
    }
    let rest = chunk[end..].trim_start_matches(|sign| OPENING.contains(sign));
    has_lost |= has_other_than(rest, CLOSING);
    has_lost.then(|| match words.as_slice() {
        [] => format!("nothing in place of {chunk}"),
        _ => format!("\"{}\" in place of {chunk}", words.join(" ")),
    })
}
