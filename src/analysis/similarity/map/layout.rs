//! A layout: the position of each document in two dimensions.

use crate::base::DocId;

/// A place on the map. Only nearness means anything: the axes and their unit do not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub x: f32,
    pub y: f32,
}

impl Position {
    pub fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn squared_distance(self, other: Self) -> f32 {
        let dx = self.x - other.x;
        let dy = self.y - other.y;
        dx * dx + dy * dy
    }

    /// The place that lies this share of the way to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self::new(
            self.x + share * (other.x - self.x),
            self.y + share * (other.y - self.y),
        )
    }

    /// The mean of some places, or the origin if there are none.
    pub fn mean(positions: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = positions.len().max(1) as f64;
        let mut x = 0.0;
        let mut y = 0.0;
        for position in positions {
            x += f64::from(position.x);
            y += f64::from(position.y);
        }
        Self::new((x / count) as f32, (y / count) as f32)
    }
}

/// An upright rectangle on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub low: Position,
    pub high: Position,
}

impl Bounds {
    /// The smallest that holds all of these places.
    #[inline]
    pub fn of(mut positions: impl Iterator<Item = Position>) -> Self {
        let first = positions.next().unwrap_or_default();
        let mut bounds = Self {
            low: first,
            high: first,
        };
        for position in positions {
            bounds.low = Position::new(bounds.low.x.min(position.x), bounds.low.y.min(position.y));
            bounds.high =
                Position::new(bounds.high.x.max(position.x), bounds.high.y.max(position.y));
        }
        bounds
    }

    /// One of this size around a centre.
    pub fn around(centre: Position, width: f32, height: f32) -> Self {
        Self {
            low: Position::new(centre.x - width / 2.0, centre.y - height / 2.0),
            high: Position::new(centre.x + width / 2.0, centre.y + height / 2.0),
        }
    }

    pub fn width(self) -> f32 {
        self.high.x - self.low.x
    }

    pub fn height(self) -> f32 {
        self.high.y - self.low.y
    }

    pub fn centre(self) -> Position {
        self.low.towards(self.high, 0.5)
    }

    #[inline]
    pub fn contains(self, position: Position) -> bool {
        self.nearest_to(position) == position
    }

    /// The place inside that is nearest to this one.
    #[inline]
    pub fn nearest_to(self, position: Position) -> Position {
        Position::new(
            position.x.max(self.low.x).min(self.high.x),
            position.y.max(self.low.y).min(self.high.y),
        )
    }
}

/// A document on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub doc: DocId,
    pub position: Position,
}

/// Some of the corpus's documents, each at its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    points: Vec<Placed>,
    bounds: Bounds,
}

impl Layout {
    /// `docs` come in rising order, with one position for each.
    pub fn new(docs: &[DocId], positions: &[Position]) -> Self {
        let placed = |(&doc, &position)| Placed { doc, position };
        Self {
            points: docs.iter().zip(positions).map(placed).collect(),
            bounds: Bounds::of(positions.iter().copied()),
        }
    }

    /// In document order.
    pub fn points(&self) -> &[Placed] {
        &self.points
    }

    /// The smallest rectangle that holds every point.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// A document's place, if it has one.
    pub fn position(&self, doc: DocId) -> Option<Position> {
        let index = self
            .points
            .binary_search_by_key(&doc, |point| point.doc)
            .ok()?;
        Some(self.points[index].position)
    }
}
