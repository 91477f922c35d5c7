//! `--tosa-layerwise-constant-fold`: evaluates ops on constants, without ever blowing a model up.

mod explain;
mod groups;
mod neighbourhood;
mod quantization;
mod single;
mod subgraphs;

use super::common::FoldSettings;
use super::simplify::canonicalize;
use super::{Context, OptionDef, OptionKind, Options, PassDef, PassResult};
use crate::dialect::Module;
use crate::rewrite::{MAX_ITERATIONS, Rewriter, Stop};
pub use explain::explain;
use single::Folder;

pub const MAX_GROWTH: OptionDef = OptionDef::new("max-growth", OptionKind::Text(check_bytes), "0");

pub static PASS: PassDef = PassDef {
    name: "tosa-layerwise-constant-fold",
    summary: "Evaluate ops whose operands are constant",
    options: &[
        MAX_GROWTH,
        OptionDef::new("subgraphs", OptionKind::Flag, "true"),
        OptionDef::flag("aggressive-reduce-constant"),
    ],
    run,
};

fn check_bytes(text: &str) -> Result<(), String> {
    text.parse::<usize>().map(drop).map_err(|_| "a number of bytes".into())
}

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    context.fold.settings = FoldSettings {
        max_growth: options.parsed(MAX_GROWTH.name).unwrap_or_default(),
        folds_groups: options.flag("subgraphs"),
        reduces_shared: options.flag("aggressive-reduce-constant"),
        keeps_quantization: context.policy.keeps_quantization,
    };
    let mut folder = Folder::new(module, &mut context.fold);
    let stop = Rewriter::new(module, &context.policy, &mut context.journal)
        .iterate(MAX_ITERATIONS, |rewriter| iteration(rewriter, &mut folder));
    context.canonical_at = (stop == Stop::Converged).then(|| module.revision());
    Ok(())
}

/// Identities wait for all evaluation, so that `x * 0` cannot hide a NaN that `x` folds to.
fn iteration(rewriter: &mut Rewriter, folder: &mut Folder) {
    // A sweep goes top-down, so as long as every op on constants has folded, they need not wait.
    folder.has_declined = false;
    rewriter.sweep(|rewriter, op| {
        if !folder.fold(rewriter, op) && !folder.has_declined {
            canonicalize::simplify(rewriter, op);
        }
    });
    if !folder.has_declined {
        return;
    }
    while folder.settings.folds_groups && subgraphs::fold(rewriter, folder) {
        rewriter.sweep(|rewriter, op| _ = folder.fold(rewriter, op));
    }
    rewriter.sweep(|rewriter, op| {
        if !folder.fold(rewriter, op) {
            canonicalize::simplify(rewriter, op);
        }
    });
}
