//! What is said in SubRip and WebVTT subtitles, and who says it.

use std::sync::LazyLock;

use anyhow::Result;
use hashbrown::HashSet;
use regex::Regex;

use super::html;
use crate::corpus::cutting::split;

/// Rolling captions show at most this many lines at once.
const MOST_ROLLING_LINES: usize = 4;
/// People add a title, pronouns and their firm to their name in a meeting. More words before a colon are a clause.
const MOST_WORDS_IN_NAME: usize = 14;

/// The tags that the two formats know, times within a cue, and SubStation's codes such as `{\an8}`. Anything else in
/// angle brackets is kept, because transcribers write `<inaudible>`.
static MARKUP: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r"(?i)<rt>[^<]*|</?(?:[biusvc]|font|lang|ruby|rt|span)(?:[.\s][^<>]*)?>|<[0-9]+:[0-9:.,]+>|\{\\[^{}]*\}",
    )
});

/// What one speaker says in one cue.
#[derive(Default)]
pub struct Cue {
    /// It is blank if the file does not tell.
    pub speaker: String,
    pub text: String,
}

/// Whether a text starts with WebVTT's header, or with SubRip's number and timing.
pub fn are_subtitles(head: &str) -> bool {
    let is_numbered = || {
        let after_number = head.trim_start_matches(|character: char| character.is_ascii_digit());
        after_number.starts_with(['\n', '\r'])
            && after_number
                .trim_start()
                .lines()
                .next()
                .is_some_and(is_timing)
    };
    head.starts_with("WEBVTT") || is_numbered()
}

/// The cues in which anything is said.
pub fn read(source: &str) -> Result<Vec<Cue>> {
    let mut cues = cues(source, MARKUP.as_ref()?);
    // Automatic captions time each word, and always roll.
    if source.contains("><c>") || are_rolling(&cues) {
        // From the end, so that each cue is compared with the whole of the one before.
        for index in (1..cues.len()).rev() {
            let repeated = overlap(&cues[index - 1], &cues[index]);
            cues[index].text.drain(..repeated);
        }
    }
    cues.retain(|cue| !cue.text.is_empty());
    if cues.iter().all(|cue| cue.speaker.is_empty()) {
        take_names(&mut cues);
    }
    for cue in &mut cues {
        cue.text.truncate(cue.text.trim_end().len());
    }
    Ok(cues)
}

/// The cues as they are shown, with a line break after each line.
fn cues(source: &str, markup: &Regex) -> Vec<Cue> {
    let source = source.trim_start();
    let lines: Vec<&str> = split::lines(source).map(|line| &source[line]).collect();
    let is_webvtt = source.starts_with("WEBVTT");
    let mut cues = Vec::new();
    let mut cue = Cue::default();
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
            cues.push(std::mem::take(&mut cue));
        } else if is_webvtt && starts_block && starts_remark(line) {
            in_remark = true;
        } else if !in_remark && !is_cue_name {
            let mut start = 0;
            for tag in markup
                .find_iter(line)
                .filter(|tag| tag.as_str().starts_with("<v"))
            {
                cue.add_line(&line[start..tag.start()], markup);
                start = tag.end();
                // A class may follow the tag's name, as in `<v.loud Ann>`.
                let (_, name) = tag
                    .as_str()
                    .split_once(char::is_whitespace)
                    .unwrap_or_default();
                let speaker = html::unescape(name.trim_end_matches('>').trim());
                if speaker != cue.speaker {
                    cues.push(std::mem::take(&mut cue));
                    cue.speaker = speaker.into_owned();
                }
            }
            cue.add_line(&line[start..], markup);
        }
    }
    cues.push(cue);
    cues.retain(|cue| !cue.text.is_empty());
    cues
}

impl Cue {
    fn add_line(&mut self, line: &str, markup: &Regex) {
        let without_markup = markup.replace_all(line, "");
        let said = html::unescape(without_markup.trim());
        if !said.trim().is_empty() {
            self.text.extend([&said, "\n"]);
        }
    }
}

/// The length of the lines at the start of a cue that ended the one before. Another speaker's are no repeat.
fn overlap(previous: &Cue, cue: &Cue) -> usize {
    if previous.speaker != cue.speaker && !cue.speaker.is_empty() {
        return 0;
    }
    let text = &cue.text;
    let line_ends = text.match_indices('\n').map(|(at, _)| at + 1);
    let is_repeated = |&end: &usize| {
        let before = previous.text.strip_suffix(&text[..end]);
        before.is_some_and(|before| before.is_empty() || before.ends_with('\n'))
    };
    line_ends
        .take(MOST_ROLLING_LINES)
        .filter(is_repeated)
        .last()
        .unwrap_or(0)
}

/// Captions roll if most cues repeat lines of the one before. A song repeats whole cues, and rolling adds to them.
fn are_rolling(cues: &[Cue]) -> bool {
    let mut repeating = 0;
    let mut adds_lines = false;
    for [previous, cue] in cues.array_windows() {
        let repeated = overlap(previous, cue);
        repeating += usize::from(repeated > 0);
        adds_lines |= repeated > 0 && repeated < cue.text.len();
    }
    adds_lines && 2 * repeating >= cues.len()
}

/// Zoom writes `Name: ` before nearly every cue. In other subtitles, the few words before a colon are speech.
fn take_names(cues: &mut [Cue]) {
    let names: Vec<&str> = cues
        .iter()
        .filter_map(|cue| name_before_colon(&cue.text))
        .collect();
    // Speakers come back, as "Step 1", "Step 2" and so on do not.
    let distinct = names.iter().collect::<HashSet<_>>().len();
    let are_labels =
        distinct == names.len() && names.iter().any(|name| name.ends_with(char::is_numeric));
    if names.len() < 2 || 4 * names.len() < 3 * cues.len() || are_labels {
        return;
    }
    for cue in cues {
        if let Some(name) = name_before_colon(&cue.text) {
            let said = cue.text[name.len()..]
                .trim_start_matches([':', '：'])
                .trim_start();
            *cue = Cue {
                speaker: name.trim().to_owned(),
                text: said.to_owned(),
            };
        }
    }
}

fn name_before_colon(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(text.find([':', '：', '\n'])?);
    let after_colon = rest.strip_prefix(':').unwrap_or_default();
    let has_colon = after_colon.starts_with(char::is_whitespace) || rest.starts_with('：');
    (has_colon && (1..=MOST_WORDS_IN_NAME).contains(&name.split_whitespace().count()))
        .then_some(name)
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
