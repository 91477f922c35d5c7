//! Checks the types of operands and results against the op's row.

use std::fmt;

use super::{blocks, require};
use crate::diagnostic::Result;
use crate::dialect::Carrier;
use crate::dialect::type_rule::{Holds, Rank, TypeRule};
use crate::dialect::{Family, Op, OpKind, Place, Release, Value, shape};
use crate::ir::{Signedness, Type, TypeKind, ZeroPointsKind};
use crate::tensor::ElementType;

/// What a value must be in one release.
#[derive(Clone, Copy)]
enum Expected {
    Anything,
    Shape(Option<usize>),
    IntegerLike,
    Tensor(Elements, Extent),
}

#[derive(Clone, Copy)]
enum Elements {
    Numbers,
    /// Builtin integers and floats.
    PlainNumbers,
    Floats,
    OneOf(ElementType, ElementType),
}

#[derive(Clone, Copy)]
enum Extent {
    Any,
    /// Or unranked.
    Rank(usize),
    /// Or unranked.
    RankFrom(usize),
    /// The shape `[1]`.
    Single,
    SingleOrUnranked,
}

pub fn check(op: Op) -> Result<()> {
    let def = op.def();
    for (index, (value, rule)) in op.inputs().zip(repeat_last(def.inputs)).enumerate() {
        check_value(op, format_args!("operand {index}"), value, of_rule(op, rule))?;
    }
    let parameters = op.operands().skip(op.inputs().len());
    for (value, slot) in parameters.zip(def.operand_slots(op.release())) {
        let Place::Operand(carrier) = slot.place else { continue };
        check_value(op, format_args!("`{}`", slot.name), value, of_carrier(op, carrier))?;
    }
    for (index, (value, rule)) in op.results().zip(repeat_last(def.results)).enumerate() {
        check_value(op, format_args!("result {index}"), value, of_rule(op, rule))?;
    }
    Ok(())
}

fn repeat_last(rules: &[TypeRule]) -> impl Iterator<Item = &TypeRule> {
    rules.iter().chain(rules.last().into_iter().cycle())
}

fn check_value(op: Op, what: fmt::Arguments, value: Value, expected: Expected) -> Result<()> {
    let ty = value.ty();
    require!(op, expected.admits(op, ty), "{what} must be {expected}, found {ty}");
    match expected {
        Expected::Tensor(..) if op.release() >= Release::Llvm20 => {
            let is_empty = ty.has_no_elements();
            require!(op, !is_empty, "{what} must have no size of 0, found {ty}");
            if let Some(scaled) = ty.block_scaled() {
                let is_bare = scaled.scales.is_none();
                require!(op, is_bare, "{what} must have a type without scale values");
                blocks::are_whole(op, ty)?;
            }
        }
        Expected::Shape(_) => {
            let is_known = value.op().is_some_and(|producer| {
                producer.kind() == OpKind::ConstShape || producer.family() == Family::Shape
            });
            require!(op, is_known, "{what} must come from a shape op such as tosa.const_shape");
        }
        _ => {}
    }
    Ok(())
}

fn of_rule(op: Op, rule: &TypeRule) -> Expected {
    let release = op.release();
    let elements = match rule.holds {
        Holds::Anything => return Expected::Anything,
        Holds::Shape => return Expected::Shape(None),
        Holds::IntegerLike => return Expected::IntegerLike,
        Holds::Numbers => Elements::Numbers,
        Holds::Floats => Elements::Floats,
        Holds::Bools => only(ElementType::I1),
        Holds::Indices if release < Release::Llvm22 => only(ElementType::I32),
        Holds::Indices => Elements::OneOf(ElementType::I32, ElementType::I64),
    };
    let extent = match rule.rank {
        Rank::Exactly(_) if shape::broadcasts_batches(op) => Extent::RankFrom(2),
        Rank::Exactly(rank) => Extent::Rank(rank),
        Rank::Positive if release >= Release::Llvm21 => Extent::RankFrom(1),
        Rank::Positive | Rank::Any => Extent::Any,
    };
    Expected::Tensor(elements, extent)
}

fn of_carrier(op: Op, carrier: Carrier) -> Expected {
    use Release::*;
    let release = op.release();
    let single = if release == Llvm21 { Extent::Single } else { Extent::SingleOrUnranked };
    let integers = Elements::OneOf(ElementType::I32, ElementType::I64);
    let (elements, extent) = match carrier {
        Carrier::Shape(length) => return Expected::Shape(length),
        Carrier::LikeInput(_) | Carrier::LikeResult => {
            (Elements::PlainNumbers, Extent::SingleOrUnranked)
        }
        Carrier::One(ty) if release == Llvm20 => (only(ty), Extent::Any),
        Carrier::One(ty) => (only(ty), single),
        Carrier::Pairs => (integers, Extent::Any),
        Carrier::List(_) if release < Llvm20 => (integers, Extent::Any),
        Carrier::List(ty) => (only(ty), Extent::Rank(1)),
        Carrier::Multipliers => {
            (Elements::OneOf(ElementType::I16, ElementType::I32), Extent::Rank(1))
        }
        Carrier::PadValue if release < Llvm21 => (Elements::Numbers, Extent::Rank(0)),
        Carrier::PadValue => (Elements::Numbers, single),
    };
    Expected::Tensor(elements, extent)
}

const fn only(ty: ElementType) -> Elements {
    Elements::OneOf(ty, ty)
}

impl Expected {
    fn admits(self, op: Op, ty: &Type) -> bool {
        match self {
            Self::Anything => true,
            Self::Shape(length) => {
                ty.shape_length().is_some_and(|found| length.is_none_or(|length| length == found))
            }
            Self::IntegerLike => ty.is_integer() && is_number(op, ty),
            Self::Tensor(elements, extent) => {
                ty.is_tensor() && elements.admit(op, ty) && extent.admits(ty)
            }
        }
    }
}

impl Elements {
    fn admit(self, op: Op, ty: &Type) -> bool {
        match self {
            Self::Numbers => is_number(op, ty),
            Self::PlainNumbers => (ty.is_integer() || ty.is_float()) && is_number(op, ty),
            Self::Floats => ty.is_float(),
            Self::OneOf(a, b) => ty.number().is_some_and(|found| found == a || found == b),
        }
    }
}

impl Extent {
    fn admits(self, ty: &Type) -> bool {
        match (self, ty.dims()) {
            (Self::Single, None) => false,
            (Self::Any, _) | (_, None) => true,
            (Self::Rank(rank), Some(dims)) => dims.len() == rank,
            (Self::RankFrom(rank), Some(dims)) => dims.len() >= rank,
            (Self::Single | Self::SingleOrUnranked, Some(dims)) => dims == [Some(1)],
        }
    }
}

fn is_number(op: Op, ty: &Type) -> bool {
    use ElementType::*;
    let has_weight = || {
        op.def()
            .all_slots()
            .any(|slot| matches!(slot.place, Place::Quantization(ZeroPointsKind::Conv, _)))
    };
    let is_weight = || has_weight() && op.input(1).ty() == ty;
    match ty.element().kind() {
        TypeKind::Quantized(quantized) => {
            quantized.stored_as().is_some_and(|storage| matches!(storage.bits(), 4 | 8 | 16 | 32))
        }
        &TypeKind::Number(number) if op.release() <= Release::Llvm18 => match number {
            Signless(1 | 8 | 16 | 32 | 48 | 64) | Unsigned(8 | 16) => true,
            ElementType::F16 | ElementType::BF16 | ElementType::F32 => true,
            ElementType::F64 => matches!(op.kind(), OpKind::Const | OpKind::Cast),
            Signless(4) => op.kind() == OpKind::Const || is_weight(),
            _ => false,
        },
        TypeKind::Number(number) => !matches!(number, Signed(_) | Index),
        TypeKind::MxInt8(_) | TypeKind::BlockScaled(_) => op.release() >= Release::Llvm22,
        TypeKind::WideInteger(Signedness::Signed, _) => false,
        TypeKind::WideInteger(..) | TypeKind::RareFloat(_) => op.release() > Release::Llvm18,
        _ => false,
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (elements, extent) = match self {
            Self::Anything => return f.write_str("a value"),
            Self::Shape(None) => return f.write_str("a !tosa.shape"),
            Self::Shape(Some(length)) => return write!(f, "a !tosa.shape<{length}>"),
            Self::IntegerLike => return f.write_str("an integer, or a vector or tensor of them"),
            Self::Tensor(elements, extent) => (elements, extent),
        };
        match elements {
            Elements::Numbers => f.write_str("a tensor of TOSA's numbers"),
            Elements::PlainNumbers => f.write_str("a tensor of integers or floats"),
            Elements::Floats => f.write_str("a tensor of floats"),
            Elements::OneOf(a, b) if a == b => write!(f, "a tensor of {a}"),
            Elements::OneOf(a, b) => write!(f, "a tensor of {a} or {b}"),
        }?;
        match extent {
            Extent::Any => Ok(()),
            Extent::Rank(rank) => write!(f, " with rank {rank}"),
            Extent::RankFrom(rank) => write!(f, " with rank {rank} or more"),
            Extent::Single | Extent::SingleOrUnranked => f.write_str(" with the shape [1]"),
        }
    }
}
