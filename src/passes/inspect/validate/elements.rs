//! The element types that the specification has.

use crate::ir::{Extension, Type, TypeKind};
use crate::tensor::{ElementType, FloatFormat};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Bool,
    I4,
    I8,
    I16,
    I32,
    I48,
    I64,
    F16,
    BF16,
    F32,
    Fp8E4M3,
    Fp8E5M2,
    Fp8E8M0,
    Fp6E2M3,
    Fp6E3M2,
    Fp4E2M1,
    MxInt8,
}

const fn integer(bits: u8) -> TypeKind {
    TypeKind::Number(ElementType::Signless(bits))
}

const fn float(format: FloatFormat) -> TypeKind {
    TypeKind::Number(ElementType::Float(format))
}

/// In the order of [`Element`]: its type, and the extension that it needs wherever it occurs.
static ELEMENTS: [(Element, TypeKind, Option<Extension>); 17] = [
    (Element::Bool, integer(1), None),
    (Element::I4, integer(4), Some(Extension::Int4)),
    (Element::I8, integer(8), None),
    (Element::I16, integer(16), None),
    (Element::I32, integer(32), None),
    (Element::I48, integer(48), Some(Extension::Int16)),
    (Element::I64, integer(64), Some(Extension::Int64)),
    (Element::F16, float(FloatFormat::F16), None),
    (Element::BF16, float(FloatFormat::BF16), Some(Extension::Bf16)),
    (Element::F32, float(FloatFormat::F32), None),
    (Element::Fp8E4M3, float(FloatFormat::F8E4M3FN), Some(Extension::Fp8e4m3)),
    (Element::Fp8E5M2, float(FloatFormat::F8E5M2), Some(Extension::Fp8e5m2)),
    (Element::Fp8E8M0, float(FloatFormat::F8E8M0FNU), Some(Extension::Mxfp)),
    (Element::Fp6E2M3, float(FloatFormat::F6E2M3FN), Some(Extension::Mxfp)),
    (Element::Fp6E3M2, float(FloatFormat::F6E3M2FN), Some(Extension::Mxfp)),
    (Element::Fp4E2M1, float(FloatFormat::F4E2M1FN), Some(Extension::Mxfp)),
    (Element::MxInt8, TypeKind::MxInt8, Some(Extension::Mxfp)),
];

impl Element {
    /// `None` if TOSA does not have `ty`'s elements.
    pub fn of(ty: &Type) -> Option<Self> {
        ELEMENTS.iter().find(|(_, kind, _)| kind == ty.element().kind()).map(|row| row.0)
    }

    pub fn ty(self) -> Type {
        Type::new(ELEMENTS[self as usize].1.clone())
    }

    pub fn extension(self) -> Option<Extension> {
        ELEMENTS[self as usize].2
    }
}
