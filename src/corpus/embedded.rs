//! The corpora that travel inside the binary.

use include_dir::{Dir, include_dir};

use super::Embedded;

static SAMPLE: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/sample-corpus");

/// "the" is in every text, "cat" and "dog" make a plane, and the farm wins by length alone.
const LESSON: [(&str, &str); 6] = [
    (
        "tabby",
        "The cat naps. The cat purrs. The cat eyes the dog.",
    ),
    ("kitten", "The small cat naps, and the small cat purrs."),
    (
        "puppy",
        "The dog barks. The dog digs. The dog chases the cat.",
    ),
    (
        "farm",
        "On the farm a cat guards the barn and a dog guards the gate. The cow likes the cat, the goat fears the dog, \
         and the hens avoid both cat and dog. At dawn the dog wakes the farmer, who feeds the pigs, the ducks, the \
         horse and last of all the cat. At dusk the dog fetches the sheep while the cat counts mice.",
    ),
    ("owl", "The owl hunts mice at night."),
    ("whale", "The whale sings in the cold sea."),
];

/// A corpus's title, and the name and text of each document.
pub fn files(corpus: Embedded) -> (&'static str, Vec<(String, String)>) {
    match corpus {
        Embedded::Lesson => (
            "lesson",
            LESSON
                .iter()
                .map(|&(name, text)| (name.into(), text.into()))
                .collect(),
        ),
        Embedded::Sample => {
            let files = SAMPLE.dirs().flat_map(Dir::files);
            let named = files.filter_map(|file| {
                Some((
                    file.path().to_str()?.replace('\\', "/"),
                    file.contents_utf8()?.into(),
                ))
            });
            let mut files: Vec<(String, String)> = named.collect();
            files.sort();
            ("sample-corpus", files)
        }
    }
}
