//! Drives a program in a pseudo-terminal. The tests, the frame benchmark and the pictures share it.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a broken program makes anybody wait this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A running program, and the screen that its output has drawn.
pub struct Terminal {
    /// The program.
    pub child: Box<dyn Child + Send + Sync>,
    /// Dropping this would hang up.
    _master: Box<dyn MasterPty + Send>,
    /// The emulator.
    pub parser: vt100::Parser,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Terminal {
    /// Starts a program on a terminal of so many columns and rows.
    pub fn start(mut command: CommandBuilder, (cols, rows): (u16, u16)) -> Result<Self> {
        // The emulator never names its background, and the explorer would wait for that.
        if command.get_env("TFIDF_THEME").is_none() {
            command.env("TFIDF_THEME", "dark");
        }
        let pair = native_pty_system().openpty(PtySize {
            rows,
            cols,
            ..PtySize::default()
        })?;
        let mut reader = pair.master.try_clone_reader()?;
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length) = reader.read(&mut buffer) {
                if length == 0 || sender.send(buffer[..length].to_vec()).is_err() {
                    break;
                }
            }
        });
        let child = pair.slave.spawn_command(command)?;
        let keyboard = pair.master.take_writer()?;
        Ok(Self {
            child,
            _master: pair.master,
            parser: vt100::Parser::new(rows.try_into()?, cols.try_into()?, 0),
            keyboard,
            output,
        })
    }

    /// Types keys.
    pub fn press(&mut self, keys: &str) -> Result<()> {
        Ok(self.keyboard.write_all(keys.as_bytes())?)
    }

    /// The next output, after it has been drawn, unless none comes in time.
    pub fn read(&mut self, patience: Duration) -> Option<Vec<u8>> {
        self.output
            .recv_timeout(patience)
            .ok()
            .inspect(|bytes| self.parser.process(bytes))
    }

    /// Reads until the screen passes a check.
    pub fn wait_until(&mut self, is_ready: impl Fn(&vt100::Screen) -> bool) -> Result<()> {
        let start = Instant::now();
        while !is_ready(self.parser.screen()) {
            if self.read(PATIENCE).is_none() || start.elapsed() > PATIENCE {
                bail!(
                    "the screen never got there:\n{}",
                    self.parser.screen().contents()
                );
            }
        }
        Ok(())
    }

    /// Reads until the screen shows a text.
    pub fn wait_for(&mut self, text: &str) -> Result<()> {
        self.wait_until(|screen| screen.contents().contains(text))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}
