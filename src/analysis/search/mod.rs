//! Queries: their language, ranked retrieval, relevance feedback, concordances, collocates and trends.

pub mod batch;
pub mod collocates;
pub mod concordance;
pub mod feedback;
mod max_score;
pub mod query;
pub mod ranked;
pub mod trend;
