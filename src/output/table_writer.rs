//! Streams rows in any format.

use std::convert::Infallible;
use std::io::{self, Write};
use std::sync::OnceLock;

use super::aligned::Layout;
use super::parallel::format_in_order;
use super::{Format, GuardedCells};
use crate::answers::Field;
use crate::base::Value;

/// Aligned formats measure their columns on about this many bytes, which is far more than anybody reads.
const MEASURED_BYTES: usize = 1 << 20;

/// What all the rows of a table have in common.
struct TableColumns {
    format: Format,
    /// As the format writes them. In JSON, each is all that stands before the column's value.
    names: Vec<String>,
    /// Known once enough rows of an aligned format have been measured.
    layout: OnceLock<Layout>,
}

/// Some consecutive rows, which one thread has formatted.
pub struct FormattedRows<'a> {
    columns: &'a TableColumns,
    /// The layout, if it was known when these rows began. Without it, aligned rows wait with tabs between cells.
    layout: Option<&'a Layout>,
    /// Takes the rows of CSV and TSV.
    delimited: Option<csv::Writer<Vec<u8>>>,
    /// Takes the rows of the other formats.
    text: String,
    /// The column of the next cell.
    column: usize,
    is_numeric: Vec<bool>,
    guarded: GuardedCells,
    /// One cell of CSV or TSV, or the row so far of an aligned format.
    pending: String,
}

impl<'a> FormattedRows<'a> {
    fn new(columns: &'a TableColumns) -> Self {
        let is_delimited = matches!(columns.format, Format::Csv | Format::Tsv);
        Self {
            columns,
            layout: columns.layout.get(),
            delimited: is_delimited.then(|| columns.format.delimited_writer()),
            text: String::new(),
            column: 0,
            is_numeric: vec![false; columns.names.len()],
            guarded: GuardedCells::default(),
            pending: String::new(),
        }
    }

    /// Adds a row, with one value for each column.
    pub fn push<'v>(&mut self, values: impl IntoIterator<Item = Value<'v>>) {
        for value in values.into_iter().take(self.columns.names.len()) {
            self.push_cell(&value);
        }
        self.end_row();
    }

    #[inline]
    pub(super) fn push_cell(&mut self, value: &Value<'_>) {
        let format = self.columns.format;
        if let Some(writer) = &mut self.delimited {
            self.pending.clear();
            format.push_cell(value, &mut self.pending);
            self.guarded.count(value, &self.pending);
            // Writing to memory cannot fail.
            let _ = writer.write_field(&self.pending);
        } else if format == Format::Json {
            self.text.push_str(&self.columns.names[self.column]);
            Format::Json.push_cell(value, &mut self.text);
        } else {
            if self.column > 0 {
                self.pending.push('\t');
            }
            format.push_cell(value, &mut self.pending);
            self.is_numeric[self.column] |= matches!(value, Value::Count(_) | Value::Number(_));
        }
        self.column += 1;
    }

    pub(super) fn end_row(&mut self) {
        if let Some(writer) = &mut self.delimited {
            let _ = writer.write_record(None::<&[u8]>);
        } else if self.columns.format == Format::Json {
            self.text.push('}');
        } else if let Some(layout) = self.layout {
            layout.push_row(&self.pending, &mut self.text);
        } else {
            self.text.extend([&self.pending, "\n"]);
        }
        self.pending.clear();
        self.column = 0;
    }

    fn into_bytes(self) -> Vec<u8> {
        match self.delimited {
            Some(writer) => writer.into_inner().unwrap_or_default(),
            None => self.text.into_bytes(),
        }
    }
}

/// A table being written. Nothing goes out before the first row, so an early error leaves no trace.
pub struct TableWriter<'a> {
    columns: TableColumns,
    output: Output<'a>,
}

/// Where the rows go, and how far they have come.
struct Output<'a> {
    out: &'a mut dyn Write,
    has_head: bool,
    /// Aligned rows that wait for the layout, with tabs between their cells.
    unaligned: String,
    guarded: GuardedCells,
    is_numeric: Vec<bool>,
}

impl<'a> TableWriter<'a> {
    /// Starts a table with these columns.
    pub fn new(out: &'a mut dyn Write, format: Format, columns: &[&str]) -> Self {
        let mut names = Vec::new();
        let mut guarded = GuardedCells::default();
        for &column in columns {
            let name = format.written(&column.into());
            guarded.count(&column.into(), &name);
            names.push(match format {
                // Every row starts with a comma, since no thread knows whether it has the first.
                Format::Json if names.is_empty() => format!(",\n  {{{name}: "),
                Format::Json => format!(", {name}: "),
                _ => name,
            });
        }
        Self {
            columns: TableColumns {
                format,
                names,
                layout: OnceLock::new(),
            },
            output: Output {
                out,
                has_head: false,
                unaligned: String::new(),
                guarded,
                is_numeric: vec![false; columns.len()],
            },
        }
    }

    /// Starts a table with the keys of these columns.
    pub fn typed(
        out: &'a mut dyn Write,
        format: Format,
        fields: &[Field],
        _: Option<Infallible>,
    ) -> Self {
        let keys: Vec<&str> = fields.iter().map(|field| field.key.as_str()).collect();
        Self::new(out, format, &keys)
    }

    /// Writes the rows that `fill` makes of the numbers `0..count`. It runs on all threads, and the order holds.
    pub fn extend(
        &mut self,
        count: usize,
        fill: impl Fn(usize, &mut FormattedRows<'_>) + Sync,
    ) -> io::Result<()> {
        format_in_order(
            count,
            || FormattedRows::new(&self.columns),
            |item, rows| fill(item, rows),
            |rows| self.output.take(rows),
        )
    }

    pub fn finish(mut self) -> io::Result<GuardedCells> {
        let foot = match self.columns.format {
            Format::Json if self.output.has_head => "\n]\n",
            Format::Json => "]\n",
            Format::Csv | Format::Tsv => "",
            Format::Table | Format::Markdown | Format::Latex => {
                self.output.align(&self.columns)?.foot()
            }
        };
        self.output.write(&self.columns, foot.as_bytes())?;
        self.output.out.flush()?;
        Ok(self.output.guarded)
    }
}

impl Output<'_> {
    /// Writes the rows, or keeps them until their layout is known. Returns their size in bytes.
    fn take(&mut self, rows: FormattedRows<'_>) -> io::Result<usize> {
        let columns = rows.columns;
        if columns.format.is_aligned() && rows.layout.is_none() {
            for (is_numeric, has_number) in self.is_numeric.iter_mut().zip(&rows.is_numeric) {
                *is_numeric |= has_number;
            }
            self.unaligned.push_str(&rows.text);
            if self.unaligned.len() >= MEASURED_BYTES || columns.layout.get().is_some() {
                self.align(columns)?;
            }
            return Ok(rows.text.len());
        }
        self.guarded.0 += rows.guarded.0;
        let bytes = rows.into_bytes();
        if !bytes.is_empty() {
            let has_stray_comma = columns.format == Format::Json && !self.has_head;
            self.write(columns, &bytes[usize::from(has_stray_comma)..])?;
        }
        Ok(bytes.len())
    }

    /// Fixes the layout if that is still to do, and writes the rows that waited for it.
    fn align<'c>(&mut self, columns: &'c TableColumns) -> io::Result<&'c Layout> {
        let rows = std::mem::take(&mut self.unaligned);
        let header = columns.names.join("\t");
        let measure = || Layout::new(columns.format, &header, &rows, &self.is_numeric);
        let layout = columns.layout.get_or_init(measure);
        let mut aligned = String::new();
        for row in rows.lines() {
            layout.push_row(row, &mut aligned);
        }
        self.write(columns, aligned.as_bytes())?;
        Ok(layout)
    }

    /// Writes finished text, after the head if this is the first.
    fn write(&mut self, columns: &TableColumns, text: &[u8]) -> io::Result<()> {
        if !self.has_head {
            self.has_head = true;
            self.out.write_all(&columns.head()?)?;
        }
        self.out.write_all(text)
    }
}

impl TableColumns {
    /// All that comes before the first row.
    fn head(&self) -> io::Result<Vec<u8>> {
        if let Some(layout) = self.layout.get() {
            return Ok(layout.head(&self.names.join("\t")).into_bytes());
        }
        if self.format == Format::Json {
            return Ok(b"[".to_vec());
        }
        let mut writer = self.format.delimited_writer();
        writer.write_record(&self.names)?;
        writer.into_inner().map_err(|error| error.into_error())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: Format, rows: usize) -> String {
        let mut out = Vec::new();
        let mut table = TableWriter::new(&mut out, format, &["name", "n"]);
        let row = |n: usize| [format!("row {n:040}").into(), n.into()];
        table.extend(rows, |n, rows| rows.push(row(n))).unwrap();
        table.finish().unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn rows_beyond_the_measured_ones_keep_their_order_and_their_columns() {
        let table = written(Format::Table, 60_000);
        assert!(table.len() > 2 * MEASURED_BYTES);
        assert_eq!(table.lines().count(), 60_001);
        for (n, line) in table.lines().skip(1).enumerate() {
            assert!(
                line.starts_with(&format!("row {n:040}")) && line.len() == 44 + 2 + 6,
                "{line}"
            );
        }
    }

    #[test]
    fn an_empty_table_is_whole_in_every_format() {
        assert_eq!(written(Format::Json, 0), "[]\n");
        assert_eq!(written(Format::Csv, 0), "name,n\n");
        assert_eq!(
            written(Format::Markdown, 0),
            "| name | n   |\n| ---- | --- |\n"
        );
        assert!(written(Format::Latex, 0).ends_with("\\hline\n\\end{tabular}\n"));
    }
}
