//! The ops that compute on integers. TOSA adds and compares in `i32` alone.

use std::iter::zip;

use crate::dialect::{Expr, NewOp, OpKind, Param};
use crate::ir::{Attr, Case, Type};
use crate::passes::analyses::Scaling;
use crate::passes::rules::tables;
use crate::rewrite::{Patch, Planned};
use crate::tensor::{ElementType, Scalar, Shape, Tensor};

const I8: ElementType = ElementType::I8;
const I32: ElementType = ElementType::I32;

impl Patch {
    pub fn literal(&mut self, tensor: Tensor) -> Planned {
        let ty = Type::static_tensor(tensor.shape(), tensor.element_type());
        self.constant(tensor, &ty)
    }

    /// An `i32` that broadcasts against `like`.
    pub fn number(&mut self, value: i32, like: &Planned) -> Planned {
        let ones = vec![1; like.shape().len()];
        self.literal(Tensor::splat(Scalar::from_int(I32, value.into()), &ones))
    }

    /// One `i32` for each position along `axis` of `like`.
    pub fn numbers_along(&mut self, axis: usize, values: &[i64], like: &Planned) -> Planned {
        let mut sizes = vec![1; like.shape().len()];
        sizes[axis] = values.len();
        self.literal(Tensor::from_ints(I32, values).reshaped(&sizes))
    }

    pub fn widen(&mut self, value: impl Into<Planned>) -> Planned {
        self.cast(value.into(), I32)
    }

    pub fn cast(&mut self, value: Planned, into: ElementType) -> Planned {
        if value.element() == into {
            return value;
        }
        let ty = value.ty.with_element(into);
        self.insert(NewOp::cast(value, &ty))
    }

    /// The nearest value that `into` holds. It is a rescale by one, and its multiplier has 16 bits,
    /// since one of 32 bits is defined only for smaller values.
    pub fn saturate(&mut self, value: Planned, into: ElementType) -> Planned {
        const SHIFT: i64 = 14;
        let from = value.element();
        if from == into {
            return value;
        }
        let list = |ty, number| Expr::constant(Tensor::from_ints(ty, &[number]), &Type::from(ty));
        let rescale = NewOp::new(OpKind::Rescale, [&value], &value.ty.with_element(into))
            .with(Param::Multiplier, list(ElementType::I16, 1 << SHIFT))
            .with(Param::Shift, list(I8, SHIFT))
            .with(Param::InputZp, Scalar::from_int(from, 0))
            .with(Param::OutputZp, Scalar::from_int(into, 0))
            .with(Param::RoundingMode, Attr::from(Case::SingleRound));
        let flags =
            [Param::Scale32, Param::PerChannel, Param::InputUnsigned, Param::OutputUnsigned];
        self.insert(flags.into_iter().fold(rescale, |rescale, flag| rescale.with(flag, false)))
    }

    /// An elementwise op that neither scales nor rounds.
    pub fn binary(&mut self, kind: OpKind, left: &Planned, right: &Planned) -> Planned {
        let sizes: Shape = zip(left.shape(), right.shape()).map(|(a, b)| a.max(b)).collect();
        let new = NewOp::new(kind, [left, right], &left.ty.with_shape(&sizes));
        self.insert(match kind {
            OpKind::Mul => new.with(Param::Shift, Scalar::from_int(I8, 0)),
            OpKind::ArithmeticRightShift => new.with(Param::Round, false),
            _ => new,
        })
    }

    pub fn with_number(&mut self, kind: OpKind, left: &Planned, right: i32) -> Planned {
        let right = self.number(right, left);
        self.binary(kind, left, &right)
    }

    pub fn reduce(&mut self, kind: OpKind, value: &Planned, axis: usize) -> Planned {
        let ty = value.ty.with_shape(&value.shape_with(axis, 1));
        self.insert(NewOp::new(kind, [value], &ty).with(Param::Axis, axis))
    }

    pub fn rescale(&mut self, x: &Planned, scaling: Scaling, element: ElementType) -> Planned {
        let number = |value| Attr::array(ElementType::I64, &[value]);
        let rounding = if scaling.rounds_twice { Case::DoubleRound } else { Case::SingleRound };
        let rescale = NewOp::new(OpKind::Rescale, [x], &x.ty.with_element(element))
            .with(Param::Multiplier, number(scaling.multiplier))
            .with(Param::Shift, number(scaling.shift))
            .with(Param::InputZp, Attr::int(ElementType::I32, scaling.input_zp))
            .with(Param::OutputZp, Attr::int(ElementType::I32, scaling.output_zp))
            .with(Param::RoundingMode, Attr::from(rounding))
            .with(Param::Scale32, true)
            .with(Param::PerChannel, false);
        self.insert(rescale)
    }

    /// A `table` of what `entry` gives for each `i8`. `None` if it gives no `i8` for one.
    pub fn table(&mut self, x: &Planned, entry: impl Fn(i64) -> Option<i64>) -> Option<Planned> {
        let entries = (-128..128).map(|value| i8::try_from(entry(value)?).ok());
        let entries: Vec<_> = entries.collect::<Option<_>>()?;
        if entries.iter().copied().eq(i8::MIN..=i8::MAX) {
            return Some(x.clone());
        }
        Some(self.insert(tables::table(x, entries.into_iter(), &x.ty)))
    }

    /// An `i8` that is 1 where `test` holds, and else 0. It sees each value saturated to a byte.
    pub fn test(&mut self, value: Planned, test: fn(i8) -> bool) -> Planned {
        let bytes = self.saturate(value, I8);
        let entries = (i8::MIN..=i8::MAX).map(|byte| test(byte).into());
        self.insert(tables::table(&bytes, entries, &bytes.ty))
    }
}
