//! Attributes and parameters as plain data.

use super::Value;
use crate::api::Tensor;
use crate::ir::Attr;
use crate::tensor::{self, Class, Scalar};

/// A longer list of numbers stays a tensor, in which a splat takes no room.
const LONGEST_LIST: usize = 1 << 20;

/// Turning an attribute into plain data recurses on the caller's stack, which may be small.
pub(super) const MAX_DEPTH: usize = 16;

/// An attribute or a parameter of an [`Op`](super::Op).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Attribute {
    /// Also a flag without a value, which is true.
    Bool(bool),
    /// Of any width.
    Integer(i128),
    /// Of any width.
    Float(f64),
    /// A string, a symbol, or a case such as `BILINEAR`. Also a type or any other attribute, as MLIR
    /// writes it.
    Text(String),
    /// Also an `array<…>`.
    List(Vec<Attribute>),
    /// Also a `quantization_info`.
    Dictionary(Vec<(String, Attribute)>),
    /// Elements whose data is at hand.
    Tensor(Tensor),
    /// A parameter that an operand carries.
    Value(Value),
}

impl Attribute {
    pub(super) fn of(attr: &Attr) -> Self {
        match attr {
            Attr::Unit => Self::Bool(true),
            &Attr::Number(number) => Self::number(number),
            _ if let Some(text) = attr.as_text() => {
                Self::Text(String::from_utf8_lossy(text).into())
            }
            Attr::Case(case) => case.name().into(),
            Attr::Array(numbers) => Self::list_of(numbers),
            Attr::List(items) => Self::List(items.iter().map(Self::of).collect()),
            Attr::Dictionary(entries) => Self::Dictionary(
                entries.iter().map(|(name, attr)| (name.into(), Self::of(attr))).collect(),
            ),
            Attr::ZeroPoints(points) => {
                let fields = points.kind.fields().iter().zip(points.values());
                Self::Dictionary(fields.map(|(&name, &it)| (name.into(), it.into())).collect())
            }
            _ if let Some(data) = attr.to_tensor() => Self::Tensor(Tensor::unnamed(data)),
            _ => Self::Text(attr.to_string()),
        }
    }

    pub(super) fn number(number: Scalar) -> Self {
        match number.as_int() {
            _ if number.ty().class() == Class::Bool => Self::Bool(number.bits() != 0),
            Some(integer) => Self::Integer(integer),
            None => Self::Float(number.to_float()),
        }
    }

    pub(super) fn list_of(numbers: &tensor::Tensor) -> Self {
        if numbers.len() > LONGEST_LIST {
            return Self::Tensor(Tensor::unnamed(numbers.clone()));
        }
        Self::List(numbers.scalars().map(Self::number).collect())
    }
}

/// Whether it has no more than `levels` of lists and dictionaries inside each other.
pub(super) fn nests_within(attr: &Attr, levels: usize) -> bool {
    let fits = |inner: &Attr| levels > 0 && nests_within(inner, levels - 1);
    match attr {
        Attr::List(items) => items.iter().all(fits),
        Attr::Dictionary(entries) => entries.iter().all(|(_, entry)| fits(entry)),
        _ => true,
    }
}

impl From<bool> for Attribute {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<i64> for Attribute {
    fn from(integer: i64) -> Self {
        Self::Integer(integer.into())
    }
}

impl From<f64> for Attribute {
    fn from(float: f64) -> Self {
        Self::Float(float)
    }
}

impl From<&str> for Attribute {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Value> for Attribute {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Vec<i64>> for Attribute {
    fn from(integers: Vec<i64>) -> Self {
        Self::List(integers.into_iter().map(Self::from).collect())
    }
}

impl<const N: usize> From<[i64; N]> for Attribute {
    fn from(integers: [i64; N]) -> Self {
        Vec::from(integers).into()
    }
}
