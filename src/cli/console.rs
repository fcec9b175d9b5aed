//! The console: a command's progress bar and notes, both on stderr.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::Progress;
use crate::output::safe;

/// Work that ends sooner than this never shows a bar.
const TICK: Duration = Duration::from_millis(200);
const BAR_STEPS: f64 = 1000.0;

/// Writes a message to stderr. If that is closed, there is nobody to tell.
pub fn say(message: &str) {
    let lines: Vec<_> = message.lines().map(safe).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// Keeps the progress bar, which shows only on a terminal, out of the way of other output.
pub struct Console {
    bar: ProgressBar,
}

impl Console {
    /// Runs `work`, and shows its progress meanwhile.
    pub fn with<T>(work: impl FnOnce(&Self, &Progress) -> T) -> T {
        let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
        let console = &Self { bar };
        let progress = &Progress::default();
        let outcome = std::thread::scope(|scope| {
            // Dropping the sender, when the work ends, wakes the ticking thread at once.
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    console.show(progress);
                }
            });
            work(console, progress)
        });
        console.bar.finish_and_clear();
        outcome
    }

    fn show(&self, progress: &Progress) {
        let fraction = progress.fraction().unwrap_or(0.0);
        self.bar.set_position((fraction * BAR_STEPS) as u64);
        self.bar.set_message(progress.stage());
    }

    pub fn note(&self, message: &str) {
        self.aside(|| say(&safe(message)));
    }

    pub fn stdout(&self) -> impl Write {
        Stdout { console: self }
    }

    /// Lifts the bar while something else is written, if it has appeared.
    fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.bar.message().is_empty() {
            write()
        } else {
            self.bar.suspend(write)
        }
    }
}

struct Stdout<'a> {
    console: &'a Console,
}

impl Write for Stdout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.console.aside(|| io::stdout().write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
