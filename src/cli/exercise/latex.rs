//! An exercise as a LaTeX document that needs no package.

use super::ExercisePage;
use crate::output::latex::escape;

/// The margins are narrowed by hand, so that a line of working fits on A4 and on US letter paper alike.
const PREAMBLE: &str = r"\documentclass[11pt]{article}
\setlength{\oddsidemargin}{0pt}
\setlength{\textwidth}{16cm}
\setlength{\topmargin}{-1.5cm}
\setlength{\textheight}{23cm}
\setlength{\parindent}{0pt}
\begin{document}
\raggedright";

pub fn lines(page: &ExercisePage) -> Vec<String> {
    let exercise = &page.exercise;
    let corpus = &exercise.model.corpus;
    let mut lines = vec![
        PREAMBLE.into(),
        format!(r"\section*{{{}}}", escape(&page.title)),
        r"\subsection*{The corpus}".into(),
        r"\begin{tabular}{ll}".into(),
    ];
    for doc in corpus.docs() {
        let name = escape(corpus.name(doc));
        lines.push(format!(r"{name} & {} \\", escape(corpus.text(doc))));
    }
    lines.push(r"\end{tabular}".into());
    lines.push(r"\subsection*{The formula}".into());
    lines.push(indented(&exercise.definitions));
    lines.push(escape(&exercise.symbols));
    lines.push(r"\subsection*{Questions}".into());
    lines.push(r"\begin{enumerate}".into());
    for question in &exercise.questions {
        lines.push(format!(r"\item {}", escape(&question.text)));
        if page.with_answers {
            lines.push(indented(&question.working));
            lines.push(format!(r"\textbf{{Answer:}} {}", escape(&question.answer)));
        } else {
            // Room to write in.
            lines.push(r"\vfill".into());
        }
    }
    lines.push(r"\end{enumerate}".into());
    lines.push(r"\end{document}".into());
    lines
}

/// Calculations under one another. One that is too long for a line goes on with a hanging indent.
fn indented(calculations: &[String]) -> String {
    let mut block =
        String::from(r"\begin{list}{}{\leftmargin=3em \itemindent=-2em \itemsep=0pt \parsep=1pt}");
    for calculation in calculations {
        block += &format!("\n\\item {}", unbroken(calculation));
    }
    block + "\n\\end{list}"
}

/// Where a line has several calculations, it may break only between them.
fn unbroken(line: &str) -> String {
    if !line.contains("; ") {
        return escape(line);
    }
    let boxes = line
        .split("; ")
        .map(|part| format!(r"\mbox{{{}}}", escape(part)));
    boxes.collect::<Vec<String>>().join("; ")
}
