//! The ops that work in any layout, and how each is written in another.

use super::perms::{Perms, plain_dims};
use super::shuffle::Shuffle;
use crate::dialect::shape::is_reshape_target;
use crate::dialect::{Builder, Expr, Family, NewOp, Op, OpKind, Param, Value};
use crate::ir::{Dim, OpId, ValueId};

/// What an op says about axes.
enum Axes {
    Nothing,
    One,
    /// Parameters that each have this many numbers for every axis.
    Lists(&'static [Param], usize),
}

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

pub fn is_movable(op: Op) -> bool {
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
    laid_out_inputs(op).all(|(_, input)| plain_dims(input.ty()).is_some_and(fits))
        && match axes {
            Axes::Nothing => true,
            Axes::One => op.axis().is_some_and(|axis| axis < rank),
            Axes::Lists(params, each) => params
                .iter()
                .all(|&param| op.ints(param).is_some_and(|list| list.len() == each * rank)),
        }
}

/// The inputs that change with the op's layout, and their positions. The last op of a shuffle
/// stands for all three.
pub fn laid_out_inputs(op: Op<'_>) -> impl Iterator<Item = (usize, Value<'_>)> {
    let count = if op.kind() == OpKind::Table { 1 } else { usize::MAX };
    let is_one_element =
        |value: Value| value.ty().dims().is_some_and(|dims| dims.iter().all(|&dim| dim == Some(1)));
    let shuffled = Shuffle::ending_at(op).map(|shuffle| shuffle.input());
    let inputs = op.inputs().take(count).map(move |input| shuffled.unwrap_or(input));
    inputs.enumerate().filter(move |&(_, input)| !is_one_element(input))
}

/// Builds `op`'s transposed result, from `operands` in which the laid out inputs are transposed.
pub fn rebuild(
    builder: &mut Builder,
    op: OpId,
    operands: &[ValueId],
    perms: &Perms,
) -> Option<ValueId> {
    let op = builder.module.op(op);
    if let Some(shuffle) = Shuffle::ending_at(op) {
        let new = shuffle.in_layout(operands[0].into(), perms)?;
        return builder.value(new).ok();
    }
    let ty = perms.ty(op.ty());
    let copy = || {
        let inputs = operands[..op.inputs().len()].iter().copied().map(Expr::from).collect();
        NewOp { inputs, ..NewOp::like(op).with_result(&ty) }
    };
    let new = match axes(op)? {
        Axes::Nothing => {
            let kind = op.kind();
            let attrs = op.attrs().clone();
            let new = builder.insert(kind, operands, &[ty], attrs);
            return verified_result(builder.module.op(new));
        }
        Axes::One => copy().with(Param::Axis, perms.inverse().axes()[op.axis()?]),
        Axes::Lists(params, each) => params.iter().try_fold(copy(), |new, &param| {
            let list = op.ints(param)?;
            Some(new.with(param, perms.apply(&list.chunks(each).collect::<Vec<_>>()).concat()))
        })?,
    };
    let new = builder.op(new).ok()?;
    verified_result(builder.module.op(new))
}

/// An op that was valid in one layout need not be in another, if it mixes exact and vague types.
fn verified_result(op: Op) -> Option<ValueId> {
    op.verify().is_ok().then(|| op.result().id)
}
