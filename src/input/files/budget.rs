//! Keeps a load within `--max-size`.

use std::fmt;
use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::corpus::Size;

/// The load as a whole is over `--max-size`. Unlike a bad file, this ends it.
#[derive(Debug)]
pub struct TooLarge {
    pub limit: Size,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "there is more than {} of text; raise --max-size, or choose fewer files with --include",
            self.limit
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

    pub fn limit(&self) -> Size {
        self.limit
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn spend(&self, bytes: u64) -> Result<(), TooLarge> {
        let before = self.spent.fetch_add(bytes, Relaxed);
        self.admit(before.saturating_add(bytes))
    }

    /// Gives back what was spent on bytes that are not kept after all.
    pub fn refund(&self, bytes: u64) {
        self.spent.fetch_sub(bytes.min(self.spent()), Relaxed);
    }

    /// Fails if a whole load of this many bytes would be too large.
    pub fn admit(&self, total: u64) -> Result<(), TooLarge> {
        let Size(most) = self.limit;
        if total > most {
            return Err(TooLarge { limit: self.limit });
        }
        Ok(())
    }

    /// A reader that ends one byte past the limit, which is enough to notice it.
    pub fn capped<R: Read>(&self, reader: R) -> io::Take<R> {
        let Size(most) = self.limit;
        reader.take(most.saturating_sub(self.spent()).saturating_add(1))
    }

    /// Spends what a packed stream unpacks to, without keeping any of it.
    pub fn measure(&self, stream: impl Read) -> anyhow::Result<u64> {
        let size = io::copy(&mut self.capped(stream), &mut io::sink())?;
        self.spend(size)?;
        Ok(size)
    }
}
