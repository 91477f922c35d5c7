//! `dense<…>` and `sparse<…>`. Their type follows their data, so the data is skipped and revisited.

use super::cursor::describe;
use super::literals::{Data, Literal};
use super::{Marker, Parser, tokens};
use crate::diagnostic::{Diagnostic, Position, Result, counted};
use crate::dialect::{Release, Releases};
use crate::ir::{Attr, Contents, Elements, Type, TypeKind};
use crate::tensor::{Buffer, ElementType, MxInt8, Scalar, Shape, Tensor};

/// How much text is searched between two visits of a mapped file.
const PIECE: usize = 1 << 20;

impl Parser<'_> {
    pub(super) fn dense(&mut self) -> Result<Attr> {
        self.expect("<")?;
        if self.is_type_first() {
            return self.type_first();
        }
        self.elements("dense", |parser, hex, element, ty, shape| {
            let is_complex = matches!(ty.element().kind(), TypeKind::Complex(_));
            let position = parser.position();
            let data = match hex {
                Some(hex) => Data::Hex(hex),
                None if parser.peek() == Some(b'>') && shape.contains(&0) => {
                    Data::Lists(shape.into(), Vec::new())
                }
                None => {
                    let literal = parser.literal(element.written_as(), is_complex)?;
                    parser.expect(">")?;
                    literal.data
                }
            };
            let literal = Literal { position, data };
            if is_complex {
                return parser.complex(literal, element, shape);
            }
            if element != element.written_as() {
                let integers = parser.shaped(literal, element.written_as(), shape)?;
                return Ok(Contents::TypeFirst(integers.reinterpreted(element)));
            }
            Ok(match literal.data {
                Data::Single(value) if shape.contains(&0) => {
                    Contents::EmptySplat(Tensor::splat(value, shape), value)
                }
                Data::Single(value) => Contents::Dense(Tensor::splat(value, shape)),
                _ => Contents::Dense(parser.shaped(literal, element, shape)?),
            })
        })
    }

    pub(super) fn sparse(&mut self) -> Result<Attr> {
        self.expect("<")?;
        self.elements("sparse", |parser, _, element, ty, shape| {
            if parser.peek() == Some(b'>') {
                let empty = |ty| Tensor::new(ty, &[0], Vec::new());
                return Ok(Contents::Sparse(Box::new([empty(ElementType::I64), empty(element)])));
            }
            let indices = parser.literal(ElementType::I64, false)?;
            let position = indices.position;
            let rows = match &indices.data {
                Data::Lists(rows, _) if rows.len() == 1 && shape.len() == 1 => rows.clone(),
                Data::Lists(rows, _) => [rows[0], shape.len()][..].into(),
                _ => [1, shape.len()][..].into(),
            };
            let indices = parser.shaped(indices, ElementType::I64, &rows)?;
            let is_inside = |(index, &size): (Scalar, &usize)| index.bits() < size as u64;
            if !indices.scalars().zip(shape.iter().cycle()).all(is_inside) {
                return Err(Diagnostic::new(
                    position,
                    format!("these indices do not all lie in a {ty}"),
                ));
            }
            parser.expect(",")?;
            let values = parser.literal(element, false)?;
            parser.expect(">")?;
            Ok(Contents::Sparse(Box::new([indices, parser.shaped(values, element, &rows[..1])?])))
        })
    }

    /// Skips `…>`, reads the type, and then has `read` go back for the data if it is numbers.
    fn elements(
        &mut self,
        keyword: &str,
        read: impl FnOnce(&mut Self, Option<Buffer>, ElementType, &Type, &[usize]) -> Result<Contents>,
    ) -> Result<Attr> {
        let start = self.position();
        let hex = (self.peek() == Some(b'"')).then(|| self.hex_string().ok()).flatten();
        let hex = hex.filter(|_| self.peek() == Some(b'>'));
        if hex.is_none() {
            self.seek(start);
            self.skip_literal()?;
        }
        self.expect(">")?;
        let is_string = self.text_since(start).starts_with(b"\"");
        let (ty, position) = self.type_of_elements()?;
        let shape = static_shape(&ty, position)?;
        let element = match ty.element().kind() {
            TypeKind::Complex(part) => part.number().filter(|_| keyword == "dense"),
            // To MLIR, a string of a type that is no number is a string, even if it looks like hex.
            TypeKind::Quantized(_) if is_string => None,
            TypeKind::MxInt8(MxInt8::Builtin) if keyword == "dense" => ty.value_element(),
            _ => ty.storage(),
        };
        let contents = match element {
            Some(element) => {
                self.revisit(start, |parser| read(parser, hex, element, &ty, &shape))?
            }
            None => self.revisit(start, |parser| parser.opaque_contents(keyword, &ty, &shape))?,
        };
        Ok(Elements { ty, contents }.into())
    }

    pub(super) fn static_type(&mut self) -> Result<(Type, Shape)> {
        let position = self.position();
        let ty = self.ty()?;
        static_shape(&ty, position).map(|shape| (ty, shape))
    }

    /// `: type`, unless the op implies it. Also returns its place.
    pub(super) fn type_of_elements(&mut self) -> Result<(Type, Position)> {
        if let Some(ty) = self.implied_type.take() {
            return Ok((ty, self.position()));
        }
        self.expect(":")?;
        let position = self.position();
        Ok((self.ty()?, position))
    }

    /// Moves to the `>` that ends the data.
    fn skip_literal(&mut self) -> Result<()> {
        loop {
            let piece =
                self.source.text().read(self.position()..self.end.min(self.position() + PIECE));
            self.advance(memchr::memchr3(b'>', b'"', b'/', piece).unwrap_or(piece.len()));
            match self.peek() {
                Some(b'"') => drop(self.token("a string", tokens::string)?),
                Some(b'/') => return Err(self.expected("a number")),
                Some(b'>') | None => return Ok(()),
                _ => {}
            }
        }
    }

    /// `"0x…"`, validated but neither decoded nor copied.
    pub(super) fn hex_string(&mut self) -> Result<Buffer> {
        let Some(digits) = self.rest.strip_prefix(b"\"0x") else {
            return Err(self.expected("hex data such as \"0x0A1B\""));
        };
        let hex = Buffer::leading_hex(
            self.workspace,
            &self.source.text().slice(self.position() + 3..self.end),
        );
        let (odd, why) = match &digits[2 * hex.len()..] {
            [b'"', ..] => {
                self.advance(2 * hex.len() + 4);
                return Ok(hex);
            }
            [digit, b'"', ..] if digit.is_ascii_hexdigit() => {
                (1, "hex data must have an even number of digits".to_owned())
            }
            rest => {
                let odd = usize::from(rest.first().is_some_and(u8::is_ascii_hexdigit));
                (
                    odd,
                    format!(
                        "expected a hex digit or `\"`, found {}",
                        describe(&rest[odd..rest.len().min(odd + 1)])
                    ),
                )
            }
        };
        Err(Diagnostic::new(self.position() + 3 + 2 * hex.len() + odd, why))
    }

    /// Checks the literal against `shape`.
    fn shaped(
        &mut self,
        Literal { position, data }: Literal,
        ty: ElementType,
        shape: &[usize],
    ) -> Result<Tensor> {
        let count: usize = shape.iter().product();
        let message = match data {
            Data::Single(value) => return Ok(Tensor::splat(value, shape)),
            Data::Lists(written, bytes) if *written == *shape => {
                return Ok(Tensor::new(ty, shape, bytes).stored_in(self.workspace));
            }
            Data::Lists(written, _) => misshapen(&written, shape),
            Data::Hex(hex)
                if ty.bits() == 1
                    && let Some(bools) = self.bools(&hex, shape, position) =>
            {
                return Ok(bools.reinterpreted(ty).stored_in(self.workspace));
            }
            Data::Hex(hex) if hex.len() == ty.width() && ty.bits() > 1 => {
                return Ok(Tensor::splat(Scalar::from_bytes(ty, &hex.decode()), shape));
            }
            Data::Hex(hex) if Some(hex.len()) == count.checked_mul(ty.width()) => {
                return Ok(Tensor::new(ty, shape, hex));
            }
            Data::Hex(hex) => format!(
                "{} of hex data do not fit {} of type {ty}",
                counted(hex.len(), "byte"),
                counted(count, "element")
            ),
        };
        Err(Diagnostic::new(position, message))
    }

    /// Hex `i1` data has a bit per element up to LLVM 22, and then a byte. Its length mostly tells.
    fn bools(&mut self, hex: &Buffer, shape: &[usize], position: Position) -> Option<Tensor> {
        let bytes = hex.decode();
        let count = shape.iter().product::<usize>();
        let splat =
            |byte: u8| Some(Tensor::splat(Scalar::from_bits(ElementType::I1, byte.into()), shape));
        let (releases, bools) = match *bytes {
            [byte @ (0 | 0xFF)] => return splat(byte),
            [1] if count == 1 || count > 8 || self.release >= Some(Release::Llvm23) => {
                return splat(1);
            }
            _ if bytes.len() == count.div_ceil(8) => {
                self.guessed_at_bools |= *bytes == [1];
                let releases = if bytes.len() > 1 || count > 1 && bytes[..] != [1] {
                    Releases::until(22)
                } else {
                    Releases::ALL
                };
                (releases, Tensor::from_packed(ElementType::I1, shape, &bytes)?)
            }
            _ if bytes.len() == count => {
                (Releases::since(23), Tensor::from_file(ElementType::I1, shape, hex.clone()))
            }
            _ => return None,
        };
        self.data_markers.push(Marker { position, what: "i1 data", releases });
        Some(bools)
    }

    fn complex(
        &mut self,
        Literal { position, data }: Literal,
        ty: ElementType,
        shape: &[usize],
    ) -> Result<Contents> {
        let pair = 2 * ty.width();
        let count = shape.iter().product::<usize>();
        let bytes = match data {
            Data::Lists(written, bytes) if written.is_empty() || *written == *shape => bytes,
            Data::Hex(hex) if hex.len() == pair || Some(hex.len()) == count.checked_mul(pair) => {
                hex.decode().to_vec()
            }
            _ => {
                return Err(Diagnostic::new(
                    position,
                    format!("the data does not fit the shape {shape:?}"),
                ));
            }
        };
        Ok(Contents::complex(self.workspace, ty, shape, bytes))
    }
}

fn static_shape(ty: &Type, position: Position) -> Result<Shape> {
    ty.static_shape().ok_or_else(|| {
        let message =
            format!("elements need a static shape of fewer than 2^63 elements, found {ty}");
        Diagnostic::new(position, message)
    })
}

pub(super) fn misshapen(written: &[usize], shape: &[usize]) -> String {
    format!("the data has the shape {written:?}, but its type has {shape:?}")
}
