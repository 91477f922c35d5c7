//! The attributes that hold a constant's elements, and the resources that some refer to.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{Text, Type};
use crate::tensor::{Buffer, Scalar, Tensor};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Elements {
    /// Has a static shape.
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

    pub fn from_resource(ty: Type, resource: Arc<Resource>) -> Self {
        Self { ty, contents: Contents::Resource(ResourceView { resource, tensor: Box::default() }) }
    }

    pub fn resource(&self) -> Option<&Arc<Resource>> {
        if let Contents::Resource(view) = &self.contents { Some(&view.resource) } else { None }
    }

    /// The values, if they are dense or in a resource that has data.
    pub fn tensor(&self) -> Option<&Tensor> {
        match &self.contents {
            Contents::Dense(tensor) | Contents::EmptySplat(tensor, _) => Some(tensor),
            Contents::Resource(view) => view.tensor.get_or_init(|| view.read(self.ty)).as_ref(),
            _ => None,
        }
    }
}

/// A named blob from the end of the file. Several constants may view it, each with its own type.
#[derive(Debug)]
pub struct Resource {
    pub name: Text,
    /// Set when the parser reaches it, which is after its uses. A file need not have it at all.
    pub blob: OnceLock<Blob>,
}

#[derive(Debug)]
pub struct Blob {
    pub alignment: u32,
    pub data: Buffer,
}

#[derive(Clone, Debug)]
pub struct ResourceView {
    pub(super) resource: Arc<Resource>,
    tensor: Box<OnceLock<Option<Tensor>>>,
}

impl ResourceView {
    fn read(&self, ty: Type) -> Option<Tensor> {
        let (data, element, shape) =
            (&self.resource.blob.get()?.data, ty.storage()?, ty.static_shape()?);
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
