//! The SMART codes of *Introduction to Information Retrieval*.

use std::fmt;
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
        parse(code).ok_or(
            "give letters for TF (n l a b L), IDF (n t p) and norm (n c), as in ltc or lnc.ltc",
        )
    }
}

impl fmt::Display for Smart {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&letters(self.document))?;
        match self.query {
            Some(query) => write!(formatter, ".{}", letters(query)),
            None => Ok(()),
        }
    }
}

/// There are only thirty codes, so trying each spares a second table of the letters.
fn letters(wanted: Scheme) -> String {
    for tf in "nlabL".chars() {
        for idf in "ntp".chars() {
            for norm in "nc".chars() {
                let code = String::from_iter([tf, idf, norm]);
                if scheme(&code) == Some(wanted) {
                    return code;
                }
            }
        }
    }
    String::new()
}

fn parse(code: &str) -> Option<Smart> {
    let smart = match code.split_once('.') {
        Some((document, query)) => Smart {
            document: scheme(document)?,
            query: Some(scheme(query)?),
        },
        None => Smart {
            document: scheme(code)?,
            query: None,
        },
    };
    Some(smart)
}

fn scheme(letters: &str) -> Option<Scheme> {
    let &[tf_letter, idf_letter, norm_letter] = letters.as_bytes() else {
        return None;
    };
    let tf = match tf_letter {
        b'n' => Tf::Count,
        b'l' => Tf::Log,
        b'a' => Tf::Augmented,
        b'b' => Tf::Binary,
        b'L' => Tf::LogAverage,
        _ => return None,
    };
    let idf = match idf_letter {
        b'n' => Idf::None,
        b't' => Idf::Plain,
        b'p' => Idf::Probabilistic,
        _ => return None,
    };
    let norm = match norm_letter {
        b'n' => Norm::Raw,
        b'c' => Norm::L2,
        _ => return None,
    };
    Some(Scheme { tf, idf, norm })
}
