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
//! The `tfidf` binary and the Python module say with [`enable`] how to start a worker. In any other program, such as the
//! unit tests, a task runs on the calling thread. So does one that says a file is harmless.

mod limits;
mod process;
mod protocol;
mod serve;

use std::cell::Cell;
use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Result, anyhow};
use process::{CRASHED, Worker};
pub use protocol::{PartSink, Request, Task};
pub use serve::serve;

use crate::base::Progress;

/// The only argument that a worker is started with.
const WORKER_ARGUMENT: &str = "--internal-worker";

/// The executable, and any arguments that make it the `tfidf` program.
static PROGRAM: OnceLock<Vec<OsString>> = OnceLock::new();

thread_local! {
    static CATCHES_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread is a parser's, which costs only its file. A panic hook must then not end the program.
pub fn catches_panic() -> bool {
    CATCHES_PANIC.get()
}

/// Whether a process with these arguments, of which the first is its name, was started to be a worker.
pub fn is_worker(arguments: &[OsString]) -> bool {
    matches!(arguments, [_, only] if only == WORKER_ARGUMENT)
}

/// Declares that this command line serves as a worker when [`is_worker`] says so. Only the first call counts.
pub fn enable(program: Vec<OsString>) {
    PROGRAM.get_or_init(|| program);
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
        let Some([executable, arguments @ ..]) = PROGRAM.get().map(Vec::as_slice) else {
            return (task.run)(request, take_part);
        };
        if (task.is_harmless)(&request) {
            CATCHES_PANIC.set(true);
            let outcome = catch_unwind(AssertUnwindSafe(|| (task.run)(request, take_part)));
            CATCHES_PANIC.set(false);
            return outcome.unwrap_or_else(|_| Err(anyhow!(CRASHED)));
        }
        let idle = self.idle().pop();
        let mut worker = match idle {
            Some(worker) => worker,
            None => Worker::start(executable, &[arguments, &[WORKER_ARGUMENT.into()]].concat())?,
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
