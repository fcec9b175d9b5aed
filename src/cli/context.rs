//! The context of a command: its model, its settings and the destination of its answer.

use std::io::Write;

use anyhow::Result;

use super::Request;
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
    pub request: &'a Request,
    pub progress: &'a Progress,
    pub shown: ShownColumns,
    pub destination: Destination<'a>,
}

impl<'a> Context<'a> {
    pub fn new(
        model: &'a Model,
        settings: &'a Settings,
        request: &'a Request,
        progress: &'a Progress,
        destination: Destination<'a>,
    ) -> Self {
        Self {
            model,
            settings,
            request,
            progress,
            shown: ShownColumns::default(),
            destination,
        }
    }

    /// Gives an answer as the result.
    pub fn print<R: Send + Sync + 'static>(&mut self, mut answer: Answer<R>) -> Result<()> {
        let rows = answer.rows.clone();
        let summary = answer.summary.take();
        answer.remarks.extend(answer.why_empty.take());
        self.stream(answer, |writer| {
            Ok(writer.extend(rows.len(), |index| [&rows[index]])?)
        })?;
        if let Some(summary) = summary {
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

    /// Gives the rows that `write` finds bit by bit, under an answer's columns. Its remarks follow the rows, which
    /// would otherwise scroll them away.
    pub fn stream<R: Send + Sync + 'static>(
        &mut self,
        answer: Answer<R>,
        write: impl FnOnce(&mut AnswerWriter<'_, R>) -> Result<()>,
    ) -> Result<()> {
        let is_for_reading =
            matches!(self.destination, Destination::Console(_, format) if format.is_aligned());
        let answer = self.shown.add_to(answer, is_for_reading)?;
        let mut stdout;
        let mut writer = match &mut self.destination {
            Destination::Console(console, format) => {
                stdout = console.stdout();
                AnswerWriter::to_text(&answer, &mut stdout, *format)
            }
            Destination::Frame(frame) => AnswerWriter::to_frame(&answer, frame),
        };
        let outcome = write(&mut writer).and_then(move |()| Ok(writer.finish()?));
        if let Ok(guarded) = &outcome {
            self.remark(guarded.remark());
        }
        // Whoever cuts the rows short with `head` still needs the caveats.
        self.remark(&answer.remarks);
        outcome?;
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
        let svg = figure.to_svg_titled(self.request.title.as_deref());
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
