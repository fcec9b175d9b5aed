//! A file → its bytes, within `--max-size`, and its bytes → text.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use flate2::read::MultiGzDecoder;

use super::Size;

/// The bytes that decide whether a file is binary.
const HEAD: u64 = 8 << 10;
/// Beyond this, input is measured before it is kept, so that a refusal needs little memory.
pub const KEPT_ON_TRUST: u64 = 256 << 20;

/// The load as a whole is over `--max-size`. Unlike a bad file, this ends it.
#[derive(Debug)]
pub struct TooLarge(Size);

impl fmt::Display for TooLarge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "there is more than {} of text; raise --max-size, or choose fewer files with --include",
            self.0
        )
    }
}

impl std::error::Error for TooLarge {}

/// What is left of `--max-size`, shared by the threads that read.
pub struct Budget {
    limit: Size,
    spent: AtomicU64,
}

impl Budget {
    pub fn new(limit: Size) -> Self {
        Self {
            limit,
            spent: AtomicU64::new(0),
        }
    }

    /// A fresh budget, for something that is let go again and so only has to fit by itself.
    pub fn alone(&self) -> Self {
        Self::new(self.limit)
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn spend(&self, bytes: u64) -> Result<(), TooLarge> {
        self.admit(self.spent.fetch_add(bytes, Relaxed).saturating_add(bytes))
    }

    /// Fails if a whole load of this many bytes would be too large.
    pub fn admit(&self, total: u64) -> Result<(), TooLarge> {
        if total > self.limit.0 {
            Err(TooLarge(self.limit))
        } else {
            Ok(())
        }
    }

    /// A reader that ends one byte past the limit, which is enough to notice it.
    fn capped<R: Read>(&self, reader: R) -> io::Take<R> {
        reader.take(self.limit.0.saturating_sub(self.spent()).saturating_add(1))
    }

    /// Spends what a packed stream unpacks to, without keeping any of it.
    pub fn measure(&self, stream: impl Read) -> Result<u64> {
        let size = io::copy(&mut self.capped(stream), &mut io::sink())?;
        self.spend(size)?;
        Ok(size)
    }
}

/// Reads files for one load.
pub struct Reader {
    pub budget: Budget,
    encoding: &'static Encoding,
}

/// Decoded text.
pub struct Decoded {
    pub text: String,
    /// Says so if some bytes were replaced.
    pub warning: Option<String>,
}

impl Reader {
    pub fn new(limit: Size, encoding: Option<&'static Encoding>) -> Self {
        Self {
            budget: Budget::new(limit),
            encoding: encoding.unwrap_or(UTF_8),
        }
    }

    /// Reads a file that should hold text, through gzip if its name says so.
    pub fn text(&self, path: &Path) -> Result<Decoded> {
        let bytes = self.bytes(path, true)?;
        let (text, encoding, malformed) = self.encoding.decode(&bytes);
        let warning = malformed.then(|| {
            format!(
                "some bytes are not {} and were replaced; name the right encoding with --encoding",
                encoding.name()
            )
        });
        // Clean UTF-8 comes back borrowed, and can keep its buffer.
        let is_unchanged = matches!(text, Cow::Borrowed(text) if text.len() == bytes.len());
        Ok(Decoded {
            text: if is_unchanged {
                String::from_utf8(bytes)?
            } else {
                text.into_owned()
            },
            warning,
        })
    }

    /// Reads a file that holds its text in a format of its own. What is found inside is paid for later.
    pub fn container(&self, path: &Path) -> Result<Vec<u8>> {
        self.bytes(path, false)
    }

    /// The size of a file that [`Reader::text`] would take as it is, or else 0.
    pub fn plain_size(&self, path: &Path) -> u64 {
        let size = || -> Result<u64> {
            let file = File::open(path)?;
            self.head(&file, true, 0)?;
            Ok(file.metadata()?.len())
        };
        if path.is_file() {
            size().unwrap_or(0)
        } else {
            0
        }
    }

    fn bytes(&self, path: &Path, is_text: bool) -> Result<Vec<u8>> {
        // Pictures make a container large without adding text, so it only has to fit by itself.
        let alone = self.budget.alone();
        let budget = if is_text { &self.budget } else { &alone };
        if path == Path::new("-") {
            return self.stream(io::stdin().lock(), is_text, budget);
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
        {
            self.unpack(path, file, is_text, budget)
        } else if metadata.is_file() {
            let mut bytes = self.head(&file, is_text, metadata.len())?;
            budget.spend(metadata.len())?;
            let rest = metadata.len().saturating_sub(bytes.len() as u64);
            bytes
                .try_reserve_exact(rest as usize)
                .context("not enough memory")?;
            file.take(rest).read_to_end(&mut bytes)?;
            Ok(bytes)
        } else {
            self.stream(file, is_text, budget)
        }
    }

    fn stream(&self, stream: impl Read, is_text: bool, budget: &Budget) -> Result<Vec<u8>> {
        let mut stream = budget.capped(stream);
        let mut bytes = self.head(&mut stream, is_text, 0)?;
        stream.read_to_end(&mut bytes)?;
        budget.spend(bytes.len() as u64)?;
        Ok(bytes)
    }

    fn unpack(&self, path: &Path, file: File, is_text: bool, budget: &Budget) -> Result<Vec<u8>> {
        let damaged = |error: anyhow::Error| {
            if error.is::<io::Error>() {
                error.context("damaged gzip")
            } else {
                error
            }
        };
        let mut stream = MultiGzDecoder::new(file);
        let mut bytes = self
            .stream((&mut stream).take(KEPT_ON_TRUST), is_text, budget)
            .map_err(damaged)?;
        let rest = budget.measure(stream).map_err(damaged)?;
        if rest > 0 {
            bytes.clear();
            bytes
                .try_reserve_exact((KEPT_ON_TRUST + rest) as usize)
                .context("not enough memory")?;
            MultiGzDecoder::new(File::open(path)?)
                .take(KEPT_ON_TRUST + rest)
                .read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    /// The first bytes, which must not be binary if text is expected. A known `size` saves a call to the system.
    fn head(&self, stream: impl Read, is_text: bool, size: u64) -> Result<Vec<u8>> {
        let length = if size == 0 { HEAD } else { size.min(HEAD) };
        let mut head = Vec::with_capacity(length as usize);
        stream.take(length).read_to_end(&mut head)?;
        let encoding = Encoding::for_bom(&head).map_or(self.encoding, |(encoding, _)| encoding);
        let is_binary = if encoding == UTF_16LE || encoding == UTF_16BE {
            head.as_chunks().0.contains(&[0, 0])
        } else {
            is_binary(&head)
        };
        ensure!(
            !(is_text && is_binary),
            "a binary file, with NUL bytes (if it is UTF-16 text, name that with --encoding)"
        );
        Ok(head)
    }
}

/// A stray NUL does not make text binary, but many do, and so does one among other control codes.
fn is_binary(head: &[u8]) -> bool {
    let nulls = memchr::memchr_iter(0, head).count();
    nulls > 0
        && (nulls * 32 > head.len() || head.iter().any(|byte| matches!(byte, 1..=8 | 14..=25)))
}
