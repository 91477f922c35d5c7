//! Numbers and data of the types that we do not compute with. Their brackets, shape and kind of
//! number are checked. They are kept as text, without the comments and line ends among their tokens.

use nom::branch::alt;
use nom::bytes::complete::take;
use nom::combinator::{consumed, recognize};

use super::Parser;
use super::elements::misshapen;
use crate::ir::RareFloat;

use super::tokens::{self, Number};

use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Attr, Contents, Text, Type, TypeKind};
use crate::tensor::{ElementType, MxInt8, Scalar, Tensor};

/// Whether it is a type of single numbers, of any width or format.
pub(super) fn is_number(ty: &Type) -> bool {
    matches!(ty.kind(), TypeKind::Number(_) | TypeKind::WideInteger(..) | TypeKind::RareFloat(_))
}

/// The numbers in `dense<"0x0102">` or `dense<["0x01", "0x02"]>`, if `ty` is of micro-scaling data.
/// MLIR takes them for mere strings. Arm's tools read a byte for each element, or one for all.
fn strings_as_data(text: &[u8], ty: &Type, shape: &[usize]) -> Option<Tensor> {
    let element = ty.data_element().filter(|_| ty.storage().is_none())?;
    let mut bytes = Vec::new();
    for string in text.strip_prefix(b"dense<")?.split(|&c| c == b'"').skip(1).step_by(2) {
        bytes.extend(const_hex::decode(string.strip_prefix(b"0x")?).ok()?);
    }
    match bytes[..] {
        [byte] => Some(Tensor::splat(Scalar::from_bits(element, byte.into()), shape)),
        _ if bytes.len() == shape.iter().product::<usize>() => {
            Some(Tensor::new(element, shape, bytes))
        }
        _ => None,
    }
}

impl Parser<'_> {
    pub(super) fn opaque_number(&mut self, ty: &Type) -> Result<Text> {
        let start = self.position();
        let sign = if self.eat("-") { "-" } else { "" };
        let (digits, number) = self.token("a number", consumed(tokens::number))?;
        let is_of_its_kind = match number {
            Number::Float(_) => ty.is_float(),
            Number::Decimal(_) => !ty.is_float(),
            Number::Hex(_) => true,
        };
        if is_number(ty) && !is_of_its_kind {
            return Err(self.wrong_kind_of_number(start, ty, ty.is_float()));
        }
        if sign == "-" && *ty.kind() == TypeKind::RareFloat(RareFloat::F8E5M3Fnu) {
            return Err(self.bad_number(start, format!("is negative, but {ty} has no sign")));
        }
        Ok([sign.as_bytes(), digits].concat().into())
    }

    /// `array<i128: 1, 2>`, from after the type.
    pub(super) fn opaque_array(&mut self, ty: &Type) -> Result<Attr> {
        let mut text = format!("array<{ty}").into_bytes();
        if self.eat(":") {
            let numbers: Vec<_> = self.separated(|parser| parser.opaque_number(ty))?;
            text.extend(b": ");
            text.extend(numbers.join(&b", "[..]));
        }
        text.push(b'>');
        Ok(Attr::opaque(text))
    }

    pub(super) fn opaque_contents(
        &mut self,
        keyword: &str,
        ty: &Type,
        shape: &[usize],
    ) -> Result<Contents> {
        let text = self.opaque_data(keyword, ty, shape)?;
        Ok(match strings_as_data(&text, ty, shape) {
            Some(data) => Contents::Strings(ty.with_own_scales(data), text),
            None => Contents::Opaque(text),
        })
    }

    /// What stands in `dense<…>` or `sparse<…>`, with that keyword around it.
    fn opaque_data(&mut self, keyword: &str, ty: &Type, shape: &[usize]) -> Result<Text> {
        let start = self.position();
        if self.peek() != Some(b'>') {
            self.check_opaque_data(keyword == "sparse", ty.element(), shape)?;
        }
        self.expect(">")?;
        self.seek(start);
        let mut text = format!("{keyword}<").into_bytes();
        let mut in_pair = false;
        while !self.eat(">") {
            let token = alt((recognize(tokens::string), recognize(tokens::number), take(1usize)));
            let token = self.token("data", token)?;
            in_pair = token == b"(" || in_pair && token != b")";
            text.extend_from_slice(if token == b"," && !in_pair { b", " } else { token });
        }
        text.push(b'>');
        Ok(text.into())
    }

    fn check_opaque_data(
        &mut self,
        is_sparse: bool,
        element: &Type,
        shape: &[usize],
    ) -> Result<()> {
        if is_sparse {
            self.literal(ElementType::I64, false)?;
            self.expect(",")?;
        }
        if self.peek() != Some(b'[') {
            return self.opaque_element(element);
        }
        let position = self.position();
        let written = self.lists(0, &mut |parser| parser.opaque_element(element).map(|()| 1))?;
        if is_sparse || *written == *shape {
            Ok(())
        } else {
            Err(Diagnostic::new(position, misshapen(&written, shape)))
        }
    }

    fn opaque_element(&mut self, ty: &Type) -> Result<()> {
        match (self.peek(), ty.kind()) {
            (Some(b'"'), _) => self.string().map(drop),
            (_, TypeKind::MxInt8(MxInt8::Tosa) | TypeKind::BlockScaled(_)) => {
                let message = format!(
                    "numbers of type {ty} come after their type, as in dense<tensor<…> : …>"
                );
                Err(Diagnostic::new(self.position(), message))
            }
            (_, TypeKind::Complex(part)) => self.within("()", |parser| {
                parser.opaque_number(part)?;
                parser.expect(",")?;
                parser.opaque_number(part).map(drop)
            }),
            _ if self.eat_word("true") || self.eat_word("false") => Ok(()),
            _ => self.opaque_number(ty).map(drop),
        }
    }
}
