//! The ops that slide a window over an image. TOSA 1.0 wants every step to come out even.

use super::require;
use super::sizes::{at_least, has_sizes};
use crate::diagnostic::Result;
use crate::dialect::shape::{self, Travel};
use crate::dialect::{Op, OpKind, Param, Release};

pub fn not_empty(op: Op) -> Result<()> {
    let checked = op.inputs().take(1).chain(op.results().filter(|_| op.kind() == OpKind::Reshape));
    for ty in checked.map(|value| value.ty()) {
        require!(op, !ty.has_no_elements(), "expected no size of 0, found {ty}");
    }
    Ok(())
}

/// Each move comes out even, and the result has an element for each stop.
pub fn steps_evenly(op: Op) -> Result<()> {
    let mut travels = shape::travels(op).map_err(|why| op.error(why))?;
    if op.ty().rank().is_none() {
        return Ok(());
    }
    for (dimension, travel) in (1..).zip(&mut travels) {
        // A resize may stretch a size of 1 to any other.
        travel.take_if(|_| {
            op.kind() == OpKind::Resize && op.input(0).ty().size(dimension) == Some(1)
        });
        if let Some(uneven @ Travel { distance, step }) = *travel {
            require!(
                op,
                uneven.remainder() == 0,
                "along dimension {dimension} the window must move by a multiple of {step}, found {distance}"
            );
        }
    }
    has_sizes(op, 1, travels.into_iter().map(|travel| travel.map(Travel::stops)))
}

/// Each window of a pool covers some of its input.
pub fn pool_padding(op: Op) -> Result<()> {
    let kernel = at_least(op, Param::Kernel, 1)?;
    let (Some(kernel), Some(pads)) = (kernel, op.ints(Param::Pad)) else { return Ok(()) };
    let is_covered = pads.iter().enumerate().all(|(side, &pad)| pad < kernel[side / 2]);
    require!(op, is_covered, "`pad` must be smaller than the kernel {kernel:?}, found {pads:?}");
    Ok(())
}

pub fn out_shape(op: Op) -> Result<()> {
    let found = op.ints(Param::OutShape).map_or(4, |sizes| sizes.len());
    let fits = found == 4 || found < 4 && op.release() < Release::Llvm20;
    require!(op, fits, "`out_shape` must have 4 numbers, found {found}");
    Ok(())
}

pub fn transposed_convolution(op: Op) -> Result<()> {
    let sizes = shape::spread_sizes(op).map_err(|why| op.error(why))?;
    let pads = op.ints(Param::OutPad).unwrap_or_default();
    for (&[before, after], kernel) in pads.as_chunks().0.iter().zip(shape::kernel_sizes(op)) {
        let Some(kernel) = kernel else { continue };
        let least = before.min(after);
        require!(
            op,
            least > -(kernel as i64),
            "`out_pad` must be above -{kernel}, the kernel's size, found {least}"
        );
    }
    has_sizes(op, 1, sizes)
}
