//! An op that scales or offsets floats by a constant.

use super::accuracy::format_of;
use super::numbers::{Numbers, data_of};
use crate::dialect::{Op, OpKind, Param, Value};
use crate::tensor::FloatFormat;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Scale,
    Offset,
}

pub struct Step<'m> {
    pub op: Op<'m>,
    pub effect: Effect,
    /// What it applies to. It has the result's type.
    pub input: Value<'m>,
    pub format: FloatFormat,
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
        let constant_index =
            usize::from(op.kind() == OpKind::Sub || data_of(op.input(0)).is_none());
        let input = op.input(1 - constant_index);
        let format = format_of(input)?;
        if input.ty() != op.ty() || input.is_constant() {
            return None;
        }
        let mut numbers = Numbers::of(op.input(constant_index), input.ty())?;
        if op.kind() == OpKind::Sub {
            numbers = numbers.negated(&op.module.workspace)?;
        }
        Some(Self { op, effect, input, format, constant_index, numbers })
    }
}
