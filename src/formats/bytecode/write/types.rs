//! The types that hold a resource. As text, they would name it in a way that no other tool follows.

use super::entries::{Entries, entry};
use crate::formats::Pieces;
use crate::formats::bytecode::codes::TypeCode;
use crate::ir::text::mentions;
use crate::ir::{Attr, Dim, Type, TypeKind};

impl Entries {
    /// `None` for a type that is as well written as text.
    pub fn type_with_resource(&mut self, ty: &Type) -> Option<Pieces> {
        if mentions::resource_names(&Attr::Type(ty.clone()).to_text()).is_empty() {
            return None;
        }
        match ty.kind() {
            TypeKind::Tuple(types) => {
                let mut out = entry(TypeCode::Tuple as u64, &[]);
                out.list(types.iter().map(|ty| self.ty(ty)));
                Some(out)
            }
            TypeKind::MemRef { dims, element, attrs } => {
                self.memref(dims.as_deref(), element, attrs)
            }
            _ => None,
        }
    }

    fn memref(&mut self, dims: Option<&[Dim]>, element: &Type, attrs: &[Attr]) -> Option<Pieces> {
        let (layout, space) = match attrs {
            [layout, space] => (Some(layout), Some(space)),
            [only @ Attr::Affine(_)] => (Some(only), None),
            // Only its dialect knows whether it is a layout or a memory space.
            [Attr::Opaque(..)] => return None,
            _ => (None, attrs.first()),
        };
        let code = match (dims, space) {
            (Some(_), Some(_)) => TypeCode::MemRefInSpace,
            (Some(_), None) => TypeCode::MemRef,
            (None, Some(_)) => TypeCode::UnrankedMemRefInSpace,
            (None, None) => TypeCode::UnrankedMemRef,
        };
        let mut out = entry(code as u64, &[]);
        if let Some(space) = space {
            out.varint(self.attr(space));
        }
        if let Some(dims) = dims {
            out.dims(dims);
        }
        out.varint(self.ty(element));
        if let Some(dims) = dims {
            let layout = layout.cloned().unwrap_or_else(|| identity_layout(dims.len()));
            out.varint(self.attr(&layout));
        }
        Some(out)
    }
}

fn identity_layout(rank: usize) -> Attr {
    let axes: Vec<_> = (0..rank).map(|axis| format!("d{axis}")).collect();
    Attr::opaque(format!("affine_map<({0}) -> ({0})>", axes.join(", ")))
}
