//! Ops, values, blocks and regions, with their types, attributes and locations.
//! Knows nothing of what any op means: an op's kind is a type parameter.

mod affine;
mod attr;
mod dominance;
mod elements;
mod enumeration;
mod graph;
mod kept_names;
mod layout;
mod location;
mod quantized;
mod resource;
mod shared;
mod target_env;
pub mod text;
mod types;
mod zero_points;

pub use affine::{AffineExpr, AffineMap, AffineOperator};
pub use attr::{Attr, Attrs, Name, Text};
pub use dominance::Dominators;
pub use elements::{Contents, Elements};
pub use enumeration::{Case, Enumeration};
pub use graph::{BlockId, Definition, Graph, OpId, RegionId, ValueId};
pub use kept_names::KeptNames;
pub use location::{Location, LocationKind, Origin, Resolver};
pub use quantized::{AxisBlock, BlockScaled, Granularity, Quantized, Scale, Storage};
pub use resource::{Blob, Resource, ResourceTable};
pub use target_env::{
    Extension, FILE_VERSION_ATTRIBUTE, Level, Profile, SpecVersion, TENSOR_NAME_ATTRIBUTE,
    TargetEnv,
};
pub use types::{Dim, RareFloat, Signedness, Type, TypeKind, are_compatible};
pub use zero_points::{ZeroPoints, ZeroPointsKind};
