//! Classification: each document's predicted group, each group's precision and recall, or each variant's accuracy.

use super::{Answer, Kind, remark_on_documents};
use crate::analysis::Model;
use crate::analysis::formulas::grid::{Combination, Grid, Part};
use crate::analysis::formulas::significance::{Leaderboard, Standing};
use crate::analysis::groups::classify::{Accuracy, Classifier, GroupAccuracy, Method, Prediction};
use crate::base::number::{counted, percent};
use crate::base::{DocId, Value};

/// The summary names at most so many groups that are never predicted.
const GROUPS_NAMED: usize = 8;

pub struct Row {
    pub doc: DocId,
    pub prediction: Option<Prediction>,
}

pub fn predictions(model: &Model, method: Method, rows: Vec<Row>) -> Answer<Row> {
    let (score_heading, score_kind) = match method {
        Method::Neighbours => ("vote", Kind::Share),
        Method::Linear => ("score", Kind::Number),
        Method::Delta => ("cosine", Kind::Number),
    };
    Answer::new(model, rows)
        .document(|row| row.doc)
        .text("group", "group", |model, row| {
            model.corpus.group_name(row.doc).into()
        })
        .text("predicted", "predicted", |model, row| {
            let group = row.prediction.as_ref().map(|winner| winner.group);
            group.map(|group| model.grouping().name(group)).into()
        })
        .number("score", score_heading, |_, row| {
            Some(row.prediction.as_ref()?.score)
        })
        .of_kind(score_kind)
}

/// Adds the terms behind each prediction.
pub fn with_reasons(answer: Answer<Row>, method: Method) -> Answer<Row> {
    let heading = match method {
        Method::Neighbours => "shared terms",
        Method::Linear | Method::Delta => "terms behind it",
    };
    answer.terms("reasons", heading, |model, row| {
        let winners = row.prediction.iter();
        Value::list(winners.flat_map(|winner| winner.reasons(model, row.doc)))
    })
}

/// Names the documents that have no prediction, if there are any.
pub fn unpredicted(model: &Model, rows: &[Row]) -> Option<String> {
    let open = rows.iter().filter(|row| row.prediction.is_none());
    let docs: Vec<DocId> = open.map(|row| row.doc).collect();
    remark_on_documents(model, "Nothing to go by, and so no prediction, for", &docs)
}

pub fn by_group(model: &Model, accuracy: &Accuracy) -> Answer<GroupAccuracy> {
    Answer::new(model, accuracy.groups.clone())
        .group("group", "group", |model, row| {
            model.grouping().name(row.group).into()
        })
        .count("documents", "docs", |_, row| row.documents)
        .share("precision", "precision", |_, row| row.precision())
        .share("recall", "recall", |_, row| row.recall())
}

pub struct VariantRow {
    variant: Combination,
    balanced: f64,
    standing: Standing,
}

/// A row for each variant of a grid, which has as many as there are `accuracies`. The rest is as in [`summary`].
pub fn variants(
    classifier: &Classifier,
    grid: &Grid,
    accuracies: &[Accuracy],
    tested: &Model,
    has_new: bool,
) -> Answer<VariantRow> {
    let leaderboard = Leaderboard::of_accuracies(accuracies);
    let row = |(position, variant): (usize, Combination)| VariantRow {
        variant,
        balanced: accuracies[position].balanced(),
        standing: leaderboard.standings[position],
    };
    let rows: Vec<VariantRow> = grid
        .combinations()
        .into_iter()
        .enumerate()
        .map(row)
        .collect();
    let highest = &accuracies[leaderboard.leader];
    let test = TestInWords::of(classifier, highest, tested, has_new);
    let figure = format!("an accuracy of {:.1}%", 100.0 * highest.share());
    let summary = format!(
        "{}{} are predicted by {}; guessing the largest group gives {}. Of the variants, {}",
        test.preface,
        test.documents,
        test.method,
        percent(highest.baseline().share()),
        leaderboard.verdict(|variant| rows[variant].variant.in_prose(), &figure)
    );
    let parts = grid.parts();
    let varies_formula = parts.iter().any(|part| matches!(part, Part::Formula(_)));
    let remark = (classifier.method == Method::Delta && varies_formula).then(|| {
        "Delta works on counts, so only token options can change its accuracy.".to_owned()
    });
    Answer::new(tested, rows)
        .variant(&parts, |row| &row.variant)
        .share("accuracy", "accuracy", |_, row| row.standing.score)
        .share("balanced", "balanced", |_, row| row.balanced)
        .standing(Kind::Share, |row| row.standing)
        .with_remarks(remark)
        .with_summary(summary)
}

/// `tested` has the documents that the accuracy was measured on. `has_new` says that `--new` was given.
pub fn summary(
    classifier: &Classifier,
    accuracy: &Accuracy,
    tested: &Model,
    has_new: bool,
) -> String {
    let TestInWords {
        preface,
        documents,
        method,
    } = TestInWords::of(classifier, accuracy, tested, has_new);
    format!(
        "{preface}{} of {documents} are predicted right by {method}; guessing the largest group gives {}. Balanced accuracy is {}.{}",
        percent(accuracy.share()),
        percent(accuracy.baseline().share()),
        percent(accuracy.balanced()),
        never_predicted(accuracy, tested)
    )
}

/// How an accuracy was measured, as parts of a sentence.
struct TestInWords {
    preface: &'static str,
    documents: String,
    method: String,
}

impl TestInWords {
    fn of(classifier: &Classifier, accuracy: &Accuracy, tested: &Model, has_new: bool) -> Self {
        let labelled = accuracy.labelled();
        let mut documents = if tested.is_new() {
            counted(labelled, "labelled new document")
        } else {
            counted(labelled, "labelled document")
        };
        if classifier.is_sample(tested, accuracy) {
            documents = format!("a sample of {documents}");
        }
        let mut preface = "";
        if has_new && !tested.is_new() {
            preface = "No new document has one of the corpus's labels. In the corpus, ";
        }
        let mut method = classifier.description(tested);
        if !tested.is_new() {
            method = format!("{method}, {}", classifier.method.precaution());
        }
        Self {
            preface,
            documents,
            method,
        }
    }
}

/// A sentence with a space before it, or nothing if every group is predicted.
fn never_predicted(accuracy: &Accuracy, model: &Model) -> String {
    let groups = accuracy.never_predicted();
    let named = groups.iter().take(GROUPS_NAMED);
    let names: Vec<&str> = named.map(|&group| model.grouping().name(group)).collect();
    let names = names.join(", ");
    match groups.len() {
        0 => String::new(),
        1 => format!(" The group {names} is never predicted."),
        2..=GROUPS_NAMED => format!(" These groups are never predicted: {names}."),
        count => format!(
            " {} are never predicted, among them {names}.",
            counted(count, "group")
        ),
    }
}
