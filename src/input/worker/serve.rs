//! The main loop of a worker process.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result, anyhow};
use encoding_rs::Encoding;

use super::protocol::{self, HEARTBEAT, Header, Request, Status, Task};
use crate::corpus::Size;
use crate::input::files::budget::TooLarge;

/// What Linux gives a main thread. Windows gives an eighth of it, and a file should read the same everywhere.
const STACK_BYTES: usize = 8 << 20;

/// One lock holds both, so that no heartbeat follows the answer or lands inside it.
struct Channel {
    output: BufWriter<Stdout>,
    is_busy: bool,
}

fn lock(channel: &Mutex<Channel>) -> MutexGuard<'_, Channel> {
    channel.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Answers the requests on stdin. It returns when they end, when a parser panics, or when nobody listens any more.
pub fn serve(tasks: &'static [Task]) -> Result<()> {
    let channel = Arc::new(Mutex::new(Channel {
        output: BufWriter::new(io::stdout()),
        is_busy: false,
    }));
    let parser = thread::Builder::new().stack_size(STACK_BYTES).spawn({
        let channel = channel.clone();
        move || answer_requests(tasks, &channel)
    })?;
    while !parser.is_finished() {
        thread::sleep(HEARTBEAT);
        report(&mut lock(&channel))?;
    }
    parser.join().map_err(|_| anyhow!("a parser panicked"))?
}

fn report(channel: &mut Channel) -> Result<()> {
    if channel.is_busy {
        let resident_bytes =
            memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64);
        protocol::write_value(&mut channel.output, &Status::Working { resident_bytes })?;
        channel.output.flush()?;
    }
    Ok(())
}

fn answer_requests(tasks: &[Task], channel: &Mutex<Channel>) -> Result<()> {
    let mut input = io::stdin().lock();
    while let Ok(header) = protocol::read_value::<Header>(&mut input) {
        let task = tasks
            .iter()
            .find(|task| task.name == header.task)
            .context("an unknown task")?;
        let request = Request {
            argument: header.argument,
            bytes: protocol::read_frame(&mut input)?,
            path: header.path.map(Into::into),
            max_size: Size(header.max_size),
            encoding: header
                .encoding
                .and_then(|name| Encoding::for_label(name.as_bytes())),
        };
        lock(channel).is_busy = true;
        let result = (task.run)(request, &|part| write_part(&mut lock(channel).output, part));
        let mut channel = lock(channel);
        channel.is_busy = false;
        write_result(&mut channel.output, result)?;
    }
    Ok(())
}

fn write_part(output: &mut impl Write, part: &[u8]) -> Result<()> {
    protocol::write_value(output, &Status::Part)?;
    protocol::write_frame(output, part)
}

fn write_result(output: &mut impl Write, result: Result<Vec<u8>>) -> Result<()> {
    match result {
        Ok(bytes) => {
            protocol::write_value(output, &Status::Done)?;
            protocol::write_frame(output, &bytes)?;
        }
        Err(error) if error.is::<TooLarge>() => protocol::write_value(output, &Status::TooLarge)?,
        Err(error) => protocol::write_value(output, &Status::Failed(format!("{error:#}")))?,
    }
    Ok(output.flush()?)
}
