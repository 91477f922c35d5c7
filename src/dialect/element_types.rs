//! The types that quantized numbers are stored in, and that sums are kept in by default.

use super::{OpKind, Param, Release};
use crate::ir::Type;
use crate::tensor::ElementType;

impl Release {
    /// The type that this release gives the data, zero point and bounds of a tensor.
    /// Before LLVM 22, that of an unsigned quantized one is signless.
    pub fn storage_of(self, ty: &Type) -> Option<ElementType> {
        match ty.storage()? {
            ElementType::Unsigned(bits) if ty.quantized().is_some() && self < Self::Llvm22 => {
                Some(ElementType::Signless(bits))
            }
            storage => Some(storage),
        }
    }
}

impl OpKind {
    /// What a convolution or an average of `input` sums in where there is no `acc_type` to say.
    pub fn accumulator(self, input: &Type) -> Option<ElementType> {
        let storage = input.storage()?;
        Some(match storage.bits() {
            64 => storage,
            ..=8 if storage.is_float() => ElementType::F16,
            _ if storage.is_float() => ElementType::F32,
            16 if self != Self::AvgPool2d => ElementType::I48,
            48 => ElementType::I48,
            _ => ElementType::I32,
        })
    }
}

impl Param {
    /// The type of a zero point or a bound, if its tensor's type or one of the op's flags makes it
    /// unsigned.
    pub fn unsigned_type(
        self,
        inputs: &[Type],
        results: &[Type],
        has_flag: impl Fn(Self) -> bool,
    ) -> Option<ElementType> {
        let (tensor, is_flagged) = match self {
            Self::InputZp => (inputs.first(), has_flag(Self::InputUnsigned)),
            Self::OutputZp => (results.first(), has_flag(Self::OutputUnsigned)),
            Self::WeightZp => (inputs.get(1), false),
            Self::MinVal | Self::MaxVal => (inputs.first(), false),
            _ => return None,
        };
        match tensor?.storage()? {
            ElementType::Signless(bits) if is_flagged => Some(ElementType::Unsigned(bits)),
            storage => storage.is_unsigned().then_some(storage),
        }
    }
}
