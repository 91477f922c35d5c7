//! The ops that the 1.1 draft adds, in terms of older ones. Conversion to an older release takes
//! the expansions themselves, and the other passes take the patterns.

use super::build::{cast_to, reshape_to};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param};
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{ElementType, Tensor};

/// The most rows for each index of a `row_gather` whose offsets are spelled out as a constant.
const MAX_ROWS: i64 = 1 << 14;

pub const FIXED_POOL_WINDOW: Pattern = Rule::exact("fixed-pool-window")
    .on(&[AvgPool2dAdaptive, MaxPool2dAdaptive], |op| Some(Edit::replace(plain_pool(op))));

/// An adaptive pool whose window is constant is a plain one. The builder refuses any other.
pub fn plain_pool(op: Op) -> NewOp {
    let kind = if op.kind() == AvgPool2dAdaptive { AvgPool2d } else { MaxPool2d };
    NewOp { kind, ..NewOp::like(op) }
}

/// The ops that move data with its scales also take data that has none.
pub const NO_SEPARATE_SCALES: Pattern = Rule::exact("no-separate-scales")
    .on(&[ReshapeBlockScaled, RowGatherBlockScaled], without_scales);

fn without_scales(op: Op) -> Option<Edit> {
    if op.results().len() != 1 {
        return None;
    }
    let kind = if op.kind() == ReshapeBlockScaled { Reshape } else { RowGather };
    Some(Edit::replace(NewOp { kind, ..NewOp::like(op).without(Param::BlockSize) }))
}

const AS_GATHER: Rule = Rule::exact("row-gather-as-gather");

pub const ROW_GATHER_AS_GATHER: Pattern =
    AS_GATHER.on(&[RowGather], |op| plain_gather(op).map(Edit::replace));

/// Only where that takes no more ops.
pub const ONE_ROW_AS_GATHER: Pattern = AS_GATHER.on(&[RowGather], |op| {
    op.int(Param::RowCount).filter(|&rows| rows == 1)?;
    plain_gather(op).map(Edit::replace)
});

/// Each index becomes as many indices as it picks rows.
pub fn plain_gather(op: Op) -> Option<NewOp> {
    let rows = op.int(Param::RowCount).filter(|&rows| rows <= MAX_ROWS)?;
    let gather = NewOp { kind: Gather, ..NewOp::like(op).without(Param::RowCount) };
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
        Add,
        [firsts.into(), Expr::constant(offsets.reshaped(&[1, 1, rows]), ty)],
        &runs,
    );
    let total = count.and_then(|count| count.checked_mul(rows));
    Some(gather.with_input(1, reshape_to(all, &runs, &[batch, total])?))
}

pub const ARGMIN_AS_ARGMAX: Pattern =
    Rule::exact("argmin-as-argmax").on(&[ArgMin], |op| Some(Edit::replace(reversed_argmax(op))));

/// The first minimum is the first maximum once the order is reversed, which cannot overflow.
pub fn reversed_argmax(op: Op) -> NewOp {
    let input = op.input(0);
    let reversed = match input.ty().storage() {
        Some(storage) if !storage.is_float() => NewOp::new(BitwiseNot, [input], input.ty()),
        // An 8-bit float cannot be negated.
        _ if input.ty().micro_format().is_some() => {
            let wide = input.ty().with_element(ElementType::F16);
            NewOp::new(Negate, [cast_to(input, ElementType::F16)], &wide)
        }
        _ => NewOp::new(Negate, [input], input.ty()),
    };
    NewOp { kind: ArgMax, ..NewOp::like(op).with_input(0, reversed) }
}
