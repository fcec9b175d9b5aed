//! CSV, TSV and their relatives.

mod body;
mod dialect;
mod guess;
mod sample;
mod scanner;

use anyhow::{Result, ensure};

use self::body::{Body, BodyReader, OddRow};
use self::dialect::{Dialect, NO_DELIMITER, Quoting};
use self::guess::guess_delimiter;
use self::sample::Sample;
use super::header::{self, Header};
use super::pieces;
use super::record::{Place, share};
use super::table::{IrregularRow, Table};
use crate::corpus::cutting::split::{line_number, lines};
use crate::corpus::options::TableOptions;

/// Reads a table whose name suggests `usual_delimiter`.
pub fn read(text: &str, usual_delimiter: u8, options: &TableOptions) -> Result<Table> {
    let declared = dialect::declared_delimiter(text);
    let known = options.delimiter.or(declared);
    let delimiter = known.unwrap_or_else(|| guess_delimiter(text, usual_delimiter, options));
    let second_line = || lines(text).nth(1).map_or(text.len(), |line| line.start);
    let source = DelimitedText {
        text,
        start: declared.map_or(0, |_| second_line()),
        options,
        delimiter_is_known: known.is_some(),
    };
    let reading = source.best_reading(delimiter)?;
    let quoting = reading.quoting;
    let mut table = reading.into_table(text);
    table.uses_semicolons = delimiter == b';';
    if known.is_none() && delimiter != usual_delimiter {
        table
            .notes
            .choose("delimiter", dialect::describe_delimiter(delimiter));
    }
    if options.quote.is_none()
        && let Some(description) = Quoting::describe(quoting)
    {
        table.notes.choose("quotes", description);
    }
    Ok(table)
}

/// Whether a text is a regular table of tab-separated cells under a header.
pub fn is_tab_table(text: &str, options: &TableOptions) -> bool {
    let likeliest = dialect::candidates(text, b'\t', options)[0];
    let mut dialects = [likeliest, Dialect::unquoted(b'\t')].into_iter();
    dialects.any(|dialect| {
        let Ok(Sample { records, .. }) = Sample::take(text, 0, dialect) else {
            return false;
        };
        let table = &records[header::candidate(&records, options, true).index..];
        let [first, _, ..] = table else { return false };
        // Indented prose has a tab on every line too, but nothing before it. Web of Science ends
        // every row but the header with a tab.
        let width = first.cells.len();
        let fits = share(table, |row| {
            row.cells.len() >= first.extent() && row.extent() <= width
        });
        let has_flags = options.header || options.no_header || !options.text_column.is_empty();
        let has_header = has_flags || header::is_convincing(table);
        first.filled().count() > 1 && fits == 1.0 && has_header
    })
}

/// Delimited text, and what is known about it.
struct DelimitedText<'a> {
    text: &'a str,
    /// Where the table starts, after any `sep=` line.
    start: usize,
    options: &'a TableOptions,
    delimiter_is_known: bool,
}

/// What one dialect makes of the text.
struct ParsedRows {
    quoting: Option<Quoting>,
    header: Header,
    body: Body,
    first_row: Option<Place>,
}

#[derive(Clone, Copy, PartialEq)]
enum OnFlaw {
    Continue,
    GiveUp,
}

impl DelimitedText<'_> {
    /// The likeliest dialect stands, with its flaws or its error, unless another has none at all.
    fn best_reading(&self, delimiter: u8) -> Result<ParsedRows> {
        let dialects = dialect::candidates(&self.text[self.start..], delimiter, self.options);
        let likeliest = self.read_as(dialects[0], OnFlaw::Continue);
        let is_flawless = likeliest.as_ref().is_ok_and(|it| it.body.is_flawless());
        if is_flawless || self.header_is_in_doubt(dialects[0]) {
            return likeliest;
        }
        let has_failed = likeliest.is_err();
        for &dialect in &dialects[1..] {
            // With one column, any text is a flawless table, so that proves nothing. Tab-separated
            // text is the exception, as it so often has no quoting.
            if let Ok(reading) = self.read_as(dialect, OnFlaw::GiveUp)
                && (reading.header.names.len() > 1
                    || dialect.quoting.is_none_or(|quoting| quoting.quote == b'"'))
                && (has_failed || reading.body.batch.rows > 0)
                && self.uses_its_quote(dialect)
            {
                return Ok(reading);
            }
        }
        likeliest
    }

    /// A wrong dialect could settle that doubt by chance, so the user has to.
    fn header_is_in_doubt(&self, dialect: Dialect) -> bool {
        Sample::take(self.text, self.start, dialect).is_ok_and(|sample| {
            header::find(&sample.records, self.options, self.delimiter_is_known).is_err()
        })
    }

    /// Single quotes that enclose nothing would only be a way of ignoring a broken double quote.
    fn uses_its_quote(&self, dialect: Dialect) -> bool {
        let Some(Quoting { quote: b'\'', .. }) = dialect.quoting else {
            return true;
        };
        let bytes = self.text.as_bytes();
        memchr::memchr_iter(b'\'', bytes)
            .any(|at| at == 0 || [dialect.delimiter, b'\n', b'\r'].contains(&bytes[at - 1]))
    }

    fn read_as(&self, mut dialect: Dialect, on_flaw: OnFlaw) -> Result<ParsedRows> {
        let text = self.text;
        let sample =
            Sample::take(text, self.start, dialect).map_err(|fault| fault.in_text(text))?;
        let mut header = header::find(&sample.records, self.options, self.delimiter_is_known)?;
        if has_row_names(text, &sample, &header) {
            header.names.insert(0, String::new());
        }
        if header.names.len() == 1 {
            // The whole line is the text, whatever it holds.
            dialect.delimiter = NO_DELIMITER;
        }
        let range = sample.offsets[header.first_row]..text.len();
        let first_row = sample
            .records
            .get(header.first_row)
            .map(|record| record.place);
        drop(sample);

        let reader = BodyReader {
            text,
            dialect,
            header: &header,
        };
        let mut body = Body::default();
        pieces::read_all(&reader, text, range.clone(), |piece| {
            ensure!(
                on_flaw == OnFlaw::Continue || piece.records.is_flawless(),
                "a flawed reading"
            );
            let is_first = body.batch.rows == 0;
            body.append(&piece.records)?;
            if is_first {
                body.batch
                    .reserve_for_rest(piece.end - range.start, range.len());
            }
            Ok(())
        })?;
        Ok(ParsedRows {
            quoting: dialect.quoting,
            header,
            body,
            first_row,
        })
    }
}

/// R's `write.table` starts each row with its name, in quotes, and gives that column no heading.
fn has_row_names(text: &str, sample: &Sample, header: &Header) -> bool {
    let rows = &sample.records[header.first_row..];
    let starts = &sample.offsets[..sample.records.len()];
    header.first_row == 1
        && !rows.is_empty()
        && rows
            .iter()
            .all(|row| row.cells.len() == header.names.len() + 1)
        && rows.iter().any(|row| row.extent() > header.names.len())
        && starts.iter().all(|&start| text[start..].starts_with('"'))
}

impl ParsedRows {
    fn into_table(self, text: &str) -> Table {
        let Self { header, body, .. } = self;
        let header_cells = header.names.len();
        let irregular = |row: OddRow| IrregularRow {
            line: line_number(text, row.offset),
            cells: row.cells,
            header_cells,
        };
        let mut table = Table::new(header.names, body.batch);
        table.notes = header.notes;
        table.first_row = self.first_row.filter(|_| !body.is_out_of_step);
        table.wide_row = body.first_wide_row.map(irregular);
        table.short_row = body.first_short_row.map(irregular);
        if let Some(first) = table.short_row {
            table.notes.warn(format!(
                "some rows ({}, from line {}) have too few cells; a line break outside quotes can cause that",
                body.short_rows, first.line
            ));
        }
        table.notes.note_repeated_headers(body.repeated_headers);
        table
    }
}
