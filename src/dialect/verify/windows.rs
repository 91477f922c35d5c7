//! The ops that slide a window over an image. TOSA 1.0 wants every step to come out even.

use super::require;
use super::sizes::at_least;
use crate::diagnostic::Result;
use crate::dialect::{Op, OpKind, Param, Release};

pub fn not_empty(op: Op) -> Result<()> {
    let checked = op.inputs().take(1).chain(op.results().filter(|_| op.kind() == OpKind::Reshape));
    for ty in checked.map(|value| value.ty()) {
        require!(op, !ty.has_no_elements(), "expected no size of 0, found {ty}");
    }
    Ok(())
}

/// The size of an input along a spatial axis.
fn extent(op: Op, input: usize, axis: usize) -> Option<i128> {
    let is_filter = input == 1 && op.kind() == OpKind::DepthwiseConv2d;
    op.input(input).ty().size(axis + usize::from(!is_filter)).map(|size| size as i128)
}

fn both_sides(pads: &[i64], axis: usize) -> i128 {
    i128::from(pads[2 * axis]) + i128::from(pads[2 * axis + 1])
}

fn has_size(op: Op, axis: usize, expected: i128) -> Result<()> {
    let Some(found) = op.ty().size(axis + 1) else { return Ok(()) };
    let dimension = axis + 1;
    require!(
        op,
        found as i128 == expected,
        "dimension {dimension} of the result must be {expected}, found {found}"
    );
    Ok(())
}

/// The window moves by `travel` in all, and the result has an element for each stop.
fn steps_evenly(op: Op, axis: usize, travel: i128, step: i64) -> Result<()> {
    let (step, dimension) = (i128::from(step), axis + 1);
    require!(
        op,
        travel % step == 0,
        "along dimension {dimension} the window must move by a multiple of {step}, found {travel}"
    );
    has_size(op, axis, travel / step + 1)
}

pub fn pool(op: Op) -> Result<()> {
    let (Some(kernel), Some(strides), Some(pads)) = (
        at_least(op, Param::Kernel, 1)?,
        at_least(op, Param::Stride, 1)?,
        at_least(op, Param::Pad, 0)?,
    ) else {
        return Ok(());
    };
    let is_covered = pads.iter().enumerate().all(|(side, &pad)| pad < kernel[side / 2]);
    require!(op, is_covered, "`pad` must be smaller than the kernel {kernel:?}, found {pads:?}");
    for axis in 0..2 {
        let Some(image) = extent(op, 0, axis).filter(|_| op.ty().rank().is_some()) else {
            continue;
        };
        let travel = image + both_sides(&pads, axis) - i128::from(kernel[axis]);
        steps_evenly(op, axis, travel, strides[axis])?;
    }
    Ok(())
}

pub fn convolution(op: Op) -> Result<()> {
    let (Some(pads), Some(strides), Some(dilations)) = (
        at_least(op, Param::Pad, 0)?,
        at_least(op, Param::Stride, 1)?,
        at_least(op, Param::Dilation, 1)?,
    ) else {
        return Ok(());
    };
    for axis in (0..strides.len()).filter(|_| op.ty().rank().is_some()) {
        let (Some(image), Some(kernel)) = (extent(op, 0, axis), extent(op, 1, axis)) else {
            continue;
        };
        let reach = (kernel - 1) * i128::from(dilations[axis]) + 1;
        steps_evenly(op, axis, image + both_sides(&pads, axis) - reach, strides[axis])?;
    }
    Ok(())
}

pub fn out_shape(op: Op) -> Result<()> {
    let found = op.ints(Param::OutShape).map_or(4, |sizes| sizes.len());
    let fits = found == 4 || found < 4 && op.release() < Release::Llvm20;
    require!(op, fits, "`out_shape` must have 4 numbers, found {found}");
    Ok(())
}

pub fn transposed_convolution(op: Op) -> Result<()> {
    let (Some(pads), Some(strides)) = (op.ints(Param::OutPad), at_least(op, Param::Stride, 1)?)
    else {
        return Ok(());
    };
    for axis in 0..2 {
        let Some(kernel) = extent(op, 1, axis) else { continue };
        let least = pads[2 * axis].min(pads[2 * axis + 1]);
        require!(
            op,
            i128::from(least) > -kernel,
            "`out_pad` must be above -{kernel}, the kernel's size, found {least}"
        );
        if let Some(image) = extent(op, 0, axis) {
            let travel = (image - 1) * i128::from(strides[axis]);
            has_size(op, axis, travel + both_sides(&pads, axis) + kernel)?;
        }
    }
    Ok(())
}

pub fn resize(op: Op) -> Result<()> {
    let (Some(scale), Some(offset), Some(border)) =
        (at_least(op, Param::Scale, 1)?, op.ints(Param::Offset), op.ints(Param::Border))
    else {
        return Ok(());
    };
    for axis in (0..2).filter(|_| op.ty().rank().is_some()) {
        // A size of 1 may be stretched to any other.
        let Some(image) = extent(op, 0, axis).filter(|&size| size != 1) else { continue };
        let margin = i128::from(border[axis]) - i128::from(offset[axis]);
        steps_evenly(
            op,
            axis,
            (image - 1) * i128::from(scale[2 * axis]) + margin,
            scale[2 * axis + 1],
        )?;
    }
    Ok(())
}
