//! SciPy's archive of a CSR matrix: a zip file with one NumPy array for each of its parts.

use std::io::{BufWriter, Seek, Write};
use std::mem::ManuallyDrop;

use anyhow::{Context, Result};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{stored, stored_counts};
use crate::analysis::Model;
use crate::base::Id;

/// What an array of version 1.0 of the NPY format starts with.
const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The values start at a multiple of this many bytes.
const ALIGNMENT: usize = 64;

/// Indices are 32-bit, because scikit-learn refuses wider ones.
pub fn write(model: &Model, out: &mut (impl Write + Seek)) -> Result<()> {
    let mut row_starts = vec![0];
    let mut total = 0;
    for count in stored_counts(model) {
        total += count;
        let end = i32::try_from(total)
            .ok()
            .context("the matrix is too large for 32-bit indices; export as .mtx")?;
        row_starts.push(end);
    }
    let shape = [model.corpus.len(), model.index.terms().len()].map(|n| (n as i64).to_le_bytes());
    let cells = || model.corpus.docs().flat_map(|doc| stored(model, doc));
    let columns = cells().map(|(term, _)| (term.index() as i32).to_le_bytes());
    let weights = cells().map(|(_, weight)| weight.to_le_bytes());
    let rows = Some(row_starts.len());
    let row_starts = row_starts.into_iter().map(i32::to_le_bytes);

    // After a failed write, its drop would try again and print the error itself.
    let mut zip = ManuallyDrop::new(ZipWriter::new(out));
    write_array(&mut zip, "format", "|S3", None, [*b"csr"])?;
    write_array(&mut zip, "shape", "<i8", Some(2), shape)?;
    write_array(&mut zip, "indptr", "<i4", rows, row_starts)?;
    write_array(&mut zip, "indices", "<i4", Some(total), columns)?;
    write_array(&mut zip, "data", "<f8", Some(total), weights)?;
    ManuallyDrop::into_inner(zip).finish()?;
    Ok(())
}

/// Writes an array with one dimension or, if it has no length, a single value. `dtype` is NumPy's name for the type.
fn write_array<const SIZE: usize>(
    zip: &mut ZipWriter<impl Write + Seek>,
    name: &str,
    dtype: &str,
    length: Option<usize>,
    values: impl IntoIterator<Item = [u8; SIZE]>,
) -> Result<()> {
    let uncompressed = SimpleFileOptions::default()
        .compression_method(zip::CompressionMethod::Stored)
        .large_file(true);
    zip.start_file(format!("{name}.npy"), uncompressed)?;
    let mut out = BufWriter::with_capacity(1 << 16, zip);

    let shape = length.map_or(String::new(), |length| format!("{length},"));
    let mut header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape})}}");
    while !(MAGIC.len() + size_of::<u16>() + header.len() + 1).is_multiple_of(ALIGNMENT) {
        header.push(' ');
    }
    header.push('\n');
    out.write_all(MAGIC)?;
    out.write_all(&(header.len() as u16).to_le_bytes())?;
    out.write_all(header.as_bytes())?;
    for value in values {
        out.write_all(&value)?;
    }
    Ok(out.flush()?)
}
