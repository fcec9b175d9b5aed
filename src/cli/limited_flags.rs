//! The shared flags that only some commands take. Any other command refuses them, and its help hides them.

use anyhow::{Result, ensure};

use super::Request;
use crate::settings::Settings;

struct LimitedFlag {
    /// As it is typed, after its dashes.
    name: &'static str,
    commands: &'static str,
    /// What is true of every other command.
    cause: &'static str,
    is_given: fn(&Request, &Settings) -> bool,
}

/// The one value of a flag that is limited.
pub const FIGURE_FLAG: &str = "format svg";
const DRAW_FIGURES: &str = "terms, compare, groups, topics, trend, keyness, laws, evaluate, map";

const LIMITED_FLAGS: [LimitedFlag; 7] = [
    LimitedFlag {
        name: "new",
        commands: "docs, terms, similar, why, explain, classify, export",
        cause: "is about the corpus itself",
        is_given: |_, settings| !settings.corpus.new.is_empty(),
    },
    LimitedFlag {
        name: "qrels",
        commands: "evaluate",
        cause: "measures no ranking",
        is_given: |_, settings| settings.corpus.judged.qrels.is_some(),
    },
    LimitedFlag {
        name: "queries",
        commands: "search, evaluate",
        cause: "answers no list of queries",
        is_given: |_, settings| settings.corpus.judged.queries.is_some(),
    },
    LimitedFlag {
        name: "feedback",
        commands: "search, explain, evaluate",
        cause: "ranks nothing by a query",
        is_given: |_, settings| settings.feedback > 0,
    },
    LimitedFlag {
        name: FIGURE_FLAG,
        commands: DRAW_FIGURES,
        cause: "has no figure",
        is_given: |request, _| request.wants_figure(),
    },
    LimitedFlag {
        name: "title",
        commands: DRAW_FIGURES,
        cause: "has no figure",
        is_given: |request, _| request.title.is_some(),
    },
    LimitedFlag {
        name: "show",
        commands: "docs, terms, phrases, similar, search, contexts, trend, compare, norms, classify, clusters, topics, duplicates, map",
        cause: "lists no documents",
        is_given: |request, _| !request.show.is_empty(),
    },
];

impl LimitedFlag {
    fn is_for(&self, command: &str) -> bool {
        self.commands.split(", ").any(|name| name == command)
    }
}

/// Whether a command takes a flag, which is named without its dashes.
pub fn takes(command: &str, flag: &str) -> bool {
    let limited = LIMITED_FLAGS.iter().find(|limited| limited.name == flag);
    limited.is_none_or(|limited| limited.is_for(command))
}

/// Fails on the first flag that was given to a command that does not take it.
pub fn check(request: &Request, settings: &Settings) -> Result<()> {
    for flag in &LIMITED_FLAGS {
        ensure!(
            flag.is_for(&request.name) || !(flag.is_given)(request, settings),
            "--{} cannot apply, because {} {}; it is for {}",
            flag.name,
            request.name,
            flag.cause,
            flag.commands
        );
    }
    Ok(())
}
