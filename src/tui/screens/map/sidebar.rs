//! The map's sidebar: the selected document, its neighbours, the regions and the outliers.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Answers;
use crate::analysis::Model;
use crate::analysis::similarity::map::regions::Region;
use crate::analysis::similarity::map::{Map, outliers};
use crate::analysis::similarity::neighbours::{self, Neighbour, NeighbourFilter};
use crate::analysis::weights::terms;
use crate::answers::{self, Answer};
use crate::base::DocId;
use crate::base::number::{counted, readable};
use crate::output::safe;
use crate::text::as_it_reads;
use crate::tui::layout::{
    CorpusSizes, ListPlacement, Need, ScreenContext, fitted_rows, is_tall, tables,
};
use crate::tui::panes::{Border, BorderKind, Follow, Note, Table, short_name, theme};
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
    /// The heaviest, with spaces between them.
    terms: String,
    table: Arc<Table>,
}

pub fn ask_selection(context: &mut ScreenContext<'_>) -> JobResult<Selection> {
    let doc = context.session.place.doc;
    context.ask(doc, move |model, _| {
        let neighbours = neighbours::nearest(model, doc, NeighbourFilter::top(MARKED_NEIGHBOURS));
        let table = tables::neighbours("Nearest".into(), model, doc, &neighbours);
        let heaviest = terms::heaviest(model, doc, TERMS);
        let words: Vec<&str> = heaviest.iter().map(|cell| model.word(cell.term)).collect();
        Ok(Selection {
            neighbours,
            terms: safe(&words.join(" ")).into_owned(),
            table: table.with_text(model, |row| row.other.doc).build(),
        })
    })
}

pub(super) fn arrange(context: &mut ScreenContext<'_>, area: Rect, answers: &Answers) {
    let Answers {
        map,
        regions,
        selection,
        ..
    } = answers;
    let doc = context.session.place.doc;
    let outliers = context.after(map, (), |model, map, _| Ok(outlier_table(model, map)));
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
    let nearest = match is_tall(area) {
        true => list(NEAREST, nearest_rows),
        false => Need::cells(0),
    };
    let needs = [
        Need::text_of(text_length, area.width).with_share(3),
        nearest,
        list(REGIONS, rows_of(&region_table)),
        list(OUTLIERS, rows_of(&outliers)),
    ];
    let [document_area, nearest_area, regions_area, outliers_area] = fitted_rows(area, needs);

    document(context, document_area, selection);
    if !nearest_area.is_empty() {
        let placement = ListPlacement::new(NEAREST, nearest_area)
            .headless(true)
            .about(doc);
        let pane = context.list(placement, &selection.part(|selection| &selection.table));
        if let Some(list) = pane.list() {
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
    let inner = BorderKind::Boxed.inner(area);
    let (width, height) = (usize::from(inner.width), usize::from(inner.height));
    let terms = match selection.value.as_deref() {
        Some(known) if known.terms.is_empty() => {
            Line::styled("No terms, so no place.", theme::QUIET)
        }
        Some(known) => Line::styled(known.terms.clone(), theme::KEY),
        None => Line::default(),
    };
    let mut lines = Note::new(vec![terms], inner, None).first_lines(TERM_LINES.min(height));
    // No character takes more than four bytes, so this much fills the pane.
    let text = model.corpus.text(doc);
    let start = as_it_reads(&text[..text.floor_char_boundary(4 * width * height)]);
    let start = Vec::from_iter(start.split_whitespace()).join(" ");
    lines.extend(Note::message(&start, inner).first_lines(height - lines.len()));
    let mut border = Border::titled(short_name(model.name(doc), width.saturating_sub(2)));
    let group = model.grouping().group_name(doc);
    border.remark = group.unwrap_or_default().to_owned();
    context.note(DOCUMENT, area, border, lines);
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
    let answer = Answer::new(model, regions.iter().map(row).collect::<Vec<Row>>())
        .text("region", "region", |_, row| (&row.name).into())
        .count("documents", "documents", |_, row| row.size);
    Table::of(counted(regions.len(), "region"), answer)
        .show_all()
        .about(|row| Some(row.central_doc))
        .empty("There is nothing to map.")
        .build()
}

fn outlier_table(model: &Model, map: &Map) -> Arc<Table> {
    Table::of("Outliers", answers::map::outliers(model, map))
        .show(&["doc"])
        .with_text(model, |outlier| outlier.doc)
        .show(&["closeness"])
        .optional("closeness")
        .remark(|_, outlier| {
            let [own, typical] = [outlier.closeness, outlier.typical].map(readable);
            Some(format!("{own}, usually {typical}"))
        })
        .empty("None stands out.")
        .build()
}

/// The rows of the `map` command, for `x`.
pub fn position_table(model: &Model, map: &Arc<Map>) -> Arc<Table> {
    let title = format!("Map. {}", map.sample_note().unwrap_or_default());
    let answer = answers::map::positions(model, map, None);
    Table::of(title.trim_end_matches([' ', '.']), answer).build()
}
