//! Runs work on a thread pool, while Python is free to run other threads and to notice Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::errors::to_python;
use crate::base::Progress;

/// How soon Ctrl-C is noticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// That of the command's main thread, which does the same work.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` without the GIL. At Ctrl-C it is cancelled, and `KeyboardInterrupt` is raised.
pub fn run<T: Send>(
    python: Python<'_>,
    work: impl FnOnce(&Progress) -> Result<T> + Send,
) -> PyResult<T> {
    let pool = pool(python)?;
    let progress = &Progress::default();
    python.detach(|| {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(work(progress))));
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(outcome) => return outcome.map_err(to_python),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|python| python.check_signals())
                            .inspect_err(|_| progress.cancel())?;
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the work ended without a result"));
                    }
                }
            }
        })
    })
}

/// This process's pool. A forked process has none of its parent's threads, and would wait for them for ever.
///
/// The lock is only taken with the GIL, which a fork needs too, so no child inherits it locked.
fn pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    struct OwnedPool {
        process: u32,
        pool: &'static ThreadPool,
    }
    static CURRENT: Mutex<Option<OwnedPool>> = Mutex::new(None);

    let process = std::process::id();
    let mut current = CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(owned) = current.as_ref().filter(|owned| owned.process == process) {
        return Ok(owned.pool);
    }
    // The allocator would keep freed memory for its next use, and a Python program has other uses for it.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    let built = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let built = built.map_err(|error| PyOSError::new_err(error.to_string()))?;
    let pool = Box::leak(Box::new(built));
    *current = Some(OwnedPool { process, pool });
    Ok(pool)
}
