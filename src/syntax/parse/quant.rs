//! `!quant` types. They are rewritten as MLIR prints them while they are read.

use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Quantized, Type, TypeKind};
use crate::tensor::ElementType;

impl Parser<'_> {
    /// What follows `!quant.`.
    pub(super) fn quantized(&mut self) -> Result<Type> {
        let kind = ["uniform", "any", "calibrated"].into_iter().find(|kind| self.eat_word(kind));
        let kind = kind.ok_or_else(|| self.expected("`uniform`, `any` or `calibrated`"))?;
        self.expect("<")?;
        let (mut storage, mut is_per_axis) = (None, false);
        let mut text = format!("!quant.{kind}<");
        if kind == "calibrated" {
            let ty = self.ty()?;
            let (min, max) = self.range(|parser| parser.scalar(ElementType::F64))?;
            text += &format!("{ty}<{min}:{max}>");
        } else {
            storage = Some(self.storage(&mut text)?);
            if self.eat(":") {
                text += &format!(":{}", self.ty()?);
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
            text += &format!(", {}", self.scales(if has_blocks { ", " } else { "," })?);
        }
        self.expect(">")?;
        Ok(Type::new(TypeKind::Quantized(Quantized { text: text + ">", storage, is_per_axis })))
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
        Ok(format!("{axis}:{}", self.token("a block size", tokens::natural)?))
    }

    /// `scale:zero_point`, or lists of those in braces.
    fn scales(&mut self, separator: &str) -> Result<String> {
        if self.peek() == Some(b'{') {
            let items: Vec<_> =
                self.nested(|parser| parser.list("{}", |parser| parser.scales(separator)))?;
            return Ok(format!("{{{}}}", items.join(separator)));
        }
        let scale = self.scalar(ElementType::F64)?;
        Ok(
            match self.eat(":").then(|| self.token("a zero point", tokens::integer)).transpose()? {
                None | Some(0) => scale.to_string(),
                Some(zero_point) => format!("{scale}:{zero_point}"),
            },
        )
    }
}
