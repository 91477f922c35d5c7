//! Questions about dimensions that the shape rules, the verifier and the passes all ask.

use crate::ir::{Dim, Type};

impl Type {
    /// The size of one dimension, if the type tells it.
    pub(crate) fn size(self, axis: usize) -> Dim {
        *self.dims()?.get(axis)?
    }

    pub(crate) fn has_no_elements(self) -> bool {
        self.dims().is_some_and(|dims| dims.contains(&Some(0)))
    }

    /// Whether its quantized type names a dimension, which must then stay where it is.
    pub(crate) fn is_per_axis(self) -> bool {
        self.quantized().is_some_and(|quantized| quantized.is_per_axis)
    }

    /// With leading sizes of 1 up to `rank`, as broadcasting sees it.
    pub(crate) fn raised_to(self, rank: usize) -> Self {
        let ones = |dims: &[Dim]| vec![Some(1); rank.saturating_sub(dims.len())];
        self.with_dims(self.dims().map(|dims| [&ones(dims), dims].concat()))
    }
}

/// Whether one run-time shape could fit both lists.
pub fn are_compatible(ours: &[Dim], theirs: &[Dim]) -> bool {
    ours.len() == theirs.len()
        && ours.iter().zip(theirs).all(|(a, b)| a.is_none() || b.is_none() || a == b)
}
