//! Keyword arguments, derived from the grammar of the command line. A new flag or command needs no code here.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::{Arg, ArgAction, Args, Command, FromArgMatches, Subcommand};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyList, PyTuple};

use super::errors::{to_python, with_keywords};
use crate::args::{self, Question};
use crate::cli;
use crate::index::{PruneOptions, Threshold};
use crate::settings::Settings;
use crate::text::TokenOptions;
use crate::weighting::FormulaOptions;

static GRAMMAR: LazyLock<Command> = LazyLock::new(args::grammar);
static SETTINGS: LazyLock<Command> = LazyLock::new(grammar_of::<Settings>);

fn grammar_of<A: Args>() -> Command {
    A::augment_args(Command::new("tfidf"))
}

/// A flag, as Python knows it.
#[pyclass(frozen, get_all, module = "tfidf_explorer._native")]
#[derive(Clone)]
pub struct Keyword {
    name: String,
    help: String,
    /// The values that it takes, if they can be listed.
    choices: Vec<String>,
    is_switch: bool,
    is_repeatable: bool,
}

/// A command, as Python knows it.
#[pyclass(frozen, get_all, module = "tfidf_explorer._native")]
pub struct Method {
    name: String,
    help: String,
    /// Those that it takes besides the corpus's.
    keywords: Vec<Keyword>,
}

impl Keyword {
    fn of(flag: &Arg) -> Option<Self> {
        let is_switch = !flag.get_action().takes_values();
        let choices = flag.get_possible_values().into_iter();
        Some(Self {
            name: keyword_of(flag.get_long()?),
            help: with_keywords(&flag.get_help()?.to_string()),
            choices: choices.map(|choice| choice.get_name().into()).collect(),
            is_switch,
            is_repeatable: matches!(flag.get_action(), ArgAction::Append),
        })
    }
}

/// The keyword for a flag, which is given without its dashes.
pub fn keyword_of(flag: &str) -> String {
    flag.replace('-', "_")
}

/// Whether some command has this flag.
pub fn is_flag(name: &str) -> bool {
    let mut flags = GRAMMAR.get_subcommands().flat_map(Command::get_arguments);
    flags.any(|flag| flag.get_long() == Some(name))
}

fn has(grammar: &Command, flag: &Arg) -> bool {
    let mut flags = grammar.get_arguments();
    flags.any(|other| other.get_id() == flag.get_id())
}

/// The commands that answer a question about a corpus.
#[pyfunction]
pub fn commands() -> Vec<Method> {
    let mut methods = Vec::new();
    for command in GRAMMAR.get_subcommands() {
        if !cli::Command::has_subcommand(command.get_name()) {
            continue;
        }
        let is_taken =
            |flag: &Arg| cli::takes(command.get_name(), flag.get_long().unwrap_or_default());
        let own_flags = command
            .get_arguments()
            .filter(|flag| !has(&SETTINGS, flag) && is_taken(flag));
        let help = command.get_about().map(ToString::to_string);
        methods.push(Method {
            name: command.get_name().to_owned(),
            help: with_keywords(&help.unwrap_or_default()),
            keywords: own_flags.filter_map(Keyword::of).collect(),
        });
    }
    methods
}

/// The keywords that say what a corpus is, and how it is weighted.
#[pyfunction]
pub fn corpus_keywords() -> Vec<Keyword> {
    SETTINGS.get_arguments().filter_map(Keyword::of).collect()
}

/// The keywords that shape a model.
#[pyfunction]
pub fn vectorizer_keywords() -> Vec<Keyword> {
    let parts = [
        grammar_of::<FormulaOptions>(),
        grammar_of::<TokenOptions>(),
        grammar_of::<PruneOptions>(),
    ];
    let shapes_model =
        |flag: &&Arg| flag.get_id() == "model" || parts.iter().any(|part| has(part, flag));
    let flags = SETTINGS.get_arguments().filter(shapes_model);
    flags.filter_map(Keyword::of).collect()
}

/// The flags that open the explorer with these keywords.
#[pyfunction]
pub fn explorer_flags(keywords: &Bound<'_, PyDict>) -> PyResult<Vec<OsString>> {
    flags(&GRAMMAR, keywords)
}

/// The settings that some of the corpus's keywords give.
pub fn settings(keywords: &Bound<'_, PyDict>) -> PyResult<Settings> {
    let arguments = flags(&SETTINGS, keywords)?;
    let parse = || {
        let grammar = SETTINGS.clone().no_binary_name(true);
        let matches = grammar.try_get_matches_from(arguments)?;
        Ok(Settings::from_arg_matches(&matches)?)
    };
    parse().map_err(to_python)
}

/// The command line that a method's call stands for.
pub fn question(
    command: &str,
    keywords: &Bound<'_, PyDict>,
    paths: Vec<PathBuf>,
) -> PyResult<Question> {
    let Some(grammar) = GRAMMAR.find_subcommand(command) else {
        return Err(PyValueError::new_err(format!("{command} is no command")));
    };
    let mut arguments = vec!["tfidf".into(), command.into()];
    arguments.extend(flags(grammar, keywords)?);
    arguments.push("--".into());
    arguments.extend(paths.into_iter().map(OsString::from));
    Question::parse(arguments).map_err(to_python)
}

/// Writes keywords as flags. `None` leaves a flag out, as `False` does a switch, and a list repeats one that can be repeated.
fn flags(grammar: &Command, keywords: &Bound<'_, PyDict>) -> PyResult<Vec<OsString>> {
    let mut arguments = Vec::new();
    for (keyword, value) in keywords {
        let keyword: String = keyword.extract()?;
        let found = grammar.get_arguments().find_map(|flag| {
            let name = flag.get_long()?;
            (keyword_of(name) == keyword).then_some((flag, name))
        });
        let Some((flag, name)) = found else {
            return Err(PyValueError::new_err(format!("{keyword} is no keyword")));
        };
        if value.is_none() {
            continue;
        }
        if !flag.get_action().takes_values() {
            let refusal = |_| PyValueError::new_err(format!("{keyword} takes True or False"));
            if value.extract::<bool>().map_err(refusal)? {
                arguments.push(format!("--{name}").into());
            }
            continue;
        }
        let mut values = written_values(flag, &value)?;
        if !matches!(flag.get_action(), ArgAction::Append) {
            // As in `ngrams=(1, 2)`.
            values = vec![values.join(&OsString::from(",")[..])];
        }
        for value in values {
            let mut argument = OsString::from(format!("--{name}="));
            argument.push(value);
            arguments.push(argument);
        }
    }
    Ok(arguments)
}

/// A value, or each item of a list or a tuple, as it would be typed.
fn written_values(flag: &Arg, value: &Bound<'_, PyAny>) -> PyResult<Vec<OsString>> {
    let written = |item: &Bound<'_, PyAny>| -> PyResult<OsString> {
        let takes_share = flag.get_value_parser().type_id() == std::any::TypeId::of::<Threshold>();
        // As in scikit-learn, a float is a share of the documents and an integer is a count.
        if takes_share && item.is_instance_of::<PyFloat>() {
            return Ok(format!("{}%", 100.0 * item.extract::<f64>()?).into());
        }
        if item.hasattr("__fspath__")? {
            return Ok(item.extract::<PathBuf>()?.into());
        }
        item.str()?.extract()
    };
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        value.try_iter()?.map(|item| written(&item?)).collect()
    } else {
        Ok(vec![written(value)?])
    }
}
