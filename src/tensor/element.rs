//! The element types that a tensor can hold, and single values of them.

use std::fmt;
use std::ops::RangeInclusive;

use super::{BLOCK_SIZE, FloatFormat, MicroFormat, MxInt8, float_text};

/// Integer widths run from 1 to 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ElementType {
    /// `iN`, which TOSA reads as signed, or as a boolean if it has one bit.
    Signless(u8),
    Signed(u8),
    Unsigned(u8),
    Index,
    Float(FloatFormat),
    /// A fixed-point number. It counts as a float that has no arithmetic.
    MxInt8(MxInt8),
    /// A value in the low byte, and a copy of its block's scale in the high one. So an op that
    /// moves whole blocks needs to know nothing of scales.
    BlockScaled(MicroFormat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Bool,
    Integer,
    Float,
}

impl ElementType {
    pub const I1: Self = Self::Signless(1);
    pub const I8: Self = Self::Signless(8);
    pub const I16: Self = Self::Signless(16);
    pub const I32: Self = Self::Signless(32);
    pub const I48: Self = Self::Signless(48);
    pub const I64: Self = Self::Signless(64);
    pub const F16: Self = Self::Float(FloatFormat::F16);
    pub const BF16: Self = Self::Float(FloatFormat::BF16);
    pub const F32: Self = Self::Float(FloatFormat::F32);
    pub const F64: Self = Self::Float(FloatFormat::F64);
    /// The type of a block's scale.
    pub const SCALE: Self = Self::Float(FloatFormat::F8E8M0FNU);

    pub fn class(self) -> Class {
        match self {
            Self::I1 => Class::Bool,
            Self::Float(_) | Self::MxInt8(_) | Self::BlockScaled(_) => Class::Float,
            _ => Class::Integer,
        }
    }

    pub fn is_float(self) -> bool {
        self.class() == Class::Float
    }

    /// The builtin type in which text gives a value of this one.
    pub fn written_as(self) -> Self {
        if matches!(self, Self::MxInt8(_)) { Self::I8 } else { self }
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Unsigned(_))
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Signless(bits) | Self::Signed(bits) | Self::Unsigned(bits) => bits.into(),
            Self::Index => 64,
            Self::Float(format) => format.bits(),
            Self::MxInt8(_) => 8,
            Self::BlockScaled(_) => 16,
        }
    }

    /// Bytes per stored element: `i1` and `i4` take one, `i48` six.
    pub fn width(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    /// What a constant of `count` elements costs in a file. A splat stores one element, but a scale
    /// for every block.
    pub fn stored_bytes(self, count: usize, is_splat: bool) -> usize {
        let stored = if is_splat { 1 } else { count };
        match self {
            Self::BlockScaled(_) => stored.saturating_add(count / BLOCK_SIZE),
            _ => stored.saturating_mul(self.width()),
        }
    }

    /// The values of an integer type. A boolean is 0 or 1.
    pub fn range(self) -> RangeInclusive<i128> {
        let count = 1i128 << self.bits();
        if self.extends_sign() { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }

    /// Whether it has every value of `narrow`.
    pub fn holds(self, narrow: Self) -> bool {
        let (least, most) = narrow.range().into_inner();
        match (self, narrow) {
            (Self::Float(wide), Self::Float(narrow)) => {
                narrow.has_arithmetic()
                    && wide.precision() >= narrow.precision()
                    && wide.largest() >= narrow.largest()
                    && wide.smallest_normal() <= narrow.smallest_normal()
            }
            _ if narrow.is_float() => false,
            (Self::Float(wide), _) => {
                wide.bits() >= 16 && most.max(-least) <= 1 << wide.precision()
            }
            _ => !self.is_float() && self.range().contains(&least) && self.range().contains(&most),
        }
    }

    pub(super) fn extends_sign(self) -> bool {
        self != Self::I1 && !self.is_unsigned()
    }

    pub(super) fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signless(bits) => write!(f, "i{bits}"),
            Self::Signed(bits) => write!(f, "si{bits}"),
            Self::Unsigned(bits) => write!(f, "ui{bits}"),
            Self::Index => f.write_str("index"),
            Self::Float(format) => format.fmt(f),
            Self::MxInt8(name) => name.fmt(f),
            Self::BlockScaled(format) => write!(
                f,
                "!tosa.block_scaled<BLOCK_SHAPE_{BLOCK_SIZE}:{}:{}>",
                Self::SCALE,
                format.element()
            ),
        }
    }
}

/// One element. Compared by its bits, so that `0.0` is not `-0.0` and a NaN is itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar {
    ty: ElementType,
    bits: u64,
}

impl Scalar {
    /// Ignores the bits beyond the type's width.
    pub fn from_bits(ty: ElementType, bits: u64) -> Self {
        Self { ty, bits: bits & ty.mask() }
    }

    /// From a stored element.
    #[inline]
    pub fn from_bytes(ty: ElementType, bytes: &[u8]) -> Self {
        Self::from_bits(ty, little_endian(bytes))
    }

    /// Appends the stored element.
    #[inline]
    pub fn append_to(self, bytes: &mut Vec<u8>) {
        let end = bytes.len() + self.ty.width();
        bytes.extend(self.bits.to_le_bytes());
        bytes.truncate(end);
    }

    /// Wraps into an integer type, and rounds into a float type.
    pub fn from_int(ty: ElementType, value: i128) -> Self {
        match ty {
            ElementType::Float(format) => {
                Self { ty, bits: format.narrow(format.round_to_odd(value)) }
            }
            ElementType::MxInt8(_) | ElementType::BlockScaled(_) => {
                Self::from_float(ty, value as f64)
            }
            _ => Self::from_bits(ty, value as u64),
        }
    }

    /// Rounds to nearest even, and saturates an integer type. A block-scaled number gets the scale 1.
    pub fn from_float(ty: ElementType, value: f64) -> Self {
        match ty {
            ElementType::Float(format) => Self { ty, bits: format.narrow(value) },
            ElementType::MxInt8(name) => {
                Self { ty, bits: MicroFormat::Int8(name).narrow(value).into() }
            }
            ElementType::BlockScaled(format) => {
                let scale = Self::from_float(ElementType::SCALE, 1.0);
                Self { ty, bits: scale.bits << 8 | u64::from(format.narrow(value)) }
            }
            _ => {
                let (min, max) = ty.range().into_inner();
                Self::from_int(ty, (value.round_ties_even() as i128).clamp(min, max))
            }
        }
    }

    /// The nearest value of another type.
    pub fn saturate_to(self, ty: ElementType) -> Self {
        let (min, max) = ty.range().into_inner();
        match self.as_int() {
            _ if ty == self.ty => self,
            Some(value) if ty.is_float() => Self::from_int(ty, value),
            Some(value) => Self::from_int(ty, value.clamp(min, max)),
            None => Self::from_float(ty, self.to_float()),
        }
    }

    pub fn ty(self) -> ElementType {
        self.ty
    }

    pub fn bits(self) -> u64 {
        self.bits
    }

    /// `None` for a float.
    pub fn as_int(self) -> Option<i128> {
        (!self.ty.is_float()).then(|| extend(self.ty, self.bits))
    }

    /// Exact, except for integers beyond 2^53.
    pub fn to_float(self) -> f64 {
        match self.ty {
            ElementType::Float(format) => format.widen(self.bits),
            ElementType::MxInt8(name) => MicroFormat::Int8(name).widen(self.bits as u8),
            ElementType::BlockScaled(format) => {
                format.widen(self.bits as u8) * FloatFormat::F8E8M0FNU.widen(self.bits >> 8)
            }
            _ => extend(self.ty, self.bits) as f64,
        }
    }

    /// Appends the value as MLIR spells it.
    #[inline]
    pub fn write(self, out: &mut Vec<u8>) {
        match self.ty {
            ElementType::Float(format) => float_text::write(format, self.bits, out),
            ElementType::BlockScaled(_) => {
                float_text::write(FloatFormat::F64, self.to_float().to_bits(), out)
            }
            ElementType::I1 => out.extend(if self.bits == 0 { "false" } else { "true" }.bytes()),
            _ => out.extend(itoa::Buffer::new().format(extend(self.ty, self.bits)).bytes()),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

/// The integer that the low bits of `bits` stand for.
#[inline]
pub(super) fn extend(ty: ElementType, bits: u64) -> i128 {
    let spare = 64 - ty.bits();
    if ty.extends_sign() {
        ((bits << spare) as i64 >> spare).into()
    } else {
        (bits & ty.mask()).into()
    }
}

#[inline]
pub(super) fn little_endian(bytes: &[u8]) -> u64 {
    match *bytes {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        _ => bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
    }
}
