//! Follows elements back through layout ops, to the tensor that they come from.
//!
//! A [`LayoutChain`](super::LayoutChain) goes forward, and so needs all of each op's result. Going
//! back, only the elements of interest must be a strided view, which lets a trace pass a `concat`, a
//! `pad` or a `tile`.

use super::strided_view::{Run, StridedView, Window};
use super::{is_link, movable_shape};
use crate::dialect::shape::permuted;
use crate::dialect::{Op, OpKind, Param, Value};

/// A trace goes back over at most this many ops, which keeps a pass over all values linear.
const MAX_STEPS: usize = 128;
const MAX_LEAVES: usize = 16;

/// Some elements, as a view of `source`.
#[derive(Clone)]
pub struct Trace<'m> {
    pub source: Value<'m>,
    pub view: StridedView,
}

/// A view whose runs each stay on one axis of the source.
pub struct Coordinates {
    /// The smallest window of the source that holds the view.
    pub bounds: Window,
    /// In the view's order. A stride counts positions on the run's axis.
    pub runs: Vec<(usize, Run)>,
}

impl<'m> Trace<'m> {
    pub fn whole(value: Value<'m>) -> Option<Self> {
        Some(Self { source: value, view: StridedView::whole(&movable_shape(value.ty())?) })
    }

    /// The trace as it is, and then after each op that it can pass.
    pub fn steps(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), Self::step_back).take(MAX_STEPS)
    }

    /// The elements of `value` as a view of `source`.
    pub fn between(source: Value<'m>, value: Value<'m>) -> Option<Self> {
        Self::whole(value)?.steps().find(|trace| trace.source == source)
    }

    pub fn step_back(&self) -> Option<Self> {
        let op = self.source.op().filter(|op| op.inputs().len() > 0)?;
        let shape = movable_shape(op.ty())?;
        let own = || Coordinates::of(&self.view, &shape);
        let mut source = op.input(0);
        let input =
            movable_shape(source.ty()).filter(|_| source.ty().element() == op.ty().element())?;
        let mut strides = strides_of(&input);
        let coordinates = match op.kind() {
            OpKind::Reshape => return Some(Self { source, view: self.view.clone() }),
            OpKind::Transpose => {
                strides = permuted(&strides, &op.sizes(Param::Perms)?)?;
                own()?
            }
            OpKind::Slice => own()?.moved_by(&op.sizes(Param::Start)?),
            OpKind::Pad => {
                let starts = op.sizes(Param::Padding)?.into_iter().step_by(2).collect();
                own()?.within(&Window { starts, sizes: input })?
            }
            OpKind::Concat => {
                let inside;
                (source, inside) = own()?.within_a_part(op)?;
                strides = strides_of(&movable_shape(source.ty())?);
                inside
            }
            OpKind::Tile => {
                // Each axis is two: the repetition, and the position within one.
                let repeats = op.sizes(Param::Multiples)?;
                let split: Vec<_> =
                    repeats.iter().zip(&input).flat_map(|(&a, &b)| [a, b]).collect();
                strides = strides.into_iter().flat_map(|stride| [0, stride]).collect();
                Coordinates::of(&self.view, &split)?
            }
            _ => return None,
        };
        Some(Self { source, view: coordinates.to_view(&self.view.shape, &strides) })
    }
}

impl Coordinates {
    /// `None` if a run of `view` wraps around an axis of `source` at a place that does not divide it.
    pub fn of(view: &StridedView, source: &[usize]) -> Option<Self> {
        let strides = strides_of(source);
        let mut bounds = Window::between(source, view.offset, view.offset)?;
        let mut runs = Vec::new();
        for &run in view.runs.iter().rev() {
            let mut rest = run;
            while rest.size > 1 {
                let axis = strides.iter().position(|&stride| stride <= rest.stride).unwrap_or(0);
                let step = exact_quotient(rest.stride, *strides.get(axis)?)?;
                let fits = (rest.size - 1) * step < source[axis];
                let size = if fits { rest.size } else { exact_quotient(source[axis], step)? };
                if size == 1 {
                    return None;
                }
                runs.push((axis, Run { size, stride: step }));
                bounds.sizes[axis] += (size - 1) * step;
                rest = Run { size: exact_quotient(rest.size, size)?, stride: rest.stride * size };
            }
        }
        runs.reverse();
        Self { bounds, runs }.within(&Window::whole(source))
    }

    /// The same positions in a source that has these strides.
    pub fn to_view(&self, shape: &[usize], strides: &[usize]) -> StridedView {
        let offset = self.bounds.starts.iter().zip(strides).map(|(start, stride)| start * stride);
        let scaled =
            |&(axis, run): &(usize, Run)| Run { stride: run.stride * strides[axis], ..run };
        StridedView::new(shape, offset.sum(), self.runs.iter().map(scaled))
    }

    fn moved_by(mut self, distances: &[usize]) -> Self {
        self.bounds.starts.iter_mut().zip(distances).for_each(|(start, by)| *start += by);
        self
    }

    /// Counted from the corner of `window`, if that holds them all.
    fn within(mut self, window: &Window) -> Option<Self> {
        for (axis, start) in self.bounds.starts.iter_mut().enumerate() {
            *start = start.checked_sub(*window.starts.get(axis)?)?;
            if *start + self.bounds.sizes[axis] > *window.sizes.get(axis)? {
                return None;
            }
        }
        Some(self)
    }

    fn within_a_part(self, concat: Op<'_>) -> Option<(Value<'_>, Self)> {
        let axis = concat.axis()?;
        let mut starts = vec![0; self.bounds.starts.len()];
        for part in concat.inputs().take(MAX_STEPS) {
            let sizes = movable_shape(part.ty())?;
            if self.bounds.starts[axis] < starts[axis] + sizes[axis] {
                return Some((part, self.within(&Window { starts, sizes })?));
            }
            starts[axis] += sizes[axis];
        }
        None
    }
}

/// The values that other ops read from the tree of reshapes, transposes and slices below `root`,
/// which may be one of them. `None` if the tree is large, or reaches into another block.
pub fn layout_leaves(root: Value<'_>) -> Option<Vec<Value<'_>>> {
    let mut leaves = Vec::new();
    let mut pending = vec![root];
    for _ in 0..MAX_STEPS {
        let Some(value) = pending.pop() else { return Some(leaves) };
        if value.users().len() > MAX_LEAVES || value.block() != root.block() {
            break;
        }
        pending.extend(value.users().filter(|&user| is_link(user)).map(Op::result));
        if !value.users().all(is_link) {
            leaves.push(value);
        }
    }
    None
}

fn strides_of(shape: &[usize]) -> Vec<usize> {
    (0..shape.len()).map(|axis| shape[axis + 1..].iter().product()).collect()
}

pub fn exact_quotient(dividend: usize, divisor: usize) -> Option<usize> {
    dividend.checked_div(divisor).filter(|quotient| quotient * divisor == dividend)
}
