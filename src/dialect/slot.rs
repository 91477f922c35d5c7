//! The places where releases keep a parameter: the one description of an op's properties.

use std::fmt;

use super::{Param, Releases};
use crate::ir::{AffineMap, Attr, Case, Enumeration, ZeroPointsKind};
use crate::tensor::ElementType;

/// Where some releases keep a parameter.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub param: Param,
    /// What these releases call it.
    pub name: &'static str,
    pub place: Place,
    pub presence: Presence,
    pub releases: Releases,
    /// Set if the slot counts only for float ops, or only for the others. It is required in both.
    pub for_floats: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Attribute(AttrKind),
    Operand(Carrier),
    /// A field of the `quantization_info` attribute, by its index.
    Quantization(ZeroPointsKind, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
    /// Optional, but a tool that lists the op's properties spells out the default.
    Defaulted,
}

/// The type of an operand that is a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrier {
    /// A `!tosa.shape`, of this length if one is given.
    Shape(Option<usize>),
    /// One element, stored as those of this input are.
    LikeInput(usize),
    /// One element, stored as those of the result are.
    LikeResult,
    /// One element, in a tensor of rank 1.
    One(ElementType),
    /// A tensor of rank 1.
    List(ElementType),
    /// A list of `i32`, or of `i16` without `scale32`.
    Multipliers,
    /// A tensor with a row of two for each dimension.
    Pairs,
    /// One element of the input's type: of rank 0 up to LLVM 20, and then of rank 1.
    PadValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrKind {
    Any,
    Unit,
    /// A number of exactly this type. Booleans are `i1`.
    Number(ElementType),
    AnyFloat,
    AnyNumber,
    /// `array<…>` of this type, and of this length if one is given.
    Array(ElementType, Option<usize>),
    String,
    Symbol,
    Type,
    FunctionType,
    Dictionaries,
    Elements,
    IndexElements,
    /// A case of an enumeration, as a string.
    Quoted(Enumeration),
    Keyword(Enumeration),
    /// A boolean that stands for a rounding mode.
    DoubleRound,
    List,
    /// An integer of this type, which is the index of one of these cases.
    Numbered(ElementType, &'static [&'static str]),
    /// An `array<i64>` in which each [`DYNAMIC`](super::DYNAMIC) stands for the next operand of this group.
    PartlyStatic(&'static str),
    /// Another dialect's attribute of this name, of which a custom form shows only the `<…>`.
    Flags(&'static str),
    Map,
    /// Indexing maps, which by default pick these loops.
    Maps(&'static [&'static [usize]]),
}

impl Slot {
    pub const fn new(param: Param, place: Place) -> Self {
        let presence = Presence::Required;
        let releases = Releases::ALL;
        Self { param, name: param.into_str(), place, presence, releases, for_floats: None }
    }

    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub const fn since(self, first: u8) -> Self {
        Self { releases: self.releases.and(Releases::since(first)), ..self }
    }

    pub const fn until(self, last: u8) -> Self {
        Self { releases: self.releases.and(Releases::until(last)), ..self }
    }

    pub const fn optional(self) -> Self {
        Self { presence: Presence::Optional, ..self }
    }

    pub const fn defaulted(self) -> Self {
        Self { presence: Presence::Defaulted, ..self }
    }

    pub const fn for_floats(self, for_floats: bool) -> Self {
        Self { for_floats: Some(for_floats), ..self }
    }

    /// The attribute that holds this slot, if one does.
    pub fn attr_name(&self) -> Option<&'static str> {
        match self.place {
            Place::Attribute(_) => Some(self.name),
            Place::Quantization(..) => Some("quantization_info"),
            Place::Operand(_) => None,
        }
    }

    /// Whether `attr` is of the kind that [`Self::attr_name`] must be.
    pub fn accepts(&self, attr: &Attr) -> bool {
        match self.place {
            Place::Attribute(kind) => kind.accepts(attr),
            Place::Quantization(kind, _) => {
                matches!(attr, Attr::ZeroPoints(points) if points.kind == kind)
            }
            Place::Operand(_) => false,
        }
    }

    /// Like [`Self::accepts`], but a wrong length or an unknown case passes. That is a mistake
    /// within a release, not the mark of another.
    pub fn is_of_its_sort(&self, attr: &Attr) -> bool {
        match (self.place, attr) {
            (Place::Attribute(AttrKind::Array(ty, _)), Attr::Array(array)) => {
                array.element_type() == ty
            }
            (Place::Attribute(AttrKind::Quoted(_)), Attr::String(..)) => true,
            _ => self.accepts(attr),
        }
    }

    /// Whether it holds a list of numbers, be that of one.
    pub fn is_list(&self) -> bool {
        use Carrier::{List, Multipliers, Pairs, Shape};
        matches!(
            self.place,
            Place::Attribute(AttrKind::Array(..) | AttrKind::IndexElements)
                | Place::Operand(Shape(_) | List(_) | Multipliers | Pairs)
        )
    }

    pub fn enumeration(&self) -> Option<Enumeration> {
        match self.place {
            Place::Attribute(AttrKind::Quoted(cases) | AttrKind::Keyword(cases)) => Some(cases),
            _ => None,
        }
    }

    /// The parameter's value, in a form that is the same in every release.
    pub fn decode(&self, attr: &Attr) -> Option<Attr> {
        match (self.place, attr) {
            (Place::Attribute(AttrKind::Quoted(cases)), _) => {
                cases.case_named(attr.as_text()?).map(Attr::Case)
            }
            (Place::Attribute(AttrKind::DoubleRound), _) => {
                let case = if *attr == true.into() { Case::DoubleRound } else { Case::SingleRound };
                Some(case.into())
            }
            (Place::Quantization(_, field), Attr::ZeroPoints(points)) => {
                Some(Attr::int(ElementType::I64, *points.values().get(field)?))
            }
            (Place::Quantization(..), _) => None,
            _ => Some(attr.clone()),
        }
    }

    /// The attribute that an op without one behaves as if it had.
    pub fn default(&self) -> Option<Attr> {
        let Place::Attribute(kind) = self.place else { return None };
        match kind {
            _ if self.presence == Presence::Required => None,

            AttrKind::Maps(operands) => {
                let loops = operands.iter().copied().flatten().max().map_or(0, |last| last + 1);
                let map = |dims: &&[usize]| AffineMap::picking(loops, dims.iter().copied()).into();
                Some(Attr::List(operands.iter().map(map).collect()))
            }
            _ => match self.param.default()? {
                Attr::Case(case) => kind.encode_case(case),
                value => Some(value),
            },
        }
    }

    pub fn is_default(&self, attr: &Attr) -> bool {
        self.default().is_some_and(|default| default == *attr)
    }
}

impl AttrKind {
    /// How an attribute of this kind says `case`, if it can.
    pub fn encode_case(self, case: Case) -> Option<Attr> {
        match (self, case) {
            (Self::Quoted(_), _) => Some(Attr::string(case.name())),
            (Self::Keyword(_), _) => Some(case.into()),
            (Self::DoubleRound, Case::SingleRound) => Some(false.into()),
            (Self::DoubleRound, Case::DoubleRound) => Some(true.into()),
            _ => None,
        }
    }

    pub fn accepts(self, attr: &Attr) -> bool {
        match (self, attr) {
            (Self::Any, _)
            | (Self::Unit, Attr::Unit)
            | (Self::AnyNumber, Attr::Number(_))
            | (Self::String, Attr::String(..))
            | (Self::Type, Attr::Type(_))
            | (Self::List | Self::Maps(_), Attr::List(_))
            | (Self::Flags(_), Attr::Opaque(_, None))
            | (Self::Map, Attr::Affine(_))
            | (Self::Elements, Attr::Elements(_)) => true,
            (Self::Numbered(ty, cases), Attr::Number(number)) => {
                number.ty() == ty && number.bits() < cases.len() as u64
            }
            (Self::PartlyStatic(_), Attr::Array(array)) => array.element_type() == ElementType::I64,
            (Self::Number(ty), Attr::Number(number)) => number.ty() == ty,
            (Self::DoubleRound, Attr::Number(number)) => number.ty() == ElementType::I1,
            (Self::AnyFloat, Attr::Number(number)) => number.ty().is_float(),
            (Self::Array(ty, length), Attr::Array(array)) => {
                array.element_type() == ty && length.is_none_or(|length| length == array.len())
            }
            (Self::Symbol, Attr::Symbol(path)) => path.len() == 1,
            (Self::FunctionType, Attr::Type(ty)) => ty.signature().is_some(),
            (Self::Dictionaries, Attr::List(items)) => {
                items.iter().all(|item| matches!(item, Attr::Dictionary(_)))
            }
            (Self::IndexElements, Attr::Elements(elements)) => {
                elements.tensor().is_some_and(|tensor| tensor.element_type() == ElementType::Index)
            }
            (Self::Quoted(cases), Attr::String(text, _)) => cases.case_named(text).is_some(),
            (Self::Keyword(cases), Attr::Case(case)) => case.enumeration() == cases,
            _ => false,
        }
    }
}

/// What a message says was expected.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self {
            Self::Attribute(kind) => kind,
            Self::Quantization(kind, _) => return write!(f, "a #tosa.{kind}"),
            Self::Operand(_) => return f.write_str("an operand"),
        };
        match kind {
            AttrKind::Any => f.write_str("an attribute"),
            AttrKind::Unit => f.write_str("a flag without a value"),
            AttrKind::Number(ElementType::I1) | AttrKind::DoubleRound => {
                f.write_str("true or false")
            }
            AttrKind::List | AttrKind::Maps(_) => f.write_str("a list"),
            AttrKind::Map => f.write_str("an affine map"),
            AttrKind::PartlyStatic(_) => f.write_str("an array<i64>"),
            AttrKind::Flags(name) => write!(f, "a {name}"),
            AttrKind::Number(ty) | AttrKind::Numbered(ty, _) => write!(f, "a number of type {ty}"),
            AttrKind::AnyFloat => f.write_str("a float"),
            AttrKind::AnyNumber => f.write_str("an integer or a float"),
            AttrKind::Array(ty, None) => write!(f, "an array<{ty}>"),
            AttrKind::Array(ty, Some(length)) => write!(f, "an array<{ty}> of {length}"),
            AttrKind::String => f.write_str("a string"),
            AttrKind::Symbol => f.write_str("a symbol such as @name"),
            AttrKind::Type => f.write_str("a type"),
            AttrKind::FunctionType => f.write_str("a function type"),
            AttrKind::Dictionaries => f.write_str("a list of dictionaries"),
            AttrKind::Elements => f.write_str("dense, sparse or resource elements"),
            AttrKind::IndexElements => f.write_str("dense elements of type index"),
            AttrKind::Quoted(cases) => {
                write!(f, "one of \"{}\"", cases.case_names().join("\", \""))
            }
            AttrKind::Keyword(cases) => write!(f, "one of {}", cases.case_names().join(", ")),
        }
    }
}
