//! A change of axes, the ops that work after one too, and how each is written then.

use super::perms::Perms;
use super::regroup;
use super::shuffle::Shuffle;
use crate::dialect::shape::is_reshape_target;
use crate::dialect::{Expr, Family, NewOp, Op, OpKind, Param, Value};
use crate::ir::{Dim, Type};
use crate::passes::analyses::{Regrouping, plain_dims};

pub enum AxisChange {
    /// What a transpose does.
    Permute(Perms),
    /// What a reshape does.
    Regroup(Regrouping),
}

/// What an op says about axes.
enum Axes {
    Nothing,
    One,
    /// Parameters that each have this many numbers for every axis.
    Lists(&'static [Param], usize),
}

/// `None` for an op that needs its axes as they are.
fn axes(op: Op) -> Option<Axes> {
    Some(match (op.kind(), op.family()) {
        (OpKind::Table, _) | (_, Family::Unary | Family::Broadcast) => Axes::Nothing,
        (OpKind::Rescale, _) if !op.flag(Param::PerChannel) => Axes::Nothing,
        (OpKind::Concat | OpKind::Reverse, _) | (_, Family::Reduction) => Axes::One,
        (OpKind::Slice, _) => Axes::Lists(&[Param::Start, Param::Size], 1),
        (OpKind::Tile, _) => Axes::Lists(&[Param::Multiples], 1),
        (OpKind::Pad, _) => Axes::Lists(&[Param::Padding], 2),
        _ => return None,
    })
}

impl AxisChange {
    /// The type that a value of the type `old` has afterwards.
    pub fn ty(&self, old: &Type) -> Option<Type> {
        match self {
            Self::Permute(perms) => Some(perms.ty(old)),
            Self::Regroup(regrouping) => {
                Some(old.with_shape(&regrouping.apply(&old.static_shape()?)?))
            }
        }
    }

    /// The inputs that change with `op`, and their positions.
    pub fn inputs<'m>(&self, op: Op<'m>) -> Vec<(usize, Value<'m>)> {
        match self {
            Self::Permute(_) => permuted_inputs(op).collect(),
            Self::Regroup(_) => data_inputs(op).enumerate().collect(),
        }
    }

    /// `op` after the change, given its changed inputs. `None` if it cannot work that way.
    pub fn rewrite(&self, op: Op, changed: impl Fn(Value) -> Option<Expr>) -> Option<NewOp> {
        if let Self::Permute(perms) = self
            && let Some(shuffle) = Shuffle::ending_at(op)
        {
            return shuffle.in_layout(changed(shuffle.input())?, perms);
        }
        let axes = axes(op)?;
        let mut new = NewOp::like(op).with_result(&self.ty(op.ty())?);
        for (index, input) in self.inputs(op) {
            new = new.with_input(index, changed(input)?);
        }
        match (self, axes) {
            (Self::Regroup(regrouping), _) => {
                regroup::parameters(op, new, data_inputs(op), regrouping)
            }
            (Self::Permute(_), Axes::Nothing) => Some(new),
            (Self::Permute(perms), Axes::One) => {
                Some(new.with(Param::Axis, perms.inverse().axes()[op.axis()?]))
            }
            (Self::Permute(perms), Axes::Lists(params, each)) => {
                params.iter().try_fold(new, |new, &param| {
                    let list = op.ints(param)?;
                    let by_axis: Vec<_> = list.chunks(each).collect();
                    Some(new.with(param, perms.apply(&by_axis).concat()))
                })
            }
        }
    }
}

/// Whether it works with its axes in any order.
pub fn can_be_permuted(op: Op) -> bool {
    let Some(axes) = axes(op) else { return false };
    let Some(rank) = plain_dims(op.ty()).map(<[_]>::len) else { return false };
    // An input of a lower rank may broadcast. A reshape puts a vector into any layout.
    let is_vector = |dims: &[Dim]| {
        is_reshape_target(dims) && dims.iter().filter(|&&dim| dim != Some(1)).count() == 1
    };
    let fits = |dims: &[Dim]| {
        dims.len() == rank
            || dims.len() < rank && op.family() == Family::Broadcast && is_vector(dims)
    };
    permuted_inputs(op).all(|(_, input)| plain_dims(input.ty()).is_some_and(fits))
        && match axes {
            Axes::Nothing => true,
            Axes::One => op.axis().is_some_and(|axis| axis < rank),
            Axes::Lists(params, each) => params
                .iter()
                .all(|&param| op.ints(param).is_some_and(|list| list.len() == each * rank)),
        }
}

/// A single element is the same in any order. The last op of a shuffle stands for all three.
pub fn permuted_inputs(op: Op<'_>) -> impl Iterator<Item = (usize, Value<'_>)> {
    let is_one_element =
        |value: Value| value.ty().dims().is_some_and(|dims| dims.iter().all(|&dim| dim == Some(1)));
    let shuffled = Shuffle::ending_at(op).map(|shuffle| shuffle.input());
    let inputs = data_inputs(op).map(move |input| shuffled.unwrap_or(input));
    inputs.enumerate().filter(move |&(_, input)| !is_one_element(input))
}

/// All inputs but a table's entries.
fn data_inputs(op: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    op.inputs().take(if op.kind() == OpKind::Table { 1 } else { usize::MAX })
}
