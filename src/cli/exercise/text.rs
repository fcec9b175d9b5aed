//! An exercise as plain text.

use super::ExercisePage;

/// Narrow enough for a terminal, a mail or a printed page.
const WIDTH: usize = 78;

pub fn lines(page: &ExercisePage) -> Vec<String> {
    let exercise = &page.exercise;
    let corpus = &exercise.model.corpus;
    let mut lines = vec![page.title(), String::new(), "The corpus".into()];
    for doc in corpus.docs() {
        lines.extend(wrapped(
            &format!("  {}  ", corpus.name(doc)),
            corpus.text(doc),
            6,
        ));
    }
    lines.extend([String::new(), "The formula".into()]);
    for definition in &exercise.definitions {
        lines.extend(wrapped("  ", definition, 4));
    }
    lines.push(String::new());
    lines.extend(wrapped("", &exercise.symbols, 0));
    for (number, question) in (1..).zip(&exercise.questions) {
        lines.push(String::new());
        lines.extend(wrapped(&format!("{number}. "), &question.text, 3));
        if page.with_answers {
            lines.extend(question.working.iter().flat_map(|line| calculations(line)));
            lines.extend(wrapped("   Answer: ", &question.answer, 3));
        }
    }
    lines
}

pub fn between_pages() -> String {
    format!("\n\n{}\n\n", "-".repeat(WIDTH))
}

/// A line of working. If it is too long, each calculation in it goes on a line of its own.
fn calculations(line: &str) -> Vec<String> {
    const LEAD: &str = "     ";
    let whole = wrapped(LEAD, line, LEAD.len() + 2);
    let Some((subject, rest)) = line.split_once(": ").filter(|_| whole.len() > 1) else {
        return whole;
    };
    let mut lines = vec![format!("{LEAD}{subject}:")];
    for calculation in rest.split("; ") {
        lines.extend(wrapped(&format!("{LEAD}  "), calculation, LEAD.len() + 4));
    }
    lines
}

/// Breaks a text at its spaces. The first line begins with `lead`, and the others with `indent` spaces.
fn wrapped(lead: &str, text: &str, indent: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = lead.to_owned();
    for word in text.split(' ') {
        // The page has only our own words and signs, each of which is one column wide.
        if line.chars().count() + word.chars().count() > WIDTH {
            lines.push(line.trim_end().to_owned());
            line = " ".repeat(indent);
        }
        line.push_str(word);
        line.push(' ');
    }
    lines.push(line.trim_end().to_owned());
    lines
}
