//! The entry points of the targets in `fuzz/`. Each takes any bytes, and may refuse them but must not panic.

use super::collections::{self, bibtex, chat, tagged};
use super::documents::{self, mail, subtitles};
use super::files::found::Found;
use super::files::reader::Reader;
use super::tables::{self, TableColumn, TableFormat};
use super::worker::Request;
use super::{count_table, sniff};
use crate::base::Cells;
use crate::corpus::columns::{Column, Conventions, Rows};
use crate::corpus::options::TableOptions;
use crate::corpus::{CorpusOptions, Size};
use crate::text::{Analyzer, TokenOptions, WordKind};

fn request(argument: &str, bytes: &[u8]) -> Request {
    Request {
        max_size: Size(1 << 20),
        ..Request::of(argument, bytes)
    }
}

fn parse_document(extension: &str, bytes: &[u8]) {
    drop(documents::parse(request(extension, bytes)));
}

fn assert_rectangular(columns: &[TableColumn], rows: usize) {
    assert!(columns.iter().all(|column| column.cells.len() == rows));
}

fn parse_table(format: TableFormat, bytes: &[u8], options: &TableOptions) {
    if let Ok(table) = tables::parse_text(&String::from_utf8_lossy(bytes), format, options) {
        let rows = table.rows;
        assert_rectangular(&table.columns, rows);
        if let Ok(chosen) = table.choose_text(options) {
            // Only a row of units and a row of totals may be passed over.
            assert!((rows.saturating_sub(2)..=rows).contains(&chosen.texts.len()));
        }
    }
}

/// Dialects and headers of delimited tables.
pub fn delimited(bytes: &[u8]) {
    let with_header = TableOptions {
        header: true,
        ..TableOptions::default()
    };
    parse_table(TableFormat::Csv, bytes, &TableOptions::default());
    parse_table(TableFormat::Tsv, bytes, &with_header);
    tables::is_tab_table(&String::from_utf8_lossy(bytes), &TableOptions::default());
}

/// Tables in JSON and JSON Lines.
pub fn json(bytes: &[u8]) {
    parse_table(TableFormat::Json, bytes, &TableOptions::default());
}

/// Count tables.
pub fn counts(bytes: &[u8]) {
    if let Ok(file) = tempfile::NamedTempFile::new()
        && std::fs::write(&file, bytes).is_ok()
    {
        let options = CorpusOptions::default();
        let reader = Reader::new(options.max_size, None);
        drop(count_table::load(file.path(), &options, &reader));
    }
}

/// Dates, timestamps and numbers in a column, with one cell on each line. The first line is also tried as `--dates`.
pub fn dates(bytes: &[u8]) {
    let cells: Cells = String::from_utf8_lossy(bytes).lines().collect();
    for format in ["", "dmy", cells.get(0)] {
        let conventions = Conventions {
            dates: format.parse().ok(),
            expects_decimal_comma: !format.is_empty(),
        };
        let rows = Rows::in_order(cells.len());
        let column = Column::new("date", cells.clone(), rows, conventions);
        let values = column.values();
        assert!(values.distinct() + values.missing() <= cells.len());
        values.range();
        column.holds_timestamps();
    }
}

/// HTML and XHTML.
pub fn html(bytes: &[u8]) {
    parse_document("html", bytes);
    parse_document("xhtml", bytes);
}

/// Chat logs, and the look at a file's start that tells its format.
pub fn chat(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let file = Found::in_folder("chat".into(), "chat".into());
    sniff::kind(&text, &file, &CorpusOptions::default());
    if let Ok(table) = chat::read(&text) {
        assert_rectangular(&table.columns, table.texts.len());
    }
}

/// RIS, MEDLINE, Web of Science and BibTeX.
pub fn references(bytes: &[u8]) {
    let tables = [
        tagged::read(&String::from_utf8_lossy(bytes)),
        bibtex::parse(request("", bytes)),
    ];
    for table in tables.into_iter().flatten() {
        assert_rectangular(&table.columns, table.rows);
        drop(collections::choose_text(table, &TableOptions::default()));
    }
}

/// Markdown with its front matter, and notebooks.
pub fn markdown(bytes: &[u8]) {
    parse_document("md", bytes);
    parse_document("ipynb", bytes);
}

/// Any XML, TEI, and the XML of OpenDocument.
pub fn xml(bytes: &[u8]) {
    parse_document("xml", bytes);
    parse_document("fodt", bytes);
    tables::ods_merged_cells(bytes).ok();
}

/// The parts of Word documents and presentations: text, styles, diagrams, slides and notes.
pub fn office(bytes: &[u8]) {
    parse_document("docx", &documents::samples::docx(bytes, bytes, bytes));
    parse_document("pptx", &documents::samples::pptx(bytes, bytes, bytes));
}

/// Rich Text Format.
pub fn rtf(bytes: &[u8]) {
    parse_document("rtf", &[b"{\\rtf1", bytes].concat());
}

/// SubRip and WebVTT.
pub fn subtitles(bytes: &[u8]) {
    drop(subtitles::read(&String::from_utf8_lossy(bytes)));
}

/// Mailboxes, their messages, and the lines that those quote.
pub fn mailbox(bytes: &[u8]) {
    drop(mail::parse(request("mbox", bytes)));
    let options = TokenOptions {
        drop: vec![WordKind::Quotes],
        ..TokenOptions::default()
    };
    if let Ok(analyzer) = Analyzer::new(&options) {
        let text = String::from_utf8_lossy(bytes);
        analyzer.words(&text, |span, _| assert!(text.get(span).is_some()));
    }
}

/// The layout of a PDF's text. The bytes are what a page draws, then its form fields, and then its packed content.
pub fn pdf(bytes: &[u8]) {
    parse_document("pdf", &documents::samples::pdf(bytes));
    let page = String::from_utf8_lossy(&documents::samples::pdf(bytes)).into_owned();
    let fields = format!("/Annots[{}]/Contents", String::from_utf8_lossy(bytes));
    parse_document("pdf", page.replacen("/Contents", &fields, 1).as_bytes());
    let filters = "/Filter[/ASCII85Decode/FlateDecode]/Length";
    parse_document("pdf", page.replacen("/Length", filters, 1).as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A seed shows the fuzzer what a format looks like. This keeps the entry points working between its runs.
    #[test]
    fn every_target_takes_any_start_of_its_seed() {
        type Target = fn(&[u8]);
        let targets: [(&str, Target); 14] = [
            ("chat", chat),
            ("counts", counts),
            ("dates", dates),
            ("delimited", delimited),
            ("html", html),
            ("json", json),
            ("mailbox", mailbox),
            ("markdown", markdown),
            ("office", office),
            ("pdf", pdf),
            ("references", references),
            ("rtf", rtf),
            ("subtitles", subtitles),
            ("xml", xml),
        ];
        for (name, target) in targets {
            let path = format!("{}/tests/files/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
            let seed = std::fs::read(path).unwrap();
            for length in (0..=seed.len()).rev().step_by(17) {
                target(&seed[..length]);
            }
        }
    }
}
