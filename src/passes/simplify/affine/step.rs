//! An op that scales or offsets floats by a constant.

use super::numbers::Numbers;
use crate::dialect::{Op, OpKind, Param, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Scale,
    Offset,
}

pub struct Step<'m> {
    pub op: Op<'m>,
    pub effect: Effect,
    /// What it applies to. It has the result's shape.
    pub input: Value<'m>,
    /// Which operand is the constant.
    pub constant_index: usize,
    /// Those of a `sub` are negated.
    pub numbers: Numbers,
}

impl<'m> Step<'m> {
    pub fn of(op: Op<'m>) -> Option<Self> {
        let effect = match op.kind() {
            OpKind::Mul if op.int(Param::Shift) == Some(0) => Effect::Scale,
            OpKind::Add | OpKind::Sub => Effect::Offset,
            _ => return None,
        };
        let constant_index = usize::from(op.kind() == OpKind::Sub || !op.input(0).is_constant());
        let input = op.input(1 - constant_index);
        if !is_wide_float(input) || input.ty() != op.ty() || input.is_constant() {
            return None;
        }
        let mut numbers = Numbers::of(op.input(constant_index), input.ty())?;
        if op.kind() == OpKind::Sub {
            numbers = numbers.negated()?;
        }
        Some(Self { op, effect, input, constant_index, numbers })
    }
}

/// A cast to a narrower float is meant to quantize, and so nothing moves across it.
pub fn is_wide_float(value: Value) -> bool {
    value.ty().number().is_some_and(|ty| ty.is_float() && ty.bits() >= 16)
        && value.ty().rank().is_some()
}
