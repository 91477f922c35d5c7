//! Memory for a kernel's tensors, or an error in place of an abort.

use super::{EvalError, Result};
use crate::storage::Allocation;
use crate::tensor::{ElementType, element_count};

/// The largest tensor that a kernel will make. A splat takes no room.
const MAX_BYTES: usize = super::addressable(8 << 30);
/// The memory that a kernel may take for granted, beside its large tensors.
const SPARE_BYTES: usize = 64 << 20;

/// Fails unless `shape` fits in memory at `width` bytes an element. Returns the bytes.
pub fn check_size(shape: &[usize], width: usize) -> Result<usize> {
    let bytes = element_count(shape).and_then(|count| count.checked_mul(width));
    let bytes = bytes.filter(|&bytes| bytes <= MAX_BYTES);
    let bytes = bytes.ok_or(EvalError::TooLarge("8 GiB for one tensor"))?;
    // A failed allocation would abort, so a large one is tried first. No page of it is touched.
    let is_available = || {
        let mut trial = Vec::<u8>::new();
        let is_granted = trial.try_reserve_exact(bytes + SPARE_BYTES).is_ok();
        std::hint::black_box(trial);
        is_granted
    };
    if bytes < SPARE_BYTES || is_available() {
        Ok(bytes)
    } else {
        Err(EvalError::OutOfMemory(bytes))
    }
}

pub fn allocate(ty: ElementType, shape: &[usize]) -> Result<Allocation> {
    check_size(shape, ty.width()).map(Allocation::zeroed)
}
