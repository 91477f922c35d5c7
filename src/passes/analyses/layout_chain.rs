//! Reshapes, transposes and slices in a row, and the fewest such ops that do the same.
//!
//! The chain's result is a [`StridedView`] of its source. So it is at most a slice, a reshape, a
//! transpose and another reshape.

use std::cmp::Reverse;

use super::strided_view::{Run, StridedView, Window};
use crate::dialect::shape::{inverse, permuted};
use crate::dialect::{Expr, NewOp, Op, OpKind, Param, Value};
use crate::ir::{Dim, Type, TypeKind};
use crate::tensor::Shape;

/// A longer chain is merged a part at a time.
const MAX_LENGTH: usize = 8;
/// A new transpose has at most this rank, unless the chain has one of a higher rank already.
const USUAL_RANK: usize = 4;

/// The dimensions of a ranked tensor, unless something else in its type may depend on their order.
pub fn plain_dims(ty: &Type) -> Option<&[Dim]> {
    let is_plain =
        matches!(ty.kind(), TypeKind::Tensor { encoding: None, .. }) && !ty.depends_on_position();
    ty.dims().filter(|_| is_plain)
}

/// The shape of a tensor whose elements can change places, if it is static and not empty.
pub fn movable_shape(ty: &Type) -> Option<Shape> {
    plain_dims(ty)?;
    ty.static_shape().filter(|shape| !shape.contains(&0))
}

/// Transposes count first, since they take the longest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub transposes: usize,
    pub ops: usize,
}

#[derive(Clone)]
pub struct LayoutChain<'m> {
    source: Value<'m>,
    /// The part of the source that reaches the result.
    window: Window,
    /// The result, as a view of that part.
    view: StridedView,
    highest_rank: usize,
    /// Of the ops that it was read from.
    pub present_cost: Cost,
}

/// A transpose, and the shape in which it takes the window.
struct Transposition {
    input: Shape,
    perms: Vec<usize>,
}

impl<'m> LayoutChain<'m> {
    /// The ops that lead to `value` and that nothing else needs. There may be none.
    pub fn ending_at(value: Value<'m>) -> Option<Self> {
        let mut ops: Vec<Op> = Vec::new();
        let mut source = value;
        while let Some(op) = source.op().filter(|&op| is_link(op))
            && (ops.is_empty() || source.users().len() == 1)
            && ops.len() < MAX_LENGTH
        {
            ops.push(op);
            source = op.input(0);
        }
        let mut chain = Self::starting_at(source)?;
        for op in ops.into_iter().rev() {
            // An op that cuts across the runs starts a chain of its own.
            let anew = || Self::starting_at(op.input(0))?.then(op);
            chain = chain.then(op).or_else(anew).or_else(|| Self::starting_at(op.result()))?;
        }
        Some(chain)
    }

    fn starting_at(source: Value<'m>) -> Option<Self> {
        let shape = movable_shape(source.ty())?;
        Some(Self {
            source,
            view: StridedView::whole(&shape),
            window: Window::whole(&shape),
            highest_rank: USUAL_RANK,
            present_cost: Cost::default(),
        })
    }

    fn then(mut self, op: Op) -> Option<Self> {
        let shape = op.ty().static_shape()?;
        self.present_cost.ops += 1;
        match op.kind() {
            OpKind::Reshape => self.reshaped(&shape),
            OpKind::Slice => self.sliced(&Window { starts: op.sizes(Param::Start)?, sizes: shape }),
            _ => {
                self.present_cost.transposes += 1;
                self.transposed(&op.sizes(Param::Perms)?).filter(|it| it.view.shape == shape)
            }
        }
    }

    pub fn reshaped(self, shape: &[usize]) -> Option<Self> {
        Some(Self { view: self.view.reshaped(shape)?, ..self })
    }

    pub fn transposed(self, perms: &[usize]) -> Option<Self> {
        let highest_rank = self.highest_rank.max(perms.len());
        Some(Self { view: self.view.transposed(perms)?, highest_rank, ..self })
    }

    fn sliced(self, window: &Window) -> Option<Self> {
        let (mut window, view) = self.view.sliced(window)?.split_off_window(&self.window.sizes)?;
        window.starts.iter_mut().zip(&self.window.starts).for_each(|(own, outer)| *own += outer);
        Some(Self { window, view, ..self })
    }

    fn needs_slice(&self) -> bool {
        self.source.ty().static_shape().as_ref() != Some(&self.window.sizes)
    }

    /// Of the ops that [`Self::shortest`] gives.
    pub fn least_cost(&self) -> Option<Cost> {
        let slices = usize::from(self.needs_slice());
        if self.view.runs.len() <= 1 {
            let reshapes = usize::from(self.view.shape != self.window.sizes);
            return Some(Cost { transposes: 0, ops: slices + reshapes });
        }
        self.best_transposition().map(|it| Cost { transposes: 1, ops: slices + self.ops_with(&it) })
    }

    pub fn shortest(&self) -> Option<Expr> {
        let ty = self.source.ty();
        let reshape = |input: Expr, from: &[usize], to: &[usize]| {
            if from == to {
                return input;
            }
            let reshape = NewOp::new(OpKind::Reshape, [input], &ty.with_shape(to));
            reshape.with(Param::Shape, to.to_vec()).into()
        };
        let Window { starts, sizes } = &self.window;
        let mut part = Expr::from(self.source);
        if self.needs_slice() {
            let slice = NewOp::new(OpKind::Slice, [part], &ty.with_shape(sizes));
            part =
                slice.with(Param::Start, starts.clone()).with(Param::Size, sizes.to_vec()).into();
        }
        if self.view.runs.len() <= 1 {
            return Some(reshape(part, sizes, &self.view.shape));
        }
        let Transposition { input, perms } = self.best_transposition()?;
        let output = permuted(&input, &perms)?;
        let input = reshape(part, sizes, &input);
        let transpose = NewOp::transpose(input, &perms, &ty.with_shape(&output));
        Some(reshape(transpose.into(), &output, &self.view.shape))
    }

    fn ops_with(&self, Transposition { input, perms }: &Transposition) -> usize {
        let ends_right = permuted(input, perms).is_some_and(|output| output == self.view.shape[..]);
        1 + usize::from(*input != self.window.sizes) + usize::from(!ends_right)
    }

    fn best_transposition(&self) -> Option<Transposition> {
        let candidates = [self.onto_result(), self.straight_from_window(), Some(self.of_runs())];
        let allowed =
            candidates.into_iter().flatten().filter(|it| it.perms.len() <= self.highest_rank);
        allowed.min_by_key(|it| self.ops_with(it))
    }

    /// The transpose that needs no reshape after it, if each axis of the result is one run.
    fn onto_result(&self) -> Option<Transposition> {
        let axes = self.view.runs_by_axis()?;
        if axes.iter().any(|runs| runs.len() > 1) {
            return None;
        }
        let shape = &self.view.shape;
        let (mut order, units): (Vec<_>, Vec<_>) =
            (0..axes.len()).partition(|&axis| shape[axis] != 1);
        order.sort_by_key(|&axis| Reverse(axes[axis][0].stride));
        // An axis of size 1 can come from anywhere, and best from where the window has one.
        let sizes = &self.window.sizes;
        let mut places = (0..sizes.len()).filter(|&axis| sizes[axis] == 1);
        for unit in units {
            order.insert(places.next().unwrap_or(unit).min(order.len()), unit);
        }
        let input = order.iter().map(|&axis| shape[axis]).collect();
        Some(Transposition { input, perms: inverse(&order) })
    }

    /// The transpose that needs no reshape before it, if each axis of the window is in one run.
    fn straight_from_window(&self) -> Option<Transposition> {
        let input = self.window.sizes.clone();
        let run_of = |axis: usize| {
            let stride: usize = input[axis + 1..].iter().product();
            let contains =
                |run: &Run| run.stride <= stride && stride * input[axis] <= run.stride * run.size;
            if input[axis] == 1 { Some(0) } else { self.view.runs.iter().position(contains) }
        };
        let runs: Vec<_> = (0..input.len()).map(run_of).collect::<Option<_>>()?;
        let mut perms: Vec<_> = (0..input.len()).collect();
        perms.sort_by_key(|&axis| runs[axis]);
        Some(Transposition { input, perms })
    }

    /// The transpose that has an axis for each run.
    fn of_runs(&self) -> Transposition {
        let (input, perms) = self.view.as_transpose();
        Transposition { input, perms }
    }
}

/// Whether it is a reshape, a slice or a transpose of static sizes.
pub fn is_link(op: Op) -> bool {
    matches!(op.kind(), OpKind::Reshape | OpKind::Slice | OpKind::Transpose)
        && op.input(0).ty().element() == op.ty().element()
        && movable_shape(op.input(0).ty()).is_some()
        && movable_shape(op.ty()).is_some()
}
