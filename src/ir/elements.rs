//! The attributes that hold a constant's elements.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{Blob, BlockScaled, Resource, Text, Type, TypeKind};
use crate::tensor::{ElementType, Scalar, Tensor, Workspace};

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
    /// Micro-scaling data that was written after its type: `dense<tensor<…> : …>`.
    TypeFirst(Tensor),
    /// Micro-scaling data that was written as strings of hex digits, and the text of those.
    Strings(Tensor, Text),
    /// `dense<…>` or `sparse<…>` of a type that no model holds, as it was written.
    Opaque(Text),
}

impl Contents {
    /// From the real and imaginary part of each element, or of one for all.
    pub fn complex(
        workspace: &Workspace,
        part: ElementType,
        shape: &[usize],
        bytes: Vec<u8>,
    ) -> Self {
        let pair = 2 * part.width();
        Self::Complex(match bytes.get(..pair) {
            Some(first) if bytes.chunks(pair).all(|other| other == first) => {
                Tensor::new(part, &[2], first.to_vec())
            }
            _ => Tensor::new(part, &[shape, &[2]].concat(), bytes).stored_in(workspace),
        })
    }
}

impl Elements {
    pub fn dense(tensor: Tensor) -> Self {
        let ty = Type::static_tensor(tensor.shape(), tensor.element_type());
        Self::of_type(&ty, tensor)
    }

    /// The data of a constant of the type `ty`. Any scales become part of the data's own type.
    pub fn of_type(ty: &Type, tensor: Tensor) -> Self {
        let ty = match (ty.block_scaled(), tensor.scales()) {
            (Some(&BlockScaled { format, .. }), Some(scales)) => {
                let scales = Some(scales.reshaped(&[scales.len()]));
                ty.with_element(Type::new(TypeKind::BlockScaled(BlockScaled { format, scales })))
            }
            _ => ty.clone(),
        };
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
            Contents::Dense(tensor)
            | Contents::Complex(tensor)
            | Contents::TypeFirst(tensor)
            | Contents::Strings(tensor, _) => tensor.stored_bytes(),
            Contents::Sparse(parts) => parts.iter().map(Tensor::stored_bytes).sum(),
            Contents::Resource(view) => view.resource.blob.get().map_or(0, |blob| blob.data.len()),
            Contents::EmptySplat(..) | Contents::Opaque(_) => 0,
        }
    }

    /// The values, if they are dense or in a resource that has data.
    pub fn tensor(&self) -> Option<&Tensor> {
        match &self.contents {
            Contents::Dense(tensor)
            | Contents::EmptySplat(tensor, _)
            | Contents::TypeFirst(tensor)
            | Contents::Strings(tensor, _) => Some(tensor),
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
        let Blob { data, workspace, .. } = self.resource.blob.get()?;
        let element = ty.data_element()?;
        let shape = ty.static_shape()?;
        let count = shape.iter().product::<usize>();
        // Arm's tools pack 4-bit and 6-bit floats.
        let is_packed = element.is_float()
            && element.bits() < 8
            && (ty.block_scaled().is_some() || data.len() != count);
        let tensor = if is_packed {
            Tensor::from_packed(element, &shape, &data.decode())?
        } else if count.checked_mul(element.width())? == data.len() {
            Tensor::new(element, &shape, data.clone())
        } else {
            return None;
        };
        Some(ty.with_own_scales(tensor).stored_in(workspace))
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
