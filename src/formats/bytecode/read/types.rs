//! The builtin types, and those of the `quant` dialect.

use super::cursor::Cursor;
use super::entries::Entries;
use crate::diagnostic::Result;
use crate::dialect::DYNAMIC;
use crate::dialect::shape::MAX_RANK;
use crate::formats::bytecode::codes::{NEWER_WORD_TYPES, QuantCode, TypeCode, WORD_TYPES};
use crate::formats::checked_types::{self, Container};
use crate::formats::text;
use crate::ir::{
    AxisBlock, Dim, Granularity, Quantized, Scale, Signedness, Storage, Type, TypeKind,
};
use crate::tensor::{ElementType, Scalar, Tensor};

/// The scales of a uniform type, and its zero points.
type ScaleLists = (Vec<Scalar>, Vec<i64>);

impl Entries<'_> {
    pub fn builtin_type(&mut self, cursor: &mut Cursor) -> Result<Type> {
        let start = *cursor;
        let number = cursor.varint()?;
        let Some(code) = TypeCode::from_repr(number) else {
            let word = WORD_TYPES.iter().chain(NEWER_WORD_TYPES).find(|word| word.0 == number);
            return word.and_then(|(_, word)| text::word_type(word)).ok_or_else(|| {
                start
                    .error(format!("no builtin type has the number {number}"))
                    .note(None, super::ADVICE)
            });
        };
        Ok(match code {
            TypeCode::Integer => integer(cursor)?,
            TypeCode::Function => Type::function(self.types(cursor)?, self.types(cursor)?),
            TypeCode::Complex => Type::new(TypeKind::Complex(self.ty(cursor)?)),
            TypeCode::Tuple => Type::new(TypeKind::Tuple(self.types(cursor)?)),
            _ => self.container(code, cursor)?,
        })
    }

    pub fn types(&mut self, cursor: &mut Cursor) -> Result<Vec<Type>> {
        cursor.list(|cursor| self.ty(cursor))
    }

    /// Its parts stand in the order in which they are read here.
    fn container(&mut self, code: TypeCode, cursor: &mut Cursor) -> Result<Type> {
        use TypeCode::*;
        let start = *cursor;
        let mut attrs = Vec::new();
        if matches!(code, EncodedTensor | MemRefInSpace | UnrankedMemRefInSpace) {
            attrs.push(self.nested_attr(cursor)?);
        }
        let mut scalable = Vec::new();
        if code == ScalableVector {
            scalable = cursor.list(|cursor| Ok(cursor.byte()? != 0))?;
        }
        let is_ranked = !matches!(code, UnrankedTensor | UnrankedMemRef | UnrankedMemRefInSpace);
        let dims: Option<Vec<_>> = is_ranked.then(|| cursor.list(dim)).transpose()?;
        scalable.resize(dims.as_ref().map_or(0, Vec::len), false);
        let element = self.ty(cursor)?;
        if matches!(code, MemRef | MemRefInSpace) {
            attrs.insert(0, self.nested_attr(cursor)?);
        }
        let container = match code {
            Tensor | EncodedTensor | UnrankedTensor => Container::Tensor,
            Vector | ScalableVector => Container::Vector,
            _ => Container::MemRef,
        };
        let kind = checked_types::container(container, dims, scalable, element, attrs);
        kind.map(Type::new).map_err(|why| start.error(why))
    }

    pub fn quantized(&mut self, cursor: &mut Cursor) -> Result<Type> {
        let start = *cursor;
        let number = cursor.varint()?;
        let code = QuantCode::from_repr(number)
            .ok_or_else(|| start.error(format!("no quantized type has the number {number}")))?;
        let quantized = match code {
            QuantCode::Calibrated => {
                checked_types::calibrated(self.expressed(cursor)?, double(cursor)?, double(cursor)?)
                    .map_err(|why| start.error(why))?
            }
            QuantCode::Any | QuantCode::AnyWithExpressed => {
                let stored = self.stored(cursor)?;
                let has_expressed = code == QuantCode::AnyWithExpressed;
                let expressed = has_expressed.then(|| self.expressed(cursor)).transpose()?;
                Quantized::Any { storage: storage(stored, cursor)?, expressed }
            }
            _ => self.uniform(code, cursor)?,
        };
        Ok(Type::new(TypeKind::Quantized(quantized)))
    }

    fn uniform(&mut self, code: QuantCode, cursor: &mut Cursor) -> Result<Quantized> {
        let start = *cursor;
        let stored = self.stored(cursor)?;
        let expressed = self.expressed(cursor)?;
        let (storage, granularity, (factors, zero_points)) = match code {
            QuantCode::PerTensor => {
                let lists = (vec![double(cursor)?], vec![cursor.signed()?]);
                (storage(stored, cursor)?, Granularity::PerTensor, lists)
            }
            QuantCode::PerAxis => {
                let granularity = Granularity::PerAxis(cursor.natural()?);
                let storage = storage(stored, cursor)?;
                (storage, granularity, (cursor.list(double)?, cursor.list(Cursor::signed)?))
            }
            _ => {
                let storage = storage(stored, cursor)?;
                let (granularity, lists) = self.sub_channels(cursor)?;
                (storage, granularity, lists)
            }
        };
        if factors.is_empty() || factors.len() != zero_points.len() {
            return Err(start.error("expected at least one scale, and a zero point for each"));
        }
        let scale = |(factor, zero_point)| checked_types::scale(factor, zero_point, &expressed);
        let scales: Result<Vec<Scale>, _> =
            factors.into_iter().zip(zero_points).map(scale).collect();
        let scales = scales.map_err(|why| start.error(why))?;
        Ok(Quantized::Uniform { storage, expressed, granularity, scales })
    }

    fn sub_channels(&mut self, cursor: &mut Cursor) -> Result<(Granularity, ScaleLists)> {
        let start = *cursor;
        let [axes, sizes]: [Vec<_>; 2] = [cursor.list(dim)?, cursor.list(dim)?];
        let block = |(axis, size): (&Dim, &Dim)| {
            Some(AxisBlock { axis: (*axis)?, size: size.filter(|&size| size > 0)? })
        };
        let blocks = axes.iter().zip(&sizes).map(block).collect::<Option<Vec<_>>>();
        let blocks = blocks.filter(|_| axes.len() == sizes.len());
        let blocks =
            blocks.ok_or_else(|| start.error("each axis needs a block size of 1 or more"))?;

        let factors = self.scale_array(cursor)?;
        let zero_points = self.scale_array(cursor)?;
        let granularity = Granularity::SubChannel { blocks, counts: factors.shape().to_vec() };
        let factors = factors.scalars().map(|factor| factor.saturate_to(ElementType::F64));
        let zero_points = zero_points.scalars().map(|it| it.as_int().unwrap_or(0) as i64);
        Ok((granularity, (factors.collect(), zero_points.collect())))
    }

    /// A splat is spelled out in a type, so it counts in full.
    fn scale_array(&mut self, cursor: &mut Cursor) -> Result<Tensor> {
        let start = *cursor;
        let array = self.attr(cursor)?.to_tensor();
        let array = array.filter(|array| (1..=MAX_RANK).contains(&array.shape().len()));
        let array =
            array.ok_or_else(|| start.error("expected a tensor of scales or zero points"))?;
        self.count_bytes(array.len().saturating_mul(size_of::<Scale>()), start).map(|()| array)
    }

    /// Flags that hold the sign, and an integer type or a narrow float.
    fn stored(&mut self, cursor: &mut Cursor) -> Result<ElementType> {
        let (_, is_signed) = cursor.flagged()?;
        let start = *cursor;
        let ty = self.ty(cursor)?;
        let mut floats = Storage::FLOATS.into_iter().map(ElementType::Float);
        match ty.bits().filter(|_| ty.is_integer()) {
            _ if let Some(float) = floats.find(|&float| ty == float.into()) => Ok(float),
            Some(bits @ 1..=32) if is_signed => Ok(ElementType::Signless(bits as u8)),
            Some(bits @ 1..=32) => Ok(ElementType::Unsigned(bits as u8)),
            _ => Err(start.error(format!("expected a storage type of up to 32 bits, found {ty}"))),
        }
    }

    fn expressed(&mut self, cursor: &mut Cursor) -> Result<Type> {
        let start = *cursor;
        checked_types::expressed(self.ty(cursor)?).map_err(|why| start.error(why))
    }
}

/// The width, and below it two bits for the sign.
fn integer(cursor: &mut Cursor) -> Result<Type> {
    let number = cursor.natural()?;
    let signs = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
    let sign = signs.get(number & 3).ok_or_else(|| cursor.error("an integer has no such sign"))?;
    Ok(Type::integer(*sign, number >> 2))
}

fn dim(cursor: &mut Cursor) -> Result<Dim> {
    let start = *cursor;
    match cursor.signed()? {
        DYNAMIC => Ok(None),
        size => size.try_into().map(Some).map_err(|_| start.error(format!("{size} is no size"))),
    }
}

fn double(cursor: &mut Cursor) -> Result<Scalar> {
    Ok(Scalar::from_bits(ElementType::F64, cursor.signed()?.cast_unsigned()))
}

/// Reads the range that is in use.
fn storage(ty: ElementType, cursor: &mut Cursor) -> Result<Storage> {
    let start = *cursor;
    checked_types::storage(ty, cursor.signed()?.into(), cursor.signed()?.into())
        .map_err(|why| start.error(why))
}
