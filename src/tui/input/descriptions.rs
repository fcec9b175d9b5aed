//! The names and meanings under which the palette lists actions.

use super::Action;

pub struct Description {
    /// The name, and then the other names that people look for, with commas between them.
    pub names: &'static str,
    /// At most 48 characters, which fit 80 columns.
    pub meaning: &'static str,
}

fn described(names: &'static str, meaning: &'static str) -> Option<Description> {
    Some(Description { names, meaning })
}

impl Action {
    /// None for an action that the palette does not list.
    pub fn description(self) -> Option<Description> {
        match self {
            Self::Find => described(
                "Search, find, ranked query, retrieve, lookup",
                "Rank the documents by words or a phrase",
            ),
            Self::Explain => described(
                "Explain, arithmetic, worked example, calculation, scikit-learn",
                "Work out the number under the cursor",
            ),
            Self::Which => described(
                "Which formula?, reproduce, diagnose, mismatch",
                "Find the formulas that give a number of yours",
            ),
            Self::Filter => described(
                "Filter, select, subset, where, grep",
                "Keep only the rows that match",
            ),
            Self::Sort => described("Sort, order", "Sort this list by its next column"),
            Self::Reverse => described("Reverse", "Turn the order of this list around"),
            Self::Preset(1) => described(
                "Choose a preset, library, tool, formula, weighting, scheme",
                "List the formulas of well-known tools",
            ),
            Self::Norm(1) => described(
                "Choose a norm, normalisation, normalization",
                "List what a vector can be divided by",
            ),
            Self::Tf(1) => described(
                "Choose a TF, TF, term frequency, sublinear",
                "List the formulas for term frequency",
            ),
            Self::Idf(1) => described(
                "Choose an IDF, IDF, inverse document frequency, rarity",
                "List the formulas for a term's rarity",
            ),
            Self::Base(1) => described(
                "Choose a base, logarithm",
                "List the bases of the logarithms",
            ),
            Self::LengthPenalty(1) => described(
                "Length penalty, slope",
                "Change how much length counts against a text",
            ),
            Self::Options => described(
                "Token options, tokenise, tokenize, preprocessing, settings",
                "Decide what counts as a term",
            ),
            Self::Columns => described(
                "Columns, metadata, group by, facets, labels, sender, speaker, author",
                "Group and select the documents by a column",
            ),
            Self::WhatIf => described(
                "What if, edit, add a document, remove a document, experiment",
                "Change the corpus in memory, and watch",
            ),
            Self::OwnCorpus => described(
                "Type a corpus, own texts, sentences",
                "Take the lesson on sentences of your own",
            ),
            Self::DropTerm => described(
                "Drop term, remove word, exclude, ignore",
                "Leave the term under the cursor out",
            ),
            Self::SaveDropped => described(
                "Save stop list, dropped words",
                "Write the dropped words to a file",
            ),
            Self::Undo => described("Undo", "Take back the last edit or choice"),
            Self::Answer => described(
                "Show the answer, solution, quiz",
                "Answer the lesson's question",
            ),
            Self::Pin => described(
                "Pin, mark, set aside, make a group",
                "Keep this row for a comparison, or as a group",
            ),
            Self::View(1) => described("Next view", "Go on to this screen's next view"),
            Self::Measure => described(
                "Next method, measure, vary",
                "Change what this screen measures or varies",
            ),
            Self::More(1) => described(
                "More, zoom in, increase, feedback",
                "Add a cluster, a voter or feedback, or zoom in",
            ),
            Self::More(-1) => described(
                "Fewer, zoom out, decrease, less",
                "Take one of those away, or zoom out",
            ),
            Self::Document(1) => described("Next document", "Select the next document in the list"),
            Self::Document(-1) => described(
                "Previous document",
                "Select the previous document in the list",
            ),
            Self::Back => described("Go back", "Return to where you were"),
            Self::Copy => described("Copy, clipboard, yank", "Put this row on the clipboard"),
            Self::Export => described(
                "Export, save, CSV, JSON, Markdown, LaTeX, SVG, figure",
                "Write this table or chart to a file",
            ),
            Self::Reload => described("Reload, refresh", "Read the files again"),
            Self::LoadNotes => described(
                "Load notes, skipped files, warnings, errors, info",
                "See what was read, skipped and guessed",
            ),
            Self::Help => described(
                "Help, keys, shortcuts, glossary, manual",
                "See what this screen shows, and every key",
            ),
            Self::Suspend => described(
                "Suspend, shell",
                "Go to the shell, from which fg comes back",
            ),
            Self::Quit => described(
                "Quit, exit, leave",
                "Close what is open, or leave the explorer",
            ),
            // A screen describes itself in `Tab`.
            Self::Show(_) => None,
            // These work the palette itself.
            Self::Palette
            | Self::Pane(_)
            | Self::Move(_)
            | Self::Open
            | Self::Close
            | Self::QuitAtOnce => None,
            // These only step the other way.
            Self::Preset(_)
            | Self::Norm(_)
            | Self::Tf(_)
            | Self::Idf(_)
            | Self::Base(_)
            | Self::LengthPenalty(_)
            | Self::View(_)
            | Self::More(_)
            | Self::Document(_) => None,
        }
    }
}
