//! Runs parsers in worker processes.
//!
//! A file can make a parser overflow its stack, take all memory or never end, and none of these can be caught inside
//! a process. So each thread that reads hands its files to a copy of this program, which lives for the whole load:
//!
//! ```text
//! reader thread                          worker
//!     task and bytes       ──stdin──▶    parses
//!     checks the limits    ◀─stdout──    "working, with this much memory", 100 times a second
//!     goes on, or kills it ◀─stdout──    any parts, and then the result or the error
//! ```
//!
//! Only the `tfidf` binary can be such a worker, and it says so with [`enable`]. In any other program, such as the
//! unit tests, a task runs on the calling thread.

mod limits;
mod process;
mod protocol;
mod serve;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::Result;
use process::Worker;
pub use protocol::{PartSink, Request, Task};
pub use serve::serve;

use crate::base::Progress;

/// The only argument that a worker is started with.
const WORKER_ARGUMENT: &str = "--internal-worker";

static EXECUTABLE: OnceLock<PathBuf> = OnceLock::new();

/// Whether this process was started to be a worker.
pub fn is_worker() -> bool {
    std::env::args_os().skip(1).eq([WORKER_ARGUMENT])
}

/// Declares that this program serves as a worker when [`is_worker`] says so.
pub fn enable() {
    if let Ok(path) = std::env::current_exe() {
        EXECUTABLE.get_or_init(|| path);
    }
}

/// The workers of one load. They are started when first needed, and end when this is dropped.
#[derive(Default)]
pub struct Workers {
    idle: Mutex<Vec<Worker>>,
}

impl Workers {
    pub fn run(
        &self,
        task: &Task,
        request: Request,
        take_part: PartSink<'_>,
        progress: Option<&Progress>,
    ) -> Result<Vec<u8>> {
        let Some(executable) = EXECUTABLE.get() else {
            return (task.run)(request, take_part);
        };
        let idle = self.idle().pop();
        let mut worker = match idle {
            Some(worker) => worker,
            None => Worker::start(executable, WORKER_ARGUMENT)?,
        };
        // A worker that gave no answer is dropped here, which kills it.
        let answer = worker.ask(task, request, take_part, progress)?;
        self.idle().push(worker);
        answer
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
