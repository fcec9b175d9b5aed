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
use crate::answers::{self, Answer};
use crate::base::number::counted;
use crate::base::{Progress, TermId};
use crate::chart::{self, Chart};
use crate::tui::layout::{Concordance, ListPlacement, Need, ScreenContext, Subject, fitted_rows};
use crate::tui::panes::{Border, Table};
use crate::tui::state::{JobResult, on_own_thread_pool};

pub const DOCUMENTS: &str = "postings";
pub const COLLOCATES: &str = "collocates";
pub const TREND_TABLE: &str = "trend table";

struct TrendPanes {
    remarks: Vec<Line<'static>>,
    chart: Arc<Chart>,
    table: Arc<Table>,
}

/// Places the panes that have an area, in the order in which Tab visits them. `term` is the subject, if it is a term.
pub fn place(
    context: &mut ScreenContext<'_>,
    areas: &VocabularyAreas,
    subject: &Subject,
    term: Option<TermId>,
    pins: &[Subject],
) {
    if !areas.documents.is_empty() {
        let sought = subject.clone();
        let table = context.ask(subject, move |model, progress| match term {
            Some(term) => Ok(term_documents(model, term)),
            None => query_documents(model, &sought, progress),
        });
        let placement = ListPlacement::new(DOCUMENTS, areas.documents).about(subject);
        context.list(placement, &table.part(|table| table));
    }
    if !areas.trend_chart.is_empty() || !areas.trend_table.is_empty() {
        place_trend(context, areas, subject, pins);
    }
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
        let curve = chart::curves::idf_curve(context.model, term);
        context.chart("curve", areas.idf_curve, &curve.title.clone(), curve);
    }
}

fn place_trend(
    context: &mut ScreenContext<'_>,
    areas: &VocabularyAreas,
    subject: &Subject,
    pins: &[Subject],
) {
    // The groups' sizes and the pinned lines are worked out once, and not each time that the cursor moves.
    let owned = pins.to_vec();
    let pinned = context.ask_for_any_norm(pins, move |model, progress| {
        pinned_trend(model, &owned, progress)
    });
    let added = Some(subject.clone()).filter(|subject| !pins.contains(subject));
    let has_table = !areas.trend_table.is_empty();
    let key = (added.clone(), has_table);
    let panes = context.after(&pinned, key, move |model, pinned, progress| {
        let mut trend = Trend::clone(pinned);
        if let Some(subject) = added {
            let matcher = subject.matcher(model)?;
            let counts = on_own_thread_pool(|| Ok(matcher.doc_counts(progress)?))?;
            trend.add(model.grouping(), &matcher, &counts);
        }
        let mut chart = chart::trend::of(&trend);
        if !has_table {
            chart.note = [vec![chart.note], trend.remarks()].concat().join(" ");
        }
        Ok(TrendPanes {
            remarks: trend.remarks().into_iter().map(Line::raw).collect(),
            chart: Arc::new(chart),
            table: trend_table(model, &Arc::new(trend)),
        })
    });
    if has_table {
        let remarks = panes.value.as_ref().map(|panes| panes.remarks.clone());
        let remarks = remarks.unwrap_or_default();
        let height = Need::paragraphs(&remarks, areas.trend_table.width);
        let [above, below] = fitted_rows(areas.trend_table, [Need::UNLIMITED, height]);
        let table = panes.part(|panes| &panes.table);
        context.list(ListPlacement::new(TREND_TABLE, above), &table);
        context.note("trend remarks", below, Border::bare(), remarks);
    }
    // A chart without room is placed all the same, so that `x` can save it.
    let chart = panes.part(|panes| &panes.chart);
    context.plot("trend chart", areas.trend_chart, "", &chart);
}

/// Empty boxes hold the layout still while the list of terms is loading, or is filtered to nothing.
pub fn place_blanks(context: &mut ScreenContext<'_>, areas: &VocabularyAreas) {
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
    let documents = counted(cells.len(), "document");
    let title = format!("{} in {documents}", model.word(term));
    Table::of(title, answers::terms::of(model, cells))
        .show(&["doc", "count", "weight"])
        .sorted("weight", false)
        .with_text(model, |cell| cell.doc)
        .bar("weight")
        .build()
}

fn query_documents(model: &Model, subject: &Subject, progress: &Progress) -> Result<Arc<Table>> {
    let matcher = subject.matcher(model)?;
    let mut counts: Vec<DocCount> = matcher.doc_counts(progress)?;
    counts.sort_by_key(|found| std::cmp::Reverse(found.count));
    let documents = counted(counts.len(), "document");
    let answer = Answer::new(model, counts)
        .document(|found| found.doc)
        .count("count", "hits", |_, found| found.count)
        .if_empty(|| matcher.why_none());
    let table = Table::of(format!("{} in {documents}", subject.text()), answer)
        .show_all()
        .sorted("count", false)
        .footnote(matcher.remark().unwrap_or_default())
        .with_text(model, |found| found.doc)
        .bar("count");
    Ok(table.build())
}

fn place_collocates(
    context: &mut ScreenContext<'_>,
    area: Rect,
    concordance: &JobResult<Concordance>,
    subject: &Subject,
) {
    let title = format!("Within {DEFAULT_WINDOW} words of {}", subject.text());
    let table = context.after(concordance, (), move |model, concordance, progress| {
        on_own_thread_pool(|| collocate_table(model, title, &concordance.hits, progress))
    });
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
    let table = Table::of(title, answers::collocates::of(model, counter.best(ALL)))
        .show(&["term", "count", "log_dice"])
        .sorted("log_dice", false)
        .bar("log_dice");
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
    let mut table = Table::of(title, answers::trend::of(model, trend)).show(&["group"]);
    if trend.series.len() > 1 {
        table = table.show(&["query"]);
    }
    table
        .show(&["count", "words", "per_10000"])
        .optional("words")
        .bar("per_10000")
        .build()
}
