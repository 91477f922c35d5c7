//! Small expressions that several rules build.

use std::ops::Range;

use crate::dialect::shape::is_reshape_target;
use crate::dialect::{Expr, NewOp, OpKind, Param, Value, sizes};
use crate::ir::{Contents, Dim, Type};
use crate::tensor::{ElementType, Scalar, Tensor, element_count};

/// One element that broadcasts against a tensor of type `like`.
pub fn broadcast_constant(value: Scalar, like: &Type) -> Expr {
    Expr::constant(Tensor::splat(value, &vec![1; like.rank().unwrap_or(0)]), like)
}

/// The first of `outcomes` where the comparison of `sides` holds, and else the second.
pub fn select_where(comparison: OpKind, sides: [Expr; 2], outcomes: [Expr; 2], ty: &Type) -> NewOp {
    let holds = NewOp::new(comparison, sides, &ty.with_element(ElementType::I1));
    let [then, otherwise] = outcomes;
    NewOp::new(OpKind::Select, [holds.into(), then, otherwise], ty)
}

/// The low `bits` of `value` as a `wide` number, whether or not a cast extends their sign.
pub fn zero_extension(value: Value, bits: u32, wide: ElementType) -> NewOp {
    let ty = value.ty().with_element(wide);
    let mask = broadcast_constant(Scalar::from_int(wide, (1 << bits) - 1), &ty);
    NewOp::new(OpKind::BitwiseAnd, [NewOp::cast(value, &ty).into(), mask], &ty)
}

/// A reshape of a `ty`. `None` if no reshape can name `dims`, or if the elements must stay in place.
pub fn reshape_to(input: impl Into<Expr>, ty: &Type, dims: &[Dim]) -> Option<NewOp> {
    if !is_reshape_target(dims) {
        return None;
    }
    reshape_as(input, &ty.with_dims(Some(dims.to_vec())))
}

/// A reshape to the ranked type `ty`, which may be empty. `None` as for [`reshape_to`].
pub fn reshape_as(input: impl Into<Expr>, ty: &Type) -> Option<NewOp> {
    let dims = ty.dims().unwrap_or_default();
    if dims.iter().filter(|dim| dim.is_none()).count() > 1 || ty.depends_on_position() {
        return None;
    }
    Some(NewOp::new(OpKind::Reshape, [input], ty).with(Param::Shape, sizes(dims)))
}

/// `value` in the ranked type `ty`. A constant is written again, if that copies no data.
pub fn reshaped(value: Value, ty: &Type) -> Option<Expr> {
    if let Some(elements) = value.constant_attr().and_then(|attr| attr.as_elements())
        && matches!(elements.contents, Contents::Dense(_))
        && value.op()?.extra_attrs().next().is_none()
        && let (Some(tensor), Some(shape)) = (value.constant(), ty.static_shape())
        && (tensor.as_splat().is_some() || value.has_one_user())
        && !ty.depends_on_position()
    {
        return Some(Expr::Constant(tensor.reshaped(&shape), ty.clone()));
    }
    reshape_as(value, ty).map(Expr::from)
}

/// The part of a `ty` that has these positions along `axis`.
pub fn slice_along(
    input: impl Into<Expr>,
    ty: &Type,
    axis: usize,
    range: Range<usize>,
) -> Option<NewOp> {
    let mut dims = ty.dims()?.to_vec();
    let mut start = vec![0; dims.len()];
    dims[axis] = Some(range.len());
    start[axis] = range.start;
    let slice = NewOp::new(OpKind::Slice, [input], &ty.with_dims(Some(dims.clone())));
    Some(slice.with(Param::Start, start).with(Param::Size, sizes(&dims)))
}

/// Each part comes with its size along `axis`. The other sizes are those of `like`.
pub fn concat_along(axis: usize, parts: Vec<(Dim, Expr)>, like: &Type) -> Option<NewOp> {
    let mut dims = like.dims()?.to_vec();
    *dims.get_mut(axis)? =
        parts.iter().try_fold(0usize, |sum, (size, _)| sum.checked_add((*size)?));
    let parts = parts.into_iter().map(|(_, part)| part);
    Some(NewOp::new(OpKind::Concat, parts, &like.with_dims(Some(dims))).with(Param::Axis, axis))
}

/// `value` itself if it has such elements already.
pub fn cast_to(value: Value, element: ElementType) -> Expr {
    if value.ty().number() == Some(element) {
        return value.into();
    }
    NewOp::cast(value, &value.ty().with_element(element)).into()
}

/// Lets `new` compute `element`s, which are then cast to its own result type.
pub fn computed_in(element: ElementType, new: NewOp) -> NewOp {
    let ty = new.results[0].clone();
    if ty.number() == Some(element) {
        return new;
    }
    NewOp::cast(new.with_result(&ty.with_element(element)), &ty)
}

/// The number of elements, if every size is static.
pub fn product(dims: &[Dim]) -> Dim {
    element_count(&dims.iter().copied().collect::<Option<Vec<_>>>()?)
}
