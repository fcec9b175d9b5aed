//! The three lists about columns: all of them, the values of one, and the groups.

use std::sync::Arc;

use crate::analysis::Model;
use crate::analysis::describe::column_values::{self, Tally, TallyEntry};
use crate::analysis::describe::columns::{self, ColumnSummary};
use crate::analysis::groups::distinctive;
use crate::base::number::{counted, grouped};
use crate::base::{Cancelled, Progress};
use crate::corpus::{Condition, Corpus, Field};
use crate::tui::layout::ScreenContext;
use crate::tui::panes::Table;
use crate::tui::state::JobResult;

/// More values and terms than the widest row can show.
const VALUES_LISTED: usize = 12;
const TERMS_LISTED: usize = 20;

pub struct ColumnList {
    pub rows: Vec<ColumnRow>,
    pub table: Arc<Table>,
    /// That of the model which it describes.
    counts_key: u64,
}

#[derive(Clone)]
pub struct ColumnRow {
    /// None for the last row, which stands for the text and the names.
    pub column: Option<ColumnSummary>,
    /// Those of the selection that test it.
    pub conditions: Vec<Condition>,
    pub is_grouping: bool,
    /// The steps that `+` and `-` go through.
    pub steps: Vec<String>,
    /// The step of the grouping, if that is by this column.
    step: Option<String>,
    /// Its range or its commonest values.
    sample: String,
}

/// What the selection and the grouping name. Looking up a name takes a pass over the columns, so it is done once.
struct Roles<'a> {
    tests: Vec<FieldTest<'a>>,
    group_title: &'a str,
    has_step: bool,
}

struct FieldTest<'a> {
    condition: &'a Condition,
    field: Option<Field>,
}

impl<'a> Roles<'a> {
    fn of(corpus: &'a Corpus, selection: &'a [Condition]) -> Self {
        let test = |condition: &'a Condition| FieldTest {
            condition,
            field: condition.field(corpus).ok(),
        };
        let group_title = corpus.grouping().title();
        Self {
            tests: selection.iter().map(test).collect(),
            group_title,
            has_step: corpus.column(group_title).is_none(),
        }
    }
}

pub struct ValueList {
    /// None for the text.
    pub tally: Option<Tally>,
    pub table: Arc<Table>,
}

/// The step in a description such as `year:10`, if that is about this column.
pub fn step_of<'a>(description: &'a str, column: &str) -> Option<&'a str> {
    description.strip_prefix(column)?.strip_prefix(':')
}

impl ColumnRow {
    fn new(column: Option<ColumnSummary>) -> Self {
        let (steps, sample) = match &column {
            Some(summary) => (column_values::steps(&summary.column), sample(summary)),
            None => (Vec::new(), "Enter asks for any condition".into()),
        };
        Self {
            column,
            conditions: Vec::new(),
            is_grouping: false,
            steps,
            step: None,
            sample,
        }
    }

    /// Notes what the selection and the grouping use it for.
    fn find_role(&mut self, roles: &Roles<'_>) {
        let own = roles
            .tests
            .iter()
            .filter(|test| self.is_about(test.field.as_ref()));
        self.conditions = own.map(|test| test.condition.clone()).collect();
        if self.column.is_some() {
            self.step = step_of(roles.group_title, self.name())
                .filter(|_| roles.has_step)
                .map(String::from);
            self.is_grouping = roles.group_title == self.name() || self.step.is_some();
        }
    }

    pub fn name(&self) -> &str {
        self.column
            .as_ref()
            .map_or("text", |summary| summary.column.name())
    }

    /// Its name, with the step if it has one.
    pub fn description(&self) -> String {
        column_values::description(self.name(), self.step.as_deref())
    }

    pub fn is_tested_by(&self, condition: &Condition, corpus: &Corpus) -> bool {
        self.is_about(condition.field(corpus).ok().as_ref())
    }

    fn is_about(&self, field: Option<&Field>) -> bool {
        match field {
            Some(Field::Column(column)) => self.column.is_some() && column.name() == self.name(),
            _ => self.column.is_none(),
        }
    }

    /// What it is used for.
    fn role(&self) -> &'static str {
        match (self.is_grouping, self.conditions.is_empty()) {
            (true, true) => "groups",
            (true, false) => "groups, selects",
            (false, false) => "selects",
            (false, true) => "",
        }
    }
}

fn sample(summary: &ColumnSummary) -> String {
    let values = summary.column.values();
    if let Some([lowest, highest]) = values.range().filter(|_| summary.distinct > 1) {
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

/// Describing a million rows takes a while, so the `earlier` list's rows serve again if only the grouping is new.
pub fn ask_columns(
    context: &mut ScreenContext<'_>,
    earlier: Option<Arc<ColumnList>>,
) -> JobResult<ColumnList> {
    let updater = &context.session.updater;
    let selection = updater.built.spec.selection().to_vec();
    let counts_key = updater.counts_key();
    context.ask_for_any_norm("columns", (), move |model, progress| {
        let mut rows = match earlier {
            Some(earlier) if earlier.counts_key == counts_key => earlier.rows.clone(),
            _ => column_rows(&model.corpus, progress)?,
        };
        let roles = Roles::of(&model.corpus, &selection);
        for row in &mut rows {
            row.find_role(&roles);
        }
        Ok(ColumnList {
            table: column_table(model, &rows),
            rows,
            counts_key,
        })
    })
}

fn column_rows(corpus: &Corpus, progress: &Progress) -> Result<Vec<ColumnRow>, Cancelled> {
    let mut rows = Vec::new();
    for summary in columns::summaries(corpus, progress)? {
        progress.check()?;
        if !summary.column.is_blank() {
            rows.push(ColumnRow::new(Some(summary)));
        }
    }
    rows.push(ColumnRow::new(None));
    Ok(rows)
}

fn column_table(model: &Model, rows: &[ColumnRow]) -> Arc<Table> {
    let corpus = &model.corpus;
    let title = format!("Columns of {}", counted(corpus.len(), "document"));
    let table = Table::of(title, model, rows.to_vec())
        .text("column", |_, row| row.description())
        .text("type", |_, row| {
            row.column
                .as_ref()
                .map_or("", |summary| summary.column_type.name())
                .into()
        })
        .number("distinct", |_, row| {
            row.column.as_ref().map(|summary| summary.distinct)
        })
        .number("missing", |_, row| {
            row.column.as_ref().map(|summary| summary.missing)
        })
        .text("role", |_, row| row.role().into())
        .prose("values", |_, row| row.sample.clone())
        .remark(|_, row| {
            let doubt = row
                .column
                .as_ref()
                .and_then(|summary| summary.column.values().doubt());
            let conditions = Some(Condition::all(&row.conditions)).filter(|all| !all.is_empty());
            conditions.or(doubt.map(String::from))
        });
    table.build()
}

/// Counts a column's values among the documents that the other columns' conditions keep, so that more can be added.
pub fn ask_values(context: &mut ScreenContext<'_>, row: &ColumnRow) -> JobResult<ValueList> {
    let updater = &context.session.updater;
    let read = updater.built.read.clone();
    let mut settings = updater.requested.settings.clone();
    settings.corpus.table.group_column = None;
    let selection = &mut settings.corpus.columns.selection;
    let key = (row.description(), selection.clone());
    let own: Vec<Condition> = selection
        .extract_if(.., |condition| row.is_tested_by(condition, &read))
        .collect();
    let is_as_read = *selection == updater.built.spec.selection();
    let row = row.clone();
    context.ask_for_any_norm("values", key, move |model, progress| {
        if row.column.is_none() {
            return Ok(condition_list(model, own));
        }
        let corpus = if is_as_read {
            Corpus::clone(&read)
        } else {
            settings.rearrange(&read, progress)?
        };
        let Field::Column(column) = corpus.field(row.name())? else {
            return Ok(condition_list(model, own));
        };
        let tally = Tally::of(&corpus, &column, row.step.as_deref(), &own)?;
        Ok(value_list(model, &row, tally))
    })
}

fn value_list(model: &Model, row: &ColumnRow, tally: Tally) -> ValueList {
    let kept = tally.entries.iter().filter(|entry| entry.is_kept).count();
    let is_choice = kept < tally.entries.len();
    let mut table = Table::of(
        format!("Values of {}", row.description()),
        model,
        tally.entries.clone(),
    );
    if is_choice {
        let mark = |_: &Model, entry: &TallyEntry| if entry.is_kept { "✓" } else { "" }.into();
        table = table
            .text("", mark)
            .footnote(format!("{} kept", grouped(kept as u64)));
    }
    let table = table
        .label("value", |entry| {
            if entry.value.is_empty() {
                "(missing)"
            } else {
                &entry.value
            }
        })
        .number("docs", |_, entry| entry.documents)
        .bar(|entry| entry.documents as f64);
    ValueList {
        tally: Some(tally),
        table: table.build(),
    }
}

/// What stands in for the values of the text.
fn condition_list(model: &Model, conditions: Vec<Condition>) -> ValueList {
    let table = Table::of("Conditions on the text", model, conditions)
        .text("condition", |_, condition| condition.to_string())
        .empty("Enter asks for one, such as text~war or doc~draft.");
    ValueList {
        tally: None,
        table: table.build(),
    }
}

struct GroupRow {
    name: String,
    documents: usize,
    terms: String,
}

pub fn ask_groups(context: &mut ScreenContext<'_>) -> JobResult<Arc<Table>> {
    context.ask("groups", (), |model, progress| {
        let grouping = model.grouping();
        let profiles = distinctive::of_corpus(model, TERMS_LISTED, progress)?;
        let row = |(name, profile): (&String, distinctive::Profile)| GroupRow {
            name: name.clone(),
            documents: profile.docs.len(),
            terms: profile.words(model, TERMS_LISTED).join(", "),
        };
        let rows = grouping.names().iter().zip(profiles).map(row).collect();
        let title = match grouping.len() {
            0 => "Groups".to_owned(),
            count => format!("{} by {}", counted(count, "group"), grouping.title()),
        };
        let table = Table::of(title, model, rows)
            .label("group", |row| &row.name)
            .number("docs", |_, row| row.documents)
            .prose("what sets it apart", |_, row| row.terms.clone())
            .empty("No document has a group. Enter on a column groups by it, and --name-pattern and --metadata add columns.");
        Ok(table.build())
    })
}
