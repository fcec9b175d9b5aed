//! Chat logs, in which each message starts with a date, a time and a name. WhatsApp exports these.
//!
//! ```text
//! 14/03/2024, 09:15 - Ann Vale: on Android
//! [3/14/24, 9:15:30 AM] Ann Vale: on an iPhone
//! ```

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::{Captures, Regex};

use super::{DATE_COLUMN, Pattern, SENDER_COLUMN, numbered_rows};
use crate::base::number::counted;
use crate::base::{Cells, Strings};
use crate::corpus::cutting::split;
use crate::input::tables::TextTable;

/// The left-to-right mark. An iPhone puts it before the words that the app wrote, and before a line with an attachment.
const APP_MARK: char = '\u{200e}';
/// What may stand before a message's date.
const INVISIBLE: [char; 3] = [APP_MARK, '\u{200f}', '\u{feff}'];

/// Where a log has these, a chat has a name.
const LOG_LEVELS: [&str; 9] = [
    "TRACE", "DEBUG", "INFO", "NOTICE", "WARN", "WARNING", "ERROR", "CRITICAL", "FATAL",
];

/// Words of the notice about encryption that opens an export, in some languages.
const OPENING_NOTICE: [&str; 6] = [
    "WhatsApp",
    "end-to-end",
    "Ende-zu-Ende",
    "extremo a extremo",
    "bout en bout",
    "ponta a ponta",
];

/// The start of a message, with the day before or after the time. A chat keeps to one order, so that lines which were
/// pasted from the app into a message stay in it.
static HEADINGS: [Pattern; 2] = [
    LazyLock::new(|| heading(r"DAY (?<time> [^:\]0-9]{1,16}? CLOCK [^:\]0-9-]{0,16}? )")),
    LazyLock::new(|| heading(r"(?<time> CLOCK [^:\]0-9]{1,16}? ) DAY")),
];

/// Each locale has its own separators, and its own words before and after the time.
/// A name may hold a nickname in quotes, but a colon within quotes belongs to a notice of the app.
fn heading(moment: &str) -> Result<Regex, regex::Error> {
    const DAY: &str =
        r"(?<day> DIGIT{1,4} \u200f? [./-] \ ? DIGIT{1,2} \u200f? [./-] \ ? DIGIT{1,4} )";
    const CLOCK: &str = r"DIGIT{1,2} (?: [:.] | \ h\  ) DIGIT{2} (?: [:.] DIGIT{2} )?";
    let moment = moment.replace("DAY", DAY).replace("CLOCK", CLOCK);
    let pattern = format!(
        r#"(?x) ^ \[? {moment}
        (?: \]\s (?: -\s )? | \s[-–]\s | :\s )
        (?: (?<sender> (?: [^:"“”„«] | ["“„«] [^:"“”„«»]* ["“”»] )+? ) : (?: \s | $ ) )?"#
    );
    Regex::new(&pattern.replace("DIGIT", "[0-9٠-٩۰-۹]"))
}

/// What the app writes in place of a picture, a call or a deleted message, adds to an edited one, and puts around the
/// choices of a poll.
static PLACEHOLDER: Pattern = LazyLock::new(|| {
    Regex::new(
        r"(?x) ^<(?: [A-Z] [^<>=/0-9]* \  | [^<>=/0-9]* [[:^ascii:]] | [a-z\ ]+ \ omit ) [^<>=/0-9]*>$
        | ^<\ ?attached:[^<>]*>$ | ^null$
        | ^(?: \u200e.+ | [A-Z]+-[0-9]+-WA[0-9]+ ) \.[a-z0-9]*\ \([^()]+\)$ | ^.+\ \(file\ attached\)$
        | ^(?: This\ message\ was\ deleted | You\ deleted\ this\ message
             | Diese\ Nachricht\ wurde\ gelöscht | Du\ hast\ diese\ Nachricht\ gelöscht
             | Se\ eliminó\ este\ mensaje | Eliminaste\ este\ mensaje
             | Ce\ message\ a\ été\ supprimé | Vous\ avez\ supprimé\ ce\ message
             | Questo\ messaggio\ è\ stato\ eliminato | Hai\ eliminato\ questo\ messaggio
             | Mensagem\ apagada | Dit\ bericht\ is\ verwijderd )\.?$
        | \u200e?<[^<>]*(?: edit | bearbeitet | modifi | bewerkt | изменено )[^<>]*>$
        | ^POLL:$ | ^\u200e?OPTION:\ (?<choice>.*)\ \([0-9]+\ votes?\)$",
    )
});

/// The words for the two halves of the day, in lower case and without their dots and spaces.
const BEFORE_NOON: [&str; 12] = [
    "am", "vorm", "morgens", "fm", "öö", "πμ", "ص", "上午", "凌晨", "清晨", "午前", "오전",
];
const AFTER_NOON: [&str; 14] = [
    "pm", "nachm", "mittags", "abends", "em", "ös", "μμ", "م", "下午", "中午", "傍晚", "晚上",
    "午後", "오후",
];
/// Words for "at", "hour" and "year".
const FILLERS: [&str; 10] = ["", "à", "às", "um", "kl", "klo", "h", "г", "гч", "р"];

/// Whether a text starts as a chat does. A diary has dates and times too, but few names after them.
pub fn is_chat(head: &str) -> bool {
    let start = head.trim_start().trim_start_matches(INVISIBLE);
    let first_word = start.split([' ', '\n', ':']).next().unwrap_or_default();
    // Most texts are turned away here, before the pattern is compiled.
    if !first_word
        .trim_start_matches('[')
        .starts_with(char::is_numeric)
    {
        return false;
    }
    let Some(pattern) = heading_of(start) else {
        return false;
    };
    let headings: Vec<Captures> = visible_lines(start)
        .filter_map(|line| pattern.captures(line))
        .collect();
    let senders = headings.iter().filter_map(|found| found.name("sender"));
    let senders: Vec<&str> = senders.map(|sender| sender.as_str()).collect();
    let mut words = senders
        .iter()
        .flat_map(|sender| sender.split(|sign: char| !sign.is_alphabetic()));
    let is_log = words.any(|word| LOG_LEVELS.contains(&word));
    // One heading above other lines is as likely the first line of some minutes.
    let is_heading_of_prose = headings.len() == 1 && start.trim_end().contains('\n');
    // A group starts with a notice for each member who was added, and an open one has more notices than messages.
    let is_notice = |found: &&Captures| found.name("sender").is_none();
    let after_opening = headings.iter().skip_while(is_notice).count();
    let first_line = visible_lines(start).next().unwrap_or_default();
    let has_messages = 2 * senders.len() >= headings.len()
        || (senders.len() > 1 && 2 * senders.len() > after_opening)
        || (!senders.is_empty()
            && OPENING_NOTICE
                .iter()
                .any(|words| first_line.contains(words)));
    has_messages && !is_log && !is_heading_of_prose
}

fn visible_lines(text: &str) -> impl Iterator<Item = &str> {
    split::lines(text).map(|line| text[line].trim_start_matches(INVISIBLE))
}

/// The one of the [`HEADINGS`] that a line starts with.
fn heading_of(line: &str) -> Option<&'static Regex> {
    let mut patterns = HEADINGS.iter().filter_map(|pattern| pattern.as_ref().ok());
    patterns.find(|pattern| pattern.is_match(line))
}

/// A row for each message, with its sender and date. The app's own notices are left out, and counted.
pub fn read(source: &str) -> Result<TextTable> {
    const NO_CHAT: &str =
        "no line starts with a date, a time and a name; read it as it is with --input-format text";
    let heading = visible_lines(source)
        .find_map(heading_of)
        .context(NO_CHAT)?;
    let placeholder = PLACEHOLDER.as_ref()?;
    let mut chat = Chat::default();
    let mut day = "";
    // That of the next heading with a name, once it has been looked for.
    let mut next_day = None;
    for span in split::lines(source) {
        let line = &source[span.clone()];
        let visible = line.trim_start_matches(INVISIBLE);
        let Some(found) = heading.captures(visible) else {
            chat.add_line(line, placeholder);
            continue;
        };
        if found.name("sender").is_some() {
            (day, next_day) = (day_of(&found), None);
        } else if day_of(&found) != day
            && *next_day.get_or_insert_with(|| first_day(&source[span.end..], heading)) == Some(day)
        {
            // Between two messages of one day, a line of another day is no notice. Someone has typed it.
            chat.add_line(line, placeholder);
            continue;
        }
        chat.end_message();
        let mut said = &visible[found.get_match().end()..];
        let is_iphone = visible.starts_with('[');
        if is_iphone && line.starts_with(APP_MARK) {
            // What is left is the attachment's caption.
            said = said.split(APP_MARK).next().unwrap_or_default();
        }
        let is_by_app = is_iphone && said.starts_with(APP_MARK);
        let sender = found.name("sender").map_or("", |sender| sender.as_str());
        chat.sender.push_str(bare_name(sender));
        chat.date = date(&found["day"], &found["time"]);
        chat.is_notice = sender.is_empty() || is_by_app;
        if !chat.is_notice {
            chat.add_line(said, placeholder);
        }
    }
    chat.end_message();
    ensure!(chat.senders.text_len() > 0, NO_CHAT);
    let mut table = numbered_rows(
        chat.texts,
        [SENDER_COLUMN, DATE_COLUMN],
        [chat.senders, chat.dates],
    );
    if chat.notices > 0 {
        let notices = counted(chat.notices, "notice");
        table.notes.choose(
            "left out",
            format!("{notices} of the app, such as who joined"),
        );
    }
    Ok(table)
}

fn day_of<'a>(heading: &Captures<'a>) -> &'a str {
    heading.name("day").map_or("", |day| day.as_str())
}

/// The day of the first message in a part of a chat.
fn first_day<'a>(part: &'a str, heading: &Regex) -> Option<&'a str> {
    let mut headings = visible_lines(part).filter_map(|line| heading.captures(line));
    let first = headings.find(|found| found.name("sender").is_some())?;
    Some(day_of(&first))
}

/// The messages so far, and the one that is being read.
#[derive(Default)]
struct Chat {
    texts: Strings,
    senders: Cells,
    dates: Cells,
    notices: usize,
    text: String,
    sender: String,
    date: String,
    is_notice: bool,
}

impl Chat {
    fn add_line(&mut self, line: &str, placeholder: &Regex) {
        self.text
            .push_str(&placeholder.replace(line.trim_end(), "$choice"));
        self.text.push('\n');
    }

    /// A message that was only a picture stays, without text. So do the lines below a notice, such as a poll's.
    fn end_message(&mut self) {
        let text = self.text.trim();
        if !text.is_empty() || !(self.is_notice || self.sender.is_empty()) {
            self.texts.push(text);
            self.senders.push(&self.sender);
            self.dates.push(&self.date);
        }
        self.notices += usize::from(self.is_notice);
        self.text.clear();
        self.sender.clear();
    }
}

/// Without the marks of direction around a telephone number, and the tilde before a name that is no contact's.
fn bare_name(sender: &str) -> &str {
    sender.trim_matches(|character: char| {
        character.is_whitespace()
            || INVISIBLE.contains(&character)
            || matches!(character, '~' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    })
}

/// The date in a form that columns read, which then settle the order of day and month.
/// A time with an unknown word might be twelve hours off, and is left out.
fn date(day: &str, time: &str) -> String {
    let mut date: String = day
        .chars()
        .filter(|c| !matches!(c, ' ' | '\u{200f}'))
        .map(ascii_digit)
        .collect();
    let letters = time.chars().filter(|character| character.is_alphabetic());
    let word: String = letters.flat_map(char::to_lowercase).collect();
    let half_of_day = match word.as_str() {
        word if FILLERS.contains(&word) => "",
        word if BEFORE_NOON.contains(&word) => " am",
        word if AFTER_NOON.contains(&word) => " pm",
        _ => return date,
    };
    let numbers = time.split(|character: char| !character.is_numeric());
    for (index, number) in numbers.filter(|number| !number.is_empty()).enumerate() {
        date.push(if index == 0 { ' ' } else { ':' });
        date.extend(number.chars().map(ascii_digit));
    }
    date + half_of_day
}

/// Both blocks of Arabic digits start at a multiple of sixteen.
fn ascii_digit(character: char) -> char {
    match character {
        '٠'..='٩' | '۰'..='۹' => char::from(b'0' + character as u8 % 16),
        other => other,
    }
}
