//! Vela's limits on every Ethos-U.

use super::{Limit, Limits, always};
use crate::dialect::Op;
use crate::dialect::OpKind::*;
use crate::passes::legalize::decompose::SPREAD_TRANSPOSE_CONV2D;
use crate::passes::rules::expansions::windows::CONV3D_AS_CONV2D;

pub static ON_ANY_NPU: Limits = Limits {
    program: "Vela",
    rows: &[
        Limit { ops: &[Custom], is_hit_by: always, complaint: "has no custom ops", mends: &[] },
        Limit {
            ops: &[Conv3d, TransposeConv2d],
            is_hit_by: has_computed_weights,
            complaint: "needs constants as the weights and the bias of this op",
            mends: &[CONV3D_AS_CONV2D, SPREAD_TRANSPOSE_CONV2D],
        },
    ],
};

pub(super) fn has_computed_weights(op: Op) -> bool {
    ![op.weight_index(), op.bias_index()].into_iter().all(|index| op.input(index).is_constant())
}
