//! `tosa-layerwise-constant-fold`: evaluates ops on constants, without ever blowing a model up.

mod emulation;
mod explain;
mod groups;
mod neighbourhood;
mod quantization;
mod single;
mod subgraphs;

use super::context::{Context, FoldOptions, PassResult};
use super::rules::canonical;
use crate::dialect::Module;
use crate::ir::OpId;
use crate::rewrite::{MAX_ITERATIONS, Rewriter};
pub use explain::explain;
pub use single::Folder;

pub fn run(module: &mut Module, context: &mut Context, options: &FoldOptions) -> PassResult {
    context.last_fold = *options;
    let emulates = context.policy.emulates();
    let (mut rewriter, room) = context.rewriter_with_room(module, options.max_growth);
    let mut folder = Folder::new(rewriter.module(), *options, room, emulates);
    rewriter.iterate(MAX_ITERATIONS, |rewriter| iteration(rewriter, &mut folder));
    Ok(())
}

/// Identities wait for all evaluation, so that `x * 0` cannot hide a NaN that `x` folds to.
fn iteration(rewriter: &mut Rewriter, folder: &mut Folder) {
    let simplify = if folder.options.is_for_consumer {
        canonical::simplify_for_consumer
    } else {
        canonical::simplify
    };
    if folder.emulates {
        // `mlir-opt` has no groups, and leaves so many ops that nothing waits for them.
        return fold_or_simplify(rewriter, folder, simplify);
    }
    // A sweep goes top-down, so as long as every op on constants has folded, they need not wait.
    folder.has_declined = false;
    rewriter.sweep(|rewriter, op| {
        if !folder.fold(rewriter, op) && !folder.has_declined {
            simplify(rewriter, op);
        }
    });
    if !folder.has_declined {
        return;
    }
    while folder.options.folds_groups && subgraphs::fold(rewriter, folder) {
        rewriter.sweep(|rewriter, op| _ = folder.fold(rewriter, op));
    }
    fold_or_simplify(rewriter, folder, simplify);
}

fn fold_or_simplify(
    rewriter: &mut Rewriter,
    folder: &mut Folder,
    simplify: fn(&mut Rewriter, OpId),
) {
    rewriter.sweep(|rewriter, op| {
        if !folder.fold(rewriter, op) {
            simplify(rewriter, op);
        }
    });
}
