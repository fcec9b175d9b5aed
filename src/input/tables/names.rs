//! The usual names of columns of text, ids and groups.

/// A column with one of these names is the text, whatever the others hold.
pub const TEXT: [&str; 3] = ["text", "body", "content"];
/// The column that names the documents.
pub const ID: &str = "id";
/// The columns that give a group, best first.
pub const GROUP: [&str; 4] = ["label", "group", "category", "class"];

/// Names that promise the main text. `AB` is the abstract in Web of Science.
const PROSE: [&str; 17] = [
    "abstract",
    "ab",
    "review",
    "comment",
    "message",
    "selftext",
    "full_text",
    "tweet",
    "post",
    "story",
    "article",
    "answer",
    "response",
    "feedback",
    "sentence",
    "speech",
    "transcript",
];
/// Names that promise text, though often beside a longer one. `TI` is the title in Web of Science.
const HEADING: [&str; 6] = [
    "title",
    "ti",
    "article title",
    "headline",
    "summary",
    "description",
];
/// Words in the names of columns that are long without being prose. The short ones are Web of
/// Science's tags for references, authors, addresses and funding.
const REFERENCES: [&str; 17] = [
    "references",
    "citations",
    "authors",
    "affiliations",
    "address",
    "addresses",
    "funding",
    "link",
    "url",
    "doi",
    "cr",
    "au",
    "af",
    "c1",
    "rp",
    "fu",
    "fx",
];
/// Exports of posts repeat the author's profile in each row, as `user.description` or `author_bio`.
const PERSON: [&str; 5] = ["user", "author", "owner", "account", "profile"];
const PROFILE: [&str; 5] = ["description", "bio", "biography", "about", "note"];
/// Other names that are common in a header and rare as a value.
const OTHER: [&str; 9] = [
    "name",
    "date",
    "year",
    "timestamp",
    "author",
    "email",
    "rating",
    "url",
    "respondent",
];

/// What a spreadsheet calls its last row or column, if that holds sums.
const TOTALS: [&str; 4] = ["total", "sum", "grand total", "all"];

/// What a column's name leads one to expect of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameHint {
    /// The main text.
    Prose,
    /// A title or a summary.
    Heading,
    /// References, links or addresses.
    References,
    /// Nothing in particular.
    Unknown,
}

/// Whether two names differ only in letter case or surrounding space.
pub fn same(a: &str, b: &str) -> bool {
    fn folded(name: &str) -> impl Iterator<Item = char> {
        name.trim().chars().flat_map(char::to_lowercase)
    }
    folded(a).eq(folded(b))
}

/// Whether a name is in a list, in the singular or the plural.
fn is_among(name: &str, list: &[&str]) -> bool {
    let name = name.trim();
    let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
    list.iter()
        .any(|known| known.eq_ignore_ascii_case(name) || known.eq_ignore_ascii_case(singular))
}

/// What to expect of a column. Of a nested name such as `tweet.full_text`, the last part counts.
pub fn hint(name: &str) -> NameHint {
    let last_part = name.rsplit('.').next().unwrap_or(name);
    let mut words = last_part.split([' ', '_']);
    if is_profile(name) {
        NameHint::References
    } else if name.ends_with("content.parts")
        || is_among(last_part, &TEXT)
        || is_among(last_part, &PROSE)
    {
        NameHint::Prose
    } else if is_among(last_part, &HEADING) {
        NameHint::Heading
    } else if words.clone().count() <= 3 && words.any(|word| is_among(word, &REFERENCES)) {
        NameHint::References
    } else {
        NameHint::Unknown
    }
}

fn is_profile(name: &str) -> bool {
    let mut words = name.rsplit(['.', '_']);
    words.next().is_some_and(|last| is_among(last, &PROFILE))
        && words.any(|word| is_among(word, &PERSON))
}

/// Whether a column of this name is the text, whatever the others hold.
pub fn is_text(name: &str) -> bool {
    TEXT.iter().any(|text| text.eq_ignore_ascii_case(name))
}

/// Whether a cell labels a row or a column of sums.
pub fn is_total(cell: &str) -> bool {
    is_among(cell.trim_end_matches(':'), &TOTALS)
}

/// Whether a cell is a name that headers often have.
pub fn is_usual(cell: &str) -> bool {
    let lists: [&[&str]; 6] = [&TEXT, &[ID], &GROUP, &PROSE, &HEADING, &OTHER];
    lists.iter().any(|list| is_among(cell, list))
}
