//! The context of a command: its model, its settings and the destination of its answer.

use std::io::Write;

use anyhow::Result;

use super::console::Console;
use crate::analysis::Model;
use crate::answers::Answer;
use crate::base::{DocId, Progress};
use crate::output::svg::Figure;
use crate::output::{AnswerWriter, Format, Frame, ShownColumns};
use crate::settings::Settings;

/// Where a command's rows, remarks and summary go.
pub enum Destination<'a> {
    /// The rows to stdout in this format, and the rest to stderr.
    Console(&'a Console, Format),
    /// Everything to a program that asked for it.
    Frame(&'a mut Frame),
}

/// The loaded model, and the place where the answer goes.
pub struct Context<'a> {
    /// With `--new`, its documents are the new ones, and its `reference` is the corpus.
    pub model: &'a Model,
    pub settings: &'a Settings,
    pub progress: &'a Progress,
    /// Whether `--format svg` asks for a figure in place of rows.
    pub wants_figure: bool,
    /// What `--title` calls that figure.
    pub title: Option<&'a str>,
    /// What `--show` asks for, if it is given.
    pub shown: Option<&'a ShownColumns<'a>>,
    pub destination: Destination<'a>,
}

impl Context<'_> {
    /// Gives an answer as the result. The remarks follow the rows, which would otherwise scroll them away.
    pub fn print<R: Send + Sync + 'static>(&mut self, answer: Answer<R>) -> Result<()> {
        let rows = &answer.rows;
        let outcome = self.stream(&answer, |writer| {
            Ok(writer.extend(rows.len(), |index| [&rows[index]])?)
        });
        // Whoever cuts the rows short with `head` still needs the caveats.
        self.remark(answer.remarks.iter().chain(&answer.why_empty));
        outcome?;
        if let Some(summary) = answer.summary {
            self.conclude(summary);
        }
        Ok(())
    }

    /// Says what the result comes to, which unlike a remark is no caveat.
    pub fn conclude(&mut self, summary: String) {
        match &mut self.destination {
            Destination::Frame(frame) => frame.summary = Some(summary),
            Destination::Console(console, _) => console.note(&summary),
        }
    }

    /// Gives the rows that `write` finds bit by bit, under an answer's columns.
    pub fn stream<R: Send + Sync + 'static>(
        &mut self,
        answer: &Answer<R>,
        write: impl FnOnce(&mut AnswerWriter<'_, R>) -> Result<()>,
    ) -> Result<()> {
        let mut stdout;
        let mut writer = match &mut self.destination {
            Destination::Console(console, format) => {
                stdout = console.stdout();
                AnswerWriter::to_text(answer, &mut stdout, *format, self.shown)
            }
            Destination::Frame(frame) => AnswerWriter::to_frame(answer, frame, self.shown),
        };
        write(&mut writer)?;
        let guarded = writer.finish()?;
        self.remark(guarded.remark());
        Ok(())
    }

    /// Says things that belong to no answer's rows.
    pub fn remark(&mut self, remarks: impl IntoIterator<Item: AsRef<str>>) {
        for remark in remarks {
            match &mut self.destination {
                Destination::Console(console, _) => console.note(remark.as_ref()),
                Destination::Frame(frame) => frame.remarks.push(remark.as_ref().to_owned()),
            }
        }
    }

    /// Gives a figure as the result.
    pub fn draw(&mut self, figure: &Figure) -> Result<()> {
        let svg = figure.to_svg_titled(self.title);
        match &mut self.destination {
            Destination::Console(console, _) => {
                let mut stdout = console.stdout();
                stdout.write_all(svg.as_bytes())?;
                stdout.flush()?;
            }
            Destination::Frame(frame) => frame.figure = Some(svg),
        }
        Ok(())
    }

    /// The document that `--doc` names, or else all of them.
    pub fn chosen_docs(&self, doc: Option<&str>) -> Result<Vec<DocId>> {
        let corpus = &self.model.corpus;
        match doc {
            Some(name) => Ok(vec![corpus.find(name)?]),
            None => Ok(corpus.docs().collect()),
        }
    }
}
