//! The three columns of Norms, each with one variant's neighbours, weights and plot.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::content::VariantContent;
use super::variants::{self, COLUMNS, Window};
use crate::base::number::counted;
use crate::chart::Colour;
use crate::tui::layout::{ListPlacement, ScreenContext, rows};
use crate::tui::panes::{Border, BorderKind, Follow, clipped, excerpt, short_name, theme};
use crate::tui::state::JobResult;
use crate::weighting::{FormulaPart, Variant};

/// Three boxed lists of neighbours need 32 cells each.
pub const WIDTH_FOR_BOXES: u16 = 96;

/// The ids of the panes in each column.
const NEIGHBOURS: [&str; COLUMNS] = ["left neighbours", "middle neighbours", "right neighbours"];
const WEIGHTS: [&str; COLUMNS] = ["left weights", "middle weights", "right weights"];
const DIVISORS: [&str; COLUMNS] = ["left divisor", "middle divisor", "right divisor"];
const PLOTS: [&str; COLUMNS] = ["left plot", "middle plot", "right plot"];

/// What each column shows of the selected document.
type Comparison = JobResult<Vec<VariantContent>>;

/// One variant's part of a band.
struct VariantColumn {
    /// From the left.
    position: usize,
    variant: Variant,
    area: Rect,
    border: BorderKind,
}

impl VariantColumn {
    fn style(&self) -> Style {
        Style::new().fg(theme::colour(Colour::of_variant(self.variant)))
    }
}

/// An answer that is out of date stays on show under its own variants' names.
fn variant_columns(band: Rect, window: Window, comparison: &Comparison) -> Vec<VariantColumn> {
    if band.is_empty() {
        return Vec::new();
    }
    let (border, gap) = match band.width >= WIDTH_FOR_BOXES {
        true => (BorderKind::Boxed, 0),
        false => (BorderKind::Ruled, 1),
    };
    let widths = match (border, window.part) {
        // L1 has the longest numbers, and raw no column of moves.
        (BorderKind::Ruled, FormulaPart::Norm) => [23, 28, 27].map(Fill),
        _ => [Fill(1); COLUMNS],
    };
    let layout = Layout::horizontal(widths).spacing(gap);
    let variants = match &comparison.value {
        Some(contents) => contents.iter().map(|content| content.variant).collect(),
        None => window.variants(),
    };
    let areas = layout.areas::<COLUMNS>(band);
    let column = |(position, variant): (usize, Variant)| VariantColumn {
        position,
        variant,
        area: areas[position],
        border,
    };
    variants.into_iter().enumerate().map(column).collect()
}

pub fn place_neighbours(
    context: &mut ScreenContext<'_>,
    band: Rect,
    window: Window,
    comparison: &Comparison,
) {
    let needs_caption = band.width < WIDTH_FOR_BOXES
        && !band.is_empty()
        && NEIGHBOURS.contains(&context.panes.focus);
    let has_divisors = window.part == FormulaPart::Norm && !band.is_empty();
    let [divisors, caption] = [has_divisors, needs_caption].map(|has| Length(has.into()));
    let [lists, divisors, caption] = rows(band, [Fill(1), divisors, caption]);
    if let Some(contents) = comparison.value.clone() {
        for column in variant_columns(divisors, window, comparison) {
            let line = Line::styled(contents[column.position].divisor.clone(), column.style());
            let id = DIVISORS[column.position];
            context.note(id, column.area, Border::bare(), vec![line]);
        }
    }
    let current = variants::current(window.part, context.model.formula());
    for column in variant_columns(lists, window, comparison) {
        let placement = ListPlacement::new(NEIGHBOURS[column.position], column.area)
            .border(column.border)
            .about(context.session.place.doc);
        let table = comparison.part(|all| &all[column.position].neighbours);
        let pane = context.list(placement, &table);
        pane.border.title_style = if Some(column.variant) == current {
            column.style().patch(theme::SELECTED)
        } else {
            column.style()
        };
    }
    if needs_caption {
        place_caption(context, caption);
    }
}

/// Narrow columns cut names short and have no border for the cosine, so this gives all of the cursor's row.
fn place_caption(context: &mut ScreenContext<'_>, area: Rect) {
    let model = context.model;
    let Some(pane) = context.panes.focused() else {
        return;
    };
    let Some(other) = pane.target().other else {
        return;
    };
    let room = usize::from(area.width).saturating_sub(2);
    let tokens = counted(model.tokens(other), "token");
    let facts = format!(" · {} · {tokens}", pane.border.remark);
    let name = short_name(model.name(other), room.saturating_sub(facts.width()));
    let mut line = Line::from(Span::styled(format!("{name}{facts}"), theme::STRONG));
    if model.corpus.has_excerpts() {
        let text = format!("  {}", excerpt(model.corpus.text(other)));
        line.push_span(clipped(&text, room.saturating_sub(line.width())).into_owned());
    }
    context.note("caption", area, Border::bare(), vec![line]);
}

pub fn place_weights(
    context: &mut ScreenContext<'_>,
    band: Rect,
    window: Window,
    comparison: &Comparison,
) {
    for column in variant_columns(band, window, comparison) {
        let placement = ListPlacement::new(WEIGHTS[column.position], column.area)
            .border(column.border)
            .headless(true)
            .following(Follow::Term, context.session.place.term);
        let table = comparison.part(|all| &all[column.position].weights);
        context.list(placement, &table).border.title_style = column.style();
    }
}

pub fn place_plots(
    context: &mut ScreenContext<'_>,
    band: Rect,
    window: Window,
    comparison: &Comparison,
) {
    for column in variant_columns(band, window, comparison) {
        let plot = comparison.part(|all| &all[column.position].plot);
        let title = format!("{} score by length", column.variant.label());
        let border = context.plot(PLOTS[column.position], column.area, &title, &plot);
        border.kind = column.border;
        border.title_style = column.style();
    }
}
