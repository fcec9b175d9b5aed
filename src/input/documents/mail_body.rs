//! The plain-text body of a message: flowed lines (RFC 3676), and stubs that only point to the HTML body.

use hashbrown::HashSet;

/// In bytes. A stub may carry a link and a legal footer, but a longer plain body is the message itself.
pub const LONGEST_STUB: usize = 4096;

/// Whether the plain body fails to say what the HTML body says, as "View this message in a browser" does.
pub fn is_stub(plain: &str, html_text: &str) -> bool {
    let plain_words: HashSet<&str> = words(plain).collect();
    let html_bytes: usize = words(html_text).map(str::len).sum();
    let shared = words(html_text).filter(|word| plain_words.contains(word));
    let shared_bytes: usize = shared.map(str::len).sum();
    let says_less = words(plain).map(str::len).sum::<usize>() < html_bytes;
    // A stub can be longer than a very short message, but in any language it is apt to name the format.
    let names_html = words(plain).any(|word| word.eq_ignore_ascii_case("html"));
    2 * shared_bytes < html_bytes && (says_less || names_html)
}

/// Runs of letters and digits. Links are left out, since only a plain body spells them out.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
        .filter(|piece| !piece.contains("://"))
        .flat_map(|piece| piece.split(|next: char| !next.is_alphanumeric()))
        .filter(|word| !word.is_empty())
}

/// Joins the lines of `format=flowed`, in which a line that ends with a space goes on in the next.
///
/// With `delsp=yes` that space was only added as the sign, so a line may end inside a word.
pub fn unflow(flowed: &str, deletes_space: bool) -> String {
    const SIGNATURE_SEPARATOR: &str = "-- ";
    let mut text = String::with_capacity(flowed.len());
    // The depth of quotation of the line that goes on, if one does.
    let mut open_depth = None;
    for line in flowed.lines() {
        let unquoted = line.trim_start_matches('>');
        let depth = line.len() - unquoted.len();
        let content = unquoted.strip_prefix(' ').unwrap_or(unquoted);
        if open_depth != Some(depth) || content == SIGNATURE_SEPARATOR {
            if open_depth.is_some() {
                text.push('\n');
            }
            if depth > 0 {
                text.extend([&line[..depth], " "]);
            }
        }
        let before_space = content.strip_suffix(' ');
        match before_space.filter(|_| content != SIGNATURE_SEPARATOR) {
            Some(before_space) => {
                text.push_str(if deletes_space { before_space } else { content });
                open_depth = Some(depth);
            }
            None => {
                text.extend([content, "\n"]);
                open_depth = None;
            }
        }
    }
    text
}
