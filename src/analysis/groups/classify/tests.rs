use std::sync::Arc;

use super::*;
use crate::analysis::tests::counts_only;
use crate::base::{Choice, Id};
use crate::corpus::Grouping;

/// Each text is in the group with this number, if it has one.
fn labelled(texts: &[&str], groups: &[Option<GroupId>]) -> Model {
    let count = groups.iter().flatten().max().unwrap() + 1;
    let names = (0..count).map(|group| format!("g{group}")).collect();
    counts_only(texts).with_grouping(Arc::new(Grouping::new("kind", names, groups.to_vec())))
}

fn predict_all(method: Method, model: &Model) -> Vec<Option<Prediction>> {
    let classifier = Classifier {
        explains: true,
        ..Classifier::new(method)
    };
    let docs: Vec<DocId> = model.corpus.docs().collect();
    classifier
        .predict(model, &docs, &Progress::default())
        .unwrap()
}

/// Sixty texts in twelve groups, which is more than are trained together.
fn twelve_topics() -> Model {
    let text = |number: u32| format!("the topic{} own{number} part{}", number % 12, number % 7);
    let texts: Vec<String> = (0..60).map(text).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let groups: Vec<Option<GroupId>> = (0..60).map(|number| Some(number % 12)).collect();
    labelled(&texts, &groups)
}

#[test]
fn the_svm_reaches_the_optimum_that_calculus_gives() {
    // By symmetry w = (t, −t) with no intercept, and t² + 2(1 − t)² is least at t = 2/3.
    let model = labelled(&["aa", "bb", "bb", ""], &[Some(0), Some(1), None, None]);
    let predictions = predict_all(Method::Linear, &model);
    let prediction = predictions[2].as_ref().unwrap();
    assert_eq!(prediction.group, 1);
    assert!((prediction.score - 2.0 / 3.0).abs() < 0.01);
    assert_eq!(prediction.reasons(&model, DocId::new(2)), ["bb"]);
    assert_eq!(predictions[3], None);
}

#[test]
fn a_large_group_does_not_win_by_its_size() {
    // Balanced, the nine copies weigh what the one does, so the two sides mirror each other.
    let mut texts = vec!["aa"; 9];
    texts.extend(["bb", "aa aa bb bb bb"]);
    let mut groups = vec![Some(0); 9];
    groups.extend([Some(1), None]);
    let model = labelled(&texts, &groups);
    for method in [Method::Linear, Method::Delta] {
        let last = predict_all(method, &model).pop().flatten().unwrap();
        assert_eq!(last.group, 1, "{method:?}");
    }
}

#[test]
fn delta_is_the_cosine_of_z_scores() {
    // Rates are (3/4, 1/4, 0) and (1/4, 1/4, 1/2), so the first group's z-scores are (1, 0, −1).
    // The last text has rates of (1, 0, 0) and z-scores of (2, 0, −1).
    let texts = ["aa aa aa bb", "aa bb cc cc", "aa"];
    let model = labelled(&texts, &[Some(0), Some(1), None]);
    let prediction = predict_all(Method::Delta, &model).pop().flatten().unwrap();
    assert_eq!(prediction.group, 0);
    assert!((prediction.score - 3.0 / 10_f64.sqrt()).abs() < 1e-12);
    assert_eq!(prediction.reasons(&model, DocId::new(2)), ["aa", "cc↓"]);
}

#[test]
fn no_document_sees_its_own_label() {
    // Each is alone in its group, so only its own label could put it there.
    let texts = ["the aa", "the bb", "the cc", "the dd", "the ee", "the ff"];
    let groups: Vec<Option<GroupId>> = (0..6).map(Some).collect();
    let model = labelled(&texts, &groups);
    for method in Method::all() {
        for (prediction, group) in predict_all(method, &model).iter().zip(&groups) {
            assert_ne!(Some(prediction.as_ref().unwrap().group), *group);
        }
    }
}

#[test]
fn predictions_depend_on_neither_threads_nor_the_other_documents_asked_for() {
    let model = twelve_topics();
    for method in [Method::Linear, Method::Delta] {
        let on_threads = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.unwrap().install(|| predict_all(method, &model))
        };
        let all = on_threads(1);
        assert_eq!(all, on_threads(3));
        let alone =
            Classifier::new(method).predict(&model, &[DocId::new(17)], &Progress::default());
        let alone = alone.unwrap().pop().flatten().unwrap();
        assert_eq!(alone.score, all[17].as_ref().unwrap().score);
        for (number, prediction) in all.iter().enumerate() {
            assert_eq!(prediction.as_ref().unwrap().group as usize, number % 12);
        }
    }
}

#[test]
fn balanced_accuracy_is_the_mean_recall() {
    let model = labelled(&["aa"; 5], &[Some(0), Some(0), Some(0), Some(1), None]);
    let first_group = Some(Prediction {
        group: 0,
        score: 1.0,
        basis: Basis::Clues(Vec::new()),
    });
    let mut predictions = vec![first_group; 5];
    predictions[0] = None;
    let docs: Vec<DocId> = model.corpus.docs().collect();
    let classifier = Classifier::new(Method::Linear);
    let accuracy = Accuracy::of(&classifier, &model, &docs, &predictions);
    assert_eq!(accuracy.share(), 0.5);
    assert_eq!(accuracy.balanced(), 1.0 / 3.0);
    assert_eq!(accuracy.groups[0].precision(), Some(2.0 / 3.0));
    assert_eq!(accuracy.never_predicted(), [1]);
    assert_eq!(accuracy.baseline().share(), 0.75);
    assert_eq!(accuracy.baseline().balanced(), 0.5);
}
