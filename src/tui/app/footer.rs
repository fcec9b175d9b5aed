//! The last line of every screen: hints for keys, a notice or a prompt.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::label::{self, Label};
use crate::tui::input::{Action, Command, Hint, Prompt};
use crate::tui::panes::{Note, clipped, emphasised, put, tail, theme};

/// A longer notice would hide too much of the screen.
const MOST_NOTICE_ROWS: u16 = 4;

/// As many hints as fit, and always those for the palette, for help and for leaving.
pub fn labels(area: Rect, hints: &[Hint], leave: Action) -> Vec<Label> {
    // There is a space before the key, and one on each side of the word.
    let width = |hint: &Hint| hint.key.width() + hint.word.width() + 3;
    let closing = [Action::Palette, Action::Help, leave].map(Action::hint);
    // The last space may fall off the edge.
    let mut room = (usize::from(area.width) + 1).saturating_sub(closing.iter().map(width).sum());
    let mut shown = Vec::new();
    for hint in hints {
        if width(hint) <= room {
            room -= width(hint);
            shown.push(hint);
        }
    }
    shown.extend(&closing);
    let button = |hint: &Hint| {
        let key = Span::styled(format!(" {}", hint.key), theme::KEY);
        Label::button(
            vec![key, format!(" {} ", hint.word).into()],
            Command::Act(hint.action),
        )
    };
    label::placed(shown.into_iter().map(button).collect(), area, 0)
}

/// The line above the footer that a newcomer sees until the first key.
pub fn draw_welcome(buffer: &mut Buffer, area: Rect) {
    let text = " This explores TF-IDF on sample texts. `:` finds anything, and `7` is a lesson.";
    emphasised(text, theme::SELECTED)
        .style(theme::MARKED)
        .render(area, buffer);
}

/// A notice takes the footer's row, and the rows above it if it is long.
pub fn draw_notice(buffer: &mut Buffer, footer: Rect, text: &str) {
    let note = Note::message(text, footer);
    let height = note.height().min(MOST_NOTICE_ROWS).min(footer.bottom());
    let area = Rect {
        y: footer.bottom() - height,
        height,
        ..footer
    };
    Clear.render(area, buffer);
    note.draw(area, buffer);
    buffer.set_style(area, theme::MARKED);
}

/// The label, and as much of the text around the cursor as fits.
pub fn draw_prompt(frame: &mut Frame<'_>, area: Rect, prompt: &Prompt) {
    let width = usize::from(area.width);
    let label_room = if prompt.takes_text() {
        width * 3 / 4
    } else {
        width.saturating_sub(2)
    };
    let label = format!(" {} ", clipped(&prompt.label, label_room));
    let room = width.saturating_sub(label.width() + 1);
    let (before, after) = prompt.text().split_at(prompt.cursor_offset());
    let before = tail(before, room);
    let shown = format!("{before}{}", clipped(after, room));
    let style = if prompt.suggested {
        theme::SELECTED
    } else {
        theme::PLAIN
    };
    put(frame.buffer_mut(), area, (0, 0), &label, theme::KEY);
    put(frame.buffer_mut(), area, (label.width(), 0), &shown, style);
    let cursor = (label.width() + before.width()).min(width.saturating_sub(1));
    frame.set_cursor_position((area.x + cursor as u16, area.y));
}
