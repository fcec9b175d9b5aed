//! A file → its bytes or its text, within `--max-size`.

use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use encoding_rs::Encoding;

use super::budget::Budget;
use super::decode::{self, Decoded, HEAD};
use super::source::Source;
use crate::base::Progress;
use crate::corpus::Size;
use crate::input::cache::{Cache, Key};
use crate::input::worker::{PartSink, Request, Task, Workers};

/// Any machine can hold this much for a moment, and most corpora are smaller, so they are read only once.
const KEPT_ON_TRUST: u64 = 256 << 20;

/// What one thread reads of a large file at a time. It is a huge page, so that threads seldom wait for the same one.
#[cfg(unix)]
const PART_BYTES: usize = 2 << 20;

/// A load that parses for this long is worth a cache.
const SLOW_PARSING: Duration = Duration::from_secs(2);

/// Reads files for one load.
pub struct Reader<'a> {
    pub budget: Budget,
    /// Beyond this many bytes, input is measured before it is kept, so that a refusal needs little memory.
    pub kept_on_trust: u64,
    encoding: Option<&'static Encoding>,
    workers: Workers,
    cache: Option<Cache>,
    start: Instant,
    /// The time that a cache would have saved, summed over the threads.
    parsing_microseconds: AtomicU64,
    progress: Option<&'a Progress>,
}

#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Text,
    Anything,
}

impl<'a> Reader<'a> {
    pub fn new(limit: Size, encoding: Option<&'static Encoding>) -> Self {
        Self {
            budget: Budget::new(limit),
            kept_on_trust: KEPT_ON_TRUST,
            encoding,
            workers: Workers::default(),
            cache: None,
            start: Instant::now(),
            parsing_microseconds: AtomicU64::new(0),
            progress: None,
        }
    }

    /// Makes a cancellation stop the workers at once, in the middle of a file.
    pub fn cancelled_by(mut self, progress: &'a Progress) -> Self {
        self.progress = Some(progress);
        self
    }

    /// Takes the parsers' results from a cache, and adds those that it lacks.
    pub fn with_cache(mut self, cache: Option<Cache>) -> Self {
        self.cache = cache;
        self
    }

    /// Ends the load. It returns what the user should know about the cache, or about doing without one.
    pub fn finish(self) -> Option<String> {
        if let Some(cache) = self.cache {
            return cache.close();
        }
        // On many threads, the sum is longer than the user has waited.
        let parsing = Duration::from_micros(self.parsing_microseconds.into_inner());
        (parsing.min(self.start.elapsed()) >= SLOW_PARSING)
            .then(|| "parsing took a while; --cache DIR keeps the text for the next run".to_owned())
    }

    /// Reads a file that should hold text.
    pub fn text_of(&self, source: Source<'_>) -> Result<Decoded> {
        Ok(decode::decode(self.text_bytes(source)?, self.encoding))
    }

    /// The same before it is decoded.
    pub fn text_bytes(&self, source: Source<'_>) -> Result<Vec<u8>> {
        self.bytes(source, Expected::Text, &self.budget)
    }

    /// Reads a file that holds its text in a format of its own. Pictures make such a file large without adding text,
    /// so it only has to fit by itself, and the caller spends what is found inside.
    pub fn container(&self, source: Source<'_>) -> Result<Vec<u8>> {
        self.bytes(source, Expected::Anything, &self.budget.alone())
    }

    /// Runs a parser in a worker, where a file that makes it crash, hang or swell is only an error.
    pub fn contained(&self, task: &Task, argument: String, bytes: Vec<u8>) -> Result<Vec<u8>> {
        let request = self.request(argument, bytes);
        let Some(cache) = &self.cache else {
            return self.parse(task, request);
        };
        let key = Key::of(task, &request);
        if let Some(result) = cache.get(key) {
            return Ok(result);
        }
        // A failure is not kept, since a busy machine may have caused it.
        let result = self.parse(task, request)?;
        cache.put(key, &result);
        Ok(result)
    }

    /// The same, without the cache, for a parser that reads the file as it goes and hands over parts before its result.
    pub fn contained_in_parts(
        &self,
        task: &Task,
        source: Source<'_>,
        take_part: PartSink<'_>,
    ) -> Result<Vec<u8>> {
        let mut request = self.request(String::new(), Vec::new());
        match source.plain_file() {
            Some(path) => request.path = Some(path.canonicalize()?),
            None => request.bytes = self.container(source)?,
        }
        self.budget.admit(request.file_size()?)?;
        self.workers.run(task, request, take_part, self.progress)
    }

    fn parse(&self, task: &Task, request: Request) -> Result<Vec<u8>> {
        let start = Instant::now();
        let result = self
            .workers
            .run(task, request, &|_| Ok(()), self.progress)?;
        self.parsing_microseconds
            .fetch_add(start.elapsed().as_micros() as u64, Relaxed);
        Ok(result)
    }

    fn request(&self, argument: String, bytes: Vec<u8>) -> Request {
        Request {
            argument,
            bytes,
            path: None,
            max_size: self.budget.limit(),
            encoding: self.encoding,
        }
    }

    /// The size of a text file that is not packed, or else 0.
    pub fn plain_size(&self, source: Source<'_>) -> u64 {
        if !source.can_be_read_again() {
            return 0;
        }
        let size = source.read(|stream, size| {
            self.head(stream, Expected::Text, size)?;
            Ok(size)
        });
        size.ok().flatten().unwrap_or(0)
    }

    fn bytes(&self, source: Source<'_>, expected: Expected, budget: &Budget) -> Result<Vec<u8>> {
        let mut measured = 0;
        let mut bytes = source.read(|stream, size| {
            let mut bytes = self.head(stream, expected, size)?;
            if let Some(size) = size {
                budget.spend(size)?;
                #[cfg(unix)]
                if let Source::Path(path) = source
                    && (2 * PART_BYTES as u64..=self.kept_on_trust).contains(&size)
                {
                    return read_in_parts(path, size as usize);
                }
                fill(&mut bytes, stream, size)?;
                return Ok(bytes);
            }
            budget
                .capped(&mut *stream)
                .take(self.kept_on_trust)
                .read_to_end(&mut bytes)?;
            budget.spend(bytes.len() as u64)?;
            if (bytes.len() as u64) < self.kept_on_trust {
                return Ok(bytes);
            }
            if source.can_be_read_again() {
                measured = budget.measure(stream)?;
            } else {
                let rest = budget.capped(stream).read_to_end(&mut bytes)?;
                budget.spend(rest as u64)?;
            }
            Ok(bytes)
        })?;
        if measured > 0 {
            let size = bytes.len() as u64 + measured;
            bytes.clear();
            source.read(|stream, _| fill(&mut bytes, stream, size))?;
        }
        Ok(bytes)
    }

    /// The first bytes, which must not be binary if text is expected. A known size saves a call to the system.
    fn head(
        &self,
        stream: &mut dyn Read,
        expected: Expected,
        size: Option<u64>,
    ) -> Result<Vec<u8>> {
        let mut head = Vec::new();
        fill(&mut head, stream, size.unwrap_or(u64::MAX).min(HEAD as u64))?;
        if expected == Expected::Text {
            decode::ensure_text(&head, self.encoding)?;
        }
        // Otherwise each small file of an archive would keep a buffer of the head's full size.
        head.shrink_to_fit();
        Ok(head)
    }
}

/// Reads a file on all threads. Most of the time goes into getting fresh memory, which they can do side by side.
#[cfg(unix)]
fn read_in_parts(path: &std::path::Path, size: usize) -> Result<Vec<u8>> {
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    let file = std::fs::File::open(path)?;
    let mut bytes = vec![0; size];
    let parts = bytes.par_chunks_mut(PART_BYTES).enumerate();
    parts.try_for_each(|(number, part)| file.read_exact_at(part, (number * PART_BYTES) as u64))?;
    Ok(bytes)
}

/// Reads on until `bytes` has this size or the stream ends.
fn fill(bytes: &mut Vec<u8>, stream: &mut dyn Read, size: u64) -> Result<()> {
    let rest = size.saturating_sub(bytes.len() as u64);
    bytes
        .try_reserve_exact(rest as usize)
        .context("not enough memory")?;
    stream.take(rest).read_to_end(bytes)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::input::files::budget::TooLarge;

    #[test]
    #[cfg(unix)]
    fn a_file_that_is_read_in_parts_comes_back_whole() {
        let text = "eleven byte".repeat(PART_BYTES / 4);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();
        let reader = Reader::new(Size::default(), None);
        assert!(reader.text_of(Source::Path(file.path())).unwrap().text == text);
    }

    #[test]
    fn a_packed_file_past_the_trusted_size_comes_back_whole_or_is_refused() {
        let text: String = (0..10_000).map(|number| format!("{number} ")).collect();
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(text.as_bytes()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("numbers.gz");
        std::fs::write(&path, packer.finish().unwrap()).unwrap();

        let size = text.len() as u64;
        for kept_on_trust in [1, 20_000, size - HEAD as u64, size, size + 1] {
            let reader = |limit| Reader {
                kept_on_trust,
                ..Reader::new(Size(limit), None)
            };
            let roomy = reader(size);
            assert_eq!(roomy.text_of(Source::Path(&path)).unwrap().text, text);
            assert_eq!(roomy.budget.spent(), size);
            assert!(
                reader(size - 1)
                    .text_of(Source::Path(&path))
                    .is_err_and(|error| error.is::<TooLarge>())
            );
        }
    }
}
