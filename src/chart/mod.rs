//! Charts as plain descriptions. The explorer draws one in Braille dots, and `output::svg` draws the same as SVG.

mod axis;
pub mod curves;
pub mod evaluation;
pub mod groups;
pub mod keyness;
pub mod laws;
pub mod map;
pub mod neighbours;
pub mod terms;
pub mod topics;
pub mod trend;
pub mod variants;

pub use axis::{Axis, Scale, Tick};

use crate::base::Choice;
use crate::weighting::{FormulaPart, Norm, Variant};

/// The sign of each series, so that colour never tells them apart alone.
const SIGNS: [char; 8] = ['●', '▲', '■', '◆', '▼', '★', '+', '×'];

/// A place in a chart, in the units of its axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// A colour, which each medium picks from its own palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colour {
    /// That of text, for guides and for what belongs to no series.
    #[default]
    Neutral,
    /// That of the series with this number, from 0. Palettes start again when they run out.
    Series(usize),
}

impl Colour {
    /// The colour that a norm has wherever it is shown.
    pub fn of_norm(norm: Norm) -> Self {
        Self::Series(match norm {
            Norm::L2 => 0,
            Norm::Raw => 1,
            Norm::L1 => 2,
            Norm::Pivoted => 3,
        })
    }

    /// The colour that a variant has wherever it is shown.
    pub fn of_variant(variant: Variant) -> Self {
        match variant {
            Variant::Norm(norm) => Self::of_norm(norm),
            Variant::Tf(tf) => Self::Series(tf.position()),
            Variant::Idf(idf) => Self::Series(idf.position()),
            Variant::Preset(preset) => Self::Series(preset.position()),
            // A number has no place among alternatives to take a colour from.
            Variant::Slope(_) | Variant::K1(_) | Variant::B(_) => Self::Series(0),
        }
    }

    /// The sign that goes with this colour, in a legend and on a series.
    pub fn sign(self) -> char {
        match self {
            Self::Neutral => '·',
            Self::Series(number) => SIGNS[number % SIGNS.len()],
        }
    }
}

/// How a series' points are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SeriesKind {
    /// Each by itself.
    #[default]
    Dots,
    /// Joined in their order.
    Line,
    /// Each as a horizontal bar from 0 to its x, in the row that its y names.
    Bars,
}

/// Points that are drawn alike.
#[derive(Clone, Debug, Default)]
pub struct Series {
    pub kind: SeriesKind,
    pub points: Vec<Point>,
    pub colour: Colour,
    /// Its entry in the legend. A series without one is not listed.
    pub label: String,
    /// What each point stands for, which SVG shows under the mouse. It may be empty.
    pub point_names: Vec<String>,
}

impl Series {
    pub fn new(kind: SeriesKind, points: Vec<Point>, colour: Colour) -> Self {
        Self {
            kind,
            points,
            colour,
            ..Self::default()
        }
    }

    pub fn dots(points: Vec<Point>, colour: Colour) -> Self {
        Self::new(SeriesKind::Dots, points, colour)
    }

    pub fn line(points: Vec<Point>, colour: Colour) -> Self {
        Self::new(SeriesKind::Line, points, colour)
    }

    /// The same with an entry in the legend.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..self
        }
    }
}

/// A sign at one point, with a caption beside it. A caption that would cover another is left out.
#[derive(Clone, Debug)]
pub struct Marker {
    pub at: Point,
    /// Without a sign, the caption is centred on the point.
    pub sign: Option<char>,
    pub caption: String,
    pub colour: Colour,
}

impl Marker {
    pub fn new(at: Point, sign: char, caption: impl Into<String>, colour: Colour) -> Self {
        Self {
            at,
            sign: Some(sign),
            caption: caption.into(),
            colour,
        }
    }
}

/// Series and markers on one pair of axes.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// For SVG. In the explorer, the pane's border has the title.
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// Makes both axes equally long, which keeps a circle round.
    pub square: bool,
    /// Later ones lie on top.
    pub series: Vec<Series>,
    /// Earlier ones choose first where their captions go, and later signs lie on top.
    pub markers: Vec<Marker>,
    /// Says why there is nothing to draw, and stands in for the chart.
    pub placeholder: String,
    /// Names a sample, a cap or anything else that a reader of the figure must know.
    pub note: String,
    /// How the numbers follow from the counts, if weights play no part. It takes the weight's place in a caption.
    pub count_formula: Option<&'static str>,
}

/// The note of a chart that compares variants. A figure's caption gives one formula, which they depart from.
pub fn varied_note(part: FormulaPart) -> String {
    match part {
        FormulaPart::Preset => "Each preset sets the formula and the token rule, where no flag does, in place of those below.".into(),
        _ => format!("The {} varies as named, in place of the one below.", part.label()),
    }
}

/// One bar of [`Chart::bars`].
pub struct Bar {
    pub label: String,
    pub value: f64,
}

impl Bar {
    pub fn new(label: impl Into<String>, value: f64) -> Self {
        let label = label.into();
        Self { label, value }
    }
}

impl Chart {
    /// One that only says why there is nothing to draw.
    pub fn blank(why: impl Into<String>) -> Self {
        Self {
            placeholder: why.into(),
            ..Self::default()
        }
    }

    /// Horizontal bars, with the first at the top.
    pub fn bars(title: impl Into<String>, measure: &str, bars: &[Bar], colour: Colour) -> Self {
        let rows = Axis::categories("", bars.iter().rev().map(|bar| bar.label.clone()));
        let tip = |(row, bar): (usize, &Bar)| Point::new(bar.value, row as f64);
        let tips = bars.iter().rev().enumerate().map(tip);
        Self {
            title: title.into(),
            x: Axis::spanning(measure, bars.iter().map(|bar| bar.value)),
            y: rows,
            series: vec![Series::new(SeriesKind::Bars, tips.collect(), colour)],
            ..Self::default()
        }
    }

    /// The points of every series.
    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    /// Later signs lie on top, so this repeats the first marker's sign in case another stands in the same place.
    fn raise_first_marker(&mut self) {
        if let Some(mut first) = self.markers.first().cloned() {
            first.caption.clear();
            self.markers.push(first);
        }
    }

    /// The series that have an entry in the legend.
    pub fn legend(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| !series.label.is_empty())
    }

    /// Whether it is made of bars.
    pub fn has_bars(&self) -> bool {
        self.series
            .iter()
            .any(|series| series.kind == SeriesKind::Bars)
    }
}
