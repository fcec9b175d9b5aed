//! An exercise as a LaTeX document that needs no package.

use super::ExercisePage;
use super::mathematics::typeset;
use crate::output::latex::escape;

/// The margins are narrowed by hand, so that a line of working fits on A4 and on US letter paper alike.
const PREAMBLE: &str = r"\documentclass[11pt]{article}
\setlength{\oddsidemargin}{0pt}
\setlength{\textwidth}{16cm}
\setlength{\topmargin}{-1.5cm}
\setlength{\textheight}{23cm}
\setlength{\parindent}{0pt}
\pagestyle{empty}
\begin{document}
\raggedright";

pub const BETWEEN_PAGES: &str = "\n\\clearpage\n";

pub fn document(pages: &str) -> String {
    format!("{PREAMBLE}\n{pages}\n\\end{{document}}")
}

pub fn lines(page: &ExercisePage) -> Vec<String> {
    let exercise = &page.exercise;
    let corpus = &exercise.model.corpus;
    let mut lines = vec![
        format!(r"\section*{{{}}}", escape(&page.title())),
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
    lines.push(typeset(&exercise.symbols));
    lines.push(r"\subsection*{Questions}".into());
    lines.push(r"\begin{enumerate}".into());
    for question in &exercise.questions {
        lines.push(format!(r"\item {}", typeset(&question.text)));
        if page.with_answers {
            lines.push(indented(&question.working));
            lines.push(format!(r"\textbf{{Answer:}} {}", typeset(&question.answer)));
        } else {
            // Room to write in.
            lines.push(r"\vfill".into());
        }
    }
    lines.push(r"\end{enumerate}".into());
    lines
}

/// Calculations under one another. One that is too long for a line goes on with a hanging indent.
fn indented(calculations: &[String]) -> String {
    let mut block =
        String::from(r"\begin{list}{}{\leftmargin=3em \itemindent=-2em \itemsep=0pt \parsep=3pt}");
    // Fractions keep their full size, and lines that have them keep apart.
    block += r"\everymath{\displaystyle}\lineskip=3pt \lineskiplimit=3pt";
    for calculation in calculations {
        block += &format!("\n\\item {}", unbroken(calculation));
    }
    block + "\n\\end{list}"
}

/// Where a line has several calculations, it may break only between them.
fn unbroken(line: &str) -> String {
    if !line.contains("; ") {
        return typeset(line);
    }
    let boxes = line
        .split("; ")
        .map(|part| format!(r"\mbox{{{}}}", typeset(part)));
    boxes.collect::<Vec<String>>().join("; ")
}
