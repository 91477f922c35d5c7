//! A `resize` of any geometry as slices and arithmetic, one axis after the other.

use super::integers::{integer_patch, patch_with_tail};
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Param};
use crate::eval::{Sample, resize_samples};
use crate::passes::rules::insert::repeats;
use crate::rewrite::{Patch, Pattern, Planned, Rule};

/// The factors by which an NPU that has no `resize` repeats pixels as it reads them.
pub const NATIVE_FACTORS: [usize; 3] = [2, 4, 8];

/// Exporters have several ways to say that each pixel is repeated. This gives the one that aligns
/// the centres of the pixels, on one tall image.
pub const RESIZE_ON_CENTRES: Pattern =
    Rule::exact("resize-on-centres").around(&[Resize], on_centres);

fn on_centres(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op).filter(|_| !op.is_bilinear())?;
    let input = Planned::from(op.input(0));
    let [batch, height, width, channels] = input.shape()[..] else { return None };
    let [rows, columns] = resize_samples(op)?;
    let factor = repeats(&nearest(&rows), height).filter(|it| NATIVE_FACTORS.contains(it))?;
    repeats(&nearest(&columns), width).filter(|&other| other == factor)?;

    let image = patch.reshape(&input, &[1, batch * height, width, channels]);
    let ty = op.ty().with_shape(&[1, batch * rows.len(), columns.len(), channels]);
    let reach = factor as i64 - 1;
    let centred = NewOp::like(op)
        .with(Param::Scale, [2 * factor, 2].repeat(2))
        .with(Param::Offset, vec![-reach; 2])
        .with(Param::Border, vec![reach; 2]);
    let resized = patch.insert(centred.with_input(0, image).with_result(&ty));
    let result = patch.reshape(&resized, &op.ty().static_shape()?);
    patch.giving(result)
}

pub const NEAREST_AS_SLICES: Pattern =
    Rule::exact("nearest-as-slices").around(&[Resize], nearest_as_slices);

fn nearest_as_slices(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op).filter(|_| !op.is_bilinear())?;
    let [rows, columns] = resize_samples(op)?;
    let wide = patch.take(&op.input(0).into(), 2, &nearest(&columns))?;
    let result = patch.take(&wide, 1, &nearest(&rows))?;
    patch.giving(result)
}

fn nearest(samples: &[Sample]) -> Vec<usize> {
    samples.iter().map(|sample| sample.nearest).collect()
}

pub const BILINEAR_AS_SLICES: Pattern =
    Rule::exact("bilinear-as-slices").around(&[Resize], bilinear_as_slices);

fn bilinear_as_slices(op: Op) -> Option<Patch> {
    let (mut patch, tail) = patch_with_tail(op).filter(|_| op.is_bilinear())?;
    let [rows, columns] = resize_samples(op)?;
    // The sums are made in `i32`, also where the op gives them as `i48`.
    let gain = |samples: &[Sample]| samples[0].weights.iter().sum::<i64>();
    let spare_bits = 32u32.checked_sub(op.input(0).ty().number()?.bits())?;
    if gain(&rows).checked_mul(gain(&columns))? > 1 << spare_bits {
        return None;
    }
    let wide = interpolate(&mut patch, &op.input(0).into(), 2, &columns)?;
    let sums = interpolate(&mut patch, &wide, 1, &rows)?;
    let result = tail.apply(&mut patch, sums);
    patch.giving(result)
}

fn interpolate(
    patch: &mut Patch,
    image: &Planned,
    axis: usize,
    samples: &[Sample],
) -> Option<Planned> {
    let [near, far] = [0, 1].map(|side| {
        let positions: Vec<_> = samples.iter().map(|sample| sample.neighbours[side]).collect();
        let weights: Vec<_> = samples.iter().map(|sample| sample.weights[side]).collect();
        let neighbours = patch.take(image, axis, &positions)?;
        let neighbours = patch.widen(neighbours);
        let weights = patch.numbers_along(axis, &weights, image);
        Some(patch.binary(Mul, &neighbours, &weights))
    });
    Some(patch.binary(Add, &near?, &far?))
}
