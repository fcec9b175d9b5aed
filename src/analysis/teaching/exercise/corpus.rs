//! Draws the small corpus of an exercise.

use fastrand::Rng;

/// With five documents a term in two of them has an IDF above 0 under every formula, even the probabilistic one.
const DOCUMENTS: usize = 5;
/// Five documents of about three terms each put an average term in two or three documents.
const VOCABULARY: usize = 6;
/// These keep a vector, and so a cosine, short enough to work by hand.
const FEWEST_TERMS: u32 = 2;
const MOST_TERMS: u32 = 4;
/// A count is drawn from these, so that most are small and some documents are much longer than others.
const COUNTS: [usize; 6] = [1, 1, 1, 2, 3, 4];

/// Every token rule keeps these words whole: they are in lower case and have at least two letters.
const THEMES: [&str; 8] = [
    "tide gull reef sail kelp crab wave dune mast cove",
    "salt rice leek plum mint oven bean lime stew pear",
    "moon star comet orbit mars dust nova probe dawn ring",
    "fern moss pine owl deer bark root fox elm trail",
    "drum harp tune bass horn choir beat song flute chord",
    "rail tram road ferry lane fare stop map cab dock",
    "rain snow wind fog hail frost cloud sun storm mist",
    "king rook pawn card dice move draw board ace turn",
];

/// The texts of one corpus: bags of words on one theme.
pub fn draw(random: &mut Rng) -> Vec<String> {
    let theme = THEMES[below(random, THEMES.len())];
    let mut vocabulary: Vec<&str> = theme.split(' ').collect();
    shuffle(random, &mut vocabulary);
    vocabulary.truncate(VOCABULARY);
    let mut texts = Vec::new();
    for _ in 0..DOCUMENTS {
        shuffle(random, &mut vocabulary);
        let terms = random.u32(FEWEST_TERMS..=MOST_TERMS) as usize;
        let mut words = Vec::new();
        for &term in &vocabulary[..terms] {
            let count = COUNTS[below(random, COUNTS.len())];
            words.extend(std::iter::repeat_n(term, count));
        }
        shuffle(random, &mut words);
        texts.push(words.join(" "));
    }
    texts
}

/// Drawing a u32 gives the same on every platform, which a usize would not.
fn below(random: &mut Rng, limit: usize) -> usize {
    random.u32(..limit as u32) as usize
}

fn shuffle(random: &mut Rng, words: &mut [&str]) {
    for position in 1..words.len() {
        words.swap(position, below(random, position + 1));
    }
}
