//! The element types that the specification has, and the extensions that bring them.

use crate::ir::Extension::{self, *};
use crate::tensor::FloatFormat::*;
use crate::tensor::{ElementType, MicroFormat};

/// What an element type needs wherever it occurs. `None` if TOSA does not have it.
pub fn of_element(element: ElementType) -> Option<Vec<Extension>> {
    Some(match element {
        ElementType::Signless(1 | 8 | 16 | 32) | ElementType::Float(F16 | F32) => vec![],
        ElementType::Signless(4) => vec![Int4],
        ElementType::I48 => vec![Int16],
        ElementType::I64 => vec![Int64],
        ElementType::BF16 => vec![Bf16],
        ElementType::Float(F8E4M3FN) => vec![Fp8e4m3],
        ElementType::Float(F8E5M2) => vec![Fp8e5m2],
        ElementType::SCALE => vec![MxCommon],
        ElementType::BlockScaled(format) => vec![MxCommon, of_block_values(format)],
        _ => vec![of_block_values(MicroFormat::of(element)?)],
    })
}

/// In a block, an 8-bit float has another extension than on its own.
pub fn of_block_values(format: MicroFormat) -> Extension {
    match format {
        MicroFormat::Float(F8E4M3FN) => MxFp8e4m3,
        MicroFormat::Float(F8E5M2) => MxFp8e5m2,
        MicroFormat::Float(F6E2M3FN) => MxFp6e2m3,
        MicroFormat::Float(F6E3M2FN) => MxFp6e3m2,
        MicroFormat::Float(_) => MxFp4e2m1,
        MicroFormat::Int8(_) => MxInt8,
    }
}
