//! Elements of fewer than 8 bits, packed without gaps from the lowest bit on.

use super::{ElementType, Tensor};

impl ElementType {
    /// How many bytes `count` packed elements take.
    pub fn packed_bytes(self, count: usize) -> Option<usize> {
        Some(count.checked_mul(self.bits() as usize)?.div_ceil(8))
    }
}

impl Tensor {
    /// `None` unless `packed` has exactly the elements of `shape`.
    pub fn from_packed(ty: ElementType, shape: &[usize], packed: &[u8]) -> Option<Self> {
        let count = shape.iter().product();
        if ty.packed_bytes(count)? != packed.len() {
            return None;
        }
        let bits = ty.bits() as usize;
        let mut elements = Vec::with_capacity(count + 8);
        // Eight elements fill a whole number of bytes.
        for group in packed.chunks(bits) {
            let word = group.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            elements.extend((0..8).map(|index| (word >> (index * bits) & ty.mask()) as u8));
        }
        elements.truncate(count);
        Some(Self::new(ty, shape, elements))
    }

    /// This expands a splat.
    pub fn to_packed(&self) -> Vec<u8> {
        let bits = self.ty.bits() as usize;
        let mut packed = Vec::new();
        for group in self.to_bytes().chunks(8) {
            let elements = group.iter().map(|&element| u64::from(element) & self.ty.mask());
            let word = elements.rev().fold(0, |word, element| word << bits | element);
            packed.extend_from_slice(&word.to_le_bytes()[..(group.len() * bits).div_ceil(8)]);
        }
        packed
    }
}
