//! `--tosa-optimize`: the passes that preserve values, until none of them finds anything.

use foldhash::HashSet;

use super::fold;
use super::legalize::infer_shapes;
use super::simplify::{cse, fuse_conv_affine, reduce_transposes, symbol_dce};
use super::{Context, OptionDef, Options, Pass, PassDef, PassResult};
use crate::dialect::{Module, OpKind};
use crate::ir::OpId;
use crate::rewrite::MAX_ITERATIONS;

pub static PASS: PassDef = PassDef {
    name: "tosa-optimize",
    summary: "Fold, simplify and cancel transposes",
    options: &[OptionDef::flag("reassociate")],
    run,
};

/// A pass and its options.
type Step = (&'static PassDef, &'static str);

const PREPARE: &[Step] = &[(&symbol_dce::PASS, "")];
/// It runs in every round, since folding makes permutations and paddings known.
const INFER: &[Step] = &[(&infer_shapes::PASS, "")];
/// Merging comes first, since a weight with two equal users would otherwise count as shared.
const SIMPLIFY: &[Step] = &[(&cse::PASS, ""), (&fold::PASS, "")];
/// It comes after folding, which turns the operands of a batch norm into constants.
const FUSE: &[Step] = &[(&fuse_conv_affine::PASS, "")];
const CHANGE_LAYOUT: &[Step] = &[(&reduce_transposes::PASS, "relocate")];

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    let was_strict = std::mem::replace(&mut context.strict_float, true);
    module.sealed = isolated_control_flow(module);
    let outcome = optimize(module, options.flag("reassociate"), context);
    module.sealed.clear();
    context.strict_float = was_strict;
    outcome
}

/// The specification lets a branch or a loop body see only its own inputs, so those that keep to
/// that must go on doing so.
fn isolated_control_flow(module: &Module) -> HashSet<OpId> {
    let control = module.ops().filter(|op| matches!(op.kind(), OpKind::CondIf | OpKind::WhileLoop));
    control.filter(|op| op.captures().next().is_none()).map(|op| op.id).collect()
}

fn optimize(module: &mut Module, reassociate: bool, context: &mut Context) -> PassResult {
    let round = [if reassociate { FUSE } else { &[] }, CHANGE_LAYOUT, SIMPLIFY].concat();
    run_steps(module, &[PREPARE, INFER, SIMPLIFY].concat(), context)?;
    for _ in 0..MAX_ITERATIONS {
        run_steps(module, INFER, context)?;
        let before = outline(module);
        run_steps(module, &round, context)?;
        if outline(module) == before {
            break;
        }
    }
    Ok(())
}

/// Ids are never reused, so the same list means that no op came, went or folded.
fn outline(module: &Module) -> Vec<(OpId, OpKind)> {
    module.ops().map(|op| (op.id, op.kind())).collect()
}

fn run_steps(module: &mut Module, steps: &[Step], context: &mut Context) -> PassResult {
    steps.iter().try_for_each(|(def, options)| Pass::of(def, options).run(module, context))
}
