//! The panes about one term or query.

use std::sync::Arc;

use anyhow::Result;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::layout::VocabularyAreas;
use crate::analysis::search::collocates::{CollocateCounter, DEFAULT_WINDOW};
use crate::analysis::search::query::{DocCount, Hit};
use crate::analysis::search::trend::Trend;
use crate::analysis::weights::vocabulary;
use crate::analysis::{ALL, Model};
use crate::answers;
use crate::base::number::counted;
use crate::base::{Progress, TermId};
use crate::chart::{self, Chart};
use crate::tui::layout::{Concordance, ListPlacement, Need, ScreenContext, Subject, fitted_rows};
use crate::tui::panes::{Border, Table};
use crate::tui::state::{JobResult, on_own_thread_pool};

pub const DOCUMENTS: &str = "postings";
pub const COLLOCATES: &str = "collocates";
pub const TREND_TABLE: &str = "trend table";

/// What the panes are about.
pub struct Evidence<'a> {
    /// There is none while the list of terms is empty.
    pub subject: Option<&'a Subject>,
    /// The subject, if it is a term.
    pub term: Option<TermId>,
    pub pins: &'a [Subject],
}

struct TrendPanes {
    trend: Arc<Trend>,
    chart: Arc<Chart>,
    table: Arc<Table>,
}

impl Evidence<'_> {
    /// Places the panes that have an area, in the order in which Tab visits them. Returns the trend, if it is on show
    /// and up to date.
    pub fn place(
        &self,
        context: &mut ScreenContext<'_>,
        areas: &VocabularyAreas,
    ) -> Option<Arc<Trend>> {
        let Some(subject) = self.subject else {
            place_blanks(context, areas);
            return None;
        };
        if !areas.documents.is_empty() {
            self.place_documents(context, areas.documents, subject);
        }
        let has_trend = !areas.trend_chart.is_empty() || !areas.trend_table.is_empty();
        let trend = has_trend
            .then(|| self.place_trend(context, areas, subject))
            .flatten();
        if !areas.contexts.is_empty() {
            let concordance = context.ask_concordance(subject, None);
            let hit = context.concordance(areas.contexts, &concordance, subject);
            if !areas.text.is_empty() {
                context.text_at_hit(areas.text, hit);
            }
            if !areas.collocates.is_empty() {
                place_collocates(context, areas.collocates, &concordance, subject);
            }
        }
        if !areas.idf_curve.is_empty() {
            let title = format!("IDF = {}", context.model.formula().printed_idf());
            let curve = JobResult::ready(chart::curves::idf_curve(context.model, self.term));
            context.plot("curve", areas.idf_curve, Border::titled(title), &curve);
        }
        trend
    }

    fn place_documents(&self, context: &mut ScreenContext<'_>, area: Rect, subject: &Subject) {
        let term = self.term;
        let sought = subject.clone();
        let table = context.ask(DOCUMENTS, subject, move |model, progress| match term {
            Some(term) => Ok(term_documents(model, term)),
            None => query_documents(model, &sought, progress),
        });
        let placement = ListPlacement::new(DOCUMENTS, area).about(subject);
        context.list(placement, &table.part(|table| table));
    }

    fn place_trend(
        &self,
        context: &mut ScreenContext<'_>,
        areas: &VocabularyAreas,
        subject: &Subject,
    ) -> Option<Arc<Trend>> {
        // The groups' sizes and the pinned lines are worked out once, and not each time that the cursor moves.
        let pins = self.pins.to_vec();
        let key = (self.pins, context.model.grouping().key());
        let pinned = context.ask_for_any_norm("pinned", key, move |model, progress| {
            pinned_trend(model, &pins, progress)
        });
        let added = Some(subject.clone()).filter(|subject| !self.pins.contains(subject));
        let has_table = !areas.trend_table.is_empty();
        let panes = context.after(
            &pinned,
            "trend",
            (added.clone(), has_table),
            move |model, pinned, progress| {
                let mut trend = Trend::clone(pinned);
                if let Some(subject) = added {
                    let matcher = subject.matcher(model)?;
                    let counts = on_own_thread_pool(|| Ok(matcher.doc_counts(progress)?))?;
                    trend.add(model.grouping(), &matcher, &counts);
                }
                let trend = Arc::new(trend);
                let mut chart = chart::trend::of(&trend);
                if !has_table {
                    chart.note = [vec![chart.note], trend.remarks()].concat().join(" ");
                }
                Ok(TrendPanes {
                    chart: Arc::new(chart),
                    table: trend_table(model, &trend),
                    trend,
                })
            },
        );
        if has_table {
            let remarks = panes
                .value
                .as_ref()
                .map_or(Vec::new(), |panes| panes.trend.remarks());
            let remarks: Vec<Line<'static>> = remarks.into_iter().map(Line::raw).collect();
            let needs = [
                Need::UNLIMITED,
                Need::paragraphs(&remarks, areas.trend_table.width),
            ];
            let [table_area, remarks_area] = fitted_rows(areas.trend_table, needs);
            let table = panes.part(|panes| &panes.table);
            context.list(ListPlacement::new(TREND_TABLE, table_area), &table);
            if !remarks.is_empty() {
                context.note("trend remarks", remarks_area, Border::bare(), remarks);
            }
        }
        // A chart without room is placed all the same, so that `x` can save it.
        let chart = panes.part(|panes| &panes.chart);
        context.titled_plot("trend chart", areas.trend_chart, &chart);
        panes.fresh().map(|panes| panes.trend.clone())
    }
}

/// Empty boxes hold the layout still while the list of terms is loading, or is filtered to nothing.
fn place_blanks(context: &mut ScreenContext<'_>, areas: &VocabularyAreas) {
    let blanks = [
        ("Documents", areas.documents),
        ("IDF", areas.idf_curve),
        ("In context", areas.contexts),
        ("Text", areas.text),
        ("Collocates", areas.collocates),
        ("Trend", areas.trend_chart),
        ("Hits by group", areas.trend_table),
    ];
    for (title, area) in blanks {
        if !area.is_empty() {
            context.note(title, area, Border::titled(title), Vec::new());
        }
    }
}

fn term_documents(model: &Model, term: TermId) -> Arc<Table> {
    let cells = vocabulary::postings(model, term, ALL);
    let title = format!(
        "{} in {}",
        model.word(term),
        counted(cells.len(), "document")
    );
    Table::of_answer(title, answers::terms::of(model, cells))
        .show(&["doc", "count", "weight"])
        .sorted(true, false)
        .with_text(model, |cell| cell.doc)
        .bar(|cell| cell.weight)
        .build()
}

fn query_documents(model: &Model, subject: &Subject, progress: &Progress) -> Result<Arc<Table>> {
    let matcher = subject.matcher(model)?;
    let mut counts: Vec<DocCount> = matcher.doc_counts(progress)?;
    counts.sort_by_key(|found| std::cmp::Reverse(found.count));
    let title = format!(
        "{} in {}",
        subject.text(),
        counted(counts.len(), "document")
    );
    let table = Table::of(title, model, counts)
        .name("document", |found| found.doc)
        .number("hits", |_, found| found.count)
        .sorted(true, false)
        .footnote(matcher.remark().unwrap_or_default())
        .empty_because(|| matcher.why_none());
    Ok(table
        .with_text(model, |found| found.doc)
        .bar(|found| found.count as f64)
        .build())
}

fn place_collocates(
    context: &mut ScreenContext<'_>,
    area: Rect,
    concordance: &JobResult<Concordance>,
    subject: &Subject,
) {
    let title = format!("Within {DEFAULT_WINDOW} words of {}", subject.text());
    let table = context.after(
        concordance,
        COLLOCATES,
        (),
        move |model, concordance, progress| {
            on_own_thread_pool(|| collocate_table(model, title, &concordance.hits, progress))
        },
    );
    let placement = ListPlacement::new(COLLOCATES, area).about(subject);
    context.list(placement, &table.part(|table| table));
}

fn collocate_table(
    model: &Model,
    title: String,
    hits: &[Hit],
    progress: &Progress,
) -> Result<Arc<Table>> {
    let mut counter = CollocateCounter::new(model, DEFAULT_WINDOW)?;
    counter.add(hits, progress)?;
    let table = Table::of_answer(title, answers::collocates::of(model, counter.best(ALL)))
        .show(&["term", "count", "log_dice"])
        .sorted(true, false)
        .bar(|collocate| collocate.log_dice.max(0.0));
    Ok(table.build())
}

fn pinned_trend(model: &Model, pins: &[Subject], progress: &Progress) -> Result<Trend> {
    let grouping = model.grouping();
    let mut trend = Trend::new(model, grouping, progress)?;
    for pin in pins {
        // Other token options may have done away with a pinned term. It returns when they are undone.
        if let Ok(matcher) = pin.matcher(model) {
            trend.add(grouping, &matcher, &matcher.doc_counts(progress)?);
        }
    }
    Ok(trend)
}

fn trend_table(model: &Model, trend: &Arc<Trend>) -> Arc<Table> {
    let title = format!("Hits by {}", trend.unit);
    let mut table = Table::of_answer(title, answers::trend::of(model, trend)).show(&["group"]);
    if trend.series.len() > 1 {
        table = table.show(&["query"]);
    }
    table
        .show(&["count", "words"])
        .optional()
        .show(&["per_10000"])
        .bar(|row| row.get().rate)
        .build()
}
