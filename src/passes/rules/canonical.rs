//! The rules that `mlir-opt` has too. Canonicalization and folding both apply them.

use super::{arithmetic, casts, clamp, concat, constants, layout, sizes, slice, windows};
use crate::ir::OpId;
use crate::rewrite::{Patterns, Rewriter};

static CANONICAL: Patterns = Patterns::new(&[
    // Evaluation comes before any identity, so that `x * 0` cannot hide a NaN.
    constants::EVALUATE,
    arithmetic::ABS_OF_ABS,
    arithmetic::ADD_ZERO,
    arithmetic::ADD_FLOAT_ZERO,
    arithmetic::ARGMAX_OF_ONE,
    arithmetic::DIVIDE_BY_ONE,
    arithmetic::DIVIDE_ZERO,
    arithmetic::EQUAL_TO_ITSELF,
    arithmetic::MULTIPLY_BY_ZERO,
    arithmetic::MULTIPLY_BY_ONE,
    arithmetic::NEGATE_OF_NEGATE,
    arithmetic::REDUCE_ONE,
    arithmetic::SUM_ONE_FLOAT,
    arithmetic::EVALUATE_IDENTITY,
    arithmetic::SELECT_DECIDED,
    arithmetic::SELECT_OF_NOT,
    casts::CAST_TO_SAME,
    casts::TENSOR_CAST_OF_CAST,
    clamp::UNBOUNDED_CLAMP,
    clamp::CLAMP_OF_CLAMP,
    concat::CONCAT_OF_ONE,
    concat::CONCAT_OF_CONCAT,
    layout::PAD_NOTHING,
    layout::SPELL_OUT_PAD_VALUE,
    layout::RESHAPE_TO_SAME,
    layout::RESHAPE_OF_RESHAPE,
    layout::REVERSE_NOTHING,
    layout::TILE_ONCE,
    layout::TRANSPOSE_NOTHING,
    layout::TRANSPOSE_OF_TRANSPOSE,
    layout::TRANSPOSE_OF_ONES,
    slice::WHOLE_SLICE,
    slice::SLICE_OF_CONCAT,
    slice::SLICE_OF_PAD,
    sizes::SPELL_OUT_SLICE_SIZES,
    windows::FINITE_CONVOLUTION_OF_PAD,
    windows::POOL_OF_ONE,
    windows::POOL_OF_PAD,
    windows::EXACT_RESIZE_TO_SAME,
    // An op that stays gets its operands in order.
    constants::CONSTANT_TO_THE_RIGHT,
    constants::FLOAT_EXTREMUM_CONSTANT_TO_THE_RIGHT,
]);

/// These may turn a NaN or an infinity into an ordinary number.
static HIDING_SPECIAL_VALUES: Patterns = Patterns::new(&[
    arithmetic::MULTIPLY_BY_FLOAT_ZERO,
    windows::CONVOLUTION_OF_PAD,
    windows::POOL_OF_FINITE_PAD,
    windows::RESIZE_TO_SAME,
]);

/// These change integers, so fast math does not take them, although its grade is higher.
static ONLY_FOR_EMULATION: Patterns = Patterns::new(&[windows::INTEGER_RESIZE_TO_SAME]);

/// The rules that `mlir-opt` applies in passing, in every pass that runs patterns to a fixed point.
pub static INCIDENTAL: Patterns = Patterns::new(&[
    constants::EVALUATE,
    arithmetic::ABS_OF_ABS,
    arithmetic::ADD_ZERO,
    arithmetic::ADD_FLOAT_ZERO,
    arithmetic::ARGMAX_OF_ONE,
    arithmetic::DIVIDE_BY_ONE,
    arithmetic::DIVIDE_ZERO,
    arithmetic::EQUAL_TO_ITSELF,
    arithmetic::MULTIPLY_BY_ZERO,
    arithmetic::MULTIPLY_BY_ONE,
    arithmetic::NEGATE_OF_NEGATE,
    arithmetic::REDUCE_ONE,
    arithmetic::SUM_ONE_FLOAT,
    arithmetic::EVALUATE_IDENTITY,
    arithmetic::MULTIPLY_BY_FLOAT_ZERO,
    arithmetic::SELECT_DECIDED,
    casts::CAST_TO_SAME,
    concat::CONCAT_OF_CONCAT,
    layout::PAD_NOTHING,
    layout::RESHAPE_TO_SAME,
    layout::RESHAPE_OF_RESHAPE,
    layout::REVERSE_NOTHING,
    layout::TILE_ONCE,
    layout::TRANSPOSE_NOTHING,
    slice::WHOLE_SLICE,
    windows::EXACT_RESIZE_TO_SAME,
    windows::RESIZE_TO_SAME,
    windows::INTEGER_RESIZE_TO_SAME,
    constants::CONSTANT_TO_THE_RIGHT,
    constants::FLOAT_EXTREMUM_CONSTANT_TO_THE_RIGHT,
]);

/// Those of them that make a constant.
pub static MAKING_CONSTANTS: Patterns = Patterns::new(&[
    constants::EVALUATE,
    arithmetic::ARGMAX_OF_ONE,
    arithmetic::DIVIDE_ZERO,
    arithmetic::EQUAL_TO_ITSELF,
    arithmetic::MULTIPLY_BY_ZERO,
    arithmetic::EVALUATE_IDENTITY,
    arithmetic::MULTIPLY_BY_FLOAT_ZERO,
]);

/// Applies the first of the rules that matches `op`.
pub fn simplify(rewriter: &mut Rewriter, op: OpId) {
    if rewriter.try_patterns(op, &CANONICAL) || rewriter.try_patterns(op, &HIDING_SPECIAL_VALUES) {
        return;
    }
    if rewriter.policy().emulates() {
        rewriter.try_patterns(op, &ONLY_FOR_EMULATION);
    }
}

/// The same for a model on its way to a consumer, in which a NaN or an infinity must still show.
pub fn simplify_for_consumer(rewriter: &mut Rewriter, op: OpId) {
    rewriter.try_patterns(op, &CANONICAL);
}
