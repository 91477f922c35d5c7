//! The result types of a new op whose author has not spelled them out.

use super::{Builder, numbers};
use crate::diagnostic::Result;
use crate::dialect::{Expr, Family, Module, NewOp, OpKind, Param, shape};
use crate::ir::{Case, Type};
use crate::tensor::ElementType;

impl NewOp {
    /// What its results usually hold, given the types of its `inputs`. For an op on shapes, these are
    /// the whole types. `None` if that is for the author to choose, as for a cast.
    pub fn usual_elements(&self, module: &Module, inputs: &[Type]) -> Option<Vec<Type>> {
        use OpKind::*;
        let first = inputs.first()?.element();
        let storage = first.storage();
        let is_narrow_integer = storage.is_some_and(|ty| !ty.is_float() && ty.bits() < 32);
        let is_narrow_float = storage.is_some_and(|ty| ty.is_float() && ty.bits() <= 8);
        let is_bilinear = matches!(
            self.setting(Param::Mode),
            Some(Expr::Attr(mode)) if mode.as_case() == Some(Case::Bilinear)
        );
        let element = match self.kind {
            _ if self.kind.def().family == Family::Shape => {
                Type::shape(self.shape_length(module, inputs)?)
            }
            Cast | Rescale | Custom | CastFromBlockScaled | CastToBlockScaled => return None,
            ReshapeBlockScaled | RowGatherBlockScaled => return None,
            Fft2d | Rfft2d => return Some(vec![first.clone(); 2]),

            Equal | Greater | GreaterEqual => ElementType::I1.into(),
            ArgMax | ArgMin | ApplyScale => ElementType::I32.into(),
            Select => inputs.get(1)?.element().clone(),
            Mul if is_narrow_integer => ElementType::I32.into(),
            Table if storage?.bits() == 16 => ElementType::I32.into(),
            Table => inputs.get(1)?.element().clone(),
            Conv2dBlockScaled | MatMulTBlockScaled => ElementType::F32.into(),
            Resize if is_narrow_integer && is_bilinear => self.kind.accumulator(first)?.into(),
            Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | FullyConnected | MatMul
            | MatMulT
                if is_narrow_integer || is_narrow_float =>
            {
                self.kind.accumulator(first)?.into()
            }
            _ => first.clone(),
        };
        Some(vec![element])
    }

    fn shape_length(&self, module: &Module, inputs: &[Type]) -> Option<usize> {
        match self.kind {
            OpKind::Dim => Some(1),
            OpKind::ConcatShape => inputs.iter().map(Type::shape_length).sum(),
            OpKind::SliceShape => {
                let size = numbers::of(module, self.setting(Param::Size)?)?.as_splat()?;
                size.as_int()?.try_into().ok()
            }
            _ => inputs.first()?.shape_length(),
        }
    }
}

impl Builder<'_> {
    /// Gives each result of `new` that is a bare element type the shape that the op's rule infers.
    /// The module stays as it is.
    pub fn infer_shapes(&mut self, mut new: NewOp) -> Result<NewOp> {
        let is_whole = |ty: &Type| ty.is_tensor() || ty.shape_length().is_some();
        let is_scalar = |input: &Expr| matches!(*input, Expr::Value(value) if !self.module.type_of(value).is_tensor());
        if new.results.iter().all(is_whole) || new.inputs.first().is_some_and(is_scalar) {
            return Ok(new);
        }
        let given = new.results.clone();
        for result in new.results.iter_mut().filter(|ty| !is_whole(ty)) {
            *result = Type::tensor(None, result.clone());
        }
        // A shape rule reads an op, so one is built for it and erased again.
        let first = self.module.next_op_id();
        let inferred = self.op(new.clone()).and_then(|draft| {
            let draft = self.module.op(draft);
            draft.check_types()?;
            let dims = (0..given.len()).map(|index| shape::infer_result(draft, index));
            dims.collect::<Result<Vec<_>, _>>().map_err(|why| draft.error(why))
        });
        self.module.erase_since(first);
        for ((result, given), dims) in new.results.iter_mut().zip(&given).zip(inferred?) {
            if !is_whole(given) {
                *result = result.with_dims(dims);
            }
        }
        Ok(new)
    }
}
