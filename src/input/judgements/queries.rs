//! Reads `--queries`: an id and a text in each row.

use anyhow::{Result, bail, ensure};
use hashbrown::HashMap;

use crate::corpus::judgements::ListedQuery;
use crate::input::tables::grid::{Grid, Row};

/// What a column of queries' ids is called, without punctuation. BEIR's `_id` is among these.
pub const ID_NAMES: [&str; 6] = ["queryid", "qid", "topicid", "questionid", "id", "number"];
/// The same for their texts. A TREC topic's `title` is its short query.
const TEXT_NAMES: [&str; 5] = ["text", "query", "querytext", "question", "title"];

const EXPECTED: &str =
    "write an id, a tab and the text on each line, or give a table with the columns id and text";

/// Where the id and the text are.
struct QueryColumns {
    id: usize,
    text: usize,
    /// Whether the text is last, so that further cells come from a delimiter within it.
    text_runs_on: bool,
}

pub fn read(mut grid: Grid, remarks: &mut Vec<String>) -> Result<Vec<ListedQuery>> {
    remarks.extend(
        grid.warning
            .iter()
            .map(|doubt| format!("--queries: {doubt}.")),
    );
    let header = grid.take_header(is_header);
    ensure!(!grid.rows.is_empty(), "it holds no query; {EXPECTED}");
    let layout = layout(&grid, header.as_ref(), remarks);
    let mut queries = Vec::new();
    let mut earlier_rows: HashMap<&str, &Row> = HashMap::new();
    for row in &grid.rows {
        let id = row.cell(layout.id);
        // A lone word is the id of an empty query, but several words are a query that has lost its tab.
        let is_uncut = row.cells.len() == 1 && id.contains(char::is_whitespace);
        ensure!(
            !id.is_empty() && !is_uncut,
            "{} has no id; {EXPECTED}",
            row.place
        );
        match earlier_rows.insert(id, row) {
            Some(earlier) if earlier.cells == row.cells => continue,
            Some(earlier) => bail!(
                "{} and {} both have the id {id}; give each query its own",
                earlier.place,
                row.place
            ),
            None => {}
        }
        let text = match row.cells.get(layout.text..) {
            Some(cells) if layout.text_runs_on => cells.join(" "),
            _ => row.cell(layout.text).to_owned(),
        };
        let id = id.to_owned();
        queries.push(ListedQuery { id, text });
    }
    ensure!(
        queries.iter().any(|query| !query.text.is_empty()),
        "no row has both an id and a text; {EXPECTED}"
    );
    Ok(queries)
}

/// One name is not enough among two cells, since `7<TAB>title` is a query. If that was a header after all, it is a
/// query that nobody has judged, and does no harm.
fn is_header(row: &Row) -> bool {
    let names_id = row.column_called(&ID_NAMES).is_some();
    let names_text = row.column_called(&TEXT_NAMES).is_some();
    match row.cells.len() {
        0 | 1 => false,
        2 => names_id && (names_text || row.column_called(&ID_NAMES) == Some(0)),
        _ => names_id || names_text,
    }
}

/// Where no name settles it, the id is the first column and the text the longest of the others.
fn layout(grid: &Grid, header: Option<&Row>, remarks: &mut Vec<String>) -> QueryColumns {
    let width = header.map_or_else(|| grid.usual_width(), |header| header.cells.len());
    let named_id = header.and_then(|header| header.column_called(&ID_NAMES));
    let named_text = header.and_then(|header| header.column_called(&TEXT_NAMES));
    let id = named_id.unwrap_or(usize::from(named_text == Some(0)));
    let length = |&column: &usize| -> usize {
        let cells = grid.rows.iter().map(|row| row.cell(column));
        cells.map(str::len).sum()
    };
    let others = (0..width).filter(|&column| column != id);
    let text = named_text
        .or_else(|| others.max_by_key(length))
        .unwrap_or(1);
    if width > 2 && (named_id.is_none() || named_text.is_none()) {
        remarks.push(format!(
            "--queries: the ids are taken from column {} and the texts from column {}; the headings id and text choose others.",
            id + 1,
            text + 1
        ));
    }
    QueryColumns {
        id,
        text,
        text_runs_on: text + 1 >= width,
    }
}
