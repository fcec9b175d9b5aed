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

/// What stands around the cells of a row.
struct Punctuation {
    open: &'static str,
    between: &'static str,
    close: &'static str,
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
        let mut head = String::new();
        if self.format == Format::Latex {
            let alignments = self
                .columns
                .iter()
                .map(|column| if column.fraction.is_some() { 'r' } else { 'l' });
            head = format!(
                "\\begin{{tabular}}{{{}}}\n\\hline\n",
                String::from_iter(alignments)
            );
        }
        self.push_line(header.split('\t'), true, &mut head);
        match self.format {
            Format::Markdown => {
                let rules: Vec<String> = self
                    .columns
                    .iter()
                    .map(ColumnWidth::markdown_rule)
                    .collect();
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
        if self.format == Format::Latex {
            "\\hline\n\\end{tabular}\n"
        } else {
            ""
        }
    }

    fn punctuation(&self) -> Punctuation {
        match self.format {
            Format::Markdown => Punctuation {
                open: "| ",
                between: " | ",
                close: " |",
            },
            Format::Latex => Punctuation {
                open: "",
                between: " & ",
                close: " \\\\",
            },
            _ => Punctuation {
                open: "",
                between: "  ",
                close: "",
            },
        }
    }

    fn push_line<'a>(
        &self,
        cells: impl Iterator<Item = &'a str>,
        is_heading: bool,
        out: &mut String,
    ) {
        let punctuation = self.punctuation();
        out.push_str(punctuation.open);
        for (position, (cell, column)) in cells.zip(&self.columns).enumerate() {
            let spare = column.width.saturating_sub(cell_width(cell));
            // Text goes to the left, numbers line up on their points, and their heading goes to the right.
            let after = match column.fraction {
                None => spare,
                Some(_) if is_heading => 0,
                Some(fraction) => fraction.saturating_sub(fraction_width(cell)).min(spare),
            };
            if position > 0 {
                out.push_str(punctuation.between);
            }
            push_spaces(spare - after, out);
            out.push_str(cell);
            push_spaces(after, out);
        }
        out.push_str(punctuation.close);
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
