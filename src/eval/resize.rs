//! `resize`, which takes each pixel of its result from the four input pixels around a position.

use super::image::each_pixel;
use super::map::{OVERFLOW, ScalarResult};
use super::{Call, Result, element_of, malformed};
use crate::dialect::{Op, Param};
use crate::tensor::{ElementType, FloatFormat, Lane, Tensor};

/// The way from one input pixel to the next, which has `steps` steps.
#[derive(Clone, Copy)]
pub struct PixelGap {
    steps: i64,
    /// What a position within it is computed in. `None` if that is exact.
    format: Option<FloatFormat>,
}

impl PixelGap {
    /// For a `resize` of `ty`. Floats compute the position in their own type, and those of 8 bits
    /// or fewer in `f32`.
    pub fn new(steps: i64, ty: ElementType) -> Self {
        let format = match ty {
            ElementType::Float(format) if format.bits() > 8 => Some(format),
            _ => ty.is_float().then_some(FloatFormat::F32),
        };
        // Only a scale that the specification forbids is too large for its format.
        Self { steps, format: format.filter(|format| steps as f64 <= format.largest()) }
    }

    pub fn format(self) -> Option<FloatFormat> {
        self.format
    }

    /// Those of the two neighbours in a resize of integers, `distance` steps from the first.
    fn weights(self, distance: i64) -> [i64; 2] {
        [self.steps - distance, distance]
    }

    /// How much of the way `distance` steps are. In `bf16`, 256 of 513 are exactly half.
    fn fraction(self, distance: i64) -> f64 {
        let round = |number: f64| self.format.map_or(number, |format| format.round(number));
        round(round(distance as f64) / round(self.steps as f64))
    }

    /// The least distance from the first pixel at which the second counts as the nearer one.
    pub fn halfway(self) -> i64 {
        if self.format.is_none() {
            return self.steps - self.steps / 2;
        }
        let mut before = 0;
        let mut halfway = self.steps;
        while halfway - before > 1 {
            let middle = before.midpoint(halfway);
            if self.fraction(middle) >= 0.5 { halfway = middle } else { before = middle }
        }
        halfway
    }
}

/// How the result's pixels map to the input's, along the height or the width.
struct Axis {
    gap: PixelGap,
    halfway: i64,
    stride: i64,
    offset: i64,
    input_size: usize,
}

/// Where one pixel of the result falls along an [`Axis`].
struct Position {
    neighbours: [usize; 2],
    /// From the first neighbour, in steps.
    distance: i64,
}

impl Axis {
    fn position(&self, index: usize) -> Position {
        let place = index as i128 * i128::from(self.stride) + i128::from(self.offset);
        let steps = i128::from(self.gap.steps);
        let before = place.div_euclid(steps);
        let inside = |index: i128| index.clamp(0, self.input_size as i128 - 1) as usize;
        Position {
            neighbours: [inside(before), inside(before + 1)],
            distance: place.rem_euclid(steps) as i64,
        }
    }

    fn nearest(&self, position: &Position) -> usize {
        position.neighbours[usize::from(position.distance >= self.halfway)]
    }
}

pub fn evaluate(call: &Call) -> Result<Tensor> {
    if call.ty.is_float() { floats(call) } else { integers(call) }
}

fn floats(call: &Call) -> Result<Tensor> {
    let weights = |gap: PixelGap, distance| {
        let far = gap.fraction(distance);
        [1.0 - far, far]
    };
    resize(call, weights, |corners: [[f64; 3]; 4]| {
        Ok(corners.iter().map(|[value, row, column]| value * (row * column)).sum())
    })
}

fn integers(call: &Call) -> Result<Tensor> {
    let weights = |gap: PixelGap, distance| gap.weights(distance).map(i128::from);
    resize(call, weights, |corners: [[i128; 3]; 4]| {
        let sum = corners.iter().try_fold(0i128, |sum, &[value, row, column]| {
            sum.checked_add(value.checked_mul(row * column)?)
        });
        sum.filter(|sum| call.ty.range().contains(sum)).ok_or(OVERFLOW)
    })
}

/// What a row or a column of an integer result is made of.
pub struct Sample {
    pub neighbours: [usize; 2],
    pub weights: [i64; 2],
    pub nearest: usize,
}

/// One for each row of the result of `op`, and one for each column. `None` if a size is dynamic.
pub fn resize_samples(op: Op) -> Option<[Vec<Sample>; 2]> {
    let axes = axes(op, &op.input(0).ty().static_shape()?).ok()?;
    let sizes = op.ty().static_shape()?;
    let sample = |axis: &Axis, index| {
        let position = axis.position(index);
        let weights = axis.gap.weights(position.distance);
        Sample { neighbours: position.neighbours, weights, nearest: axis.nearest(&position) }
    };
    Some([0, 1].map(|axis| (0..sizes[1 + axis]).map(|index| sample(&axes[axis], index)).collect()))
}

/// The height and the width, for an input of this shape.
fn axes(op: Op, input: &[usize]) -> Result<[Axis; 2]> {
    let scale = op.ints(Param::Scale).filter(|scale| scale.len() == 4);
    let offset = op.ints(Param::Offset).filter(|offset| offset.len() == 2);
    let sizes = &input[1..3];
    let (Some(scale), Some(offset), false) = (scale, offset, sizes.contains(&0)) else {
        return Err(malformed(Param::Scale));
    };
    // The declared type decides which pixels are read, also in a run with wider floats.
    let declared = element_of(op.ty())?;
    Ok([0, 1].map(|axis| {
        let gap = PixelGap::new(scale[2 * axis], declared);
        Axis {
            gap,
            halfway: gap.halfway(),
            stride: scale[2 * axis + 1],
            offset: offset[axis],
            input_size: sizes[axis],
        }
    }))
}

/// `weights` gives those of the two neighbours along an axis. `blend` gets each of the four
/// neighbours with the weights of its row and its column.
fn resize<L: Lane>(
    call: &Call,
    weights: impl Fn(PixelGap, i64) -> [L; 2] + Sync,
    blend: impl Fn([[L; 3]; 4]) -> ScalarResult<L> + Sync,
) -> Result<Tensor> {
    let input = call.operands[0].shape();
    let [rows, columns] = axes(call.op, input)?;
    let is_bilinear = call.op.is_bilinear();
    let height = call.shape[1];
    let width = call.shape[2];
    each_pixel(call, |_, pixel, values: &[L], results| {
        let y = rows.position(pixel / width % height);
        let x = columns.position(pixel % width);
        let batch = pixel / width / height;
        let at = |y: usize, x: usize| ((batch * input[1] + y) * input[2] + x) * input[3];
        if !is_bilinear {
            results
                .copy_from_slice(&values[at(rows.nearest(&y), columns.nearest(&x))..][..input[3]]);
            return Ok(());
        }
        let row_weights = weights(rows.gap, y.distance);
        let column_weights = weights(columns.gap, x.distance);
        for (channel, result) in results.iter_mut().enumerate() {
            *result = blend([(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| {
                let value = values[at(y.neighbours[i], x.neighbours[j]) + channel];
                [value, row_weights[i], column_weights[j]]
            }))?;
        }
        Ok(())
    })
}
