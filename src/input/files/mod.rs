//! Files as bytes and as text: walking folders, globs, zip, gzip, decoding and the size limit.

pub mod budget;
pub mod decode;
pub mod found;
pub mod gitignore;
pub mod globs;
pub mod gzip;
mod hidden;
mod listing;
pub mod reader;
pub mod source;
pub mod walk;
pub mod zip_archive;
