//! The glossary, in the order in which its words build on each other.

/// An entry to a line, with the word between backticks.
pub const GLOSSARY: &str = "\
`Corpus` All the documents that are compared. `N` is their number.
`Token` One word, at one place in a text. `L` is a document's number of tokens.
`Term` A distinct word, after case and the token options have been applied.
`c` The count: how often a term occurs in one document.
`df` Document frequency: how many documents hold the term.
`TF` Term frequency: the count, as it is or scaled down.
`IDF` Inverse document frequency: high for a rare term, low for a common one.
`TF-IDF` TF times IDF. A document's `vector` has one for each term.
`Norm` What the vector is divided by. The results are the `weights`.
`raw` No division. Long documents score high if the TF ignores length.
`L1` Divides by the sum of the sizes, so concentrated documents score high.
`L2` Divides by the vector's length, so only its direction counts.
`Score` The dot product: two documents' weights, multiplied and summed.
`Cosine` The score under L2: 1 for the same direction, 0 for no shared term.
`Preset` A TF, an IDF and a norm, as one tool or textbook chooses them.
`Stop word` A common word that is left out. A `stem` is a word less its ending.
`N-gram` A run of n tokens that counts as one term.
`Group` Documents that share a folder or a value in a column.
`Cluster` Documents that are put together by their weights alone.";
