//! About how long a run takes, in steps. A step is the time of one element of an elementwise op.

use crate::dialect::{Op, OpKind, shape};
use crate::tensor::{ElementType, Tensor};

pub const STEPS_PER_RUN: usize = 1 << 11;
const STEPS_PER_OP: usize = 1 << 8;
/// A float of 8 bits or fewer is rounded in software.
const STEPS_PER_TINY_FLOAT: usize = 32;
/// Vector instructions sum products into `f32` and `i32`.
const PRODUCTS_PER_STEP: usize = 16;
/// What a `?` in the depth of a product counts as.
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
    match op.kind() {
        OpKind::Fft2d | OpKind::Rfft2d => result.len(),
        _ if op.is_product() => {
            let is_static = op.input(op.weight_index()).ty().static_shape().is_some();
            shape::product_depth(op).saturating_mul(if is_static { 1 } else { DYNAMIC_SIZE })
        }
        _ => 0,
    }
}
