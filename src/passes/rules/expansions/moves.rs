//! The steps of a sketch that move data. Each adds nothing if it would do nothing.

use std::ops::Range;

use super::sketch::{Sketch, element, shape, shape_with};
use crate::dialect::{NewOp, OpKind, PadFill, Param, shape::permuted};
use crate::passes::rules::build::{concat_along, slice_along};
use crate::rewrite::Planned;
use crate::tensor::Scalar;

/// An NPU runs each slice as an operation of its own.
const MOST_SLICES: usize = 4096;

impl Sketch<'_> {
    pub fn reshape(&mut self, value: Planned, sizes: &[usize]) -> Planned {
        if shape(&value)[..] == *sizes {
            return value;
        }
        let ty = value.ty.with_shape(sizes);
        self.add(NewOp::new(OpKind::Reshape, [value], &ty).with(Param::Shape, sizes.to_vec()))
    }

    /// Merges the axes before `axis` into one, and those after it too.
    pub fn view_around(&mut self, value: Planned, axis: usize) -> Planned {
        let sizes = shape(&value);
        let outer = sizes[..axis].iter().product();
        let inner = sizes[axis + 1..].iter().product();
        self.reshape(value, &[outer, sizes[axis], inner])
    }

    pub fn transpose(&mut self, value: Planned, perms: &[usize]) -> Option<Planned> {
        let ty = value.ty.with_shape(&permuted(&shape(&value), perms)?);
        Some(self.add(NewOp::transpose(value, perms, &ty)))
    }

    pub fn slice(&mut self, value: &Planned, axis: usize, range: Range<usize>) -> Planned {
        if range.len() == shape(value)[axis] {
            return value.clone();
        }
        self.add(slice_along(value, &value.ty, axis, range).expect("a sketch has static sizes"))
    }

    /// There must be a part.
    pub fn concat(&mut self, parts: &[Planned], axis: usize) -> Planned {
        if let [only] = parts {
            return only.clone();
        }
        let sized = parts.iter().map(|part| (part.ty.size(axis), part.into())).collect();
        self.add(concat_along(axis, sized, &parts[0].ty).expect("a sketch has static sizes"))
    }

    pub fn pad(
        &mut self,
        value: Planned,
        axis: usize,
        [before, after]: [usize; 2],
        fill: Scalar,
    ) -> Option<Planned> {
        if before + after == 0 {
            return Some(value);
        }
        let sizes = shape_with(&value, axis, before + shape(&value)[axis] + after);
        let mut padding = vec![0; 2 * sizes.len()];
        padding[2 * axis..][..2].copy_from_slice(&[before, after]);
        let ty = value.ty.with_shape(&sizes);
        Some(self.add(NewOp::pad(value, &padding, PadFill::ZeroPoint(fill), &ty)?))
    }

    /// Puts `step - 1` elements of `fill` between each two neighbours along `axis`.
    pub fn spread(
        &mut self,
        value: Planned,
        axis: usize,
        step: usize,
        fill: Scalar,
    ) -> Option<Planned> {
        let size = shape(&value)[axis];
        if step == 1 || size == 1 {
            return Some(value);
        }
        let sizes = shape_with(&value, axis, size.checked_mul(step)?);
        let rows = self.view_around(value, axis);
        let gap = shape(&rows)[2].checked_mul(step - 1)?;
        let rows = self.pad(rows, 2, [0, gap], fill)?;
        let spread = self.reshape(rows, &sizes);
        Some(self.slice(&spread, axis, 0..(size - 1) * step + 1))
    }

    /// The elements at these positions along `axis`, in this order. `None` if that takes too many
    /// slices. There must be a position.
    pub fn take(&mut self, value: &Planned, axis: usize, positions: &[usize]) -> Option<Planned> {
        if let Some(times) = repeats(positions, shape(value)[axis]) {
            return Some(self.repeat(value.clone(), axis, times));
        }
        if let Some(step) = common_step(positions) {
            let span = self.slice(value, axis, positions[0]..positions[positions.len() - 1] + 1);
            return self.subsample(span, axis, step);
        }
        let runs: Vec<_> = positions.chunk_by(|this, next| this + 1 == *next).collect();
        if runs.len() > MOST_SLICES {
            return None;
        }
        let parts = runs.iter().map(|run| self.slice(value, axis, run[0]..run[0] + run.len()));
        let parts: Vec<_> = parts.collect();
        Some(self.concat(&parts, axis))
    }

    /// The first element along `axis`, and every `step`th after it.
    pub fn subsample(&mut self, value: Planned, axis: usize, step: usize) -> Option<Planned> {
        let size = shape(&value)[axis];
        if step == 1 || size == 1 {
            return Some(value);
        }
        let kept = size.div_ceil(step);
        let sizes = shape_with(&value, axis, kept);
        let unread = Scalar::from_int(element(&value), 0);
        let rows = self.view_around(value, axis);
        let rows = self.pad(rows, 1, [0, kept * step - size], unread)?;
        let [outer, _, inner] = shape(&rows)[..] else { return None };
        let groups = self.reshape(rows, &[outer, kept, step * inner]);
        let firsts = self.slice(&groups, 2, 0..inner);
        Some(self.reshape(firsts, &sizes))
    }

    fn repeat(&mut self, value: Planned, axis: usize, times: usize) -> Planned {
        if times == 1 {
            return value;
        }
        let sizes = shape_with(&value, axis, shape(&value)[axis] * times);
        let rows = self.view_around(value, axis);
        let repeated = self.concat(&vec![rows; times], 2);
        self.reshape(repeated, &sizes)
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
