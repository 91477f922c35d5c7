//! The types and attributes that older releases cannot read.

use super::Release::{self, *};
use crate::ir::{Attr, Case, Contents, Extension, Granularity, RareFloat, Type, TypeKind};
use crate::tensor::{ElementType, FloatFormat, MxInt8};

/// A type, an attribute or a part of one, with the release that brought it.
#[derive(Clone, Copy)]
pub struct Feature {
    pub name: &'static str,
    pub since: Release,
}

impl Feature {
    pub const LOCATION_RANGE: Self = Self { name: "a range in a location", since: Llvm20 };

    /// `dense<type : data>`, for data of the type `ty`.
    pub fn type_first(ty: &Type) -> Self {
        let since = if ty.data_element() == ty.storage() { Llvm23 } else { Llvm24 };
        Self { name: "data after its type", since }
    }

    /// What a type needs of a release, apart from the types and attributes inside it.
    pub fn of_type(ty: &Type) -> Option<Self> {
        use FloatFormat::*;
        let (name, since) = match ty.kind() {
            TypeKind::RareFloat(format @ RareFloat::F8E4M3) => (format.into(), Llvm19),
            TypeKind::RareFloat(format @ RareFloat::F8E3M4) => (format.into(), Llvm20),
            TypeKind::RareFloat(format @ RareFloat::F8E5M3Fnu) => (format.into(), Llvm24),
            TypeKind::Number(ElementType::Float(
                format @ (F4E2M1FN | F6E2M3FN | F6E3M2FN | F8E8M0FNU),
            )) => (format.into(), Llvm20),
            TypeKind::Shape(_) => ("!tosa.shape", Llvm20),
            TypeKind::Quantized(quantized)
                if quantized.stored_as().is_some_and(|it| it.is_float()) =>
            {
                ("quantized types that are stored as floats", Llvm24)
            }
            TypeKind::Quantized(quantized)
                if matches!(quantized.granularity(), Granularity::SubChannel { .. }) =>
            {
                ("sub-channel quantized types", Llvm21)
            }
            TypeKind::MxInt8(name @ MxInt8::Tosa) => (name.into(), Llvm22),
            TypeKind::MxInt8(name @ MxInt8::Builtin) => (name.into(), Llvm24),
            TypeKind::Token => ("token", Llvm24),
            TypeKind::BlockScaled(_) => ("!tosa.block_scaled", Llvm24),
            TypeKind::Number(_)
            | TypeKind::WideInteger(..)
            | TypeKind::RareFloat(_)
            | TypeKind::None
            | TypeKind::Tensor { .. }
            | TypeKind::MemRef { .. }
            | TypeKind::Vector { .. }
            | TypeKind::Complex(_)
            | TypeKind::Tuple(_)
            | TypeKind::Function { .. }
            | TypeKind::Quantized(_)
            | TypeKind::Opaque(_) => return None,
        };
        Some(Self { name, since })
    }

    /// What an attribute needs of a release, apart from the types and attributes inside it.
    pub fn of_attr(attr: &Attr) -> Option<Self> {
        let (name, since) = match attr {
            Attr::Case(case) => match case {
                Case::Propagate | Case::Ignore => ("#tosa.nan_mode", Llvm22),
                Case::NearestNeighbor | Case::Bilinear => ("#tosa.resize_mode", Llvm22),
                Case::SingleRound | Case::InexactRound | Case::DoubleRound => {
                    ("#tosa.rounding_mode", Llvm22)
                }
                Case::BlockSize32 => ("#tosa.block_size", Llvm22),
                Case::BlockSize1 => (case.name(), Llvm23),
                Case::BlockShape32 => ("#tosa.block_shape", Llvm24),
            },
            Attr::TargetEnv(target) => {
                let extensions = target
                    .extensions
                    .iter()
                    .filter_map(|&it| Some((it.into(), newer_than_22(it)?)));
                extensions.max_by_key(|&(_, since)| since).unwrap_or(("#tosa.target_env", Llvm22))
            }
            Attr::Elements(elements) if matches!(elements.contents, Contents::TypeFirst(_)) => {
                return Some(Self::type_first(&elements.ty));
            }
            Attr::Unit
            | Attr::Number(_)
            | Attr::String(..)
            | Attr::Type(_)
            | Attr::Symbol(_)
            | Attr::List(_)
            | Attr::Dictionary(_)
            | Attr::Array(_)
            | Attr::Elements(_)
            | Attr::Location(_)
            | Attr::Affine(_)
            | Attr::Distinct(..)
            | Attr::ZeroPoints(_)
            | Attr::Opaque(..) => return None,
        };
        Some(Self { name, since })
    }

    /// The first thing, anywhere in `ty`, that `release` cannot read.
    pub fn missing_for_type(release: Release, ty: &Type) -> Option<Self> {
        let (types, attrs) = ty.parts();
        Self::of_type(ty)
            .filter(|feature| feature.since > release)
            .or_else(|| types.into_iter().find_map(|ty| Self::missing_for_type(release, ty)))
            .or_else(|| attrs.iter().find_map(|attr| Self::missing_for_attr(release, attr)))
    }

    /// The first thing, anywhere in `attr`, that `release` cannot read.
    pub fn missing_for_attr(release: Release, attr: &Attr) -> Option<Self> {
        let mut missing = None;
        attr.walk(&mut |attr| {
            let own = Self::of_attr(attr).filter(|feature| feature.since > release);
            let ty = attr.as_type().cloned().or_else(|| attr.value_type());
            missing = missing.or(own).or_else(|| Self::missing_for_type(release, &ty?));
        });
        missing
    }
}

/// The release that brought an extension which LLVM 22 lacks.
fn newer_than_22(extension: Extension) -> Option<Release> {
    match extension {
        Extension::MxfpConv => Some(Llvm23),
        _ => extension.is_part_of_mxfp().then_some(Llvm24),
    }
}
