//! Finds what a message quotes from earlier ones, for `--drop quotes`.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

/// A line such as "On Monday, Ann wrote:". It ends with a colon, and has a verb of writing, an address or a time.
/// The writer's own "Here is the error:" has none of these, and stays.
const ATTRIBUTION: &str = r"(?x)
    (?: \b (?: wrote | writes | said | says | [Qq]uoting | schrieb | écrit | escribió | scritto | escreveu | schreef
             | skrev | kirjoitti | napisał | napsal | pisze | написал | пишет | yazdı )
      | 写道 | 寫道 | 書きました | 작성 | \w@\w | \d:\d\d
    ) .* [:：] \s* $";
/// The start of an attribution that was wrapped onto a second line.
const ATTRIBUTION_START: &str =
    r"^(?:On|At|In|Am|Le|El|Il|Em|Op|Den|W dniu) .*(?:\d{4}|\d:\d\d|[<@])|<\s*$";
/// Outlook marks no lines. It puts the earlier message at the end, below a rule or a block of headers.
const EARLIER_MESSAGE: &str = r"(?xi) ^ [\t\x20]*
    (?: -{2,} \x20? (?: Original\ Message | Ursprüngliche\ Nachricht | Message\ d.origine | Mensaje\ original
          | Messaggio\ originale | Mensagem\ original | Oorspronkelijk\ bericht | Исходное\ сообщение | 原始邮件 )
        \x20? -{2,}
      | (?: From | Von | De | Da | Van | От | 发件人 | 差出人 ) \s? [:：] .* \n [\t\x20]*
        (?: Sent | Gesendet | Envoyé | Enviad[oa](?:\ e[lm])? | Inviato | Verzonden | Отправлено | 发送时间 | 送信日時 )
        \s? [:：]
    )";

struct Patterns {
    attribution: Regex,
    attribution_start: Regex,
    earlier_message: Regex,
}

static PATTERNS: LazyLock<Option<Patterns>> = LazyLock::new(|| {
    Some(Patterns {
        attribution: Regex::new(ATTRIBUTION).ok()?,
        attribution_start: Regex::new(ATTRIBUTION_START).ok()?,
        earlier_message: Regex::new(EARLIER_MESSAGE).ok()?,
    })
});

/// The text with spaces in place of the quoted lines and of those that introduce them. No offset moves.
pub fn blank_out(text: &str) -> Cow<'_, str> {
    let Some(patterns) = PATTERNS.as_ref() else {
        return text.into();
    };
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut is_dropped: Vec<bool> = lines.iter().map(|line| is_quoted(line)).collect();
    let mut offset = 0;
    for (index, line) in lines.iter().enumerate() {
        let rest = &text[offset..];
        offset += line.len();
        if is_dropped[index] {
            continue;
        }
        let below = &lines[index + 1..];
        if patterns.earlier_message.is_match(rest) {
            let headers = below
                .iter()
                .take_while(|line| !is_blank(line) && !is_quoted(line))
                .count();
            // If the earlier message is marked after all, there may be answers between its lines.
            let is_marked = first_filled(&below[headers..]).is_some_and(is_quoted);
            let end = if is_marked {
                index + 1 + headers
            } else {
                lines.len()
            };
            is_dropped[index..end].fill(true);
        } else if patterns.attribution.is_match(line) {
            let starts_attribution = |line: &str| patterns.attribution_start.is_match(line);
            // Where lines or paragraphs are the documents, the quote is in the next one.
            is_dropped[index] = first_filled(below).map_or(starts_attribution(line), is_quoted);
            if is_dropped[index]
                && index > 0
                && !starts_attribution(line)
                && is_unfinished(lines[index - 1])
            {
                is_dropped[index - 1] |= starts_attribution(lines[index - 1]);
            }
        }
    }
    if !is_dropped.contains(&true) {
        return text.into();
    }
    let mut kept = String::with_capacity(text.len());
    for (line, is_dropped) in lines.into_iter().zip(is_dropped) {
        if is_dropped {
            kept.extend(std::iter::repeat_n(' ', line.len() - 1));
            kept.push('\n');
        } else {
            kept.push_str(line);
        }
    }
    kept.into()
}

/// Reddit's dumps write the sign as `&gt;`, and some newsreaders put a bar before it.
fn is_quoted(line: &str) -> bool {
    let line = line.trim_start();
    [">", "&gt;", "|>"]
        .iter()
        .any(|mark| line.starts_with(mark))
}

fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

fn is_unfinished(line: &str) -> bool {
    !line.trim_end().ends_with(['.', '!', '?'])
}

fn first_filled<'a>(lines: &[&'a str]) -> Option<&'a str> {
    lines.iter().copied().find(|line| !is_blank(line))
}

#[cfg(test)]
mod tests {
    use super::blank_out;

    fn kept(text: &str) -> String {
        let blanked = blank_out(text);
        assert_eq!(blanked.len(), text.len());
        blanked.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_quote_goes_with_the_line_that_introduces_it() {
        for introduction in [
            "",
            "On Monday, Bo <bo@example.org> wrote:",
            "On Mon, 4 Mar 2024 at 10:00, Bo Reed <\r\nbo@example.org> wrote:\r\n",
            "In article <1@example.org> bo@example.org (Bo Reed)\nwrites:",
            "Am 04.03.24 um 10:00 schrieb Bo Reed:",
            "04.03.2024 10:00 пользователь Bo <\nbo@example.org> написал:",
            "Le lundi, Bo a écrit\u{a0}:",
            "2024年3月4日(月) 10:00 Bo <bo@example.org>:",
            "-----Original Message-----\nFrom: Bo\nSubject: Bees\n",
        ] {
            let text = format!("yes\n{introduction}\n> née\n >> no\n&gt; no\nand a > b");
            assert_eq!(kept(&text), "yes and a > b", "{introduction}");
        }
    }

    #[test]
    fn the_writers_own_lines_stay() {
        assert_eq!(kept("I disagree with this:\n> no"), "I disagree with this:");
        assert_eq!(kept("Darwin wrote:\nbees"), "Darwin wrote: bees");
        assert_eq!(
            kept("In 2020 it rained.\nBo wrote:\n> no"),
            "In 2020 it rained."
        );
        assert_eq!(kept("From: Rome\nTo: Paris"), "From: Rome To: Paris");
    }

    #[test]
    fn an_unmarked_earlier_message_goes_whole() {
        assert_eq!(
            kept("yes\n\n-----Original Message-----\nFrom: Bo\n\nno\n\nno"),
            "yes"
        );
        assert_eq!(kept("ja\r\nVon: Bo\r\nGesendet: Montag\r\n\r\nnein"), "ja");
    }
}
