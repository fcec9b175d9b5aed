//! The date parser. It reads `2024-03-01T10:15Z`, `1/3/2024 10.15 pm`, `1 March 2024`, `2024-03` and the like.

use jiff::civil::Time;

use super::{DateOrder, DateTime};

/// What a date's text may mean. The two readings differ only if day and month are both numbers before the year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenDate {
    day_first: Option<DateTime>,
    month_first: Option<DateTime>,
    /// Whether the century had to be guessed.
    pub has_short_year: bool,
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];
/// Words that add nothing, as in `the 1st of May at 10:15` and ISO's `T`.
const FILLERS: [&str; 9] = ["t", "at", "on", "of", "the", "st", "nd", "rd", "th"];
const SEPARATORS: [char; 14] = [
    ' ', '\u{a0}', '\u{202f}', '-', '/', '.', ',', '_', '·', '[', ']', '年', '月', '日',
];
/// As in POSIX, two-digit years from this one on are in the twentieth century.
const FIRST_YEAR_OF_1900S: u32 = 69;

impl WrittenDate {
    /// Reads a text that is a date under at least one order.
    pub fn parse(text: &str) -> Option<Self> {
        let date_of = |parts: Option<Parts>| {
            let date = parts?.date()?;
            date.day_first.or(date.month_first).map(|_| date)
        };
        date_of(Parts::of(text)).or_else(|| date_of(Parts::after_time_with_point(text)))
    }

    /// A date that has only one reading.
    pub fn of(moment: DateTime) -> Self {
        Self {
            day_first: Some(moment),
            month_first: Some(moment),
            has_short_year: false,
        }
    }

    /// The date under this order, if there is such a day.
    pub fn under(self, order: DateOrder) -> Option<DateTime> {
        match order {
            DateOrder::Dmy => self.day_first,
            DateOrder::Mdy => self.month_first,
        }
    }

    /// The date, if only one is possible.
    pub fn certain(self) -> Option<DateTime> {
        match (self.day_first, self.month_first) {
            (Some(day_first), Some(month_first)) if day_first != month_first => None,
            (day_first, month_first) => day_first.or(month_first),
        }
    }
}

/// Whether a text is a date or a part of one, such as `10:15 pm` or `1-Mar`.
pub fn is_date_or_time(text: &str) -> bool {
    let is_partial = |parts: Parts| {
        parts.time.is_some() || (parts.named_month.is_some() && parts.number_count > 0)
    };
    WrittenDate::parse(text).is_some() || Parts::of(text).is_some_and(is_partial)
}

/// A run of digits.
#[derive(Clone, Copy, Default)]
struct Digits {
    value: u32,
    length: usize,
}

impl Digits {
    /// Takes the digits at the start of `rest`.
    fn take(rest: &mut &str) -> Option<Self> {
        let digits = take_while(rest, |byte| byte.is_ascii_digit());
        Some(Self {
            value: digits.parse().ok()?,
            length: digits.len(),
        })
    }

    fn as_year(self) -> Option<u32> {
        match self.length {
            4 => Some(self.value),
            2 if self.value >= FIRST_YEAR_OF_1900S => Some(1900 + self.value),
            2 => Some(2000 + self.value),
            _ => None,
        }
    }

    fn as_day_or_month(self) -> Option<u32> {
        (self.length <= 2).then_some(self.value)
    }
}

/// The pieces of a date, before it is known which number is which.
#[derive(Default)]
struct Parts {
    numbers: [Digits; 3],
    number_count: usize,
    named_month: Option<u32>,
    time: Option<Time>,
}

impl Parts {
    fn of(text: &str) -> Option<Self> {
        let text = text.trim();
        // Web servers log their dates in brackets.
        Self::default().take_all(text.strip_prefix('[').unwrap_or(text))
    }

    /// Reads `10.30 24-02-2015`. It is tried last, since a date may start with `10.03` too.
    fn after_time_with_point(text: &str) -> Option<Self> {
        let mut rest = text.trim();
        let hour = Digits::take(&mut rest)?;
        let before_minutes = rest.strip_prefix('.')?;
        let time = take_time(hour.value, &mut rest)?;
        let taken = &before_minutes[..before_minutes.len() - rest.len()];
        if !taken.contains(' ') && !rest.starts_with([' ', ',']) {
            return None;
        }
        let parts = Self {
            time: Some(time),
            ..Self::default()
        };
        parts.take_all(rest.trim_start_matches(SEPARATORS))
    }

    fn take_all(mut self, text: &str) -> Option<Self> {
        let mut rest = text;
        while let Some(first) = rest.bytes().next() {
            if first.is_ascii_digit() {
                let follows_point = text[..text.len() - rest.len()].ends_with('.');
                self.take_number_or_time(&mut rest, follows_point)?;
            } else {
                self.take_word(&mut rest)?;
            }
            rest = rest.trim_start_matches(SEPARATORS);
        }
        Some(self)
    }

    fn take_number_or_time(&mut self, rest: &mut &str, follows_point: bool) -> Option<()> {
        let digits = Digits::take(rest)?;
        // A point parts hours from minutes only once the day is complete.
        let has_day = self.number_count + usize::from(self.named_month.is_some()) == 3;
        let is_hour = rest.starts_with(':')
            || (rest.starts_with('.') && has_day && !follows_point)
            || take_any(&mut &**rest, &["am", "a.m.", "pm", "p.m."]);
        if is_hour && digits.length <= 2 && self.time.is_none() {
            self.time = Some(take_time(digits.value, rest)?);
            return Some(());
        }
        *self.numbers.get_mut(self.number_count)? = digits;
        self.number_count += 1;
        // Apache puts a colon after the year, as in 17/Feb/2024:12:13:00.
        if digits.length == 4 {
            *rest = rest.strip_prefix(':').unwrap_or(rest);
        }
        Some(())
    }

    fn take_word(&mut self, rest: &mut &str) -> Option<()> {
        let word = take_while(rest, |byte| byte.is_ascii_alphabetic());
        let month = MONTHS.iter().position(|month| abbreviates(word, month));
        if let (Some(index), None) = (month, self.named_month) {
            self.named_month = Some(index as u32 + 1);
            return Some(());
        }
        let is_filler = FILLERS
            .iter()
            .any(|filler| word.eq_ignore_ascii_case(filler));
        (is_filler || WEEKDAYS.iter().any(|day| abbreviates(word, day))).then_some(())
    }

    fn date(&self) -> Option<WrittenDate> {
        let time = self.time;
        let moment = match (&self.numbers[..self.number_count], self.named_month) {
            (&[year, month, day], None) if year.length == 4 => DateTime::new(
                year.value,
                month.as_day_or_month()?,
                Some(day.as_day_or_month()?),
                time,
            ),
            (&[first, second, year], None) => {
                let first = first.as_day_or_month()?;
                let second = second.as_day_or_month()?;
                return Some(WrittenDate {
                    day_first: DateTime::new(year.as_year()?, second, Some(first), time),
                    month_first: DateTime::new(year.as_year()?, first, Some(second), time),
                    has_short_year: year.length == 2,
                });
            }
            (&[year, day], Some(month)) if year.length == 4 => {
                DateTime::new(year.value, month, Some(day.as_day_or_month()?), time)
            }
            (&[day, year], Some(month)) => {
                DateTime::new(year.as_year()?, month, Some(day.as_day_or_month()?), time)
            }
            (&[Digits { value, length: 8 }], None) => {
                DateTime::new(value / 10_000, value / 100 % 100, Some(value % 100), time)
            }
            // What is left has no day, and so cannot have a time.
            _ if time.is_some() => None,
            (&[year, month] | &[month, year], None) if year.length == 4 => {
                DateTime::new(year.value, month.as_day_or_month()?, None, None)
            }
            (&[year], Some(month)) if year.length == 4 => {
                DateTime::new(year.value, month, None, None)
            }
            _ => None,
        };
        Some(WrittenDate {
            day_first: moment,
            month_first: moment,
            has_short_year: self.numbers.iter().all(|digits| digits.length < 4),
        })
    }
}

/// Takes what follows the hour, as in `:15:30.250 pm +01:00`, `.15` or ` pm`.
fn take_time(hour: u32, rest: &mut &str) -> Option<Time> {
    let mark = if rest.starts_with('.') { '.' } else { ':' };
    let mut minute = 0;
    if let Some(after) = rest.strip_prefix(mark) {
        *rest = after;
        let digits = Digits::take(rest)?;
        // 10.5 could be half past ten.
        if mark == '.' && digits.length != 2 {
            return None;
        }
        minute = digits.value;
    }
    let mut second = 0;
    if let Some(after) = rest.strip_prefix(mark) {
        *rest = after;
        // A leap second counts as the one before it.
        second = Digits::take(rest)
            .filter(|second| second.value <= 60)?
            .value
            .min(59);
        if let Some(fraction) = rest.strip_prefix(['.', ',']) {
            *rest = fraction.trim_start_matches(|character: char| character.is_ascii_digit());
        }
    }
    let hour = if take_any(rest, &["am", "a.m."]) && hour == 12 {
        0
    } else if take_any(rest, &["pm", "p.m."]) && hour < 12 {
        hour + 12
    } else {
        hour
    };
    skip_zone(rest);
    Time::new(
        hour.try_into().ok()?,
        minute.try_into().ok()?,
        second as i8,
        0,
    )
    .ok()
}

/// Passes over a zone such as `Z`, `UTC`, `-0800` or `+01:00 (CET)`.
fn skip_zone(rest: &mut &str) {
    *rest = rest.trim_start();
    // After a time that comes first, a word may be the start of the date.
    let mut after_word = *rest;
    let word = take_while(&mut after_word, |byte| byte.is_ascii_alphabetic());
    let is_month = MONTHS.iter().any(|month| abbreviates(word, month));
    if !is_month && word.bytes().all(|byte| byte.is_ascii_uppercase()) {
        *rest = after_word;
    }
    if let Some(offset) = rest.trim_start().strip_prefix(['+', '-'])
        && offset.starts_with(|first: char| first.is_ascii_digit())
    {
        *rest = offset;
        take_while(rest, |byte| byte.is_ascii_digit() || byte == b':');
    }
    if rest.trim_start().starts_with('(') && rest.ends_with(')') {
        *rest = "";
    }
}

/// Takes one of these words, in any letter case and after any space, and says whether it did.
fn take_any(rest: &mut &str, words: &[&str]) -> bool {
    for word in words {
        if let Some((start, after)) = rest.trim_start().split_at_checked(word.len())
            && start.eq_ignore_ascii_case(word)
        {
            *rest = after;
            return true;
        }
    }
    false
}

/// Takes the leading bytes that pass a test, which must accept only ASCII.
fn take_while<'a>(rest: &mut &'a str, accepts: impl Fn(u8) -> bool) -> &'a str {
    let length = rest.bytes().take_while(|&byte| accepts(byte)).count();
    let (taken, after) = rest.split_at(length);
    *rest = after;
    taken
}

/// Whether a word is a name, or its first three letters or more.
fn abbreviates(word: &str, name: &str) -> bool {
    word.len() >= 3
        && name
            .get(..word.len())
            .is_some_and(|start| word.eq_ignore_ascii_case(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn certain(text: &str) -> Option<String> {
        Some(WrittenDate::parse(text)?.certain()?.to_string())
    }

    #[test]
    fn dates_are_read_as_people_write_them() {
        let cases = [
            ("2024-03-01", "2024-03-01"),
            ("2024/3/1", "2024-03-01"),
            ("20240301", "2024-03-01"),
            ("2024年3月1日", "2024-03-01"),
            ("2024-03", "2024-03"),
            ("03/2024", "2024-03"),
            ("Sept. 2024", "2024-09"),
            ("2024-03-01T23:15:30.250Z", "2024-03-01 23:15:30"),
            ("2015-02-24 11:35:52 -0800", "2015-02-24 11:35:52"),
            ("20.03.2024, 10:15", "2024-03-20 10:15:00"),
            ("3/20/24 12:05 AM", "2024-03-20 00:05:00"),
            ("March 1st, 2024 at 1:05 p.m.", "2024-03-01 13:05:00"),
            ("01-Mar-69", "1969-03-01"),
            (
                "Fri, 1 Mar 2024 10:00:00 +0100 (CET)",
                "2024-03-01 10:00:00",
            ),
            ("Wed Oct 10 20:19:24 +0000 2018", "2018-10-10 20:19:24"),
            ("03/03/2024", "2024-03-03"),
            ("24-02-2015 9.05", "2015-02-24 09:05:00"),
            ("24.02.15 10.30.15", "2015-02-24 10:30:15"),
            ("Feb 24, 2015, 1.30 pm", "2015-02-24 13:30:00"),
            ("10.30 24.02.15", "2015-02-24 10:30:00"),
            ("[17/Feb/2024:12:13:00 -0700]", "2024-02-17 12:13:00"),
            ("3:45 PM Feb 17, 2024", "2024-02-17 15:45:00"),
            ("3:45 PM · FEB 17, 2024", "2024-02-17 15:45:00"),
            ("3:45 PM - 17 Feb 2024", "2024-02-17 15:45:00"),
            ("15:45 UTC Sat 17 Feb 2024", "2024-02-17 15:45:00"),
            ("3pm on 17 February 2024", "2024-02-17 15:00:00"),
        ];
        for (text, iso) in cases {
            assert_eq!(certain(text).as_deref(), Some(iso), "{text}");
        }
    }

    #[test]
    fn other_text_is_no_date() {
        let cases = [
            "",
            "May",
            "2024",
            "10:15",
            "2023-02-29",
            "13/13/2024",
            "2024-03-01 25:00",
            "1/2",
            "1.2.3",
            "2019-20",
            "2024-03-01 late",
            "é",
            "1 2 3 4",
            "1.2.10.5.30",
            "2024-03-01 10.5",
        ];
        for text in cases {
            assert_eq!(WrittenDate::parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_order_decides_a_doubtful_date() {
        let date = WrittenDate::parse("01/03/2024").unwrap();
        assert_eq!(date.certain(), None);
        assert_eq!(
            date.under(DateOrder::Dmy).unwrap().to_string(),
            "2024-03-01"
        );
        assert_eq!(
            date.under(DateOrder::Mdy).unwrap().to_string(),
            "2024-01-03"
        );
    }
}
