//! Limits on the memory and the time that one file may take.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::protocol::HEARTBEAT;
use crate::corpus::Size;

const MEGABYTE: u64 = 1 << 20;
/// Several times what the fonts and tables of any small file need.
const BASE_MEMORY: u64 = 256 * MEGABYTE;
/// XML packs to a tenth of its size, and its text is held beside it.
const MEMORY_PER_BYTE: u64 = 16;
/// This part of `--max-size` is added, so that there is a way to read a sound file that packs unusually well.
const PARTS_OF_MAX_SIZE: u64 = 4;
/// The slowest parser reads several megabytes a second, so these leave a busy machine fifty times as long as it needs.
const BASE_TIME: Duration = Duration::from_secs(15);
const TIME_PER_MEGABYTE: Duration = Duration::from_secs(10);

pub struct Limits {
    most_bytes: u64,
    most_time: Duration,
    /// What the worker held at its first report, which earlier files may have left to it.
    first_resident_bytes: Option<u64>,
    /// Counted in heartbeats, so that a suspended program or a sleeping laptop uses none of it.
    time: Duration,
}

impl Limits {
    pub fn new(file_bytes: u64, Size(max_size): Size) -> Self {
        Self {
            most_bytes: BASE_MEMORY + MEMORY_PER_BYTE * file_bytes + max_size / PARTS_OF_MAX_SIZE,
            most_time: BASE_TIME + TIME_PER_MEGABYTE.mul_f64(file_bytes as f64 / MEGABYTE as f64),
            first_resident_bytes: None,
            time: Duration::ZERO,
        }
    }

    /// Takes one report, and fails if the worker has to be stopped.
    pub fn check(&mut self, resident_bytes: u64) -> Result<()> {
        let first = *self.first_resident_bytes.get_or_insert(resident_bytes);
        ensure!(
            resident_bytes.saturating_sub(first) <= self.most_bytes,
            "reading it takes more than {} MB of memory; if the file is sound, raise --max-size",
            self.most_bytes / MEGABYTE
        );
        self.time += HEARTBEAT;
        ensure!(
            self.time <= self.most_time,
            "reading it takes more than {} seconds; export it again, or save it as text",
            self.most_time.as_secs()
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_counts_from_the_first_report() {
        // 256 MB, 16 for the file and 100 for --max-size.
        let mut limits = Limits::new(MEGABYTE, Size(400 * MEGABYTE));
        assert!(limits.check(1000 * MEGABYTE).is_ok());
        assert!(limits.check(1372 * MEGABYTE).is_ok());
        let error = limits.check(1373 * MEGABYTE).unwrap_err();
        assert!(error.to_string().contains("372 MB"));
    }

    #[test]
    fn a_file_of_one_megabyte_has_25_seconds() {
        let mut limits = Limits::new(MEGABYTE, Size::default());
        for _ in 0..2500 {
            limits.check(0).unwrap();
        }
        assert!(
            limits
                .check(0)
                .unwrap_err()
                .to_string()
                .contains("25 seconds")
        );
    }
}
