//! About how long a run takes, in steps. A step is the time of one element of an elementwise op.

use crate::dialect::{Op, OpKind};
use crate::tensor::{ElementType, Tensor};

pub const STEPS_PER_RUN: usize = 1 << 11;
const STEPS_PER_OP: usize = 1 << 8;
/// A float of 8 bits or fewer is rounded in software.
const STEPS_PER_TINY_FLOAT: usize = 32;
/// Vector instructions sum products into `f32` and `i32`.
const PRODUCTS_PER_STEP: usize = 16;
/// What a `?` in the shape of a weight counts as.
const DYNAMIC_SIZE: usize = 32;

/// What it has taken `op` to compute `result`. Without an op, that is an argument.
pub fn steps(op: Option<Op>, result: &Tensor) -> usize {
    let ty = result.element_type();
    let mut each = op.map_or(0, |op| products_per_element(op, result));
    if matches!(ty, ElementType::F32 | ElementType::I32) {
        each /= PRODUCTS_PER_STEP;
    }
    let is_tiny = ty.is_float() && ty.bits() <= 8 || matches!(ty, ElementType::BlockScaled(_));
    each = each.saturating_add(if is_tiny { STEPS_PER_TINY_FLOAT } else { 1 });
    result.len().saturating_mul(each).saturating_add(STEPS_PER_OP)
}

fn products_per_element(op: Op, result: &Tensor) -> usize {
    use OpKind::*;
    let factors = match op.kind() {
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | FullyConnected | MatMul | MatMulT
        | Conv2dBlockScaled | MatMulTBlockScaled => op.input(op.weight_index()),
        Fft2d | Rfft2d => return result.len(),
        _ => return 0,
    };
    let sizes = factors.ty().dims().unwrap_or_default().iter();
    let weights = sizes.map(|size| size.unwrap_or(DYNAMIC_SIZE)).fold(1, usize::saturating_mul);
    weights / result.shape().last().map_or(1, |&columns| columns.max(1))
}
