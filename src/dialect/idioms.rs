//! Edits whose spelling differs between releases in more than where a parameter is kept.
//! They are here so that the passes need not know.

use super::{Expr, NewOp, Op, OpKind, Param};
use crate::ir::{Attr, Attrs, Elements, Type};
use crate::tensor::{ElementType, Scalar, Tensor};

/// What a new pad fills with. Up to LLVM 20, the two are written in different ways.
#[derive(Clone, Copy)]
pub enum PadFill {
    Value(Scalar),
    ZeroPoint(Scalar),
}

impl NewOp {
    /// `padding` has the sizes before and after each dimension. `None` if a number does not fit.
    pub fn pad(
        input: impl Into<Expr>,
        padding: &[usize],
        fill: PadFill,
        result: &Type,
    ) -> Option<Self> {
        let (PadFill::Value(number) | PadFill::ZeroPoint(number)) = fill;
        // An old zero point need not fit the type that it belongs to.
        let stored = number.saturate_to(result.storage()?);
        if stored.to_float() != number.to_float() {
            return None;
        }
        let (size_type, value) = match fill {
            PadFill::Value(_) => (
                ElementType::I64,
                Expr::Constant(stored.into(), Type::static_tensor(&[], stored.ty())),
            ),
            PadFill::ZeroPoint(_) => (ElementType::I32, stored.into()),
        };
        let sizes = padding.iter().map(|&size| i32::try_from(size).ok().map(i64::from));
        let sizes = Tensor::from_ints(size_type, &sizes.collect::<Option<Vec<_>>>()?);
        let pad = Self::new(OpKind::Pad, [input], result);
        Some(
            pad.with(Param::Padding, Expr::constant(sizes, &size_type.into()))
                .with(Param::PadConst, value),
        )
    }
}

impl Op<'_> {
    /// The operands of a pad that leaves its value out, as it may up to LLVM 20, and then `value`.
    /// `None` if it has one.
    pub fn operands_with_pad_value(self, value: Scalar) -> Option<Vec<Expr>> {
        if self.param_operand(Param::PadConst).is_some() {
            return None;
        }
        let value = Expr::constant(value.into(), self.ty());
        Some(self.operands().map(Expr::from).chain([value]).collect())
    }

    /// Up to LLVM 20, a program may keep a transpose's permutation in an `arith.constant`. For such
    /// a transpose, this is another constant of that kind, which holds `perms`.
    pub fn foreign_perms(self, perms: &[usize]) -> Option<NewOp> {
        let old = self.param_operand(Param::Perms)?.producer(OpKind::ArithConstant)?;
        let axes: Vec<_> = perms.iter().map(|&axis| axis as i64).collect();
        let values = Elements::dense(Tensor::from_ints(old.ty().number()?, &axes));
        Some(NewOp::like(old).with_result(&values.ty).with(Param::Values, Attr::from(values)))
    }

    /// Copies its attributes for `param` into `attrs`, unless `keeps(theirs, own)`. Up to LLVM 20,
    /// a clamp has each bound twice, for integers and for floats, and both must stay right.
    pub fn merge_param_into(
        self,
        attrs: &mut Attrs,
        param: Param,
        keeps: impl Fn(Scalar, Scalar) -> bool,
    ) {
        for (name, own) in self.attrs_of(param) {
            match (attrs.get(name), own) {
                (Some(&Attr::Number(theirs)), &Attr::Number(own)) if keeps(theirs, own) => {}
                _ => _ = attrs.set(name, own.clone()),
            }
        }
    }
}
