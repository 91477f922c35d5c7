//! The element types whose stored numbers stand for others, by way of a scale.

use std::ops::RangeInclusive;

use super::Type;
use crate::tensor::{ElementType, FloatFormat, MicroFormat, Scalar, Tensor};

/// A type of the `quant` dialect. `expressed` is the float type that the integers stand for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Quantized {
    /// The real value is `scale * (stored - zero_point)`. The scales are in row-major order.
    Uniform { storage: Storage, expressed: Type, granularity: Granularity, scales: Vec<Scale> },
    /// The scale is not decided yet.
    Any { storage: Storage, expressed: Option<Type> },
    /// Only the range of the real values is known, as two `f64`s.
    Calibrated { expressed: Type, min: Scalar, max: Scalar },
}

/// The type that holds a quantized number, and the part of its range that is in use.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Storage {
    pub ty: ElementType,
    pub range: RangeInclusive<i128>,
}

impl Storage {
    /// The floats that may hold a quantized number, from LLVM 24 on.
    pub const FLOATS: [FloatFormat; 3] =
        [FloatFormat::F8E4M3FN, FloatFormat::F8E5M2, FloatFormat::F4E2M1FN];

    /// With all of the type's range in use.
    pub fn whole(ty: ElementType) -> Self {
        let range = match ty {
            ElementType::Float(format) => -format.largest() as i128..=format.largest() as i128,
            _ => ty.range(),
        };
        Self { ty, range }
    }

    /// `i8`, `u8` or `f8E5M2`.
    pub fn type_name(&self) -> String {
        match self.ty {
            ty if ty.is_float() => ty.to_string(),
            ty => format!("{}{}", if ty.is_unsigned() { 'u' } else { 'i' }, ty.bits()),
        }
    }
}

/// Which elements share a scale.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Granularity {
    PerTensor,
    /// Those with the same index along this axis.
    PerAxis(usize),
    /// Those in one block. The scales form an array of the shape `counts`.
    SubChannel {
        blocks: Vec<AxisBlock>,
        counts: Vec<usize>,
    },
}

/// The size of a sub-channel block along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AxisBlock {
    pub axis: usize,
    pub size: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    /// An `f64`.
    pub factor: Scalar,
    pub zero_point: i64,
}

/// `!tosa.block_scaled`: narrow numbers, of which neighbours along the last axis share a scale.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlockScaled {
    pub format: MicroFormat,
    /// Only the type of a constant's data has them: a list of one for each block.
    pub scales: Option<Tensor>,
}

impl Quantized {
    /// The integers that hold it. `None` for a calibrated type, and for one that is stored as floats.
    pub fn storage(&self) -> Option<ElementType> {
        self.stored_as().filter(|ty| !ty.is_float())
    }

    /// `None` for a calibrated type.
    pub fn stored_as(&self) -> Option<ElementType> {
        match self {
            Self::Uniform { storage, .. } | Self::Any { storage, .. } => Some(storage.ty),
            Self::Calibrated { .. } => None,
        }
    }

    pub fn expressed(&self) -> Option<&Type> {
        match self {
            Self::Uniform { expressed, .. } | Self::Calibrated { expressed, .. } => Some(expressed),
            Self::Any { expressed, .. } => expressed.as_ref(),
        }
    }

    pub fn granularity(&self) -> &Granularity {
        match self {
            Self::Uniform { granularity, .. } => granularity,
            Self::Any { .. } | Self::Calibrated { .. } => &Granularity::PerTensor,
        }
    }

    /// Whether it is quantized per axis or per sub-channel.
    pub fn has_several_scales(&self) -> bool {
        *self.granularity() != Granularity::PerTensor
    }
}
