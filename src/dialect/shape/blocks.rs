//! What block-scaled data asks of shapes: its last axis holds whole blocks, which stay together.

use crate::dialect::{Op, OpKind, Param};
use crate::ir::Dim;
use crate::tensor::BLOCK_SIZE;

/// The shape of the scales of block-scaled data.
pub fn scales_for(mut data: Vec<Dim>) -> Vec<Dim> {
    if let Some(Some(last)) = data.last_mut() {
        *last /= BLOCK_SIZE;
    }
    data
}

/// Fails if an op on block-scaled data would put values of several blocks into one.
pub fn keeps_blocks(op: Op) -> Result<(), String> {
    let last = |param| op.ints(param)?.pop();
    match op.kind() {
        OpKind::Slice
            if let Some(start) = last(Param::Start)
                && start % BLOCK_SIZE as i64 != 0 =>
        {
            Err(format!(
                "along the last axis it must start at a block of {BLOCK_SIZE}, found {start}"
            ))
        }
        OpKind::Transpose
            if let Some(perms) = op.ints(Param::Perms)
                && perms.last() != perms.iter().max() =>
        {
            Err(format!("the axis of the blocks must stay the last, found the order {perms:?}"))
        }
        OpKind::Resize if op.is_bilinear() => Err("it cannot blend block-scaled data".into()),
        OpKind::Pad | OpKind::Select => Err("it cannot keep the blocks of its data whole".into()),
        _ => Ok(()),
    }
}
