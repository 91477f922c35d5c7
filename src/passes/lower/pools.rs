//! `max_pool2d` and `avg_pool2d`.

use super::builder::{Lowered, Lowering};
use super::elementwise::{extremum, skips_nan};
use super::loops::identity;
use super::products::summable;
use super::reductions::search_start;
use super::term::{Math, Operator, Term, Val, is_never_negative, signless};
use super::window::Window;
use crate::dialect::{OpKind, Param};
use crate::ir::{AffineExpr, AffineMap, AffineOperator, Type, TypeKind, ValueId};
use crate::tensor::ElementType;

pub fn maximum(b: &mut Lowering) -> Lowered {
    let window = Window::of_pool(b)?;
    let ty = b.number(b.input(0));
    let [.., channels] = b.shape::<4>(b.input(0))?;
    let sizes = window.result_sizes(b, b.input(0), channels)?;
    let input = b.converted(b.input(0), signless(ty));
    let start = search_start(b, ty, true);
    let padded = window.pad(b, input, start);
    let out = b.filled(&sizes, signless(ty), start);
    let largest = if skips_nan(b, ty) {
        let kernel = (b.empty(&window.kernel, ty), AffineMap::picking(6, 4..6));
        let ins = vec![(padded, sliding_map(&window)), kernel];
        b.generic(ins, [out], AffineMap::picking(6, 0..4), |b, x| {
            [extremum(b, Operator::Max, x[2], x[0])]
        })[0]
    } else if is_never_negative(ty) {
        pool(b, OpKind::LinalgPoolMaxUnsigned, &window, padded, out)
    } else {
        pool(b, OpKind::LinalgPoolMax, &window, padded, out)
    };
    Ok(vec![b.converted(largest, b.element())])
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
    let [_, extent @ .., channels] = b.shape::<4>(b.input(0))?;
    let ty = b.accumulator();
    let sizes = window.result_sizes(b, b.input(0), channels)?;
    let input_zp = b.zero_point(Param::InputZp, from, ty)?;
    let output_zp = b.zero_point(Param::OutputZp, to, ElementType::I32)?;
    let input = summable(b, b.input(0));
    let padded = window.pad(b, input, 0);
    let zeros = b.filled(&sizes, ty, 0);
    let sums = pool(b, OpKind::LinalgPoolSum, &window, padded, zeros);
    let averages = b.generate(&sizes, &b.element(), vec![(sums, identity(4))], |b, x| {
        let [rows, columns] = [0, 1].map(|dim| overlap(b, &window, dim, extent[dim]));
        let count = b.emit_as(rows * columns, ElementType::I32);
        if ty.is_float() {
            return x[0] / count;
        }
        (divide(b, x[0] - input_zp * count, count) + output_zp).saturate(ElementType::I32, to)
    });
    Ok(vec![averages])
}

/// How much of the window lies on the input rather than on its padding, along one dimension.
fn overlap(b: &mut Lowering, window: &Window, dim: usize, extent: Val) -> Term {
    let kernel = window.kernel[dim];
    if window.pad[2 * dim..][..2] == [0, 0] {
        return kernel.into();
    }
    let start = b.position(dim + 1) * window.stride[dim] - window.pad[2 * dim];
    let start = b.emit(start);
    ((start + kernel).min(extent) - start.max(0)).max(1)
}

/// TOSA divides by scaling with a reciprocal that has 31 significant bits.
fn divide(b: &mut Lowering, sum: Term, count: Val) -> Val {
    let log = b.emit(Term::from(32) - (count - 1).apply(OpKind::MathCtlz));
    let reciprocal = (Val::int(ElementType::I64, (1 << 30) + 1) << log) / count;
    b.apply_scale(sum, reciprocal, log + 30, false)
}
