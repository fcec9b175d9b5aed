//! Language detection: the stop list that a corpus uses most, and the class that it gives each word.

use std::cmp::Reverse;

use frostem::{Algorithm, Stemmer};
use hashbrown::HashMap;

use super::{english, sample};
use crate::analysis::Model;
use crate::base::{Id, TermId};
use crate::text::{StopList, stop_lists};

/// Some ten thousand words, which are plenty to tell a language by.
const SAMPLE_BYTES: usize = 64 << 10;
/// They come from at most so many documents, which spares a pass over a large corpus.
const SAMPLE_DOCS: usize = 10_000;
/// A list must cover this share of the words. In Tamil and Korean, which join their particles to words, it covers few.
const LEAST_COVERAGE: f64 = 0.02;
/// Short words of the Latin alphabet are shared by many languages, so there a list must cover more.
const LEAST_LATIN_COVERAGE: f64 = 0.08;
/// Fewer distinct words of a list are chance, as the Dutch "hen" is in a few words of English.
const FEWEST_FOUND: usize = 3;
/// Without a list, a function word is one of at most so many characters that a quarter of the sample's texts have.
const LONGEST_COMMON_WORD: usize = 5;
/// It also occurs at least so often, so that a tiny corpus keeps its words.
const LEAST_COMMON_COUNT: u64 = 10;
/// Outside English, any function word of at most so many characters may stand inside a phrase.
const LONGEST_LINK: usize = 3;
/// German prose capitalises a third of its words. Text with less than this share has been put in lower case.
const LEAST_GERMAN_CAPITALS: f64 = 0.15;
/// No language has a longer word, and some stemmers take quadratic time.
const LONGEST_WORD: usize = 256;

/// The part that a word can play in a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    /// A word that can name a subject.
    Content,
    /// A word such as "said" or "new", which tells only as part of a name, as in "New York".
    Vague,
    /// A function word that may stand inside a phrase, such as "of".
    Link,
    /// Any other function word, or a number.
    Function,
}

pub struct Language {
    /// None if no stop list fits, and the corpus's commonest words stand in for one.
    name: Option<&'static str>,
    /// By folded word in lower case. Other words are content words.
    classes: HashMap<String, WordClass>,
    /// Whether a word without a capital is known to be no noun.
    capitalises_nouns: bool,
    stemmer: Algorithm,
}

/// How often a sample of the corpus has each word.
#[derive(Default)]
struct WordCounts {
    by_word: HashMap<String, WordCount>,
    words: u64,
    capitalised: u64,
    texts: usize,
}

#[derive(Default)]
struct WordCount {
    count: u64,
    texts: usize,
    /// The number, from 1, of the last text that had it.
    last_text: usize,
}

impl Language {
    /// Chooses by a sample of the text, so the model's filters make no difference.
    pub fn of(model: &Model) -> Self {
        let counts = WordCounts::of(model);
        let list = counts.likeliest_list();
        let name = list.as_ref().map(|list| list.language);
        let stemmer = name.and_then(|name| Algorithm::from_name(name).ok());
        let mut language = Self {
            name,
            classes: HashMap::new(),
            capitalises_nouns: name == Some("german")
                && counts.capitalised as f64 >= LEAST_GERMAN_CAPITALS * counts.words as f64,
            stemmer: stemmer.unwrap_or(Algorithm::English),
        };
        let mut function_words = match &list {
            Some(list) => list.words(),
            None => counts.commonest_words(),
        };
        if language.is_english() {
            function_words.extend(english::FUNCTION_WORDS.split_whitespace());
            let vague_words = english::vague_words().map(|word| (word, WordClass::Vague));
            language.classes.extend(vague_words);
        }
        for word in function_words {
            let class = language.class_of_function_word(word);
            language.classes.insert(lower_case(model, word), class);
        }
        language
    }

    /// Says where the function words come from.
    pub fn remark(&self) -> String {
        match self.name {
            Some(name) => format!("Function words are from the stop list for {name}."),
            None => "No stop list fits, so function words are the corpus's commonest short words."
                .into(),
        }
    }

    pub(super) fn is_english(&self) -> bool {
        self.name == Some("english")
    }

    fn class_of_function_word(&self, word: &str) -> WordClass {
        let is_link = if self.is_english() {
            english::LINKS.contains(&word)
        } else {
            word.chars().count() <= LONGEST_LINK
        };
        if is_link {
            WordClass::Link
        } else {
            WordClass::Function
        }
    }

    /// The class of a folded word in lower case.
    pub(super) fn class(&self, word: &str) -> WordClass {
        if let Some(&class) = self.classes.get(word) {
            class
        } else if !word.contains(char::is_alphabetic) || word.len() > LONGEST_WORD {
            WordClass::Function
        } else if self.is_english() && english::is_adverb(word) {
            WordClass::Vague
        } else {
            WordClass::Content
        }
    }

    /// Whether a content word may be a noun, and so can be the last of a phrase.
    pub(super) fn can_end_phrase(&self, word: &str, is_capitalised: bool) -> bool {
        if self.is_english() {
            !word.ends_with("'s") && (is_capitalised || !english::is_participle(word))
        } else {
            is_capitalised || !self.capitalises_nouns
        }
    }

    /// Whether a word is known to start the object of a verb.
    pub(super) fn starts_object(&self, word: &str) -> bool {
        self.is_english() && english::OBJECT_STARTS.contains(&word)
    }

    /// Whether nouns are known by their capitals.
    pub(super) fn capitalises_nouns(&self) -> bool {
        self.capitalises_nouns
    }

    /// What a word has in common with its plural.
    pub(super) fn stem(&self, word: &str) -> String {
        let mut word = word.to_lowercase();
        if self.is_english() {
            word = english::irregular_singular(&word).unwrap_or(word);
        }
        Stemmer::new(self.stemmer).stem(&word).into_owned()
    }

    /// For each term of the model, whether it can name a subject.
    pub fn content_terms(&self, model: &Model) -> Vec<bool> {
        let is_content = |word: &str| self.class(&word.to_lowercase()) == WordClass::Content;
        let is_content_term = |term: TermId| {
            // An n-gram goes by its first and its last word.
            let mut words = model.term(term).split_whitespace();
            words.next().is_some_and(is_content) && words.next_back().is_none_or(is_content)
        };
        let mut content: Vec<bool> = model.index.terms().map(is_content_term).collect();
        // Under `--stem`, a function word's term is spelled otherwise.
        for (word, &class) in &self.classes {
            if class != WordClass::Vague
                && let Some(term) = model.exact_term(word)
            {
                content[term.index()] = false;
            }
        }
        content
    }
}

/// A word as it is looked up among the function words.
pub(super) fn lower_case(model: &Model, word: &str) -> String {
    model.analyzer.folded(word).to_lowercase()
}

impl WordCounts {
    fn of(model: &Model) -> Self {
        let mut counts = Self::default();
        if model.corpus.counts.is_some() {
            counts.texts = model.corpus.len();
            for term in model.index.terms() {
                let word = counts
                    .by_word
                    .entry(model.term(term).to_lowercase())
                    .or_default();
                word.count += model.index.total(term);
                word.texts += model.index.docs_with(term);
            }
            counts.words = model.index.tokens();
            return counts;
        }
        let stride = model.corpus.len() / SAMPLE_DOCS + 1;
        let texts = model
            .corpus
            .docs()
            .step_by(stride)
            .map(|doc| model.corpus.text(doc));
        for text in sample::spread_over(texts, SAMPLE_BYTES) {
            counts.texts += 1;
            model.analyzer.words(text, |_, word| counts.add(word));
        }
        counts
    }

    fn add(&mut self, written: &str) {
        self.words += 1;
        self.capitalised += u64::from(written.starts_with(char::is_uppercase));
        let word = self.by_word.entry(written.to_lowercase()).or_default();
        word.count += 1;
        word.texts += usize::from(word.last_text != self.texts);
        word.last_text = self.texts;
    }

    /// The stop list that covers most words, if it covers enough.
    fn likeliest_list(&self) -> Option<StopList> {
        let covered = stop_lists().map(|list| (self.covered_by(&list), list));
        // Of lists that cover equally much, the shortest has the least luck on its side.
        let (covered, list) =
            covered.max_by_key(|(covered, list)| (*covered, Reverse(list.words().len())))?;
        let words = list.words();
        let is_latin = 2 * words.iter().filter(|word| word.is_ascii()).count() > words.len();
        let least = if is_latin {
            LEAST_LATIN_COVERAGE
        } else {
            LEAST_COVERAGE
        };
        (covered > 0 && covered as f64 >= least * self.words as f64).then_some(list)
    }

    fn covered_by(&self, list: &StopList) -> u64 {
        // Some lists hold digits or the whole alphabet, which says nothing about a language.
        let is_telling = |word: &&str| word.len() > 1 && word.contains(char::is_alphabetic);
        let words = list.words().into_iter().filter(is_telling);
        let mut found: Vec<_> = words
            .filter_map(|word| self.by_word.get_key_value(word))
            .collect();
        // Some repeat a word, too.
        found.sort_unstable_by_key(|&(word, _)| word);
        found.dedup_by_key(|&mut (word, _)| word);
        if found.len() < FEWEST_FOUND && list.language != "english" {
            return 0;
        }
        found.iter().map(|(_, word)| word.count).sum()
    }

    /// Short words that are spread over the corpus, commonest first, until they make up half of its words.
    fn commonest_words(&self) -> Vec<&str> {
        let mut words: Vec<(&String, &WordCount)> = self.by_word.iter().collect();
        words.retain(|(word, found)| {
            found.count >= LEAST_COMMON_COUNT
                && 4 * found.texts > self.texts
                && word.chars().count() <= LONGEST_COMMON_WORD
        });
        words.sort_unstable_by_key(|&(word, found)| (Reverse(found.count), word));
        let mut covered = 0;
        let mut commonest = Vec::new();
        for (word, found) in words {
            covered += found.count;
            if 2 * covered > self.words {
                break;
            }
            commonest.push(word.as_str());
        }
        commonest
    }
}
