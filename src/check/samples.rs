//! Seeded random arguments for a function.

use std::ops::RangeInclusive;

use crate::eval::{EvalError, check_size, element_of};
use crate::ir::Type;
use crate::tensor::{Scalar, Shape, Tensor};

/// The largest random argument, in elements.
const MAX_ELEMENTS: usize = 1 << 28;

/// The values of integers, and the lowest float, from the boldest to the tamest. An integer may be
/// an index, a shift or a divisor, so a function is often defined only on the later ones.
const RANGES: [(RangeInclusive<i128>, f64); 5] =
    [(-128..=255, -1.0), (0..=7, -1.0), (1..=3, 0.25), (0..=1, 0.25), (0..=0, 0.25)];

/// What each `?` stands for, in the order tried.
const DYNAMIC_SIZES: [usize; 5] = [2, 1, 3, 4, 16];

/// Sets of arguments of these types, to be tried in order until a function is defined on one.
pub fn samples(types: &[Type]) -> impl Iterator<Item = Result<Vec<Tensor>, EvalError>> {
    let is_static = types.iter().all(|ty| !ty.is_tensor() || ty.static_shape().is_some());
    let sizes = &DYNAMIC_SIZES[..if is_static { 1 } else { DYNAMIC_SIZES.len() }];
    let attempts = sizes.iter().flat_map(|&size| RANGES.iter().map(move |ranges| (size, ranges)));
    attempts.take(if types.is_empty() { 1 } else { usize::MAX }).map(move |(size, ranges)| {
        let mut random = fastrand::Rng::with_seed(0);
        types.iter().map(|ty| sample(ty, size, ranges, &mut random)).collect()
    })
}

fn sample(
    ty: &Type,
    dynamic: usize,
    (integers, lowest): &(RangeInclusive<i128>, f64),
    random: &mut fastrand::Rng,
) -> Result<Tensor, EvalError> {
    let element = element_of(ty)?;
    let shape: Shape = match ty.dims() {
        Some(dims) => dims.iter().map(|dim| dim.unwrap_or(dynamic)).collect(),
        None => ty.shape_length().or(ty.is_tensor().then_some(dynamic)).into_iter().collect(),
    };
    let count = check_size(&shape, 1)?;
    if count > MAX_ELEMENTS {
        return Err(EvalError::TooLarge("2^28 elements for a random argument"));
    }
    let (min, max) = element.range().into_inner();
    let integers = (*integers.start()).clamp(min, max)..=(*integers.end()).clamp(min, max);
    let scalar = |_| {
        if element.is_float() {
            Scalar::from_float(element, lowest + (1.0 - lowest) * random.f64())
        } else {
            Scalar::from_int(element, random.i128(integers.clone()))
        }
    };
    Ok(Tensor::from_scalars(element, &shape, (0..count).map(scalar)))
}
