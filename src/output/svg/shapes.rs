//! Colours, lines and signs.

use std::f64::consts::PI;
use std::fmt::Write as _;

use svg::node::element::Path;

use crate::chart::Colour;

pub const INK: &str = "#1a1a1a";
pub const MUTED: &str = "#595959";
pub const GRID: &str = "#e4e4e4";
const NEUTRAL: &str = "#8c8c8c";
/// Okabe and Ito's palette, which colour-blind readers can tell apart, without the yellow that white paper swallows.
const PALETTE: [&str; 7] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000",
];

/// A place in the figure. Its y grows downwards.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub x: f64,
    pub y: f64,
}

impl Pixel {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

#[derive(Clone, Copy)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self {
            left,
            top,
            width,
            height,
        }
    }

    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right()
            && other.left < self.right()
            && self.top < other.bottom()
            && other.top < self.bottom()
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && other.right() <= self.right()
            && self.top <= other.top
            && other.bottom() <= self.bottom()
    }
}

/// A tenth of a pixel is finer than any printer, and keeps the file small.
pub fn rounded(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

pub fn colour(colour: Colour) -> &'static str {
    match colour {
        Colour::Neutral => NEUTRAL,
        Colour::Series(number) => PALETTE[number % PALETTE.len()],
    }
}

/// The commands of a path that goes through these pixels.
fn path_through(pixels: impl Iterator<Item = Pixel>) -> String {
    let mut commands = String::new();
    for pixel in pixels {
        let command = if commands.is_empty() { 'M' } else { 'L' };
        let [x, y] = [pixel.x, pixel.y].map(rounded);
        let _ = write!(commands, "{command}{x} {y}");
    }
    commands
}

pub fn line(pixels: &[Pixel], colour: &str, width: f64) -> Path {
    Path::new()
        .set("d", path_through(pixels.iter().copied()))
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", width)
        .set("stroke-linejoin", "round")
}

/// A series' sign, in its colour.
pub fn sign(series: Colour, centre: Pixel, radius: f64) -> Path {
    // The neutral sign is a small dot, which sets it apart from the first series' circle.
    let radius = match series {
        Colour::Neutral => radius / 2.0,
        Colour::Series(_) => radius,
    };
    Path::new()
        .set("d", outline(series.sign(), centre, radius))
        .set("fill", colour(series))
}

/// The commands of a path around one of the signs that the terminal shows. Any other sign is a circle.
pub fn outline(sign: char, centre: Pixel, radius: f64) -> String {
    // The factors give each shape about the area of the circle.
    let star = |tips, turn, outer: f64, inner: f64| {
        star(centre, tips, turn, radius * outer, radius * inner)
    };
    // A polygon is a star whose inner corners lie on the straight lines between its tips.
    let polygon = |tips, turn, outer| star(tips, turn, outer, outer * (PI / tips as f64).cos());
    match sign {
        '▲' => polygon(3, 0.0, 1.4),
        '▼' => polygon(3, 180.0, 1.4),
        '■' | '▪' => polygon(4, 45.0, 1.25),
        '◆' => polygon(4, 0.0, 1.25),
        '★' => star(5, 0.0, 1.5, 0.65),
        '+' => star(4, 0.0, 1.7, 0.5),
        '×' => star(4, 45.0, 1.7, 0.5),
        _ => {
            let left = rounded(centre.x - radius);
            let across = 2.0 * radius;
            // Two half circles, since one arc cannot end where it starts.
            format!(
                "M{left} {}a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0-{across} 0",
                rounded(centre.y)
            )
        }
    }
}

/// A path whose corners lie in turn on an outer and an inner circle. `turn` is in degrees, clockwise from a tip that
/// points up.
fn star(centre: Pixel, tips: usize, turn: f64, outer: f64, inner: f64) -> String {
    let corner = |number: usize| {
        let angle = (turn + 180.0 * number as f64 / tips as f64).to_radians();
        let distance = [outer, inner][number % 2];
        let (sine, cosine) = angle.sin_cos();
        Pixel::new(centre.x + distance * sine, centre.y - distance * cosine)
    };
    path_through((0..2 * tips).map(corner)) + "z"
}
