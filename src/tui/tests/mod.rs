//! Key scripts against the whole explorer. Jobs run inline, so nothing sleeps.

mod answers;
mod apply;
mod behaviour;
mod colours;
mod columns;
mod export;
mod judged;
mod keys;
mod layout;
mod lesson;
mod load_notes;
mod manual;
mod map;
mod palette;
mod queries;
mod screens;
mod shake;
mod themes;
mod token_options;

use std::sync::Arc;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use crate::base::Progress;
use crate::corpus::{Corpus, Embedded};
use crate::settings::Settings;
use crate::tui::app::{App, Effect};
use crate::tui::state::Tab;
use crate::weighting::{Idf, Preset, Tf};

const SMALL: Size = Size::new(80, 24);
const WIDE: Size = Size::new(160, 45);

struct Explorer {
    app: App,
    size: Size,
    effects: Vec<Effect>,
}

impl Explorer {
    fn open(settings: Settings, tab: Tab, size: Size) -> Self {
        let model = settings.load(&Progress::default()).unwrap();
        Self {
            app: App::new(settings, model, tab),
            size,
            effects: Vec::new(),
        }
    }

    fn sample(size: Size) -> Self {
        Self::open(Settings::default(), Tab::Browse, size)
    }

    fn lesson(size: Size) -> Self {
        let mut settings = Settings::default();
        (settings.corpus.embedded, settings.formula.preset) =
            (Embedded::Lesson, Some(Preset::Textbook));
        Self::open(settings, Tab::Learn, size)
    }

    /// These texts under count × ln(N/df).
    fn on(texts: &[impl AsRef<str>]) -> Self {
        let mut settings = Settings::default();
        (settings.formula.tf, settings.formula.idf) = (Some(Tf::Count), Some(Idf::Plain));
        let model = settings
            .recount(
                Arc::new(Corpus::of(texts)),
                settings.formula.resolve(),
                &Progress::default(),
            )
            .unwrap();
        Self {
            app: App::new(settings, model, Tab::Browse),
            size: SMALL,
            effects: Vec::new(),
        }
    }

    fn arrange(&mut self) {
        self.app.arrange(self.size.into());
    }

    fn settle(&mut self) {
        for _ in 0..50 {
            self.arrange();
            let jobs = self.app.take_jobs();
            if jobs.is_empty() && !self.app.is_busy() {
                return;
            }
            for job in jobs {
                job();
            }
        }
        panic!("the jobs never end");
    }

    fn send(&mut self, event: &Event) {
        self.settle();
        self.effects.extend(self.app.handle(event));
    }

    fn press(&mut self, script: &str) -> &mut Self {
        for pressed in script.chars() {
            self.send(&key(pressed));
        }
        self
    }

    fn buffer(&self) -> Buffer {
        let mut terminal =
            Terminal::new(TestBackend::new(self.size.width, self.size.height)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap();
        terminal.backend().buffer().clone()
    }

    fn draw(&self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(usize::from(self.size.width).max(1));
        rows.map(|row| {
            row.iter()
                .map(|cell| cell.symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        })
        .collect()
    }

    fn screen(&mut self) -> String {
        self.settle();
        self.draw()
    }

    /// Some line has these whole words in this order.
    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        let has_words = |line: &str| {
            words
                .split(' ')
                .try_fold(line, |rest, word| after_word(rest, word))
                .is_some()
        };
        assert!(
            screen.lines().any(has_words),
            "no line has: {words}\n{screen}"
        );
        self
    }
}

/// What follows the first place where a word stands by itself. Neither `0.5` nor `51` has the word `5`.
fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let is_joined = |edge: Option<char>, mut beyond: Box<dyn Iterator<Item = char> + 'a>| match (
        edge,
        beyond.next(),
    ) {
        (Some('0'..='9'), Some('.' | ',')) => beyond.next().is_some_and(|c| c.is_ascii_digit()),
        (Some(edge), Some(next)) => edge.is_alphanumeric() && next.is_alphanumeric(),
        _ => false,
    };
    for (start, _) in line.match_indices(word) {
        let after = &line[start + word.len()..];
        if !is_joined(word.chars().next(), Box::new(line[..start].chars().rev()))
            && !is_joined(word.chars().last(), Box::new(after.chars()))
        {
            return Some(after);
        }
    }
    None
}

#[test]
fn only_whole_words_are_found() {
    assert_eq!(after_word("0.5 51 5.2 │5 c", "5"), Some(" c"));
    assert_eq!(after_word("cosine music", "c"), None);
}

/// In a script, `⏎ ⇥ ⌫ ⎋` and the arrows stand for their keys.
fn key(pressed: char) -> Event {
    let code = match pressed {
        '⏎' => KeyCode::Enter,
        '⇥' => KeyCode::Tab,
        '⌫' => KeyCode::Backspace,
        '⎋' => KeyCode::Esc,
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '⇟' => KeyCode::PageDown,
        '⇞' => KeyCode::PageUp,
        _ => KeyCode::Char(pressed),
    };
    Event::Key(KeyEvent::from(code))
}

fn mouse(kind: MouseEventKind, column: u16, row: u16) -> Event {
    Event::Mouse(MouseEvent {
        kind,
        column,
        row,
        modifiers: KeyModifiers::NONE,
    })
}

/// Exports the focused table to a file with this name, and reads it back.
fn exported(explorer: &mut Explorer, name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    explorer
        .press(&format!("x{}⏎", path.display()))
        .shows("Wrote");
    std::fs::read_to_string(path).unwrap()
}

const PETS: [&str; 5] = [
    "cat cat cat dog",
    "cat cat dog",
    "cat",
    "cat dog fish cat dog fish cat dog fish cat dog fish",
    "owl",
];
