//! The builtin attributes.

use std::sync::Arc;

use super::Parser;
use super::cursor::lossy;
use super::opaque::is_number;
use super::tokens::{self, Number};
use crate::ir::RareFloat;

use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{OpDef, OpKind};
use crate::ir::{Attr, Attrs, Name, Type, TypeKind};
use crate::tensor::{ElementType, Scalar, Tensor};

impl Parser<'_> {
    pub(super) fn attr(&mut self) -> Result<Attr> {
        self.nested(|parser| match parser.peek() {
            Some(b'0'..=b'9' | b'-') => parser.number(),
            Some(b'"') => Ok(Attr::String(parser.string()?, parser.attr_type()?)),
            Some(b'[') => {
                parser.list("[]", Self::attr).map(|items: Vec<_>| Attr::List(items.into()))
            }
            Some(b'{') => parser.dictionary().map(|entries| Attr::Dictionary(entries.into())),
            Some(b'#') => parser.dialect_attr(),
            Some(b'@') => {
                let mut path = vec![parser.symbol()?];
                while parser.eat("::") {
                    path.push(parser.symbol()?);
                }
                Ok(Attr::Symbol(path.into()))
            }
            _ => parser.attr_with_keyword(),
        })
    }

    fn attr_with_keyword(&mut self) -> Result<Attr> {
        let word = self.peek_word();
        let read: fn(&mut Self) -> Result<Attr> = match word {
            b"dense" => Self::dense,
            b"dense_resource" => Self::dense_resource,
            b"sparse" => Self::sparse,
            b"array" => Self::array,
            b"true" => |_| Ok(true.into()),
            b"false" => |_| Ok(false.into()),
            b"unit" => |_| Ok(Attr::Unit),
            b"loc" => |parser| parser.within("()", Self::location).map(Attr::Location),
            b"affine_map" => |parser| parser.affine(false),
            b"affine_set" => |parser| parser.affine(true),
            b"strided" => Self::strided,
            b"distinct" => Self::distinct,
            _ => {
                let start = self.position();
                let ty = self.ty();
                let is_no_type = ty.is_err() && self.position() == start;
                return if is_no_type {
                    Err(self.expected("an attribute value"))
                } else {
                    ty.map(Attr::Type)
                };
            }
        };
        self.advance(word.len());
        read(self)
    }

    /// The type after a string or a dialect's attribute, where `none` is the same as no type.
    pub(super) fn attr_type(&mut self) -> Result<Option<Type>> {
        Ok(self.optional_type()?.filter(|ty| *ty.kind() != TypeKind::None))
    }

    pub(super) fn optional_type(&mut self) -> Result<Option<Type>> {
        self.eat(":").then(|| self.ty()).transpose()
    }

    pub(super) fn dictionary(&mut self) -> Result<Attrs> {
        let mut attrs = Attrs::default();
        self.entries(OpKind::Foreign.def(), &mut attrs, |parser, _| parser.attr()).map(|()| attrs)
    }

    /// Adds `{name = value, flag}` to the attributes of an op that `def` describes.
    pub(super) fn entries(
        &mut self,
        def: &OpDef,
        attrs: &mut Attrs,
        mut value: impl FnMut(&mut Self, &str) -> Result<Attr>,
    ) -> Result<()> {
        let position = self.position();
        let mut entries = std::mem::take(attrs).into_entries();
        self.list::<_, ()>("{}", |parser| {
            let name = parser.entry_name(def)?;
            let attr = if parser.eat("=") { value(parser, &name)? } else { Attr::Unit };
            entries.push((name, attr));
            Ok(())
        })?;
        let twice =
            |name| Diagnostic::new(position, format!("the attribute `{name}` is given twice"));
        *attrs = Attrs::from_entries(entries).map_err(twice)?;
        Ok(())
    }

    fn entry_name(&mut self, def: &OpDef) -> Result<Name> {
        let position = self.position();
        let word = self.peek_word();
        if let Some(slot) = def.all_slots().find(|slot| slot.name.as_bytes() == word) {
            self.advance(word.len());
            return Ok(slot.name.into());
        }
        match str::from_utf8(&self.name("an attribute name")?) {
            Ok(name) if !name.is_empty() => Ok(name.to_owned().into()),
            _ => Err(Diagnostic::new(
                position,
                "an attribute's name must be UTF-8 text, and not empty",
            )),
        }
    }

    /// A number and its type, which is `i64` or `f64` unless it is given.
    fn number(&mut self) -> Result<Attr> {
        let start = self.position();
        self.eat("-");
        let is_float = matches!(self.token("a number", tokens::number)?, Number::Float(_));
        let ty = self.optional_type()?;
        let number = match ty.as_ref().map(|ty| (ty, ty.kind())) {
            None if is_float => ElementType::F64,
            None => ElementType::I64,
            Some((_, TypeKind::Number(number))) => *number,
            Some((ty, _)) if is_number(ty) => {
                let text = self.revisit(start, |parser| parser.opaque_number(ty))?;
                return Ok(Attr::Opaque(text, Some(ty.clone())));
            }
            Some(_) => {
                return Err(Diagnostic::new(start, "a number needs an integer or float type"));
            }
        };
        self.revisit(start, |parser| parser.scalar(number)).map(Attr::Number)
    }

    /// Reads something that was skipped until its type was known, and comes back.
    pub(super) fn revisit<T>(
        &mut self,
        start: usize,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let here = (self.rest, self.token_end);
        self.seek(start);
        let value = read(self)?;
        (self.rest, self.token_end) = here;
        Ok(value)
    }

    /// One value of type `ty`. A float is read as an `f64` and then narrowed, as MLIR does.
    #[inline(always)]
    pub(super) fn scalar(&mut self, ty: ElementType) -> Result<Scalar> {
        if let ElementType::Float(format) = ty
            && format.has_sign()
            && let Ok((rest, value)) = tokens::signed_float(self.rest)
        {
            self.advance(self.rest.len() - rest.len());
            return Ok(Scalar::from_float(ty, value));
        }
        self.other_scalar(ty)
    }

    /// The slow path of [`Self::scalar`], which takes every spelling.
    fn other_scalar(&mut self, ty: ElementType) -> Result<Scalar> {
        if ty.bits() == 1
            && let Some(truth) = ["false", "true"].iter().position(|word| self.eat_word(word))
        {
            return Ok(Scalar::from_bits(ty, truth as u64));
        }
        let start = self.position();
        let is_negative = self.eat("-");
        let magnitude =
            |digits, radix| i128::from_str_radix(str::from_utf8(digits).ok()?, radix).ok();
        let (digits, radix) = match self.token("a number", tokens::number)? {
            Number::Float(value) if let ElementType::Float(format) = ty => {
                if is_negative && value != 0.0 && !format.has_sign() {
                    return Err(
                        self.bad_number(start, format!("is negative, but {ty} has no sign"))
                    );
                }
                return Ok(Scalar::from_float(ty, if is_negative { -value } else { value }));
            }
            Number::Hex(digits) if !(ty.is_float() && is_negative) => (digits, 16),
            Number::Decimal(digits) if !ty.is_float() => (digits, 10),
            _ => return Err(self.wrong_kind_of_number(start, &ty.into(), ty.is_float())),
        };
        // A signless integer may be written as either a signed or an unsigned one.
        let allowed = match ty {
            ElementType::Signless(_) | ElementType::Float(_) => {
                -(1 << (ty.bits() - 1))..=(1 << ty.bits()) - 1
            }
            _ => ty.range(),
        };
        match magnitude(digits, radix).map(|value| if is_negative { -value } else { value }) {
            Some(value) if allowed.contains(&value) => Ok(Scalar::from_bits(ty, value as u64)),
            _ => Err(self.bad_number(start, format!("does not fit {ty}"))),
        }
    }

    pub(super) fn wrong_kind_of_number(
        &self,
        start: usize,
        ty: &Type,
        wants_float: bool,
    ) -> Diagnostic {
        self.bad_number(
            start,
            if wants_float {
                format!("is no {ty}: write a float with a `.`, or its bits in hex")
            } else {
                format!("is a float, but the type is {ty}")
            },
        )
    }

    pub(super) fn bad_number(&self, start: usize, why: String) -> Diagnostic {
        Diagnostic::new(start, format!("`{}` {why}", lossy(self.text_since(start))))
    }

    /// `<i64: 1, 2>`.
    fn array(&mut self) -> Result<Attr> {
        self.within("<>", |parser| {
            let position = parser.position();
            let ty = parser.ty()?;
            let ty = match *ty.kind() {
                TypeKind::Number(number) => number,
                // MLIR stores an array in whole bytes.
                TypeKind::WideInteger(_, bits) if bits % 8 == 0 => return parser.opaque_array(&ty),
                TypeKind::RareFloat(format) if format != RareFloat::TF32 => {
                    return parser.opaque_array(&ty);
                }
                _ => return Err(Diagnostic::new(position, format!("an array cannot hold {ty}"))),
            };
            let values: Vec<_> = if parser.eat(":") {
                parser.separated(|parser| parser.scalar(ty))?
            } else {
                Vec::new()
            };
            Ok(Attr::Array(Arc::new(Tensor::from_scalars(ty, &[values.len()], values))))
        })
    }

    /// `<[?, 1], offset: 4>`.
    fn strided(&mut self) -> Result<Attr> {
        let step = |parser: &mut Self| {
            if parser.eat("?") {
                Ok("?".to_owned())
            } else {
                parser.token("a number or `?`", tokens::integer).map(|step| step.to_string())
            }
        };
        self.within("<>", |parser| {
            let strides: Vec<_> = parser.list("[]", step)?;
            let mut offset = String::new();
            if parser.eat(",") {
                parser.expect_word("offset")?;
                parser.expect(":")?;
                offset.extend(
                    Some(step(parser)?)
                        .filter(|step| step != "0")
                        .map(|step| format!(", offset: {step}")),
                );
            }
            Ok(Attr::opaque(format!("strided<[{}]{offset}>", strides.join(", "))))
        })
    }

    /// `[0]<value>`.
    fn distinct(&mut self) -> Result<Attr> {
        let id = self.within("[]", |parser| parser.token("a number", tokens::natural))?;
        let value = self.within("<>", |parser| {
            if parser.peek() == Some(b'>') { Ok(Attr::Unit) } else { parser.attr() }
        })?;
        Ok(Attr::Distinct(id as u64, value.into()))
    }
}
