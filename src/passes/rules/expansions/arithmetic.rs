//! The steps of a sketch that compute. TOSA adds and compares in `i32` alone.

use std::iter::zip;

use super::sketch::{Sketch, element, shape, shape_with};
use crate::dialect::{Expr, NewOp, OpKind, Param};
use crate::ir::{Attr, Case, Type};
use crate::rewrite::Planned;
use crate::tensor::{ElementType, Scalar, Shape, Tensor};

const I8: ElementType = ElementType::I8;
const I32: ElementType = ElementType::I32;

impl Sketch<'_> {
    pub fn constant(&mut self, tensor: Tensor) -> Planned {
        let ty = Type::static_tensor(tensor.shape(), tensor.element_type());
        self.patch.constant(tensor, &ty)
    }

    /// An `i32` that broadcasts against `like`.
    pub fn number(&mut self, value: i32, like: &Planned) -> Planned {
        let ones = vec![1; shape(like).len()];
        self.constant(Tensor::splat(Scalar::from_int(I32, value.into()), &ones))
    }

    /// One `i32` for each position along `axis` of `like`.
    pub fn numbers_along(&mut self, axis: usize, values: &[i64], like: &Planned) -> Planned {
        let mut sizes = vec![1; shape(like).len()];
        sizes[axis] = values.len();
        self.constant(Tensor::from_ints(I32, values).reshaped(&sizes))
    }

    pub fn widen(&mut self, value: impl Into<Planned>) -> Planned {
        self.cast(value.into(), I32)
    }

    pub fn cast(&mut self, value: Planned, into: ElementType) -> Planned {
        if element(&value) == into {
            return value;
        }
        let ty = value.ty.with_element(into);
        self.add(NewOp::cast(value, &ty))
    }

    /// The nearest value that `into` holds. It is a rescale by one, and its multiplier has 16 bits,
    /// since one of 32 bits is defined only for smaller values.
    pub fn saturate(&mut self, value: Planned, into: ElementType) -> Planned {
        const SHIFT: i64 = 14;
        let from = element(&value);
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
        self.add(flags.into_iter().fold(rescale, |rescale, flag| rescale.with(flag, false)))
    }

    /// An elementwise op that neither scales nor rounds.
    pub fn binary(&mut self, kind: OpKind, left: &Planned, right: &Planned) -> Planned {
        let sizes: Shape = zip(shape(left), shape(right)).map(|(a, b)| a.max(b)).collect();
        let new = NewOp::new(kind, [left, right], &left.ty.with_shape(&sizes));
        self.add(match kind {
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
        let ty = value.ty.with_shape(&shape_with(value, axis, 1));
        self.add(NewOp::new(kind, [value], &ty).with(Param::Axis, axis))
    }

    /// An `i8` that is 1 where `test` holds, and else 0. It sees each value saturated to a byte.
    pub fn test(&mut self, value: Planned, test: fn(i8) -> bool) -> Planned {
        let bytes = self.saturate(value, I8);
        let entries: Vec<_> = (i8::MIN..=i8::MAX).map(|byte| test(byte).into()).collect();
        let table = self.constant(Tensor::from_ints(I8, &entries));
        self.add(NewOp::new(OpKind::Table, [&bytes, &table], &bytes.ty))
    }
}
