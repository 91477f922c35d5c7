//! Attributes. Cloning one shares whatever is large in it.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{AffineMap, Case, Elements, Location, TargetEnv, Type, ZeroPoints};
use crate::tensor::{ElementType, Scalar, Tensor};

/// The contents of an MLIR string, which need not be UTF-8.
pub type Text = Arc<[u8]>;

/// The name of an attribute or of an op. Those that the op tables know are borrowed from there.
pub type Name = Cow<'static, str>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Attr {
    Unit,
    Number(Scalar),
    String(Text, Option<Type>),
    Type(Type),
    /// `@outer::@inner`.
    Symbol(Arc<[Text]>),
    List(Arc<[Attr]>),
    Dictionary(Arc<Attrs>),
    /// `array<i64: 1, 2>`, as a tensor of rank 1.
    Array(Arc<Tensor>),
    Elements(Arc<Elements>),
    Location(Location),
    /// An affine map or an integer set.
    Affine(Arc<AffineMap>),
    Distinct(u64, Arc<Attr>),
    /// `#tosa.nan_mode<IGNORE>`.
    Case(Case),
    ZeroPoints(ZeroPoints),
    TargetEnv(Arc<TargetEnv>),
    /// What no pass asks about, as text: another dialect's `#dialect.name<…>`, a strided layout,
    /// an `f80` number.
    Opaque(Text, Option<Type>),
}

impl Attr {
    pub fn int(ty: ElementType, value: i64) -> Self {
        Self::Number(Scalar::from_int(ty, value.into()))
    }

    pub fn string(text: impl AsRef<[u8]>) -> Self {
        Self::String(text.as_ref().into(), None)
    }

    pub fn opaque(text: impl AsRef<[u8]>) -> Self {
        Self::Opaque(text.as_ref().into(), None)
    }

    pub fn array(ty: ElementType, values: &[i64]) -> Self {
        Self::Array(Arc::new(Tensor::from_ints(ty, values)))
    }

    pub fn as_text(&self) -> Option<&[u8]> {
        match self {
            Self::String(text, _) => Some(text),
            Self::Symbol(path) if path.len() == 1 => Some(&path[0]),
            _ => None,
        }
    }

    pub fn as_type(&self) -> Option<&Type> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Attr]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn as_elements(&self) -> Option<&Arc<Elements>> {
        if let Self::Elements(elements) = self { Some(elements) } else { None }
    }

    pub fn as_case(&self) -> Option<Case> {
        if let Self::Case(case) = self { Some(*case) } else { None }
    }

    /// Calls `visit` on this attribute and on each one inside it, but not on those in a type or a
    /// location.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Attr)) {
        visit(self);
        match self {
            Self::List(items) => items.iter().for_each(|item| item.walk(visit)),
            Self::Dictionary(entries) => entries.iter().for_each(|(_, item)| item.walk(visit)),
            Self::Distinct(_, inner) => inner.walk(visit),
            _ => {}
        }
    }

    /// The numbers in a number, an array, or elements whose data is at hand.
    #[inline(always)]
    pub fn to_tensor(&self) -> Option<Tensor> {
        match self {
            Self::Number(scalar) => Some((*scalar).into()),
            Self::Array(tensor) => Some(Tensor::clone(tensor)),
            Self::Elements(elements) => elements.tensor().cloned(),
            _ => None,
        }
    }

    /// The type of the value that this attribute would be as a constant.
    pub fn value_type(&self) -> Option<Type> {
        match self {
            Self::Number(scalar) => Some(scalar.ty().into()),
            Self::Elements(elements) => Some(elements.ty.clone()),
            Self::String(_, ty) | Self::Opaque(_, ty) => ty.clone(),
            _ => None,
        }
    }
}

impl From<bool> for Attr {
    fn from(value: bool) -> Self {
        Self::int(ElementType::I1, value.into())
    }
}

impl From<Case> for Attr {
    fn from(case: Case) -> Self {
        Self::Case(case)
    }
}

impl From<Elements> for Attr {
    fn from(elements: Elements) -> Self {
        Self::Elements(Arc::new(elements))
    }
}

/// Named attributes, in the order of their names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attrs(Entries);

/// A constant has one, and so needs no second allocation for it.
type Entries = SmallVec<[(Name, Attr); 1]>;

impl Attrs {
    pub const fn new() -> Self {
        Self(Entries::new_const())
    }

    /// Fails with a name that occurs twice.
    pub fn from_entries(mut entries: Entries) -> Result<Self, Name> {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(pair[0].0.clone()),
            None => Ok(Self(entries)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Attr)> + Clone {
        self.0.iter().map(|(name, attr)| (&**name, attr))
    }

    /// A copy of those whose names `keep` accepts.
    pub fn filtered(&self, keep: impl Fn(&str) -> bool) -> Self {
        Self(self.0.iter().filter(|(name, _)| keep(name)).cloned().collect())
    }

    pub fn get(&self, name: &str) -> Option<&Attr> {
        // An op's own attributes have the very names that are in its row.
        self.0
            .iter()
            .find(|entry| std::ptr::eq(&*entry.0, name) || entry.0 == name)
            .map(|entry| &entry.1)
    }

    /// The attribute, if there is exactly one.
    pub fn only(&self) -> Option<(&str, &Attr)> {
        if let [(name, attr)] = &self.0[..] { Some((name, attr)) } else { None }
    }

    /// Returns the attribute that had this name before.
    pub fn set(&mut self, name: impl Into<Name>, attr: Attr) -> Option<Attr> {
        let name = name.into();
        match self.0.binary_search_by(|entry| entry.0.cmp(&name)) {
            Ok(index) => Some(std::mem::replace(&mut self.0[index].1, attr)),
            Err(index) => {
                self.0.insert(index, (name, attr));
                None
            }
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Attr> {
        let index = self.0.iter().position(|entry| entry.0 == name)?;
        Some(self.0.remove(index).1)
    }

    pub fn into_entries(self) -> Entries {
        self.0
    }
}

impl<N: Into<Name>> FromIterator<(N, Attr)> for Attrs {
    /// Of two with one name, the later counts.
    fn from_iter<I: IntoIterator<Item = (N, Attr)>>(entries: I) -> Self {
        let mut attrs = Self::default();
        for (name, attr) in entries {
            attrs.set(name, attr);
        }
        attrs
    }
}
