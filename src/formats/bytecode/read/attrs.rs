//! The builtin attributes and locations.

use super::cursor::Cursor;
use super::entries::{Entries, distinct_id, from_text};
use crate::diagnostic::Result;
use crate::dialect::DYNAMIC;
use crate::formats::bytecode::codes::AttrCode;
use crate::ir::{Attr, Attrs, Location, LocationKind, Name, Text, TypeKind};
use crate::tensor::Scalar;

impl Entries<'_> {
    pub fn builtin_attr(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        use AttrCode::*;
        let start = *cursor;
        let number = cursor.varint()?;
        let code = AttrCode::from_repr(number).ok_or_else(|| {
            start
                .error(format!("no builtin attribute has the number {number}"))
                .note(None, super::ADVICE)
        })?;
        Ok(match code {
            List => Attr::List(cursor.list(|cursor| self.attr(cursor))?),
            Dictionary => Attr::Dictionary(self.dictionary(cursor)?.into()),
            String => Attr::String(self.text(cursor)?, None),
            TypedString => {
                let text = self.text(cursor)?;
                Attr::String(text, Some(self.ty(cursor)?).filter(|ty| *ty.kind() != TypeKind::None))
            }
            Symbol => Attr::Symbol([self.name(cursor)?].into()),
            NestedSymbol => {
                let outer = self.name(cursor)?;
                let inner: Vec<_> = cursor.list(|cursor| self.name(cursor))?;
                Attr::Symbol([outer].into_iter().chain(inner).collect())
            }
            Type => Attr::Type(self.ty(cursor)?),
            Unit => Attr::Unit,
            Integer | Float => self.number(cursor)?,
            // An entry is distinct from every other, so its place can stand for it.
            Distinct => Attr::Distinct(distinct_id(start), self.attr(cursor)?.into()),
            Array => self.array(cursor)?,
            DenseElements => self.dense(cursor)?,
            StringElements => self.strings(cursor)?,
            SparseElements => self.sparse(cursor)?,
            ResourceElements => self.resource(cursor)?,
            AffineMap => super::affine::map(cursor)?.into(),
            IntegerSet => super::affine::set(cursor)?.into(),
            StridedLayout => strided(cursor)?,
            UnknownLocation
            | FileLocation
            | RangeLocation
            | NamedLocation
            | CallSiteLocation
            | FusedLocation
            | FusedLocationWithMetadata => Attr::Location(self.new_location(code, cursor)?),
        })
    }

    /// A string attribute, or a symbol of one name.
    fn name(&mut self, cursor: &mut Cursor) -> Result<Text> {
        let start = *cursor;
        match self.attr(cursor)? {
            Attr::String(text, _) => Ok(text),
            Attr::Symbol(path) if path.len() == 1 => Ok(path[0].clone()),
            other => Err(start.error(format!("expected a name, found {other}"))),
        }
    }

    fn dictionary(&mut self, cursor: &mut Cursor) -> Result<Attrs> {
        let start = *cursor;
        let entries = cursor.list(|cursor| match str::from_utf8(&self.name(cursor)?) {
            Ok(name) if !name.is_empty() => Ok((Name::from(name.to_owned()), self.attr(cursor)?)),
            _ => Err(cursor.error("an attribute's name must be UTF-8 text, and not empty")),
        })?;
        Attrs::from_entries(entries)
            .map_err(|name| start.error(format!("the attribute `{name}` is given twice")))
    }

    /// A type, and as many bits as that has.
    fn number(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let start = *cursor;
        let ty = self.ty(cursor)?;
        let bits = ty.bits().ok_or_else(|| start.error(format!("{ty} is no type of a number")))?;
        let words: Vec<u64> = match bits {
            ..=8 => vec![cursor.byte()?.into()],
            9..=64 => vec![cursor.signed()?.cast_unsigned()],
            _ => cursor.list(|cursor| cursor.signed().map(i64::cast_unsigned))?,
        };
        if let TypeKind::Number(number) = *ty.kind() {
            return Ok(Attr::Number(Scalar::from_bits(number, words[0])));
        }
        from_text(start, format!("{} : {ty}", wide_number(&ty, &words)).into_bytes())
    }

    pub fn location(&mut self, cursor: &mut Cursor) -> Result<Location> {
        let start = *cursor;
        match self.attr(cursor)? {
            Attr::Location(location) => Ok(location),
            other => Err(start.error(format!("expected a location, found {other}"))),
        }
    }

    fn new_location(&mut self, code: AttrCode, cursor: &mut Cursor) -> Result<Location> {
        Ok(Location::new(match code {
            AttrCode::FileLocation => {
                let name = self.name(cursor)?;
                let start = (cursor.natural()?, cursor.natural()?);
                LocationKind::File { name, start, end: start }
            }
            AttrCode::RangeLocation => {
                let name = self.name(cursor)?;
                let (start, end) = match cursor.list::<_, Vec<_>>(Cursor::natural)?[..] {
                    [] => ((0, 0), (0, 0)),
                    [line] => ((line, 0), (line, 0)),
                    [line, column] => ((line, column), (line, column)),
                    [line, first, last] => ((line, first), (line, last)),
                    [top, first, bottom, last] => ((top, first), (bottom, last)),
                    _ => return Err(cursor.error("a range has at most two lines and columns")),
                };
                LocationKind::File { name, start, end }
            }
            AttrCode::NamedLocation => {
                LocationKind::Named(self.name(cursor)?, self.location(cursor)?)
            }
            AttrCode::CallSiteLocation => LocationKind::CallSite {
                callee: self.location(cursor)?,
                caller: self.location(cursor)?,
            },
            AttrCode::FusedLocation | AttrCode::FusedLocationWithMetadata => {
                let parts: Vec<_> = cursor.list(|cursor| self.location(cursor))?;
                let has_metadata = code == AttrCode::FusedLocationWithMetadata;
                let metadata = has_metadata.then(|| self.nested_attr(cursor)).transpose()?;
                return Ok(Location::fused(metadata, &parts));
            }
            _ => LocationKind::Unknown,
        }))
    }

    /// An attribute that is part of a type or a location.
    pub fn nested_attr(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let start = *cursor;
        let attr = self.attr(cursor)?;
        // Here even a weight is spelled out with each use of what holds it.
        let mut bytes = 0usize;
        attr.walk(&mut |part| {
            let data = part.as_elements().filter(|elements| elements.resource().is_none());
            bytes = bytes.saturating_add(data.map_or(0, |elements| elements.stored_bytes()));
        });
        self.count_bytes(bytes, start)?;
        self.nested_attrs.push(attr.clone());
        Ok(attr)
    }
}

fn strided(cursor: &mut Cursor) -> Result<Attr> {
    let step = |cursor: &mut Cursor| {
        cursor.signed().map(|step| if step == DYNAMIC { "?".into() } else { step.to_string() })
    };
    let start = *cursor;
    let offset = step(cursor)?;
    let strides = cursor.list::<_, Vec<_>>(step)?.join(", ");
    from_text(start, format!("strided<[{strides}], offset: {offset}>").into_bytes())
}

/// The text of a number that nothing computes on, from its 64-bit words, lowest first.
pub fn wide_number(ty: &crate::ir::Type, words: &[u64]) -> String {
    use crate::ir::Signedness::Unsigned;
    let low = words.iter().take(2).rev().fold(0, |low, &word| low << 64 | u128::from(word));
    match *ty.kind() {
        TypeKind::WideInteger(Unsigned, ..=128) | TypeKind::WideInteger(_, 0) => low.to_string(),
        TypeKind::WideInteger(_, bits @ ..=128) => {
            (low.cast_signed() << (128 - bits) >> (128 - bits)).to_string()
        }
        _ => {
            let digits: String = words.iter().rev().map(|word| format!("{word:016X}")).collect();
            format!("0x{:0>1}", digits.trim_start_matches('0'))
        }
    }
}
