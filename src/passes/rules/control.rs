//! Branches, loops and variables.

use foldhash::HashSet;

use super::build::reshape_as;
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, Value};
use crate::ir::{Attr, Elements};
use crate::rewrite::{Edit, Patch, Pattern, Rule};
use crate::tensor::{Scalar, Tensor};

/// What decides a branch, or whether a loop goes on if `op` is the `yield` that tells that.
pub fn condition(op: Op<'_>) -> Option<Value<'_>> {
    let ends_test =
        |outer: Op| outer.kind() == WhileLoop && outer.body(0) == op.module.block_of(op.id);
    let has_one = op.kind() == CondIf || op.kind() == Yield && op.parent().is_some_and(ends_test);
    op.operands().next().filter(|_| has_one)
}

/// A condition has one element, whatever its rank.
pub const SCALAR_CONDITION: Pattern =
    Rule::exact("scalar-condition").on(&[CondIf, Yield], scalar_condition);

fn scalar_condition(op: Op) -> Option<Edit> {
    let condition = condition(op).filter(|condition| condition.ty().rank() > Some(0))?;
    let scalar = reshape_as(condition, &condition.ty().with_shape(&[]))?;
    let operands = [scalar.into()].into_iter().chain(op.operands().skip(1).map(Expr::from));
    Some(Edit::Amend(operands.collect(), op.attrs().clone()))
}

/// The ops in the regions of `op`, at any depth.
pub fn inner_ops(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.module.descendants(op.id).into_iter().map(move |id| op.module.op(id))
}

/// A variable that a branch or a loop does not write can be read before it.
pub const HOIST_VARIABLE_READS: Pattern =
    Rule::exact("hoist-variable-reads").around(&[CondIf, WhileLoop], hoist_variable_reads);

fn hoist_variable_reads(op: Op) -> Option<Patch> {
    if inner_ops(op).any(|inner| inner.kind() == Call) {
        return None;
    }
    let of_kind = |kind| inner_ops(op).filter(move |inner| inner.kind() == kind);
    let written: HashSet<_> = of_kind(VariableWrite).map(Op::symbol).collect();
    let mut reads =
        of_kind(VariableRead).filter(|read| !written.contains(&read.symbol())).peekable();
    reads.peek()?;
    let mut patch = Patch::new(op);
    for read in reads {
        let early = patch.insert(NewOp::like(read));
        patch.edit(read.id, Edit::replace(early));
    }
    Some(patch)
}

/// To read a variable before it has a value is unpredictable, so any will do.
pub const START_FROM_ZERO: Pattern =
    Rule::exact("start-from-zero").on(&[Variable], start_from_zero);

fn start_from_zero(op: Op) -> Option<Edit> {
    let ty = op.variable_type().filter(|_| op.attr(Param::InitialValue).is_none())?;
    let zeros = Tensor::splat(Scalar::from_bits(ty.number()?, 0), &ty.static_shape()?);
    let mut attrs = op.attrs().clone();
    attrs.set(Param::InitialValue.into_str(), Attr::from(Elements::dense(zeros)));
    Some(Edit::Amend(Vec::new(), attrs))
}
