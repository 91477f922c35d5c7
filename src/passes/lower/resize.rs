//! `resize`: each pixel of the result is read from the one or four nearest of the input.

use super::builder::{Lowered, Lowering, known};
use super::loops::identity;
use super::term::{Math, Operator, Term, Term::Spelled, Val, signless};
use crate::diagnostic::Result;
use crate::dialect::Param;
use crate::eval::PixelGap;
use crate::ir::{AffineMap, ValueId};
use crate::tensor::ElementType;

const I32: ElementType = ElementType::I32;

/// The parameters along the height or the width.
#[derive(Clone, Copy)]
struct Axis {
    /// A step of the result is `stride` of the `unit` steps from one input pixel to the next.
    unit: i64,
    stride: i64,
    offset: i64,
    border: i64,
    /// Whether the input has one pixel.
    is_single: bool,
}

/// Where a pixel of the result falls along one axis.
#[derive(Clone, Copy)]
struct Sample {
    /// The input pixel before it.
    before: Val,
    /// How far it is from there: a fraction for floats, and a number of steps for integers.
    distance: Val,
    unit: Val,
    /// The first and the last pixel of the input.
    bounds: [Val; 2],
    is_single: bool,
}

pub fn lower(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let scale = b.list(Param::Scale, 4, 1)?;
    let offset = b.list(Param::Offset, 2, i64::MIN)?;
    let border = b.list(Param::Border, 2, i64::MIN)?;
    let dims = b.ranked::<4>(input)?;
    let declared = b.ranked::<4>(b.op().result().id)?;
    let axes = [0, 1].map(|dim| Axis {
        unit: scale[2 * dim],
        stride: scale[2 * dim + 1],
        offset: offset[dim],
        border: border[dim],
        is_single: dims[dim + 1] == Some(1),
    });
    // Along an axis of one pixel the result only repeats, so it is computed once.
    let repeats = [0, 1].map(|dim| axes[dim].is_single && declared[dim + 1] != Some(1));
    let resized = if axes.iter().all(|axis| axis.is_single) {
        one_pixel(b, axes)
    } else {
        let sizes = sizes(b, axes, repeats)?;
        b.generate(&sizes, &b.element(), Vec::new(), |b, _| interpolate(b, axes))
    };
    if repeats == [false; 2] {
        return Ok(vec![resized]);
    }
    let kept: Vec<_> = (0..4).filter(|&axis| axis % 3 == 0 || !axes[axis - 1].is_single).collect();
    // A size of 1 joins the axis after it.
    let groups: Vec<_> = kept
        .iter()
        .scan(0, |next, &axis| Some(axis + 1 - std::mem::replace(next, axis + 1)))
        .collect();
    let collapsed = b.collapse_as_written(resized, &groups);
    let sizes = sizes(b, axes, [false; 2])?;
    let ins = vec![(collapsed, AffineMap::picking(4, kept))];
    Ok(vec![b.generate(&sizes, &b.element(), ins, |_, x| x[0].into())])
}

/// Every position is clamped into the input, so the result may have any height and width.
fn sizes(b: &mut Lowering, axes: [Axis; 2], are_one: [bool; 2]) -> Result<Vec<Val>> {
    let input = b.input(0);
    let [batch, .., channels] = b.ranked::<4>(input)?;
    b.require_result(&[batch, None, None, channels])?;
    let declared = b.declared();
    let size = |(axis, dim)| match (axis, known(dim)) {
        (1 | 2, _) if are_one[axis - 1] => Val::index(1),
        (_, Some(size)) => size,
        (0 | 3, None) => b.dim(input, axis),
        (_, None) => {
            let Axis { unit, stride, offset, border, .. } = axes[axis - 1];
            let extent = b.size(input, axis);
            b.emit(((extent - 1) * unit - offset + border) / stride + 1)
        }
    };
    Ok(declared.into_iter().enumerate().map(size).collect())
}

/// There is nothing to interpolate, but integers are still scaled as if there were.
fn one_pixel(b: &mut Lowering, axes: [Axis; 2]) -> ValueId {
    let input = b.input(0);
    let ty = b.result_number();
    let is_scaled = b.op().is_bilinear() && !ty.is_float();
    if b.number(input) == ty && (!is_scaled || b.choices.emulates) {
        return input;
    }
    let pixels = b.collapse_as_written(input, &[1, 3]);
    let sizes = b.sizes(pixels);
    let scaled = b.generate(&sizes, &b.element(), vec![(pixels, identity(2))], |_, x| {
        let units = axes.iter().filter(|_| is_scaled).map(|axis| Spelled(axis.unit));
        units.fold(x[0].to(ty), |product, unit| product * unit)
    });
    let one = Val::index(1);
    b.expand_to(scaled, &[1, 3], &[sizes[0], one, one, sizes[1]])
}

fn interpolate(b: &mut Lowering, axes: [Axis; 2]) -> Term {
    let input = b.input(0);
    let [n, row, column, c] = b.positions();
    let [y, x] = samples(b, axes, [row, column]);
    let one = b.int(I32, 1);
    if !b.op().is_bilinear() {
        let [y, x] = [y, x].map(|sample| sample.nearest(b, one));
        return b.extract(input, [n, y, x, c]).into();
    }
    let [rows, columns] = [y, x].map(|sample| sample.neighbours(b, one));
    let corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
        .map(|(i, j)| b.extract(input, [n, rows[i], columns[j], c]));

    let ty = arithmetic_type(b);
    let corners = corners.map(|corner| b.emit_as(corner, ty));
    let [dx, dy] = [x, y].map(|sample| b.emit_as(sample.distance, ty));
    let [whole_y, whole_x] = if ty.is_float() {
        [b.int(ty, 1); 2]
    } else {
        [y, x].map(|sample| b.emit_as(sample.unit, ty))
    };
    let [top, bottom] =
        [0, 2].map(|left| x.blend(b, [corners[left], corners[left + 1]], dx, whole_x));
    y.blend(b, [top, bottom], dy, whole_y).into()
}

/// Sums of narrow floats would lose more than the specification allows.
fn arithmetic_type(b: &Lowering) -> ElementType {
    let ty = signless(b.result_number());
    if ty.is_float() && ty.bits() < 32 && !b.choices.emulates { ElementType::F32 } else { ty }
}

fn samples(b: &mut Lowering, axes: [Axis; 2], pixel: [Val; 2]) -> [Sample; 2] {
    let result = signless(b.result_number());
    let zero = b.int(I32, 0);
    let no_fraction = b.int(result, 0);
    let last = [1, 2].map(|axis| {
        let extent = b.size(b.input(0), axis);
        let last = b.emit_as(extent - 1, I32);
        b.spell(last)
    });
    let pixel = pixel.map(|index| b.emit_as(index, I32));
    let scales = axes.map(|axis| [axis.unit, axis.stride].map(|it| b.int(I32, it.into())));
    let offsets = axes.map(|axis| b.int(I32, axis.offset.into()));
    for axis in axes {
        b.int(I32, axis.border.into());
    }
    [0, 1].map(|dim| {
        let [unit, stride] = scales[dim];
        let Axis { is_single, .. } = axes[dim];
        let (before, distance) = if is_single {
            (zero, if result.is_float() { no_fraction } else { zero })
        } else {
            let place = b.emit(pixel[dim] * stride + offsets[dim]);
            divide(b, place, unit, axes[dim])
        };
        Sample { before, distance, unit, bounds: [zero, last[dim]], is_single }
    })
}

/// The whole pixels in `place`, and what is left.
fn divide(b: &mut Lowering, place: Val, unit: Val, axis: Axis) -> (Val, Val) {
    let result = b.result_number();
    if result.is_float() {
        let ty =
            PixelGap::new(axis.unit, result).format().map_or(ElementType::F32, ElementType::Float);
        let before = b.emit(place.binary(Operator::FloorDiv, unit));
        // Before the first pixel, both neighbours are that pixel. A remainder below 0 still rounds
        // their sum differently.
        let is_plain = axis.offset >= 0
            || b.choices.emulates
            || !b.op().is_bilinear() && axis.offset >= -axis.unit;
        let steps = if is_plain { place % unit } else { place - before * unit };
        return (before, b.emit(steps.to(ty) / unit.unsigned().to(ty)));
    }
    // Rounded towards zero, a place before the first pixel would extrapolate.
    let must_floor = axis.offset < 0 && b.op().is_bilinear() && !b.choices.emulates;
    let before =
        b.emit(place.binary(if must_floor { Operator::FloorDiv } else { Operator::Div }, unit));
    (before, b.emit(place - before * unit))
}

impl Sample {
    fn nearest(self, b: &mut Lowering, one: Val) -> Val {
        let Self { before, distance, unit, bounds, is_single } = self;
        if is_single {
            return b.index(0);
        }
        let is_past_half = if distance.ty().is_float() {
            distance.at_least(Val::float(distance.ty(), 0.5))
        } else {
            (distance << one).at_least(unit)
        };
        let nearest = b.emit(before + is_past_half.select(one, bounds[0]));
        let inside = b.clamp(nearest, bounds);
        b.emit_as(inside, ElementType::Index)
    }

    fn neighbours(self, b: &mut Lowering, one: Val) -> [Val; 2] {
        let both = [self.before, b.emit(self.before + one)];
        both.map(|pixel| b.clamp(pixel, self.bounds)).map(|it| b.emit_as(it, ElementType::Index))
    }

    /// The weights of the two values add up to `whole`.
    fn blend(self, b: &mut Lowering, [near, far]: [Val; 2], distance: Val, whole: Val) -> Val {
        match (self.is_single, near.ty().is_float()) {
            (true, true) => near,
            (true, false) => b.emit(near * whole),
            (false, _) => b.emit(near * (whole - distance) + far * distance),
        }
    }
}
