//! English words and endings that name no subject, beyond NLTK's short list.
//!
//! They stand in for a part-of-speech tagger, which would keep verbs and adverbs out of phrases.

/// The small words that may stand inside a phrase.
pub const LINKS: [&str; 7] = ["and", "for", "in", "of", "on", "the", "to"];

/// A word just before one of these is more likely a verb than the end of a phrase.
pub const OBJECT_STARTS: [&str; 10] = [
    "a", "an", "her", "him", "his", "its", "our", "the", "their", "them",
];

/// Plain `-ly` would also take "family", "supply" and "Italy".
const ADVERB_ENDINGS: [&str; 16] = [
    "ably", "ally", "antly", "arly", "ctly", "dly", "ely", "ently", "fully", "ghly", "ibly",
    "ingly", "inly", "lessly", "ously", "tly",
];
/// Shorter words with those endings are nouns, such as "ally" and "rally".
const SHORTEST_ADVERB: usize = 6;

/// Function words that NLTK lacks.
pub const FUNCTION_WORDS: &str = include_str!("function_words.txt");

/// Verbs that are seldom nouns, in all their forms, and adjectives that fit any subject.
pub fn vague_words() -> impl Iterator<Item = String> {
    let listed = include_str!("vague_words.txt").split_whitespace();
    let verbs = include_str!("verbs.txt").split_whitespace();
    listed.map(String::from).chain(verbs.flat_map(verb_forms))
}

/// The regular forms of a verb under every spelling rule. Those that are no words do no harm.
fn verb_forms(verb: &str) -> Vec<String> {
    let (without_last, last) = verb.split_at(verb.len() - 1);
    let mut forms = vec![verb.to_owned(), format!("{verb}s")];
    let mut add = |base: &str, endings: &[&str]| {
        forms.extend(endings.iter().map(|ending| format!("{base}{ending}")));
    };
    add(verb, &["es", "ed", "ing"]);
    match last {
        "e" => add(without_last, &["ed", "ing"]),
        "y" => add(without_last, &["ies", "ied"]),
        _ => add(&format!("{verb}{last}"), &["ed", "ing"]),
    }
    forms
}

/// Whether a word in lower case looks like an adverb.
pub fn is_adverb(word: &str) -> bool {
    word.len() >= SHORTEST_ADVERB && ADVERB_ENDINGS.iter().any(|ending| word.ends_with(ending))
}

/// Whether a word in lower case looks like a past participle, which "bed" and "speed" do not.
pub fn is_participle(word: &str) -> bool {
    word.len() > "shed".len() && word.ends_with("ed") && !word.ends_with("eed")
}

/// The singular of the common plurals that a stemmer does not know.
pub fn irregular_singular(word: &str) -> Option<String> {
    match word {
        "children" => Some("child".into()),
        _ => word.strip_suffix("men").map(|start| format!("{start}man")),
    }
}
