//! Picks, repeats and spreads the elements along one axis, by slices, pads and concats alone.

use crate::rewrite::{Patch, Planned};
use crate::tensor::Scalar;

/// An NPU runs each slice as an operation of its own.
const MOST_SLICES: usize = 4096;

impl Patch {
    /// Puts `step - 1` elements of `fill` between each two neighbours along `axis`.
    pub fn spread(
        &mut self,
        value: &Planned,
        axis: usize,
        step: usize,
        fill: Scalar,
    ) -> Option<Planned> {
        let size = value.shape()[axis];
        if step == 1 || size == 1 {
            return Some(value.clone());
        }
        let sizes = value.shape_with(axis, size.checked_mul(step)?);
        let rows = self.view_around(value, axis);
        let gap = rows.shape()[2].checked_mul(step - 1)?;
        let rows = self.pad_along(&rows, 2, [0, gap], fill)?;
        let spread = self.reshape(&rows, &sizes);
        Some(self.slice_along(&spread, axis, 0..(size - 1) * step + 1))
    }

    /// The elements at these positions along `axis`, in this order. `None` if that takes too many
    /// slices. There must be a position.
    pub fn take(&mut self, value: &Planned, axis: usize, positions: &[usize]) -> Option<Planned> {
        if let Some(times) = repeats(positions, value.shape()[axis]) {
            return Some(self.repeat(value, axis, times));
        }
        if let Some(step) = common_step(positions) {
            let span =
                self.slice_along(value, axis, positions[0]..positions[positions.len() - 1] + 1);
            return self.subsample(&span, axis, step);
        }
        let runs: Vec<_> = positions.chunk_by(|this, next| this + 1 == *next).collect();
        if runs.len() > MOST_SLICES {
            return None;
        }
        let parts =
            runs.iter().map(|run| self.slice_along(value, axis, run[0]..run[0] + run.len()));
        let parts: Vec<_> = parts.collect();
        Some(self.concat(&parts, axis))
    }

    /// The first element along `axis`, and every `step`th after it.
    pub fn subsample(&mut self, value: &Planned, axis: usize, step: usize) -> Option<Planned> {
        let size = value.shape()[axis];
        if step == 1 || size == 1 {
            return Some(value.clone());
        }
        let kept = size.div_ceil(step);
        let sizes = value.shape_with(axis, kept);
        let unread = Scalar::from_int(value.element(), 0);
        let rows = self.view_around(value, axis);
        let rows = self.pad_along(&rows, 1, [0, kept * step - size], unread)?;
        let [outer, _, inner] = rows.shape()[..] else { return None };
        let groups = self.reshape(&rows, &[outer, kept, step * inner]);
        let firsts = self.slice_along(&groups, 2, 0..inner);
        Some(self.reshape(&firsts, &sizes))
    }

    fn repeat(&mut self, value: &Planned, axis: usize, times: usize) -> Planned {
        if times == 1 {
            return value.clone();
        }
        let sizes = value.shape_with(axis, value.shape()[axis] * times);
        let rows = self.view_around(value, axis);
        let repeated = self.concat(&vec![rows; times], 2);
        self.reshape(&repeated, &sizes)
    }
}

/// How often `positions` names each of `size` elements, if it does so in order and equally often.
pub fn repeats(positions: &[usize], size: usize) -> Option<usize> {
    let times = positions.len() / size;
    let is_even = times * size == positions.len() && times <= MOST_SLICES;
    let is_in_order = || positions.iter().enumerate().all(|(index, &it)| it == index / times);
    (is_even && is_in_order()).then_some(times)
}

fn common_step(positions: &[usize]) -> Option<usize> {
    let step = positions.get(1)?.checked_sub(positions[0]).filter(|&step| step > 0)?;
    positions.windows(2).all(|pair| pair[0] + step == pair[1]).then_some(step)
}
