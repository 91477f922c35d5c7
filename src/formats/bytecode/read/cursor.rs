//! Reads numbers and bytes from one part of the file, and never beyond it.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Position, Result, counted};
use crate::formats::bytecode::codes::{IS_ALIGNED, PADDING, Section};

#[derive(Clone, Copy)]
pub struct Cursor<'s> {
    /// The file up to the end of this part, so that an index is a position.
    bytes: &'s [u8],
    position: Position,
}

impl<'s> Cursor<'s> {
    pub fn new(file: &'s [u8]) -> Self {
        Self { bytes: file, position: 0 }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn range(&self) -> Range<Position> {
        self.position..self.bytes.len()
    }

    pub fn rest(&self) -> &'s [u8] {
        &self.bytes[self.position..]
    }

    pub fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.position, message)
    }

    /// Fails if anything is left of `what`.
    pub fn finish(&self, what: &str) -> Result<()> {
        match self.rest().len() {
            0 => Ok(()),
            left => Err(self.error(format!("{what} has {} too many", counted(left, "byte")))),
        }
    }

    /// The next `length` bytes, as a part of their own.
    pub fn split(&mut self, length: u64) -> Result<Self> {
        let left = self.rest().len();
        if length > left as u64 {
            let expected = counted(length as usize, "more byte");
            let message = format!("the data is cut short: expected {expected}, found {left}");
            return Err(self.error(message));
        }
        let start = self.position;
        self.position += length as usize;
        Ok(Self { bytes: &self.bytes[..self.position], position: start })
    }

    pub fn take(&mut self, length: u64) -> Result<&'s [u8]> {
        Ok(self.split(length)?.rest())
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    /// The low zero bits of the first byte count the bytes that follow it.
    pub fn varint(&mut self) -> Result<u64> {
        let first = self.byte()?;
        let more = first.trailing_zeros();
        let high = self.take(more.into())?;
        let high = high.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
        Ok(if more == 8 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    /// Its lowest bit is the sign.
    pub fn signed(&mut self) -> Result<i64> {
        let (magnitude, is_negative) = self.flagged()?;
        Ok(if is_negative { !magnitude } else { magnitude }.cast_signed())
    }

    /// A number, and the flag in the bit below it.
    pub fn flagged(&mut self) -> Result<(u64, bool)> {
        self.varint().map(|number| (number >> 1, number & 1 == 1))
    }

    /// A number that an `i64` can hold, such as a line or an axis.
    pub fn natural(&mut self) -> Result<usize> {
        let start = *self;
        let number = self.varint()?;
        let fitting = i64::try_from(number).ok().and_then(|number| number.try_into().ok());
        fitting.ok_or_else(|| start.error(format!("the number {number} is too large")))
    }

    /// Checks a count of items that follow. Each takes a byte or more, which bounds what is allocated.
    pub fn check_count(&self, count: u64) -> Result<usize> {
        let left = self.rest().len();
        if count > left as u64 {
            let left = counted(left, "byte");
            return Err(self.error(format!("{count} items cannot fit in the {left} that follow")));
        }
        Ok(count as usize)
    }

    pub fn count(&mut self) -> Result<usize> {
        let count = self.varint()?;
        self.check_count(count)
    }

    /// A count, and that many items.
    pub fn list<T, C: FromIterator<T>>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        (0..self.count()?).map(|_| item(self)).collect()
    }

    /// A length, and that many bytes.
    pub fn blob(&mut self) -> Result<Self> {
        let length = self.varint()?;
        self.split(length)
    }

    /// The item of `table` that the next number picks.
    pub fn pick<'t, T>(&mut self, noun: &str, table: &'t [T]) -> Result<&'t T> {
        let start = *self;
        let index = self.varint()?;
        start.check_index(noun, index, table.len()).map(|index| &table[index])
    }

    pub fn check_index(&self, noun: &str, index: u64, length: usize) -> Result<usize> {
        if index < length as u64 {
            return Ok(index as usize);
        }
        Err(self.error(format!("there is no {noun} {index}, only {}", counted(length, noun))))
    }

    /// Skips the padding up to a multiple of `alignment`.
    pub fn align(&mut self, alignment: u64) -> Result<()> {
        if !alignment.is_power_of_two() {
            return Err(self.error(format!("the alignment {alignment} is no power of two")));
        }
        let padding = self.split((self.position as u64).wrapping_neg() % alignment)?;
        if padding.rest().iter().any(|&byte| byte != PADDING) {
            return Err(padding.error(format!("expected padding up to a multiple of {alignment}")));
        }
        Ok(())
    }

    pub fn section(&mut self) -> Result<(Section, Self)> {
        let start = *self;
        let first = self.byte()?;
        let code = first & !IS_ALIGNED;
        let section = Section::from_repr(code)
            .ok_or_else(|| start.error(format!("no section has the number {code}")))?;
        let length = self.varint()?;
        if first & IS_ALIGNED != 0 {
            let alignment = self.varint()?;
            self.align(alignment)?;
        }
        Ok((section, self.split(length)?))
    }

    /// The contents of a section inside another.
    pub fn nested_section(&mut self, expected: Section) -> Result<Self> {
        let start = *self;
        match self.section()? {
            (found, contents) if found == expected => Ok(contents),
            (found, _) => {
                Err(start.error(format!("expected the section {expected}, found {found}")))
            }
        }
    }
}
