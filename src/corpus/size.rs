//! The size that documents count as, towards `--max-size`.

use anyhow::{Result, ensure};

use super::Size;

/// What the smallest document counts as. It is about what one costs in memory besides its text: with five million
/// one-letter lines, names, index and norms come to about 100 bytes a line.
const SMALLEST_DOCUMENT: u64 = 96;

/// What a document with this many bytes of text counts as.
pub fn document_size(text_length: usize) -> u64 {
    SMALLEST_DOCUMENT.max(text_length as u64)
}

/// What a table from a binary file counts as. A small file can claim billions of blank rows, which have their cost too.
pub fn binary_table_size(text_length: u64, rows: usize) -> u64 {
    const BYTES_PER_ROW: u64 = 16;
    text_length.max((rows as u64).saturating_mul(BYTES_PER_ROW))
}

/// Whether so much text fits, even if it is cut into a document for each byte.
pub fn fits_however_cut(text_length: u64, limit: Size) -> bool {
    text_length.saturating_mul(SMALLEST_DOCUMENT) <= limit.bytes()
}

/// Fails if documents that count as `total` are too much.
pub fn ensure_documents_fit(total: u64, limit: Size) -> Result<()> {
    ensure!(
        total <= limit.bytes(),
        "the documents come to more than {limit}, since each counts as at least {SMALLEST_DOCUMENT} bytes; \
         raise --max-size, or make fewer documents with --split"
    );
    Ok(())
}
