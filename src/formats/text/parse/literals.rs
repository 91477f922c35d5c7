//! The numbers inside `dense<…>` and `sparse<…>`: one for all, lists of lists, or hex.

use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::shape::MAX_RANK;
use crate::tensor::{Buffer, ElementType, FloatFormat, Scalar, Shape};

/// After so many numbers, a mapped file is told how far the reading has come.
const MOST_AT_ONCE: usize = 1 << 10;
/// Enough for the 100 `f32` numbers that `mlir-opt` writes as a list at most.
const USUAL_BYTES: usize = 512;

/// Numbers as they were written, before they are checked against a shape.
pub(super) struct Literal {
    pub position: Position,
    pub data: Data,
}

pub(super) enum Data {
    Hex(Buffer),
    /// No brackets: one element for all.
    Single(Scalar),
    /// A complex number without brackets has the empty shape.
    Lists(Shape, Vec<u8>),
}

impl Parser<'_> {
    pub(super) fn literal(&mut self, ty: ElementType, is_complex: bool) -> Result<Literal> {
        let position = self.position();
        let mut bytes = Vec::new();
        let data = match self.peek() {
            Some(b'"') => Data::Hex(self.hex_string()?),
            Some(b'[') => {
                bytes.reserve(USUAL_BYTES);
                let shape = self.lists(0, &mut |parser| {
                    parser.visit();
                    if is_complex {
                        parser.pair(ty, &mut bytes).map(|()| 1)
                    } else {
                        parser.numbers(ty, &mut bytes)
                    }
                })?;
                bytes.shrink_to_fit();
                Data::Lists(shape, bytes)
            }
            _ if is_complex => {
                self.pair(ty, &mut bytes).map(|()| Data::Lists(Shape::new(), bytes))?
            }
            _ => Data::Single(self.scalar(ty)?),
        };
        Ok(Literal { position, data })
    }

    /// Reads `[…]` at `depth` brackets, and returns the shape that its items are written in.
    /// `items` reads one or more, with the commas between them, and returns how many.
    pub(super) fn lists(
        &mut self,
        depth: usize,
        items: &mut impl FnMut(&mut Self) -> Result<usize>,
    ) -> Result<Shape> {
        if depth == MAX_RANK {
            let message = format!("the data is nested deeper than the limit of {MAX_RANK} on rank");
            return Err(Diagnostic::new(self.position(), message));
        }
        let mut count = 0;
        let mut first = None::<Shape>;
        self.list::<_, ()>("[]", |parser| {
            if first.is_none() && (count > 0 || parser.peek() != Some(b'[')) {
                count += items(parser)?;
                return Ok(());
            }
            count += 1;
            let position = parser.position();
            let shape = parser.lists(depth + 1, items)?;
            match first.get_or_insert_with(|| shape.clone()) {
                first if *first == shape => Ok(()),
                first => Err(Diagnostic::new(
                    position,
                    format!("this item has the shape {shape:?}, but the first has {first:?}"),
                )),
            }
        })?;
        Ok([count].into_iter().chain(first.unwrap_or_default()).collect())
    }

    /// Appends one or more numbers, and returns how many.
    fn numbers(&mut self, ty: ElementType, bytes: &mut Vec<u8>) -> Result<usize> {
        let floats = match ty {
            // The usual format gets a copy of the loop in which all that depends on it is constant.
            ElementType::F32 => self.plain_floats(FloatFormat::F32, bytes),
            ElementType::Float(format) if format.has_sign() => self.plain_floats(format, bytes),
            _ => 0,
        };
        if floats > 0 {
            return Ok(floats);
        }
        self.scalar(ty)?.append_to(bytes);
        Ok(1)
    }

    /// Appends floats for as long as they are decimal and have just `, ` between them, as tools
    /// write them. Returns how many.
    #[inline(always)]
    fn plain_floats(&mut self, format: FloatFormat, bytes: &mut Vec<u8>) -> usize {
        let mut count = 0;
        let mut next = self.rest;
        let mut after_last = self.rest;
        while count < MOST_AT_ONCE
            && let Ok((rest, value)) = tokens::signed_float(next)
        {
            Scalar::from_bits(ElementType::Float(format), format.narrow(value)).append_to(bytes);
            count += 1;
            after_last = rest;
            next = rest.strip_prefix(b", ").unwrap_or_default();
        }
        if count > 0 {
            self.advance(self.rest.len() - after_last.len());
        }
        count
    }

    /// Appends `(real, imaginary)`.
    fn pair(&mut self, ty: ElementType, bytes: &mut Vec<u8>) -> Result<()> {
        self.within("()", |parser| {
            parser.scalar(ty)?.append_to(bytes);
            parser.expect(",")?;
            parser.scalar(ty).map(|imaginary| imaginary.append_to(bytes))
        })
    }
}
