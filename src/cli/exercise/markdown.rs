//! An exercise as Markdown. It has only our own words and signs, none of which Markdown takes for markup outside a
//! table's cell.

use super::ExercisePage;

pub fn lines(page: &ExercisePage) -> Vec<String> {
    let exercise = &page.exercise;
    let corpus = &exercise.model.corpus;
    let mut lines = vec![format!("# {}\n", page.title()), "## The corpus\n".into()];
    lines.push("| Document | Text |\n| --- | --- |".into());
    for doc in corpus.docs() {
        lines.push(format!("| {} | {} |", corpus.name(doc), corpus.text(doc)));
    }
    lines.push("\n## The formula\n".into());
    for definition in &exercise.definitions {
        lines.push(format!("- {definition}"));
    }
    lines.push(format!("\n{}\n\n## Questions", exercise.symbols));
    for (number, question) in (1..).zip(&exercise.questions) {
        lines.push(format!("\n{number}. {}", question.text));
        if page.with_answers {
            lines.push(String::new());
            lines.extend(question.working.iter().map(|line| format!("   - {line}")));
            lines.push(format!("\n   **Answer:** {}", question.answer));
        }
    }
    lines
}
