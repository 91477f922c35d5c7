//! Writes numbers, blobs and sections.

use crate::dialect::DYNAMIC;
use crate::formats::Pieces;
use crate::formats::bytecode::codes::{IS_ALIGNED, PADDING, Section};
use crate::ir::Dim;

impl Pieces {
    /// The low zero bits of the first byte count the bytes that follow it.
    pub(super) fn varint(&mut self, number: u64) {
        let length = (u64::BITS - number.leading_zeros()).div_ceil(7).max(1);
        if length > 8 {
            self.push(&[0]);
            self.push(&number.to_le_bytes());
        } else {
            self.push(&((number << 1 | 1) << (length - 1)).to_le_bytes()[..length as usize]);
        }
    }

    pub(super) fn count(&mut self, count: usize) {
        self.varint(count as u64);
    }

    /// Its lowest bit is the sign.
    pub(super) fn signed(&mut self, number: i64) {
        self.flagged(if number < 0 { !number } else { number }.cast_unsigned(), number < 0);
    }

    /// A number, and a flag in the bit below it.
    pub(super) fn flagged(&mut self, number: u64, flag: bool) {
        self.varint(number << 1 | u64::from(flag));
    }

    /// A count, and that many numbers.
    pub(super) fn list(&mut self, numbers: impl ExactSizeIterator<Item = u64>) {
        self.count(numbers.len());
        numbers.for_each(|number| self.varint(number));
    }

    /// A rank, and that many sizes.
    pub(super) fn dims(&mut self, dims: &[Dim]) {
        self.count(dims.len());
        dims.iter().for_each(|dim| self.signed(dim.map_or(DYNAMIC, |size| size as i64)));
    }

    /// A length, and that many bytes.
    pub(super) fn blob(&mut self, contents: Self) {
        self.varint(contents.len());
        self.append(contents);
    }

    pub(super) fn section(&mut self, section: Section, contents: Self) {
        self.push(&[section as u8]);
        self.blob(contents);
    }

    /// `self` must start where the file does.
    pub(super) fn aligned_section(&mut self, section: Section, alignment: u64, contents: Self) {
        self.push(&[section as u8 | IS_ALIGNED]);
        self.varint(contents.len());
        self.varint(alignment);
        self.align(alignment, PADDING);
        self.append(contents);
    }
}
