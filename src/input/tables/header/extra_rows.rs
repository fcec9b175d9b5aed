//! Recognises the programs that write more than one row of header.
//!
//! Each is known by words of its own. A general rule, such as "words above numbers", would now and
//! then take a real answer for a heading.

use crate::input::tables::record::Record;

/// What Qualtrics puts in its second row, above the columns that it adds to every survey.
const QUALTRICS_LABELS: [&str; 7] = [
    "ResponseSet",
    "Response Set",
    "Start Date",
    "StartDate",
    "Recorded Date",
    "Response ID",
    "ResponseID",
];
/// What SurveyMonkey puts below a question that takes one answer.
const SURVEYMONKEY_LABELS: [&str; 2] = ["Open-Ended Response", "Response"];
/// The first column of a SurveyMonkey export.
const SURVEYMONKEY_IDS: [&str; 3] = ["Respondent ID", "RespondentID", "respondent_id"];
const ORANGE_TYPES: [&str; 8] = [
    "discrete",
    "continuous",
    "string",
    "time",
    "d",
    "c",
    "s",
    "t",
];
const ORANGE_ROLES: [&str; 8] = ["class", "meta", "ignore", "weight", "c", "m", "i", "w"];

/// The rows below a header that belong to it.
pub struct ExtraRows {
    pub program: &'static str,
    pub count: usize,
    /// The names of the columns, if the first row alone does not give them.
    pub names: Option<Vec<String>>,
}

/// The extra rows of the header that is the first of these records, if it has any.
pub fn find(records: &[Record]) -> Option<ExtraRows> {
    let [header, second, rest @ ..] = records else {
        return None;
    };
    let third = rest.first();
    let (program, count, names) = if third.is_some_and(holds_import_ids) {
        ("Qualtrics", 2, None)
    } else if holds_import_ids(second) || is_qualtrics_labels(header, second) {
        ("Qualtrics", 1, None)
    } else if is_surveymonkey_labels(header, second) {
        ("SurveyMonkey", 1, Some(surveymonkey_names(header, second)))
    } else {
        ("Orange", orange_rows(header, second, third?)?, None)
    };
    Some(ExtraRows {
        program,
        count,
        names,
    })
}

fn holds_import_ids(record: &Record) -> bool {
    let is_import_id = |cell: &str| cell.starts_with("{\"ImportId\"");
    record.filled().any(is_import_id) && record.filled().all(is_import_id)
}

fn is_qualtrics_labels(header: &Record, second: &Record) -> bool {
    let is_label = |column: &usize| QUALTRICS_LABELS.contains(&second.cell(*column));
    let labelled: Vec<usize> = (0..second.cells.len()).filter(is_label).collect();
    // The heading above such a label is the same without its space.
    let repeats_heading = |&column: &usize| {
        let label = second.cell(column).replace(' ', "");
        header.cell(column).eq_ignore_ascii_case(&label)
    };
    // Older exports head their columns V1, V2 and so on. R does too, so one label is not enough.
    labelled.iter().any(repeats_heading) || (header.cell(0) == "V1" && labelled.len() > 1)
}

/// The labels alone prove nothing, since a table about questions has them as values.
fn is_surveymonkey_labels(header: &Record, second: &Record) -> bool {
    let is_label = |cell: &str| SURVEYMONKEY_LABELS.contains(&cell);
    let has_label = second.filled().any(is_label);
    if SURVEYMONKEY_IDS.contains(&header.cell(0)) {
        // A question that takes several answers heads the first of its columns only.
        let has_choices = (1..second.extent()).any(|column| header.cell(column).is_empty());
        // Every respondent has an id.
        return second.cell(0).is_empty() && (has_label || has_choices);
    }
    // Where the ids have been deleted, the row must hold nothing else, and stand below a question.
    let is_below_question = |column: usize| {
        second.cell(column) == SURVEYMONKEY_LABELS[0] && header.cell(column).ends_with('?')
    };
    second.filled().all(is_label) && (0..second.extent()).any(is_below_question)
}

/// Orange writes a row of types and a row of roles, which is blank if no column has one.
fn orange_rows(header: &Record, second: &Record, third: &Record) -> Option<usize> {
    let is_type = |cell: &str| ORANGE_TYPES.contains(&cell);
    let is_roles = |cell: &str| {
        cell.split(' ')
            .all(|word| ORANGE_ROLES.contains(&word) || word.contains('='))
    };
    let width = header.extent();
    if width < 2 || second.filled().count() != width || !second.filled().any(is_type) {
        return None;
    }
    let has_full_word = |record: &Record| {
        record
            .filled()
            .any(|cell| cell.len() > 1 && !cell.contains(' '))
    };
    if third.follows_gap {
        return (second.filled().all(is_type) && has_full_word(second)).then_some(1);
    }
    // A category's type may be given as the list of its values.
    let are_types = second
        .filled()
        .all(|cell| is_type(cell) || cell.contains(' '));
    let are_roles = third.filled().all(is_roles);
    (are_types && are_roles && (has_full_word(second) || has_full_word(third))).then_some(2)
}

/// Names for SurveyMonkey's columns, where a choice is told from the others by its second row.
fn surveymonkey_names(header: &Record, second: &Record) -> Vec<String> {
    /// How much of a question goes into the names of its choices.
    const QUESTION_BYTES: usize = 200;
    let mut names = Vec::new();
    let mut question = "";
    for column in 0..header.cells.len().max(second.extent()) {
        let heading = header.cell(column);
        let choice = second.cell(column);
        if !heading.is_empty() {
            question = heading;
        }
        if choice.is_empty() || SURVEYMONKEY_LABELS.contains(&choice) {
            names.push(heading.to_owned());
        } else {
            // The start is enough, and a long question is then not copied for every choice.
            let start = &question[..question.floor_char_boundary(QUESTION_BYTES)];
            names.push(format!("{start}: {choice}"));
        }
    }
    names
}
