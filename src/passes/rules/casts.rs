//! Casts that can go or merge, and those that TOSA 1.0 lacks.

use super::build::{broadcast_constant, cast_to, zero_extension};
use super::matching::{keep_input, read_from};
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Param, Value, profiles};
use crate::ir::Dim;
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{Class, ElementType, Scalar};

/// A cast that loses nothing can be left out before another, if TOSA has the cast that is left.
pub const CAST_OF_CAST: Pattern = Rule::exact("cast-of-cast").on(&[Cast], cast_of_cast);

fn cast_of_cast(outer: Op) -> Option<Edit> {
    let inner = outer.input(0).producer(Cast)?;
    let x = inner.input(0);
    let first = x.ty().number()?;
    let between = inner.ty().number()?;
    let last = outer.ty().number()?;
    // From a float a cast to integers saturates, and from an integer it wraps.
    let overflows_differently = between.is_float()
        && !first.is_float()
        && last.class() == Class::Integer
        && !last.holds(first);
    let reads_unsigned = inner.flag(Param::InputUnsigned) || outer.flag(Param::InputUnsigned);
    if !between.holds(first) || overflows_differently || reads_unsigned {
        return None;
    }
    if x.ty() == outer.ty() {
        return Some(Edit::replace(x));
    }
    has_cast(first, last).then(|| Edit::replace(NewOp::like(outer).with_input(0, x)))
}

pub const CAST_TO_SAME: Pattern = Rule::exact("cast-to-same").on(&[Cast, TensorCast], keep_input);

/// Two `tensor.cast`s become one, unless the type between them asserts a size that no other does.
pub const TENSOR_CAST_OF_CAST: Pattern =
    Rule::exact("tensor-cast-of-cast").on(&[TensorCast], tensor_cast_of_cast);

fn tensor_cast_of_cast(op: Op) -> Option<Edit> {
    let source = op.input(0).producer(TensorCast)?.input(0);
    let ends = [source.ty(), op.ty()].map(|ty| ty.dims());
    let is_implied = op.input(0).ty().dims().is_none_or(|between| {
        let is_known = |(axis, dim): (usize, &Dim)| {
            dim.is_none() || ends.iter().flatten().any(|dims| dims.get(axis) == Some(dim))
        };
        ends.iter().any(Option::is_some) && between.iter().enumerate().all(is_known)
    });
    if is_implied && source.ty().has_compatible_shape(op.ty()) {
        read_from(op, source)
    } else {
        None
    }
}

/// It becomes a `tensor.cast`, which shape inference and conversion know.
pub const UNREALIZED_SHAPE_CAST: Pattern =
    Rule::exact("unrealized-shape-cast").on(&[UnrealizedCast], unrealized_shape_cast);

fn unrealized_shape_cast(op: Op) -> Option<Edit> {
    op.is_shape_cast().then(|| Edit::replace(op.input(0)))
}

fn cast_types(op: Op) -> Option<(ElementType, ElementType)> {
    let types = op.input(0).ty().number().zip(op.ty().number());
    types.filter(|_| !op.flag(Param::InputUnsigned))
}

/// TOSA has no such cast, even where the two types differ in what they say of the shape.
pub const CAST_TO_SAME_ELEMENTS: Pattern =
    Rule::exact("cast-to-same-elements").on(&[Cast], cast_to_same_elements);

fn cast_to_same_elements(op: Op) -> Option<Edit> {
    cast_types(op).filter(|(from, to)| from == to).map(|_| Edit::replace(op.input(0)))
}

/// A cast that TOSA 1.0 lacks goes by way of a type that holds every value of the first.
pub const CAST_IN_TWO_STEPS: Pattern =
    Rule::exact("cast-in-two-steps").on(&[Cast], cast_in_two_steps);

fn cast_in_two_steps(op: Op) -> Option<Edit> {
    let (from, to) = cast_types(op).filter(|&(from, to)| from != to && !has_cast(from, to))?;
    let input = op.input(0);
    // By way of an integer, 0.25 would be false.
    if from.is_float() && to == ElementType::I1 {
        let wide = input.ty().with_element(ElementType::F32);
        let zero = broadcast_constant(Scalar::from_int(ElementType::F32, 0), &wide);
        let is_zero = NewOp::new(Equal, [cast_to(input, ElementType::F32), zero], op.ty());
        let is_there = from == ElementType::F32 || has_cast(from, ElementType::F32);
        return is_there.then(|| Edit::replace(NewOp::new(LogicalNot, [is_zero], op.ty())));
    }
    let between = match from {
        ElementType::I1 => ElementType::I8,
        _ if from.is_float() => ElementType::F32,
        _ => return None,
    };
    let is_there = has_cast(from, between) && has_cast(between, to);
    is_there.then(|| Edit::replace(NewOp::like(op).with_input(0, cast_to(input, between))))
}

/// An `f32` holds every value of a narrower float.
pub const CAST_THROUGH_F32: Pattern = Rule::exact("cast-through-f32").on(&[Cast], cast_through_f32);

fn cast_through_f32(op: Op) -> Option<Edit> {
    let is_narrow_float = |element: ElementType| element.is_float() && element.bits() < 32;
    cast_types(op).filter(|&(from, to)| is_narrow_float(from) && is_narrow_float(to))?;
    Some(Edit::replace(NewOp::like(op).with_input(0, cast_to(op.input(0), ElementType::F32))))
}

fn has_cast(from: ElementType, to: ElementType) -> bool {
    profiles::has_in_1_0(Cast, &[from, to])
}

/// The ops that do what a cast with `input_unsigned` does, without that flag. `None` if no wider
/// integer holds its input.
pub fn without_unsigned_input(op: Op) -> Option<NewOp> {
    let plain = NewOp::like(op).without(Param::InputUnsigned);
    let input = op.input(0);
    let Some(ElementType::Signless(bits @ 2..)) = input.ty().storage() else { return Some(plain) };
    let result = op.ty().storage();
    if result.is_some_and(|result| !result.is_float() && result.bits() <= bits.into()) {
        return Some(plain);
    }
    let wide = match (bits, result) {
        (..32, _) => ElementType::I32,
        (32, Some(ElementType::F32)) => {
            return Some(NewOp { extra_attrs: plain.extra_attrs, ..unsigned_as_f32(input) });
        }
        // An `f32` is exact for all integers that do not overflow an `f16`.
        (32, Some(ElementType::F16)) => return Some(plain.with_input(0, unsigned_as_f32(input))),
        (32..64, _) => ElementType::I64,
        _ => return None,
    };
    let extended = zero_extension(input, bits.into(), wide);
    // TOSA has no cast from a type to itself.
    Some(if op.ty().number() == Some(wide) {
        NewOp { extra_attrs: plain.extra_attrs, ..extended.with_result(op.ty()) }
    } else {
        plain.with_input(0, extended)
    })
}

/// Each half of an `i32` is exact as a float, so only their sum rounds, as the cast would.
fn unsigned_as_f32(input: Value) -> NewOp {
    let ty = input.ty().with_element(ElementType::F32);
    let half = |kind, operand| {
        let constant = broadcast_constant(Scalar::from_int(ElementType::I32, operand), input.ty());
        NewOp::cast(NewOp::new(kind, [input.into(), constant], input.ty()), &ty)
    };
    let weight = broadcast_constant(Scalar::from_int(ElementType::F32, 1 << 16), &ty);
    let high = NewOp::new(Mul, [half(LogicalRightShift, 16).into(), weight], &ty);
    NewOp::new(Add, [high, half(BitwiseAnd, 0xFFFF)], &ty)
}

/// The same, unless it takes an `i64`, which TOSA 1.0 lacks.
pub const MASKED_UNSIGNED_CAST: Pattern =
    Rule::exact("masked-unsigned-cast").on(&[Cast], masked_unsigned_cast);

fn masked_unsigned_cast(op: Op) -> Option<Edit> {
    let is_wide = op.input(0).ty().number()?.bits() >= 32;
    let needs_i64 = is_wide && op.ty().number() == Some(ElementType::BF16);
    if !op.flag(Param::InputUnsigned) || needs_i64 {
        return None;
    }
    without_unsigned_input(op).map(Edit::replace)
}

/// A mask such as `select(p, 0, lowest)` that is cast from 64 bits is cast first. Once that has
/// folded, the constant needs no wide type any more.
pub const CAST_BEFORE_SELECT: Pattern =
    Rule::exact("cast-before-select").on(&[Cast], cast_before_select);

fn cast_before_select(cast: Op) -> Option<Edit> {
    /// How many ops may stand between the constant and the cast.
    const MAX_DEPTH: usize = 8;
    let (from, to) = cast_types(cast)?;
    let producer = cast.input(0).op()?;
    if from.bits() != 64 || to.bits() == 64 || !passes_on_huge_constant(producer, MAX_DEPTH) {
        return None;
    }
    let mut early = NewOp::like(producer).with_result(&producer.ty().with_element(to));
    for (index, data) in data_inputs(producer) {
        early = early.with_input(index, cast_to(data, to));
    }
    Some(Edit::replace(early))
}

/// The inputs whose elements `op` passes on unchanged, if it does nothing else, with their positions.
fn data_inputs(op: Op<'_>) -> impl Iterator<Item = (usize, Value<'_>)> {
    let first = match op.kind() {
        Select => 1,
        Concat | Reshape | Reverse | Slice | Tile | Transpose => 0,
        _ => usize::MAX,
    };
    op.inputs().enumerate().skip(first)
}

/// Whether its result may hold a constant that is too large for 32 bits.
fn passes_on_huge_constant(op: Op, depth: usize) -> bool {
    let is_huge = |number: Scalar| match number.as_int() {
        Some(value) => i32::try_from(value).is_err(),
        None => number.to_float().is_finite() && number.to_float().abs() > f32::MAX.into(),
    };
    let leads_to_one = |input: Value| match (input.constant(), input.op()) {
        (Some(data), _) => data.stored_scalars().any(is_huge),
        // A shared value is not followed, which keeps the search small.
        (None, Some(op)) if depth > 0 && input.users().len() == 1 => {
            passes_on_huge_constant(op, depth - 1)
        }
        _ => false,
    };
    data_inputs(op).any(|(_, input)| leads_to_one(input))
}
