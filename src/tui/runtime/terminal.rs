//! Takes the terminal over, and gives it back whatever happens.

use std::io::{self};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};
use terminal_colorsaurus::{QueryOptions, ThemeMode};

use crate::input;
use crate::tui::panes::theme::{self, Theme};

/// How long the terminal has to name its background. Nearly all answer at once, if only to say that they cannot.
const QUERY_TIMEOUT: Duration = Duration::from_millis(300);

/// Global, because the panic hook restores the terminal too.
static IS_SET_UP: AtomicBool = AtomicBool::new(false);

/// The explorer's hold on the terminal, which ends when this is dropped.
pub struct Display {
    /// Its own drop prints, and would panic on a terminal that has hung up.
    terminal: std::mem::ManuallyDrop<Terminal<CrosstermBackend<io::BufWriter<io::Stdout>>>>,
    mouse: bool,
    /// None under `NO_COLOR`.
    theme: Option<Theme>,
}

impl Display {
    /// It may ask the terminal for its background, so nothing else must be reading keys yet.
    pub fn open(mouse: bool, theme: Option<Theme>) -> io::Result<Self> {
        let print_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            if input::worker::catches_panic() {
                return;
            }
            restore();
            print_panic(info);
            // A job's panic would otherwise leave the explorer running without a screen.
            std::process::exit(101);
        }));
        let terminal = Terminal::new(CrosstermBackend::new(io::BufWriter::with_capacity(
            1 << 16,
            io::stdout(),
        )))?;
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut display = Self {
            terminal: std::mem::ManuallyDrop::new(terminal),
            mouse,
            theme: colour.then(|| theme.unwrap_or_else(theme_of_terminal)),
        };
        display.set_up()?;
        Ok(display)
    }

    /// Sets the terminal up, and forgets what was on it.
    pub fn set_up(&mut self) -> io::Result<()> {
        // After a stop that we did not see, the shell has changed the modes behind crossterm's back.
        terminal::disable_raw_mode()?;
        IS_SET_UP.store(true, SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // Older Windows consoles have no bracketed paste, and a paste then arrives as keys. The mouse is optional too.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if self.mouse {
            let _ = execute!(io::stdout(), EnableMouseCapture);
        }
        // `Terminal::clear` would ask for the cursor, and race the thread that reads keys.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    pub fn area(&self) -> io::Result<ratatui::layout::Rect> {
        Ok(self.terminal.size()?.into())
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        let drawn = self.terminal.draw(|frame| {
            paint(frame);
            match self.theme {
                Some(theme) => theme.apply(frame.buffer_mut()),
                None => theme::remove_colours(frame.buffer_mut()),
            }
        });
        drawn.map(drop)
    }

    /// Asks the terminal to put a text on the clipboard.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(
            io::stdout(),
            crossterm::clipboard::CopyToClipboard::to_clipboard_from(text)
        )
    }

    /// Stops the process until the shell continues it.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore();
            signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        }
        self.set_up()
    }
}

/// A terminal that does not tell is taken to be dark, as most are.
fn theme_of_terminal() -> Theme {
    let mut options = QueryOptions::default();
    options.timeout = QUERY_TIMEOUT;
    match terminal_colorsaurus::theme_mode(options) {
        Ok(ThemeMode::Light) => Theme::Light,
        Ok(ThemeMode::Dark) | Err(_) => Theme::Dark,
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        restore();
    }
}

/// Each mode is restored by itself and errors are ignored. The terminal may be gone, and Windows fails to disable
/// a mode that was never enabled.
fn restore() {
    if IS_SET_UP.swap(false, SeqCst) {
        let mut out = io::stdout();
        let _ = execute!(out, DisableMouseCapture);
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, LeaveAlternateScreen);
        let _ = execute!(out, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
