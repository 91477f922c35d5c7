//! Floats that are integers, less a zero point and times a scale.

use super::{Channels, MAX_LENGTH};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, Value};
use crate::ir::Type;
use crate::passes::analyses::{is_move, plain_dims};
use crate::tensor::{Class, ElementType, Scalar};

/// `scale * (source - zero_point)`, with its elements moved by some layout ops.
#[derive(Clone)]
pub struct Dequantized<'m> {
    pub source: Value<'m>,
    /// How the source's bits are read, which may be unsigned although its type is not.
    pub element: ElementType,
    /// It is positive.
    pub scale: Channels,
    pub zero_point: f64,
    /// A pad among them fills with the zero point.
    moves: Vec<Op<'m>>,
}

impl<'m> Dequantized<'m> {
    pub fn of(value: Value<'m>) -> Option<Self> {
        value.ty().is_float().then(|| Self::within(value, MAX_LENGTH))?
    }

    pub fn whole_zero_point(&self) -> Option<i64> {
        /// A zero point that is added after the scale has been rounded to a float.
        const TOLERANCE: f64 = 1e-3;
        let whole = self.zero_point.round();
        let is_whole = (whole - self.zero_point).abs() < TOLERANCE;
        (is_whole && self.element.range().contains(&(whole as i128))).then_some(whole as i64)
    }

    /// Puts `integers`, which stand for the source and have the type `ty`, through the layout ops.
    pub fn moved(&self, integers: Expr, ty: &Type, zero_point: i64) -> Expr {
        self.moves.iter().fold(integers, |input, &op| {
            let result = op.ty().with_element(ty.element());
            let new = NewOp::like(op).with_input(0, input).with_result(&result);
            match ty.storage().filter(|_| op.kind() == Pad) {
                Some(element) => {
                    new.with(Param::PadConst, Scalar::from_int(element, zero_point.into())).into()
                }
                None => new.into(),
            }
        })
    }

    fn within(value: Value<'m>, length: usize) -> Option<Self> {
        plain_dims(value.ty())?;
        let stored = Self::stored(value);
        if stored.as_ref().is_some_and(|it| it.element.bits() == 8) {
            return stored;
        }
        let derived = value.op().and_then(|op| Self::result_of(op, length.checked_sub(1)?));
        match stored {
            // Wide integers are a step on the way only if they come from narrower ones.
            Some(wide) => {
                derived.filter(|it| it.element.bits() < wide.element.bits()).or(Some(wide))
            }
            None => derived,
        }
    }

    fn stored(value: Value<'m>) -> Option<Self> {
        let is_usual = |ty: &ElementType| matches!(ty.bits(), 8 | 16 | 32);
        let element =
            value.ty().storage().filter(|ty| ty.class() == Class::Integer && is_usual(ty))?;
        let scale = Channels::uniform(1.0);
        Some(Self { source: value, element, scale, zero_point: 0.0, moves: Vec::new() })
    }

    fn result_of(op: Op<'m>, length: usize) -> Option<Self> {
        match op.kind() {
            Cast if keeps_numbers(op) => {
                let input = Self::within(op.input(0), length)?;
                if op.flag(Param::InputUnsigned) { input.into_unsigned() } else { Some(input) }
            }
            Add | Sub | Mul | BitwiseAnd => {
                let (input, constant) = Channels::split_off(op)?;
                Self::within(input, length)?.combined_with(op, &constant)
            }
            Pad if op.scalar(Param::PadConst)?.to_float() != 0.0 => None,
            kind if kind == Pad || is_move(kind) => {
                let mut input = Self::within(op.input(0), length)?;
                if op.kind() == Pad {
                    input.whole_zero_point()?;
                }
                input.scale = input.scale.after(op)?;
                input.moves.push(op);
                Some(input)
            }
            _ => None,
        }
    }

    fn combined_with(self, op: Op, constant: &Channels) -> Option<Self> {
        match op.kind() {
            Mul if op.ty().is_float() && constant.all(|factor| factor > 0.0) => {
                Some(Self { scale: self.scale.times(constant)?, ..self })
            }
            Add | Sub if self.moves.iter().all(|op| op.kind() != Pad) => {
                let steps = constant.zip(&self.scale, |term, scale| term / scale)?.as_uniform()?;
                let sign = if op.kind() == Sub { 1.0 } else { -1.0 };
                Some(Self { zero_point: self.zero_point + sign * steps, ..self })
            }
            // A mask undoes the sign extension of a cast.
            BitwiseAnd if constant.is(2f64.powi(self.element.bits() as i32) - 1.0) => {
                self.into_unsigned()
            }
            _ => None,
        }
    }

    fn into_unsigned(self) -> Option<Self> {
        let element = ElementType::Unsigned(self.element.bits() as u8);
        (self.scale.is(1.0) && self.zero_point == 0.0).then_some(Self { element, ..self })
    }
}

/// Whether a cast gives the numbers that it takes, but for the rounding of a float.
fn keeps_numbers(cast: Op) -> bool {
    let Some((from, to)) = cast.input(0).ty().storage().zip(cast.ty().storage()) else {
        return false;
    };
    if to.is_float() { to.bits() >= 16 } else { !from.is_float() && to.holds(from) }
}
