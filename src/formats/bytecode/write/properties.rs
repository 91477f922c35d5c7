//! Where an op's own attributes go.
//!
//! As properties they have no names, so a tool with another layout misreads them. Every tool also
//! takes them by name from the op's dictionary, so they go there unless the layout is certain.

use super::entries::Entries;
use crate::dialect::{Op, OpKind, Presence, Release};
use crate::formats::bytecode::codes::version;
use crate::formats::bytecode::layout::layout;
use crate::formats::early_affine;
use crate::ir::{Attr, Attrs};

/// Later releases exist only as builds that differ among themselves.
const LAST_SETTLED: Release = Release::Llvm22;

/// The dialects that a tool which reads our file may well know: MLIR's own, and those of the
/// compilers around TOSA.
#[rustfmt::skip]
const WELL_KNOWN: &[&str] = &[
    "acc", "affine", "amdgpu", "amx", "arith", "arm_neon", "arm_sme", "arm_sve", "async", "bufferization", "builtin",
    "cf", "complex", "dlti", "emitc", "func", "gpu", "index", "irdl", "linalg", "llvm", "math", "memref", "mesh",
    "ml_program", "mpi", "nvgpu", "nvvm", "omp", "pdl", "pdl_interp", "ptr", "quant", "rocdl", "scf", "shape", "shard",
    "smt", "sparse_tensor", "spirv", "tensor", "transform", "ub", "vector", "x86vector", "xegpu",
    "check", "chlo", "flow", "hal", "iree_linalg_ext", "stablehlo", "stream", "tf", "tfl", "tm_tensor", "torch",
    "torch_c", "util",
];

pub struct Placement {
    pub named: Attrs,
    pub properties: Option<Vec<u64>>,
    /// Whether the properties are a list in the op's layout, and not one attribute.
    pub is_registered: bool,
}

pub fn place(op: Op, version: u64, entries: &mut Entries) -> Placement {
    if op.kind() == OpKind::Foreign {
        return place_foreign(op, version, entries);
    }
    // Not every tool has the other dialects.
    let is_in_every_tool =
        op.def().is_tosa() || matches!(op.kind(), OpKind::Module | OpKind::Function | OpKind::Call);
    let slots = layout(op.def(), op.release(), version);
    let is_certain = is_in_every_tool && op.release() <= LAST_SETTLED;
    if version < version::PROPERTIES || !is_certain || slots.is_empty() {
        let mut named = early_affine::without_properties(op).unwrap_or_else(|| op.attrs().clone());
        // LLVM 20 fills in the maps of a `linalg.matmul` only when it parses the custom form.
        if let Some((name, maps)) = op.properties().into_iter().find(|it| it.0 == "indexing_maps") {
            named.set(name, maps.into_owned());
        }
        return Placement { named, properties: None, is_registered: true };
    }
    let values = op.properties();
    let numbers = slots.iter().map(|slot| {
        let value = values.iter().find(|(name, _)| Some(*name) == slot.attr_name());
        match value.map(|(_, attr)| entries.attr(attr)) {
            Some(index) if slot.presence == Presence::Required => index,
            Some(index) => index << 1 | 1,
            None => 0,
        }
    });
    Placement {
        named: op.to_extra_attrs(),
        properties: Some(numbers.collect()),
        is_registered: true,
    }
}

/// Only a tool that does not know the op reads its properties from one attribute.
fn place_foreign(op: Op, version: u64, entries: &mut Entries) -> Placement {
    let mut named = op.attrs().clone();
    let dialect = op.name().split('.').next().unwrap_or_default();
    let needs_names = version < version::PROPERTIES || WELL_KNOWN.contains(&dialect);
    let properties = match mergeable(op) {
        Some(own) if needs_names => {
            for (name, attr) in Attrs::clone(own).into_entries() {
                named.set(name, attr);
            }
            None
        }
        _ => op.module[op.id].foreign_properties().map(|attr| vec![entries.attr(attr)]),
    };
    Placement { named, properties, is_registered: false }
}

/// The properties of another dialect's op, if they can join its attributes without hiding one.
pub fn mergeable(op: Op<'_>) -> Option<&Attrs> {
    let Attr::Dictionary(own) = op.module[op.id].foreign_properties()? else { return None };
    let hides =
        |(name, attr): (&str, &Attr)| op.attrs().get(name).is_some_and(|other| other != attr);
    if own.iter().any(hides) { None } else { Some(own) }
}
