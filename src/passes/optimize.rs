//! `--tosa-optimize`: the passes that preserve values, until none of them finds anything.

use super::{Context, OptionDef, Options, Pass, PassDef, PassResult};
use crate::dialect::Module;
use crate::rewrite::MAX_ITERATIONS;

pub static PASS: PassDef = PassDef {
    name: "tosa-optimize",
    summary: "Fold, simplify and cancel transposes",
    options: &[OptionDef::flag("reassociate")],
    run,
};

/// A pass and its options.
type Step = (&'static str, &'static str);

const PREPARE: &[Step] = &[("symbol-dce", "")];
/// It runs in every round, since folding makes permutations and paddings known.
const INFER: &[Step] = &[("tosa-infer-shapes", "")];
/// Merging comes first, since a weight with two equal users would otherwise count as shared.
const SIMPLIFY: &[Step] = &[("cse", ""), ("tosa-layerwise-constant-fold", "")];
/// It comes after folding, which turns the operands of a batch norm into constants.
const FUSE: &[Step] = &[("tosa-fuse-conv-affine", "")];
const CHANGE_LAYOUT: &[Step] = &[("tosa-reduce-transposes", "relocate")];

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    let was_strict = std::mem::replace(&mut context.strict_float, true);
    let outcome = optimize(module, options.flag("reassociate"), context);
    context.strict_float = was_strict;
    outcome
}

fn optimize(module: &mut Module, reassociate: bool, context: &mut Context) -> PassResult {
    let round = [if reassociate { FUSE } else { &[] }, CHANGE_LAYOUT, SIMPLIFY].concat();
    run_steps(module, &[PREPARE, INFER, SIMPLIFY].concat(), context)?;
    for _ in 0..MAX_ITERATIONS {
        run_steps(module, INFER, context)?;
        // Ids are never reused, so the same list means that no op came or went.
        let before = module.op_ids();
        run_steps(module, &round, context)?;
        if module.op_ids() == before {
            break;
        }
    }
    Ok(())
}

fn run_steps(module: &mut Module, steps: &[Step], context: &mut Context) -> PassResult {
    steps.iter().try_for_each(|(name, options)| {
        Pass::new(name, options).expect("the pass is registered").run(module, context)
    })
}
