//! The attributes that hold a constant's elements.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{Resource, Text, Type};
use crate::tensor::{Scalar, Tensor};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Elements {
    /// Has a static shape, unless the contents are a resource.
    pub ty: Type,
    pub contents: Contents,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Contents {
    Dense(Tensor),
    /// No elements, written as a splat of this value. MLIR prints that back.
    EmptySplat(Tensor, Scalar),
    /// The last dimension holds the real and imaginary parts. A splat has no other.
    Complex(Tensor),
    /// Indices and values.
    Sparse(Box<[Tensor; 2]>),
    Resource(ResourceView),
    /// `dense<…>` or `sparse<…>` of a type that no model holds, as it was written.
    Opaque(Text),
}

impl Elements {
    pub fn dense(tensor: Tensor) -> Self {
        let ty = Type::static_tensor(tensor.shape(), tensor.element_type());
        Self { ty, contents: Contents::Dense(tensor) }
    }

    pub fn from_resource(ty: &Type, resource: Arc<Resource>) -> Self {
        Self {
            ty: ty.clone(),
            contents: Contents::Resource(ResourceView { resource, tensor: Box::default() }),
        }
    }

    pub fn resource(&self) -> Option<&Arc<Resource>> {
        if let Contents::Resource(view) = &self.contents { Some(&view.resource) } else { None }
    }

    pub fn stored_bytes(&self) -> usize {
        match &self.contents {
            Contents::Dense(tensor) | Contents::Complex(tensor) => tensor.stored_bytes(),
            Contents::Sparse(parts) => parts.iter().map(Tensor::stored_bytes).sum(),
            Contents::Resource(view) => view.resource.blob.get().map_or(0, |blob| blob.data.len()),
            Contents::EmptySplat(..) | Contents::Opaque(_) => 0,
        }
    }

    /// The values, if they are dense or in a resource that has data.
    pub fn tensor(&self) -> Option<&Tensor> {
        match &self.contents {
            Contents::Dense(tensor) | Contents::EmptySplat(tensor, _) => Some(tensor),
            Contents::Resource(view) => view.tensor.get_or_init(|| view.read(&self.ty)).as_ref(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct ResourceView {
    pub(super) resource: Arc<Resource>,
    tensor: Box<OnceLock<Option<Tensor>>>,
}

impl ResourceView {
    fn read(&self, ty: &Type) -> Option<Tensor> {
        let data = &self.resource.blob.get()?.data;
        let element = ty.storage()?;
        let shape = ty.static_shape()?;
        let fits = shape.iter().product::<usize>().checked_mul(element.width())? == data.len();
        fits.then(|| Tensor::new(element, &shape, data.clone()))
    }
}

impl PartialEq for ResourceView {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.resource, &other.resource)
    }
}

impl Eq for ResourceView {}

impl Hash for ResourceView {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.resource.name.hash(state);
    }
}
