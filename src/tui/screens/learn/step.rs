//! The steps of the lesson, with the keys and the help of each.

use clap::ValueEnum;

use crate::base::Choice;
use crate::tui::input::{Action, Hint};
use crate::tui::panes::Motion;
use crate::tui::state::Tab;

/// In the order in which they are taught.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, ValueEnum)]
pub enum Step {
    #[default]
    Text,
    Tokens,
    Counts,
    Tf,
    Idf,
    Product,
    Length,
    Norms,
    Cosine,
    Query,
    WhichNorm,
    End,
}

impl Step {
    pub fn title(self) -> &'static str {
        match self {
            Self::Text => "Text",
            Self::Tokens => "Tokens",
            Self::Counts => "Counts",
            Self::Tf => "Term frequency",
            Self::Idf => "Inverse document frequency",
            Self::Product => "TF-IDF",
            Self::Length => "Why length misleads",
            Self::Norms => "L1 and L2",
            Self::Cosine => "Cosine and distance",
            Self::Query => "A query",
            Self::WhichNorm => "Which norm, and when none",
            Self::End => "The end",
        }
    }

    /// Its place, from 1. The closing page teaches nothing new, and has none.
    pub fn number(self) -> Option<usize> {
        (self != Self::End).then(|| self.position() + 1)
    }

    /// The title with its place, as in `4/11 Term frequency`.
    pub fn heading(self) -> String {
        match self.number() {
            Some(number) => format!("{number}/{} {}", Self::End.position(), self.title()),
            None => self.title().into(),
        }
    }

    /// Whether it is about documents against one another, where length must be free to show.
    pub fn compares_documents(self) -> bool {
        self >= Self::Length
    }

    /// Whether it draws documents as arrows over two terms.
    pub fn has_arrows(self) -> bool {
        matches!(self, Self::Length | Self::Norms | Self::Cosine)
    }

    /// Whether `v` turns to a second view of it.
    pub fn has_second_view(self) -> bool {
        matches!(self, Self::Tf | Self::Idf | Self::Cosine | Self::WhichNorm)
    }

    /// The footer's keys, most useful first.
    pub fn hints(self, second_view: bool) -> Vec<Hint> {
        let rows = |word| Action::Move(Motion::Rows(1)).called(word);
        let view = |word| Action::View(1).called(word);
        let document = Action::Document(1).hint();
        let axes = Action::Find.called("terms");
        let norm = Action::Norm(1).hint();
        let tf = Action::Tf(1).hint();
        let idf = Action::Idf(1).hint();
        let base = Action::Base(1).hint();
        let pair = Action::Open.called("pair");
        let preset = Action::Preset(1).hint();
        let explain = Action::Explain.hint();
        let what_if = Action::WhatIf.hint();
        let own_texts = Action::OwnCorpus.hint();
        let rival = rows("rival");
        let own = match self {
            Self::Text => vec![rows("text"), own_texts, Action::Export.called("save")],
            Self::Tokens => vec![document, Action::Options.hint(), explain],
            Self::Counts => vec![rows("document"), Action::Find.called("term"), what_if],
            Self::Tf if second_view => {
                let (k1, b) = (
                    Action::More(1).called("k1"),
                    Action::LengthPenalty(1).hint(),
                );
                vec![rows("TF"), k1, b, view("one TF"), base, document]
            }
            Self::Tf => vec![rows("term"), tf, view("every TF"), document, base],
            Self::Idf if second_view => vec![rows("IDF"), base, view("one IDF")],
            Self::Idf => vec![rows("term"), idf, view("every IDF"), base, document],
            Self::Product => vec![rows("term"), explain, preset, document],
            Self::Length => vec![rival, tf, pair, what_if, document, axes],
            Self::Norms => vec![norm, rows("arrow"), axes, document],
            Self::Cosine if second_view => {
                vec![rows("B"), view("cosine"), norm, pair, axes, document]
            }
            Self::Cosine => vec![rows("B"), view("distance"), pair, axes, document],
            Self::Query => vec![
                Action::Find.called("new query"),
                rows("match"),
                norm,
                preset,
            ],
            Self::WhichNorm if second_view => {
                let slope = Action::LengthPenalty(1).called("slope");
                vec![slope, rival, view("three norms"), pair, document]
            }
            Self::WhichNorm => vec![rival, view("pivoting"), pair, document, tf],
            Self::End => vec![own_texts, Action::Show(Tab::Browse).hint(), rows("term")],
        };
        let step = Action::Move(Motion::Columns(1)).hint();
        let mut hints = [vec![step, Action::Answer.hint()], own].concat();
        if self != Self::Text {
            hints.push(Action::Export.hint());
        }
        hints.push(Action::Undo.hint());
        hints
    }

    /// What `?` says about the picture.
    pub fn help(self, second_view: bool) -> &'static str {
        match self {
            Self::Text => {
                "The list is the `corpus`, and below it is the selected text. `←` and `→` move through the lesson, \
                 and in every step `a` shows the answer to its question.\n\
                 `C` puts the corpus aside and takes one sentence on each line. `x` saves the texts, and `u` takes \
                 back the last one. No file of the corpus changes."
            }
            Self::Tokens => {
                "From the top: a text, its `tokens` in their order, and its `terms`, each once. A token that is \
                 crossed out has been taken out of the vocabulary.\n`o` changes how text is cut."
            }
            Self::Counts => {
                "Each row of the grid is a document, each column a term, and each cell a `count`. A dot is 0.\n\
                 Below are the selected document's terms, commonest first. `f` takes any term."
            }
            Self::Tf | Self::Idf if second_view => {
                "The IDFs are drawn on the same axes, and the TFs three at a time. `●` marks the one in use. The table has each one's \
                 value for the selected term.\n`↑` and `↓` choose a formula. `+` and `-` change BM25's `k1`, which \
                 sets how soon repeats stop adding. `<` and `>` change its `b`, which sets how much length counts."
            }
            Self::Tf => {
                "The list has each term's count and its `TF`. The curve shows the TF of any count in this document, \
                 and `●` is the selected term.\n`t` changes the formula, and `v` sets others beside it."
            }
            Self::Idf => {
                "The list has each term's `df` and its `IDF`. The curve shows the IDF for any df, and `●` is the \
                 selected term.\n`i` changes the formula, `b` the base of its logarithm, and `v` draws them all."
            }
            Self::Product => {
                "The list multiplies each term's TF by its IDF, heaviest first. In the text, a heavier word is \
                 brighter.\n`e` sets this number beside what well-known tools make of it."
            }
            Self::Length => {
                "The table scores other documents against this one, `raw` and `normalised`: by the norm in the header, or by L2 under raw. A `»` marks a \
                 winner, and a tie has none. The arrows show raw weights on two terms, which `f` chooses.\n\
                 On entering this step, a TF of c/L becomes c, since c/L would hide what length does. Going back \
                 restores it."
            }
            Self::Norms => {
                "Only two terms count here, so that a document is an `arrow`. The table has each arrow's divisor \
                 and its tip under the norm in the header.\n`n` changes the norm. L1 puts every tip on the diamond, \
                 and L2 on the circle. `f` chooses the two terms."
            }
            Self::Cosine if second_view => {
                "Only two terms count here. `A` is this document, and `B` is the selected row. The table has each \
                 row's cosine with A, and its Euclidean distance from A before and after L2.\nEnter works out both over all terms."
            }
            Self::Cosine => {
                "`A` is this document, and `B` is the selected row. The table has each row's cosine with A on the \
                 `two terms` of the picture, and on `all terms`, which is the one that ranks documents.\n`v` works out \
                 the distance, and Enter works out both over all terms."
            }
            Self::Query => {
                "Above are the query's terms with their weights, and below them the documents by their dot product \
                 with it. The selected one is worked out.\n`f` takes a new query."
            }
            Self::WhichNorm if second_view => {
                "The `pivoted` norm divides by (1 − s) × pivot + s × the L2 length. The `pivot` is the mean L2 length \
                 of the documents, and s is the `slope`.\n`<` and `>` turn the slope. It suits searches in which L2 \
                 finds too few long documents."
            }
            Self::WhichNorm => {
                "The table scores other documents against this one under each norm. A `»` marks a winner, and a tie \
                 has none. Below it is the selected document's text.\n`2` opens the whole rankings side by side."
            }
            Self::End => {
                "The list takes every term from its count to its weight, under the formula in the header.\n\
                 The command `tfidf exercise` prints a hand-out on all of this, and `--answers` its key."
            }
        }
    }
}
