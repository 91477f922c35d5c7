//! Where the elements of a reshaped, transposed and sliced tensor come from.
//!
//! A view lists the source's elements as nested runs. A reshape leaves the runs as they are, a
//! transpose reorders them, and a slice shortens them and moves the first element.

use std::cmp::Reverse;

use crate::dialect::shape::{inverse, permuted};
use crate::tensor::Shape;

/// `size` elements of the source, which are `stride` apart there. A tile has the stride 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    pub size: usize,
    pub stride: usize,
}

#[derive(Clone)]
pub struct StridedView {
    pub shape: Shape,
    /// The position of its first element in the source.
    pub offset: usize,
    /// In the view's order, outermost first. None has the size 1, or continues the next.
    pub runs: Vec<Run>,
}

/// The part of a tensor that a slice takes.
#[derive(Clone)]
pub struct Window {
    pub starts: Vec<usize>,
    pub sizes: Shape,
}

impl StridedView {
    /// A whole tensor as it is. It must not be empty.
    pub fn whole(shape: &[usize]) -> Self {
        let runs = joined([Run { size: shape.iter().product(), stride: 1 }]);
        Self { shape: shape.into(), offset: 0, runs }
    }

    pub fn new(shape: &[usize], offset: usize, runs: impl IntoIterator<Item = Run>) -> Self {
        Self { shape: shape.into(), offset, runs: joined(runs) }
    }

    pub fn reshaped(self, shape: &[usize]) -> Option<Self> {
        let fits = shape.iter().product::<usize>() == self.shape.iter().product::<usize>();
        fits.then(|| Self { shape: shape.into(), ..self })
    }

    /// `None` if the axes cut across the runs.
    pub fn transposed(&self, perms: &[usize]) -> Option<Self> {
        let shape = permuted(&self.shape, perms)?.into();
        let axes = self.runs_by_axis()?;
        let runs = joined(perms.iter().flat_map(|&axis| axes[axis].iter().copied()));
        Some(Self { shape, offset: self.offset, runs })
    }

    /// `None` if the window is not inside the view, or if it cuts across the runs.
    pub fn sliced(&self, Window { starts, sizes }: &Window) -> Option<Self> {
        if starts.len() != self.shape.len() || sizes.len() != self.shape.len() {
            return None;
        }
        let mut offset = self.offset;
        let mut runs = Vec::new();
        for (axis, own) in self.runs_by_axis()?.into_iter().enumerate() {
            if starts[axis].checked_add(sizes[axis])? > self.shape[axis] {
                return None;
            }
            // An axis of several runs is like a tensor of its own, of which we take one stretch.
            let digits: Vec<_> = own.iter().map(|run| run.size).collect();
            let part = Window::between(&digits, starts[axis], starts[axis] + sizes[axis] - 1)?;
            if part.sizes.iter().product::<usize>() != sizes[axis] {
                return None;
            }
            for (index, Run { stride, .. }) in own.into_iter().enumerate() {
                offset += part.starts[index] * stride;
                runs.push(Run { size: part.sizes[index], stride });
            }
        }
        Some(Self { shape: sizes.clone(), offset, runs: joined(runs) })
    }

    /// The one window of a `source` of this shape that holds just the view's elements, and the same
    /// view of that window. `None` if they are not one window.
    pub fn split_off_window(&self, source: &[usize]) -> Option<(Window, Self)> {
        let span: usize = self.runs.iter().map(|run| (run.size - 1) * run.stride).sum();
        let window = Window::between(source, self.offset, self.offset + span)?;
        let order = self.order_in_source();
        let in_source_order = joined(order.iter().map(|&index| self.runs[index]));
        if in_source_order != Self::whole(source).sliced(&window)?.runs {
            return None;
        }
        // Within the window there are no gaps.
        let mut runs = self.runs.clone();
        let mut stride = 1;
        for &index in order.iter().rev() {
            runs[index].stride = stride;
            stride *= runs[index].size;
        }
        Some((window, Self { shape: self.shape.clone(), offset: 0, runs: joined(runs) }))
    }

    /// The shape of the lowest rank in which a source of `count` elements may have the view's
    /// elements as one window.
    pub fn enclosing_shape(&self, count: usize) -> Option<Shape> {
        let runs = joined(self.order_in_source().into_iter().map(|index| self.runs[index]));
        let mut shape = Shape::new();
        let mut outer = count;
        for Run { stride, .. } in runs {
            shape.push(outer.checked_div(stride).filter(|size| size * stride == outer)?);
            outer = stride;
        }
        shape.extend((outer > 1).then_some(outer));
        Some(shape)
    }

    /// For a view of all its source: the shape and the permutation of the transpose that has an
    /// axis for each run.
    pub fn as_transpose(&self) -> (Shape, Vec<usize>) {
        let order = self.order_in_source();
        (order.iter().map(|&index| self.runs[index].size).collect(), inverse(&order))
    }

    /// The indices of the runs, from the one that is outermost in the source.
    pub fn order_in_source(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.runs.len()).collect();
        order.sort_by_key(|&index| Reverse(self.runs[index].stride));
        order
    }

    /// The runs that make up each axis. `None` if an axis ends within a run, at a place that does
    /// not divide it.
    pub fn runs_by_axis(&self) -> Option<Vec<Vec<Run>>> {
        let mut pending: Vec<_> = self.runs.iter().rev().copied().collect();
        let mut axes = Vec::new();
        for &size in &self.shape {
            let mut runs = Vec::new();
            let mut missing = size;
            while missing > 1 {
                let mut run = pending.pop()?;
                if run.size > missing && run.size.is_multiple_of(missing) {
                    let rest = Run { size: run.size / missing, stride: run.stride };
                    run = Run { size: missing, stride: rest.size * rest.stride };
                    pending.push(rest);
                }
                if !missing.is_multiple_of(run.size) {
                    return None;
                }
                missing /= run.size;
                runs.push(run);
            }
            axes.push(runs);
        }
        Some(axes)
    }
}

impl Window {
    pub fn whole(shape: &[usize]) -> Self {
        Self { starts: vec![0; shape.len()], sizes: shape.into() }
    }

    /// The window whose corners are the elements at two positions in a tensor of this shape.
    pub(super) fn between(shape: &[usize], mut first: usize, mut last: usize) -> Option<Self> {
        let mut starts = vec![0; shape.len()];
        let mut sizes = Shape::from_slice(shape);
        for (axis, &size) in shape.iter().enumerate().rev() {
            starts[axis] = first % size;
            sizes[axis] = (last % size).checked_sub(starts[axis])? + 1;
            first /= size;
            last /= size;
        }
        Some(Self { starts, sizes })
    }
}

/// Drops the runs of one element, and joins each with the next where that continues it.
fn joined(runs: impl IntoIterator<Item = Run>) -> Vec<Run> {
    let mut joined: Vec<Run> = Vec::new();
    for run in runs.into_iter().filter(|run| run.size != 1) {
        match joined.last_mut() {
            Some(last) if last.stride == run.size * run.stride => {
                *last = Run { size: last.size * run.size, stride: run.stride };
            }
            _ => joined.push(run),
        }
    }
    joined
}
