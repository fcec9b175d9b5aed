//! The words of one step, and how they fit into their pane.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::output::safe;
use crate::tui::panes::{Note, emphasised, theme};

/// In every text but the working, backticks mark emphasis.
#[derive(Debug, Default)]
pub struct Page {
    /// What the step teaches. It holds under every formula.
    pub idea: String,
    /// Calculations, each as `name = … = …`.
    pub working: Vec<String>,
    /// What the live numbers show, in a sentence that is built from them.
    pub finding: String,
    /// For the class.
    pub question: String,
    /// Hidden until a key asks for it.
    pub answer: String,
}

impl Page {
    /// The paragraphs for a pane. Where they would not fit, the part that matters least just now gives way: the
    /// idea once the answer is out, and the question until then.
    pub fn paragraphs(&self, inner: Rect, shows_answer: bool) -> Vec<Line<'static>> {
        let idea = paragraph(&self.idea);
        let width = usize::from(inner.width.saturating_sub(2));
        let working: Vec<Line<'static>> = (self.working.iter())
            .flat_map(|equation| broken(&safe(equation), width))
            .map(|line| Line::styled(line, theme::ACCENT))
            .collect();
        let finding = paragraph(&self.finding);
        let question = safe(&self.question).into_owned();
        let mut check = vec![Line::styled(question, theme::STRONG)];
        let mut layouts = Vec::new();
        if shows_answer {
            check.extend(paragraph(&self.answer));
            layouts.push(spaced(&[&idea, &working, &finding, &check]));
            layouts.push(spaced(&[&working, &finding, &check]));
            layouts.push(spaced(&[&working, &check]));
            layouts.push(check);
        } else {
            layouts.push(spaced(&[&idea, &working, &finding, &check]));
            layouts.push([&idea[..], &working, &finding, &[Line::default()], &check].concat());
            layouts.push(spaced(&[&idea, &working, &finding]));
            layouts.push([idea, working, finding].concat());
        }
        let fits = |lines: &Vec<Line<'static>>| !Note::new(lines.clone(), inner, None).overflows();
        // If nothing fits, the whole page scrolls.
        let chosen = layouts.iter().position(fits).unwrap_or(0);
        layouts.swap_remove(chosen)
    }
}

fn paragraph(text: &str) -> Vec<Line<'static>> {
    text.lines()
        .map(|line| emphasised(line, theme::KEY))
        .collect()
}

/// The parts that have anything in them, with a blank line between each two.
fn spaced(parts: &[&Vec<Line<'static>>]) -> Vec<Line<'static>> {
    let filled = parts.iter().filter(|part| !part.is_empty());
    let filled: Vec<Vec<Line<'static>>> = filled.map(|&part| part.clone()).collect();
    filled.join(&Line::default())
}

/// Breaks an equation that is too wide before an equals sign, and failing that before a plus.
fn broken(equation: &str, width: usize) -> Vec<String> {
    let mut sides = equation.split(" = ");
    let name = sides.next().unwrap_or_default();
    // Under a short name the equals signs line up. Under a long one that would leave no room.
    let indent = match name.width() {
        width @ ..=3 => " ".repeat(width + 1),
        _ => " ".repeat(2),
    };
    let mut lines = Vec::new();
    let mut line = name.to_owned();
    for side in sides {
        let mut side = format!("= {side}");
        if indent.len() + side.width() > width {
            side = side.replace(" + ", "\n+ ");
        }
        for piece in side.lines() {
            if line.width() + 1 + piece.width() <= width {
                line = format!("{line} {piece}");
            } else {
                lines.push(line);
                line = format!("{indent}{piece}");
            }
        }
    }
    lines.push(line);
    lines
}
