//! Terminal escape sequences, which are not text.

/// A title or link that has not ended after this many bytes is taken for text.
const LONGEST_COMMAND: usize = 2048;

/// The length in bytes of the escape sequence that starts `text`, or 0 if there is none.
pub fn escape_length(text: &str) -> usize {
    const ESCAPE: u8 = 0x1b;
    match text.as_bytes() {
        // A control sequence, such as a colour: parameters, and then one final character.
        [ESCAPE, b'[', rest @ ..] => {
            let parameters = rest
                .iter()
                .take_while(|byte| (b'!'..=b'?').contains(byte))
                .count();
            match rest.get(parameters) {
                Some(b'0'..=b'~') => "\x1b[".len() + parameters + 1,
                _ => 1,
            }
        }
        // The choice of a character set.
        [ESCAPE, b'(' | b')', b'0'..=b'~', ..] => 3,
        // A command, such as a title or a link, which a bell or `ESC \` ends.
        [ESCAPE, b']', rest @ ..] => {
            let command = rest.iter().take(LONGEST_COMMAND);
            let length = command.take_while(|byte| !byte.is_ascii_control()).count();
            match rest[length..] {
                [0x07, ..] => "\x1b]".len() + length + 1,
                [ESCAPE, b'\\', ..] => "\x1b]".len() + length + 2,
                _ => 1,
            }
        }
        [ESCAPE, ..] => 1,
        _ => 0,
    }
}
