//! `tosa-optimize`: the passes that preserve values, until none of them finds anything.

use super::context::{Context, FoldOptions, PassResult};
use super::fold;
use super::legalize::infer_shapes;
use super::rules::layers::taps;
use super::rules::{
    self, attention, broadcasts, casts, clamp, concat, constants, draft_ops, powers, rescales,
    slice, windows,
};
use super::simplify::{affine, cse, layout, symbol_dce};
use crate::diagnostic::counted;
use crate::dialect::{Module, OpKind};
use crate::ir::OpId;
use crate::rewrite::{MAX_ITERATIONS, Patterns, Policy};

#[derive(Default)]
pub struct Options {
    /// Whether it asks for the rules that round.
    pub reassociates: bool,
    /// As for folding.
    pub max_growth: usize,
}

/// The local rules that it has beyond the canonical ones, which keep to what tests written for
/// `mlir-opt` expect.
static PEEPHOLES: Patterns = Patterns::new(&[
    attention::MATMUL_OF_TILE,
    casts::CAST_OF_CAST,
    clamp::EXTREMA_AS_CLAMP,
    clamp::SWAPPED_EXTREMA_AS_CLAMP,
    concat::CONCAT_OF_SLICES,
    constants::DIM_OF_STATIC_SIZE,
    draft_ops::FIXED_POOL_WINDOW,
    draft_ops::ONE_ROW_AS_GATHER,
    taps::DROP_DEAD_TAPS,
    rules::layout::DROP_IDENTITY,
    rules::layout::REVERSE_OF_REVERSE,
    powers::POWER_AS_ONE_OP,
    powers::POWER_AS_RSQRT,
    powers::RECIPROCAL_OF_ROOT,
    rescales::RESCALE_NOTHING,
    slice::SLICE_ACROSS_CONCAT,
    slice::WHOLE_DYNAMIC_SLICE,
    slice::SLICE_OF_SLICE,
    windows::INTEGER_AVERAGE_OF_ONE,
    windows::AVERAGE_OF_ONE,
    windows::MAXIMUM_OF_ONE,
    broadcasts::BROADCAST_TILE,
]);

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let request = if options.reassociates { Policy::with_rounding } else { std::convert::identity };
    context.under(request, |context| {
        context
            .for_consumers(module, |module, context| optimize(module, context, options.max_growth))
    })
}

fn optimize(module: &mut Module, context: &mut Context, max_growth: usize) -> PassResult {
    symbol_dce::run(module);
    infer_shapes::run(module, context, &infer_shapes::Options::default())?;
    merge_and_fold(module, context, max_growth)?;
    for _ in 0..MAX_ITERATIONS {
        // Folding makes permutations and paddings known, and a batch norm's operands constant.
        infer_shapes::run(module, context, &infer_shapes::Options::default())?;
        let before = outline(module);
        context.rewriter(module).run_patterns(&PEEPHOLES);
        affine::fuse(module, context, max_growth);
        layout::reduce_all_transposes(module, context, max_growth);
        merge_and_fold(module, context, max_growth)?;
        layout::reduce_reshapes(module, context, max_growth);
        affine::absorb(module, context, max_growth);
        merge_and_fold(module, context, max_growth)?;
        if outline(module) == before {
            return Ok(());
        }
    }
    context.journal.hit_limit(module.op(module.root), counted(MAX_ITERATIONS, "round"));
    Ok(())
}

/// Merging comes first, since a weight with two equal users would otherwise count as shared.
fn merge_and_fold(module: &mut Module, context: &mut Context, max_growth: usize) -> PassResult {
    cse::run(module, context, &cse::Options { keeps_quantization: true })?;
    let folding = FoldOptions { max_growth, is_for_consumer: true, ..FoldOptions::default() };
    fold::run(module, context, &folding)
}

/// Ids are never reused, so the same list means that no op came, went or folded. A `tensor.cast`
/// does not count, since each round of shape inference may split one that folding merges again.
fn outline(module: &Module) -> Vec<(OpId, OpKind)> {
    module.ops().filter(|op| op.kind() != OpKind::TensorCast).map(|op| (op.id, op.kind())).collect()
}
