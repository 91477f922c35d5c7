//! What IREE refuses or computes wrongly on a CPU, and what it takes although TOSA does not.

use super::{Limit, Limits, always};
use crate::dialect::OpKind::*;
use crate::dialect::{Family, Op, Param, Value};
use crate::ir::Type;
use crate::passes::analyses::Ranges;
use crate::passes::legalize::decompose::{DECOMPOSE_FLOATS, DECOMPOSE_INTEGERS};
use crate::passes::rules::accumulators::{self, CONVOLUTIONS};
use crate::passes::rules::expansions::resize::BILINEAR_AS_SLICES;
use crate::passes::rules::{
    casts, constants, control, element_types, guards, infinities, layout, powers, signs, strides,
};
use crate::tensor::{ElementType, FloatFormat};

/// It lowers these before it validates.
pub fn also_takes(op: Op) -> bool {
    let is_i32 = |value: Value| value.ty().number() == Some(ElementType::I32);
    match op.kind() {
        Variable | VariableRead | VariableWrite => {
            let mut types = op.operands().chain(op.results()).map(|value| value.ty().clone());
            let ty = op.variable_type().or_else(|| types.next());
            matches!(ty.and_then(|ty| ty.number()), Some(ElementType::Signless(1 | 16 | 32)))
        }
        Conv2d | Conv3d | DepthwiseConv2d | MatMul | MaxPool2d | TransposeConv2d => {
            op.inputs().chain(op.results()).all(is_i32)
        }
        Scatter => op.ty().number() == Some(ElementType::I64),
        _ => false,
    }
}

pub static TYPES: Limits = Limits {
    program: "IREE",
    rows: &[
        Limit { ops: &[Custom], is_hit_by: always, complaint: "has no custom ops", mends: &[] },
        Limit {
            ops: &[],
            is_hit_by: uses_block_scales,
            complaint: "has no block-scaled data",
            mends: &[],
        },
        Limit {
            ops: &[Const],
            is_hit_by: |op| op.ty().number() == Some(ElementType::I1) && is_known_resource(op),
            complaint: "crashes on a resource of i1",
            mends: &[constants::INLINE_RESOURCE],
        },
        Limit {
            ops: &[Const],
            is_hit_by: holds_e4m3_nan,
            complaint: "reads a constant NaN of f8E4M3FN as a number",
            mends: &[],
        },
        Limit {
            ops: &[Cast],
            is_hit_by: |op| types(op).any(is_fp8) && types(op).any(is_f16),
            complaint: "cannot cast between f16 and floats of 8 bits",
            mends: &[casts::CAST_THROUGH_F32],
        },
        Limit {
            ops: &[Cast],
            is_hit_by: |op| {
                let first = op.input(0).producer(Cast);
                is_f16(op.ty()) && first.is_some_and(|it| is_fp8(it.input(0).ty()))
            },
            complaint: "merges two casts into one from 8 bits to f16, which it cannot compile",
            mends: &[guards::KEEP_CASTS_APART],
        },
        Limit {
            ops: &[AvgPool2d, Conv2d, Conv3d, DepthwiseConv2d, MatMul, MaxPool2d, TransposeConv2d],
            is_hit_by: |op| types(op).any(is_fp8),
            complaint: "has no products or pools on floats of 8 bits",
            mends: &[element_types::MAXIMUM_IN_F32, element_types::WIDEN_FLOATS],
        },
        // TOSA lacks the ops of the second search for these floats.
        Limit {
            ops: &[ArgMax],
            is_hit_by: |op| types(op).any(is_fp8) && infinities::finite_start_shows(op),
            complaint: "takes an infinite maximum for a finite one",
            mends: &[element_types::MAXIMUM_IN_F32],
        },
        Limit {
            ops: CONVOLUTIONS,
            is_hit_by: accumulators::has_i4_weights,
            complaint: "has no weights of i4",
            mends: &[accumulators::I4_WEIGHTS_AS_I8],
        },
        Limit {
            ops: CONVOLUTIONS,
            is_hit_by: |op| is_i48(op.ty()) && Ranges::near(op.input(2)).low < 0.0,
            complaint: "drops the sign of a bias of i48",
            mends: &[accumulators::SUM_IN_I32],
        },
        Limit {
            ops: CONVOLUTIONS,
            is_hit_by: |op| is_i48(op.ty()) && op.int(Param::WeightZp) != Some(0),
            complaint: "cannot take a zero point off the weights for sums of i48",
            mends: &[accumulators::SUM_IN_I32],
        },
        Limit {
            ops: &[Resize],
            is_hit_by: |op| is_i48(op.ty()) && resizes_one_pixel(op),
            complaint: "cannot resize one pixel into i48",
            mends: &[BILINEAR_AS_SLICES],
        },
        Limit {
            ops: &[Rescale],
            is_hit_by: signs::lacks_narrow_signed_side,
            complaint: "needs a signed side of at most 16 bits opposite an unsigned one",
            mends: &[signs::UNSIGNED_RESCALE_IN_STEPS],
        },
        Limit {
            ops: &[DepthwiseConv2d, TransposeConv2d],
            is_hit_by: |op| is_i48(op.ty()) && is_decomposed(op),
            complaint: "turns this op into others, which it does not have for i48",
            mends: &[accumulators::SUM_IN_I32],
        },
    ],
};

pub static SHAPES: Limits = Limits {
    program: "IREE",
    rows: &[
        Limit {
            ops: &[],
            is_hit_by: |op| op.def().is_tosa() && types(op).any(is_unranked),
            complaint: "needs every rank to be known",
            mends: &[],
        },
        Limit {
            ops: &[],
            is_hit_by: |op| op.family() == Family::Shape,
            complaint: "cannot compute with shapes",
            mends: &[],
        },
        Limit {
            ops: &[CondIf, Yield],
            is_hit_by: |op| control::condition(op).is_some_and(|it| it.ty().rank() > Some(0)),
            complaint: "needs a condition of rank 0",
            mends: &[control::SCALAR_CONDITION],
        },
        Limit {
            ops: &[Identity],
            is_hit_by: layout::asserts_a_size,
            complaint: "cannot turn a dynamic size into a static one",
            mends: &[layout::IDENTITY_AS_SLICE],
        },
        Limit {
            ops: &[Tile],
            is_hit_by: |op| dynamic_sizes(op.input(0), 0) > 1,
            complaint: "cannot tile a tensor with several dynamic sizes",
            mends: &[layout::TILE_AS_CONCATS],
        },
        Limit {
            ops: &[ApplyScale],
            is_hit_by: |op| op.rounds_twice() && dynamic_sizes(op.input(0), 0) > 0,
            complaint: "needs static sizes to round twice",
            mends: &[],
        },
        Limit {
            ops: &[Scatter],
            is_hit_by: |op| {
                let has_one_loop = (0..2).any(|axis| op.input(1).ty().size(axis) == Some(1));
                dynamic_sizes(op.input(0), 0) > 0 && !has_one_loop
            },
            complaint: "cannot scatter several rows of several batches into a dynamic size",
            mends: &[],
        },
        Limit {
            ops: &[AvgPool2d, Resize],
            is_hit_by: |op| dynamic_sizes(op.input(0), 1) > 0 && !resizes_one_pixel(op),
            complaint: "needs all its sizes but the batch to be static",
            mends: &[],
        },
        Limit {
            ops: &[Resize],
            is_hit_by: strides::skips_too_far,
            complaint: "cannot step over 16 pixels or more",
            mends: &[strides::RESIZE_OF_PICKED_PIXELS],
        },
        Limit {
            ops: CONVOLUTIONS,
            is_hit_by: |op| op.inputs().skip(1).any(|input| dynamic_sizes(input, 0) > 0),
            complaint: "needs a weight and a bias of static sizes",
            mends: &[],
        },
        Limit {
            ops: &[DepthwiseConv2d, TransposeConv2d],
            is_hit_by: fails_to_decompose,
            complaint: "cannot turn this op into others with these dynamic sizes",
            mends: &[DECOMPOSE_INTEGERS, DECOMPOSE_FLOATS],
        },
    ],
};

pub static VALUES: Limits = Limits {
    program: "IREE",
    rows: &[
        Limit {
            ops: infinities::SEARCHES,
            is_hit_by: infinities::finite_start_shows,
            complaint: "takes an infinite extremum for a finite one",
            mends: &[infinities::SEARCH_FOR_INFINITY],
        },
        Limit {
            ops: &[Pow],
            is_hit_by: raises_negative_base,
            complaint: "gives NaN for this power of a negative base",
            mends: &[
                powers::POWER_AS_PRODUCT,
                powers::EVEN_POWER_OF_MAGNITUDE,
                powers::ODD_POWER_OF_MAGNITUDE,
            ],
        },
        Limit {
            ops: &[Cast],
            is_hit_by: |op| is_fp8(op.ty()) && !guards::is_rounded_up(op),
            complaint: "gives zero for what rounds up to the smallest normal float of 8 bits",
            mends: &[casts::CAST_THROUGH_F32, guards::ROUND_UP_TO_NORMAL],
        },
        Limit {
            ops: &[IntDiv],
            is_hit_by: |op| {
                op.ty().number() == Some(ElementType::I64) && dynamic_sizes(op.input(1), 0) > 0
            },
            complaint: "crashes for some of the sizes that this divisor may have",
            mends: &[],
        },
        Limit {
            ops: &[CondIf, WhileLoop],
            is_hit_by: |op| {
                control::inner_ops(op).any(|it| matches!(it.kind(), VariableRead | VariableWrite))
            },
            complaint: "loses track of a variable inside a branch or a loop",
            mends: &[control::HOIST_VARIABLE_READS],
        },
    ],
};

fn types(op: Op<'_>) -> impl Iterator<Item = &Type> {
    op.operands().chain(op.results()).map(Value::ty)
}

fn is_fp8(ty: &Type) -> bool {
    ty.number().is_some_and(|element| element.is_float() && element.bits() == 8)
}

fn is_f16(ty: &Type) -> bool {
    ty.number() == Some(ElementType::F16)
}

fn is_i48(ty: &Type) -> bool {
    ty.number() == Some(ElementType::I48)
}

fn is_unranked(ty: &Type) -> bool {
    ty.is_tensor() && ty.rank().is_none()
}

fn uses_block_scales(op: Op) -> bool {
    op.attr(Param::BlockSize).is_some() || types(op).any(|ty| ty.block_scaled().is_some())
}

fn is_known_resource(op: Op) -> bool {
    op.result().resource().is_some() && op.result().constant().is_some()
}

fn holds_e4m3_nan(op: Op) -> bool {
    let is_e4m3 = op.ty().number() == Some(ElementType::Float(FloatFormat::F8E4M3FN));
    let data = op.result().constant().filter(|_| is_e4m3);
    data.is_some_and(|data| data.stored_scalars().any(|number| number.to_float().is_nan()))
}

/// How many there are from the axis `first` on.
fn dynamic_sizes(value: Value, first: usize) -> usize {
    value.ty().dims().unwrap_or_default().iter().skip(first).filter(|dim| dim.is_none()).count()
}

fn resizes_one_pixel(op: Op) -> bool {
    op.kind() == Resize && matches!(op.input(0).ty().dims(), Some([_, Some(1), Some(1), _]))
}

/// Whether IREE itself turns it into a product, or into a convolution and reshapes.
fn is_decomposed(op: Op) -> bool {
    let is_strided = op.int(Param::Stride) != Some(1);
    match op.kind() {
        DepthwiseConv2d => {
            !is_strided && matches!(op.input(1).ty().dims(), Some([Some(1), Some(1), ..]))
        }
        _ => is_strided,
    }
}

fn fails_to_decompose(op: Op) -> bool {
    let has_dynamic_batch = op.input(0).ty().size(0).is_none();
    let has_dynamic_image = dynamic_sizes(op.input(0), 1) > 0;
    match op.kind() {
        // It leaves one with a dynamic image as it is.
        DepthwiseConv2d => is_decomposed(op) && has_dynamic_batch && !has_dynamic_image,
        _ => has_dynamic_image || is_decomposed(op) && has_dynamic_batch,
    }
}

/// It multiplies out the exponents from -2 to 3, and takes a logarithm for the others.
fn raises_negative_base(op: Op) -> bool {
    powers::whole_exponent_of_negative_base(op).is_some_and(|it| !(-2.0..=3.0).contains(&it))
}
