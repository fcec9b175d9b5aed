//! A column's distinct spellings, so that each is parsed and compared once however many rows have it.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use icu_normalizer::ComposingNormalizerBorrowed;

use crate::base::{Cells, Strings};

/// A spelling's place in a [`Dictionary`].
pub type Code = usize;

/// The code of an empty cell.
pub const BLANK: Code = 0;

#[derive(Debug)]
pub struct Dictionary {
    /// In the order in which they first occur, after the blank.
    pub spellings: Strings,
    /// One for each filled cell, so that a column which few rows have costs little.
    filled_codes: Vec<u32>,
}

impl Dictionary {
    /// Surrounding space and Unicode form make no difference to a spelling.
    pub fn of(cells: &Cells) -> Self {
        let normalizer = ComposingNormalizerBorrowed::new_nfc();
        let hasher = RandomState::default();
        let mut spellings = Strings::from_iter([""]);
        let mut known: HashTable<u32> = HashTable::new();
        let mut codes = Vec::new();
        for cell in cells.filled().map(|cell| cell.text) {
            // Nearly every cell is written just as a known spelling is, and needs no cleaning.
            let is_written_alike = |&code: &u32| spellings[code as usize] == *cell;
            if let Some(&code) = known.find(hasher.hash_one(cell), is_written_alike) {
                codes.push(code);
                continue;
            }
            let cell = cell.trim();
            if cell.is_empty() {
                codes.push(BLANK as u32);
                continue;
            }
            let spelling = if cell.is_ascii() {
                cell.into()
            } else {
                normalizer.normalize(cell)
            };
            let entry = known.entry(
                hasher.hash_one(&*spelling),
                |&code| spellings[code as usize] == *spelling,
                |&code| hasher.hash_one(&spellings[code as usize]),
            );
            let code = *entry.or_insert(spellings.len() as u32).get();
            if code as usize == spellings.len() {
                spellings.push(&spelling);
            }
            codes.push(code);
        }
        Self {
            spellings,
            filled_codes: codes,
        }
    }

    /// The row and the code of each filled cell. `cells` are those that the dictionary was made of.
    pub fn coded(&self, cells: &Cells) -> impl Iterator<Item = CodedCell> {
        let codes = self.filled_codes.iter();
        cells.filled().zip(codes).map(|(cell, &code)| CodedCell {
            row: cell.row,
            code: code as Code,
        })
    }
}

pub struct CodedCell {
    pub row: usize,
    pub code: Code,
}
