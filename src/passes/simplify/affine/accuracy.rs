//! The limits under which a moved scale or offset leaves a model about as accurate as it was:
//!
//! - no value is computed or stored in a narrower type than before;
//! - no constant loses its digits in a sum with a far larger one;
//! - no value on the way can overflow where it did not.
//!
//! Each limit looks at the graph and its constants as they are, and not at one move. So a series of
//! moves cannot add up to more than one may do.

use super::numbers::{Numbers, joint_shape};
use crate::dialect::{Op, Value};
use crate::eval;
use crate::tensor::{ElementType, FloatFormat, Tensor, Workspace};

/// A float of 16 bits or more. A cast to a narrower one is meant to quantize, and so nothing moves
/// across it.
pub fn format_of(value: Value) -> Option<FloatFormat> {
    match value.ty().number()? {
        ElementType::Float(format) if format.bits() >= 16 => value.ty().rank().map(|_| format),
        _ => None,
    }
}

/// Whether numbers that were computed in `format` keep their digits and their range in `value`.
pub fn can_carry(value: Value, format: FloatFormat) -> bool {
    format_of(value).is_some_and(|own| ElementType::Float(own).holds(ElementType::Float(format)))
}

/// Whether the model may compute `value` times `factors`, where it never had that number.
///
/// Ordinary numbers fill the range of `f16`, so there it may not. The other formats reach 10^38.
/// There a value may double, which is what moving the half of a GELU takes.
pub fn may_scale(value: Value, factors: [f64; 2]) -> bool {
    let allowed = match format_of(value) {
        None => return false,
        Some(FloatFormat::F16) => 1.0..=1.0,
        Some(_) => 1.0 / 65536.0..=2.0,
    };
    factors.iter().all(|factor| allowed.contains(factor))
}

/// A sum with no more than this is finite if the other term is, since it rounds back to the largest
/// number. It is 16 in `f16`.
pub fn harmless_offset(format: FloatFormat) -> f64 {
    format.largest() / f64::from(2u32).powi(format.precision() as i32 + 1)
}

/// Whether `value` may be computed without these offsets, and get them only later.
///
/// A large offset is there to cancel against the value, as in `x - 1013.0`. Once that has been
/// multiplied, the digits that were to remain are gone.
pub fn may_postpone(value: Value, offsets: &Numbers) -> bool {
    format_of(value).is_some_and(|format| offsets.magnitudes()[1] <= far_larger(format))
}

/// A number is far larger than another from this ratio on. In their sum, the smaller one is then
/// off by about a tenth of what a comparison tolerates, or by more.
fn far_larger(format: FloatFormat) -> f64 {
    match format {
        FloatFormat::BF16 => 8.0,
        FloatFormat::F16 => 16.0,
        _ => 256.0,
    }
}

/// Whether the `later` of two offsets keeps its digits in their sum. The earlier one need not: it
/// was added to the value first, and has lost them there if the value is of the later one's size.
pub fn keeps_digits(
    workspace: &Workspace,
    earlier: &Tensor,
    later: &Tensor,
    format: FloatFormat,
) -> bool {
    // An element that happens to be near zero counts as much as its neighbours. Not so one that is
    // of another order altogether, as an epsilon is, or the open part of a mask.
    const LARGEST_SPREAD: f64 = 65536.0;
    let typical = median_magnitude(later).min(1.0);
    let ratio = far_larger(format);
    let is_lost = |earlier: f64, later: f64| {
        let is_exact = later == 0.0 || format.round(earlier + later) - earlier == later;
        let size = typical.min(later.abs() * LARGEST_SPREAD).max(later.abs());
        !is_exact && earlier.abs() > ratio * size
    };
    let shape = joint_shape(earlier, later);
    let losses = eval::combine(workspace, [earlier, later], ElementType::F32, &shape, |a, b| {
        is_lost(a, b).into()
    });
    losses.is_ok_and(|losses| losses.stored_scalars().all(|loss| loss.to_float() == 0.0))
}

/// Of the elements that are not zero.
fn median_magnitude(numbers: &Tensor) -> f64 {
    let magnitudes = numbers.stored_scalars().map(|number| number.to_float().abs());
    let mut magnitudes: Vec<_> = magnitudes.filter(|&magnitude| magnitude > 0.0).collect();
    if magnitudes.is_empty() {
        return 0.0;
    }
    let middle = (magnitudes.len() - 1) / 2;
    *magnitudes.select_nth_unstable_by(middle, f64::total_cmp).1
}

/// Whether a product keeps its partial sums in `f16`, where they have no room to grow.
pub fn sums_in_f16(product: Op) -> bool {
    let types = product.input(0).ty().number().zip(product.ty().number());
    types.is_some_and(|(input, result)| {
        eval::accumulator_type(product, input, result) == ElementType::F16
    })
}
