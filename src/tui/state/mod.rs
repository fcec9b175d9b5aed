//! The state that all screens share: the model, the selection and the jobs.

mod document_filter;
mod document_list;
mod document_order;
mod jobs;
mod model_updater;
mod session;

pub use document_list::DocumentList;
pub use jobs::{Job, JobResult, Jobs, State, fingerprint, on_own_thread_pool};
pub use model_updater::{BuiltModel, ModelUpdater, UpdateOutcome};
pub use session::{Session, Tab};
