//! Copies Python's strings into corpora, all at once or in batches.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString};

use crate::base::Strings;
use crate::corpus::Corpus;
use crate::corpus::builder::Builder;

/// What a text costs besides its bytes, so that a batch of empty texts ends too.
const BYTES_PER_TEXT: usize = 64;

/// Texts are copied in parts of this size, which spares growing one large buffer.
const PART_BYTES: usize = 4 << 20;

/// Gives a Python string to `take`. Half of a surrogate pair, as in a tweet that was cut, becomes U+FFFD.
pub fn with_text<T>(text: &Bound<'_, PyString>, take: impl FnOnce(&str) -> T) -> T {
    // `to_str` would leave a second copy of any text beyond ASCII in the user's string, for as long as that lives.
    if let Ok(bytes) = text.encode_utf8()
        && let Ok(valid) = simdutf8::basic::from_utf8(bytes.as_bytes())
    {
        return take(valid);
    }
    take(&text.to_string_lossy())
}

/// The error for something else where a text should be.
fn no_text(position: usize, found: &Bound<'_, PyAny>) -> PyErr {
    let name = match found.extract::<f64>() {
        _ if found.is_none() => "None".to_owned(),
        Ok(number) if number.is_nan() => "NaN".to_owned(),
        _ => format!("of {}", found.get_type()),
    };
    PyValueError::new_err(format!(
        "the text at position {position} is {name}, and not a string; drop it, or replace it with \"\""
    ))
}

/// One pass over an iterable of strings.
pub struct Texts<'py> {
    iterator: Bound<'py, PyIterator>,
    position: usize,
}

impl<'py> Texts<'py> {
    pub fn of(texts: &Bound<'py, PyAny>) -> PyResult<Self> {
        // Both can be iterated, but give letters and the names of columns.
        if texts.is_instance_of::<PyString>() || texts.get_type().hasattr("columns")? {
            return Err(PyValueError::new_err(
                "give several texts, such as a list or one column of a frame",
            ));
        }
        Ok(Self {
            iterator: texts.try_iter()?,
            position: 0,
        })
    }

    /// All that are left.
    pub fn all(mut self) -> PyResult<Vec<Strings>> {
        let mut parts = Vec::new();
        loop {
            let part = self.take(PART_BYTES)?;
            if part.len() == 0 {
                return Ok(parts);
            }
            parts.push(part);
        }
    }

    /// The next texts, up to about so many bytes. There are none at the end.
    fn take(&mut self, most_bytes: usize) -> PyResult<Strings> {
        // Other threads and Ctrl-C get their turn.
        let python = self.iterator.py();
        python.detach(|| ());
        python.check_signals()?;

        // The last text goes past the limit.
        let mut texts = Strings::with_capacity(0, most_bytes + most_bytes / 8);
        let mut bytes = 0;
        while bytes < most_bytes
            && let Some(item) = self.iterator.next()
        {
            let item = item?;
            let text = item.cast().map_err(|_| no_text(self.position, &item))?;
            with_text(text, |text| {
                texts.push(text);
                bytes += text.len() + BYTES_PER_TEXT;
            });
            self.position += 1;
        }
        Ok(texts)
    }
}

/// Documents without names, which a matrix has no use for.
pub fn corpus_of(parts: impl IntoIterator<Item = Strings>) -> Corpus {
    let mut builder = Builder::default();
    for texts in parts {
        builder.add_all(std::iter::repeat_n("", texts.len()).collect(), texts);
    }
    builder.finish()
}

/// Batches of texts that can be gone through more than once.
pub struct Batches<'py> {
    source: Bound<'py, PyAny>,
    state: State<'py>,
}

enum State<'py> {
    /// Reading from Python. An iterator that cannot start again is copied to a file without a name.
    Reading(Texts<'py>, Option<File>),
    Replaying(BufReader<File>),
}

impl<'py> Batches<'py> {
    /// Unless `may_repeat`, there is only one pass.
    pub fn of(source: &Bound<'py, PyAny>, may_repeat: bool) -> PyResult<Self> {
        let is_collection = source.len().is_ok() && !source.is_instance_of::<PyIterator>();
        let copy = (may_repeat && !is_collection).then(tempfile::tempfile);
        Ok(Self {
            source: source.clone(),
            state: State::Reading(Texts::of(source)?, copy.transpose()?),
        })
    }

    /// The next batch of this pass, of about so many bytes.
    pub fn next(&mut self, bytes: usize) -> PyResult<Option<Strings>> {
        let batch = match &mut self.state {
            State::Reading(texts, copy) => {
                let batch = texts.take(bytes)?;
                if let Some(copy) = copy {
                    write_batch(&batch, copy)?;
                }
                batch
            }
            State::Replaying(copy) => read_batch(copy)?,
        };
        Ok((batch.len() > 0).then_some(batch))
    }

    /// Starts the next pass.
    pub fn rewound(self) -> PyResult<Self> {
        let mut copy = match self.state {
            State::Reading(_, None) => return Self::of(&self.source, false),
            State::Reading(_, Some(copy)) => BufReader::new(copy),
            State::Replaying(copy) => copy,
        };
        copy.rewind()?;
        Ok(Self {
            source: self.source,
            state: State::Replaying(copy),
        })
    }
}

fn write_batch(batch: &Strings, out: &mut File) -> io::Result<()> {
    let texts: Vec<&str> = batch.iter().collect();
    let bytes = postcard::to_stdvec(&texts).map_err(io::Error::other)?;
    out.write_all(&bytes.len().to_ne_bytes())?;
    out.write_all(&bytes)
}

fn read_batch(input: &mut impl Read) -> io::Result<Strings> {
    let mut length = [0; size_of::<usize>()];
    input.read_exact(&mut length)?;
    let mut bytes = vec![0; usize::from_ne_bytes(length)];
    input.read_exact(&mut bytes)?;
    let texts: Vec<&str> = postcard::from_bytes(&bytes).map_err(io::Error::other)?;
    Ok(texts.into_iter().collect())
}
