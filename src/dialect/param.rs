//! Parameters, and the places where releases keep them.

use std::fmt;

use super::{Keywords, QuantizationAttr, Releases};
use crate::ir::{Attr, Name};
use crate::tensor::ElementType;

/// Something that configures an op rather than being data for it. Passes ask for one by this name,
/// whether the op's release has it as an attribute, an operand or a field of `quantization_info`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Param {
    AccType,
    AllowBroadcast,
    ArgAttrs,
    Axis,
    BlockSize,
    Border,
    Callee,
    Dilation,
    DomainName,
    FunctionType,
    ImplementationAttrs,
    InitialValue,
    InputUnsigned,
    InputZp,
    Inverse,
    Kernel,
    LocalBound,
    MaxVal,
    MinVal,
    Mode,
    Multiples,
    Multiplier,
    NanMode,
    NoInline,
    Offset,
    OperatorName,
    OutPad,
    OutShape,
    OutputUnsigned,
    OutputZp,
    Pad,
    PadConst,
    Padding,
    PerChannel,
    Perms,
    ResAttrs,
    Round,
    RoundingMode,
    RowCount,
    Scale,
    Scale32,
    Shape,
    Shift,
    Size,
    Start,
    Stride,
    SymName,
    SymVisibility,
    Type,
    Values,
    VarShape,
    WeightZp,
}

impl Param {
    /// What the parameter means where an op or a release does not have it.
    pub fn default(self) -> Option<Attr> {
        match self {
            Self::InputZp | Self::WeightZp | Self::OutputZp | Self::Shift | Self::PadConst => {
                Some(Attr::int(ElementType::I32, 0))
            }
            Self::LocalBound | Self::InputUnsigned | Self::OutputUnsigned => Some(false.into()),
            Self::NanMode => Some(Attr::string("PROPAGATE")),
            _ => None,
        }
    }
}

/// Where some releases keep a parameter.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub param: Param,
    /// What these releases call it.
    pub name: Name,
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
    /// A field of the `quantization_info` attribute.
    Quantization(&'static QuantizationAttr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
    /// Optional, but the generic form spells out the default.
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
    Quoted(&'static Keywords),
    Keyword(&'static Keywords),
    /// A boolean that stands for a rounding mode.
    DoubleRound,
}

impl Slot {
    pub const fn new(param: Param, place: Place) -> Self {
        let (presence, releases) = (Presence::Required, Releases::ALL);
        Self { param, name: param.into_str(), place, presence, releases, for_floats: None }
    }

    pub const fn named(self, name: Name) -> Self {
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
    pub fn attr_name(&self) -> Option<Name> {
        match self.place {
            Place::Attribute(_) => Some(self.name),
            Place::Quantization(_) => Some("quantization_info"),
            Place::Operand(_) => None,
        }
    }

    /// Whether `attr` is of the kind that [`Self::attr_name`] must be.
    pub fn accepts(&self, attr: &Attr) -> bool {
        match self.place {
            Place::Attribute(kind) => kind.accepts(attr),
            Place::Quantization(info) => info.read(attr, self.name).is_some(),
            Place::Operand(_) => false,
        }
    }

    pub fn keywords(&self) -> Option<&'static Keywords> {
        match self.place {
            Place::Attribute(AttrKind::Quoted(keywords) | AttrKind::Keyword(keywords)) => {
                Some(keywords)
            }
            _ => None,
        }
    }

    /// The attribute in a form that is the same in every release: a case is a string.
    pub fn decode(&self, attr: &Attr) -> Option<Attr> {
        match self.place {
            Place::Attribute(AttrKind::Keyword(keywords)) => keywords.read(attr).map(Attr::string),
            Place::Attribute(AttrKind::DoubleRound) => {
                Some(Attr::string(if *attr == true.into() {
                    "DOUBLE_ROUND"
                } else {
                    "SINGLE_ROUND"
                }))
            }
            Place::Quantization(info) => {
                Some(Attr::int(ElementType::I64, info.read(attr, self.name)?))
            }
            _ => Some(attr.clone()),
        }
    }

    pub fn is_default(&self, attr: &Attr) -> bool {
        self.presence != Presence::Required
            && matches!(self.place, Place::Attribute(_))
            && self.param.default().is_some_and(|default| self.decode(attr) == Some(default))
    }
}

impl AttrKind {
    pub fn accepts(self, attr: &Attr) -> bool {
        match (self, attr) {
            (Self::Any, _)
            | (Self::Unit, Attr::Unit)
            | (Self::AnyNumber, Attr::Number(_))
            | (Self::String, Attr::String(..))
            | (Self::Type, Attr::Type(_))
            | (Self::Elements, Attr::Elements(_)) => true,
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
            (Self::Quoted(keywords), Attr::String(text, _)) => keywords.case(text).is_some(),
            (Self::Keyword(keywords), _) => keywords.read(attr).is_some(),
            _ => false,
        }
    }
}

/// What a message says was expected.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self {
            Self::Attribute(kind) => kind,
            Self::Quantization(info) => return write!(f, "a #tosa.{}", info.name),
            Self::Operand(_) => return f.write_str("an operand"),
        };
        match kind {
            AttrKind::Any => f.write_str("an attribute"),
            AttrKind::Unit => f.write_str("a flag without a value"),
            AttrKind::Number(ElementType::I1) | AttrKind::DoubleRound => {
                f.write_str("true or false")
            }
            AttrKind::Number(ty) => write!(f, "a number of type {ty}"),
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
            AttrKind::Quoted(keywords) => write!(f, "one of \"{}\"", keywords.cases.join("\", \"")),
            AttrKind::Keyword(keywords) => write!(f, "one of {}", keywords.cases.join(", ")),
        }
    }
}
