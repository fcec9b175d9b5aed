//! The entry point of the fuzz target for model files.

use std::sync::Arc;

use super::{CHECKSUM_BYTES, PREFIX_BYTES, sealed};
use crate::analysis::{FittedModel, Model};
use crate::base::Progress;
use crate::corpus::Corpus;

/// Reads any bytes as a model. If they are one, it must give finite weights, and be readable once it is saved.
pub fn model(bytes: &[u8]) {
    drop(FittedModel::read(bytes));
    // No fuzzer finds a checksum, so the body is given a right one.
    let body = bytes.get(PREFIX_BYTES..bytes.len().saturating_sub(CHECKSUM_BYTES));
    let Ok(saved) = FittedModel::read(sealed(body.unwrap_or_default()).as_slice()) else {
        return;
    };
    let written = saved.to_bytes().unwrap_or_default();
    assert!(FittedModel::read(written.as_slice()).is_ok());

    let terms: Vec<&str> = saved.statistics.terms.iter().collect();
    let texts = [terms.join(" "), "The red foxes ran 12 miles".to_owned()];
    let corpus = Arc::new(Corpus::from_texts(texts));
    let formula = saved.formula;
    if let Ok(model) = Model::under(saved, corpus, formula, &Progress::default()) {
        for doc in model.corpus.docs() {
            assert!(model.vector(doc).all(|(_, weight)| weight.is_finite()));
        }
    }
}

#[cfg(test)]
#[test]
fn the_target_takes_its_seed_with_any_byte_changed() {
    let seed = include_bytes!("../../../../tests/files/seeds/model");
    for position in 0..seed.len() {
        for byte in [0, b'0', b'9', 0xff] {
            let mut bytes = seed.to_vec();
            bytes[position] = byte;
            model(&bytes);
        }
    }
}
