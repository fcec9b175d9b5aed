//! Reads `--qrels`: a query, a document and a grade in each row.

use anyhow::{Result, bail, ensure};

use super::queries::ID_NAMES;
use crate::corpus::columns::numbers;
use crate::corpus::judgements::{DOC_NAMES, Judgement};
use crate::input::tables::grid::{Grid, Row};

/// What the columns are called, without punctuation, in BEIR, ir_datasets, PyTerrier and TREC's own papers.
const OTHER_QUERY_NAMES: [&str; 3] = ["query", "topic", "question"];
const GRADE_NAMES: [&str; 8] = [
    "score",
    "relevance",
    "rel",
    "grade",
    "label",
    "relevant",
    "judgement",
    "judgment",
];

const EXPECTED: &str = "write TREC's four columns (query, 0, document, grade) or BEIR's three (query, document, grade)";

/// Cuts at tabs, or else at spaces. A document's name may hold spaces, so it is whatever the other cells leave.
pub fn split_line(line: &str) -> Option<Vec<&str>> {
    let between_tabs: Vec<&str> = line.split('\t').collect();
    let has_spaced_start = between_tabs[0]
        .split_once(' ')
        .is_some_and(|(_, rest)| is_iteration(rest.trim()));
    if between_tabs.len() >= 3 && !has_spaced_start {
        return Some(between_tabs);
    }
    let (query, rest) = line.trim().split_once(char::is_whitespace)?;
    let (middle, grade) = rest.rsplit_once(char::is_whitespace)?;
    if query.ends_with([',', ';']) {
        return None;
    }
    match middle.trim().split_once(char::is_whitespace) {
        Some((iteration, doc)) if is_iteration(iteration) => {
            Some(vec![query, iteration, doc, grade])
        }
        _ => Some(vec![query, middle, grade]),
    }
}

/// TREC's second column, which means nothing. It is usually `0` or `Q0`, and in TREC-COVID a round such as `4.5`.
fn is_iteration(cell: &str) -> bool {
    numbers::parse_any(cell.trim_start_matches(['Q', 'q'])).is_some()
}

/// Where the cells are.
#[derive(Clone, Copy)]
struct QrelsColumns {
    query: usize,
    doc: usize,
    grade: usize,
    width: usize,
}

impl QrelsColumns {
    fn named_by(header: &Row) -> Option<Self> {
        let query = header.column_called(&ID_NAMES);
        Some(Self {
            query: query.or_else(|| header.column_called(&OTHER_QUERY_NAMES))?,
            doc: header.column_called(&DOC_NAMES)?,
            grade: header.column_called(&GRADE_NAMES)?,
            width: header.cells.len(),
        })
    }

    fn of_width(width: usize) -> Result<Self> {
        ensure!(
            width == 3 || width == 4,
            "its rows do not have three or four cells; {EXPECTED}"
        );
        Ok(Self {
            query: 0,
            doc: width - 2,
            grade: width - 1,
            width,
        })
    }
}

pub fn read(mut grid: Grid, remarks: &mut Vec<String>) -> Result<Vec<Judgement>> {
    remarks.extend(
        grid.warning
            .iter()
            .map(|doubt| format!("--qrels: {doubt}.")),
    );
    let named = grid.take_header(|row| QrelsColumns::named_by(row).is_some());
    ensure!(!grid.rows.is_empty(), "it holds no judgement; {EXPECTED}");
    let layout = match named.as_ref().and_then(QrelsColumns::named_by) {
        Some(layout) => layout,
        None => {
            // A header in other words has no digit, where a judgement has its grade.
            let has_digit = |cell: &String| cell.contains(|sign: char| sign.is_ascii_digit());
            let header =
                grid.take_header(|row| row.cells.len() > 2 && !row.cells.iter().any(has_digit));
            if let Some(header) = header {
                let place = header.place;
                remarks.push(format!("--qrels: {place} is taken as a header."));
            }
            QrelsColumns::of_width(grid.usual_width())?
        }
    };
    grid.rows.iter().map(|row| judgement(row, layout)).collect()
}

fn judgement(row: &Row, layout: QrelsColumns) -> Result<Judgement> {
    let [query, doc, grade] = [layout.query, layout.doc, layout.grade].map(|at| row.cell(at));
    let place = &row.place;
    ensure!(
        row.cells.len() <= layout.width && ![query, doc, grade].contains(&""),
        "{place} does not have the {} cells of the other rows; {EXPECTED}",
        layout.width
    );
    let Some(grade) = whole_number(grade) else {
        bail!(
            "{place} has the grade \"{grade}\"; give a whole number, above 0 for a relevant document"
        );
    };
    Ok(Judgement {
        query: query.to_owned(),
        doc: doc.to_owned(),
        grade,
    })
}

/// pandas, NumPy and spreadsheets may write 2 as `2.0`, `2e+00` or `2,0`.
fn whole_number(cell: &str) -> Option<i32> {
    // No grade has thousands, so a comma is decimal too.
    let number = numbers::parse_any(&cell.replace(',', "."))?;
    let whole = number as i32;
    (f64::from(whole) == number).then_some(whole)
}
