//! Quantized and block-scaled types.

use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{
    AxisBlock, BlockScaled, Enumeration, Granularity, Quantized, Scale, Storage, Type, TypeKind,
};
use crate::tensor::{ElementType, FloatFormat, Scalar};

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
        let shape = self.scales(expressed.number().unwrap_or(ElementType::F64), &mut scales)?;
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
        if min.to_float() >= max.to_float() {
            return Err(Diagnostic::new(position, format!("{min} to {max} is not a range")));
        }
        Ok(Quantized::Calibrated { expressed, min, max })
    }

    /// The type of the real numbers that the stored ones stand for.
    fn expressed(&mut self) -> Result<Type> {
        let position = self.position();
        let ty = self.ty()?;
        match ty.kind() {
            TypeKind::Number(ElementType::Float(_)) | TypeKind::RareFloat(_) => Ok(ty),
            _ => Err(Diagnostic::new(position, format!("expected a float type, found {ty}"))),
        }
    }

    /// `i8`, `u8` or `i8<-127:127>`.
    fn storage(&mut self) -> Result<Storage> {
        let word = str::from_utf8(self.peek_word()).unwrap_or_default();
        let (sign, bits) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let ty = match (sign, bits.parse()) {
            ("i" | "si", Ok(bits @ 1..=32)) => ElementType::Signless(bits),
            ("u" | "ui", Ok(bits @ 1..=32)) => ElementType::Unsigned(bits),
            _ => return Err(self.expected("a storage type of up to 32 bits, such as `i8` or `u8`")),
        };
        self.advance(word.len());
        if self.peek() != Some(b'<') {
            return Ok(Storage { ty, range: ty.range() });
        }
        let position = self.position();
        let (min, max) =
            self.range(|parser| parser.token("a bound", tokens::integer).map(i128::from))?;
        if !(min < max && ty.range().contains(&min) && ty.range().contains(&max)) {
            let message = format!("{min} to {max} is not a range within {word}");
            return Err(Diagnostic::new(position, message));
        }
        Ok(Storage { ty, range: min..=max })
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
    fn scales(&mut self, expressed: ElementType, scales: &mut Vec<Scale>) -> Result<Vec<usize>> {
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
    fn scale(&mut self, expressed: ElementType) -> Result<Scale> {
        let position = self.position();
        let factor = self.scalar(ElementType::F64)?;
        let least = Scalar::from_bits(expressed, 1).to_float();
        let value = factor.to_float();
        if !(value >= least && Scalar::from_float(expressed, value).to_float().is_finite()) {
            let message = format!(
                "a scale must be a positive number that {expressed} can hold, found {factor}"
            );
            return Err(Diagnostic::new(position, message));
        }
        let zero_point =
            if self.eat(":") { self.token("a zero point", tokens::integer)? } else { 0 };
        Ok(Scale { factor, zero_point })
    }

    /// `BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN`, and perhaps `, {2.0, 4.0}`.
    pub(super) fn block_scaled(&mut self) -> Result<BlockScaled> {
        let shape = self.case(Enumeration::BlockShape)?;
        self.expect(":")?;
        let scale = FloatFormat::F8E8M0FNU;
        let scale_type = Type::from(ElementType::Float(scale));
        self.type_that("the scale type f8E8M0FNU", |ty| *ty == scale_type)?;
        self.expect(":")?;
        let value = self
            .type_that("a micro-scaling format", |ty| ty.is_micro_scaled() && ty.element() == ty)?;
        let mut scales = Vec::new();
        if self.eat(",") {
            scales = self.list("{}", |parser| {
                let number = parser.scalar(ElementType::Float(scale))?;
                if parser.eat(":") {
                    parser.type_that("the scale type f8E8M0FNU", |ty| *ty == scale_type)?;
                }
                Ok(number)
            })?;
        }
        Ok(BlockScaled { shape, scale, value, scales })
    }

    fn type_that(&mut self, expected: &str, fits: impl Fn(&Type) -> bool) -> Result<Type> {
        let position = self.position();
        let ty = self.ty()?;
        if fits(&ty) {
            Ok(ty)
        } else {
            Err(Diagnostic::new(position, format!("expected {expected}, found {ty}")))
        }
    }
}
