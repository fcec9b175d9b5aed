//! Terminal escape sequences, which are not text.

/// A title or link that has not ended after this many bytes is taken for text.
const LONGEST_COMMAND: usize = 2048;

/// The length in bytes of the escape sequence that starts `text`, or 0 if there is none.
pub fn escape_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let ended_after = |start: usize, middle: fn(&u8) -> bool| {
        let end = start
            + bytes[start..]
                .iter()
                .take_while(|byte| middle(byte))
                .count();
        if bytes
            .get(end)
            .is_some_and(|last| (0x30..=0x7e).contains(last))
        {
            end + 1
        } else {
            1
        }
    };
    match bytes {
        [0x1b, b'[', ..] => ended_after(2, |byte| (0x21..=0x3f).contains(byte)),
        [0x1b, b'(' | b')', ..] => ended_after(2, |_| false),
        [0x1b, b']', command @ ..] => {
            let end = command
                .iter()
                .take(LONGEST_COMMAND)
                .position(u8::is_ascii_control);
            match end.map(|end| (end, &command[end..])) {
                Some((end, [0x07, ..])) => end + 3,
                Some((end, [0x1b, b'\\', ..])) => end + 4,
                _ => 1,
            }
        }
        [0x1b, ..] => 1,
        _ => 0,
    }
}
