//! The command that opens the corpus again as the user has left it.

use super::App;
use crate::corpus::Edit;
use crate::settings::Settings;

impl App {
    /// The command for the settings as they are now.
    pub fn command(&self) -> String {
        self.current_settings().explorer_command()
    }

    fn current_settings(&self) -> Settings {
        let spec = &self.session.updater.requested;
        let mut settings = spec.settings_with_dropped_terms();
        settings.formula = settings.formula.adjusted_to(spec.formula);
        settings
    }

    /// What to print after quitting, if the settings are no longer those of `first_command`.
    pub fn parting_note(&self, first_command: &str) -> Option<String> {
        let spec = &self.session.updater.requested;
        let has_chosen_groups = spec.chosen_grouping().is_some();
        if self.command() == first_command && !has_chosen_groups {
            return None;
        }
        let mut left_out = Vec::new();
        let is_what_if = |edit: &Edit| !matches!(edit, Edit::DropTerm(_));
        if spec.edits.iter().any(is_what_if) {
            left_out.push("the what-ifs");
        }
        if has_chosen_groups {
            left_out.push("a group made from a region or a topic");
        }
        let exception = if left_out.is_empty() {
            String::new()
        } else {
            format!(" (no flag can give {})", left_out.join(" or "))
        };
        // Without these flags, the line works after the name of any command too.
        let mut settings = self.current_settings();
        let special_flags = settings.take_special_flags();
        let command = settings.explorer_command();
        let mut note = format!("To come back with these settings{exception}:\n{command}");
        if !special_flags.is_empty() {
            note += &format!(
                "\nFor the explorer and the commands that take them, add: {special_flags}"
            );
        }
        Some(note)
    }
}
