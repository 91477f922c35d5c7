//! `apply_scale`, which multiplies, rounds and shifts.

use super::builder::{Lowered, Lowering};
use super::term::{Math, Term, Val};
use crate::diagnostic::Result;
use crate::dialect::{NewOp, OpKind, Param};
use crate::ir::{Attr, Attrs, Case};
use crate::tensor::ElementType;

const I32: ElementType = ElementType::I32;
const I64: ElementType = ElementType::I64;

/// Double rounding moves a product from zero by this power of two, if the shift is a long one.
const NUDGE_BIT: i128 = 30;
pub const LAST_SHORT_SHIFT: i128 = 31;

impl Lowering<'_> {
    /// A `tosa.apply_scale`, which is left for `--tosa-to-arith` or for a backend that has one.
    pub fn apply_scale(&mut self, [value, multiplier, shift]: [Val; 3], rounds_twice: bool) -> Val {
        let operands = [value, self.emit_as(multiplier, I32), self.emit_as(shift, ElementType::I8)];
        let mode = Attr::Case(if rounds_twice { Case::DoubleRound } else { Case::SingleRound });
        let op = NewOp::new(OpKind::ApplyScale, self.ids(&operands), &I32.into());
        let scaled = self.tosa(op.with(Param::RoundingMode, mode));
        Val::Runtime(scaled.expect("every release has this op"), I32)
    }
}

pub fn in_64_bits(b: &mut Lowering) -> Lowered {
    on_each_lane(b, |b, x| {
        let value = x[0];
        let zero = b.int(value.ty(), 0);
        let one = b.int(I64, 1);
        let last_short = b.int(I32, LAST_SHORT_SHIFT);
        let shift = b.emit_as(x[2].unsigned(), I32);
        let product = b.emit(value.to(I64) * x[1]);
        let wide_shift = b.emit_as(shift.unsigned(), I64);
        let mut sum = b.emit(product + (one << wide_shift).with(OpKind::ArithShrUi, one));
        if b.op().rounds_twice() {
            let [up, down] = [1, -1].map(|sign| b.int(I64, sign << NUDGE_BIT));
            let nudged = b.emit(value.at_least(zero).select(up, down) + sum);
            sum = b.emit(shift.exceeds(last_short).select(nudged, sum));
        }
        sum >> wide_shift
    })
}

/// For targets without 64-bit integers: the product is a low and a high half.
pub fn in_halves(b: &mut Lowering) -> Lowered {
    if b.inputs().iter().any(|&input| b.ty(input).number().is_none_or(|ty| ty.bits() > 32)) {
        return in_64_bits(b);
    }
    on_each_lane(b, |b, x| {
        let [value, multiplier, shift] = [x[0], x[1], x[2].unsigned()].map(|x| b.emit_as(x, I32));
        let [zero, one, two, nudge_bit, width] = [0, 1, 2, NUDGE_BIT, 32].map(|it| b.int(I32, it));
        let [mut low, mut high] = wide_product(b, value, multiplier);

        // A long shift leaves only bits of the high half. A longer one also rounds there.
        let is_long = b.emit(shift.at_least(width));
        let rounds_high = b.emit(shift.exceeds(width));
        let [lacking, excess] = [width - shift, shift - width].map(|places| b.emit(places));
        let high_left = b.emit(is_long.select(zero, lacking));
        let high_right = b.emit(is_long.select(excess, zero));

        if b.op().rounds_twice() {
            let minus_one = b.int(I32, -1);
            let sign = b.emit(value.at_least(zero).select(one, minus_one));
            let nudge = b.emit(is_long.select(sign, zero));
            let carry = b.emit((low.with(OpKind::ArithShrUi, nudge_bit) + nudge) >> two);
            low = b.emit(low + (nudge << nudge_bit));
            high = b.emit(high + carry);
        }
        let half = b.emit(one << (shift - one));
        let rounded_low = b.emit(low + rounds_high.select(zero, half));
        high = b.emit(high + low.unsigned().exceeds(rounded_low));
        let half = b.emit(one << (high_right - one));
        high = b.emit(high + rounds_high.select(half, zero));

        let of_high = b.emit((high << high_left) >> high_right);
        is_long.select(zero, rounded_low.with(OpKind::ArithShrUi, shift)) + of_high
    })
}

/// The low and the high half.
fn wide_product(b: &mut Lowering, left: Val, right: Val) -> [Val; 2] {
    let factors = b.ids(&[left, right]);
    let types = [I32; 2].map(|ty| b.scalar_type(ty));
    let halves = b.values(OpKind::ArithMulSiExtended, &factors, &types, Attrs::default(), &[]);
    [0, 1].map(|half| Val::Runtime(halves[half], I32))
}

/// The element types of the first input and of the result, if the op has nothing but integers.
pub fn integer_types(b: &Lowering) -> Result<(ElementType, ElementType)> {
    let mut types = b.op().inputs().chain(b.op().results()).map(|value| value.ty());
    match types.find(|ty| ty.number().is_none_or(ElementType::is_float)) {
        Some(ty) => Err(b.error(format_args!("expected integers, found {ty}"))),
        None => Ok((b.number(b.input(0)), b.result_number())),
    }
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
        None => Ok(vec![b.map(compute)?]),
    }
}
