//! The shared flags that only some commands take. The help of any other command hides them.

use anyhow::{Result, ensure};

/// A flag, and the commands that take it.
struct LimitedFlag {
    name: &'static str,
    commands: &'static str,
}

const LIMITED_FLAGS: [LimitedFlag; 6] = [
    LimitedFlag {
        name: "new",
        commands: "docs, terms, similar, why, explain, classify, export",
    },
    LimitedFlag {
        name: "queries",
        commands: "search, evaluate",
    },
    LimitedFlag {
        name: "qrels",
        commands: "evaluate",
    },
    LimitedFlag {
        name: "feedback",
        commands: "search, explain, evaluate",
    },
    LimitedFlag {
        name: "title",
        commands: "terms, compare, groups, topics, trend, keyness, laws, evaluate, map",
    },
    LimitedFlag {
        name: "show",
        commands: "docs, terms, phrases, similar, search, contexts, trend, compare, norms, classify, clusters, topics, duplicates, map",
    },
];

fn commands_that_take(flag: &str) -> Option<&'static str> {
    let limited = LIMITED_FLAGS.iter().find(|limited| limited.name == flag)?;
    Some(limited.commands)
}

/// Whether a command takes a shared flag, which is named without its dashes.
pub fn takes(command: &str, flag: &str) -> bool {
    commands_that_take(flag).is_none_or(|commands| commands.split(", ").any(|name| name == command))
}

/// Fails if the flag was given to a command that does not take it.
pub fn ensure_taken(command: &str, flag: &str, is_given: bool) -> Result<()> {
    ensure!(
        !is_given || takes(command, flag),
        "--{flag} cannot apply; it is for {}",
        commands_that_take(flag).unwrap_or_default()
    );
    Ok(())
}
