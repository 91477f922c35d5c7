//! What Arm's validator and reference model fail on.

use super::{Limit, Limits, always};
use crate::dialect::OpKind::*;
use crate::dialect::Param;
use crate::passes::rules::{control, element_types, powers};
use crate::tensor::ElementType;

pub static LIMITS: Limits = Limits {
    program: "Arm's tool",
    rows: &[
        Limit {
            ops: &[Variable],
            is_hit_by: |op| op.attr(Param::InitialValue).is_none(),
            complaint: "aborts on a variable without an initial value",
            mends: &[control::START_FROM_ZERO],
        },
        Limit {
            ops: &[Concat],
            is_hit_by: |op| op.ty().number() == Some(ElementType::I16),
            complaint: "has this op for i16 only in the draft, although TOSA 1.0 has it",
            mends: &[element_types::CONCAT_IN_I32],
        },
    ],
};

/// Whether these stop it depends on how it is run.
pub static RISKS: Limits = Limits {
    program: "the reference model",
    rows: &[
        Limit {
            ops: &[Custom],
            is_hit_by: always,
            complaint: "runs a custom op only if it is given a library for it",
            mends: &[],
        },
        Limit {
            ops: &[Pow],
            is_hit_by: |op| powers::whole_exponent_of_negative_base(op).is_some(),
            complaint: "stops at a negative base",
            mends: &[powers::EVEN_POWER_OF_MAGNITUDE, powers::ODD_POWER_OF_MAGNITUDE],
        },
    ],
};
