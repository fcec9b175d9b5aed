//! SciPy's archive of a CSR matrix: a zip file with one NumPy array for each of its parts.

use std::io::{Seek, Write};
use std::mem::ManuallyDrop;

use anyhow::{Context, Result};
use npyz::{AutoSerialize, DType, Serialize, WriterBuilder};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{stored, stored_counts};
use crate::analysis::Model;
use crate::base::Id;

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
    let shape = [model.corpus.len() as i64, model.index.terms().len() as i64];
    let cells = || model.corpus.docs().flat_map(|doc| stored(model, doc));
    let columns = cells().map(|(term, _)| term.index() as i32);
    let weights = cells().map(|(_, weight)| weight);

    // After a failed write, its drop would try again and print the error itself.
    let mut archive = ManuallyDrop::new(ZipWriter::new(out));
    let three_bytes = DType::Plain("|S3".parse()?);
    write_array(
        &mut archive,
        "format",
        three_bytes,
        &[],
        [b"csr".to_vec()].into_iter(),
    )?;
    write_array(
        &mut archive,
        "shape",
        i64::default_dtype(),
        &[2],
        shape.into_iter(),
    )?;
    write_array(
        &mut archive,
        "indptr",
        i32::default_dtype(),
        &[row_starts.len() as u64],
        row_starts.into_iter(),
    )?;
    write_array(
        &mut archive,
        "indices",
        i32::default_dtype(),
        &[total as u64],
        columns,
    )?;
    write_array(
        &mut archive,
        "data",
        f64::default_dtype(),
        &[total as u64],
        weights,
    )?;
    ManuallyDrop::into_inner(archive).finish()?;
    Ok(())
}

fn write_array<T: Serialize>(
    archive: &mut ZipWriter<impl Write + Seek>,
    name: &str,
    dtype: DType,
    shape: &[u64],
    values: impl Iterator<Item = T>,
) -> Result<()> {
    let uncompressed = SimpleFileOptions::default()
        .compression_method(zip::CompressionMethod::Stored)
        .large_file(true);
    archive.start_file(format!("{name}.npy"), uncompressed)?;
    let mut buffered = std::io::BufWriter::with_capacity(1 << 16, archive);
    let mut writer = npyz::WriteOptions::new()
        .dtype(dtype)
        .shape(shape)
        .writer(&mut buffered)
        .begin_nd()?;
    writer.extend(values)?;
    writer.finish()?;
    Ok(buffered.flush()?)
}
