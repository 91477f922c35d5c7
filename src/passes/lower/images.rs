//! `resize` and the Fourier transforms.

use std::f64::consts::TAU;

use super::builder::{Lowered, Lowering};
use super::term::{Math, Operator, Term, Val, at_least_f32, signless};
use crate::dialect::{OpKind, Param};
use crate::eval::PixelGap;
use crate::ir::AffineMap;
use crate::tensor::ElementType;

/// Where a pixel of the result falls along one dimension of the input.
#[derive(Clone, Copy)]
struct Sample {
    neighbours: [Val; 2],
    /// How far it is from the first neighbour, in steps of which `unit` reach the second.
    distance: Val,
    unit: i64,
    gap: PixelGap,
}

pub fn resize(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let scale = b.list(Param::Scale, 4, 1)?;
    let offset = b.list(Param::Offset, 2, i64::MIN)?;
    let border = b.list(Param::Border, 2, i64::MIN)?;
    let [batch, extent @ .., channels] = b.shape::<4>(input)?;
    let declared = b.op().ty().dims().unwrap_or_default();
    // Every position is clamped into the input, so the result may have any size that it declares.
    let [height, width] = [0, 1].map(|dim| match declared.get(dim + 1) {
        Some(&Some(size)) => Term::from(size as i64),
        _ => {
            ((extent[dim] - 1) * scale[2 * dim] - offset[dim] + border[dim]) / scale[2 * dim + 1]
                + 1
        }
    });
    let sizes = b.fit([batch.into(), height, width, channels.into()]);
    let result = b.generate(&sizes, &b.element(), Vec::new(), |b, _| {
        let [n, pixel @ .., c] = b.positions::<4>();
        let [y, x] = [0, 1].map(|dim| {
            let unit = scale[2 * dim];
            let place = b.emit(pixel[dim] * scale[2 * dim + 1] + offset[dim]);
            let before = b.emit(place.binary(Operator::FloorDiv, unit));
            let neighbours = [0, 1].map(|step| b.emit((before + step).max(0).min(extent[dim] - 1)));
            let gap = PixelGap::new(unit, b.result_number());
            Sample { neighbours, distance: b.emit(place - before * unit), unit, gap }
        });
        if !b.op().is_bilinear() {
            return b.extract(input, [n.into(), y.nearest(), x.nearest(), c.into()]).into();
        }
        let ty = at_least_f32(signless(b.result_number()));
        let weights = |b: &mut Lowering, sample: Sample| {
            let (whole, far) = if ty.is_float() {
                (1, b.emit(sample.fraction(ty)))
            } else {
                (sample.unit, b.emit_as(sample.distance, ty))
            };
            [b.emit(Term::from(whole) - far), far]
        };
        let rows = weights(b, y);
        let columns = weights(b, x);
        let [first, others @ ..] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| {
            b.extract(input, [n, y.neighbours[i], x.neighbours[j], c]).to(ty) * rows[i] * columns[j]
        });
        others.into_iter().fold(first, |sum, term| sum + term)
    });
    Ok(vec![result])
}

impl Sample {
    fn nearest(self) -> Term {
        self.distance.at_least(self.gap.halfway()).select(self.neighbours[1], self.neighbours[0])
    }

    /// How much of the way to the second neighbour it is, rounded as the evaluator does, in `ty`.
    fn fraction(self, ty: ElementType) -> Term {
        let format = self.gap.format().map_or(ty, ElementType::Float);
        (self.distance.to(ty).to(format) / self.unit).to(ty)
    }
}

/// `fft2d` and `rfft2d`, as the sums that define them.
pub fn fourier(b: &mut Lowering) -> Lowered {
    let inputs = b.inputs();
    let ty = b.result_number();
    let [batch, height, width] = b.shape(inputs[0])?;
    let imaginary = b.shape::<3>(inputs[inputs.len() - 1])?;
    b.require_equal("shape", &[batch, height, width], &imaginary)?;
    if !ty.is_float() {
        return Err(b.error(format_args!("it is not defined on {ty}")));
    }
    let columns = if b.op().kind() == OpKind::Rfft2d { width / 2 + 1 } else { width.into() };
    let sizes = b.fit([batch.into(), height.into(), columns]);
    let wide = at_least_f32(ty);
    let outs = [(); 2].map(|()| b.filled(&sizes, wide, 0));
    let turn = Val::float(wide, if b.op().flag(Param::Inverse) { -TAU } else { TAU });
    let ins = inputs.iter().map(|&input| (input, AffineMap::picking(5, [0, 3, 4]))).collect();
    let sums = b.generic(ins, outs, AffineMap::picking(5, 0..3), |b, x| {
        let [_, row, column, y, x_in] = b.positions();
        // Whole turns are dropped while the numbers are still exact.

        let part = |product: Term, size: Val| (product % size).to(wide) / size;
        let angle = b.emit((part(row * y, height) + part(column * x_in, width)) * turn);
        let [cos, sin] = [OpKind::MathCos, OpKind::MathSin].map(|kind| b.emit(angle.apply(kind)));
        let real = x[0];
        let sums = &x[inputs.len()..];
        match x[..inputs.len()].get(1) {
            Some(&imaginary) => {
                [sums[0] + (cos * real + sin * imaginary), sums[1] + (cos * imaginary - sin * real)]
            }
            None => [sums[0] + cos * real, sums[1] - sin * real],
        }
    });
    Ok(sums.into_iter().map(|sum| b.converted(sum, ty)).collect())
}
