//! The map's sidebar: the selected document, its neighbours, the regions and the outliers.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Regions;
use crate::analysis::Model;
use crate::analysis::similarity::map::regions::Region;
use crate::analysis::similarity::map::{Map, outliers};
use crate::analysis::similarity::neighbours::{self, Neighbour, NeighbourFilter};
use crate::analysis::weights::terms;
use crate::answers;
use crate::base::DocId;
use crate::base::number::{counted, readable};
use crate::output::safe;
use crate::text::as_it_reads;
use crate::tui::layout::{
    CorpusSizes, ListPlacement, Need, ScreenContext, fitted_rows, is_tall, tables,
};
use crate::tui::panes::{Border, Follow, Table, clipped, short_name, theme};
use crate::tui::state::JobResult;

pub const REGIONS: &str = "regions";
const DOCUMENT: &str = "document";
const NEAREST: &str = "nearest";
const OUTLIERS: &str = "outliers";

/// The neighbours that are marked on the map, each with a digit.
const MARKED_NEIGHBOURS: usize = 9;
/// More of a document's terms than two lines can hold.
const TERMS: usize = 16;
/// The lines that they get.
const TERM_LINES: usize = 2;

/// What is known of the selected document.
pub struct Selection {
    pub neighbours: Vec<Neighbour>,
    terms: Vec<String>,
    table: Arc<Table>,
}

pub fn ask_selection(context: &mut ScreenContext<'_>) -> JobResult<Selection> {
    let doc = context.session.place.doc;
    context.ask(DOCUMENT, doc, move |model, _| {
        let neighbours = neighbours::nearest(model, doc, NeighbourFilter::top(MARKED_NEIGHBOURS));
        let table = tables::neighbours("Nearest".into(), model, doc, &neighbours);
        let heaviest = terms::heaviest(model, doc, TERMS);
        Ok(Selection {
            neighbours,
            terms: heaviest
                .iter()
                .map(|cell| model.word(cell.term).to_owned())
                .collect(),
            table: table.with_text(model, |row| row.other.doc).build(),
        })
    })
}

pub fn arrange(
    context: &mut ScreenContext<'_>,
    area: Rect,
    map: &JobResult<Map>,
    regions: &JobResult<Regions>,
    selection: &JobResult<Selection>,
) {
    let doc = context.session.place.doc;
    let outliers = context.after(map, OUTLIERS, (), |model, map, _| {
        Ok(outlier_table(model, map))
    });
    let outliers = outliers.part(|table| table);
    let region_table = regions.part(|regions| &regions.table);

    let focus = context.panes.focus;
    let list = |id: &str, rows: usize| {
        Need::cells(rows.max(2) + 2).with_share(if focus == id { 6 } else { 2 })
    };
    let rows_of = |table: &JobResult<Table>| {
        table
            .value
            .as_ref()
            .map_or(outliers::LISTED, |table| table.len)
    };
    let text_length =
        CorpusSizes::of(context.model).text_length + TERM_LINES * usize::from(area.width);
    let nearest_rows = MARKED_NEIGHBOURS.min(context.model.corpus.len() - 1);
    let [document_area, nearest_area, regions_area, outliers_area] = fitted_rows(
        area,
        [
            Need::text_of(text_length, area.width).with_share(3),
            if is_tall(area) {
                list(NEAREST, nearest_rows)
            } else {
                Need::cells(0)
            },
            list(REGIONS, rows_of(&region_table)),
            list(OUTLIERS, rows_of(&outliers)),
        ],
    );

    document(context, document_area, selection);
    if !nearest_area.is_empty() {
        let placement = ListPlacement::new(NEAREST, nearest_area)
            .headless(true)
            .about(doc);
        if let Some(list) = context
            .list(placement, &selection.part(|selection| &selection.table))
            .list()
        {
            list.ranked = true;
        }
    }
    let region = regions
        .value
        .as_ref()
        .and_then(|regions| regions.holding(doc));
    let placement = ListPlacement::new(REGIONS, regions_area).headless(true);
    let placement = placement.following(Follow::Doc, region.map(|region| region.central_doc));
    context.list(placement, &region_table);
    let placement = ListPlacement::new(OUTLIERS, outliers_area).headless(true);
    context.list(placement.following(Follow::Doc, Some(doc)), &outliers);
}

/// The selected document's heaviest terms, and as much of its text as fits.
fn document(context: &mut ScreenContext<'_>, area: Rect, selection: &JobResult<Selection>) {
    let model = context.model;
    let doc = context.session.place.doc;
    let width = usize::from(area.width.saturating_sub(4));
    let height = usize::from(area.height.saturating_sub(2));
    let terms = selection
        .value
        .as_ref()
        .map_or(&[][..], |selection| &selection.terms);
    let mut lines: Vec<Line<'static>> = Vec::new();
    for line in first_lines(
        terms.iter().map(String::as_str),
        width,
        TERM_LINES.min(height),
    ) {
        lines.push(Line::styled(line, theme::KEY));
    }
    if lines.is_empty() && selection.fresh().is_some() {
        lines.push(Line::styled("No terms, so no place.", theme::QUIET));
    }
    // No character takes more than four bytes, so this much fills the pane.
    let text = model.corpus.text(doc);
    let start = as_it_reads(&text[..text.floor_char_boundary(4 * width * height)]);
    let text_lines = first_lines(
        start.split_whitespace(),
        width,
        height.saturating_sub(lines.len()),
    );
    lines.extend(text_lines.into_iter().map(Line::from));
    let mut border = Border::titled(short_name(model.name(doc), width));
    border.remark = model
        .grouping()
        .group_name(doc)
        .unwrap_or_default()
        .to_owned();
    context.note(DOCUMENT, area, border, lines);
}

/// As many words as fill so many lines. A word that is longer than a line is cut.
fn first_lines<'a>(words: impl Iterator<Item = &'a str>, width: usize, most: usize) -> Vec<String> {
    use unicode_width::UnicodeWidthStr;
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        let word = safe(word);
        let count = lines.len();
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => *line += &format!(" {word}"),
            _ if count == most => break,
            _ => lines.push(clipped(&word, width).into_owned()),
        }
    }
    lines
}

pub fn region_table(model: &Model, regions: &[Region]) -> Arc<Table> {
    struct Row {
        name: String,
        size: usize,
        central_doc: DocId,
    }
    let row = |region: &Region| Row {
        name: region.name(model),
        size: region.docs.len(),
        central_doc: region.central_doc,
    };
    Table::of(
        counted(regions.len(), "region"),
        model,
        regions.iter().map(row).collect(),
    )
    .text("region", |_, row| row.name.clone())
    .number("documents", |_, row| row.size)
    .about(|row| Some(row.central_doc))
    .empty("There is nothing to map.")
    .build()
}

fn outlier_table(model: &Model, map: &Map) -> Arc<Table> {
    Table::of_answer("Outliers", answers::map::outliers(model, map))
        .show(&["doc"])
        .with_text(model, |outlier| outlier.doc)
        .show(&["closeness"])
        .optional()
        .remark(|_, outlier| {
            Some(format!(
                "{}, usually {}",
                readable(outlier.closeness),
                readable(outlier.typical)
            ))
        })
        .empty("None stands out.")
        .build()
}

/// The rows of the `map` command, for `x`.
pub fn position_table(model: &Model, map: &Arc<Map>) -> Arc<Table> {
    let title = format!("Map. {}", map.sample_note().unwrap_or_default());
    let answer = answers::map::positions(model, map, None);
    Table::of_answer(title.trim_end_matches([' ', '.']), answer).build()
}
