//! The numbers of a parameter, in the type that a slot wants them in.

use crate::dialect::{Expr, Module};
use crate::tensor::{ElementType, Scalar, Tensor};

/// `None` if they are not known.
pub fn of(module: &Module, value: &Expr) -> Option<Tensor> {
    match value {
        Expr::Value(id) => module.value(*id).constant(),
        Expr::Attr(attr) => attr.to_tensor(),
        Expr::Constant(tensor, _) => Some(tensor.clone()),
        Expr::Op(_) | Expr::Planned(_) => None,
    }
}

/// The same numbers in another type, or `None` if an integer does not fit. Floats round.
pub fn convert(numbers: &Tensor, ty: ElementType) -> Option<Tensor> {
    let one = |number: Scalar| match number.as_int() {
        Some(value) if !ty.is_float() && !ty.range().contains(&value) => None,
        _ => Some(number.saturate_to(ty)),
    };
    match numbers.as_splat() {
        _ if numbers.element_type() == ty => Some(numbers.clone()),
        Some(number) => Some(Tensor::splat(one(number)?, numbers.shape())),
        None => {
            let converted: Vec<_> = numbers.scalars().map(one).collect::<Option<_>>()?;
            Some(Tensor::from_scalars(ty, numbers.shape(), converted))
        }
    }
}
