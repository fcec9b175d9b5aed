//! The protocol of requests and replies. Each message is a frame: a length, then that many bytes.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use encoding_rs::Encoding;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::corpus::Size;

/// How often a busy worker reports. A process can touch a few tens of megabytes in this time, which is how far it can
/// overshoot its limit.
pub const HEARTBEAT: Duration = Duration::from_millis(10);

/// A parser that a worker can run. Each is listed in `input::WORKER_TASKS`.
pub struct Task {
    pub name: &'static str,
    pub run: fn(Request, PartSink<'_>) -> Result<Vec<u8>>,
    /// Whether a file is certain to need little stack, memory and time, so that it can do without a worker.
    pub is_harmless: fn(&Request) -> bool,
}

/// Takes the parts that a task hands over before its result, so that a large one is never held by both processes.
pub type PartSink<'a> = &'a (dyn Fn(&[u8]) -> Result<()> + Sync);

/// One file for a [`Task`].
pub struct Request {
    /// Whatever else the task needs to know, such as the file's extension.
    pub argument: String,
    pub bytes: Vec<u8>,
    /// Where the task finds the file, if it has not been read into `bytes`.
    pub path: Option<PathBuf>,
    pub max_size: Size,
    /// What `--encoding` names.
    pub encoding: Option<&'static Encoding>,
}

impl Request {
    /// A request under the default options.
    #[cfg(any(test, fuzzing))]
    pub fn of(argument: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self {
            argument: argument.to_owned(),
            bytes: bytes.as_ref().to_vec(),
            path: None,
            max_size: Size::default(),
            encoding: None,
        }
    }

    /// The size of the file in bytes.
    pub fn file_size(&self) -> Result<u64> {
        match &self.path {
            Some(path) => Ok(path.metadata()?.len()),
            None => Ok(self.bytes.len() as u64),
        }
    }
}

/// Precedes the frame with a request's bytes.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub task: String,
    pub argument: String,
    /// As a `PathBuf` it could be sent only if it were UTF-8.
    pub path: Option<OsString>,
    pub max_size: u64,
    pub encoding: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub enum Status {
    Working {
        resident_bytes: u64,
    },
    /// The frame with a part follows.
    Part,
    /// The frame with the result follows.
    Done,
    Failed(String),
    TooLarge,
}

pub fn write_frame(output: &mut impl Write, bytes: &[u8]) -> Result<()> {
    output.write_all(&(bytes.len() as u64).to_le_bytes())?;
    Ok(output.write_all(bytes)?)
}

pub fn read_frame(input: &mut impl Read) -> Result<Vec<u8>> {
    let mut length = [0; 8];
    input.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(length)?)?;
    let received = input.take(length).read_to_end(&mut bytes)?;
    ensure!(received as u64 == length, "the other process has ended");
    Ok(bytes)
}

pub fn write_value(output: &mut impl Write, value: &impl Serialize) -> Result<()> {
    write_frame(output, &postcard::to_stdvec(value)?)
}

pub fn read_value<T: DeserializeOwned>(input: &mut impl Read) -> Result<T> {
    Ok(postcard::from_bytes(&read_frame(input)?)?)
}
