//! HTML tags that were left in plain text, as they are in scraped reviews and posts.

use std::sync::LazyLock;

use regex::Regex;

/// The tags of running text. Others are kept, because `<title>` or `<string>` in prose is usually talked about.
const NAMES: &str = "a|abbr|b|big|blockquote|br|center|cite|code|dd|del|div|dl|dt|em|font|h[1-6]|hr|i|img|ins|li|ol|\
    p|pre|s|small|span|strike|strong|sub|sup|table|tbody|td|th|thead|tr|tt|u|ul|wbr";

/// An attribute must have a value, or else `a <b and c> d` would be a tag.
const ATTRIBUTE: &str = r#" +[a-zA-Z:-]+ *= *(?:"[^"<>\n]*"|'[^'<>\n]*'|[^ "'<>\n]+)"#;

/// A tag never spans lines, so that a text can be counted in pieces that end at a line break.
static TAG: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(&format!("^</?(?i-u:{NAMES})(?:{ATTRIBUTE})* */?>")).ok());

/// The length of the common tag that starts `text`, if one does.
pub fn tag_length(text: &str) -> Option<usize> {
    Some(TAG.as_ref()?.find(text)?.end())
}
