//! The three lists about columns: all of them, the values of one, and the groups.

use std::sync::Arc;

use anyhow::Context as _;
use hashbrown::HashMap;

use crate::analysis::Model;
use crate::analysis::describe::column_values::{self, Tally};
use crate::analysis::describe::columns::ColumnSummary;
use crate::analysis::groups::distinctive;
use crate::answers::{self, Answer, groups};
use crate::base::number::{counted, grouped};
use crate::corpus::{Column, Condition, Corpus, Field};
use crate::tui::layout::ScreenContext;
use crate::tui::layout::tables::{self, DISTINCTIVE_TERMS};
use crate::tui::panes::Table;
use crate::tui::state::JobResult;

/// More values than the widest row can show.
const VALUES_LISTED: usize = 12;

pub struct ColumnList {
    pub table: Arc<Table>,
    /// Each column's range or commonest values, by its name.
    samples: Arc<HashMap<String, String>>,
    /// That of the model which it describes.
    counts_key: u64,
}

pub struct ValueList {
    pub tally: Tally,
    pub table: Arc<Table>,
}

/// The step in a description such as `year:10`, if that is about this column.
pub fn step_of<'a>(description: &'a str, column: &str) -> Option<&'a str> {
    description.strip_prefix(column)?.strip_prefix(':')
}

/// The step in which the documents are grouped, if they are grouped by this column.
fn grouping_step<'a>(corpus: &'a Corpus, column: &str) -> Option<&'a str> {
    let title = corpus.grouping().title();
    step_of(title, column).filter(|_| corpus.column(title).is_none())
}

pub fn is_grouped_by(corpus: &Corpus, column: &str) -> bool {
    corpus.grouping().title() == column || grouping_step(corpus, column).is_some()
}

/// The name of the column that a condition tests, unless it tests the text or the names.
pub fn tested_column(condition: &Condition, corpus: &Corpus) -> Option<String> {
    match condition.field(corpus) {
        Ok(Field::Column(column)) => Some(column.name().to_owned()),
        _ => None,
    }
}

fn sample(column: &Column) -> String {
    let values = column.values();
    if let Some([lowest, highest]) = values.range().filter(|_| values.distinct() > 1) {
        return format!("{lowest} to {highest}");
    }
    let mut parts = Vec::new();
    for value in values.commonest(VALUES_LISTED) {
        parts.push(match value.documents {
            1 => value.text.to_owned(),
            documents => format!("{} ({})", value.text, grouped(documents as u64)),
        });
    }
    parts.join(", ")
}

/// Sampling a million rows takes a while, so the `earlier` list's samples serve again if only the grouping is new.
pub fn ask_columns(
    context: &mut ScreenContext<'_>,
    earlier: Option<Arc<ColumnList>>,
) -> JobResult<ColumnList> {
    let updater = &context.session.updater;
    let selection = updater.built.spec.selection().to_vec();
    let counts_key = updater.counts_key();
    context.ask_for_any_norm((), move |model, progress| {
        let answer = answers::columns::of(model, progress)?;
        let earlier = earlier.filter(|earlier| earlier.counts_key == counts_key);
        let mut samples = earlier.map_or_else(Arc::default, |earlier| earlier.samples.clone());
        if samples.is_empty() {
            for ColumnSummary { column, .. } in answer.rows.iter() {
                progress.check()?;
                Arc::make_mut(&mut samples).insert(column.name().to_owned(), sample(column));
            }
        }
        let table = column_table(answer, samples.clone(), selection);
        Ok(ColumnList {
            table,
            samples,
            counts_key,
        })
    })
}

fn column_table(
    answer: Answer<ColumnSummary>,
    samples: Arc<HashMap<String, String>>,
    selection: Vec<Condition>,
) -> Arc<Table> {
    let corpus = &answer.model.corpus;
    let title = format!("Columns of {}", counted(corpus.len(), "document"));
    let mut conditions: HashMap<String, Vec<Condition>> = HashMap::new();
    for condition in selection {
        if let Some(column) = tested_column(&condition, corpus) {
            conditions.entry(column).or_default().push(condition);
        }
    }
    let tested = conditions.clone();
    let answer = answer
        .text("role", "role", move |model, row| {
            let name = row.column.name();
            match (
                is_grouped_by(&model.corpus, name),
                tested.contains_key(name),
            ) {
                (true, true) => "groups, selects".into(),
                (true, false) => "groups".into(),
                (false, true) => "selects".into(),
                (false, false) => "".into(),
            }
        })
        .text("values", "values", move |_, row| {
            samples.get(row.column.name()).cloned().into()
        });
    Table::of(title, answer)
        .show_all()
        .prose("values")
        .shown_as("column", |model, row| {
            let name = row.column.name();
            column_values::description(name, grouping_step(&model.corpus, name))
        })
        .remark(move |_, row| match conditions.get(row.column.name()) {
            Some(own) => Some(Condition::all(own)),
            None => row.column.values().doubt().map(String::from),
        })
        .build()
}

/// Counts a column's values among the documents that the other columns' conditions keep, so that more can be added.
pub fn ask_values(context: &mut ScreenContext<'_>, name: &str) -> JobResult<ValueList> {
    let updater = &context.session.updater;
    let read = updater.built.read.clone();
    let step = grouping_step(&context.model.corpus, name).map(String::from);
    let mut settings = updater.requested.settings.clone();
    settings.corpus.table.group_column = None;
    let selection = &mut settings.corpus.columns.selection;
    let key = (name, selection.clone());
    let is_own =
        |condition: &mut Condition| tested_column(condition, &read).as_deref() == Some(name);
    let own: Vec<Condition> = selection.extract_if(.., is_own).collect();
    let is_as_read = *selection == updater.built.spec.selection();
    let name = name.to_owned();
    context.ask_for_any_norm(key, move |model, progress| {
        let corpus = if is_as_read {
            Corpus::clone(&read)
        } else {
            settings.rearrange(&read, progress)?
        };
        let column = corpus.column(&name).context("the column has gone")?;
        let tally = Tally::of(&corpus, column, step.as_deref(), &own)?;
        progress.check()?;
        let description = column_values::description(&name, step.as_deref());
        let table = value_table(model, format!("Values of {description}"), &tally);
        Ok(ValueList { tally, table })
    })
}

fn value_table(model: &Model, title: String, tally: &Tally) -> Arc<Table> {
    let answer = Answer::new(model, tally.entries.clone())
        .text("kept", "", |_, entry| entry.is_kept.then_some("✓").into())
        .group("value", "value", |_, entry| (&entry.value).into())
        .labelled(|_, entry| match entry.value.as_str() {
            "" => "(missing)".into(),
            value => value.into(),
        })
        .count("documents", "docs", |_, entry| entry.documents);
    let mut table = Table::of(title, answer);
    let kept = tally.entries.iter().filter(|entry| entry.is_kept).count();
    if kept < tally.entries.len() {
        table = table
            .show(&["kept"])
            .footnote(format!("{} kept", grouped(kept as u64)));
    }
    table.show(&["value", "documents"]).bar("documents").build()
}

pub fn ask_groups(context: &mut ScreenContext<'_>) -> JobResult<Arc<Table>> {
    context.ask((), |model, progress| {
        let grouping = model.grouping();
        let profiles = distinctive::of_corpus(model, DISTINCTIVE_TERMS, progress)?;
        let named = grouping.names().iter().zip(profiles);
        let rows = named.map(|(name, profile)| groups::Row::new(name, profile));
        let title = match grouping.len() {
            0 => "Groups".to_owned(),
            count => format!("{} by {}", counted(count, "group"), grouping.title()),
        };
        let table = tables::groups(title, model, rows.collect())
            .empty("No document has a group. Enter on a column groups by it.");
        Ok(table.build())
    })
}
