//! Runs connected ops with their axes in another order or another grouping, so that the transposes
//! or the reshapes around them cancel.
//!
//! Each op says how it takes a [change of axes](change::AxisChange). A [region](region::Region) of
//! such ops takes one together. `transposes` and `reshapes` look for the regions that gain by it.

mod change;
mod emulation;
mod perms;
mod plan;
pub mod proposals;
mod region;
mod regroup;
mod reshapes;
mod route;
mod shuffle;
mod transposes;

use crate::dialect::{Module, OpKind};
use crate::passes::analyses::quantized_patterns::is_quantized;
use crate::passes::context::{Context, PassResult};
pub use transposes::Options;

/// `tosa-reduce-transposes`.
pub fn reduce_transposes(
    module: &mut Module,
    context: &mut Context,
    options: &Options,
) -> PassResult {
    let (rewriter, room) = context.rewriter_with_room(module, 0);
    transposes::reduce(rewriter, room, *options);
    Ok(())
}

/// For the optimizer, which merges reshapes and transposes next.
pub fn reduce_all_transposes(module: &mut Module, context: &mut Context, max_growth: usize) {
    let mut reduce = |module: &mut Module, options| {
        let (rewriter, room) = context.rewriter_with_room(module, max_growth);
        transposes::reduce(rewriter, room, options);
    };
    let options = Options { relocates: true, keeps_quantization: true, ..Options::default() };
    // Small regions come first, since all of a large one has to agree on one layout.
    reduce(module, options);
    if !is_quantized(module) && module.ops().any(|op| op.kind() == OpKind::Transpose) {
        reduce(module, Options { crosses_shuffles: true, ..options });
        reduce(module, Options { counts_on_merging: true, ..options });
    }
}

/// Also merges the chains of layout ops that are left.
pub fn reduce_reshapes(module: &mut Module, context: &mut Context, max_growth: usize) {
    let (rewriter, room) = context.rewriter_with_room(module, max_growth);
    reshapes::reduce(rewriter, room);
}
