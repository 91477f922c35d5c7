//! Makes types from their parts, or says why those are no type. The reader knows the place.

use crate::dialect::shape::MAX_RANK;
use crate::ir::{Attr, Dim, Quantized, Scale, Storage, Type, TypeKind};
use crate::tensor::{ElementType, MxInt8, Scalar};

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Container {
    Tensor,
    MemRef,
    Vector,
}

/// `dims` is `None` if it is unranked. `scalable` has a flag for each of them.
pub fn container(
    container: Container,
    dims: Option<Vec<Dim>>,
    scalable: Vec<bool>,
    element: Type,
    mut attrs: Vec<Attr>,
) -> Result<TypeKind, String> {
    if dims.as_ref().is_some_and(|dims| dims.len() > MAX_RANK) {
        return Err(format!("the rank is higher than the limit of {MAX_RANK}"));
    }
    if !can_hold(container, &element) {
        return Err(format!("{element} cannot be the element of a {container}"));
    }
    let is_scalable = scalable.contains(&true);
    match (container, dims) {
        (Container::Vector, Some(dims))
            if attrs.is_empty() && !dims.contains(&None) && !dims.contains(&Some(0)) =>
        {
            Ok(TypeKind::Vector { dims, scalable, element })
        }
        (Container::Tensor, dims) if !is_scalable && attrs.len() <= usize::from(dims.is_some()) => {
            Ok(TypeKind::Tensor { dims, element, encoding: attrs.pop() })
        }
        (Container::MemRef, dims) if !is_scalable && attrs.len() <= 2 => {
            attrs.retain(|attr| !is_default_placement(attr));
            Ok(TypeKind::MemRef { dims, element, attrs })
        }
        _ => Err(format!("a {container} cannot have these dimensions or attributes")),
    }
}

fn can_hold(container: Container, element: &Type) -> bool {
    match element.kind() {
        TypeKind::Tensor { .. } | TypeKind::Function { .. } | TypeKind::Tuple(_) => false,
        TypeKind::MemRef { .. } => container == Container::MemRef,
        TypeKind::Vector { .. } | TypeKind::Complex(_) => container != Container::Vector,
        TypeKind::MxInt8(MxInt8::Builtin) => container != Container::MemRef,
        TypeKind::MxInt8(_) | TypeKind::BlockScaled(_) => container == Container::Tensor,
        TypeKind::None | TypeKind::Token => false,
        _ => true,
    }
}

/// The identity layout and memory space 0, which a memref does not spell out.
fn is_default_placement(attr: &Attr) -> bool {
    match attr {
        Attr::Affine(map) => map.is_identity(),
        Attr::Number(space) => space.as_int() == Some(0),
        _ => false,
    }
}

/// The type of the real numbers that quantized ones stand for.
pub fn expressed(ty: Type) -> Result<Type, String> {
    match ty.kind() {
        TypeKind::Number(ElementType::Float(_)) | TypeKind::RareFloat(_) => Ok(ty),
        _ => Err(format!("expected a float type, found {ty}")),
    }
}

pub fn storage(ty: ElementType, min: i128, max: i128) -> Result<Storage, String> {
    let whole = Storage::whole(ty);
    if min < max && whole.range.contains(&min) && whole.range.contains(&max) {
        return Ok(Storage { ty, range: min..=max });
    }
    Err(format!("{min} to {max} is not a range within {}", whole.type_name()))
}

/// `factor` is an `f64`.
pub fn scale(factor: Scalar, zero_point: i64, expressed: &Type) -> Result<Scale, String> {
    let expressed = expressed.number().unwrap_or(ElementType::F64);
    let least = Scalar::from_bits(expressed, 1).to_float();
    let value = factor.to_float();
    if value >= least && Scalar::from_float(expressed, value).to_float().is_finite() {
        return Ok(Scale { factor, zero_point });
    }
    Err(format!("a scale must be a positive number that {expressed} can hold, found {factor}"))
}

pub fn calibrated(expressed: Type, min: Scalar, max: Scalar) -> Result<Quantized, String> {
    if min.to_float() >= max.to_float() {
        return Err(format!("{min} to {max} is not a range"));
    }
    Ok(Quantized::Calibrated { expressed, min, max })
}
