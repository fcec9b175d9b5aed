//! Shortens documents' names, keeping what tells each from the others in its list.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::fit::{LONGEST, clipped, tail};
use crate::output::safe;

/// Two letters and `…` are the least that still hints at a folder.
const LEAST_FOLDER: usize = 3;
/// The longest usual extensions, such as `html` and `docx`.
const LONGEST_EXTENSION: usize = 4;

/// A document's name in this width. Its extension goes first, then its folders, and last its end.
pub fn short_name(name: &str, width: usize) -> Cow<'_, str> {
    NameShortener::default().apply(name, width)
}

/// A name without its folder and its extension.
pub fn bare_name(name: &str) -> &str {
    Parts::of(name).file
}

/// What every name of a list leaves out, so that they look alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Omit {
    #[default]
    Nothing,
    Extension,
    ExtensionAndFolder,
}

/// Shortens the names of one list.
#[derive(Clone, Debug, Default)]
pub struct NameShortener {
    omit: Omit,
    /// The names that a shortened one must not be mistaken for.
    others: Vec<String>,
}

/// A name's parts.
struct Parts<'a> {
    /// Without the extension.
    stem: &'a str,
    /// Empty if there is none.
    folder: &'a str,
    /// Without the folder and the extension.
    file: &'a str,
}

impl<'a> Parts<'a> {
    fn of(name: &'a str) -> Self {
        let is_extension = |ending: &str| {
            ending.len() <= LONGEST_EXTENSION
                && ending.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        match name.rsplit_once('.') {
            Some((stem, ending)) if !stem.is_empty() && is_extension(ending) => Self::of_stem(stem),
            _ => Self::of_stem(name),
        }
    }

    fn of_stem(stem: &'a str) -> Self {
        let (folder, file) = stem.rsplit_once('/').unwrap_or(("", stem));
        Self { stem, folder, file }
    }

    /// Whether there is room for the file's name and at least a hint of its folder.
    fn fits_with_folder(&self, width: usize) -> bool {
        self.stem.width() <= width || self.file.width() + 1 + LEAST_FOLDER <= width
    }
}

impl NameShortener {
    /// Extensions go if one of these names is too long, and folders if a third of them have no room for theirs.
    pub fn of(names: &[String], width: usize) -> Self {
        let names: Vec<&str> = names.iter().map(|name| start_of(name)).collect();
        let crowded = names
            .iter()
            .filter(|name| !Parts::of(name).fits_with_folder(width));
        let omit = if crowded.count() * 3 > names.len() {
            Omit::ExtensionAndFolder
        } else if names.iter().any(|name| name.width() > width) {
            Omit::Extension
        } else {
            Omit::Nothing
        };
        let others = names.into_iter().map(String::from).collect();
        Self { omit, others }
    }

    /// Adds more names that must stay distinct.
    pub fn beside(mut self, names: &[String]) -> Self {
        self.others
            .extend(names.iter().map(|name| start_of(name).to_owned()));
        self
    }

    pub fn apply<'a>(&self, name: &'a str, width: usize) -> Cow<'a, str> {
        let name = start_of(name);
        if self.omit == Omit::Nothing && name.width() <= width {
            return clipped(name, width);
        }
        let others = self.others.iter().filter(|other| *other != name);
        let stem = Parts::of(name).stem;
        let needs_extension = others.clone().any(|other| Parts::of(other).stem == stem);
        let split = |name| {
            if needs_extension {
                Parts::of_stem(name)
            } else {
                Parts::of(name)
            }
        };
        let others: Vec<Parts<'_>> = others.map(|other| split(other.as_str())).collect();
        self.fit(&split(name), &others, width).into()
    }

    fn fit(&self, parts: &Parts<'_>, others: &[Parts<'_>], width: usize) -> String {
        let files: Vec<&str> = others.iter().map(|other| other.file).collect();
        let needs_folder = files.contains(&parts.file);
        let has_room = self.omit != Omit::ExtensionAndFolder && parts.fits_with_folder(width);
        if parts.folder.is_empty() || !(needs_folder || has_room) || width <= LEAST_FOLDER {
            // Among names that have kept their folders, one that has lost its own says so.
            let has_lost_folder = self.omit == Omit::Extension && !parts.folder.is_empty();
            if has_lost_folder && parts.file.width() + 2 <= width {
                return format!("…/{}", safe(parts.file));
            }
            return cut(parts.file, &files, width);
        }
        let folders: Vec<&str> = others.iter().map(|other| other.folder).collect();
        let mut folder_room = width.saturating_sub(parts.file.width() + 1);
        if needs_folder {
            folder_room = folder_room.max(width / 2);
        }
        let folder = cut(parts.folder, &folders, folder_room);
        let file = cut(parts.file, &files, width.saturating_sub(folder.width() + 1));
        format!("{folder}/{file}")
    }
}

/// As much of a name as could ever be shown.
fn start_of(name: &str) -> &str {
    &name[..name.floor_char_boundary(LONGEST)]
}

/// Cuts the end off a text. If it would then look like one of the others, or much like all, it loses its middle instead.
fn cut(text: &str, others: &[&str], width: usize) -> String {
    let start = clipped(text, width);
    let different = others.iter().filter(|&&other| other != text);
    let shared_starts: Vec<usize> = different.map(|other| shared_start(text, other)).collect();
    let shared = shared_starts.iter().copied().max().unwrap_or(0);
    let shared_by_all = shared_starts.iter().copied().min().unwrap_or(0);
    // The last cell is for the `…`, and one before it must show the difference.
    let shows_difference = text[..shared].width() + 1 < width;
    let is_mostly_common = text[..shared_by_all].width() * 2 > width;
    if text.width() <= width || width < LEAST_FOLDER || (shows_difference && !is_mostly_common) {
        return start.into_owned();
    }
    let head = clipped(text, (width / 3).max(1));
    let room = width - head.width();
    if text[shared..].width() <= room {
        return format!("{head}{}", tail(text, room));
    }
    if shows_difference {
        return start.into_owned();
    }
    // The difference is in the middle. A whole word of it reads better than its last letters.
    let word_start = text[..shared].trim_end_matches(char::is_alphanumeric).len();
    let word_fits = text[word_start..shared].width() + 2 <= room;
    let from = if word_fits { word_start } else { shared };
    format!("{head}{}", clipped(&text[from..], room))
}

/// The length in bytes of what two texts start with alike.
fn shared_start(text: &str, other: &str) -> usize {
    let pairs = text.bytes().zip(other.bytes());
    text.floor_char_boundary(pairs.take_while(|(a, b)| a == b).count())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn shortened(names: &[&str], width: usize) -> Vec<String> {
        let names: Vec<String> = names.iter().map(|&name| name.into()).collect();
        let shortener = NameShortener::of(&names, width);
        names
            .iter()
            .map(|name| shortener.apply(name, width).into())
            .collect()
    }

    #[test]
    fn a_name_by_itself_keeps_its_most_telling_part() {
        let forms = [16, 12, 10, 8, 4].map(|width| short_name("space/comets.txt", width));
        assert_eq!(
            forms,
            [
                "space/comets.txt",
                "space/comets",
                "sp…/comets",
                "comets",
                "com…"
            ]
        );
    }

    #[test]
    fn a_short_file_name_keeps_a_hint_of_its_folder() {
        let names = ["hamilton/73.txt", "jay/2.txt", "madison/10.txt"];
        assert_eq!(shortened(&names, 7), ["ham…/73", "jay/2", "mad…/10"]);
    }

    #[test]
    fn a_cut_name_keeps_what_tells_it_from_the_others() {
        let check = |names: [&str; 2], width, expected: [&str; 2]| {
            assert_eq!(shortened(&names, width), expected)
        };
        check(
            ["570306133677760513", "570306133677760977"],
            9,
            ["57…760513", "57…760977"],
        );
        check(
            ["minutes_of_march_final", "minutes_of_april_final"],
            9,
            ["mi…march…", "mi…april…"],
        );
        check(
            ["2023/annual-report.txt", "2024/annual-report.txt"],
            10,
            ["2023/annu…", "2024/annu…"],
        );
        check(
            ["long-notes.md", "long-notes.txt"],
            9,
            ["lo…tes.md", "lo…es.txt"],
        );
        check(
            ["1790_washington", "1791_washington"],
            9,
            ["1790_was…", "1791_was…"],
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_name_never_overflows(names in prop::collection::vec("[ab/._猫é]{0,14}", 1..5), width in 0_usize..12) {
            let shortener = NameShortener::of(&names, width);
            for name in &names {
                prop_assert!(shortener.apply(name, width).width() <= width);
            }
        }
    }
}
