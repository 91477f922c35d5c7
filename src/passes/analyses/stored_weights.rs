//! Float weights that are stored in half the room, behind a cast to `f32`.

use crate::dialect::{Op, OpKind};
use crate::rewrite::SMALL_RESULT;
use crate::tensor::{ElementType, Tensor};

/// A smaller matrix saves little more than its cast takes.
const LEAST_IN_MATRIX: usize = 1024;

/// Whether storing `data` in half the room is worth a cast. A list of numbers for each channel is
/// not, unless it is huge: a batch norm's must fold before it can be fused.
pub fn is_large_weight(data: &Tensor) -> bool {
    let is_matrix = data.shape().iter().filter(|&&size| size > 1).count() > 1;
    let is_large = is_matrix && data.len() >= LEAST_IN_MATRIX
        || data.len() > SMALL_RESULT / ElementType::F32.width();
    is_large && data.as_splat().is_none()
}

/// Whether `op` is the cast behind such a weight.
pub fn widens_stored_weight(op: Op) -> bool {
    op.kind() == OpKind::Cast
        && op.ty().number() == Some(ElementType::F32)
        && matches!(op.input(0).ty().number(), Some(ElementType::F16 | ElementType::BF16))
        && op.input(0).constant().is_some_and(|data| is_large_weight(&data))
}
