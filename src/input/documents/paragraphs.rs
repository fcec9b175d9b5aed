//! Builds a document's text from the pieces that a parser meets.

#[derive(Default)]
pub struct Paragraphs {
    text: String,
}

impl Paragraphs {
    /// Adds text as it is.
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds text from markup, in which any run of white space is one space.
    pub fn push_collapsed(&mut self, text: &str) {
        // Most white space is a single space already, so the text is copied in stretches between the exceptions.
        let mut copied = 0;
        let mut follows_space = true;
        for (at, byte) in text.bytes().enumerate() {
            let is_space = byte.is_ascii_whitespace();
            // Without short cuts there is no branch at each space, which could not be predicted.
            if is_space & (follows_space | (byte != b' ')) {
                self.text.push_str(&text[copied..at]);
                self.end_word();
                copied = at + 1;
            }
            follows_space = is_space;
        }
        self.text.push_str(&text[copied..]);
    }

    pub fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    pub fn end_word(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
            self.text.push(' ');
        }
    }

    /// Takes back the white space after the last word, so that more of the word can follow.
    pub fn resume_word(&mut self) {
        self.text.truncate(self.text.trim_end().len());
    }

    pub fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    pub fn end_paragraph(&mut self) {
        self.resume_word();
        if !self.text.is_empty() {
            self.text.push_str("\n\n");
        }
    }

    /// Adds text that has paragraphs of its own, such as a chapter.
    pub fn push_section(&mut self, text: &str) {
        self.end_paragraph();
        self.push(text);
        self.end_paragraph();
    }

    pub fn finish(mut self) -> String {
        self.resume_word();
        self.text
    }
}
