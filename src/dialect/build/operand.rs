//! The operands that carry parameters.

use super::{Builder, OpParts, numbers};
use crate::dialect::Carrier;
use crate::dialect::{Expr, Module, NewOp, OpKind, Param, Release};
use crate::ir::{Type, ValueId};
use crate::tensor::{ElementType, Tensor};

impl OpParts {
    /// Reuses a value that already has the carrier's type, and otherwise makes a constant.
    pub(super) fn operand(
        &self,
        builder: &mut Builder,
        param: Param,
        carrier: Carrier,
        value: &Expr,
    ) -> Option<ValueId> {
        let numbers = self.numbers(builder.module, param, value);
        let count = numbers.as_ref().map_or(0, Tensor::len);
        let ty = self.carrier_type(builder.module, carrier, numbers.as_ref())?;
        if let &Expr::Value(id) = value {
            let found = builder.module.type_of(id);
            let is_same_sort = found.shape_length().is_some() == ty.shape_length().is_some();
            let is_as_good = match carrier {
                Carrier::Pairs => is_same_sort,
                Carrier::PadValue if numbers.is_none() && found.rank() != ty.rank() => {
                    let shape = ty.static_shape()?;
                    let reshape = NewOp::new(OpKind::Reshape, [id], &found.with_shape(&shape));
                    return builder.value(reshape.with(Param::Shape, shape.to_vec())).ok();
                }
                Carrier::LikeInput(_) | Carrier::LikeResult
                    if numbers.is_none() && differ_in_sign(found.number(), ty.number()) =>
                {
                    let cast = NewOp::new(OpKind::Cast, [id], &found.with_element(ty.element()));
                    return builder.value(cast).ok();
                }
                _ => is_same_sort && numbers.is_none(),
            };
            if *found == ty || is_as_good {
                return Some(id);
            }
        }
        let stored = ty.storage().unwrap_or(ElementType::Index);
        let meant = self.unsigned_type(builder.module, param).unwrap_or(stored);
        let numbers = numbers::convert(&numbers?, meant)?.reinterpreted(stored);
        let shape = ty.static_shape().unwrap_or_else(|| [count][..].into());
        (shape.iter().product::<usize>() == count)
            .then(|| builder.constant(numbers.reshaped(&shape), &ty))
    }

    fn carrier_type(
        &self,
        module: &Module,
        carrier: Carrier,
        numbers: Option<&Tensor>,
    ) -> Option<Type> {
        let count = numbers.map_or(0, Tensor::len);
        let one_of = |ty| Some(Type::static_tensor(&[1], self.release.storage_of(ty)?));
        Some(match carrier {
            Carrier::Shape(_) => Type::shape(count),
            Carrier::LikeInput(index) => one_of(&self.inputs[index])?,
            Carrier::LikeResult => one_of(&self.results[0])?,
            Carrier::One(ty) => Type::static_tensor(&[1], ty),
            Carrier::List(ty) => Type::static_tensor(&[count], ty),
            Carrier::Multipliers if self.flag(module, Param::Scale32) => {
                Type::static_tensor(&[count], ElementType::I32)
            }
            Carrier::Multipliers => Type::static_tensor(&[count], ElementType::I16),
            Carrier::Pairs => {
                let narrow = numbers.map(Tensor::element_type).filter(|&ty| ty == ElementType::I32);
                Type::static_tensor(&[count / 2, 2], narrow.unwrap_or(ElementType::I64))
            }
            Carrier::PadValue if self.release < Release::Llvm21 => {
                Type::static_tensor(&[], self.inputs[0].element())
            }
            Carrier::PadValue => Type::static_tensor(&[1], self.inputs[0].element()),
        })
    }
}

fn differ_in_sign(a: Option<ElementType>, b: Option<ElementType>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a.bits() == b.bits() && a.is_unsigned() != b.is_unsigned())
}
