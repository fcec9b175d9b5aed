//! The words of a text, each with what decides whether it can be part of a phrase.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::PhraseFinder;
use super::language::{WordClass, lower_case};
use crate::base::{Id, TermId};

/// A line of fewer bytes was ended by its writer, as a heading is, and not by wrapping.
const SHORTEST_WRAPPED_LINE: usize = 50;

/// A word as a number: a content word's term, or a hash of any other word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WordCode(u32);

impl WordCode {
    /// Fills up a phrase that is shorter than the longest.
    pub const NONE: Self = Self(u32::MAX);
    /// The bit that sets a hash apart from a term.
    const HASHED: u32 = 1 << 31;

    fn of_term(term: TermId) -> Self {
        Self(term.index() as u32)
    }

    fn of_small_word(word: &str) -> Self {
        Self(FixedState::default().hash_one(word) as u32 | Self::HASHED)
    }

    pub fn term(self) -> Option<TermId> {
        (self.0 & Self::HASHED == 0).then(|| TermId::new(self.0 as usize))
    }
}

/// What is known of a word without its context.
#[derive(Clone, Copy)]
pub struct Spelling {
    /// None for a content word that one of the user's filters removes.
    class: Option<WordClass>,
    code: WordCode,
    is_capitalised: bool,
    can_end_phrase: bool,
    starts_object: bool,
}

/// What stands between a word and the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Space,
    /// The two are parts of a compound, which a phrase has whole or not at all.
    Hyphen,
    /// Punctuation or a new paragraph, which no phrase crosses.
    Break,
}

/// A word at its place in a text.
pub struct Word {
    pub span: Range<usize>,
    pub gap: Gap,
    /// Whether it is in a run of content words.
    pub in_run: bool,
    /// Whether an object follows it, which makes it likely to be a verb.
    pub has_object: bool,
    spelling: Spelling,
}

impl Word {
    pub fn code(&self) -> WordCode {
        self.spelling.code
    }

    pub fn is_link(&self) -> bool {
        self.spelling.class == Some(WordClass::Link)
    }

    pub fn is_capitalised(&self) -> bool {
        self.spelling.is_capitalised
    }

    /// The last part of a compound need not be a noun, as in "built-in".
    pub fn can_end_phrase(&self) -> bool {
        self.spelling.can_end_phrase || self.gap == Gap::Hyphen
    }
}

impl PhraseFinder {
    /// The words of a text, with their runs marked.
    pub(super) fn words(&self, text: &str) -> Vec<Word> {
        let mut words: Vec<Word> = Vec::new();
        let spelling_of = |written: &str| self.spelling(written);
        let add = |span, &spelling: &Spelling| {
            let mut word = Word {
                span,
                gap: Gap::Break,
                in_run: false,
                has_object: false,
                spelling,
            };
            if let Some(previous) = words.last_mut() {
                word.gap = self.gap(text, previous, &word);
                previous.has_object = word.gap == Gap::Space
                    && spelling.starts_object
                    && previous.gap != Gap::Hyphen
                    && !previous.is_capitalised();
                if self.is_verb_after_noun(previous, &word) {
                    word.spelling.class = Some(WordClass::Function);
                }
            }
            words.push(word);
        };
        let analyzer = &self.model.analyzer;
        self.spellings.words(analyzer, text, spelling_of, add);
        mark_runs(&mut words);
        words
    }

    fn spelling(&self, written: &str) -> Spelling {
        let model = &self.model;
        let word = lower_case(model, written);
        let mut class = self.language.class(&word);
        if model.analyzer.is_host(&word) {
            class = WordClass::Function;
        }
        let is_small = matches!(class, WordClass::Link | WordClass::Function);
        let kept = model.analyzer.word_term(written).filter(|_| !is_small);
        let term = kept.and_then(|term| model.index.find(&term));
        let is_capitalised = written.starts_with(char::is_uppercase);
        Spelling {
            class: (is_small || term.is_some()).then_some(class),
            code: term.map_or_else(|| WordCode::of_small_word(&word), WordCode::of_term),
            is_capitalised,
            can_end_phrase: self.language.can_end_phrase(&word, is_capitalised),
            starts_object: self.language.starts_object(&word),
        }
    }

    /// In German an adjective stands before its noun, so a word in lower case just after one is a verb or an adverb.
    fn is_verb_after_noun(&self, previous: &Word, word: &Word) -> bool {
        let is_content = |word: &Word| word.spelling.class == Some(WordClass::Content);
        self.language.capitalises_nouns()
            && word.gap == Gap::Space
            && is_content(previous)
            && previous.is_capitalised()
            && is_content(word)
            && !word.is_capitalised()
    }

    fn gap(&self, text: &str, previous: &Word, word: &Word) -> Gap {
        let Some(between) = text.get(previous.span.end..word.span.start) else {
            return Gap::Break;
        };
        // Under some token rules, a word includes its punctuation.
        let has_punctuation = text[previous.span.clone()]
            .ends_with(|last: char| last.is_ascii_punctuation())
            || text[word.span.clone()].starts_with(|first: char| first.is_ascii_punctuation());
        if has_punctuation || is_tag(text, previous) {
            return Gap::Break;
        }
        match between {
            "-" | "‐" | "‑" => Gap::Hyphen,
            // Chinese has no spaces, and French has an apostrophe after an elided article.
            " " | "  " | "\u{a0}" | "" | "'" | "’" => Gap::Space,
            _ if is_wrapped_line(text, between, previous, word) => Gap::Space,
            _ => Gap::Break,
        }
    }
}

/// Whether a word is an `@name` or a `#tag`, which stands apart from its sentence.
fn is_tag(text: &str, word: &Word) -> bool {
    let (before, rest) = text.split_at(word.span.start);
    before.ends_with(['@', '#']) || rest.starts_with(['@', '#'])
}

/// Whether the gap between two words is a line break within a sentence.
fn is_wrapped_line(text: &str, between: &str, previous: &Word, word: &Word) -> bool {
    if !between.trim().is_empty() || between.matches('\n').count() != 1 {
        return false;
    }
    let end = previous.span.end;
    let is_long_line = end >= SHORTEST_WRAPPED_LINE
        && !text.as_bytes()[end - SHORTEST_WRAPPED_LINE..end].contains(&b'\n');
    is_long_line || previous.is_link() || !word.is_capitalised()
}

/// Goes backwards, because a word that cannot end a phrase is in a run only if the run goes on after it.
fn mark_runs(words: &mut [Word]) {
    let mut next_goes_on = false;
    let mut next_is_name = false;
    for compound in words.chunk_by_mut(|_, word| word.gap == Gap::Hyphen).rev() {
        let follows_word = compound[0].gap == Gap::Space;
        let is_capitalised = compound[0].is_capitalised();
        // A capital that no sentence accounts for makes a vague word part of a name.
        let is_name = is_capitalised && (follows_word || next_is_name);
        let tells = |word: &Word| match word.spelling.class {
            Some(WordClass::Content) => true,
            Some(WordClass::Vague) => is_name || compound.len() > 1,
            _ => false,
        };
        let in_run = compound.iter().any(tells)
            && compound.iter().all(|word| word.spelling.class.is_some())
            && (next_goes_on || compound.last().is_some_and(Word::can_end_phrase));
        for word in compound {
            word.in_run = in_run;
        }
        next_goes_on = in_run && follows_word;
        next_is_name = next_goes_on && is_capitalised;
    }
}
