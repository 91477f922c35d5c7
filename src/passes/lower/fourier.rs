//! `fft2d` and `rfft2d`, as the sums that define them.

use std::f64::consts::TAU;

use super::builder::{Lowered, Lowering};
use super::term::{Math, Term::Spelled, Val, at_least_f32};
use crate::dialect::{OpKind, Param};
use crate::ir::AffineMap;
use crate::tensor::ElementType;

pub fn lower(b: &mut Lowering) -> Lowered {
    let inputs = b.inputs();
    let result = b.result_number();
    b.require_equal(
        "shape",
        &b.ranked::<3>(inputs[0])?,
        &b.ranked::<3>(inputs[inputs.len() - 1])?,
    )?;
    if !result.is_float() {
        return Err(b.error(format_args!("it is not defined on {result}")));
    }
    let mut sizes = b.sizes(inputs[0]);
    if b.op().kind() == OpKind::Rfft2d {
        sizes[2] = half_spectrum(b, sizes[2]);
    }
    let ty = if b.choices.emulates { result } else { at_least_f32(result) };
    let outs = [(); 2].map(|()| b.filled(&sizes, ty, 0));
    let extent = [1, 2].map(|axis| b.spelled_size(inputs[0], axis));
    let turn = b.float(ty, TAU);
    let periods = extent.map(|size| as_float(b, size, ty));

    let ins = inputs.iter().map(|&input| (input, AffineMap::picking(5, [0, 3, 4]))).collect();
    let sums = b.generic(ins, outs, AffineMap::picking(5, 0..3), |b, x| {
        let [row, column, y, x_in] = [1, 2, 3, 4].map(|dim| b.position(dim));
        let steps =
            [(y, row), (x_in, column)].map(|(at, wave)| b.emit(at.with(OpKind::IndexMul, wave)));
        // Whole turns are dropped while the numbers are still exact.
        let steps = [0, 1].map(|dim| b.emit(steps[dim].with(OpKind::IndexRemU, extent[dim])));
        let steps = steps.map(|steps| as_float(b, steps, ty));
        let mut angle = b.emit(turn * (steps[0] / periods[0] + steps[1] / periods[1]));
        if b.op().flag(Param::Inverse) {
            angle = b.emit(angle * Spelled(-1));
        }
        let [cos, sin] = [OpKind::MathCos, OpKind::MathSin].map(|kind| b.emit(angle.apply(kind)));
        let (parts, sums) = x.split_at(inputs.len());
        let real = b.emit_as(parts[0], ty);
        let Some(&imaginary) = parts.get(1) else {
            let [even, odd] = [cos, sin].map(|wave| b.emit(real * wave));
            return [sums[0] + even, sums[1] - odd];
        };
        let imaginary = b.emit_as(imaginary, ty);
        let terms =
            [real * cos + imaginary * sin, imaginary * cos - real * sin].map(|it| b.emit(it));
        [sums[0] + terms[0], sums[1] + terms[1]]
    });
    Ok(sums.into_iter().map(|sum| b.converted(sum, result)).collect())
}

/// The other columns of a real signal's spectrum mirror these. Each step has its constant, even if
/// the width is known.
fn half_spectrum(b: &mut Lowering, width: Val) -> Val {
    let [one, two] = [1, 2].map(|number| b.index(number));
    let Some(known) = width.dim().map(|width| width as i64) else {
        return b.emit(width.with(OpKind::ArithDivUi, two) + one);
    };
    for step in [known, known / 2, known / 2 + 1] {
        b.index(step);
    }
    Val::index(known / 2 + 1)
}

fn as_float(b: &mut Lowering, index: Val, ty: ElementType) -> Val {
    let integer = if ty.bits() > 32 { ElementType::I64 } else { ElementType::I32 };
    let number = b.convert_by(OpKind::ArithIndexCastUi, index, integer);
    b.emit_as(number.unsigned(), ty)
}
