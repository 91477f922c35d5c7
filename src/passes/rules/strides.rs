//! Windows and resizes whose steps TOSA 1.0 does not allow: those that leave a remainder, and
//! those that are too long.

use super::build::{concat_along, slice_along};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, shape, sizes};
use crate::ir::Type;
use crate::rewrite::{Edit, Patch, Pattern, Planned, Rule};

/// What does the same as a convolution, a pool or a resize whose last step stops short of the far
/// edge, without that remainder.
pub fn trimmed(op: Op) -> Option<NewOp> {
    let trim = match op.kind() {
        AvgPool2d | Conv2d | Conv3d | DepthwiseConv2d | MaxPool2d => with_exact_strides,
        Resize => with_exact_border,
        _ => return None,
    };
    has_remainder(op).then(|| trim(op, NewOp::like(op)))
}

fn has_remainder(op: Op) -> bool {
    let mut travels = shape::travels(op).unwrap_or_default().into_iter().flatten();
    travels.any(|travel| travel.distance >= 0 && travel.remainder() != 0)
}

/// Takes off the far edges that no window reaches: first the padding, and then the input itself.
pub fn with_exact_strides(op: Op, mut new: NewOp) -> NewOp {
    let input = op.input(0);
    let (Some(dims), Some(mut pads)) = (input.ty().dims(), op.ints(Param::Pad)) else { return new };
    let mut kept = dims.to_vec();
    for (axis, travel) in shape::travels(op).unwrap_or_default().into_iter().enumerate() {
        let Some(travel) = travel.filter(|travel| travel.distance >= 0) else { continue };
        let excess = travel.remainder() as i64;
        let of_padding = excess.min(pads[2 * axis + 1]);
        let size = dims[axis + 1].and_then(|size| size.checked_sub((excess - of_padding) as usize));
        if size.is_some() {
            pads[2 * axis + 1] -= of_padding;
            kept[axis + 1] = size;
        }
    }
    if kept != dims {
        let slice = NewOp::new(Slice, [input], &input.ty().with_dims(Some(kept.clone())));
        let start = vec![0i64; kept.len()];
        new = new.with_input(0, slice.with(Param::Start, start).with(Param::Size, sizes(&kept)));
    }
    new.with(Param::Pad, pads)
}

/// Shrinks the border to where the last sample lies.
pub fn with_exact_border(op: Op, new: NewOp) -> NewOp {
    let mut borders = op.ints(Param::Border).unwrap_or_default();
    for (border, travel) in borders.iter_mut().zip(shape::travels(op).unwrap_or_default()) {
        *border = border.saturating_sub(travel.map_or(0, |travel| travel.remainder() as i64));
    }
    new.with(Param::Border, borders)
}

/// The verifier of LLVM 24 lets a resize have a remainder.
pub const EXACT_BORDER: Pattern =
    Rule::exact("exact-border").on(&[Resize], |op| trimmed(op).map(Edit::replace));

/// A resize may step over fewer pixels than this, and its offset and border are as short.
const MAX_SKIP: i64 = 16;

pub fn skips_too_far(op: Op) -> bool {
    far_axes(op).is_some_and(|axes| !axes.is_empty())
}

/// Which of the height and the width a resize steps too far along.
fn far_axes(op: Op) -> Option<Vec<usize>> {
    let scale = op.ints(Param::Scale)?;
    let offsets = op.ints(Param::Offset)?;
    let borders = op.ints(Param::Border)?;
    let is_too_far = |&axis: &usize| {
        let reach = scale[2 * axis].saturating_mul(MAX_SKIP);
        scale[2 * axis + 1] >= reach
            || offsets[axis] >= reach
            || borders[axis] < reach.saturating_neg()
    };
    Some((0..2).filter(is_too_far).collect())
}

/// A resize gets only the rows and columns that it reads, and so takes shorter steps. Each pixel
/// of the result has the same neighbours as before, with the same weights.
pub const RESIZE_OF_PICKED_PIXELS: Pattern =
    Rule::exact("resize-of-picked-pixels").around(&[Resize], resize_of_picked_pixels);

fn resize_of_picked_pixels(op: Op) -> Option<Patch> {
    let mut scale = op.ints(Param::Scale)?;
    let mut offsets = op.ints(Param::Offset)?;
    let mut borders = op.ints(Param::Border)?;
    let axes = far_axes(op)?;
    if axes.is_empty() {
        return None;
    }
    let mut patch = Patch::new(op);
    let mut image = Planned::from(op.input(0));
    for axis in axes {
        let old = Sampling::of(op, axis)?;
        let new = old.shortened();
        image = picked(&mut patch, &image, axis + 1, &old.sources_of(&new))?;
        scale[2 * axis + 1] = new.step;
        offsets[axis] = new.offset;
        borders[axis] = new.position(new.count - 1) - (new.size - 1) * new.pixel;
    }
    let resize = NewOp::like(op).with_input(0, image).with(Param::Scale, scale);
    let resize = resize.with(Param::Offset, offsets).with(Param::Border, borders);
    Some(patch.finish(Edit::replace(resize)))
}

/// Where a resize reads along one axis. Positions count in fractions of a pixel.
#[derive(Clone, Copy)]
struct Sampling {
    /// The distance between two pixels of the input.
    pixel: i64,
    step: i64,
    offset: i64,
    /// How many pixels the input has, and how many the result.
    size: i64,
    count: i64,
}

impl Sampling {
    fn of(op: Op, axis: usize) -> Option<Self> {
        /// No resize of TOSA has a longer axis.
        const MAX_SIZE: usize = 16383;
        let size = |ty: &Type| ty.size(axis + 1).filter(|size| (1..=MAX_SIZE).contains(size));
        let number = |param, index: usize| i32::try_from(op.ints(param)?[index]).ok();
        let positive = |index| number(Param::Scale, index).filter(|&it| it > 0).map(i64::from);
        Some(Self {
            pixel: positive(2 * axis)?,
            step: positive(2 * axis + 1)?,
            offset: number(Param::Offset, axis)?.into(),
            size: size(op.input(0).ty())? as i64,
            count: size(op.ty())? as i64,
        })
    }

    fn position(self, index: i64) -> i64 {
        index * self.step + self.offset
    }

    fn first_neighbour(self, index: i64) -> i64 {
        self.position(index).div_euclid(self.pixel)
    }

    /// Without the whole pixels before the first pair of neighbours, and between two pairs.
    fn shortened(self) -> Self {
        let step = self.step.min(2 * self.pixel + self.step % self.pixel);
        let new = Self { step, offset: self.offset.rem_euclid(self.pixel), ..self };
        Self { size: new.first_neighbour(self.count - 1) + 2, ..new }
    }

    /// For each pixel of the input of `new`, the one of its own input that belongs there.
    fn sources_of(self, new: &Self) -> Vec<usize> {
        let mut sources = Vec::new();
        for index in 0..self.count {
            let is_last = index + 1 == self.count;
            let end = if is_last { new.size } else { new.first_neighbour(index + 1) };
            let length = end - new.first_neighbour(index);
            let first = self.first_neighbour(index);
            sources.extend((first..first + length).map(|it| it.clamp(0, self.size - 1) as usize));
        }
        sources
    }
}

/// Slices and a concat, which every consumer has.
fn picked(patch: &mut Patch, image: &Planned, axis: usize, sources: &[usize]) -> Option<Planned> {
    let runs = sources.chunk_by(|a, b| a + 1 == *b);
    let slices = runs.map(|run| slice_along(image, &image.ty, axis, run[0]..run[0] + run.len()));
    let mut slices: Vec<_> = slices.collect::<Option<_>>()?;
    if slices.len() == 1 {
        return slices.pop().map(|slice| patch.insert(slice));
    }
    let parts = slices.into_iter().map(|slice| (slice.results[0].size(axis), Expr::from(slice)));
    Some(patch.insert(concat_along(axis, parts.collect(), &image.ty)?))
}
