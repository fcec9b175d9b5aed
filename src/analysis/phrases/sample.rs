//! A systematic sample of some texts, within a number of bytes.

/// A long text is sampled in pieces of about this many bytes, which is a few paragraphs.
const PIECE: usize = 1 << 10;

/// All the texts if they fit, and otherwise pieces from all over them that add up to about `bytes`.
pub fn spread_over<'a>(texts: impl Iterator<Item = &'a str> + Clone, bytes: usize) -> Vec<&'a str> {
    let total: usize = texts.clone().map(str::len).sum();
    if total <= bytes {
        return texts.collect();
    }
    let share = bytes as f64 / total as f64;
    let mut sample = Vec::new();
    let mut seen = 0;
    let mut taken = 0;
    for mut rest in texts {
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(first_piece_length(rest));
            if taken as f64 <= share * seen as f64 {
                sample.push(piece);
                taken += piece.len();
            }
            seen += piece.len();
            rest = after;
        }
    }
    sample
}

/// A piece ends at a space, if there is one near.
fn first_piece_length(text: &str) -> usize {
    if text.len() <= 2 * PIECE {
        return text.len();
    }
    let end = text.floor_char_boundary(PIECE);
    text[..end].rfind(' ').map_or(end, |space| space + 1)
}
