//! What one step of an NPU has to do, in units that each have a price in cycles.

use std::ops::Range;

use strum::{EnumCount, VariantArray};

use super::Npu;
use crate::dialect::Value;

/// Most maps are stored in bricks of this many channels.
pub const BRICK: usize = 16;

/// The cycles that each [`Unit`] takes.
pub type Rates = [f64; Unit::COUNT];

/// An element counts with the padding that fills its image's depth up.
#[derive(Clone, Copy, Debug, PartialEq, EnumCount, VariantArray)]
pub enum Unit {
    Start,
    ExternalStart,
    ElementwiseStart,

    ConvolutionProduct,
    DepthwiseProduct,
    MatrixProduct,
    PooledElement,
    ComparedElement,
    SummedElement,
    RereadByte,

    KernelResult,
    CopiedElement,
    FilledElement,
    LookedUpElement,
    RescaledWideElement,
    RescaledPerChannelElement,
    AddedElement,
    OtherElement,
    WideElement,
    ChainedElement,
    TransposedElement,
    ShallowTransposedElement,
    ResizedElement,
    IndexedRow,

    WeightByte,
    /// An elementwise operation reads its constant again for each block of the result.
    ConstantOperandElement,
    ConstantAcrossDepthElement,

    /// Bytes outside the SRAM count with the part of each burst that they leave unused.
    ReadByte,
    KernelReadByte,
    StreamedByte,

    WrittenByte,
}

/// The first unit of each part of an NPU. Once a step has started, the parts work at the same time.
pub const PARTS: [Unit; 5] = [
    Unit::ConvolutionProduct,
    Unit::KernelResult,
    Unit::WeightByte,
    Unit::ReadByte,
    Unit::WrittenByte,
];

#[derive(Clone)]
pub struct Work(pub [f64; Unit::COUNT]);

impl Work {
    pub const NONE: Self = Self([0.0; Unit::COUNT]);

    pub fn with(mut self, unit: Unit, count: f64) -> Self {
        self.0[unit as usize] += count;
        self
    }

    pub fn times(self, factor: f64) -> Self {
        Self(self.0.map(|count| count * factor))
    }

    /// Adds the reading or the writing of `map`, which takes time only outside the SRAM. `waste` is
    /// the size of a burst over the part of it that is used.
    pub fn accessing(self, map: &Map, unit: Unit, waste: f64) -> Self {
        if !map.is_external {
            return self;
        }
        let is_first = self.0[Unit::ExternalStart as usize] == 0.0;
        let starts = if is_first { self.0[Unit::Start as usize] } else { 0.0 };
        self.with(Unit::ExternalStart, starts).with(unit, waste * map.bytes())
    }

    pub fn reading(self, map: &Map) -> Self {
        self.accessing(map, Unit::ReadByte, if map.is_ragged() { 4.0 } else { 1.0 })
    }

    /// Only rows of up to 16 bytes are written in one go with the next.
    pub fn writing(self, map: &Map) -> Self {
        let waste = match map.depth() * map.element_bytes {
            16 => 1.0,
            _ => 8.0 / map.element_bytes.min(4) as f64,
        };
        self.accessing(map, Unit::WrittenByte, waste)
    }

    pub fn cycles(&self, rates: &Rates) -> f64 {
        let price = |units: Range<usize>| units.map(|unit| self.0[unit] * rates[unit]).sum::<f64>();
        let starts = PARTS.map(|first| first as usize);
        let ends = starts.into_iter().skip(1).chain([Unit::COUNT]);
        let parts = starts.into_iter().zip(ends).map(|(start, end)| price(start..end));
        price(0..starts[0]) + parts.fold(0.0, f64::max)
    }
}

/// A tensor as an NPU sees it: a feature map. Each batch is a step of its own.
#[derive(Clone, Copy)]
pub struct Map {
    pub batches: usize,
    /// Height, width and depth.
    pub sizes: [usize; 3],
    pub element_bytes: usize,
    pub is_external: bool,
}

impl Map {
    /// In the SRAM. A size that is not known, or is 0, counts as 1.
    pub fn of(value: Value) -> Self {
        let dims = value.ty().dims().unwrap_or_default();
        let element_bytes = value.ty().data_element().map_or(1, |element| element.width());
        let empty = Self { batches: 1, sizes: [1; 3], element_bytes, is_external: false };
        empty.reshaped(dims.iter().map(|dim| dim.unwrap_or(1).max(1)))
    }

    pub fn reshaped(self, shape: impl IntoIterator<Item = usize>) -> Self {
        let append = |map: Self, size| {
            let [height, width, depth] = map.sizes;
            Self { batches: map.batches * height, sizes: [width, depth, size], ..map }
        };
        shape.into_iter().fold(Self { batches: 1, sizes: [1; 3], ..self }, append)
    }

    pub fn depth(&self) -> usize {
        self.sizes[2]
    }

    pub fn pixels(&self) -> f64 {
        (self.batches * self.sizes[0] * self.sizes[1]) as f64
    }

    pub fn elements(&self) -> f64 {
        self.pixels() * self.depth() as f64
    }

    pub fn bytes(&self) -> f64 {
        self.elements() * self.element_bytes as f64
    }

    /// With the channels and the column that `npu` goes through to no purpose.
    pub fn padded_elements(&self, npu: &Npu) -> f64 {
        let [height, width, depth] = self.sizes;
        let pixels = self.batches * height * width.next_multiple_of(2);
        pixels as f64 * depth.next_multiple_of(npu.channel_group) as f64
    }

    /// Whether its pixels do not fill whole bricks.
    pub fn is_ragged(&self) -> bool {
        !self.depth().is_multiple_of(BRICK)
    }

    pub fn is_shallow(&self) -> bool {
        self.depth() < BRICK / 2
    }

    /// As Vela reshapes a shallow map for an operation that does not mind its shape.
    pub fn flattened(self) -> Self {
        let bricks = (self.elements() as usize).div_ceil(BRICK);
        if self.is_shallow() { self.reshaped([bricks, BRICK]) } else { self }
    }
}

/// The multipliers take channels in blocks of 8.
pub fn in_blocks(channels: usize) -> f64 {
    channels.next_multiple_of(8) as f64
}
