//! Turns quantized types into the integers that store them. TOSA's ops have their scales and zero
//! points as operands, so the types only repeat those.

use super::change::Change;
use crate::diagnostic::Result;
use crate::dialect::{Module, Op, OpKind};
use crate::tensor::ElementType;

pub fn drop_quantized_types(module: &mut Module) -> Result<()> {
    let change = Change {
        element: |ty| {
            Some(match ty.quantized()?.storage()? {
                ElementType::Signed(bits) => ElementType::Signless(bits),
                storage => storage,
            })
        },
        includes: &|_| true,
        numbers: &|_, numbers, ty| Ok(numbers.reinterpreted(ty)),
    };
    if let Some(op) = module.ops().find(|&op| change.affects(op) && may_read_scales(op)) {
        return Err(op.error("may need the scales of its quantized types, which the target lacks"));
    }
    change.apply(module)
}

/// A `quant.scast` only changes between a quantized type and its integers.
pub fn drop_storage_casts(module: &mut Module) {
    for id in module.op_ids() {
        let op = module.op(id);
        if is_storage_cast(op) && op.input(0).ty() == op.ty() {
            module.supersede(id, op.input(0).id);
        }
    }
}

fn is_storage_cast(op: Op) -> bool {
    op.name() == "quant.scast"
}

fn may_read_scales(op: Op) -> bool {
    let only_passes_on = matches!(
        op.kind(),
        OpKind::Call | OpKind::Return | OpKind::TensorCast | OpKind::ArithConstant
    );
    !op.def().is_tosa() && !only_passes_on && !is_storage_cast(op)
}
