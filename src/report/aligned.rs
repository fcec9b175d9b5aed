//! Lines up the cells of the formats that people read.

use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use super::Format;
use crate::base::number::fraction_width;

/// One long cell should not push every other row off the screen.
const WIDEST: usize = 48;

/// Column widths, fixed by the first rows so that the rest can stream.
pub struct Layout {
    format: Format,
    columns: Vec<ColumnWidth>,
}

#[derive(Clone, Copy, Default)]
struct ColumnWidth {
    width: usize,
    /// In a column of numbers, the room that the point and the decimals take.
    fraction: Option<usize>,
}

impl Layout {
    /// `lines` holds the header and some rows, with tabs between the cells.
    pub fn new(format: Format, lines: &str, numeric: &[bool]) -> Self {
        let measure = |(at, &numeric): (usize, &bool)| {
            let cells = || lines.lines().filter_map(|line| line.split('\t').nth(at));
            let most = |size: &dyn Fn(&str) -> usize| cells().skip(1).map(size).max().unwrap_or(0);
            let decimals = numeric.then(|| most(&fraction_width));
            let body = decimals.map_or_else(
                || most(&|cell| cell.width().min(WIDEST)),
                |decimals| decimals + most(&|cell| cell.len() - fraction_width(cell)),
            );
            ColumnWidth {
                width: body.max(cells().next().map_or(0, str::width)).max(3),
                fraction: decimals,
            }
        };
        Self {
            format,
            columns: numeric.iter().enumerate().map(measure).collect(),
        }
    }

    pub fn line(&self, line: &str, is_header: bool, out: &mut String) {
        let (open, between, close) = if self.format == Format::Markdown {
            ("| ", " | ", " |")
        } else {
            ("", "  ", "")
        };
        out.push_str(open);
        for (at, (cell, column)) in line.split('\t').zip(&self.columns).enumerate() {
            let spare = column.width.saturating_sub(cell.width());
            let after = match column.fraction {
                Some(_) if is_header => 0,
                Some(decimals) => decimals.saturating_sub(fraction_width(cell)).min(spare),
                None => spare,
            };
            out.push_str(if at == 0 { "" } else { between });
            out.extend(repeat_n(' ', spare - after));
            out.push_str(cell);
            out.extend(repeat_n(' ', after));
        }
        out.push_str(close);
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
        if is_header && self.format == Format::Markdown {
            let rule = |column: &ColumnWidth| {
                "-".repeat(column.width - 1) + if column.fraction.is_some() { ":" } else { "-" }
            };
            out.extend([
                open,
                &self
                    .columns
                    .iter()
                    .map(rule)
                    .collect::<Vec<String>>()
                    .join(between),
                close,
                "\n",
            ]);
        }
    }
}
