//! Values that have a name on the command line and a key that cycles through them.

use clap::ValueEnum;

/// One of a fixed list of alternatives.
pub trait Choice: ValueEnum + Copy + PartialEq + 'static {
    /// Every alternative, in the order of declaration.
    fn all() -> impl Iterator<Item = Self> + Clone {
        Self::value_variants().iter().copied()
    }

    /// The name that a flag takes.
    fn name(self) -> String {
        self.to_possible_value()
            .map(|value| value.get_name().to_owned())
            .unwrap_or_default()
    }

    /// The place in [`Choice::all`].
    fn position(self) -> usize {
        Self::all().position(|other| other == self).unwrap_or(0)
    }

    /// The alternative so many places further on, going round at either end.
    fn cycled(self, steps: isize) -> Self {
        let all = Self::value_variants();
        all[(self.position() as isize + steps).rem_euclid(all.len() as isize) as usize]
    }
}

impl<T: ValueEnum + Copy + PartialEq + 'static> Choice for T {}
