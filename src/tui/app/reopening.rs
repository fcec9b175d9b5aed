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
        let spec = &self.session.updater.requested;
        let has_chosen_groups = spec.chosen_grouping().is_some();
        if command == first_command && !has_chosen_groups {
            return None;
        }
        let mut left_out = Vec::new();
        if spec
            .edits
            .iter()
            .any(|edit| !matches!(edit, Edit::DropTerm(_)))
        {
            left_out.push("the what-ifs");
        }
        if has_chosen_groups {
            left_out.push("the group from the map");
        }
        let exception = if left_out.is_empty() {
            String::new()
        } else {
            format!(" (no flag can give {})", left_out.join(" or "))
        };
        Some(format!(
            "To come back with these settings{exception}:\n{command}"
        ))
    }
}
