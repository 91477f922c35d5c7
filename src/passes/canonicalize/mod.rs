//! `--canonicalize`.

use super::{Context, OptionDef, OptionKind, Options, PassDef, PassResult};
use crate::dialect::{Module, Op, OpKind};
use crate::rewrite::{self, Outcome, Rewrite};

pub static PASS: PassDef = PassDef {
    name: "canonicalize",
    summary: "Simplify ops, fold splats and drop dead code",
    options: &[
        OptionDef::flag("test-convergence"),
        OptionDef::new("max-iterations", OptionKind::Integer, "10"),
        // These tune how mlir-opt walks, and are accepted so that its command lines work.
        OptionDef::new("top-down", OptionKind::Flag, "true"),
        OptionDef::new(
            "region-simplify",
            OptionKind::Choice(&["disabled", "normal", "aggressive", "true", "false"]),
            "normal",
        ),
    ],
    run,
};

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    let limit = options.number("max-iterations").unwrap_or(1000);
    let outcome =
        rewrite::iterate(module, limit, |rewriter| _ = rewriter.sweep(|op| pattern(op, context)));
    if outcome != Outcome::Converged && options.flag("test-convergence") {
        return Err(module
            .op(module.root)
            .error(format_args!("still changes after {limit} iterations"))
            .into());
    }
    Ok(())
}

pub fn pattern(op: Op, _context: &Context) -> Option<Rewrite> {
    match op.kind() {
        OpKind::Cast | OpKind::TensorCast if op.input(0).ty() == op.ty() => {
            Rewrite::with(op.input(0))
        }
        _ if op.inputs().all(|input| input.splat().is_some()) => super::fold::evaluate(op),
        _ => None,
    }
}
