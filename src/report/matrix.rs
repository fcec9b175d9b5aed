//! The weight matrix in other tools' formats.

use std::fmt::Write as _;
use std::io::{Seek, Write};
use std::mem::ManuallyDrop;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use npyz::{AutoSerialize, DType, Serialize, WriterBuilder};
use rayon::prelude::*;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Format, Sheet};
use crate::analysis::{Model, overview};
use crate::base::number::grouped;
use crate::base::{DocId, Id, TermId, Value};

/// The most cells in a dense CSV, which is some 400 MB of zeros.
const MOST_DENSE_CELLS: u64 = 200_000_000;

/// The kinds of matrix file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixFormat {
    /// SciPy's CSR archive.
    Npz,
    /// Matrix Market coordinates.
    Mtx,
    /// LIBSVM lines, labelled with the groups.
    Svm,
    /// One column for each term.
    Csv,
}

impl MatrixFormat {
    /// The kind that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self> {
        Ok(
            match path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
                .as_str()
            {
                "npz" => Self::Npz,
                "mtx" => Self::Mtx,
                "svm" | "libsvm" => Self::Svm,
                "csv" => Self::Csv,
                _ => bail!("end the name with .npz, .mtx, .svm or .csv"),
            },
        )
    }

    /// Writes every document's weights after the norm.
    pub fn write(self, model: &Model, out: &mut (impl Write + Seek)) -> Result<()> {
        match self {
            Self::Npz => npz(model, out),
            Self::Mtx => {
                let (docs, terms) = (model.corpus.len(), model.index.terms().len());
                writeln!(
                    out,
                    "%%MatrixMarket matrix coordinate real general\n{docs} {terms} {}",
                    model.index.cells()
                )?;
                lines(model, out, |doc, line| {
                    let row = format!("{} ", doc.index() + 1);
                    model
                        .vector(doc)
                        .for_each(|cell| put(line, &row, cell, " ", "\n"));
                })
            }
            Self::Svm => lines(model, out, |doc, line| {
                let _ = write!(
                    line,
                    "{}",
                    model
                        .corpus
                        .group(doc)
                        .map_or(model.corpus.groups().len(), |group| group as usize)
                );
                model
                    .vector(doc)
                    .for_each(|cell| put(line, " ", cell, ":", ""));
                line.push('\n');
            }),
            Self::Csv => dense(model, out),
        }
    }
}

/// Appends a cell, with its term counted from 1.
fn put(line: &mut String, before: &str, (term, weight): (TermId, f64), between: &str, after: &str) {
    line.extend([
        before,
        itoa::Buffer::new().format(term.index() + 1),
        between,
        zmij::Buffer::new().format(weight),
        after,
    ]);
}

fn lines(
    model: &Model,
    out: &mut impl Write,
    fill: impl Fn(DocId, &mut String) + Sync,
) -> Result<()> {
    let docs: Vec<DocId> = model.corpus.docs().collect();
    let stretch =
        (docs.len() * 200_000 / model.index.cells().max(1)).max(rayon::current_num_threads());
    for docs in docs.chunks(stretch) {
        let parts = docs.par_iter().fold(String::new, |mut text, &doc| {
            fill(doc, &mut text);
            text
        });
        parts
            .collect::<Vec<String>>()
            .iter()
            .try_for_each(|text| out.write_all(text.as_bytes()))?;
    }
    Ok(())
}

fn dense(model: &Model, out: &mut impl Write) -> Result<()> {
    let terms = model.index.terms();
    let cells = model.corpus.len() as u64 * terms.len() as u64;
    ensure!(
        cells <= MOST_DENSE_CELLS,
        "{} cells are above the limit of {} for a dense CSV; export as .npz or .mtx, or use --min-df or --max-terms",
        grouped(cells),
        grouped(MOST_DENSE_CELLS)
    );
    let columns: Vec<&str> = ["doc"]
        .into_iter()
        .chain(terms.clone().map(|term| model.term(term)))
        .collect();
    let mut sheet = Sheet::new(out, Format::Csv, &columns);
    sheet.extend(model.corpus.len(), |doc, rows| {
        let mut held = model.vector(DocId::new(doc)).peekable();
        let weights = terms.clone().map(|term| {
            held.next_if(|cell| cell.0 == term)
                .map_or(Value::Count(0), |cell| cell.1.into())
        });
        rows.push(
            [model.name(DocId::new(doc)).into()]
                .into_iter()
                .chain(weights),
        );
    })?;
    Ok(sheet.finish()?)
}

/// Indices are 32-bit, because scikit-learn refuses wider ones.
fn npz(model: &Model, out: &mut (impl Write + Seek)) -> Result<()> {
    let (index, cells) = (&model.index, model.index.cells());
    ensure!(
        i32::try_from(cells).is_ok(),
        "the matrix is too large for 32-bit indices; export as .mtx"
    );
    // After a failed write, its drop would try again and print the error itself.
    let mut archive = ManuallyDrop::new(ZipWriter::new(out));
    let ends = index.docs().scan(0, |end, doc| {
        *end += index.row(doc).ids.len() as i32;
        Some(*end)
    });
    let docs = index.docs().len();
    array(
        &mut archive,
        "format",
        DType::Plain("|S3".parse()?),
        &[],
        [b"csr".to_vec()].into_iter(),
    )?;
    array(
        &mut archive,
        "shape",
        i64::default_dtype(),
        &[2],
        [docs as i64, index.terms().len() as i64].into_iter(),
    )?;
    array(
        &mut archive,
        "indptr",
        i32::default_dtype(),
        &[docs as u64 + 1],
        [0].into_iter().chain(ends),
    )?;
    let terms = index
        .docs()
        .flat_map(|doc| index.row(doc).ids)
        .map(|&term| term.index() as i32);
    array(
        &mut archive,
        "indices",
        i32::default_dtype(),
        &[cells as u64],
        terms,
    )?;
    let weights = index
        .docs()
        .flat_map(|doc| model.vector(doc))
        .map(|(_, weight)| weight);
    array(
        &mut archive,
        "data",
        f64::default_dtype(),
        &[cells as u64],
        weights,
    )?;
    ManuallyDrop::into_inner(archive).finish()?;
    Ok(())
}

fn array<T: Serialize>(
    archive: &mut ZipWriter<impl Write + Seek>,
    name: &str,
    dtype: DType,
    shape: &[u64],
    values: impl Iterator<Item = T>,
) -> Result<()> {
    let stored = SimpleFileOptions::default()
        .compression_method(zip::CompressionMethod::Stored)
        .large_file(true);
    archive.start_file(format!("{name}.npy"), stored)?;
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

/// Writes what the rows, columns and numbers of a matrix stand for.
pub fn labels(model: &Model, out: &mut impl Write) -> Result<()> {
    let corpus = &model.corpus;
    let setting = |value: Value<'_>| match value {
        Value::Count(count) => serde_json::Value::from(count),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::List(_) | Value::Missing => serde_json::Value::Null,
    };
    let labels = Labels {
        docs: corpus.docs().map(|doc| corpus.name(doc)).collect(),
        terms: model.index.terms().map(|term| model.term(term)).collect(),
        groups: corpus.docs().map(|doc| corpus.group_name(doc)).collect(),
        labels: corpus.groups(),
        settings: overview::settings(model)
            .into_iter()
            .map(|(item, value)| (item, setting(value)))
            .collect(),
    };
    serde_json::to_writer(&mut *out, &labels)?;
    Ok(writeln!(out)?)
}

#[derive(serde::Serialize)]
struct Labels<'a> {
    docs: Vec<&'a str>,
    terms: Vec<&'a str>,
    /// One for each document.
    groups: Vec<Option<&'a str>>,
    /// The group that each LIBSVM label stands for.
    labels: &'a [String],
    settings: serde_json::Map<String, serde_json::Value>,
}
