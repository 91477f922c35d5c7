//! Ops, values, blocks and regions, with their types, attributes and locations.
//! Knows nothing of TOSA: what kind an op is, is a type parameter.

mod affine;
mod attr;
mod dominance;
mod elements;
mod graph;
mod layout;
mod location;
pub mod text;
mod types;

pub use affine::{AffineExpr, AffineMap, AffineOperator};
pub use attr::{Attr, Attrs, Name, Text, intern};
pub use dominance::Dominators;
pub use elements::{Blob, Contents, Elements, Resource};
pub use graph::{BlockId, Definition, Graph, OpId, RegionId, ValueId};
pub use location::{Location, LocationKind, Origin, Resolver};
pub use types::{Dim, Quantized, Type, TypeKind, are_compatible};
