//! Finds the spellings of a column that differ only in letter case, as values typed by hand do.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::dictionary::Code;
use crate::base::Strings;

/// For each code, that of the commonest spelling with the same letters. Ties go by first occurrence.
pub fn usual_codes(spellings: &Strings, counts: &[u32]) -> Vec<Code> {
    let mut first_codes: HashMap<Cow<'_, str>, Code> = HashMap::with_capacity(counts.len());
    let mut first_by_code = Vec::with_capacity(counts.len());
    let mut usual_by_first: Vec<Code> = (0..counts.len()).collect();
    for (code, spelling) in spellings.iter().enumerate() {
        let first = *first_codes.entry(lower_case(spelling)).or_insert(code);
        first_by_code.push(first);
        if counts[code] > counts[usual_by_first[first]] {
            usual_by_first[first] = code;
        }
    }
    first_by_code
        .into_iter()
        .map(|first| usual_by_first[first])
        .collect()
}

/// A column of ids has a spelling for each row, and most need no copy.
fn lower_case(spelling: &str) -> Cow<'_, str> {
    if spelling.is_ascii() && !spelling.bytes().any(|byte| byte.is_ascii_uppercase()) {
        spelling.into()
    } else {
        spelling.to_lowercase().into()
    }
}
