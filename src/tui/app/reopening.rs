//! The command that opens the corpus again as the user has left it.

use super::App;
use crate::corpus::Edit;

impl App {
    /// The command for the settings as they are now.
    pub fn command(&self) -> String {
        let spec = &self.session.updater.requested;
        let mut settings = spec.settings_with_dropped_terms();
        settings.formula = settings.formula.adjusted_to(spec.formula);
        settings.explorer_command()
    }

    /// What to print after quitting, if the settings are no longer those of `first_command`.
    pub fn parting_note(&self, first_command: &str) -> Option<String> {
        let command = self.command();
        if command == first_command {
            return None;
        }
        let spec = &self.session.updater.requested;
        let has_text_edits = spec
            .edits
            .iter()
            .any(|edit| !matches!(edit, Edit::DropTerm(_)));
        let exception = if has_text_edits {
            " (but without the what-ifs, which no flag can give)"
        } else {
            ""
        };
        Some(format!(
            "To come back with these settings{exception}:\n{command}"
        ))
    }
}
