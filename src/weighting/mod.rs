//! TF, IDF, norms and presets: each formula beside its name and its printed form.

mod formula;
mod idf;
mod log;
mod norm;
mod options;
mod preset;
mod smart;
mod tf;
mod variant;
mod weigher;
mod weights;

pub use formula::{EmptyDocuments, Formula, Scheme};
pub use idf::Idf;
pub use log::LogBase;
pub use norm::{Lengths, Norm, Pivot};
pub use options::{FormulaOptions, Start};
pub use preset::Preset;
pub use smart::Smart;
pub use tf::{Bm25, Tf};
pub use variant::{FormulaPart, Variant};
pub use weigher::{Factors, Weigher};
pub use weights::Weights;
