//! The token options, applied live, with what each has removed.

use std::fmt::Display;
use std::str::FromStr;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::base::Choice;
use crate::base::number::counted;
use crate::index::Filter;
use crate::settings::Settings;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::{Prompt, Purpose};
use crate::tui::layout::context::{
    ListPlacement, ReaderText, Reply, Screen, ScreenContext, columns, rows, sentence,
};
use crate::tui::layout::tables;
use crate::tui::panes::{Border, Marking, Panes, Table};
use crate::tui::state::jobs::Answer;
use crate::tui::state::session::Session;

const FIELDS_PANE: &str = "options";

struct Field {
    flag: &'static str,
    hint: &'static str,
    filter: Option<Filter>,
    get: fn(&Settings) -> String,
    change: Change,
}

enum Change {
    /// Enter moves on to the next value.
    Cycle(fn(&mut Settings)),
    /// Enter asks for a value, and suggests this one. A blank turns the option off.
    Type(&'static str, fn(&mut Settings, &str) -> Result<(), String>),
}

fn shown<T: Display>(value: &Option<T>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn set<T: FromStr<Err: Display>>(option: &mut Option<T>, text: &str) -> Result<(), String> {
    *option = (!text.is_empty())
        .then(|| text.parse())
        .transpose()
        .map_err(|error: T::Err| error.to_string())?;
    Ok(())
}

#[rustfmt::skip]
static FIELDS: [Field; 10] = [
    Field { flag: "--tokens", hint: "words, sklearn or whitespace", filter: None,
        get: |settings| settings.token_options().tokens.unwrap_or_default().name(),
        change: Change::Cycle(|settings| settings.tokens.tokens = settings.token_options().tokens.map(|rule| rule.cycled(1))) },
    Field { flag: "--token-pattern", hint: "a regular expression for one word", filter: None,
        get: |settings| shown(&settings.tokens.token_pattern),
        change: Change::Type(r"\w+", |settings, text| set(&mut settings.tokens.token_pattern, text)) },
    Field { flag: "--keep-case", hint: "tell Rose from rose", filter: None,
        get: |settings| shown(&settings.tokens.keep_case.then_some("on")),
        change: Change::Cycle(|settings| settings.tokens.keep_case ^= true) },
    Field { flag: "--min-length", hint: "drop words of fewer characters", filter: Some(Filter::MinLength),
        get: |settings| shown(&settings.tokens.min_length),
        change: Change::Type("3", |settings, text| set(&mut settings.tokens.min_length, text)) },
    Field { flag: "--stop-words", hint: "drop common words: a language or a file", filter: Some(Filter::StopWords),
        get: |settings| settings.tokens.stop_words.join(", "),
        change: Change::Type("english", |settings, text| { settings.tokens.stop_words = text.split(',').map(str::trim).filter(|part| !part.is_empty()).map(String::from).collect(); Ok(()) }) },
    Field { flag: "--stem", hint: "merge run, runs and running: a language", filter: Some(Filter::Stem),
        get: |settings| shown(&settings.tokens.stem),
        change: Change::Type("english", |settings, text| set(&mut settings.tokens.stem, text)) },
    Field { flag: "--ngrams", hint: "count runs of words, such as 1-2", filter: None,
        get: |settings| shown(&settings.tokens.ngrams),
        change: Change::Type("1-2", |settings, text| set(&mut settings.tokens.ngrams, text)) },
    Field { flag: "--min-df", hint: "drop rarer terms: 2, or 5%", filter: Some(Filter::MinDf),
        get: |settings| shown(&settings.pruning.min_df),
        change: Change::Type("2", |settings, text| set(&mut settings.pruning.min_df, text)) },
    Field { flag: "--max-df", hint: "drop commoner terms: 20, or 50%", filter: Some(Filter::MaxDf),
        get: |settings| shown(&settings.pruning.max_df),
        change: Change::Type("50%", |settings, text| set(&mut settings.pruning.max_df, text)) },
    Field { flag: "--max-terms", hint: "keep only so many of the commonest", filter: Some(Filter::MaxTerms),
        get: |settings| shown(&settings.pruning.max_terms),
        change: Change::Type("1000", |settings, text| set(&mut settings.pruning.max_terms, text)) },
];

pub struct Options;

impl Screen for Options {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let [above, below] = rows(area, [Length(FIELDS.len() as u16 + 3), Fill(1)]);
        let (model, settings, doc) = (
            context.model,
            &context.session.updater.requested.settings,
            context.session.place.doc,
        );
        let values: Vec<(&Field, String)> = FIELDS
            .iter()
            .map(|field| (field, (field.get)(settings)))
            .collect();
        let removed = |model: &Model, (field, value): &(&Field, String)| {
            field
                .filter
                .filter(|_| !value.is_empty())
                .map(|filter| model.index.removed_count(filter))
        };
        let sizes = format!(
            "{}, {}",
            counted(model.index.terms().len(), "term"),
            counted(model.index.tokens(), "token")
        );
        let table = Table::of(format!("Token options · {sizes}"), model, values)
            .text("option", |_, row| row.0.flag.into())
            .text("value", |_, row| {
                if row.1.is_empty() {
                    "off".into()
                } else {
                    row.1.clone()
                }
            })
            .number("removed", removed)
            .prose("", |_, row| row.0.hint.into());
        context.list(
            ListPlacement::new(FIELDS_PANE, above),
            &Answer::ready(table.build()).part(|table| table),
        );

        let [left, right] = columns(below, [Fill(1); 2]);
        let terms = move |model: &Model| {
            tables::terms(model.name(doc), model, doc)
                .number("weight", |_, cell| cell.weight)
                .bar(|cell| cell.weight)
                .build()
        };
        let term = context
            .table(
                ListPlacement::new("shaped terms", left).headless(true),
                doc,
                terms,
            )
            .target()
            .term;
        context.reader(
            "shaped text",
            right,
            Border::titled("What still counts"),
            ReaderText::of(doc)
                .marked(Marking::SharedWith(doc))
                .highlighting(term),
        );
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Action::Open.called("change"),
            Action::Pin.called("on or off"),
            Action::Document(1).hint(),
        ]
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        let Some(row) = panes
            .row(FIELDS_PANE)
            .filter(|_| panes.focus == FIELDS_PANE)
        else {
            return Reply::Passed;
        };
        let (field, settings) = (&FIELDS[row], &mut session.updater.requested.settings);
        let value = (field.get)(settings);
        match (action, &field.change) {
            (Action::Open | Action::Pin, Change::Cycle(cycle)) => cycle(settings),
            (Action::Pin, Change::Type(usual, _)) => self.typed(
                row,
                if value.is_empty() { usual } else { "" },
                true,
                session,
            ),
            (Action::Open, Change::Type(usual, _)) => {
                let label = format!("{} (blank for off):", field.flag);
                return Reply::Ask(
                    Prompt::new(
                        label,
                        if value.is_empty() { usual } else { &value },
                        Purpose::Field(row),
                    )
                    .suggesting(),
                );
            }
            _ => return Reply::Passed,
        }
        Reply::Taken
    }

    fn typed(&mut self, field: usize, text: &str, entered: bool, session: &mut Session) {
        if let (true, Change::Type(_, change)) = (entered, &FIELDS[field].change)
            && let Err(cause) = change(&mut session.updater.requested.settings, text.trim())
        {
            session.say(format!(
                "{} is unchanged. {}",
                FIELDS[field].flag,
                sentence(&cause)
            ));
        }
    }
}
