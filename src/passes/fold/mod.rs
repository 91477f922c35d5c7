//! `--tosa-layerwise-constant-fold`: evaluates ops on constants, without ever blowing a model up.

mod explain;
mod single;
mod subgraphs;

use super::simplify::canonicalize;
use super::{Context, OptionDef, OptionKind, Options, PassDef, PassResult};
use crate::dialect::Module;
use crate::rewrite;
pub use explain::explain;
use single::Folder;

pub static PASS: PassDef = PassDef {
    name: "tosa-layerwise-constant-fold",
    summary: "Evaluate ops whose operands are constant",
    options: &[
        OptionDef::new("max-growth", OptionKind::Text(check_bytes), "0"),
        OptionDef::new("subgraphs", OptionKind::Flag, "true"),
        OptionDef::flag("aggressive-reduce-constant"),
    ],
    run,
};

fn check_bytes(text: &str) -> Result<(), String> {
    text.parse::<usize>().map(drop).map_err(|_| "a number of bytes".into())
}

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    let mut folder = Folder::new(options);
    let outcome = rewrite::iterate(module, rewrite::MAX_ITERATIONS, |rewriter| {
        // Identities wait for all evaluation, so that `x * 0` cannot hide a NaN that `x` folds to.
        // A sweep goes top-down, so until it has declined an op they need not wait any longer.
        folder.has_declined = false;
        rewriter.sweep(|op| {
            folder
                .fold(op)
                .or_else(|| (!folder.has_declined).then(|| canonicalize::pattern(op, context))?)
        });
        if folder.has_declined {
            while options.flag("subgraphs") && subgraphs::fold(rewriter, &mut folder) {
                rewriter.sweep(|op| folder.fold(op));
            }
            rewriter.sweep(|op| folder.fold(op).or_else(|| canonicalize::pattern(op, context)));
        }
    });
    context.record_outcome(module, outcome);
    Ok(())
}
