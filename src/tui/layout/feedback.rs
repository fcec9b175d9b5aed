//! Relevance feedback in the explorer, which `+` and `-` change.

use super::Reply;
use crate::tui::state::Session;

/// How many documents a query is moved towards.
pub fn documents(session: &Session) -> usize {
    session.updater.requested.settings.feedback
}

/// Takes feedback from more or fewer documents.
pub fn change(session: &mut Session, steps: isize) -> Reply {
    let Some(changed) = documents(session).checked_add_signed(steps) else {
        return Reply::Refused(
            "Feedback is off. + moves a query towards its best documents.".into(),
        );
    };
    // The model does not depend on it, so cancelling a recount must not take it back.
    session.updater.requested.settings.feedback = changed;
    session.updater.built.spec.settings.feedback = changed;
    Reply::Taken
}
