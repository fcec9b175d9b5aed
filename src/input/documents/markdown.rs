//! The text of Markdown. It goes by way of HTML, because it may hold any.

use anyhow::Result;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::html;
use super::html::elements::{self, Display};
use super::{Document, charset};
use crate::input::worker::Request;

/// The parser's own options for front matter are not here: they take any section between two rules for it.
const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS);

pub fn read(request: Request) -> Result<Document> {
    let mut source = charset::decode_plain(request)?;
    // Old Mac programs end lines with a carriage return alone.
    if source.text.contains('\r') {
        source.text = source.text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(Document::with_front_matter(source, text))
}

pub fn text(source: &str) -> String {
    let mut page = String::with_capacity(source.len());
    let mut block = Vec::new();
    let mut depth = 0_usize;
    let mut in_autolink = false;
    for event in Parser::new_ext(source, EXTENSIONS) {
        match &event {
            Event::Start(tag) => {
                depth += 1;
                in_autolink = matches!(
                    tag,
                    Tag::Link {
                        link_type: LinkType::Autolink,
                        ..
                    }
                );
            }
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                in_autolink = false;
            }
            _ => {}
        }
        match event {
            // The text of <https://example.org> is its target.
            Event::Text(_) if in_autolink => {}
            // As HTML, a footnote's label would become a word.
            Event::FootnoteReference(_) => block.push(Event::SoftBreak),
            Event::Start(Tag::FootnoteDefinition(_)) | Event::End(TagEnd::FootnoteDefinition) => {}
            event => block.push(event),
        }
        if depth == 0 {
            escape_mentioned_tags(&mut block);
            pulldown_cmark::html::push_html(&mut page, block.drain(..));
        }
    }
    html::text(&page)
}

/// Prose about code mentions tags, as in "set the `<title>` first" or "a `Vec<String>`", and often without backticks.
/// A tag that its block does not close is kept as text, unless it is one that lays out the page.
fn escape_mentioned_tags(block: &mut [Event<'_>]) {
    let mut all_html = String::new();
    for event in block.iter() {
        if let Event::Html(html) | Event::InlineHtml(html) = event {
            all_html.push_str(html);
        }
    }
    for event in block {
        let is_inline = matches!(event, Event::InlineHtml(_));
        if let Event::Html(html) | Event::InlineHtml(html) = event {
            let mut pieces = html.split('<');
            let mut escaped = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                escaped.push_str(if is_mention(piece, is_inline, &all_html) {
                    "&lt;"
                } else {
                    "<"
                });
                escaped.push_str(piece);
            }
            *html = escaped.into();
        }
    }
}

/// `tag` is what follows a `<`.
fn is_mention(tag: &str, is_inline: bool, all_html: &str) -> bool {
    let length = tag
        .bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'-')
        .count();
    let (name, rest) = tag.split_at(length);
    let name = name.to_ascii_lowercase().into_bytes();
    if name.is_empty() || rest.trim_end().ends_with("/>") {
        return false;
    }
    let display = elements::display(&name);
    let swallows_text = (display == Display::Unseen && !matches!(&name[..], b"rt" | b"rp"))
        || elements::raw_state(&name).is_some();
    let is_placeholder = is_inline && display == Display::Unknown && rest == ">";
    (swallows_text || is_placeholder) && !html::has_end_tag(all_html, &name)
}
