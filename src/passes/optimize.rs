//! `--tosa-optimize`: the passes that preserve values, until none of them finds anything.

use super::fold::{self, MAX_GROWTH};
use super::legalize::infer_shapes;
use super::simplify::{
    affine, cse, fuse_conv_affine, peephole, reduce_reshapes, reduce_transposes, symbol_dce,
};
use super::{Context, OptionDef, Options, Pass, PassDef, PassResult};
use crate::diagnostic::counted;
use crate::dialect::{Module, OpKind};
use crate::ir::OpId;
use crate::rewrite::{MAX_ITERATIONS, Policy};

pub static PASS: PassDef = PassDef {
    name: "tosa-optimize",
    summary: "Fold, simplify, and cancel transposes and reshapes",
    options: &[OptionDef::flag("reassociate"), MAX_GROWTH],
    run,
};

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    let policy = Policy {
        strict_float: true,
        reassociate: options.flag("reassociate") || context.policy.reassociate,
        keeps_quantization: true,
        isolated: module.isolated_control_flow().map(|op| op.id).collect(),
    };
    let fold = Pass::of(&fold::PASS, &format!("max-growth={}", options.text(MAX_GROWTH.name)));
    context.under(policy, |context| optimize(module, &fold, context))
}

fn optimize(module: &mut Module, fold: &Pass, context: &mut Context) -> PassResult {
    let infer_shapes = Pass::of(&infer_shapes::PASS, "");
    let simplify = |module: &mut Module, context: &mut Context| {
        // Merging comes first, since a weight with two equal users would otherwise count as shared.
        Pass::of(&cse::PASS, "").run(module, context)?;
        fold.run(module, context)
    };

    Pass::of(&symbol_dce::PASS, "").run(module, context)?;
    infer_shapes.run(module, context)?;
    simplify(module, context)?;
    for _ in 0..MAX_ITERATIONS {
        // Folding makes permutations and paddings known, and a batch norm's operands constant.
        infer_shapes.run(module, context)?;
        let before = outline(module);
        peephole::run(module, context);
        fuse_conv_affine::fuse_all(module, context);
        reduce_transposes::run_in_optimizer(module, context);
        simplify(module, context)?;
        reduce_reshapes::run(module, context);
        affine::run(module, context);
        simplify(module, context)?;
        if outline(module) == before {
            return Ok(());
        }
    }
    context.journal.hit_limit(module.op(module.root), counted(MAX_ITERATIONS, "round"));
    Ok(())
}

/// Ids are never reused, so the same list means that no op came, went or folded.
fn outline(module: &Module) -> Vec<(OpId, OpKind)> {
    module.ops().map(|op| (op.id, op.kind())).collect()
}
