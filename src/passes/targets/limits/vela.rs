//! Vela's limits on every Ethos-U.

use super::{Limit, Limits, always};
use crate::dialect::Op;
use crate::dialect::OpKind::*;
use crate::passes::legalize::decompose::SPREAD_TRANSPOSE_CONV2D;
use crate::passes::rules::expansions::{regions, windows};
use crate::passes::rules::npu_reach::LONGEST_AXIS;

pub static ON_ANY_NPU: Limits = Limits {
    program: "Vela",
    rows: &[
        Limit { ops: &[Custom], is_hit_by: always, complaint: "has no custom ops", mends: &[] },
        Limit {
            ops: &[Conv3d, TransposeConv2d],
            is_hit_by: has_computed_weights,
            complaint: "needs constants as the weights and the bias of this op",
            mends: &[windows::CONV3D_AS_CONV2D, SPREAD_TRANSPOSE_CONV2D],
        },
        Limit {
            ops: &[Conv2d],
            is_hit_by: |op| op.input(0).ty().size(3) > Some(LONGEST_AXIS),
            complaint: "convolves at most 65536 channels",
            mends: &[windows::CHANNELS_AS_COLUMNS],
        },
        // The writer copies an argument that is returned, and validation does not see that op.
        Limit {
            ops: &[Return],
            is_hit_by: |op| op.operands().any(|value| value.ty().is_float()),
            complaint: "has no floats",
            mends: &[],
        },
        Limit {
            ops: &[Yield],
            is_hit_by: regions::yields_an_argument,
            complaint: "needs an op between an argument and a result of a region",
            mends: &[regions::COPY_YIELDED_ARGUMENTS],
        },
    ],
};

pub(super) fn has_computed_weights(op: Op) -> bool {
    ![op.weight_index(), op.bias_index()].into_iter().all(|index| op.input(index).is_constant())
}
