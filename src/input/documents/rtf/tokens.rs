//! Splits RTF into braces, control words and text.

pub enum Token<'a> {
    Open,
    Close,
    /// Such as `\par` or `\f2`. A symbol such as `\~` is a word of one character.
    Word {
        name: &'a [u8],
        number: Option<i32>,
    },
    /// One byte of text, in the code page of the current font.
    Byte(u8),
    /// Text beyond ASCII in a file that is UTF-8.
    Text(&'a str),
}

pub struct Tokens<'a> {
    rest: &'a [u8],
    /// RTF escapes all but ASCII, but a script or a text editor leaves UTF-8 in it as it is.
    is_utf8: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        Self {
            rest: source,
            is_utf8: str::from_utf8(source).is_ok(),
        }
    }

    /// Takes that many bytes, or as many as are left.
    fn take_bytes(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn after_backslash(&mut self) -> Option<Token<'a>> {
        let letters = self
            .rest
            .iter()
            .take_while(|byte| byte.is_ascii_alphabetic())
            .count();
        if letters == 0 {
            return self.symbol();
        }
        let name = self.take_bytes(letters);
        let number = self.number();
        // One space only ends the word.
        self.rest = self.rest.strip_prefix(b" ").unwrap_or(self.rest);
        if name == b"bin" {
            // Raw data follows, in which braces mean nothing.
            self.take_bytes(
                number
                    .and_then(|length| usize::try_from(length).ok())
                    .unwrap_or(0),
            );
        }
        Some(Token::Word { name, number })
    }

    fn symbol(&mut self) -> Option<Token<'a>> {
        Some(match self.take_bytes(1) {
            [] => return None,
            &[byte @ (b'\\' | b'{' | b'}')] => Token::Byte(byte),
            b"'" => {
                let digits = str::from_utf8(self.take_bytes(2)).unwrap_or_default();
                Token::Byte(u8::from_str_radix(digits, 16).unwrap_or(b'?'))
            }
            name => Token::Word { name, number: None },
        })
    }

    fn number(&mut self) -> Option<i32> {
        let sign = usize::from(self.rest.starts_with(b"-"));
        let digits = self.rest[sign..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        if digits == 0 {
            return None;
        }
        str::from_utf8(self.take_bytes(sign + digits))
            .ok()?
            .parse()
            .ok()
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            if self.is_utf8 && !self.rest.first()?.is_ascii() {
                let length = self.rest.iter().take_while(|byte| !byte.is_ascii()).count();
                // A damaged escape may have taken the first bytes of a character.
                return Some(Token::Text(
                    str::from_utf8(self.take_bytes(length)).unwrap_or("?"),
                ));
            }
            return match self.take_bytes(1).first()? {
                b'{' => Some(Token::Open),
                b'}' => Some(Token::Close),
                b'\\' => self.after_backslash(),
                // The file's own lines mean nothing, and may end in the middle of a word.
                b'\r' | b'\n' | 0 => continue,
                &byte => Some(Token::Byte(byte)),
            };
        }
    }
}
