//! The corpora that travel inside the binary.

use include_dir::{Dir, include_dir};

use crate::corpus::Embedded;

static SAMPLE: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/sample-corpus");

/// "the" is in every text, and "cat" and "dog" make a plane. Under count × log(N/df), each norm finds another text
/// nearest to the tabby: raw the long farm, L1 the shout that has little but "cat", and L2 the kitten.
const LESSON: [(&str, &str); 7] = [
    (
        "tabby",
        "The cat naps. The cat purrs. The cat eyes the dog.",
    ),
    ("kitten", "The cat naps, and the cat purrs."),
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
    ("shout", "The cat! The cat!"),
    ("owl", "The owl hunts mice at night."),
    ("whale", "The whale sings in the cold sea."),
];

/// One document of an embedded corpus.
pub struct File {
    pub name: String,
    pub text: &'static str,
}

pub fn title(corpus: Embedded) -> &'static str {
    match corpus {
        Embedded::Lesson => "lesson",
        Embedded::Sample => "sample-corpus",
    }
}

/// The documents, in order.
pub fn files(corpus: Embedded) -> Vec<File> {
    match corpus {
        Embedded::Lesson => {
            let file = |(name, text): (&str, &'static str)| File {
                name: name.into(),
                text,
            };
            LESSON.map(file).into()
        }
        Embedded::Sample => {
            let in_folders = SAMPLE.dirs().flat_map(Dir::files);
            let mut files: Vec<File> = in_folders.filter_map(sample_file).collect();
            files.sort_by(|a, b| a.name.cmp(&b.name));
            files
        }
    }
}

fn sample_file(file: &'static include_dir::File<'static>) -> Option<File> {
    Some(File {
        name: file.path().to_str()?.replace('\\', "/"),
        text: file.contents_utf8()?,
    })
}
