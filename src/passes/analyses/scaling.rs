//! A `rescale` that treats all its elements alike, as numbers.

use crate::dialect::{Op, OpKind, Param, Value};
use crate::eval::scale_32;
use crate::tensor::ElementType;

#[derive(Clone, Copy, PartialEq)]
pub struct Scaling {
    pub multiplier: i64,
    pub shift: i64,
    pub input_zp: i64,
    pub output_zp: i64,
    pub rounds_twice: bool,
}

impl Scaling {
    pub const UNIT: Self =
        Self { multiplier: 1 << 30, shift: 30, input_zp: 0, output_zp: 0, rounds_twice: false };

    /// `None` unless `op` is a `rescale` between signless integers with one constant scale.
    pub fn of(op: Op) -> Option<Self> {
        let is_signless =
            |value: Value| matches!(value.ty().number(), Some(ElementType::Signless(_)));
        let is_plain = op.kind() == OpKind::Rescale
            && is_signless(op.input(0))
            && is_signless(op.result())
            && !op.flag(Param::InputUnsigned)
            && !op.flag(Param::OutputUnsigned);
        if !is_plain {
            return None;
        }
        Some(Self {
            multiplier: op.int(Param::Multiplier).filter(|&multiplier| multiplier >= 0)?,
            shift: op.int(Param::Shift).filter(|shift| (2..=62).contains(shift))?,
            input_zp: op.int(Param::InputZp)?,
            output_zp: op.int(Param::OutputZp)?,
            rounds_twice: op.rounds_twice(),
        })
    }

    /// The input and the scaling of the widening `rescale` that makes `value`.
    pub fn widening_to(value: Value<'_>) -> Option<(Value<'_>, Self)> {
        let op = value.op().filter(|op| op.is_widening_rescale())?;
        Some((op.input(0), Self::of(op)?))
    }

    /// `k`, if it multiplies by the whole number `2^k`, and so never rounds.
    pub fn exponent(self) -> Option<i64> {
        let highest_bit = i64::from(self.multiplier.checked_ilog2()?);
        (self.multiplier == 1 << highest_bit && highest_bit >= self.shift)
            .then_some(highest_bit - self.shift)
    }

    /// Whether it only moves the zero point.
    pub fn is_unit(self) -> bool {
        self.exponent() == Some(0)
    }

    /// What it makes of `value`, as a `result`. `None` if that may be unpredictable.
    pub fn apply(self, value: i64, result: ElementType) -> Option<i64> {
        let [value, multiplier, shift] =
            [value - self.input_zp, self.multiplier, self.shift].map(i128::from);
        let scaled = scale_32(value, multiplier, shift, self.rounds_twice).ok()?;
        let (min, max) = result.range().into_inner();
        (scaled + i128::from(self.output_zp)).clamp(min, max).try_into().ok()
    }
}
