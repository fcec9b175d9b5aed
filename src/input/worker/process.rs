//! A handle on a worker process, for the program that started it.

use std::ffi::{OsStr, OsString};
use std::io::{BufReader, BufWriter, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, anyhow};

use super::limits::Limits;
use super::protocol::{self, Header, PartSink, Request, Status, Task};
use crate::base::Progress;
use crate::corpus::Size;
use crate::input::files::budget::TooLarge;

/// What a pipe holds on Linux, so that most files cross in one call to the system.
const PIPE_BYTES: usize = 64 << 10;

/// The most that Linux usually lets a pipe hold.
#[cfg(target_os = "linux")]
const WIDE_PIPE_BYTES: usize = 1 << 20;

pub const CRASHED: &str = "damaged, or beyond this reader; export it again, or save it as text";

pub struct Worker {
    child: Child,
    input: BufWriter<ChildStdin>,
    output: BufReader<ChildStdout>,
}

impl Worker {
    pub fn start(executable: &OsStr, arguments: &[OsString]) -> Result<Self> {
        let mut child = Command::new(executable)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // A parser's last words would be written over the explorer.
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot start {} to read it", executable.display()))?;
        let input = child.stdin.take().context("a worker has no input")?;
        let output = child.stdout.take().context("a worker has no output")?;
        // With more room in the pipe, a worker can go on with the next part while the last one is taken.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&output, WIDE_PIPE_BYTES);
        Ok(Self {
            child,
            input: BufWriter::with_capacity(PIPE_BYTES, input),
            output: BufReader::with_capacity(PIPE_BYTES, output),
        })
    }

    /// The inner result is the task's own. After an outer error, the worker is of no more use.
    pub fn ask(
        &mut self,
        task: &Task,
        request: Request,
        take_part: PartSink<'_>,
        progress: Option<&Progress>,
    ) -> Result<Result<Vec<u8>>> {
        let limit = request.max_size;
        let mut limits = Limits::new(request.file_size()?, limit);
        self.send(task, request).map_err(crashed)?;
        loop {
            match protocol::read_value(&mut self.output).map_err(crashed)? {
                Status::Working { resident_bytes } => {
                    limits.check(resident_bytes)?;
                    progress.map_or(Ok(()), Progress::check)?;
                }
                Status::Part => {
                    take_part(&protocol::read_frame(&mut self.output).map_err(crashed)?)?
                }
                Status::Done => {
                    return protocol::read_frame(&mut self.output)
                        .map(Ok)
                        .map_err(crashed);
                }
                Status::Failed(message) => return Ok(Err(anyhow!(message))),
                Status::TooLarge => return Ok(Err(TooLarge { limit }.into())),
            }
        }
    }

    fn send(&mut self, task: &Task, request: Request) -> Result<()> {
        let Size(max_size) = request.max_size;
        let header = Header {
            task: task.name.to_owned(),
            argument: request.argument,
            path: request.path.map(Into::into),
            max_size,
            encoding: request.encoding.map(|encoding| encoding.name().to_owned()),
        };
        protocol::write_value(&mut self.input, &header)?;
        protocol::write_frame(&mut self.input, &request.bytes)?;
        Ok(self.input.flush()?)
    }
}

/// The broken pipe is no part of the message. It tells a user nothing, and `main` takes it for a closed stdout.
fn crashed(_: anyhow::Error) -> anyhow::Error {
    anyhow!(CRASHED)
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Either call can only fail because the process has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const TASK: Task = Task {
        name: "echo",
        run: |request, _| Ok(request.bytes),
        is_harmless: |_| false,
    };

    #[test]
    fn a_worker_that_dies_is_an_error_about_its_file() {
        // The larger request does not fit into the pipe, so the death is met while writing and not while reading.
        for size in [1, 4 * PIPE_BYTES] {
            let request = Request::of("", vec![0; size]);
            let mut worker = Worker::start(OsStr::new("false"), &[]).unwrap();
            let error = worker.ask(&TASK, request, &|_| Ok(()), None).unwrap_err();
            assert!(error.to_string().starts_with("damaged") && !error.is::<std::io::Error>());
        }
    }
}
