//! For each op: where its own behavior changes, and which inputs give its result a wanted value.

use super::landmarks::{Landmarks, Span};
use crate::dialect::{Family, Op, OpKind, Param, Value};
use crate::eval::clamp_bound;
use crate::tensor::{ElementType, Scalar, Tensor};

/// A constant with more elements is a weight, which is not searched for thresholds.
const LARGEST_SEARCHED: usize = 1 << 16;
/// A constant stands for its extremes and this many of its other elements.
const FIRST_ELEMENTS: usize = 4;
/// How many ops may stand between a constant and the op that uses it.
pub const MAX_DEPTH: usize = 8;
/// A factor of this size turns a mask of 0 and 1 into one that is added.
const MASK_FACTOR: f64 = 9e3;
/// The ways of rounding to a whole number differ at these.
const TIES: [f64; 8] = [0.5, -0.5, 1.5, 2.5, -1.5, 0.0, 1.0, -1.0];

/// The landmarks of input `index` of `op`, whose result has the landmarks `wanted`.
pub fn of_input(op: Op, index: usize, wanted: &Landmarks) -> Landmarks {
    use OpKind::*;
    let Some(ty) = op.input(index).ty().value_element() else { return Landmarks::default() };
    let other = || numbers(op.input(1 - index));
    match (op.kind(), index) {
        (Equal | Greater | GreaterEqual, _) => Landmarks::at(other()),
        (Maximum | Minimum, _) => Landmarks::at(other()).and(wanted),
        (Clamp, _) => {
            let bounds = [Param::MinVal, Param::MaxVal].into_iter().filter_map(|it| op.scalar(it));
            Landmarks::at(bounds.map(|bound| clamp_bound(bound, ty).to_float())).and(wanted)
        }
        (Abs, _) => Landmarks::at([0.0]).and(wanted).and(&wanted.before_linear(-1.0, 0.0, ty)),
        (Floor | Ceil, _) => wanted.clone().and(&Landmarks::at(TIES)),
        (Cast, _) => cast(op, ty, wanted),
        (Rescale, 0) => rescale(op, ty, wanted),

        (Gather | RowGather | Scatter, 1) => rows(op),
        (Table, 0) => {
            let (first, last) = ends(ty);
            Landmarks::over(first, last, if ty.bits() == 16 { 128.0 } else { 1.0 })
        }
        (LogicalLeftShift | LogicalRightShift | ArithmeticRightShift, 1) => {
            Landmarks::over(0.0, f64::from(ty.bits() - 1), 1.0)
        }
        (LogicalLeftShift, 0) => {
            let (least, most) = ends(ty);
            let wanted = wanted.clone().and(&Landmarks::at([least, most]));
            scaled(&wanted, other().into_iter().map(f64::exp2), ty)
        }
        (LogicalRightShift | ArithmeticRightShift, 0) => {
            let wanted = wanted.clone().and(&Landmarks::at(TIES));
            scaled(&wanted, other().into_iter().map(|places| (-places).exp2()), ty)
        }
        (IntDiv, 0) => {
            let wanted = wanted.clone().and(&Landmarks::at([1.0, -1.0]));
            scaled(&wanted, other().into_iter().map(f64::recip), ty)
        }
        (Mul, 0 | 1) => mul(op, &other(), ty, wanted),

        _ if wanted.is_empty() => Landmarks::default(),
        (Add, _) | (Sub, 0) => {
            let sign = if op.kind() == Sub { -1.0 } else { 1.0 };
            offset(wanted, other().into_iter().map(|it| sign * it).collect(), ty)
        }
        (Sub, _) => offset(wanted, other(), ty).before_linear(-1.0, 0.0, ty),
        (Negate, 0) => wanted.before_linear(-1.0, 0.0, ty),
        (BitwiseNot, _) => wanted.before_linear(-1.0, -1.0, ty),
        (BitwiseXor, _) => flipped(wanted, &other()),
        (Exp, _) => wanted.before(f64::ln),
        (Log, _) => wanted.before(f64::exp),
        (Tanh, _) => wanted.before(f64::atanh),
        (Sigmoid, _) => wanted.before(|result| (result / (1.0 - result)).ln()),
        (Reciprocal, _) => wanted.before(f64::recip),
        (Rsqrt, _) => wanted.before(|result| result.powi(-2)),
        (Pow, 0) => match other()[..] {
            [exponent] => wanted.before(|result| result.powf(exponent.recip())),
            _ => Landmarks::default(),
        },
        (ReduceSum, _) => {
            let terms = op.axis().and_then(|axis| op.input(0).ty().size(axis)).unwrap_or(1);
            let mut spread = wanted.before(|sum| sum / terms as f64);
            spread.spans.clone_from(&wanted.spans);
            spread
        }
        (Select, 1 | 2)
        | (Identity | TensorCast | ReduceMax | ReduceMin | BitwiseAnd | BitwiseOr, _)
        | (MaxPool2d | AvgPool2d | Resize | Gather | RowGather | Scatter, _) => wanted.clone(),
        _ if op.family() == Family::Layout => wanted.clone(),
        _ => Landmarks::default(),
    }
}

/// The least and the greatest value of an integer type.
fn ends(ty: ElementType) -> (f64, f64) {
    (*ty.range().start() as f64, *ty.range().end() as f64)
}

fn cast(op: Op, from: ElementType, wanted: &Landmarks) -> Landmarks {
    let own = match op.ty().value_element() {
        Some(ElementType::I1) => Landmarks::at([0.0]),
        Some(ElementType::Float(to)) if from.is_float() && to.bits() >= from.bits() => {
            Landmarks::default()
        }
        Some(ElementType::Float(to)) if from.is_float() => {
            Landmarks::at([to.largest(), -to.largest()])
        }
        Some(to) if to.is_float() => Landmarks::default(),
        Some(to) if from.is_float() || to.bits() < from.bits() => {
            let (least, most) = ends(to);
            let ties = if from.is_float() { &TIES[..] } else { &[] };
            Landmarks::at([most, least].into_iter().chain(ties.iter().copied()))
        }
        _ => Landmarks::default(),
    };
    wanted.clone().and(&own)
}

/// Its result should take each of its values, saturate, and round a tie.
fn rescale(op: Op, ty: ElementType, wanted: &Landmarks) -> Landmarks {
    let Some(mut to) = op.ty().storage().filter(|to| !to.is_float()) else {
        return Landmarks::default();
    };
    if op.flag(Param::OutputUnsigned) {
        to = ElementType::Unsigned(to.bits() as u8);
    }
    let (least, most) = ends(to);
    let zero_point =
        |param| op.scalar(param).map_or(0.0, |it| it.saturate_to(ElementType::I64).to_float());
    let mut output_zp = zero_point(Param::OutputZp);
    if to.is_unsigned() {
        output_zp = output_zp.rem_euclid(most + 1.0);
    }
    let results = Landmarks::at([least, most])
        .and(wanted)
        .and(&Landmarks::at([-0.5, 0.5, 1.5].map(|tie| tie + output_zp)))
        .and(&Landmarks::over(least, most, 1.0));

    let per_channel = |param| op.tensor(param).into_iter().flat_map(|it| it.scalars());
    let scales = per_channel(Param::Multiplier)
        .zip(per_channel(Param::Shift))
        .map(|(multiplier, shift)| multiplier.to_float() / shift.to_float().exp2());
    let centered = results.before_linear(1.0, output_zp, ty);
    scaled(&centered, scales.take(FIRST_ELEMENTS), ty).before_linear(
        1.0,
        -zero_point(Param::InputZp),
        ty,
    )
}

/// The indices of all the rows of a `gather` or a `scatter`.
fn rows(op: Op) -> Landmarks {
    let rows_at_once = op.int(Param::RowCount).unwrap_or(1);
    match op.input(0).ty().size(1) {
        Some(count) => Landmarks::over(0.0, count as f64 - rows_at_once as f64, 1.0),
        None => Landmarks::default(),
    }
}

fn mul(op: Op, factors: &[f64], ty: ElementType, wanted: &Landmarks) -> Landmarks {
    let shift = op.int(Param::Shift).unwrap_or(0) as f64;
    let own = if shift > 0.0 {
        Landmarks::at(TIES)
    } else if factors.iter().any(|factor| factor.abs() >= MASK_FACTOR) {
        Landmarks::at([0.0])
    } else {
        Landmarks::default()
    };
    scaled(&own.and(wanted), factors.iter().map(|factor| factor / shift.exp2()), ty)
}

/// The landmarks of `x`, if `wanted` belong to its product with each of `factors`.
fn scaled(wanted: &Landmarks, factors: impl Iterator<Item = f64>, ty: ElementType) -> Landmarks {
    factors
        .fold(Landmarks::default(), |all, factor| all.and(&wanted.before_linear(factor, 0.0, ty)))
}

/// The same for `x` with the bits of each of `masks` flipped.
fn flipped(wanted: &Landmarks, masks: &[f64]) -> Landmarks {
    let before = |&mask: &f64| wanted.before(|result| (result as i128 ^ mask as i128) as f64);
    masks.iter().map(before).fold(Landmarks::default(), |all, one| all.and(&one))
}

/// The same for its sum with each of `terms`. Without any, the other operand is not a constant.
fn offset(wanted: &Landmarks, terms: Vec<f64>, ty: ElementType) -> Landmarks {
    let mut moved = Landmarks::default();
    for &term in &terms {
        moved = moved.and(&wanted.before_linear(1.0, term, ty));
    }
    if terms.is_empty() {
        // The other operand may be small.
        moved = wanted.before(|result| result);
    }
    // An index must stay in its table whichever term is added to it.
    let least = terms.iter().copied().reduce(f64::min).unwrap_or(0.0);
    let most = terms.iter().copied().reduce(f64::max).unwrap_or(0.0);
    let inside = |span: &Span| Span::new(span.first - least, span.last() - most, span.step);
    moved.spans = wanted.spans.iter().filter_map(inside).collect();
    moved
}

/// A few of the elements of `value`, with its extremes, if it is a constant or was made of one.
fn numbers(mut value: Value) -> Vec<f64> {
    use OpKind::*;
    let mut is_inverted = false;
    for _ in 0..MAX_DEPTH {
        if let Some(constant) = value.constant() {
            let numbers = representatives(&constant).into_iter();
            return numbers.map(|it| if is_inverted { it.recip() } else { it }).collect();
        }
        let Some(op) = value.op() else { break };
        match op.kind() {
            Reciprocal => is_inverted = !is_inverted,
            Reshape | Tile | Transpose | Slice | Identity | Cast | TensorCast => {}
            _ => break,
        }
        value = op.input(0);
    }
    Vec::new()
}

fn representatives(constant: &Tensor) -> Vec<f64> {
    if constant.as_splat().is_none() && constant.len() > LARGEST_SEARCHED {
        return Vec::new();
    }
    let elements = || constant.stored_scalars().map(Scalar::to_float);
    let extremes = [elements().reduce(f64::max), elements().reduce(f64::min)];
    let mut numbers = Vec::new();
    for number in extremes.into_iter().flatten().chain(elements().take(FIRST_ELEMENTS)) {
        if !numbers.contains(&number) {
            numbers.push(number);
        }
    }
    numbers
}
