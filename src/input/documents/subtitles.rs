//! What is said in SubRip and WebVTT subtitles. Each cue is a paragraph.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::paragraphs::Paragraphs;
use super::{Document, charset, html};
use crate::input::worker::Request;

/// The tags that the two formats know, times within a cue, and SubStation's codes such as `{\an8}`. Anything else in
/// angle brackets is kept, because transcribers write `<inaudible>`.
static MARKUP: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r"(?i)<rt>[^<]*|</?(?:[biusvc]|font|lang|ruby|rt|span)(?:[.\s][^<>]*)?>|<[0-9]+:[0-9:.,]+>|\{\\[^{}]*\}",
    )
});

pub fn read(request: Request) -> Result<Document> {
    let source = charset::decode_plain(request)?;
    let markup = MARKUP.as_ref()?;
    let with_newlines = source.text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = with_newlines.trim_start().lines().collect();
    let is_webvtt = lines.first().is_some_and(|line| line.starts_with("WEBVTT"));
    // Automatic captions time each word, and roll: a cue repeats the last line of the one before.
    let rolls = is_webvtt && source.text.contains("><c>");

    let mut paragraphs = Paragraphs::default();
    let mut last_said = String::new();
    let mut in_remark = false;
    for (index, line) in lines.iter().enumerate() {
        let starts_block = index == 0 || lines[index - 1].trim().is_empty();
        let precedes_timing = lines.get(index + 1).is_some_and(|next| is_timing(next));
        let is_number = line
            .trim_matches(['\u{feff}', ' ', '\t'])
            .bytes()
            .all(|byte| byte.is_ascii_digit());
        let starts_cue = index == 0 || lines[index - 1].is_empty();
        let is_cue_name = precedes_timing && (is_number || (is_webvtt && starts_cue));
        if is_timing(line) {
            in_remark = false;
            paragraphs.end_paragraph();
        } else if is_webvtt && starts_block && starts_remark(line) {
            in_remark = true;
        } else if !in_remark && !is_cue_name {
            let said = html::unescape(markup.replace_all(line, "").trim()).into_owned();
            let is_repeated = rolls && said == last_said;
            if !said.is_empty() && !is_repeated {
                paragraphs.push(&said);
                paragraphs.end_line();
                last_said = said;
            }
        }
    }
    Ok(Document::from_source(paragraphs.finish(), source))
}

/// Such as `00:01:02,500 --> 00:01:04,000`, which may be followed by the cue's place on the screen.
fn is_timing(line: &str) -> bool {
    line.split_once("-->").is_some_and(|(start, _)| {
        start.contains(':')
            && start
                .chars()
                .all(|character| character.is_ascii_digit() || ":,.- \t".contains(character))
    })
}

/// The header, comments and style sheets of WebVTT, which last until the next cue.
fn starts_remark(line: &str) -> bool {
    matches!(
        line.split_whitespace().next(),
        Some("WEBVTT" | "NOTE" | "STYLE" | "REGION")
    )
}
