//! `--tosa-arith-const-to-tosa-const`: turns the constants that TOSA can hold into its own.

use crate::dialect::{NewOp, Op, OpKind, Param};
use crate::passes::PassDef;
use crate::rewrite::{Edit, Pattern};
use crate::tensor::ElementType;

pub static PASS: PassDef = PassDef {
    name: "tosa-arith-const-to-tosa-const",
    summary: "Turn tensor arith.constant into tosa.const",
    options: &[],
    run: |module, _, context| {
        context
            .rewriter(module)
            .run_patterns(&[Pattern::exact("arith-const-to-tosa-const", to_tosa)]);
        Ok(())
    },
};

fn to_tosa(op: Op) -> Option<Edit> {
    if op.kind() != OpKind::ArithConstant {
        return None;
    }
    let ty = op.ty();
    let values = op.attr(Param::Values)?;
    if !ty.is_tensor() || ty.storage()? == ElementType::Index || ty.static_shape()?.contains(&0) {
        return None;
    }
    let constant = NewOp { kind: OpKind::Const, ..NewOp::like(op) };
    Some(Edit::replace(constant.with(Param::Values, values.clone())))
}
