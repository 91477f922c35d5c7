//! Whole powers as products. The specification leaves the `pow` of a negative base unpredictable,
//! and Arm's reference model fails on it, but exporters write a square that way.

use crate::dialect::{Module, NewOp, Op, OpKind};
use crate::passes::Context;
use crate::rewrite::{Edit, Grade, Patch, Planned, Rule};

const RULE: Rule = Rule { name: "power-as-product", grade: Grade::Rounding };
const MAX_EXPONENT: f64 = 16.0;

/// Returns how many it has rewritten.
pub fn multiply_out(module: &mut Module, context: &mut Context) -> usize {
    let ops = module.op_ids();
    context.under(context.with_rounding(), |context| {
        let mut rewriter = context.rewriter(module);
        let rewrite = |&id: &_| {
            let patch = as_product(rewriter.module().op(id));
            patch.is_some_and(|patch| rewriter.apply(RULE, patch).is_ok())
        };
        ops.into_iter().filter(rewrite).count()
    })
}

fn as_product(op: Op) -> Option<Patch> {
    if op.kind() != OpKind::Pow || !op.ty().is_float() || op.input(0).ty() != op.ty() {
        return None;
    }
    let exponent = op.input(1).splat()?.to_float();
    if exponent.fract() != 0.0 || !(1.0..=MAX_EXPONENT).contains(&exponent.abs()) {
        return None;
    }
    let mut patch = Patch::new(op);
    let base = Planned::from(op.input(0));
    let count = exponent.abs() as u32;
    let mut power = base.clone();
    // Square for each binary digit after the first, and multiply once more for each 1.
    for digit in (0..count.ilog2()).rev() {
        power = patch.insert(NewOp::new(OpKind::Mul, [&power, &power], op.ty()));
        if count >> digit & 1 == 1 {
            power = patch.insert(NewOp::new(OpKind::Mul, [&power, &base], op.ty()));
        }
    }
    if exponent < 0.0 {
        power = patch.insert(NewOp::new(OpKind::Reciprocal, [power], op.ty()));
    }
    patch.edit(op.id, Edit::replace(power));
    Some(patch)
}
