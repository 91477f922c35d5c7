//! Whether an op's custom form can say all that there is to say about it.

use super::bodies::{can_imply_terminators, takes};
use super::formatted::fits_format;
use crate::dialect::{Op, OpKind, Release, Value};
use crate::formats::text::syntax::{self, Form};
use crate::ir::Type;
use crate::tensor::ElementType;

pub fn has_custom_form(op: Op) -> bool {
    // An op that carries a name of its own is to be read by a tool that does not know it.
    syntax::custom_in(op.kind()).contains(op.release())
        && op.module[op.id].extras().is_none_or(|extras| extras.name.is_empty())
        && match syntax::form(op.kind()) {
            Form::If => op.release() >= Release::Llvm22 || fits_old_if(op),
            Form::While => fits_while(op),
            Form::ScfIf => fits_scf_if(op),
            Form::ScfFor => fits_scf_for(op),
            Form::Formatted(_) => fits_format(op),
            _ => true,
        }
}

/// Before LLVM 22, the custom form has no room for inputs or for the condition's type.
/// `mlir-opt` uses it regardless, and prints text that it cannot read back.
fn fits_old_if(op: Op) -> bool {
    op.operands().len() == 1
        && *op.input(0).ty() == Type::static_tensor(&[], ElementType::I1)
        && op.module.blocks_in(op.id).all(|block| op.module.arguments(block).is_empty())
}

fn fits_scf_if(op: Op) -> bool {
    op.operands().map(Value::ty).eq([&Type::from(ElementType::I1)])
        && takes(op, 0, [])
        && (op.body(1).is_none() || takes(op, 1, []))
        && can_imply_terminators(op, OpKind::ScfYield)
}

fn fits_scf_for(op: Op) -> bool {
    let operands = op.operands().map(Value::ty);
    let is_typed_like =
        |counter| operands.clone().eq([counter; 3].into_iter().chain(op.results().map(Value::ty)));
    operands.clone().next().is_some_and(is_typed_like)
        && takes(op, 0, operands.skip(2))
        && can_imply_terminators(op, OpKind::ScfYield)
}

fn fits_while(op: Op) -> bool {
    takes(op, 0, op.operands().map(Value::ty))
}
