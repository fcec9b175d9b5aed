use std::sync::Arc;

use super::*;
use crate::analysis::Model;
use crate::base::{Choice, DocId, Id, Progress};
use crate::corpus::Corpus;
use crate::text::{Tokens, WordKind};
use crate::weighting::{Idf, LogBase, Norm, Tf};

/// This file must never change. tests/files/README.md says what it was made from.
const VERSION_1: &[u8] = include_bytes!("../../../../tests/files/version-1.tfidf");

fn refusal(bytes: &[u8]) -> String {
    format!("{:#}", FittedModel::read(bytes).unwrap_err())
}

/// The kept file with one change in its header, and a checksum that is right.
fn with_header_edited(old: &str, new: &str) -> Vec<u8> {
    let mut body = Cursor {
        rest: &VERSION_1[PREFIX_BYTES..VERSION_1.len() - CHECKSUM_BYTES],
    };
    let header = body.text().unwrap();
    assert!(header.contains(old), "{old}");
    let mut edited = Vec::new();
    push_text(&mut edited, &header.replace(old, new));
    edited.extend(body.rest);
    sealed(&edited)
}

#[test]
fn a_file_of_version_1_gives_the_weights_that_it_always_gave() {
    let saved = FittedModel::read(VERSION_1).unwrap();
    let formula = saved.formula;
    let text = "The red foxes and Anna ran 12 miles past red hens, old owls and yaks";
    let corpus = Arc::new(Corpus::of(&[text]));
    let model = Model::under(saved, corpus, formula, &Progress::default()).unwrap();

    // The corpus comes to "red fox run", "red fox hen", "fox run owl" and one empty text, and then loses its rare terms.
    let idf = |df: f64| (5.0 / (1.0 + df)).ln() + 1.0;
    let (fox, rarer) = (idf(3.0), idf(2.0));
    let pivot = (fox.hypot(rarer).hypot(rarer) + 2.0 * fox.hypot(rarer)) / 3.0;
    // "hen" and "owl" were pruned, "old" is dropped and "past" is not listed, so only "mile" and "yak" are unseen.
    let red = (1.0 + 2.0_f64.ln()) * rarer;
    let length = (fox * fox + red * red + 3.0 * rarer * rarer).sqrt();
    let divisor = 0.5 * pivot + 0.5 * length;

    let found: Vec<_> = model.vector(DocId::new(0)).collect();
    let expected = [("foxes", fox), ("red", red), ("run", rarer)];
    assert_eq!(found.len(), expected.len());
    for ((term, weight), (word, tfidf)) in found.into_iter().zip(expected) {
        assert_eq!(model.index.word(term), word);
        assert!((weight - tfidf / divisor).abs() < 1e-12, "{word}");
    }
}

#[test]
fn a_file_is_written_back_as_it_was_read() {
    let saved = FittedModel::read(VERSION_1).unwrap();
    assert_eq!(saved.to_bytes().unwrap(), VERSION_1);
}

#[test]
fn every_name_that_version_1_may_hold_is_still_known() {
    fn check<C: Choice>(names: &str) {
        for name in names.split(' ') {
            assert!(C::from_str(name, false).is_ok(), "{name}");
        }
    }
    check::<Tokens>("words sklearn whitespace chars tweets code");
    check::<WordKind>("numbers names quotes");
    check::<Tf>("count relative log log1p sqrt binary augmented log-average bm25");
    check::<Idf>("plain smooth shifted laplace guarded probabilistic bm25 none");
    check::<LogBase>("e 2 10");
    check::<Norm>("raw l1 l2 pivoted");
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    for length in 1..VERSION_1.len() {
        assert!(refusal(&VERSION_1[..length]).contains("cut short"));
    }
    for position in 0..VERSION_1.len() {
        let mut bytes = VERSION_1.to_vec();
        bytes[position] ^= 0x10;
        assert!(FittedModel::read(bytes.as_slice()).is_err(), "{position}");
    }
    assert!(refusal(&[VERSION_1, b"\n"].concat()).contains("damaged"));
    assert!(refusal(b"").contains("empty"));
}

#[test]
fn an_endless_input_is_refused_by_its_start() {
    let error = FittedModel::read(std::io::repeat(0)).unwrap_err();
    assert!(error.to_string().contains("not a model"));
}

#[test]
fn what_a_later_release_may_write_asks_for_an_upgrade() {
    let mut newer = VERSION_1.to_vec();
    newer[MAGIC.len()] = 2;
    assert!(refusal(&newer).contains("version 2, which is newer"));
    for (old, new) in [
        (r#""keep_case""#, r#""fold":true,"keep_case""#),
        (r#""tf":"log""#, r#""tf":"cubic""#),
        (r#""rule":"words""#, r#""rule":"syllables""#),
    ] {
        assert!(refusal(&with_header_edited(old, new)).contains("upgrade"));
    }
}

#[test]
fn numbers_that_no_corpus_gives_are_refused_despite_their_checksum() {
    for (old, new) in [
        (r#""documents":4"#, r#""documents":0"#),
        (r#""documents_with_terms":3"#, r#""documents_with_terms":2"#),
        (r#""slope":0.5"#, r#""slope":-1"#),
        (r#""mean_length":1.75"#, r#""mean_length":1e999"#),
    ] {
        assert!(refusal(&with_header_edited(old, new)).contains("damaged"));
    }
}
