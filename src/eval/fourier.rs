//! The two-dimensional Fourier transforms, computed in `f64` along the rows and then the columns.

use super::map::has_float_arithmetic;
use super::{Call, EvalError, Result, Results, check_size};
use crate::dialect::Param;
use crate::tensor::Tensor;

type Complex = (f64, f64);

pub fn evaluate(call: &Call) -> Result<Results> {
    let real = &call.operands[0];
    let shape = call.operands[0].shape();
    let is_like_real =
        |operand: &Tensor| operand.element_type() == call.ty && operand.shape() == shape;
    if !has_float_arithmetic(call.ty) || !call.operands.iter().all(is_like_real) {
        return Err(call.unsupported());
    }
    let (&[_, height, width], true) =
        (shape, shape.iter().skip(1).all(|size| size.is_power_of_two()))
    else {
        return Err(EvalError::Invalid("its height and width must be powers of two".into()));
    };
    if real.len() == 0 {
        return Ok(Results::from_elem(Tensor::new(call.ty, &call.shape, Vec::new()), 2));
    }
    check_size(shape, size_of::<Complex>())?;
    let imaginary = call.operands.get(1).map_or_else(|| vec![0.0; real.len()], Tensor::to_lanes);
    let input: Vec<Complex> = real.to_lanes::<f64>().into_iter().zip(imaginary).collect();

    let kept = call.shape[2];
    let sign = if call.op.flag(Param::Inverse) { 1.0 } else { -1.0 };
    let across = roots_of_unity(width, sign);
    let down = roots_of_unity(height, sign);
    let rows: Vec<_> = input
        .chunks(width)
        .flat_map(|row| (0..kept).map(|k| component(row.iter(), k, &across)))
        .collect();
    let column = |image: &[Complex], at: usize| {
        component(image[at % kept..].iter().step_by(kept), at / kept, &down)
    };
    let (real, imaginary): (Vec<_>, Vec<_>) = rows
        .chunks(height * kept)
        .flat_map(|image| (0..image.len()).map(|at| column(image, at)))
        .unzip();
    Ok([real, imaginary]
        .iter()
        .map(|part| Tensor::from_lanes(call.ty, &call.shape, part))
        .collect())
}

/// Exact at each quarter turn, so that what should cancel does.
fn roots_of_unity(count: usize, sign: f64) -> Vec<Complex> {
    let root = |index: usize| {
        let (sine, cosine) = libm::sincos(std::f64::consts::TAU * index as f64 / count as f64);
        if (4 * index).is_multiple_of(count) {
            (cosine.round(), sign * sine.round())
        } else {
            (cosine, sign * sine)
        }
    };
    (0..count).map(root).collect()
}

fn component<'a>(
    values: impl Iterator<Item = &'a Complex>,
    frequency: usize,
    roots: &[Complex],
) -> Complex {
    values.enumerate().fold((0.0, 0.0), |sum, (index, value)| {
        let root = roots[index * frequency % roots.len()];
        (
            sum.0 + (value.0 * root.0 - value.1 * root.1),
            sum.1 + (value.0 * root.1 + value.1 * root.0),
        )
    })
}
