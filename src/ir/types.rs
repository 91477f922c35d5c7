//! Types. One is a shared pointer, so it is cheap to clone and to compare.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::shared::Shared;
use super::{Attr, BlockScaled, Quantized, Text};
use crate::tensor::{ElementType, MicroFormat, MxInt8, Shape, Tensor, element_count};

/// The size of one dimension, or `None` if it is dynamic.
pub type Dim = Option<usize>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Type(Shared<TypeData>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Number(ElementType),
    /// An integer of more than 64 bits, or of none. Nothing computes on it.
    WideInteger(Signedness, usize),
    RareFloat(RareFloat),
    None,
    Token,
    /// `dims` is `None` if the tensor is unranked.
    Tensor {
        dims: Option<Vec<Dim>>,
        element: Type,
        encoding: Option<Attr>,
    },
    /// The attributes are the layout and the memory space.
    MemRef {
        dims: Option<Vec<Dim>>,
        element: Type,
        attrs: Vec<Attr>,
    },
    Vector {
        dims: Vec<Dim>,
        scalable: Vec<bool>,
        element: Type,
    },
    Complex(Type),
    Tuple(Vec<Type>),
    Function {
        inputs: Vec<Type>,
        results: Vec<Type>,
    },
    Quantized(Quantized),
    BlockScaled(BlockScaled),
    /// The fixed-point elements of an MXINT8 block.
    MxInt8(MxInt8),
    /// `!tosa.shape`: a list of this many sizes.
    Shape(usize),
    /// Another dialect's `!dialect.name<…>`, which is only ever compared and printed.
    Opaque(Text),
}

/// Displays as the letters that an integer type starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Signedness {
    #[strum(serialize = "i")]
    Signless,
    #[strum(serialize = "si")]
    Signed,
    #[strum(serialize = "ui")]
    Unsigned,
}

/// The float formats that no TOSA model holds. Nothing computes on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
pub enum RareFloat {
    #[strum(serialize = "f80")]
    F80,
    #[strum(serialize = "f128")]
    F128,
    #[strum(serialize = "tf32")]
    TF32,
    #[strum(serialize = "f8E3M4")]
    F8E3M4,
    #[strum(serialize = "f8E4M3")]
    F8E4M3,
    #[strum(serialize = "f8E4M3B11FNUZ")]
    F8E4M3B11Fnuz,
    #[strum(serialize = "f8E4M3FNUZ")]
    F8E4M3Fnuz,
    #[strum(serialize = "f8E5M2FNUZ")]
    F8E5M2Fnuz,
    #[strum(serialize = "f8E5M3FNU")]
    F8E5M3Fnu,
}

struct TypeData {
    kind: TypeKind,
    text: OnceLock<Option<Vec<u8>>>,
}

impl Type {
    pub fn new(kind: TypeKind) -> Self {
        Self(Shared::new(TypeData { kind, text: OnceLock::new() }))
    }

    pub fn integer(signedness: Signedness, bits: usize) -> Self {
        let Ok(narrow @ 1..=64) = u8::try_from(bits) else {
            return Self::new(TypeKind::WideInteger(signedness, bits));
        };
        Self::from(match signedness {
            Signedness::Signless => ElementType::Signless(narrow),
            Signedness::Signed => ElementType::Signed(narrow),
            Signedness::Unsigned => ElementType::Unsigned(narrow),
        })
    }

    /// `!tosa.shape<length>`.
    pub fn shape(length: usize) -> Self {
        Self::new(TypeKind::Shape(length))
    }

    pub fn tensor(dims: Option<Vec<Dim>>, element: impl Into<Type>) -> Self {
        Self::new(TypeKind::Tensor { dims, element: element.into(), encoding: None })
    }

    pub fn static_tensor(shape: &[usize], element: impl Into<Type>) -> Self {
        Self::tensor(Some(shape.iter().copied().map(Some).collect()), element)
    }

    pub fn function(inputs: Vec<Type>, results: Vec<Type>) -> Self {
        Self::new(TypeKind::Function { inputs, results })
    }

    pub fn kind(&self) -> &TypeKind {
        &self.0.kind
    }

    pub fn is_tensor(&self) -> bool {
        matches!(self.kind(), TypeKind::Tensor { .. })
    }

    /// The number of sizes in a `!tosa.shape`, or `None` for any other type.
    pub fn shape_length(&self) -> Option<usize> {
        let TypeKind::Shape(length) = self.kind() else { return None };
        Some(*length)
    }

    /// The inputs and results of a function type.
    pub fn signature(&self) -> Option<(&[Type], &[Type])> {
        let TypeKind::Function { inputs, results } = self.kind() else { return None };
        Some((inputs, results))
    }

    /// `None` unless this is a ranked container.
    pub fn dims(&self) -> Option<&[Dim]> {
        match self.kind() {
            TypeKind::Tensor { dims, .. } | TypeKind::MemRef { dims, .. } => dims.as_deref(),
            TypeKind::Vector { dims, .. } => Some(dims),
            _ => None,
        }
    }

    pub fn rank(&self) -> Option<usize> {
        self.dims().map(<[Dim]>::len)
    }

    /// `None` if a size is dynamic, or if there are too many elements to count.
    pub fn static_shape(&self) -> Option<Shape> {
        let shape: Shape = self.dims()?.iter().copied().collect::<Option<_>>()?;
        element_count(&shape).map(|_| shape)
    }

    /// What a container holds. Any other type is its own element.
    pub fn element(&self) -> &Type {
        match self.kind() {
            TypeKind::Tensor { element, .. }
            | TypeKind::MemRef { element, .. }
            | TypeKind::Vector { element, .. } => element,
            _ => self,
        }
    }

    /// The element type, if it is a plain number.
    pub fn number(&self) -> Option<ElementType> {
        let TypeKind::Number(number) = self.element().kind() else { return None };
        Some(*number)
    }

    /// The width of a type of single numbers, whether or not anything computes on it.
    pub fn bits(&self) -> Option<usize> {
        Some(match *self.kind() {
            TypeKind::Number(number) => number.bits() as usize,
            TypeKind::WideInteger(_, bits) => bits,
            TypeKind::RareFloat(RareFloat::F80) => 80,
            TypeKind::RareFloat(RareFloat::F128) => 128,
            TypeKind::RareFloat(RareFloat::TF32) => 19,
            TypeKind::RareFloat(_) => 8,
            _ => return None,
        })
    }

    /// Whether the elements are floats, of any format.
    pub fn is_float(&self) -> bool {
        matches!(
            self.element().kind(),
            TypeKind::Number(ElementType::Float(_)) | TypeKind::RareFloat(_)
        )
    }

    /// Whether the elements are plain integers, of any width. An `index` is none.
    pub fn is_integer(&self) -> bool {
        match self.element().kind() {
            TypeKind::Number(number) => !number.is_float() && *number != ElementType::Index,
            TypeKind::WideInteger(..) => true,
            _ => false,
        }
    }

    /// The format of the elements, if a block of values can have it.
    pub fn micro_format(&self) -> Option<MicroFormat> {
        MicroFormat::of(self.value_element()?)
    }

    pub fn block_scaled(&self) -> Option<&BlockScaled> {
        let TypeKind::BlockScaled(scaled) = self.element().kind() else { return None };
        Some(scaled)
    }

    pub fn quantized(&self) -> Option<&Quantized> {
        let TypeKind::Quantized(quantized) = self.element().kind() else { return None };
        Some(quantized)
    }

    /// How the elements are stored: as the number that they are, or as a quantized one's integer.
    pub fn storage(&self) -> Option<ElementType> {
        self.number().or_else(|| self.quantized()?.storage())
    }

    /// The element type of a [`Tensor`] that holds a value of this type.
    pub fn value_element(&self) -> Option<ElementType> {
        match self.element().kind() {
            TypeKind::MxInt8(name) => Some(ElementType::MxInt8(*name)),
            TypeKind::BlockScaled(scaled) => Some(ElementType::BlockScaled(scaled.format)),
            _ => self.storage(),
        }
    }

    /// The element type of a constant's data as it is written, where scales are part of the type.
    pub fn data_element(&self) -> Option<ElementType> {
        match self.block_scaled() {
            Some(scaled) => Some(scaled.format.element()),
            None => self.value_element(),
        }
    }

    /// Joins a constant's data with the scales in this, its type, if it has those that fit.
    pub fn with_own_scales(&self, data: Tensor) -> Tensor {
        let scales = self.block_scaled().and_then(|scaled| scaled.scales.as_ref());
        scales.and_then(|scales| Tensor::block_scaled(&data, scales)).unwrap_or(data)
    }

    /// A tensor of this type's elements, with its encoding, in another shape.
    pub fn with_dims(&self, dims: Option<Vec<Dim>>) -> Self {
        let encoding = match self.kind() {
            TypeKind::Tensor { encoding, .. } if dims.is_some() => encoding.clone(),
            _ => None,
        };
        Self::new(TypeKind::Tensor { dims, element: self.element().clone(), encoding })
    }

    pub fn with_shape(&self, shape: &[usize]) -> Self {
        self.with_dims(Some(shape.iter().copied().map(Some).collect()))
    }

    /// The same container with other elements, or just `new` if this is no container.
    pub fn with_element(&self, new: impl Into<Type>) -> Self {
        let mut kind = self.kind().clone();
        match &mut kind {
            TypeKind::Tensor { element, .. }
            | TypeKind::MemRef { element, .. }
            | TypeKind::Vector { element, .. } => *element = new.into(),
            _ => return new.into(),
        }
        Self::new(kind)
    }

    /// The size of one dimension, if the type tells it.
    pub fn size(&self, axis: usize) -> Dim {
        *self.dims()?.get(axis)?
    }

    pub fn has_no_elements(&self) -> bool {
        self.dims().is_some_and(|dims| dims.contains(&Some(0)))
    }

    /// Whether an element's value may depend on where it stands, so that no rewrite may move it.
    /// That is so if there are several scales, and may be so for a type that we do not know.
    pub fn depends_on_position(&self) -> bool {
        match self.element().kind() {
            TypeKind::Quantized(quantized) => quantized.has_several_scales(),
            TypeKind::BlockScaled(_) | TypeKind::Opaque(_) => true,
            _ => false,
        }
    }

    /// The types and the attributes that stand directly inside it.
    pub fn parts(&self) -> (Vec<&Type>, &[Attr]) {
        match self.kind() {
            TypeKind::Tensor { element, encoding, .. } => (vec![element], encoding.as_slice()),
            TypeKind::MemRef { element, attrs, .. } => (vec![element], attrs),
            TypeKind::Vector { element, .. } | TypeKind::Complex(element) => (vec![element], &[]),
            TypeKind::Tuple(types) => (types.iter().collect(), &[]),
            TypeKind::Function { inputs, results } => (inputs.iter().chain(results).collect(), &[]),
            TypeKind::Quantized(quantized) => (quantized.expressed().into_iter().collect(), &[]),
            TypeKind::Number(_)
            | TypeKind::BlockScaled(_)
            | TypeKind::WideInteger(..)
            | TypeKind::RareFloat(_)
            | TypeKind::None
            | TypeKind::Token
            | TypeKind::MxInt8(_)
            | TypeKind::Shape(_)
            | TypeKind::Opaque(_) => (Vec::new(), &[]),
        }
    }

    /// With leading sizes of 1 up to `rank`, as broadcasting sees it.
    pub fn raised_to(&self, rank: usize) -> Self {
        let ones = |dims: &[Dim]| vec![Some(1); rank.saturating_sub(dims.len())];
        self.with_dims(self.dims().map(|dims| [&ones(dims), dims].concat()))
    }

    /// Whether one run-time shape could fit both types.
    pub fn has_compatible_shape(&self, other: &Type) -> bool {
        let (Some(ours), Some(theirs)) = (self.dims(), other.dims()) else { return true };
        are_compatible(ours, theirs)
    }

    /// Whether a value of this type may have the run-time `shape`.
    pub fn admits(&self, shape: &[usize]) -> bool {
        self.dims().is_none_or(|dims| {
            dims.len() == shape.len()
                && dims.iter().zip(shape).all(|(dim, &size)| dim.is_none_or(|dim| dim == size))
        })
    }

    /// The printed form, computed once, of a type that is simple enough.
    pub fn fixed_text(&self) -> Option<&[u8]> {
        self.0.text.get_or_init(|| super::text::fixed_text(self)).as_deref()
    }
}

/// Whether one run-time shape could fit both lists.
pub fn are_compatible(ours: &[Dim], theirs: &[Dim]) -> bool {
    ours.len() == theirs.len()
        && ours.iter().zip(theirs).all(|(a, b)| a.is_none() || b.is_none() || a == b)
}

impl From<&Type> for Type {
    fn from(ty: &Type) -> Self {
        ty.clone()
    }
}

impl From<ElementType> for Type {
    fn from(number: ElementType) -> Self {
        Self::new(match number {
            ElementType::MxInt8(name) => TypeKind::MxInt8(name),
            ElementType::BlockScaled(format) => {
                TypeKind::BlockScaled(BlockScaled { format, scales: None })
            }
            _ => TypeKind::Number(number),
        })
    }
}

impl PartialEq for TypeData {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Eq for TypeData {}

impl Hash for TypeData {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind.hash(state);
    }
}
