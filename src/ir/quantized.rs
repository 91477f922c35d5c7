//! The element types whose stored numbers stand for others, by way of a scale.

use std::ops::RangeInclusive;

use super::Type;
use crate::tensor::{ElementType, MicroFormat, Scalar, Tensor};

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

/// The integer type that holds a quantized number, and the part of its range that is in use.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Storage {
    pub ty: ElementType,
    pub range: RangeInclusive<i128>,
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
    /// `None` for a calibrated type.
    pub fn storage(&self) -> Option<ElementType> {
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
