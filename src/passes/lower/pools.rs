//! `max_pool2d` and `avg_pool2d`.

use super::builder::{Lowered, Lowering, known};
use super::elementwise::{extremum, skips_nan};
use super::loops::identity;
use super::products::summable;
use super::reductions::search_start;
use super::term::{Math, Operator, Val, is_never_negative, signless};
use super::window::Window;
use crate::diagnostic::Result;
use crate::dialect::{OpKind, Param};
use crate::ir::{AffineExpr, AffineMap, AffineOperator, Type, TypeKind, ValueId};
use crate::tensor::ElementType;

const I32: ElementType = ElementType::I32;

pub fn maximum(b: &mut Lowering) -> Lowered {
    let window = Window::of_pool(b)?;
    let ty = b.number(b.input(0));
    let input = b.without_sign(b.input(0));
    let sizes = result_sizes(b, &window, input)?;
    // From NaN, a window of nothing else gives NaN.
    let starts_from_nan = skips_nan(b, ty) && !b.choices.emulates;
    let start = if starts_from_nan { Val::float(ty, f64::NAN) } else { search_start(b, ty, true) };
    let padded = window.pad(b, input, start);
    let start = b.spell(start);
    let out = b.filled(&sizes, signless(ty), start);
    if !skips_nan(b, ty) {
        let kind = if is_never_negative(ty) {
            OpKind::LinalgPoolMaxUnsigned
        } else {
            OpKind::LinalgPoolMax
        };
        let largest = pool(b, kind, &window, padded, out);
        let is_as_declared = signless(b.result_number()) == signless(ty);
        return Ok(vec![if is_as_declared { largest } else { b.converted(largest, b.element()) }]);
    }
    let kernel = (b.empty(&window.kernel, ty), AffineMap::picking(6, 4..6));
    let ins = vec![(padded, sliding_map(&window)), kernel];
    let largest = b.generic(ins, [out], AffineMap::picking(6, 0..4), |b, x| {
        if starts_from_nan {
            return [extremum(b, Operator::Max, x[2], x[0])];
        }
        let larger = b.emit(x[2].max(x[0]));
        [x[0].is_nan().select(x[2], larger)]
    });
    Ok(vec![b.converted(largest[0], b.element())])
}

fn result_sizes(b: &mut Lowering, window: &Window, input: ValueId) -> Result<Vec<Val>> {
    let [batch, .., channels] = b.ranked::<4>(input)?;
    b.require_result(&[batch, None, None, channels])?;
    let declared = b.declared();
    let size = |(axis, dim)| match axis {
        1 | 2 => window.result_size(b, input, axis - 1),
        _ => Ok(known(dim).unwrap_or_else(|| b.dim(input, axis))),
    };
    declared.into_iter().enumerate().map(size).collect()
}

/// From the result's four loops and the kernel's two, to the padded input.
fn sliding_map(window: &Window) -> AffineMap {
    use AffineExpr::{Constant, Dim};
    let [y, x] = [0, 1].map(|dim| {
        let start =
            AffineExpr::binary(AffineOperator::Mul, Dim(dim + 1), Constant(window.stride[dim]));
        AffineExpr::binary(AffineOperator::Add, start, Dim(dim + 4))
    });
    AffineMap::new(6, [Dim(0), y, x, Dim(3)])
}

fn pool(b: &mut Lowering, kind: OpKind, window: &Window, padded: ValueId, out: ValueId) -> ValueId {
    // Only the shape of this operand matters.
    let kernel = b.empty(&window.kernel, b.number(out));
    let vector = |count| {
        let element = ElementType::I64.into();
        Type::new(TypeKind::Vector { dims: vec![Some(count)], scalable: vec![false], element })
    };
    b.named(kind, &[padded, kernel], out, window.attrs(vector))
}

pub fn average(b: &mut Lowering) -> Lowered {
    let window = Window::of_pool(b)?;
    let from = b.number(b.input(0));
    let to = b.result_number();
    let ty = b.accumulator();
    let sizes = result_sizes(b, &window, b.input(0))?;
    let input_zp = b.zero_point(Param::InputZp, from, ty)?;
    let output_zp = b.zero_point(Param::OutputZp, to, I32)?;
    let input = summable(b, b.input(0), ty);
    let padded = window.pad(b, input, 0);
    let zero = b.int(ty, 0);
    let zeros = b.filled(&sizes, ty, zero);
    let sums = pool(b, OpKind::LinalgPoolSum, &window, padded, zeros);

    let counts = [1, 2].map(|axis| b.dim(sums, axis));
    let one = b.index(1);
    let edges = [0, 1].map(|dim| {
        let last = b.emit(counts[dim] - one);
        let extent = b.size(input, dim + 1);
        Edge { last, overhang: window.overhang(b, dim, sizes[dim + 1], extent) }
    });
    let averages = b.generate(&sizes, &b.element(), vec![(sums, identity(4))], |b, x| {
        let zero = b.index(0);
        let [rows, columns] = [0, 1].map(|dim| overlap(b, &window, dim, edges[dim], [zero, one]));
        let count = b.emit_as(rows * columns, I32);
        if ty.is_float() {
            return x[0] / count;
        }
        let input_zp = if input_zp.as_int() == Some(0) { input_zp } else { b.spell(input_zp) };
        let sum = b.emit(x[0] - count.to(ty) * input_zp);
        let average = divide(b, sum, count);
        let moved = b.emit(average + output_zp);
        b.saturate(moved, to).into()
    });
    Ok(vec![averages])
}

/// The far end of one axis.
#[derive(Clone, Copy)]
struct Edge {
    /// The position of the last window.
    last: Val,
    /// How far that reaches past the input.
    overhang: Val,
}

/// How much of the window lies on the input rather than on its padding, along one dimension.
fn overlap(
    b: &mut Lowering,
    window: &Window,
    dim: usize,
    edge: Edge,
    [zero, one]: [Val; 2],
) -> Val {
    let stride = b.index(window.stride[dim]);
    let mut inside = b.spell(window.kernel[dim]);
    let position = b.position(dim + 1);
    let to_last = b.emit(edge.last - position);
    let distances = [position, to_last].map(|windows| b.emit(windows * stride));
    for (distance, padding) in
        distances.into_iter().zip([Val::index(window.pad[2 * dim]), edge.overhang])
    {
        if padding.as_int().is_none_or(|pixels| pixels > 0) {
            inside = b.emit(inside + (distance - padding).min(zero));
        }
    }
    b.emit(one.max(inside))
}

/// TOSA divides by scaling with a reciprocal that has 31 significant bits.
fn divide(b: &mut Lowering, sum: Val, count: Val) -> Val {
    const I64: ElementType = ElementType::I64;
    let [one, width] = [1, 32].map(|number| b.int(I32, number));
    let log = b.emit(width - (count - one).apply(OpKind::MathCtlz));
    let wide_log = b.emit_as(log.unsigned(), I64);
    let numerator = Val::int(I64, (1 << 30) + 1) << wide_log;
    let reciprocal = b.emit_as(numerator.with(OpKind::ArithDivUi, count.unsigned()), I32);
    let shift = b.emit(log.to(ElementType::I8) + 30);
    b.apply_scale([sum, reciprocal, shift], false)
}
