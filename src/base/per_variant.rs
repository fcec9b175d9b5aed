//! One result for each of several alternatives that stand side by side.

use std::ops::{Index, IndexMut};

use super::Choice;

/// A value for each of any number of variants, such as the three norms, in the order given.
#[derive(Clone, Debug, PartialEq)]
pub struct PerVariant<V, T> {
    variants: Vec<V>,
    values: Vec<T>,
}

impl<V: Copy + PartialEq, T> PerVariant<V, T> {
    /// Computes a value for each of `variants`.
    pub fn new(variants: impl IntoIterator<Item = V>, compute: impl FnMut(V) -> T) -> Self {
        let variants: Vec<V> = variants.into_iter().collect();
        let values = variants.iter().copied().map(compute).collect();
        Self { variants, values }
    }

    /// Like [`PerVariant::new`], but stops at the first error.
    pub fn try_new<E>(
        variants: impl IntoIterator<Item = V>,
        compute: impl FnMut(V) -> Result<T, E>,
    ) -> Result<Self, E> {
        let variants: Vec<V> = variants.into_iter().collect();
        let values = variants
            .iter()
            .copied()
            .map(compute)
            .collect::<Result<_, E>>()?;
        Ok(Self { variants, values })
    }

    /// The variants alone.
    pub fn variants(&self) -> impl Iterator<Item = V> {
        self.variants.iter().copied()
    }

    /// Each variant with its value.
    pub fn iter(&self) -> impl Iterator<Item = (V, &T)> {
        self.variants.iter().copied().zip(&self.values)
    }

    /// The values alone.
    pub fn values(&self) -> &[T] {
        &self.values
    }
}

impl<V, T> FromIterator<(V, T)> for PerVariant<V, T> {
    fn from_iter<I: IntoIterator<Item = (V, T)>>(pairs: I) -> Self {
        let (variants, values) = pairs.into_iter().unzip();
        Self { variants, values }
    }
}

impl<V: Choice, T> PerVariant<V, T> {
    /// Computes a value for every alternative that there is.
    pub fn all(compute: impl FnMut(V) -> T) -> Self {
        Self::new(V::all(), compute)
    }
}

impl<V: PartialEq, T> PerVariant<V, T> {
    /// Asking for a variant that was not computed is a bug, like an index past the end of a slice.
    fn position(&self, variant: V) -> usize {
        let earlier = self.variants.iter().take_while(|&other| *other != variant);
        earlier.count()
    }
}

impl<V: PartialEq, T> Index<V> for PerVariant<V, T> {
    type Output = T;

    fn index(&self, variant: V) -> &T {
        &self.values[self.position(variant)]
    }
}

impl<V: PartialEq, T> IndexMut<V> for PerVariant<V, T> {
    fn index_mut(&mut self, variant: V) -> &mut T {
        let position = self.position(variant);
        &mut self.values[position]
    }
}

#[cfg(test)]
mod tests {
    use super::PerVariant;

    #[test]
    fn a_value_is_found_by_its_variant_and_not_by_position() {
        let squares = PerVariant::new([3, 0, 2], |number: usize| number * number);
        assert_eq!([squares[0], squares[2], squares[3]], [0, 4, 9]);
        assert_eq!(squares.values(), [9, 0, 4]);
    }
}
