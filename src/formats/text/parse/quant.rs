//! `!quant` types. They are rewritten as MLIR prints them while they are read.

use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Quantized, Type, TypeKind};
use crate::tensor::{ElementType, Scalar};

impl Parser<'_> {
    /// What follows `!quant.`.
    pub(super) fn quantized(&mut self) -> Result<Type> {
        let kind = ["uniform", "any", "calibrated"].into_iter().find(|kind| self.eat_word(kind));
        let kind = kind.ok_or_else(|| self.expected("`uniform`, `any` or `calibrated`"))?;
        self.expect("<")?;
        let (mut storage, mut expressed, mut is_per_axis) = (None, None, false);
        let mut text = format!("!quant.{kind}<");
        if kind == "calibrated" {
            let ty = self.expressed()?;
            let position = self.position();
            let (min, max) = self.range(|parser| parser.scalar(ElementType::F64))?;
            if min.to_float() >= max.to_float() {
                return Err(Diagnostic::new(position, format!("{min} to {max} is not a range")));
            }
            text += &format!("{ty}<{min}:{max}>");
        } else {
            storage = Some(self.storage(&mut text)?);
            if kind == "uniform" || self.peek() == Some(b':') {
                self.expect(":")?;
                let ty = self.expressed()?;
                (text, expressed) = (format!("{text}:{ty}"), ty.number());
            }
        }
        if kind == "uniform" {
            is_per_axis = self.eat(":");
            let has_blocks = self.peek() == Some(b'{');
            if has_blocks {
                let blocks: Vec<_> = self.list("{}", Self::block_size)?;
                text += &format!(":{{{}}}", blocks.join(", "));
            } else if is_per_axis {
                text += &format!(":{}", self.token("an axis", tokens::natural)?);
            }
            self.expect(",")?;
            let (position, separator) = (self.position(), if has_blocks { ", " } else { "," });
            let (scales, shape) = self.scales(separator, expressed)?;
            let expected = match (has_blocks, is_per_axis, shape.len()) {
                (true, _, 1..) | (false, true, 1) | (false, false, 0) => None,
                (true, ..) => Some("lists of scales after block sizes"),
                (false, true, _) => Some("one list of scales after an axis"),
                (false, false, _) => Some("one scale, since there is no axis"),
            };
            if let Some(expected) = expected {
                return Err(Diagnostic::new(position, format!("expected {expected}")));
            }
            text += &format!(", {scales}");
        }
        self.expect(">")?;
        Ok(Type::new(TypeKind::Quantized(Quantized { text: text + ">", storage, is_per_axis })))
    }

    /// The type of the real numbers that the stored ones stand for.
    fn expressed(&mut self) -> Result<Type> {
        let (position, ty) = (self.position(), self.ty()?);
        match ty.kind() {
            TypeKind::Number(ElementType::Float(_)) | TypeKind::Opaque(_) => Ok(ty),
            _ => Err(Diagnostic::new(position, format!("expected a float type, found {ty}"))),
        }
    }

    /// `i8`, `u8` or `i8<-127:127>`.
    fn storage(&mut self, text: &mut String) -> Result<ElementType> {
        let word = str::from_utf8(self.peek_word()).unwrap_or_default();
        let (sign, bits) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let (letter, ty) = match (sign, bits.parse()) {
            ("i" | "si", Ok(bits @ 1..=32)) => ('i', ElementType::Signless(bits)),
            ("u" | "ui", Ok(bits @ 1..=32)) => ('u', ElementType::Unsigned(bits)),
            _ => return Err(self.expected("a storage type of up to 32 bits, such as `i8` or `u8`")),
        };
        self.advance(word.len());
        *text += &format!("{letter}{}", ty.bits());
        if self.peek() == Some(b'<') {
            let position = self.position();
            let (min, max) =
                self.range(|parser| parser.token("a bound", tokens::integer).map(i128::from))?;
            if !(min < max && ty.range().contains(&min) && ty.range().contains(&max)) {
                return Err(Diagnostic::new(
                    position,
                    format!("{min} to {max} is not a range within {word}"),
                ));
            }
            if (min..=max) != ty.range() {
                *text += &format!("<{min}:{max}>");
            }
        }
        Ok(ty)
    }

    /// `<min:max>`.
    fn range<T>(&mut self, bound: impl Fn(&mut Self) -> Result<T>) -> Result<(T, T)> {
        self.within("<>", |parser| {
            let min = bound(parser)?;
            parser.expect(":")?;
            Ok((min, bound(parser)?))
        })
    }

    /// `axis:size`.
    fn block_size(&mut self) -> Result<String> {
        let axis = self.token("an axis", tokens::natural)?;
        self.expect(":")?;
        let positive = nom::combinator::verify(tokens::natural, |&size| size > 0);
        Ok(format!("{axis}:{}", self.token("a block size of 1 or more", positive)?))
    }

    /// `scale:zero_point`, or lists of those in braces. Also returns the lists' lengths.
    fn scales(
        &mut self,
        separator: &str,
        expressed: Option<ElementType>,
    ) -> Result<(String, Vec<usize>)> {
        if self.peek() != Some(b'{') {
            return Ok((self.scale(expressed)?, Vec::new()));
        }
        let position = self.position();
        let items: Vec<_> =
            self.nested(|parser| parser.list("{}", |parser| parser.scales(separator, expressed)))?;
        let (texts, shapes): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        match shapes.first() {
            None => Err(Diagnostic::new(position, "expected at least one scale")),
            Some(first) if shapes.iter().any(|shape| shape != first) => {
                Err(Diagnostic::new(position, "these lists of scales must all have one shape"))
            }
            Some(first) => Ok((
                format!("{{{}}}", texts.join(separator)),
                [&[texts.len()], &first[..]].concat(),
            )),
        }
    }

    fn scale(&mut self, expressed: Option<ElementType>) -> Result<String> {
        let (position, scale) = (self.position(), self.scalar(ElementType::F64)?);
        let ty = expressed.unwrap_or(ElementType::F64);
        let least = Scalar::from_bits(ty, 1).to_float();
        let value = scale.to_float();
        if !(value >= least && Scalar::from_float(ty, value).to_float().is_finite()) {
            let message =
                format!("a scale must be a positive number that {ty} can hold, found {scale}");
            return Err(Diagnostic::new(position, message));
        }
        Ok(
            match self.eat(":").then(|| self.token("a zero point", tokens::integer)).transpose()? {
                None | Some(0) => scale.to_string(),
                Some(zero_point) => format!("{scale}:{zero_point}"),
            },
        )
    }
}
