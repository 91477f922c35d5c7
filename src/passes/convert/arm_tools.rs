//! What Arm's tools for LLVM 23 and 24 need, which have only a few dialects.

use super::layout;
use crate::dialect::{Module, NewOp, Op, OpKind, Value};
use crate::ir::{Attr, OpId};
use crate::passes::rules::constants::is_tosa_tensor;

const DIALECTS: [&str; 4] = ["builtin", "func", "quant", "tosa"];

/// An `arith.constant` or a `tensor.cast` as a TOSA op, if its types allow that.
pub fn in_tosa(op: Op) -> Option<NewOp> {
    if !op.operands().chain(op.results()).all(|value| is_tosa_tensor(value.ty())) {
        return None;
    }
    match op.kind() {
        OpKind::TensorCast => Some(layout::identity(op)),
        _ => Some(NewOp { kind: OpKind::Const, ..NewOp::like(op) }),
    }
}

/// An op of a dialect that they lack takes the generic form, which they can pass through.
pub fn spell_out(module: &mut Module, id: OpId) {
    let op = module.op(id);
    let name = op.def().name_in(op.release());
    if name.split_once('.').is_some_and(|(dialect, _)| !DIALECTS.contains(&dialect)) {
        module[id].extras_mut().name = name.into();
    }
}

/// Arm's tools learn the quantized types with the first TOSA name that they read, and a function's
/// signature comes before its ops. An attribute of the module comes earlier still.
pub fn announce_quantized_types(module: &mut Module) {
    let is_quantized = |op: Op| {
        let (inputs, results) = op.signature();
        let own = op.results().map(Value::ty);
        inputs.iter().chain(results).chain(own).any(|ty| ty.quantized().is_some())
    };
    let is_needed = module.ops().take_while(|op| !op.def().is_tosa()).any(is_quantized);
    let root = module.root;
    if is_needed && module[root].attrs().iter().all(|(name, _)| !name.starts_with("tosa.")) {
        module.set_attr(root, "tosa.description", Attr::string("quantized"));
    }
}
