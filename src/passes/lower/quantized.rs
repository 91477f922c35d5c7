//! Fixed-point arithmetic: `rescale`, `table` and `apply_scale`.

use super::builder::{Lowered, Lowering};
use super::term::{Math, Term, Val, signless};
use crate::diagnostic::Result;
use crate::dialect::{NewOp, OpKind, Param};
use crate::ir::{Attr, Attrs, Case, ValueId};
use crate::tensor::{ElementType, Scalar, Tensor};

const I32: ElementType = ElementType::I32;
const I64: ElementType = ElementType::I64;

/// Double rounding moves a product this far from zero, if the shift is above [`LAST_SINGLE_SHIFT`].
const NUDGE: i64 = 1 << 30;
const LAST_SINGLE_SHIFT: i64 = 31;

impl Lowering<'_> {
    /// A `tosa.apply_scale`, which is left for `--tosa-to-arith` or for a backend that has one.
    pub fn apply_scale(
        &mut self,
        value: impl Into<Term>,
        multiplier: impl Into<Term>,
        shift: impl Into<Term>,
        rounds_twice: bool,
    ) -> Val {
        let operands =
            [self.emit(value), self.emit_as(multiplier, I32), self.emit_as(shift, ElementType::I8)];
        let mode = Attr::Case(if rounds_twice { Case::DoubleRound } else { Case::SingleRound });
        let op = NewOp::new(OpKind::ApplyScale, self.ids(&operands), &I32.into());
        let scaled = self.builder().value(op.with(Param::RoundingMode, mode));
        Val::Runtime(scaled.expect("every release has this op"), I32)
    }
}

pub fn rescale(b: &mut Lowering) -> Lowered {
    let (from, to) = integer_types(b)?;
    let with_sign = |ty: ElementType, param| {
        if b.op().flag(param) { ElementType::Unsigned(ty.bits() as u8) } else { ty }
    };
    let from = with_sign(from, Param::InputUnsigned);
    let to = with_sign(to, Param::OutputUnsigned);
    let wide = match from {
        ElementType::I48 => from,
        _ if from.range().end() <= I32.range().end() => I32,
        _ => I64,
    };
    let input_zp = b.zero_point(Param::InputZp, from, wide)?;
    let output_zp = b.zero_point(Param::OutputZp, to, I32)?;
    let rounds_twice = b.op().rounds_twice()
        && b.op().flag(Param::Scale32)
        && b.op().tensor(Param::Shift).is_none_or(|shifts| has_long_shift(&shifts));

    let mut inputs = b.inputs();
    let mut factors = [None; 2];
    for (factor, param) in factors.iter_mut().zip([Param::Multiplier, Param::Shift]) {
        if b.op().flag(Param::PerChannel) && b.op().scalar(param).is_none() {
            inputs.push(per_channel(b, param)?);
        } else {
            *factor = Some(b.param(param, I32)?);
        }
    }
    let result = b.map(&inputs, |b, x| {
        let mut next = 0;
        let [multiplier, shift] = factors.map(|factor| {
            next += usize::from(factor.is_none());
            factor.unwrap_or(x[next])
        });
        let scaled =
            b.apply_scale(x[0].read_as(from).to(wide) - input_zp, multiplier, shift, rounds_twice);
        (scaled + output_zp).saturate(I32, to)
    })?;
    Ok(vec![result])
}

fn integer_types(b: &Lowering) -> Result<(ElementType, ElementType)> {
    let mut types = b.op().inputs().chain(b.op().results()).map(|value| value.ty());
    match types.find(|ty| ty.number().is_none_or(ElementType::is_float)) {
        Some(ty) => Err(b.error(format_args!("expected integers, found {ty}"))),
        None => Ok((b.number(b.input(0)), b.result_number())),
    }
}

fn has_long_shift(shifts: &Tensor) -> bool {
    let is_long = |shift: Scalar| shift.as_int() > Some(LAST_SINGLE_SHIFT.into());
    shifts.as_splat().map_or_else(|| shifts.scalars().any(is_long), is_long)
}

fn per_channel(b: &mut Lowering, param: Param) -> Result<ValueId> {
    match (b.op().param_operand(param), b.op().tensor(param)) {
        (Some(operand), _) if operand.ty().rank() == Some(1) && operand.ty().number().is_some() => {
            Ok(operand.id)
        }
        (None, Some(numbers)) => Ok(b.dense(numbers)),
        _ => Err(b.error(format_args!("`{}` must be a tensor of rank 1", param.into_str()))),
    }
}

pub fn table(b: &mut Lowering) -> Lowered {
    let table = b.input(1);
    let (from, _) = integer_types(b)?;
    b.shape::<1>(table)?;
    let result = match signless(from) {
        ElementType::I8 => b.map(&[b.input(0)], |b, x| {
            b.extract(table, [x[0].to(ElementType::Index) - Val::extreme(from, false)]).into()
        }),
        // The high nine bits pick two neighbours, and the low seven interpolate between them.
        ElementType::I16 => b.map(&[b.input(0)], |b, x| {
            let offset = b.emit(x[0].to(I32) - Val::extreme(from, false));
            let index = b.emit_as(offset >> 7, ElementType::Index);
            let base = b.extract(table, [index]);
            let next = b.extract(table, [index + 1]);
            let base = b.emit_as(base, I32);
            (base << 7) + (next.to(I32) - base) * (offset & 127)
        }),
        _ => Err(b.error(format_args!("expected an input of i8 or i16, found {from}"))),
    }?;
    Ok(vec![result])
}

pub fn apply_scale(b: &mut Lowering) -> Lowered {
    on_each_lane(b, |b, x| {
        let value = x[0];
        let shift = b.emit_as(x[2].unsigned(), I64);
        let mut product = value.to(I64) * x[1] + ((Val::int(I64, 1).unsigned() << shift) >> 1);
        if b.op().rounds_twice() {
            let nudge = value.at_least(0).select(Val::int(I64, NUDGE.into()), -NUDGE);
            product = product + shift.exceeds(LAST_SINGLE_SHIFT).select(nudge, 0);
        }
        product >> shift
    })
}

/// For targets without 64-bit integers: the product is a low and a high half.
pub fn apply_scale_in_halves(b: &mut Lowering) -> Lowered {
    if b.inputs().iter().any(|&input| b.ty(input).number().is_none_or(|ty| ty.bits() > 32)) {
        return apply_scale(b);
    }
    on_each_lane(b, |b, x| {
        let [value, multiplier, shift] = [x[0], x[1], x[2].unsigned()].map(|x| b.emit_as(x, I32));
        let factors = b.ids(&[value, multiplier]);
        let ty = b.scalar_type(I32);
        let halves = b.values(
            OpKind::ArithMulSiExtended,
            &factors,
            &[ty.clone(), ty],
            Attrs::default(),
            &[],
        );
        let mut sum = [Val::Runtime(halves[0], I32).unsigned(), Val::Runtime(halves[1], I32)];

        let half = b.emit(Val::int(I32, 1) << ((shift - 1) & 31));
        let half_is_high = b.emit(shift.exceeds(32));
        sum = add_halves(b, sum, half_is_high.select(0, half), half_is_high.select(half, 0));
        let is_long = b.emit(shift.exceeds(LAST_SINGLE_SHIFT));
        if b.op().rounds_twice() {
            let nudge = value.at_least(0).select(Val::int(I32, NUDGE.into()), -NUDGE);
            let nudge = b.emit(is_long.select(nudge, 0));
            sum = add_halves(b, sum, nudge.into(), nudge >> 31);
        }
        let [low, high] = sum;
        let places = b.emit(shift & 31);
        is_long.select(high >> places, (high << ((Term::from(32) - places) & 31)) | (low >> places))
    })
}

fn add_halves(
    b: &mut Lowering,
    [low, high]: [Val; 2],
    more_low: Term,
    more_high: Term,
) -> [Val; 2] {
    let sum = b.emit(low + more_low);
    [sum, b.emit(high + more_high + low.exceeds(sum))]
}

/// arith works on vectors and tensors as it does on numbers, but its constants need static sizes.
fn on_each_lane(b: &mut Lowering, compute: fn(&mut Lowering, &[Val]) -> Term) -> Lowered {
    let ty = &b.op().ty().clone();
    let inputs = b.inputs();
    let (_, to) = integer_types(b)?;
    let are_alike = inputs.iter().all(|&input| b.ty(input).with_element(to) == *ty);
    if are_alike && (ty.element() == ty || ty.static_shape().is_some()) {
        b.lanes = Some(ty.clone());
        let operands: Vec<_> = inputs.iter().map(|&input| b.load(input)).collect();
        let result = compute(b, &operands);
        return Ok(vec![b.store(result, ty)]);
    }
    match inputs.iter().map(|&input| b.ty(input)).find(|ty| !ty.is_tensor() || ty.rank().is_none())
    {
        Some(other) => {
            Err(b.error(format_args!("expected operands shaped like {ty}, found {other}")))
        }
        None => Ok(vec![b.map(&inputs, compute)?]),
    }
}
