//! Finds documents by the names that another file gives them, which may lack a folder, an extension or a capital.

use std::borrow::Cow;

use hashbrown::HashMap;

use crate::corpus::folded;

/// How much of a document's name a spelling leaves out. The spelling belongs to the document that loses least.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Omissions {
    letter_case: bool,
    folders: bool,
    extension: bool,
}

/// What a spelling stands for.
#[derive(Clone, Copy)]
pub struct Named {
    /// Its place among the names. None if it fits several equally well.
    pub position: Option<usize>,
    omissions: Omissions,
}

/// Every way to write each of some names.
pub struct NameIndex<'a> {
    spellings: HashMap<Cow<'a, str>, Named>,
    pub names: Vec<&'a str>,
}

impl<'a> NameIndex<'a> {
    pub fn of(names: Vec<&'a str>) -> Self {
        let mut index = Self {
            spellings: HashMap::with_capacity(names.len()),
            names,
        };
        for position in 0..index.names.len() {
            for (depth, path) in path_endings(index.names[position]).enumerate() {
                for (extensions, spelling) in stems(path).enumerate() {
                    let mut omissions = Omissions {
                        letter_case: false,
                        folders: depth > 0,
                        extension: extensions > 0,
                    };
                    index.add(spelling.into(), position, omissions);
                    let lower_case = folded(spelling);
                    if lower_case != spelling {
                        omissions.letter_case = true;
                        index.add(lower_case.into(), position, omissions);
                    }
                }
            }
        }
        index
    }

    fn add(&mut self, spelling: Cow<'a, str>, position: usize, omissions: Omissions) {
        let new = Named {
            position: Some(position),
            omissions,
        };
        let known = self.spellings.entry(spelling).or_insert(new);
        if omissions < known.omissions {
            *known = new;
        } else if omissions == known.omissions && known.position != new.position {
            known.position = None;
        }
    }

    /// The cell may also have more folders than the name does, as when it starts above the corpus's root.
    pub fn find(&self, cell: &str) -> Option<Named> {
        let look_up = |spelling: &str| {
            let exact = self.spellings.get(spelling);
            exact
                .or_else(|| self.spellings.get(folded(spelling).as_str()))
                .copied()
        };
        if let Some(named) = look_up(cell) {
            return Some(named);
        }
        // a/1.txt is not b/1.txt, so only one of the two may lose folders.
        let path = cell.replace('\\', "/");
        let mut found = path_endings(&path).filter_map(look_up);
        found.find(|named| !named.omissions.folders)
    }
}

/// `a/b/c`, `b/c` and `c`.
fn path_endings(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| {
        path.split_once('/').map(|(_, rest)| rest)
    })
}

/// `a.txt.gz`, `a.txt` and `a`. An extension starts with a letter, so the id `1.5` has none.
fn stems(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| {
        let (stem, extension) = path.rsplit_once('.')?;
        let is_extension = extension.starts_with(|first: char| first.is_ascii_alphabetic())
            && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (is_extension && !stem.is_empty()).then_some(stem)
    })
}
