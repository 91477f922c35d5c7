//! TOSA's own rules: the mends for an op that validation rejects, and what the specification
//! forbids although no validator looks for it.

use super::{Limit, Limits};
use crate::dialect::OpKind::*;
use crate::dialect::{Op, Value};
use crate::passes::rules::accumulators::{self, CONVOLUTIONS};
use crate::passes::rules::{
    casts, clamp, concat, element_types, layout, ranks, signs, sizes, strides,
};
use crate::rewrite::Pattern;
use crate::tensor::ElementType;

/// Each matches only what it mends, and an op takes the first that does.
pub static MENDS: &[Pattern] = &[
    concat::CONCAT_IN_GROUPS,
    layout::RESHAPE_OF_RESHAPE,
    ranks::JOIN_AXES,
    sizes::SPELL_OUT_SIZES,
    signs::UNSIGNED_RESCALE_IN_STEPS,
    strides::RESIZE_OF_PICKED_PIXELS,
    strides::EXACT_BORDER,
    accumulators::NARROW_AFTER_PRODUCT,
    accumulators::WIDEN_MIXED_FLOATS,
    element_types::ARGMAX_OF_MAXIMA,
    // The optimizer and a consumer's mends may leave these.
    casts::CAST_TO_SAME_ELEMENTS,
    casts::CAST_IN_TWO_STEPS,
    clamp::CLAMP_AS_EXTREMA,
    element_types::LOGICAL_OP_ON_BOOLS,
    element_types::COMPUTE_IN_I32,
];

/// For a program that is held to the letter.
pub static UNCHECKED: Limits = Limits {
    program: "TOSA",
    rows: &[
        Limit {
            ops: CONVOLUTIONS,
            is_hit_by: |op| holds_minus_eight(op.input(1)),
            complaint: "has no i4 below -7",
            mends: &[accumulators::I4_WEIGHTS_AS_I8],
        },
        Limit {
            ops: &[Const],
            is_hit_by: |op: Op| holds_minus_eight(op.result()),
            complaint: "has no i4 below -7",
            mends: &[],
        },
    ],
};

fn holds_minus_eight(value: Value) -> bool {
    value.ty().number() == Some(ElementType::Signless(4))
        && value.constant().is_some_and(|it| it.stored_scalars().any(|it| it.as_int() == Some(-8)))
}
