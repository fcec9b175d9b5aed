use super::*;
use crate::analysis::tests::weighted;
use crate::base::Id;
use crate::corpus::{Corpus, Grouping};
use crate::weighting::Preset;

/// Each has ten words in 48 bytes.
const SEA: &str = "The whale and the squid are in the ocean, 1851. ";
const SKY: &str = "The comet and the stars are in the orbit, 1986. ";

fn model_of(texts: &[String]) -> Model {
    weighted(Corpus::of(texts), Preset::Default.formula())
}

fn topics_of(model: &Model, count: usize) -> Topics {
    find(model, count, 0, &Progress::default()).unwrap()
}

/// A passage has 50 sentences, so the first document is three of the sea and one of the sky.
fn mixed() -> Model {
    model_of(&[
        SEA.repeat(150) + &SKY.repeat(50),
        SEA.repeat(100),
        SKY.repeat(50),
        "And so it is.".into(),
    ])
}

#[test]
fn shares_are_those_of_the_words() {
    let found = topics_of(&mixed(), 2);
    // A cut may move on to the end of the next sentence.
    let is_near = |share: f64, expected: f64| (share - expected).abs() < 0.01;
    assert!(is_near(found.topics[0].share, 5.0 / 7.0) && is_near(found.topics[1].share, 2.0 / 7.0));
    let mixture = found.mixture(DocId::new(0));
    assert_eq!([mixture[0].topic, mixture[1].topic], [0, 1]);
    assert!(is_near(mixture[0].share, 0.75) && is_near(mixture[1].share, 0.25));
    assert_eq!(found.mixture(DocId::new(3)), []);
    assert_eq!(found.led_by(1), [DocId::new(2)]);

    let names = ["a", "b", "no words"].map(String::from).to_vec();
    let grouping = Grouping::new("kind", names, [0, 1, 0, 2].map(Some).to_vec());
    let groups = found.by_group(&grouping);
    assert_eq!(groups.len(), 2);
    assert!(is_near(groups[0].shares[1], 2.0 / 5.0));
    assert_eq!(groups[1].shares, [1.0, 0.0]);
}

#[test]
fn function_words_and_numbers_lead_no_topic() {
    let found = topics_of(&mixed(), 2);
    assert_eq!(
        [found.name(0), found.name(1)],
        ["1 ocean, squid, whale", "2 comet, orbit, stars"]
    );
    assert!(
        found
            .topics
            .iter()
            .all(|topic| topic.labels.len() == 3 && topic.stability == 1.0)
    );
}

#[test]
fn passages_cover_their_document_and_have_its_counts() {
    let model = model_of(&[
        "Ünïcödé wörds gö ön änd ön ".repeat(400),
        "字".repeat(3_000),
        SEA.repeat(333),
    ]);
    let all = passages::cut(&model, 2, &Progress::default()).unwrap();
    for doc in model.corpus.docs() {
        let own: Vec<&Passage> = all.iter().filter(|passage| passage.doc == doc).collect();
        assert!(own.len() > 1);
        let text: String = own.iter().map(|passage| passage.text(&model)).collect();
        assert_eq!(text, model.corpus.text(doc));
        let words: u32 = own
            .iter()
            .flat_map(|passage| passage.row(&model).counts)
            .sum();
        assert_eq!(u64::from(words), model.tokens(doc));
    }
}

#[test]
fn the_number_of_threads_makes_no_difference() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = |_| {
        (0..900)
            .map(|_| format!("word{} ", random.u32(..300)))
            .collect()
    };
    let model = model_of(&(0..12).map(&mut text).collect::<Vec<String>>());
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| topics_of(&model, 4))
    };
    let found = on_threads(1);
    assert_eq!(found, on_threads(3));
    // Random text has no themes, so its topics are accidents.
    assert!(
        found
            .topics
            .iter()
            .all(|topic| topic.stability < stability::STABLE)
    );
}

#[test]
fn there_are_no_more_topics_than_passages() {
    assert_eq!(
        topics_of(&model_of(&[SEA.into(), SKY.into()]), usize::MAX)
            .topics
            .len(),
        2
    );
    assert!(find(&model_of(&["It is so.".into()]), 2, 0, &Progress::default()).is_err());
}
