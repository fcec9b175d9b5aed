//! What each HTML element does to the text in and around it. Names are in lower case.

use html5gum::State;

#[derive(Clone, Copy, PartialEq)]
pub enum Display {
    /// It can stand inside a word.
    Inline,
    /// It ends a word, but not the paragraph.
    Word,
    LineBreak,
    Block,
    /// A reader of the page does not see its content.
    Unseen,
    /// A custom element, which browsers show inline.
    Unknown,
}

pub fn display(name: &[u8]) -> Display {
    match name {
        b"a" | b"abbr" | b"acronym" | b"b" | b"bdi" | b"bdo" | b"big" | b"cite" | b"code"
        | b"data" | b"del" | b"dfn" | b"em" | b"font" | b"i" | b"ins" | b"kbd" | b"mark"
        | b"nobr" | b"rb" | b"ruby" | b"s" | b"samp" | b"small" | b"span" | b"strike"
        | b"strong" | b"sub" | b"time" | b"tspan" | b"tt" | b"u" | b"var" | b"wbr" => {
            Display::Inline
        }
        b"area" | b"audio" | b"base" | b"button" | b"canvas" | b"col" | b"embed" | b"img"
        | b"input" | b"label" | b"link" | b"math" | b"meta" | b"mi" | b"mn" | b"mo" | b"mtext"
        | b"object" | b"option" | b"param" | b"picture" | b"q" | b"select" | b"source" | b"sup"
        | b"svg" | b"td" | b"text" | b"textarea" | b"th" | b"track" | b"video" => Display::Word,
        b"br" => Display::LineBreak,
        b"address" | b"article" | b"aside" | b"blockquote" | b"body" | b"caption" | b"center"
        | b"dd" | b"details" | b"dialog" | b"dir" | b"div" | b"dl" | b"dt" | b"fieldset"
        | b"figcaption" | b"figure" | b"footer" | b"form" | b"h1" | b"h2" | b"h3" | b"h4"
        | b"h5" | b"h6" | b"head" | b"header" | b"hgroup" | b"hr" | b"html" | b"legend" | b"li"
        | b"main" | b"menu" | b"nav" | b"ol" | b"p" | b"pre" | b"search" | b"section"
        | b"summary" | b"table" | b"tbody" | b"tfoot" | b"thead" | b"tr" | b"ul" | b"xmp" => {
            Display::Block
        }
        b"annotation" | b"datalist" | b"desc" | b"iframe" | b"metadata" | b"noembed"
        | b"noframes" | b"noscript" | b"rp" | b"rt" | b"script" | b"style" | b"template"
        | b"title" => Display::Unseen,
        _ => Display::Unknown,
    }
}

/// Whether the element never has content or an end tag.
pub fn is_void(name: &[u8]) -> bool {
    matches!(
        name,
        b"area"
            | b"base"
            | b"br"
            | b"col"
            | b"embed"
            | b"hr"
            | b"img"
            | b"input"
            | b"link"
            | b"meta"
            | b"param"
            | b"source"
            | b"track"
            | b"wbr"
    )
}

/// How the tokeniser has to read the element's content, if `<` starts no tag there.
pub fn raw_state(name: &[u8]) -> Option<State> {
    match name {
        b"script" => Some(State::ScriptData),
        b"title" | b"textarea" => Some(State::RcData),
        b"style" | b"iframe" | b"noembed" | b"noframes" | b"noscript" | b"xmp" => {
            Some(State::RawText)
        }
        _ => None,
    }
}

/// Whether a start tag ends an open element whose own end tag may be left out.
pub fn ends_open_element(start: &[u8], open: &[u8]) -> bool {
    let starts_rows = matches!(start, b"tr" | b"tbody" | b"tfoot");
    match open {
        b"p" => display(start) == Display::Block || matches!(start, b"td" | b"th"),
        b"li" | b"option" => start == open,
        b"dt" | b"dd" => matches!(start, b"dt" | b"dd"),
        b"td" | b"th" => starts_rows || matches!(start, b"td" | b"th"),
        b"tr" => starts_rows,
        b"thead" | b"tbody" => matches!(start, b"tbody" | b"tfoot"),
        b"rt" | b"rp" => matches!(start, b"rt" | b"rp" | b"rb"),
        b"head" => start == b"body",
        _ => false,
    }
}

/// Whether the value of `style` hides its element.
pub fn is_hiding_style(value: &[u8]) -> bool {
    let mut style = value.to_ascii_lowercase();
    style.retain(|byte| !byte.is_ascii_whitespace());
    let mut rules = style.split(|&byte| byte == b';');
    rules.any(|rule| rule.starts_with(b"display:none") || rule.starts_with(b"visibility:hidden"))
}

/// Whether the value of `role` or `epub:type` makes its element a note, or the mark that leads to one or back.
pub fn is_note_role(value: &[u8]) -> bool {
    value.split(u8::is_ascii_whitespace).any(|role| {
        matches!(
            role.strip_prefix(b"doc-").unwrap_or(role),
            b"noteref" | b"backlink" | b"footnote" | b"endnote" | b"rearnote"
        )
    })
}
