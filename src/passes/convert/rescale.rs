//! Whether the input and the output of a rescale are unsigned. Up to LLVM 19 only their types can
//! say so, and from LLVM 20 on there are flags.

use super::{refusal, rises_to};
use crate::diagnostic::Result;
use crate::dialect::{Expr, NewOp, Op, OpKind, Param, Release};
use crate::ir::{Attr, Type};
use crate::passes::rules::build::broadcast_constant;
use crate::tensor::{ElementType, Scalar};

pub fn with_signs(op: Op, mut new: NewOp) -> Result<NewOp> {
    let input = op.input(0);
    let sides = [
        (Param::InputUnsigned, Param::InputZp, input.ty()),
        (Param::OutputUnsigned, Param::OutputZp, op.ty()),
    ];
    for (flag, zero_point, ty) in sides {
        let has_unsigned_type = ty.storage().is_some_and(ElementType::is_unsigned);
        if op.module.release >= Release::Llvm20 {
            if has_unsigned_type
                && (op.release() < Release::Llvm20 || rises_to(op, Release::Llvm21))
            {
                new = new.with(flag, true);
            }
        } else if has_unsigned_type {
            new = new.without(flag);
        } else if op.flag(flag) {
            let refused = || refusal(op, format_args!("cannot express {} = true", flag.into_str()));
            let (sign_bit, moved) = signed_view(op, zero_point, ty).ok_or_else(refused)?;
            let flip = |value: Expr| NewOp::new(OpKind::BitwiseXor, [value, sign_bit], ty);
            new = new.without(flag).with(zero_point, moved);
            new = match flag {
                Param::InputUnsigned => new.with_input(0, flip(input.into())),
                _ => flip(new.into()),
            };
        }
    }
    Ok(new)
}

/// Flipping its sign bit turns an unsigned number into a signed one that is half the range lower.
/// Returns that bit, and the zero point moved as far. Only 8-bit tensors may keep one.
fn signed_view(op: Op, zero_point: Param, ty: &Type) -> Option<(Expr, Attr)> {
    let element = ty.number().filter(|element| element.bits() <= 16)?;
    let half = 1 << (element.bits() - 1);
    let moved = op.int(zero_point)?.rem_euclid(2 * half) - half;
    let sign_bit = broadcast_constant(Scalar::from_int(element, half.into()), ty);
    (moved == 0 || element.bits() == 8).then(|| (sign_bit, Attr::int(ElementType::I32, moved)))
}
