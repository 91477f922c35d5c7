//! Micro-scaling: narrow numbers, of which each block of neighbours shares a power of two.

use super::float::{exponent_of, power_of_two};
use super::{ElementType, FloatFormat, Scalar, Tensor};
use crate::storage::Allocation;

/// How many neighbours along the last axis share a scale.
pub const BLOCK_SIZE: usize = 32;

/// An `mxint8` is an `i8` that counts steps of this size.
/// What a step of the fixed-point format is worth.
pub const INT8_STEP: f64 = 1.0 / 64.0;

/// A format that the values of a block can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MicroFormat {
    Float(FloatFormat),
    Int8(MxInt8),
}

/// MLIR has two types for the fixed-point format, and does not take one for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
pub enum MxInt8 {
    #[strum(serialize = "!tosa.mxint8")]
    Tosa,
    #[strum(serialize = "mxi8")]
    Builtin,
}

impl MicroFormat {
    pub fn of(ty: ElementType) -> Option<Self> {
        match ty {
            ElementType::Float(format) if format.bits() <= 8 && format.has_sign() => {
                Some(Self::Float(format))
            }
            ElementType::MxInt8(name) => Some(Self::Int8(name)),
            _ => None,
        }
    }

    /// The type of a value without its scale.
    pub fn element(self) -> ElementType {
        match self {
            Self::Float(format) => ElementType::Float(format),
            Self::Int8(name) => ElementType::MxInt8(name),
        }
    }

    pub(super) fn widen(self, bits: u8) -> f64 {
        match self {
            Self::Float(format) => format.widen(u64::from(bits) & self.element().mask()),
            Self::Int8(_) => f64::from(bits.cast_signed()) * INT8_STEP,
        }
    }

    /// Rounds to nearest even. A format without NaN takes the stand-in of Arm's reference model,
    /// which the NaN scale of its block makes void.
    pub(super) fn narrow(self, value: f64) -> u8 {
        match self {
            Self::Float(format) if value.is_nan() && !format.round(value).is_nan() => {
                format.narrow(power_of_two(exponent_of(self.largest()))) as u8
            }
            Self::Float(format) => format.narrow(value) as u8,
            Self::Int8(_) if value.is_nan() => i8::MAX.cast_unsigned(),
            Self::Int8(_) => ((value / INT8_STEP).round_ties_even() as i8).cast_unsigned(),
        }
    }

    /// The value that a NaN is stored as.
    pub fn stand_in_for_nan(self) -> f64 {
        self.widen(self.narrow(f64::NAN))
    }

    pub fn largest(self) -> f64 {
        match self {
            Self::Float(format) => format.largest(),
            Self::Int8(_) => f64::from(i8::MAX) * INT8_STEP,
        }
    }

    /// The distance between the two largest values.
    pub fn widest_step(self) -> f64 {
        self.largest() - self.widen(self.narrow(self.largest()) - 1)
    }

    /// The smallest scale under which no number of `block` rounds beyond this format's range.
    fn scale_for(self, block: &[f64]) -> f64 {
        if !block.iter().all(|number| number.is_finite()) {
            return f64::NAN;
        }
        let peak = block.iter().fold(0.0, |peak, number| number.abs().max(peak));
        let exponent = (exponent_of(peak) - exponent_of(self.largest())).clamp(-127, 127);
        let steps = (peak / power_of_two(exponent) / self.widest_step()).round_ties_even();
        let overflows = steps * self.widest_step() > self.largest();
        power_of_two((exponent + i32::from(overflows)).min(127))
    }

    /// Stores one block of numbers as elements of [`ElementType::BlockScaled`].
    pub fn quantize(self, block: &[f64], elements: &mut [u8]) {
        let scale = self.scale_for(block);
        let scale_bits = FloatFormat::F8E8M0FNU.narrow(scale) as u8;
        for (element, number) in elements.as_chunks_mut().0.iter_mut().zip(block) {
            *element = [self.narrow(number / scale), scale_bits];
        }
    }
}

impl Tensor {
    /// Gives each value the scale of its block. `None` unless the types and the counts fit.
    pub fn block_scaled(values: &Tensor, scales: &Tensor) -> Option<Self> {
        let ty = ElementType::BlockScaled(MicroFormat::of(values.element_type())?);
        let is_whole = values.shape().last()?.is_multiple_of(BLOCK_SIZE);
        let has_one_each = scales.len() == values.len() / BLOCK_SIZE;
        if !is_whole || !has_one_each || scales.element_type() != ElementType::SCALE {
            return None;
        }
        if let (Some(value), Some(scale)) = (values.as_splat(), scales.as_splat()) {
            let element = Scalar::from_bits(ty, scale.bits() << 8 | value.bits());
            return Some(Self::splat(element, values.shape()));
        }
        let scales = scales.to_bytes();
        let mut elements = Allocation::zeroed(values.len() * ty.width());
        for (index, &value) in values.to_bytes().iter().enumerate() {
            elements[2 * index] = value;
            elements[2 * index + 1] = scales[index / BLOCK_SIZE];
        }
        Some(Self::new(ty, values.shape(), elements))
    }

    /// The values of a block-scaled tensor, without their scales. Any other tensor is its own.
    pub fn unscaled(&self) -> Self {
        match self.element_type() {
            ElementType::BlockScaled(format) => self.bytes_as(format.element(), self.shape(), 0, 2),
            _ => self.clone(),
        }
    }

    /// The scale of each block, if this is a block-scaled tensor.
    pub fn scales(&self) -> Option<Self> {
        let ElementType::BlockScaled(_) = self.element_type() else { return None };
        let mut shape = self.shape().to_vec();
        *shape.last_mut()? /= BLOCK_SIZE;
        Some(self.bytes_as(ElementType::SCALE, &shape, 1, 2 * BLOCK_SIZE))
    }

    /// A tensor of every `step`th byte, from the byte `first` on.
    fn bytes_as(&self, ty: ElementType, shape: &[usize], first: usize, step: usize) -> Self {
        if let Some(element) = self.as_splat() {
            return Self::splat(Scalar::from_bits(ty, element.bits() >> (8 * first)), shape);
        }
        let bytes: Vec<u8> = self.to_bytes().iter().skip(first).step_by(step).copied().collect();
        Self::new(ty, shape, bytes)
    }
}
