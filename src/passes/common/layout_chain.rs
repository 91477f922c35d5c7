//! Reshapes and transposes in a row, and the fewest such ops that do the same.
//!
//! The chain's result is a strided view of its source. A reshape leaves the view's runs as they
//! are, and a transpose reorders them. So any chain is at most a reshape, a transpose and a reshape.

use std::cmp::Reverse;

use crate::dialect::{
    Expr, NewOp, Op, OpKind, Param, Value,
    shape::{inverse, permuted},
};
use crate::ir::{Type, TypeKind};
use crate::tensor::Shape;

/// A longer chain is merged a part at a time.
const MAX_LENGTH: usize = 8;
/// A new transpose has at most this rank, unless the chain has one of a higher rank already.
const USUAL_RANK: usize = 4;

/// The shape of a tensor whose elements can change places, if it is static and not empty.
pub fn movable_shape(ty: &Type) -> Option<Shape> {
    let is_plain =
        matches!(ty.kind(), TypeKind::Tensor { encoding: None, .. }) && !ty.depends_on_position();
    ty.static_shape().filter(|shape| is_plain && !shape.contains(&0))
}

/// Transposes count first, since only they move data.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub transposes: usize,
    pub ops: usize,
}

/// `size` elements of the source, which are `stride` apart there.
#[derive(Clone, Copy)]
struct Run {
    size: usize,
    stride: usize,
}

#[derive(Clone)]
pub struct LayoutChain<'m> {
    source: Value<'m>,
    source_shape: Shape,
    shape: Shape,
    /// In the result's order, outermost first. None has the size 1, or continues the next.
    runs: Vec<Run>,
    highest_rank: usize,
    /// Of the ops that it was read from.
    pub present_cost: Cost,
}

/// A transpose, and the shape in which it takes the source.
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
            // A transpose whose axes cut across the runs starts a chain of its own.
            chain = chain.then(op).or_else(|| Self::starting_at(op.input(0))?.then(op))?;
        }
        Some(chain)
    }

    fn starting_at(source: Value<'m>) -> Option<Self> {
        let shape = movable_shape(source.ty())?;
        Some(Self {
            source,
            runs: joined([Run { size: shape.iter().product(), stride: 1 }]),
            source_shape: shape.clone(),
            shape,
            highest_rank: USUAL_RANK,
            present_cost: Cost::default(),
        })
    }

    fn then(mut self, op: Op) -> Option<Self> {
        let shape = op.ty().static_shape()?;
        self.present_cost.ops += 1;
        if op.kind() == OpKind::Reshape {
            return self.reshaped(&shape);
        }
        self.present_cost.transposes += 1;
        self.transposed(&op.sizes(Param::Perms)?).filter(|chain| chain.shape == shape)
    }

    pub fn reshaped(self, shape: &[usize]) -> Option<Self> {
        let fits = shape.iter().product::<usize>() == self.shape.iter().product::<usize>();
        fits.then(|| Self { shape: shape.into(), ..self })
    }

    pub fn transposed(self, perms: &[usize]) -> Option<Self> {
        let shape = permuted(&self.shape, perms)?.into();
        let axes = self.runs_by_axis()?;
        let runs = joined(perms.iter().flat_map(|&axis| axes[axis].iter().copied()));
        Some(Self { shape, runs, highest_rank: self.highest_rank.max(perms.len()), ..self })
    }

    /// Of the ops that [`Self::shortest`] gives.
    pub fn least_cost(&self) -> Option<Cost> {
        if self.runs.len() <= 1 {
            return Some(Cost { transposes: 0, ops: usize::from(self.shape != self.source_shape) });
        }
        self.best_transposition().map(|it| Cost { transposes: 1, ops: self.ops_with(&it) })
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
        if self.runs.len() <= 1 {
            return Some(reshape(self.source.into(), &self.source_shape, &self.shape));
        }
        let Transposition { input, perms } = self.best_transposition()?;
        let output = permuted(&input, &perms)?;
        let input = reshape(self.source.into(), &self.source_shape, &input);
        let transpose = NewOp::new(OpKind::Transpose, [input], &ty.with_shape(&output));
        Some(reshape(transpose.with(Param::Perms, perms).into(), &output, &self.shape))
    }

    fn ops_with(&self, Transposition { input, perms }: &Transposition) -> usize {
        let ends_right = permuted(input, perms).is_some_and(|output| output == self.shape[..]);
        1 + usize::from(*input != self.source_shape) + usize::from(!ends_right)
    }

    fn best_transposition(&self) -> Option<Transposition> {
        let candidates =
            [self.onto_result(), self.straight_from_source(), Some(of_runs(&self.runs))];
        let allowed =
            candidates.into_iter().flatten().filter(|it| it.perms.len() <= self.highest_rank);
        allowed.min_by_key(|it| self.ops_with(it))
    }

    /// The transpose that needs no reshape after it, if each axis of the result is one run.
    fn onto_result(&self) -> Option<Transposition> {
        let axes = self.runs_by_axis()?;
        if axes.iter().any(|runs| runs.len() > 1) {
            return None;
        }
        let (mut order, units): (Vec<_>, Vec<_>) =
            (0..axes.len()).partition(|&axis| self.shape[axis] != 1);
        order.sort_by_key(|&axis| Reverse(axes[axis][0].stride));
        // An axis of size 1 can come from anywhere, and best from where the source has one.
        let mut places = (0..self.source_shape.len()).filter(|&axis| self.source_shape[axis] == 1);
        for unit in units {
            order.insert(places.next().unwrap_or(unit).min(order.len()), unit);
        }
        let input = order.iter().map(|&axis| self.shape[axis]).collect();
        Some(Transposition { input, perms: inverse(&order) })
    }

    /// The transpose that needs no reshape before it, if each axis of the source is in one run.
    fn straight_from_source(&self) -> Option<Transposition> {
        let input = self.source_shape.clone();
        let run_of = |axis: usize| {
            let stride: usize = input[axis + 1..].iter().product();
            let contains =
                |run: &Run| run.stride <= stride && stride * input[axis] <= run.stride * run.size;
            if input[axis] == 1 { Some(0) } else { self.runs.iter().position(contains) }
        };
        let runs: Vec<_> = (0..input.len()).map(run_of).collect::<Option<_>>()?;
        let mut perms: Vec<_> = (0..input.len()).collect();
        perms.sort_by_key(|&axis| runs[axis]);
        Some(Transposition { input, perms })
    }

    /// The runs that make up each axis of the result. `None` if an axis ends within a run, at a
    /// place that does not divide it.
    fn runs_by_axis(&self) -> Option<Vec<Vec<Run>>> {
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

fn is_link(op: Op) -> bool {
    matches!(op.kind(), OpKind::Reshape | OpKind::Transpose)
        && op.input(0).ty().element() == op.ty().element()
        && movable_shape(op.input(0).ty()).is_some()
        && movable_shape(op.ty()).is_some()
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

/// The transpose that has an axis for each run.
fn of_runs(runs: &[Run]) -> Transposition {
    let mut order: Vec<_> = (0..runs.len()).collect();
    order.sort_by_key(|&index| Reverse(runs[index].stride));
    let input = order.iter().map(|&index| runs[index].size).collect();
    Transposition { input, perms: inverse(&order) }
}
