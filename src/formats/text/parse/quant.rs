//! Quantized and block-scaled types.

use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::checked_types;
use crate::ir::{
    AxisBlock, BlockScaled, Enumeration, Granularity, Quantized, Scale, Storage, Type, TypeKind,
};
use crate::tensor::{ElementType, Scalar, Tensor};

impl Parser<'_> {
    /// What follows `!quant.`.
    pub(super) fn quantized(&mut self) -> Result<Type> {
        let read = if self.eat_word("uniform") {
            Self::uniform
        } else if self.eat_word("any") {
            Self::any_scale
        } else if self.eat_word("calibrated") {
            Self::calibrated
        } else {
            return Err(self.expected("`uniform`, `any` or `calibrated`"));
        };
        Ok(Type::new(TypeKind::Quantized(self.within("<>", read)?)))
    }

    /// `i8:f32, 0.5:3`, `i8:f32:0, {0.5, 0.25}` or `i8:f32:{0:2}, {{0.5}, {0.25}}`.
    fn uniform(&mut self) -> Result<Quantized> {
        let storage = self.storage()?;
        self.expect(":")?;
        let expressed = self.expressed()?;
        let mut granularity = self.granularity()?;
        self.expect(",")?;

        let position = self.position();
        let mut scales = Vec::new();
        let shape = self.scales(&expressed, &mut scales)?;
        let misfit = |expected| Err(Diagnostic::new(position, format!("expected {expected}")));
        match (&mut granularity, shape.len()) {
            (Granularity::PerTensor, 0) | (Granularity::PerAxis(_), 1) => {}
            (Granularity::SubChannel { counts, .. }, 1..) => *counts = shape,
            (Granularity::PerTensor, _) => return misfit("one scale, since there is no axis"),
            (Granularity::PerAxis(_), _) => return misfit("one list of scales after an axis"),
            (Granularity::SubChannel { .. }, _) => {
                return misfit("lists of scales after block sizes");
            }
        }
        Ok(Quantized::Uniform { storage, expressed, granularity, scales })
    }

    /// `i8` or `i8:f32`.
    fn any_scale(&mut self) -> Result<Quantized> {
        let storage = self.storage()?;
        let expressed = if self.eat(":") { Some(self.expressed()?) } else { None };
        Ok(Quantized::Any { storage, expressed })
    }

    /// `f32<-1.0:1.0>`.
    fn calibrated(&mut self) -> Result<Quantized> {
        let expressed = self.expressed()?;
        let position = self.position();
        let (min, max) = self.range(|parser| parser.scalar(ElementType::F64))?;
        checked_types::calibrated(expressed, min, max).map_err(|why| Diagnostic::new(position, why))
    }

    /// The type of the real numbers that the stored ones stand for.
    fn expressed(&mut self) -> Result<Type> {
        let position = self.position();
        checked_types::expressed(self.ty()?).map_err(|why| Diagnostic::new(position, why))
    }

    /// `i8`, `u8`, `f8E5M2` or `i8<-127:127>`.
    fn storage(&mut self) -> Result<Storage> {
        let word = str::from_utf8(self.peek_word()).unwrap_or_default();
        let (sign, bits) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let float = Storage::FLOATS.into_iter().find(|&format| <&str>::from(format) == word);
        let ty = match (sign, bits.parse()) {
            _ if let Some(format) = float => ElementType::Float(format),
            ("i" | "si", Ok(bits @ 1..=32)) => ElementType::Signless(bits),
            ("u" | "ui", Ok(bits @ 1..=32)) => ElementType::Unsigned(bits),
            _ => return Err(self.expected("a storage type of up to 32 bits, such as `i8` or `u8`")),
        };
        self.advance(word.len());
        if self.peek() != Some(b'<') {
            return Ok(Storage::whole(ty));
        }
        let position = self.position();
        let (min, max) =
            self.range(|parser| parser.token("a bound", tokens::integer).map(i128::from))?;
        checked_types::storage(ty, min, max).map_err(|why| Diagnostic::new(position, why))
    }

    /// `<min:max>`.
    fn range<T>(&mut self, bound: impl Fn(&mut Self) -> Result<T>) -> Result<(T, T)> {
        self.within("<>", |parser| {
            let min = bound(parser)?;
            parser.expect(":")?;
            Ok((min, bound(parser)?))
        })
    }

    /// Nothing, `:axis` or `:{axis:size, …}`. The counts of blocks come later, with the scales.
    fn granularity(&mut self) -> Result<Granularity> {
        if !self.eat(":") {
            Ok(Granularity::PerTensor)
        } else if self.peek() == Some(b'{') {
            Ok(Granularity::SubChannel {
                blocks: self.list("{}", Self::axis_block)?,
                counts: Vec::new(),
            })
        } else {
            Ok(Granularity::PerAxis(self.token("an axis", tokens::natural)?))
        }
    }

    /// `axis:size`.
    fn axis_block(&mut self) -> Result<AxisBlock> {
        let axis = self.token("an axis", tokens::natural)?;
        self.expect(":")?;
        let positive = nom::combinator::verify(tokens::natural, |&size| size > 0);
        Ok(AxisBlock { axis, size: self.token("a block size of 1 or more", positive)? })
    }

    /// Appends one scale, or lists of them in braces. Returns the shape of the lists.
    fn scales(&mut self, expressed: &Type, scales: &mut Vec<Scale>) -> Result<Vec<usize>> {
        if self.peek() != Some(b'{') {
            scales.push(self.scale(expressed)?);
            return Ok(Vec::new());
        }
        let position = self.position();
        let shapes: Vec<_> =
            self.nested(|parser| parser.list("{}", |parser| parser.scales(expressed, scales)))?;
        match shapes.first() {
            None => Err(Diagnostic::new(position, "expected at least one scale")),
            Some(first) if shapes.iter().any(|shape| shape != first) => {
                Err(Diagnostic::new(position, "these lists of scales must all have one shape"))
            }
            Some(first) => Ok([&[shapes.len()], &first[..]].concat()),
        }
    }

    /// `scale` or `scale:zero_point`.
    fn scale(&mut self, expressed: &Type) -> Result<Scale> {
        let position = self.position();
        let factor = self.scalar(ElementType::F64)?;
        let zero_point =
            if self.eat(":") { self.token("a zero point", tokens::integer)? } else { 0 };
        checked_types::scale(factor, zero_point, expressed)
            .map_err(|why| Diagnostic::new(position, why))
    }

    /// `BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN`, and perhaps `, {2.0, 4.0}`.
    pub(super) fn block_scaled(&mut self) -> Result<BlockScaled> {
        self.first_block_scaled.get_or_insert(self.position());
        self.case(Enumeration::BlockShape)?;
        self.expect(":")?;
        self.scale_type()?;
        self.expect(":")?;
        let format = self.type_that("a micro-scaling format", Type::micro_format)?;
        if !self.eat(",") {
            return Ok(BlockScaled { format, scales: None });
        }
        let scales: Vec<_> = self.within("{}", |parser| parser.separated(Self::block_scale))?;
        let scales = Tensor::from_scalars(ElementType::SCALE, &[scales.len()], scales);
        Ok(BlockScaled { format, scales: Some(scales) })
    }

    /// An `f64` that is rounded to a power of two, or the bits of the scale that is NaN.
    fn block_scale(&mut self) -> Result<Scalar> {
        let position = self.position();
        let is_hex = self.rest.starts_with(b"0x");
        let number = self.scalar(ElementType::F64)?;
        if number.to_float() < 0.0 {
            return Err(Diagnostic::new(
                position,
                format!("a scale must not be negative, found {number}"),
            ));
        }
        if self.eat(":") {
            self.scale_type()?;
        }
        let nan = Scalar::from_float(ElementType::SCALE, f64::NAN);
        Ok(if is_hex && number.bits() == nan.bits() {
            nan
        } else {
            Scalar::from_float(ElementType::SCALE, number.to_float())
        })
    }

    fn scale_type(&mut self) -> Result<()> {
        self.type_that("the scale type f8E8M0FNU", |ty| {
            (ty.number() == Some(ElementType::SCALE)).then_some(())
        })
    }

    /// An element type that `pick` accepts.
    fn type_that<T>(&mut self, expected: &str, pick: impl Fn(&Type) -> Option<T>) -> Result<T> {
        let position = self.position();
        let ty = self.ty()?;
        let picked = pick(&ty).filter(|_| *ty.element() == ty);
        picked.ok_or_else(|| Diagnostic::new(position, format!("expected {expected}, found {ty}")))
    }
}
