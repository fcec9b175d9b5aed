//! The steps of `x` and `y`: choosing the table, naming the file, and writing it in a job.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::table_export::TableExport;
use super::{App, Effect, figure_export};
use crate::analysis::Model;
use crate::analysis::weights::stop_list::DroppedWords;
use crate::base::Progress;
use crate::corpus::Corpus;
use crate::output::svg::Figure;
use crate::output::{NewFile, is_taken};
use crate::tui::input::{Confirmation, FileKind, Prompt, Purpose};
use crate::tui::layout::sentence;
use crate::tui::panes::clipped;
use crate::tui::state::{State, on_own_thread_pool};

/// A file that is being written.
pub struct Export {
    path: PathBuf,
    overwrite: bool,
    content: FileContent,
}

enum FileContent {
    Table(Box<TableExport>),
    Figure(Figure),
    StopList(DroppedWords, Box<Model>),
    /// A typed corpus, with the key that tells it from any later one, which is unsaved again.
    Texts {
        corpus: Arc<Corpus>,
        edits_key: u64,
    },
}

impl Export {
    /// Returns what there is to say about the file, if anything.
    fn write(&self, progress: &Progress) -> Result<Option<String>> {
        let mut remark = None;
        let file = NewFile::write(&self.path, |out| {
            match &self.content {
                FileContent::Table(table) => {
                    let format = TableExport::format(&self.path)?;
                    remark = table.write(out, format, progress)?.remark();
                }
                FileContent::Figure(figure) => write!(out, "{}", figure.to_svg())?,
                FileContent::StopList(words, model) => {
                    write!(out, "{}", words.stop_list(model, progress)?)?
                }
                FileContent::Texts { corpus, .. } => {
                    for doc in corpus.docs() {
                        // A text that has been said twice over has a blank line in its middle.
                        let lines = corpus.text(doc).lines().filter(|line| !line.is_empty());
                        writeln!(out, "{}", Vec::from_iter(lines).join(" "))?;
                    }
                }
            }
            Ok(())
        })?;
        progress.check()?;
        file.publish(self.overwrite)?;
        Ok(remark)
    }
}

impl App {
    /// Whether quitting now would lose a file that the user asked for.
    pub fn is_writing(&self) -> bool {
        self.export.is_some()
    }

    /// The focused table, or else the one that the screen offers, or else its first.
    fn table_to_export(&self) -> Result<TableExport> {
        let panes = &self.top().panes;
        let model = self.session.model();
        if let Some(pane) = panes.focused().filter(|pane| pane.is_table()) {
            TableExport::of_pane(pane, model)
        } else if let Some(table) = &panes.offered_table {
            Ok(TableExport::of_table(table.clone(), model))
        } else if let Some(pane) = panes.iter().find(|pane| pane.is_table()) {
            TableExport::of_pane(pane, model)
        } else {
            bail!("there is no table here")
        }
    }

    pub(super) fn ask_for_export_name(&mut self) {
        if self.is_writing() {
            return self.say("A file is still being written.");
        }
        let checked = match self.table_to_export() {
            Ok(table) => table.within_limit().map(drop),
            // The table will probably be there by the time that its file has a name.
            Err(_) if self.is_busy() => Ok(()),
            Err(_) if self.figure_to_export().is_ok() => Ok(()),
            Err(error) => Err(error),
        };
        if let Err(error) = checked {
            return self.say(sentence(&error.to_string()));
        }
        let label = "Export to (.md .csv .json .tex .svg):";
        let prompt = Prompt::new(label, "tfidf.md", Purpose::Export(FileKind::Table));
        self.prompt = Some(prompt.suggesting());
    }

    /// Takes the name that the user has typed.
    pub(super) fn export_to(&mut self, name: &str, kind: FileKind) {
        let path = with_home_expanded(name);
        if let Err(error) = self.check_destination(&path, kind) {
            self.say_nothing_was_written(&error.to_string());
        } else if is_taken(&path) {
            let question = format!("{} exists. Overwrite it?", clipped(name, 48));
            let confirmation = Confirmation::Overwrite(path, kind);
            self.prompt = Some(Prompt::confirm(&question, confirmation));
        } else {
            self.start_export(path, kind, false);
        }
    }

    fn check_destination(&self, path: &Path, kind: FileKind) -> Result<()> {
        if kind == FileKind::Table && !figure_export::is_figure(path) {
            TableExport::format(path)?;
        }
        let updater = &self.session.updater;
        let settings = &updater.requested.settings;
        settings.ensure_not_input(path, Some(&updater.built.read))
    }

    fn figure_to_export(&self) -> Result<Figure> {
        figure_export::of_screen(&self.top().panes, self.session.model())
    }

    fn file_content(&self, path: &Path, kind: FileKind) -> Result<FileContent> {
        Ok(match kind {
            FileKind::Table if figure_export::is_figure(path) => {
                FileContent::Figure(self.figure_to_export()?)
            }
            FileKind::Table => {
                FileContent::Table(Box::new(self.table_to_export()?.within_limit()?))
            }
            FileKind::StopList => FileContent::StopList(
                self.dropped_words()?,
                Box::new(self.session.model().clone()),
            ),
            FileKind::Texts => {
                self.ensure_counted()?;
                FileContent::Texts {
                    corpus: self.session.model().corpus.clone(),
                    edits_key: self.session.updater.edits_key(),
                }
            }
        })
    }

    pub(super) fn ensure_counted(&self) -> Result<()> {
        ensure!(
            !self.session.updater.is_updating(),
            "the corpus is still being counted; try again in a moment"
        );
        Ok(())
    }

    pub(super) fn start_export(&mut self, path: PathBuf, kind: FileKind, overwrite: bool) {
        match self.file_content(&path, kind) {
            Ok(content) => {
                self.export_count += 1;
                self.export = Some(Arc::new(Export {
                    path,
                    overwrite,
                    content,
                }));
            }
            Err(error) => self.say_nothing_was_written(&error.to_string()),
        }
    }

    /// Keeps the export's job going, and says when it has ended.
    pub(super) fn update_export(&mut self) {
        let Some(export) = self.export.clone() else {
            return;
        };
        let job = export.clone();
        let answer = (self.session_jobs).ask("export", self.export_count, move |progress| {
            on_own_thread_pool(|| job.write(progress))
        });
        match answer.state {
            State::Working(_) | State::Paused => return,
            State::Fresh => {
                if let FileContent::Texts { edits_key, .. } = export.content {
                    self.session.updater.saved_edits = Some(edits_key);
                }
                let wrote = format!("Wrote {}.", export.path.display());
                self.say(match answer.value.as_deref() {
                    Some(Some(remark)) => format!("{wrote} {remark}"),
                    _ => wrote,
                });
            }
            State::Failed(cause) => self.say_nothing_was_written(&cause),
        }
        self.export = None;
    }

    /// The job stops once nobody asks for it, and a file appears only when it is whole.
    pub(super) fn cancel_export(&mut self) {
        self.export = None;
        self.say("The export was cancelled.");
    }

    fn say_nothing_was_written(&mut self, cause: &str) {
        // Not made a sentence, because the cause may start with a file's name.
        self.say(format!("Nothing was written: {cause}."));
    }

    pub(super) fn copy(&mut self) -> Option<Effect> {
        match self.table_to_export().and_then(|table| table.cursor_row()) {
            Ok(row) => {
                self.say(format!("Copied: {}", clipped(&row, 60)));
                Some(Effect::Copy(row))
            }
            Err(error) => {
                self.say(format!("Nothing was copied: {error}."));
                None
            }
        }
    }
}

/// No shell has seen the name, so `~/` is still in it.
fn with_home_expanded(name: &str) -> PathBuf {
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    }
}
