//! `tosa-optional-decompositions`: special convolutions in terms of simpler ops.

mod pointwise;
mod steps;
mod transposed;

use std::ops::Range;

use crate::dialect::{Family, Module, NewOp, Op, OpKind, Param, shape};
use crate::ir::{Dim, OpId};
use crate::passes::context::Context;
use crate::passes::rules::canonical;
use crate::rewrite::{
    Edit, Grade, MAX_ITERATIONS, Patch, Pattern, Planned, Policy, Rewriter, Rule,
};
use crate::tensor::Scalar;
pub use transposed::SPREAD_TRANSPOSE_CONV2D;

/// Adds its steps to the patch, and returns the last, which takes the convolution's place.
type Decomposition = fn(&mut Patch, Op, Convolution) -> Option<NewOp>;

fn decomposition(kind: OpKind) -> Option<(&'static str, Decomposition)> {
    match kind {
        OpKind::Conv2d => Some(("conv2d-as-fully-connected", pointwise::as_fully_connected)),
        OpKind::DepthwiseConv2d => Some(("depthwise-conv2d-as-mul", pointwise::as_mul)),
        OpKind::TransposeConv2d => Some(("transpose-conv2d-as-conv2d", transposed::as_conv2d)),
        _ => None,
    }
}

/// For a consumer that fails on the op itself.
pub const DECOMPOSE_INTEGERS: Pattern = Rule::exact("decompose-integers").around(MENDED, |op| {
    decompose(op).filter(|(rule, _)| rule.grade == Grade::Exact).map(|(_, patch)| patch)
});
pub const DECOMPOSE_FLOATS: Pattern =
    Rule::rounding("decompose-floats").around(MENDED, |op| decompose(op).map(|(_, patch)| patch));
const MENDED: &[OpKind] = &[OpKind::DepthwiseConv2d, OpKind::TransposeConv2d];

pub fn run(module: &mut Module, context: &mut Context) {
    let emulates = context.policy.emulates();
    if emulates && module.habits().folds_while_decomposing {
        return context.under(Policy::with_rounding, |context| decompose_and_fold(module, context));
    }
    let made = context.under(Policy::with_rounding, |context| decompose_all(module, context));
    made.into_iter().for_each(|ops| lead_with_constants(module, ops));
    if emulates {
        context.rewriter(module).run_patterns(&canonical::INCIDENTAL);
    } else {
        context.rewriter(module).tidy();
    }
}

/// `mlir-opt` also folds every op that it comes across.
fn decompose_and_fold(module: &mut Module, context: &mut Context) {
    let visit = |rewriter: &mut Rewriter, op| match decompose(rewriter.module().op(op)) {
        Some((rule, patch)) => _ = rewriter.apply(rule, patch),
        None => _ = rewriter.try_patterns(op, &canonical::INCIDENTAL),
    };
    context.rewriter(module).iterate(MAX_ITERATIONS, |rewriter| rewriter.sweep(visit));
}

/// Returns the ops that each decomposition has made.
fn decompose_all(module: &mut Module, context: &mut Context) -> Vec<Range<OpId>> {
    let mut rewriter = context.rewriter(module);
    let mut made = Vec::new();
    for op in rewriter.module().op_ids() {
        let first = rewriter.module().next_op_id();
        let op = rewriter.module().op(op);
        if has_constant_zero_points(op)
            && let Some((rule, patch)) = decompose(op)
            && rewriter.apply(rule, patch).is_ok()
        {
            made.push(first..rewriter.module().next_op_id());
        }
    }
    made
}

fn has_constant_zero_points(op: Op) -> bool {
    op.is_convolution() && op.scalar(Param::InputZp).and(op.scalar(Param::WeightZp)).is_some()
}

fn decompose(op: Op) -> Option<(Rule, Patch)> {
    let (name, steps) = decomposition(op.kind())?;
    let mut patch = Patch::new(op);
    let last = steps(&mut patch, op, Convolution::of(op)?)?;
    patch.edit(op.id, Edit::replace(last.with_result(op.ty())));
    // The sums run in another order, and over other zeros, which only floats show.
    let grade = if op.ty().is_float() { Grade::Rounding } else { Grade::Exact };
    Some((Rule { name, grade }, patch))
}

/// Moves the constants among `ops` to the front, where hoisting will keep their order.
fn lead_with_constants(module: &mut Module, ops: Range<OpId>) {
    for op in OpId::each_in(ops).rev() {
        if let (Family::Constant, Some(block)) = (module.op(op).family(), module.block_of(op)) {
            let front = module.first_op(block);
            module.place(op, block, front);
        }
    }
}

/// What every decomposition needs to know of a convolution.
struct Convolution {
    input: Planned,
    weight: Planned,
    bias: Planned,
    input_dims: [Dim; 4],
    weight_shape: [usize; 4],
    result_dims: [Dim; 4],
    stride: [usize; 2],
    /// `None` if it is not a constant.
    input_zp: Option<Scalar>,
    weight_zp: Option<Scalar>,
}

impl Convolution {
    fn of(op: Op) -> Option<Self> {
        let result_dims = shape::infer(op).ok()??;
        // The verifier does not always check the result's size.
        let is_consistent =
            op.ty().has_compatible_shape(&op.ty().with_dims(Some(result_dims.clone())));
        let conv = Self {
            input: op.input(0).into(),
            weight: op.input(1).into(),
            bias: op.input(2).into(),
            input_dims: op.input(0).ty().dims()?.try_into().ok()?,
            weight_shape: op.input(1).ty().static_shape()?[..].try_into().ok()?,
            result_dims: result_dims.try_into().ok()?,
            stride: op.sizes(Param::Stride)?.try_into().ok()?,
            input_zp: op.scalar(Param::InputZp),
            weight_zp: op.scalar(Param::WeightZp),
        };
        let is_empty = conv.weight_shape.contains(&0) || conv.input_dims.contains(&Some(0));
        (is_consistent && !is_empty).then_some(conv)
    }
}
