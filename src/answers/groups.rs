//! Sets of documents, each with the terms that set it apart.

use std::sync::Arc;

use super::Answer;
use crate::analysis::Model;
use crate::analysis::groups::distinctive::Profile;
use crate::base::Value;

#[derive(Clone)]
pub struct Row {
    pub name: String,
    pub profile: Arc<Profile>,
}

impl Row {
    pub fn new(name: impl Into<String>, profile: Profile) -> Self {
        Self {
            name: name.into(),
            profile: Arc::new(profile),
        }
    }
}

pub fn of(model: &Model, rows: Vec<Row>, top: usize) -> Answer<Row> {
    Answer::new(model, rows)
        .text("group", "group", |_, row| (&row.name).into())
        .count("documents", "docs", |_, row| row.profile.docs.len())
        .terms("terms", "what sets it apart", move |model, row| {
            Value::list(row.profile.words(model, top))
        })
}
