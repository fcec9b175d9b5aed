//! The SMART codes of *Introduction to Information Retrieval*.

use std::str::FromStr;

use super::{Idf, Norm, Scheme, Tf};

/// A code such as `ltc`, or `lnc.ltc` for documents and queries apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Smart {
    /// The first three letters.
    pub document: Scheme,
    /// The three after the point.
    pub query: Option<Scheme>,
}

impl FromStr for Smart {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, Self::Err> {
        match code.split_once('.') {
            Some((document, query)) => scheme(document).zip(scheme(query).map(Some)),
            None => scheme(code).map(|document| (document, None)),
        }
        .map(|(document, query)| Self { document, query })
        .ok_or("give letters for TF (n l a b L), IDF (n t p) and norm (n c), as in ltc or lnc.ltc")
    }
}

fn scheme(letters: &str) -> Option<Scheme> {
    let &[tf, idf, norm] = letters.as_bytes() else {
        return None;
    };
    Some(Scheme {
        tf: pick(
            tf,
            b"nlabL",
            [
                Tf::Count,
                Tf::Log,
                Tf::Augmented,
                Tf::Binary,
                Tf::LogAverage,
            ],
        )?,
        idf: pick(idf, b"ntp", [Idf::None, Idf::Plain, Idf::Probabilistic])?,
        norm: pick(norm, b"nc", [Norm::Raw, Norm::L2])?,
    })
}

fn pick<T: Copy, const N: usize>(letter: u8, letters: &[u8; N], meanings: [T; N]) -> Option<T> {
    letters
        .iter()
        .position(|&known| known == letter)
        .map(|at| meanings[at])
}
