//! Charts as SVG figures, fit for a slide or a paper.

mod axes;
mod marks;
mod panel;
mod shapes;
mod text;

use svg::Document;
use svg::node::element::{Group, Rectangle};

use self::shapes::{Area, Pixel};
use self::text::{Anchor, Label};
use super::for_reading;
use crate::analysis::Model;
use crate::analysis::describe::overview;
use crate::base::number::counted;
use crate::chart::{Chart, Series, SeriesKind};

/// With a title and a caption, one panel makes about the 16:9 of a slide.
const WIDTH: f64 = 960.0;
const PANEL_HEIGHT: f64 = 420.0;
const LEAST_PANEL_HEIGHT: f64 = 150.0;
const MARGIN: f64 = 24.0;
const TITLE_SIZE: f64 = 20.0;
const LEGEND_SIZE: f64 = 14.0;
const CAPTION_SIZE: f64 = 12.0;
/// The distance between lines of text, as a multiple of their size.
const LEADING: f64 = 1.45;

/// One chart, or several side by side, with what a reader needs to know about their numbers.
pub struct Figure {
    title: String,
    charts: Vec<Chart>,
    /// Each starts a line of its own.
    captions: Vec<String>,
}

impl Figure {
    /// One chart under its own title.
    pub fn single(model: &Model, mut chart: Chart) -> Self {
        let title = std::mem::take(&mut chart.title);
        Self::side_by_side(model, title, vec![chart])
    }

    /// Several charts under one title, each with its own as a heading.
    pub fn side_by_side(model: &Model, title: String, charts: Vec<Chart>) -> Self {
        let mut captions: Vec<String> = charts.iter().map(|chart| chart.note.clone()).collect();
        captions.retain(|note| !note.is_empty());
        captions.dedup();
        captions.push(provenance(model, &charts));
        Self {
            title,
            charts,
            captions,
        }
    }

    /// The figure as an `svg` element, which is a whole file and can also stand inside HTML.
    pub fn to_svg(&self) -> String {
        self.to_svg_titled(None)
    }

    /// The same under a title of the user's. The figure's own says what is drawn, and so opens the caption.
    pub fn to_svg_titled(&self, given_title: Option<&str>) -> String {
        let title = given_title.unwrap_or(&self.title);
        let mut content = Flow {
            group: Group::new(),
            y: MARGIN / 2.0,
        };
        content.paragraph(title, Label::new(TITLE_SIZE).bold());
        content.legend(&self.legend());
        content.panels(&self.charts);
        let own_title = given_title.map(|_| &self.title);
        for caption in own_title.into_iter().chain(&self.captions) {
            content.paragraph(caption, Label::new(CAPTION_SIZE).muted());
        }
        let height = (content.y + MARGIN / 2.0).ceil();
        let background = Rectangle::new()
            .set("width", "100%")
            .set("height", "100%")
            .set("fill", "white");
        let document = Document::new()
            .set("viewBox", format!("0 0 {WIDTH} {height}"))
            .set("width", WIDTH)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("role", "img")
            .set("aria-label", text::printable(title))
            .add(background)
            .add(content.group);
        format!("{document}\n")
    }

    /// Each label once, although several panels may have it.
    fn legend(&self) -> Vec<&Series> {
        let mut entries: Vec<&Series> = Vec::new();
        for series in self.charts.iter().flat_map(Chart::legend) {
            if entries.iter().all(|listed| listed.label != series.label) {
                entries.push(series);
            }
        }
        entries
    }
}

/// The corpus, the formula, and every other setting that shaped the numbers.
fn provenance(model: &Model, charts: &[Chart]) -> String {
    // A printed weight says these already.
    const OF_FORMULA: [&str; 5] = ["preset", "tf", "idf", "log_base", "norm"];
    // These shape weights, and no count.
    const OF_WEIGHTS_ONLY: [&str; 4] = ["k1", "b", "query", "empty_documents"];
    // The grouping is said in words.
    const OF_GROUPING: [&str; 2] = ["group_column", "name_pattern"];
    let has_weights = charts.iter().any(|chart| chart.count_formula.is_none());
    let of_counts = charts.iter().filter_map(|chart| chart.count_formula);
    let mut formulas: Vec<String> = of_counts.map(String::from).collect();
    formulas.dedup();
    if has_weights {
        formulas.push(format!("Weight = {}", model.formula().printed_with_norm()));
    }
    let is_named = |item: &str| {
        !OF_FORMULA.contains(&item)
            && !OF_GROUPING.contains(&item)
            && (has_weights || !OF_WEIGHTS_ONLY.contains(&item))
    };
    let settings: Vec<String> = overview::settings(model)
        .iter()
        .filter(|fact| is_named(&fact.item))
        .map(|fact| match fact.item.as_ref() {
            "split_on" => "split where a pattern matches".to_owned(),
            item => format!("{} = {}", item.replace('_', " "), for_reading(&fact.value)),
        })
        .collect();
    let grouped = match model.grouping() {
        grouping if grouping.is_empty() => String::new(),
        grouping => format!(", grouped by {}", grouping.unit()),
    };
    format!(
        "{}, {}{grouped}. {}. Settings: {}.",
        model.corpus.title,
        counted(model.corpus.len(), "document"),
        formulas.join(". "),
        settings.join(", ")
    )
}

/// The parts of a figure, placed one below the other.
struct Flow {
    group: Group,
    /// Where the next part starts.
    y: f64,
}

impl Flow {
    fn add(&mut self, node: impl Into<Box<dyn svg::Node>>) {
        svg::Node::append(&mut self.group, node);
    }

    fn paragraph(&mut self, paragraph: &str, label: Label) {
        for line in label.wrapped(paragraph, WIDTH - 2.0 * MARGIN) {
            self.y += label.size * LEADING;
            self.add(label.at(MARGIN, self.y - label.size / 2.0, Anchor::Start, &line));
        }
    }

    fn legend(&mut self, entries: &[&Series]) {
        /// The room for an entry's sign, and the gap after its text.
        const SIGN_WIDTH: f64 = 30.0;
        const GAP: f64 = 18.0;
        let label = Label::new(LEGEND_SIZE);
        let mut x = WIDTH;
        for series in entries {
            let name = label.clipped(&series.label, WIDTH / 3.0);
            let width = SIGN_WIDTH + label.width(&name);
            if x + width > WIDTH - MARGIN {
                x = MARGIN;
                self.y += LEGEND_SIZE * LEADING + 4.0;
            }
            let middle = self.y - LEGEND_SIZE / 2.0;
            if series.kind == SeriesKind::Line {
                let ends = [x, x + 24.0].map(|x| Pixel::new(x, middle));
                self.add(shapes::line(&ends, shapes::colour(series.colour), 2.0));
            }
            let centre = Pixel::new(x + 12.0, middle);
            self.add(shapes::sign(series.colour, centre, 4.5));
            self.add(label.at(x + SIGN_WIDTH, middle, Anchor::Start, &name));
            x += width + GAP;
        }
    }

    /// Three panels fill a row, and further ones start the next. Many panels without bars are smaller, to fit a slide.
    fn panels(&mut self, charts: &[Chart]) {
        let has_bars = charts.iter().any(Chart::has_bars);
        let across = match charts.len() {
            4 => 2,
            7 | 8 | 11 | 12 if !has_bars => 4,
            9.. if !has_bars => 5,
            count => count.clamp(1, 3),
        };
        let rows = charts.len().div_ceil(across).max(1);
        let usual_height = (PANEL_HEIGHT / rows as f64).max(LEAST_PANEL_HEIGHT);
        let width = (WIDTH - MARGIN) / across as f64 - MARGIN;
        for row in charts.chunks(across) {
            let heights = row
                .iter()
                .map(|chart| panel::own_height(chart).unwrap_or(usual_height));
            let height = heights.fold(0.0, f64::max);
            self.y += MARGIN / 2.0;
            for (column, chart) in row.iter().enumerate() {
                let left = MARGIN + column as f64 * (width + MARGIN);
                self.add(panel::draw(chart, Area::new(left, self.y, width, height)));
            }
            self.y += height;
        }
    }
}
