//! HTML and Markdown without their markup.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::end_paragraph;

/// Elements whose content a reader of the page does not see.
fn is_unseen(name: &[u8]) -> bool {
    matches!(
        name,
        b"script" | b"style" | b"template" | b"noscript" | b"title" | b"iframe" | b"rt" | b"rp"
    )
}

/// Elements that can stand inside a word.
fn is_inline(name: &[u8]) -> bool {
    const INLINE: &str = "a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q rb ruby s samp \
        small span strike strong sub sup time tt u var wbr";
    name.len() <= 6 && INLINE.split(' ').any(|inline| inline.as_bytes() == name)
}

/// The text of a page.
pub fn html(source: &str) -> String {
    let mut page = Page::default();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        page.take(event);
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(&close_empty_elements(source), emitter).for_each(drop);
    page.text
}

/// In XHTML `<title/>` is complete, but an HTML tokeniser would take the rest of the page for its content.
fn close_empty_elements(source: &str) -> String {
    static EMPTY: std::sync::LazyLock<Option<regex::Regex>> = std::sync::LazyLock::new(|| {
        regex::Regex::new(r"<(?:title|script|style|iframe|textarea)(?:\s[^<>]*)?/>").ok()
    });
    EMPTY
        .as_ref()
        .map_or(source.into(), |empty| empty.replace_all(source, ""))
        .into_owned()
}

#[derive(Default)]
struct Page {
    text: String,
    /// The unseen element that is open.
    hidden_by: Option<Vec<u8>>,
    preformatted: bool,
}

impl Page {
    fn take(&mut self, event: CallbackEvent<'_>) {
        match (event, &self.hidden_by) {
            (CallbackEvent::EndTag { name }, Some(open)) if name == open || name == b"ruby" => {
                self.hidden_by = None
            }
            (_, Some(_)) => {}
            (CallbackEvent::OpenStartTag { name }, _) if is_unseen(name) => {
                self.hidden_by = Some(name.to_vec())
            }
            (CallbackEvent::OpenStartTag { name }, _) => self.boundary(name, true),
            (CallbackEvent::EndTag { name }, _) => self.boundary(name, false),
            (CallbackEvent::String { value }, _) => self.write(&String::from_utf8_lossy(value)),
            _ => {}
        }
    }

    fn boundary(&mut self, name: &[u8], opens: bool) {
        match name {
            b"br" => self.text.push('\n'),
            b"td" | b"th" | b"img" | b"input" | b"button" | b"label" => self.write(" "),
            _ if is_inline(name) => {}
            _ => end_paragraph(&mut self.text),
        }
        if name == b"pre" {
            self.preformatted = opens;
        }
    }

    fn write(&mut self, words: &str) {
        if self.preformatted {
            return self.text.push_str(words);
        }
        for (position, word) in words.split([' ', '\t', '\r', '\n']).enumerate() {
            if position > 0 && !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
                self.text.push(' ');
            }
            self.text.push_str(word);
        }
    }
}

/// The text of a Markdown file. It goes by way of HTML, because it may hold any.
pub fn markdown(source: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let mut in_autolink = false;
    let readable = Parser::new_ext(source, options).filter(|event| {
        match event {
            // The text of <https://example.org> is its target.
            Event::Start(Tag::Link { link_type, .. }) => {
                in_autolink = *link_type == pulldown_cmark::LinkType::Autolink
            }
            Event::End(TagEnd::Link) => in_autolink = false,
            Event::Text(_) => return !in_autolink,
            Event::FootnoteReference(_) | Event::Start(Tag::FootnoteDefinition(_)) => return false,
            _ => {}
        }
        true
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, readable);
    html(&page)
}
