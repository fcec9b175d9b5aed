use std::sync::Mutex;

use super::*;
use crate::analysis::tests::weighted;
use crate::base::Id;
use crate::corpus::Corpus;
use crate::weighting::{Norm, Preset};

const TOPICS: [&str; 4] = ["sea", "sky", "farm", "town"];

/// Small enough that 160 documents go through every stage.
const SMALL_SIZES: Sizes = Sizes {
    draft: 24,
    whole: 100,
    sample: 80,
};

/// Document `n` is about topic `n % 4`: it has the topic's name and a few of its twenty words.
fn texts(count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut texts = Vec::new();
    for number in 0..count {
        let topic = TOPICS[number % TOPICS.len()];
        let mut text = format!("the {topic}");
        for _ in 0..6 {
            text += &format!(" {topic}{}", random.u32(0..20));
        }
        texts.push(text);
    }
    texts
}

fn model_of(texts: &[String]) -> Model {
    weighted(Corpus::of(texts), Preset::Default.formula())
}

fn map_of(model: &Model, options: Options<'_>, sizes: Sizes) -> Map {
    let progress = &Progress::default();
    Mapper {
        model,
        options,
        progress,
    }
    .map(sizes)
    .unwrap()
}

fn topic(doc: DocId) -> usize {
    doc.index() % TOPICS.len()
}

fn assert_topics_lie_apart(layout: &Layout) {
    for ours in layout.points() {
        let distance = |other: &Placed| ours.position.squared_distance(other.position);
        let others = layout.points().iter().filter(|other| other.doc != ours.doc);
        let nearest = others.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        assert_eq!(topic(nearest.unwrap().doc), topic(ours.doc));
    }
}

#[test]
fn each_topic_becomes_a_region_with_its_name() {
    let model = model_of(&texts(80));
    let map = map_of(&model, Options::default(), SIZES);
    assert_topics_lie_apart(&map.layout);
    let found = regions::find(&model, &map.layout, 4, &Progress::default()).unwrap();
    assert_eq!(found.len(), 4);
    for region in &found {
        let expected = topic(region.central_doc);
        assert!(region.docs.iter().all(|&doc| topic(doc) == expected));
        assert_eq!(region.label(1), TOPICS[expected]);
    }
    let finer = regions::find(&model, &map.layout, 11, &Progress::default()).unwrap();
    assert_eq!(finer.len(), 11);
    assert_eq!(
        finer.iter().map(|region| region.docs.len()).sum::<usize>(),
        80
    );
    for region in finer {
        assert!(
            region
                .docs
                .iter()
                .all(|&doc| topic(doc) == topic(region.central_doc))
        );
    }
}

#[test]
fn a_large_corpus_is_placed_by_a_sample_and_says_so() {
    let model = model_of(&texts(160));
    let sizes_shown = Mutex::new(Vec::new());
    let watcher = |picture: Picture| {
        sizes_shown
            .lock()
            .unwrap()
            .push(picture.layout.points().len())
    };
    let options = Options {
        watcher: Some(&watcher),
        ..Options::default()
    };
    let map = map_of(&model, options, SMALL_SIZES);
    assert_eq!(map.layout.points().len(), 160);
    assert_topics_lie_apart(&map.layout);
    assert!(
        map.sample_note()
            .unwrap()
            .contains("sample of 80 documents")
    );
    assert!(map.closeness.iter().all(|&closeness| closeness > 0.1));
    let mut sizes_shown = sizes_shown.into_inner().unwrap();
    sizes_shown.dedup();
    assert_eq!(sizes_shown, [24, 80]);
}

#[test]
fn the_seed_alone_decides_the_map() {
    let model = model_of(&texts(24));
    let seeded = |seed| {
        map_of(
            &model,
            Options {
                seed,
                ..Options::default()
            },
            SIZES,
        )
    };
    assert_eq!(seeded(1), seeded(1));
    assert_ne!(seeded(1), seeded(2));
}

#[test]
fn any_number_of_threads_takes_the_same_steps() {
    let model = model_of(&texts(5 * repulsion::LEAST_POINTS_PER_THREAD));
    let docs: Vec<DocId> = model.corpus.docs().collect();
    let options = Options::default();
    let progress = &Progress::default();
    let mapper = Mapper {
        model: &model,
        options,
        progress,
    };
    let schedule = Schedule {
        steps: 3,
        ..FROM_A_DRAFT
    };
    let start: Vec<Position> = (0..docs.len())
        .map(|n| Position::new((n % 37) as f32, (n % 41) as f32))
        .collect();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            mapper
                .settle(&docs, start.clone(), schedule, false)
                .unwrap()
        })
    };
    assert_eq!(on(1), on(4));
}

#[test]
fn another_norm_goes_on_from_where_the_map_stands() {
    let model = model_of(&texts(60));
    let before = map_of(&model, Options::default(), SIZES).layout;
    let options = Options {
        seed: 9,
        start: Some(&before),
        watcher: None,
    };
    let after = map_of(&model.with_norm(Norm::L1), options, SIZES).layout;
    // At a spread of 1, unrelated layouts have a mean squared distance of 2.
    let scaled = |layout: &Layout| {
        let positions: Vec<Position> = layout.points().iter().map(|point| point.position).collect();
        with_spread(&positions, 1.0)
    };
    let moves = scaled(&before).into_iter().zip(scaled(&after));
    let mean_move = moves
        .map(|(old, new)| old.squared_distance(new))
        .sum::<f32>()
        / 60.0;
    assert!(mean_move < 0.3, "{mean_move}");
}

#[test]
fn an_outlier_is_judged_against_documents_of_its_length() {
    // One-word notes share only "the", and so are further from everything than the long stranger is.
    let mut texts = texts(60);
    texts.push("the sea sky farm town quark gluon boson".into());
    texts.extend((0..20).map(|number| format!("the note{number}")));
    let model = model_of(&texts);
    let map = map_of(&model, Options::default(), SIZES);
    assert!(map.closeness[61] < map.closeness[60]);
    let found = outliers::find(&model, &map);
    assert_eq!(found[0].doc, DocId::new(60));
    assert!(found.iter().all(|outlier| outlier.doc.index() <= 60));
}

#[test]
fn tiny_and_odd_corpora_get_finite_places() {
    let corpora: [&[&str]; 5] = [
        &[""],
        &["red"],
        &["red", "red"],
        &["a", "b", "c"],
        &["red fox", "", "owl", "red hen"],
    ];
    for texts in corpora {
        let model = weighted(Corpus::of(texts), Preset::Default.formula());
        let map = map_of(&model, Options::default(), SIZES);
        for (doc, text) in model.corpus.docs().zip(texts) {
            let position = map.layout.position(doc);
            assert_eq!(position.is_none(), text.is_empty());
            assert!(position.is_none_or(|at| at.x.is_finite() && at.y.is_finite()));
        }
        let found = regions::find(&model, &map.layout, 8, &Progress::default()).unwrap();
        assert_eq!(found.len(), map.layout.points().len().min(1));
    }
}
