//! `dense<tensor<2xi8> : [1 : i8, 2 : i8]>`, the form for element types that have no literals.

use super::Parser;
use super::elements::misshapen;
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::Feature;
use crate::ir::{Attr, Contents, Elements, TypeKind};
use crate::tensor::{ElementType, Scalar, Shape, Tensor};

impl Parser<'_> {
    /// Whether what follows `dense<` is a type.
    pub(super) fn is_type_first(&mut self) -> bool {
        self.peek() == Some(b'!') || matches!(self.peek_word(), b"tensor" | b"vector" | b"memref")
    }

    /// What follows `dense<`.
    pub(super) fn type_first(&mut self) -> Result<Attr> {
        let position = self.position();
        let (ty, shape) = self.static_type()?;
        self.note_feature(Some(Feature::type_first(&ty)));
        self.expect(":")?;
        let contents = match (ty.data_element(), ty.element().kind()) {
            (_, &TypeKind::Number(element)) => Contents::Dense(self.typed_data(element, &shape)?),
            (Some(element), TypeKind::MxInt8(_) | TypeKind::BlockScaled(_)) => {
                Contents::TypeFirst(ty.with_own_scales(self.typed_data(element, &shape)?))
            }
            (_, TypeKind::Complex(part))
                if let (Some(part), Some(b'[')) = (part.number(), self.peek()) =>
            {
                let parts = self.typed_data(part, &[&shape[..], &[2]].concat())?;
                Contents::complex(self.workspace, part, &shape, parts.to_bytes().into())
            }
            _ => {
                let message = format!("the data of a {ty} must come before its type");
                return Err(Diagnostic::new(position, message));
            }
        };
        self.expect(">")?;
        Ok(Elements { ty, contents }.into())
    }

    /// One number for all elements, or lists of them.
    fn typed_data(&mut self, element: ElementType, shape: &[usize]) -> Result<Tensor> {
        let position = self.position();
        let name = element.written_as().to_string();
        let mut bytes = Vec::new();
        let written = match self.peek() {
            Some(b'>') if shape.contains(&0) => Shape::from_slice(shape),
            Some(b'[') => self.lists(0, &mut |parser| {
                parser.typed_number(element, &name)?.append_to(&mut bytes);
                Ok(1)
            })?,
            _ => return Ok(Tensor::splat(self.typed_number(element, &name)?, shape)),
        };
        if *written != *shape {
            return Err(Diagnostic::new(position, misshapen(&written, shape)));
        }
        Ok(Tensor::new(element, shape, bytes).stored_in(self.workspace))
    }

    /// `1 : i8`, where `name` is `i8`.
    fn typed_number(&mut self, element: ElementType, name: &str) -> Result<Scalar> {
        let number = self.scalar(element.written_as())?;
        let is_implied = matches!(element, ElementType::I1 | ElementType::I64 | ElementType::F64);
        if !is_implied || self.peek() == Some(b':') {
            self.expect(":")?;
            self.expect_word(name)?;
        }
        Ok(Scalar::from_bits(element, number.bits()))
    }
}
