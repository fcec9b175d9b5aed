//! The one loop: waits on one channel, updates, and draws once.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::event::{self, Event, KeyEventKind, MouseEventKind};

use crate::analysis::Model;
use crate::base::Progress;
use crate::settings::Settings;
use crate::tui::app::{App, Effect};
use crate::tui::input::{Action, keys};
use crate::tui::panes::theme::Theme;
use crate::tui::runtime::loading;
use crate::tui::runtime::terminal::Display;
use crate::tui::state::Tab;

/// How long a frame waits for the jobs that a key began, so that quick ones never flicker.
const GRACE: Duration = Duration::from_millis(2);
/// How often progress is drawn. With no job running, nothing wakes the loop.
const TICK: Duration = Duration::from_millis(80);

/// More keys than this in the queue are a stray paste and no typing, so Ctrl-C does not wait for them.
const MOST_TYPED_AHEAD: usize = 500;

/// How the explorer starts.
pub struct Launch {
    /// On the lesson, and not on Browse.
    pub lesson: bool,
    /// With the mouse captured.
    pub mouse: bool,
    /// Without one, the terminal's background decides.
    pub theme: Option<Theme>,
}

enum Message {
    Input(Event),
    JobDone,
    Loaded(Box<Result<Model>>),
    #[cfg(unix)]
    Signal(i32),
    HungUp,
}

/// Why the loop ended, if it was no error.
enum End {
    Quit,
    #[cfg(unix)]
    Killed(i32),
}

/// Runs the explorer until the user quits.
pub fn run(settings: Settings, launch: Launch) -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "the explorer needs a terminal; in a pipe or a script use a command, such as tfidf terms (see tfidf --help)"
    );
    ensure!(
        !(settings.corpus.reads_stdin() && io::stdin().is_terminal()),
        "- reads the corpus from a pipe, and nothing is piped in"
    );
    let (sender, receiver) = mpsc::channel();
    #[cfg(unix)]
    forward_signals(sender.clone())?;
    let display = Display::open(launch.mouse, launch.theme)?;
    forward_input(sender.clone());
    let mut parting_note = None;
    let end = Loop {
        display,
        sender,
        receiver,
        inputs: VecDeque::new(),
        loaded: None,
        end: None,
    }
    .run(settings, &launch, &mut parting_note)?;
    // The loop has given the terminal back, so this stays on the normal screen.
    if let Some(note) = parting_note {
        let _ = writeln!(io::stderr(), "{note}");
    }
    match end {
        End::Quit => Ok(()),
        // The terminal is restored by now, and the shell should still learn what ended the process.
        #[cfg(unix)]
        End::Killed(signal) => Ok(signal_hook::low_level::emulate_default_handler(signal)?),
    }
}

/// Runs work on a thread of its own, and sends the message that it returns.
fn in_background(
    sender: Sender<Message>,
    work: impl FnOnce() -> Message + Send + 'static,
) -> io::Result<()> {
    let run = move || {
        // Frames come before jobs. On Linux this affects one thread, and the pools that it starts.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(10);
        sender.send(work()).ok()
    };
    thread::Builder::new().spawn(run).map(drop)
}

fn action_of(event: &Event) -> Option<Action> {
    event.as_key_event().and_then(keys::action)
}

/// Events that mean nothing here, and would each cost a frame.
fn is_ignored(event: &Event) -> bool {
    use MouseEventKind::{Drag, Moved, Up};
    match event {
        Event::Key(key) => key.kind == KeyEventKind::Release,
        Event::Mouse(mouse) => matches!(mouse.kind, Moved | Drag(_) | Up(_)),
        _ => false,
    }
}

/// Never joined: after a hang-up crossterm's reader may not return.
fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if !is_ignored(&event) && sender.send(Message::Input(event)).is_err() {
                return;
            }
        }
        let _ = sender.send(Message::HungUp);
    });
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            if sender.send(Message::Signal(signal)).is_err() {
                return;
            }
        }
    });
    Ok(())
}

struct Loop {
    display: Display,
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    /// Received and not yet handled. Keys typed during the load wait here.
    inputs: VecDeque<Event>,
    loaded: Option<Result<Model>>,
    end: Option<End>,
}

impl Loop {
    fn run(
        mut self,
        settings: Settings,
        launch: &Launch,
        parting_note: &mut Option<String>,
    ) -> Result<End> {
        if let Some(model) = self.load(&settings)? {
            let tab = if launch.lesson {
                Tab::Learn
            } else {
                Tab::Browse
            };
            let is_newcomer = !launch.lesson && settings.corpus.paths.is_empty();
            let mut app = App::new(settings, model, tab);
            if is_newcomer {
                app.welcome();
            }
            let first_command = app.command();
            self.explore(&mut app)?;
            *parting_note = app.parting_note(&first_command);
            // Quitting should not wait for a large corpus to be freed.
            std::mem::forget(app);
        }
        Ok(self.end.unwrap_or(End::Quit))
    }

    /// Shows progress until the model is there. Returns none if the user gives up first.
    fn load(&mut self, settings: &Settings) -> Result<Option<Model>> {
        let progress = Arc::new(Progress::default());
        let job_progress = progress.clone();
        let settings = settings.clone();
        in_background(self.sender.clone(), move || {
            Message::Loaded(Box::new(
                settings.load(&job_progress).map(Model::with_postings),
            ))
        })?;
        while self.end.is_none() {
            self.receive(Some(TICK))?;
            if let Some(model) = self.loaded.take().transpose()? {
                model.ensure_terms()?;
                return Ok(Some(model));
            }
            match self.inputs.back().and_then(action_of) {
                Some(Action::Quit | Action::QuitAtOnce) => break,
                Some(Action::Suspend) => {
                    self.inputs.pop_back();
                    self.display.suspend()?;
                }
                _ => self.display.draw(|frame| loading::draw(frame, &progress))?,
            }
        }
        Ok(None)
    }

    fn explore(&mut self, app: &mut App) -> Result<()> {
        let mut previous = None;
        while self.end.is_none() {
            if previous.is_some() && self.inputs.front() == previous.as_ref() {
                // A held key starts no jobs until it has reached its last position.
                app.arrange(self.display.area()?);
            } else {
                self.settle(app)?;
            }
            previous = self.next_input(app.is_typing());
            let Some(input) = &previous else {
                self.display.draw(|frame| app.draw(frame))?;
                self.receive(app.is_busy().then_some(TICK))?;
                continue;
            };
            match app.handle(input) {
                Some(Effect::Quit) => return self.finish_writing(app),
                Some(Effect::Suspend) => self.display.suspend()?,
                Some(Effect::Copy(text)) => self.display.copy(&text)?,
                None => {}
            }
            // A signal must not wait behind the keys that are still queued.
            self.receive(Some(Duration::ZERO))?;
        }
        Ok(())
    }

    /// A terminal without bracketed paste sends a paste as keys. In a prompt, a run of those is made one paste.
    fn next_input(&mut self, is_typing: bool) -> Option<Event> {
        let typed = self.inputs.iter().take_while(|_| is_typing);
        let text: String = typed.map_while(keys::typed_character).collect();
        if text.is_empty() {
            return self.inputs.pop_front();
        }
        self.inputs.drain(..text.chars().count());
        Some(Event::Paste(text))
    }

    fn queue(&mut self, input: Event) {
        if self.inputs.len() > MOST_TYPED_AHEAD && action_of(&input) == Some(Action::QuitAtOnce) {
            self.inputs.clear();
        }
        self.inputs.push_back(input);
    }

    /// Waits for a file that is being written, unless the user insists.
    fn finish_writing(&mut self, app: &mut App) -> Result<()> {
        self.inputs.clear();
        while self.end.is_none() {
            self.settle(app)?;
            let insists = self.inputs.back().and_then(action_of) == Some(Action::QuitAtOnce);
            if insists || !app.is_writing() {
                break;
            }
            self.display.draw(|frame| app.draw(frame))?;
            self.receive(Some(TICK))?;
        }
        Ok(())
    }

    /// Arranges the screen, starts its jobs, and gives them a moment to finish.
    fn settle(&mut self, app: &mut App) -> Result<()> {
        let deadline = Instant::now() + GRACE;
        let mut started = false;
        loop {
            app.arrange(self.display.area()?);
            for job in app.take_jobs() {
                in_background(self.sender.clone(), move || {
                    job();
                    Message::JobDone
                })?;
                started = true;
            }
            match deadline.checked_duration_since(Instant::now()) {
                Some(left) if started && app.is_busy() => self.receive(Some(left))?,
                _ => return Ok(()),
            }
        }
    }

    /// Waits for a message, and takes all that have come.
    fn receive(&mut self, timeout: Option<Duration>) -> io::Result<()> {
        let mut next = match timeout {
            Some(timeout) => self.receiver.recv_timeout(timeout).ok(),
            None => self.receiver.recv().ok(),
        };
        while let Some(message) = next {
            match message {
                Message::Input(event) => self.queue(event),
                Message::JobDone => {}
                Message::Loaded(model) => self.loaded = Some(*model),
                #[cfg(unix)]
                Message::Signal(signal_hook::consts::SIGTSTP) => self.display.suspend()?,
                #[cfg(unix)]
                Message::Signal(signal_hook::consts::SIGCONT) => self.display.set_up()?,
                #[cfg(unix)]
                Message::Signal(signal) => self.end = Some(End::Killed(signal)),
                Message::HungUp => self.end = Some(End::Quit),
            }
            next = self.receiver.try_recv().ok();
        }
        Ok(())
    }
}
