//! Edits of constants.

use super::interface::Interfaces;
use crate::dialect::{Builder, Family, Module, Op, OpKind, Value};
use crate::ir::{OpId, ValueId};
use crate::rewrite::EquivalentOps;
use crate::tensor::{Scalar, Tensor};

/// A parameter of more numbers than this has one for each channel, and does not say what the op does.
const LONGEST_SETTING: usize = 16;

/// The constants that are not splats yet.
pub fn weights(module: &Module) -> Vec<OpId> {
    let is_weight = |op: &Op| {
        let Some(data) = op.result().constant() else { return false };
        let is_setting = is_parameter(op.result()) && data.len() <= LONGEST_SETTING;
        data.buffer().is_some() && data.len() > 1 && !is_setting
    };
    tensor_constants(module).filter(is_weight).map(|op| op.id).collect()
}

/// Each gets its first element throughout, which is in range for whatever reads it.
pub fn make_splats(module: &mut Module, weights: &[OpId]) -> Option<()> {
    for &op in weights {
        let data = module.op(op).result().constant()?;
        let ty = data.element_type();
        let first = Scalar::from_bytes(ty, data.buffer()?.read(0..ty.width(), &mut Vec::new()));
        Builder::before(module, op).overwrite_with_constant(op, Tensor::splat(first, data.shape()));
    }
    Some(())
}

/// The constants that could be arguments. Parameters could not: a consumer would refuse that.
pub fn inputs(module: &Module) -> Vec<OpId> {
    let interfaces = Interfaces::of(module);
    let is_input =
        |op: &Op| interfaces.open_function_of(*op).is_some() && !is_parameter(op.result());
    tensor_constants(module).filter(is_input).map(|op| op.id).collect()
}

/// Each constant that an earlier one in its block equals, with that one's value.
pub fn duplicates(module: &Module) -> Vec<(OpId, ValueId)> {
    let mut duplicates = Vec::new();
    for block in module.op_ids().into_iter().flat_map(|op| module.blocks_in(op)) {
        let mut known = EquivalentOps::default();
        let ops = module.ops_in(block).map(|op| module.op(op));
        for op in ops.filter(|op| op.family() == Family::Constant) {
            let earlier = known.find_or_insert(op);
            duplicates.extend(earlier.map(|earlier| (op.id, module.op(earlier).result().id)));
        }
    }
    duplicates
}

pub fn merge(module: &mut Module, duplicates: &[(OpId, ValueId)]) -> Option<()> {
    duplicates.iter().for_each(|&(op, earlier)| module.supersede(op, earlier));
    Some(())
}

/// Whether a TOSA op is configured by it.
pub fn is_parameter(value: Value) -> bool {
    value.parameter_users().any(|user| user.def().is_tosa())
}

pub fn tensor_constants(module: &Module) -> impl Iterator<Item = Op<'_>> {
    let is_constant = |op: &Op| matches!(op.kind(), OpKind::Const | OpKind::ArithConstant);
    module.ops().filter(is_constant).filter(|op| op.ty().is_tensor())
}
