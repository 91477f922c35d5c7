//! Broadcasting, and the elementwise ops whose types changed.

use super::layout::unwritable_reshape;
use super::{misreading, refusal};
use crate::diagnostic::Result;
use crate::dialect::{NewOp, Op, Param, Release, Value};
use crate::eval::clamp_bound;
use crate::ir::Type;
use crate::passes::rules::broadcasts;
use crate::passes::rules::build::computed_in;
use crate::tensor::ElementType;

/// From LLVM 20 on, the operands must have one rank. Those of a lower one get leading ones.
pub fn with_equal_ranks(op: Op) -> Result<NewOp> {
    broadcasts::with_rank(op, broadcast_rank(op)).map_err(|ty| unwritable_reshape(op, &ty))
}

fn broadcast_rank(op: Op) -> usize {
    op.inputs().chain(op.results()).filter_map(|value| value.ty().rank()).max().unwrap_or(0)
}

/// Two kinds of `mul` make an old `mlir-opt` fail without a word.
pub fn check_old_mul(op: Op) -> Result<()> {
    let is_ranked = |value: Value| value.ty().rank().is_some();
    let is_partly_ranked =
        !op.inputs().all(is_ranked) && op.inputs().chain(op.results()).any(is_ranked);
    match op.module.release {
        Release::Llvm17 | Release::Llvm18 if op.ty().quantized().is_some() => {
            Err(refusal(op, "cannot express a quantized product"))
        }
        Release::Llvm20 if is_partly_ranked => {
            Err(refusal(op, "cannot express an unranked operand beside ranked types"))
        }
        _ => Ok(()),
    }
}

/// LLVM 21 reads the bounds of an unsigned quantized tensor as signed, and every other release as
/// unsigned. So only those in the lower half of the range mean the same on both sides.
pub fn check_unsigned_bounds(op: Op) -> Result<()> {
    let ty = op.input(0).ty();
    let Some(storage) = ty.storage().filter(|it| it.is_unsigned() && ty.quantized().is_some())
    else {
        return Ok(());
    };
    let is_signed = |release: Release| release == Release::Llvm21;
    if !is_signed(op.release()) && !is_signed(op.module.release) {
        return Ok(());
    }
    for param in [Param::MinVal, Param::MaxVal] {
        let Some(bound) = op.scalar(param).map(|bound| clamp_bound(bound, storage)) else {
            continue;
        };
        if bound.bits() >> (storage.bits() - 1) == 1 {
            let why = format!(
                "{} is {bound}, and only LLVM 21 reads the bounds of {} as signed",
                param.into_str(),
                ty.element()
            );
            return Err(misreading(op, why));
        }
    }
    Ok(())
}

/// In TOSA 1.0, a product of integers is `i32`, of two equal types, and only `i32` has a shift.
pub fn wide_mul(op: Op, mut new: NewOp) -> NewOp {
    let inputs = [0, 1].map(|index| op.input(index).ty());
    let result = op.ty();
    let fits_i32 = |ty: &Type| matches!(ty.number(), Some(ElementType::Signless(8..=32)));
    if !inputs.into_iter().chain([result]).all(fits_i32) {
        return new;
    }
    let is_i32 = |ty: &Type| ty.number() == Some(ElementType::I32);
    if inputs[0].element() != inputs[1].element() || op.int(Param::Shift) != Some(0) {
        for (input, ty) in new.inputs.iter_mut().zip(inputs).filter(|&(_, ty)| !is_i32(ty)) {
            let ty = ty.raised_to(broadcast_rank(op)).with_element(ElementType::I32);
            *input = NewOp::cast(input.clone(), &ty).into();
        }
    }
    computed_in(ElementType::I32, new)
}
