//! Queries: their language, ranked retrieval, relevance feedback, concordances, collocates and trends.

pub mod collocates;
pub mod concordance;
pub mod feedback;
pub mod query;
pub mod ranked;
pub mod trend;
