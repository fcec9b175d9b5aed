//! Lines up the cells of the formats that people read.

use unicode_width::UnicodeWidthStr;

use super::Format;
use crate::base::number::fraction_width;

/// One long cell should not push every other row off the screen, so no column is padded beyond this.
const WIDEST: usize = 48;
/// Markdown's rule under a heading needs three characters.
const NARROWEST: usize = 3;

/// Column widths, fixed by the first rows so that the rest can stream.
pub struct Layout {
    format: Format,
    columns: Vec<ColumnWidth>,
}

#[derive(Clone, Copy)]
struct ColumnWidth {
    width: usize,
    /// In a column of numbers, the room that the point and the decimals take.
    fraction: Option<usize>,
}

impl Layout {
    /// Measures a header and some rows. Both have tabs between their cells.
    pub fn new(format: Format, header: &str, rows: &str, is_numeric: &[bool]) -> Self {
        // For a number, `widths` holds only what stands before the point.
        let mut widths = vec![0; is_numeric.len()];
        let mut fractions = vec![0; is_numeric.len()];
        for row in rows.lines() {
            for (column, cell) in row.split('\t').take(is_numeric.len()).enumerate() {
                let fraction = if is_numeric[column] {
                    fraction_width(cell)
                } else {
                    0
                };
                let width = cell_width(cell).saturating_sub(fraction).min(WIDEST);
                widths[column] = widths[column].max(width);
                fractions[column] = fractions[column].max(fraction);
            }
        }
        let headings = header.split('\t').take(is_numeric.len()).enumerate();
        let columns = headings.map(|(column, heading)| ColumnWidth {
            width: (widths[column] + fractions[column])
                .max(heading.width())
                .max(NARROWEST),
            fraction: is_numeric[column].then_some(fractions[column]),
        });
        Self {
            format,
            columns: columns.collect(),
        }
    }

    /// All that comes before the first row.
    pub fn head(&self, header: &str) -> String {
        let columns = self.columns.iter();
        let mut head = String::new();
        if self.format == Format::Latex {
            let alignment = |column: &ColumnWidth| column.fraction.map_or('l', |_| 'r');
            let alignments: String = columns.clone().map(alignment).collect();
            head = format!("\\begin{{tabular}}{{{alignments}}}\n\\hline\n");
        }
        self.push_line(header.split('\t'), true, &mut head);
        match self.format {
            Format::Markdown => {
                let rules: Vec<String> = columns.map(ColumnWidth::markdown_rule).collect();
                self.push_line(rules.iter().map(String::as_str), true, &mut head);
            }
            Format::Latex => head.push_str("\\hline\n"),
            _ => {}
        }
        head
    }

    /// Appends a row, given with tabs between its cells.
    pub fn push_row(&self, row: &str, out: &mut String) {
        // Cells are too short for the vector search that a plain `'\t'` would set up.
        self.push_line(row.split(['\t']), false, out);
    }

    /// All that comes after the last row.
    pub fn foot(&self) -> &'static str {
        match self.format {
            Format::Latex => "\\hline\n\\end{tabular}\n",
            _ => "",
        }
    }

    fn push_line<'a>(
        &self,
        cells: impl Iterator<Item = &'a str>,
        is_heading: bool,
        out: &mut String,
    ) {
        let [open, between, close] = match self.format {
            Format::Markdown => ["| ", " | ", " |"],
            Format::Latex => ["", " & ", " \\\\"],
            _ => ["", "  ", ""],
        };
        out.push_str(open);
        for (position, (cell, column)) in cells.zip(&self.columns).enumerate() {
            let spare = column.width.saturating_sub(cell_width(cell));
            // Text goes to the left, numbers line up on their points, and their heading goes to the right.
            let after = match column.fraction {
                None => spare,
                Some(_) if is_heading => 0,
                Some(fraction) => fraction.saturating_sub(fraction_width(cell)).min(spare),
            };
            if position > 0 {
                out.push_str(between);
            }
            push_spaces(spare - after, out);
            out.push_str(cell);
            push_spaces(after, out);
        }
        out.push_str(close);
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
}

impl ColumnWidth {
    /// A colon at the end sets the column flush right.
    fn markdown_rule(&self) -> String {
        "-".repeat(self.width - 1) + if self.fraction.is_some() { ":" } else { "-" }
    }
}

/// Cells hold no control characters, so ASCII takes one column for each byte.
fn cell_width(cell: &str) -> usize {
    if cell.is_ascii() {
        cell.len()
    } else {
        cell.width()
    }
}

fn push_spaces(count: usize, out: &mut String) {
    for _ in 0..count {
        out.push(' ');
    }
}
