//! `--tosa-make-broadcastable`: gives the inputs of an elementwise op the same rank.

use crate::dialect::shape::is_reshape_target;
use crate::dialect::{Expr, Family, NewOp, Op, OpKind, Param, Value, sizes};
use crate::passes::PassDef;
use crate::rewrite::{Edit, Pattern};

pub static PASS: PassDef = PassDef {
    name: "tosa-make-broadcastable",
    summary: "Reshape elementwise inputs to the same rank",
    options: &[],
    run: |module, _, context| {
        context.rewriter(module).run_patterns(&[Pattern::exact("equalize-ranks", equalize_ranks)]);
        Ok(())
    },
};

fn equalize_ranks(op: Op) -> Option<Edit> {
    if op.family() != Family::Broadcast {
        return None;
    }
    let rank = op.inputs().try_fold(0, |rank, input| Some(input.ty().rank()?.max(rank)))?;
    if op.inputs().all(|input| input.ty().rank() == Some(rank)) {
        return None;
    }
    let inputs = op.inputs().map(|input| raised(input, rank)).collect::<Option<_>>()?;
    Some(Edit::replace(NewOp { inputs, ..NewOp::like(op) }))
}

/// `value` with leading sizes of 1, if a reshape can say that.
fn raised(value: Value, rank: usize) -> Option<Expr> {
    if value.ty().rank() == Some(rank) {
        return Some(value.into());
    }
    let ty = value.ty().raised_to(rank);
    let sizes =
        sizes(ty.dims().filter(|dims| is_reshape_target(dims) && !ty.depends_on_position())?);
    let constant = value.constant().filter(|it| it.as_splat().is_some() || value.has_one_user());
    Some(match constant.zip(ty.static_shape()) {
        Some((tensor, shape)) => Expr::Constant(tensor.reshaped(&shape), ty),
        None => NewOp::new(OpKind::Reshape, [value], &ty).with(Param::Shape, sizes).into(),
    })
}
