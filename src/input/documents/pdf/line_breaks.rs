//! Joins the words that a PDF's lines broke.

use hashbrown::HashSet;

use super::line::is_chinese_or_japanese;

const HYPHENS: [char; 3] = ['-', '\u{ad}', '\u{2010}'];

/// The letters on both sides of a hyphen, in lower case and with a plain hyphen between them.
fn compound(before: &str, after: &str) -> String {
    let is_boundary = |character: char| !character.is_alphabetic();
    let first = before.rsplit(is_boundary).next().unwrap_or_default();
    let second = after.split(is_boundary).next().unwrap_or_default();
    format!("{first}-{second}").to_lowercase()
}

/// Makes each word whole that was cut at a line's end.
pub fn rejoin(text: &str) -> String {
    join_unspaced_lines(&join_hyphenated(text))
}

/// Chinese and Japanese lines end anywhere within a paragraph, and no hyphen says that the word goes on.
fn join_unspaced_lines(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let before_break = joined.strip_suffix('\n').unwrap_or_default();
        if before_break.ends_with(is_chinese_or_japanese)
            && line.starts_with(is_chinese_or_japanese)
        {
            joined.pop();
        }
        joined.push_str(line);
    }
    joined
}

/// Joins the halves of a hyphenated word, unless the text has that compound elsewhere.
fn join_hyphenated(text: &str) -> String {
    let compounds: HashSet<String> = text
        .match_indices(HYPHENS)
        .map(|(at, hyphen)| compound(&text[..at], &text[at + hyphen.len()..]))
        .collect();
    let mut joined = String::with_capacity(text.len());
    let mut copied = 0;
    for (at, hyphen) in text.match_indices(HYPHENS) {
        let before = &text[..at];
        let Some(next_line) = text[at + hyphen.len()..].strip_prefix('\n') else {
            continue;
        };
        let after = next_line.trim_start();
        let is_cut = before.ends_with(char::is_alphabetic) && after.starts_with(char::is_lowercase);
        if is_cut && !compounds.contains(&compound(before, after)) {
            joined.push_str(&before[copied..]);
            copied = text.len() - after.len();
        }
    }
    joined + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::rejoin;

    #[test]
    fn only_a_hyphen_inside_a_word_is_removed() {
        assert_eq!(
            rejoin("a light-\nhouse in Anglo-\nSaxon times -\nand after"),
            "a lighthouse in Anglo-\nSaxon times -\nand after"
        );
    }

    #[test]
    fn a_compound_that_the_text_has_elsewhere_keeps_its_hyphen() {
        assert_eq!(
            rejoin("Well-known, well-\nknown, wel-\ncome"),
            "Well-known, well-\nknown, welcome"
        );
    }
}
