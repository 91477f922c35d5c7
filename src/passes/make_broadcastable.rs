//! `--tosa-make-broadcastable`: gives the inputs of an elementwise op the same rank.

use super::PassDef;
use crate::dialect::{Expr, Family, NewOp, Op, OpKind, Param, Value};
use crate::rewrite::{self, Rewrite};

pub static PASS: PassDef = PassDef {
    name: "tosa-make-broadcastable",
    summary: "Reshape elementwise inputs to the same rank",
    options: &[],
    run: |module, _, _| {
        rewrite::apply(module, equalize_ranks);
        Ok(())
    },
};

fn equalize_ranks(op: Op) -> Option<Rewrite> {
    if op.family() != Family::Broadcast {
        return None;
    }
    let rank = op.inputs().try_fold(0, |rank, input| Some(input.ty().rank()?.max(rank)))?;
    if op.inputs().all(|input| input.ty().rank() == Some(rank)) {
        return None;
    }
    let inputs = op.inputs().map(|input| raised(input, rank)).collect::<Option<_>>()?;
    Rewrite::with(NewOp { inputs, ..NewOp::like(op) })
}

/// `value` with leading sizes of 1, if a reshape can say that.
fn raised(value: Value, rank: usize) -> Option<Expr> {
    let (ty, old) = (value.ty(), value.ty().dims()?);
    if old.len() == rank {
        return Some(value.into());
    }
    // A reshape works out one size at most, and only from others that are not 0.
    let unknown = old.iter().filter(|dim| dim.is_none()).count();
    if unknown > usize::from(!old.contains(&Some(0)))
        || ty.quantized().is_some_and(|quantized| quantized.is_per_axis)
    {
        return None;
    }
    let dims = [&vec![Some(1); rank - old.len()], old].concat();
    let sizes: Vec<_> = dims.iter().map(|dim| dim.map_or(-1, |size| size as i64)).collect();
    let ty = ty.with_dims(Some(dims));
    let constant = value.constant().filter(|it| it.as_splat().is_some() || value.has_one_user());
    Some(match constant.zip(ty.static_shape()) {
        Some((tensor, shape)) => Expr::Constant(tensor.reshaped(&shape), ty),
        None => NewOp::new(OpKind::Reshape, [value], ty).with(Param::Shape, sizes).into(),
    })
}
