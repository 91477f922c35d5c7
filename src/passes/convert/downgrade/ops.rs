//! The ops that the 1.1 draft adds, in terms of older ones.

use crate::dialect::{Expr, Module, NewOp, Op, OpKind, Param, Value};
use crate::eval;
use crate::passes::common::cast_to;
use crate::passes::common::reshape_to;
use crate::passes::convert::dynamic_sizes::DynamicSizes;
use crate::passes::convert::{elementwise, products};
use crate::tensor::{ElementType, Tensor};

/// The most rows for each index of a `row_gather` whose offsets are spelled out as a constant.
const MAX_ROWS: i64 = 1 << 14;

pub fn fixed_pool(op: Op) -> Option<NewOp> {
    let kind = match op.kind() {
        OpKind::AvgPool2dAdaptive => OpKind::AvgPool2d,
        OpKind::MaxPool2dAdaptive => OpKind::MaxPool2d,
        _ => return None,
    };
    Some(NewOp { kind, ..NewOp::like(op) })
}

/// The ops that move data with its scales also take data that has none.
pub fn without_scales(op: Op) -> Option<NewOp> {
    let kind = match (op.kind(), op.results().len()) {
        (OpKind::ReshapeBlockScaled, 1) => OpKind::Reshape,
        (OpKind::RowGatherBlockScaled, 1) => OpKind::RowGather,
        _ => return None,
    };
    Some(NewOp { kind, ..NewOp::like(op).without(Param::BlockSize) })
}

/// Each index becomes as many indices as it picks rows.
pub fn row_gather(op: Op) -> Option<NewOp> {
    if op.kind() != OpKind::RowGather {
        return None;
    }
    let rows = op.int(Param::RowCount).filter(|&rows| rows <= MAX_ROWS)?;
    let gather = NewOp { kind: OpKind::Gather, ..NewOp::like(op).without(Param::RowCount) };
    if rows == 1 {
        return Some(gather);
    }
    let indices = op.input(1);
    let ty = indices.ty();
    let &[batch, count] = ty.dims()? else { return None };
    let offsets = Tensor::from_ints(ty.number()?, &(0..rows).collect::<Vec<_>>());
    let rows = offsets.len();
    let firsts = reshape_to(indices, ty, &[batch, count, Some(1)])?;
    let runs = ty.with_dims(Some(vec![batch, count, Some(rows)]));
    let all = NewOp::new(
        OpKind::Add,
        [firsts.into(), Expr::constant(offsets.reshaped(&[1, 1, rows]), ty)],
        &runs,
    );
    let total = count.and_then(|count| count.checked_mul(rows));
    Some(gather.with_input(1, reshape_to(all, &runs, &[batch, total])?))
}

/// `matmul_t`, and a `matmul` whose operands do not have one and the same batch dimension.
pub fn matmul(op: Op, dynamic: &DynamicSizes) -> Option<NewOp> {
    if !matches!(op.kind(), OpKind::MatMul | OpKind::MatMulT) {
        return None;
    }
    let [a, b] = [0, 1].map(|index| op.input(index).ty());
    let has_one_batch = a.rank() == Some(3) && b.rank() == Some(3) && a.size(0) == b.size(0);
    if op.kind() == OpKind::MatMul && has_one_batch || a.rank().is_none() || b.rank().is_none() {
        return None;
    }
    products::with_one_batch(op, NewOp::like(op), dynamic).ok()
}

pub fn argmin(op: Op) -> Option<NewOp> {
    if op.kind() != OpKind::ArgMin {
        return None;
    }
    let input = op.input(0);
    // An 8-bit float cannot be negated.
    let is_fp8 = input.ty().micro_format().is_some();
    Some(if is_fp8 {
        NewOp::like(op).with_input(0, cast_to(input, ElementType::F16))
    } else {
        elementwise::argmin_as_argmax(op, NewOp::like(op))
    })
}

/// Erases each `assert_equal_shape` whose shapes are known, and equal.
pub fn drop_true_assertions(module: &mut Module) {
    let holds = |op: &Op| {
        let shapes: Option<Vec<_>> = op.operands().map(Value::constant).collect();
        shapes.is_some_and(|shapes| eval::evaluate(*op, &shapes).is_ok())
    };
    let assertions = module.ops().filter(|op| op.kind() == OpKind::AssertEqualShape);
    let idle: Vec<_> = assertions.filter(holds).map(|op| op.id).collect();
    idle.into_iter().for_each(|op| module.erase(op));
}
