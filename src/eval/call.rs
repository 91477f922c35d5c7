//! What a kernel works from, and how it reads its op's parameters.

use super::{EvalError, Result};
use crate::dialect::{Op, Param};
use crate::tensor::{ElementType, Lane, Scalar, Shape, Tensor, Workspace};

pub struct Call<'a> {
    /// Bound to `operands`, so its parameters are all known.
    pub op: Op<'a>,
    pub operands: &'a [Tensor],
    pub workspace: &'a Workspace,
    /// Of the first result.
    pub ty: ElementType,
    pub shape: Shape,
}

impl Call<'_> {
    pub fn unsupported(&self) -> EvalError {
        let inputs: Vec<_> =
            self.op.inputs().map(|input| input.ty().element().to_string()).collect();
        EvalError::UnsupportedType(format!(
            "{} with a result of {}",
            inputs.join(" and "),
            self.op.ty().element()
        ))
    }

    pub fn inputs(&self) -> &[Tensor] {
        &self.operands[..self.op.inputs().len()]
    }

    /// A parameter that is one integer.
    pub fn int(&self, param: Param) -> Result<i128> {
        self.op.scalar(param).and_then(|scalar| scalar.as_int()).ok_or_else(|| malformed(param))
    }

    /// The zero point of elements of type `ty`. Before LLVM 22, that of unsigned ones is written as signless.
    pub fn zero_point<L: Lane>(&self, param: Param, ty: ElementType) -> Result<L> {
        let written = self.op.scalar(param).ok_or_else(|| malformed(param))?;
        let is_signless =
            ty.is_unsigned() && written.ty() == ElementType::Signless(ty.bits() as u8);
        Ok(L::of(if is_signless { Scalar::from_bits(ty, written.bits()) } else { written }))
    }

    pub fn sizes(&self, param: Param) -> Result<Vec<usize>> {
        self.op.sizes(param).ok_or_else(|| malformed(param))
    }

    pub fn axis(&self) -> Result<usize> {
        self.op.axis().ok_or_else(|| malformed(Param::Axis))
    }
}

pub fn malformed(param: Param) -> EvalError {
    EvalError::Invalid(format!("`{}` is out of range or of the wrong type", param.into_str()))
}
