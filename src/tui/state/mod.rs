//! The state that all screens share: the model, the selection and the jobs.

mod document_filter;
pub mod document_list;
pub mod document_order;
pub mod jobs;
pub mod model_updater;
pub mod session;
