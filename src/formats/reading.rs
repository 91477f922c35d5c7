//! What every reader is told, its limits, and its last steps.

use crate::diagnostic::{Diagnostic, Position, Result, counted};
use crate::dialect::{
    Module, OpKind, Opcode, Presence, Release, ResourceGroup, ResourceValue, Slot,
};
use crate::ir::{Attrs, BlockId, Graph, OpId, Origin, Resource, Type};

#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// Detected if it is not given.
    pub release: Option<Release>,
    /// The release that the module will be converted to.
    pub target: Option<Release>,
}

/// Of several releases that fit, the first of these is taken. Each draft follows the release that
/// it grew from, since a file without the draft's own markers is valid in that one.
pub const PREFERENCE: [Release; <Release as strum::VariantArray>::VARIANTS.len()] = [
    Release::Llvm22,
    Release::Llvm21,
    Release::Llvm24,
    Release::Llvm23,
    Release::Llvm19,
    Release::Llvm20,
    Release::Llvm18,
    Release::Llvm17,
];

/// The release that ops are read as, until the module's own is known.
pub const PROVISIONAL: Release = Release::Llvm22;

/// The dialect whose resources hold constant data.
pub const BUILTIN: &[u8] = b"builtin";

/// How deeply regions, types, attributes and locations may nest.
pub const MAX_NESTING: usize = 256;

pub fn too_deep(position: Position) -> Diagnostic {
    Diagnostic::new(position, format!("nesting is deeper than the limit of {MAX_NESTING} levels"))
}

/// How many bytes a file may stand for. Where one part can refer to another twice, each can double
/// the last.
pub fn expansion_limit(file_length: usize) -> usize {
    (1usize << 24).saturating_add(file_length.saturating_mul(32))
}

/// The one module in a file's outermost `block`, or else a new one around its ops.
pub fn root_module(graph: &mut Graph<Opcode>, block: BlockId, origin: Origin) -> OpId {
    if let Some(only) = graph.first_op(block)
        && graph.next_op(only).is_none()
        && graph[only].kind.op == OpKind::Module
    {
        graph.detach(only);
        return only;
    }
    let opcode = Opcode { op: OpKind::Module, release: PROVISIONAL };
    let root = graph.create_op(opcode, &[], [], Attrs::default(), origin);
    graph.add_body(root, block);
    root
}

/// So that two ops are equal whether or not they spell out a default.
#[inline(always)]
pub fn drop_defaults(module: &mut Module, id: OpId, kind: OpKind) {
    // TOSA's optional flags are printed back as they were written.
    let is_dropped =
        |slot: &&Slot| slot.presence == Presence::Defaulted || kind.def().grouping.is_some();
    for slot in kind.def().all_slots().filter(is_dropped) {
        let op = module.op(id);
        if slot.releases.contains(op.release())
            && op.attrs().get(slot.name).is_some_and(|attr| slot.is_default(attr))
        {
            module.remove_attr(id, slot.name);
        }
    }
}

/// Checks that a resource's blob, if it has one, fits a type that views it.
pub fn check_view(resource: &Resource, ty: &Type, position: Position) -> Result<()> {
    let (Some(blob), Some(element), Some(shape)) =
        (resource.blob.get(), ty.storage(), ty.static_shape())
    else {
        return Ok(());
    };
    let count = shape.iter().product::<usize>();
    let needed = count as u128 * element.width() as u128;
    let found = blob.data.len();
    // MLIR leaves open whether narrow types are packed.
    if found as u128 == needed || Some(found) == element.packed_bytes(count) {
        return Ok(());
    }
    let name = String::from_utf8_lossy(&resource.name);
    let found = counted(found, "byte");
    let message = format!("the resource `{name:.120}` has {found}, but a {ty} needs {needed}");
    Err(Diagnostic::new(position, message))
}

/// The blobs of those `resources` that only another dialect's text may refer to. No attribute
/// views them, so they stay with the module as a group of their own.
pub fn mentioned_blobs<'r>(resources: impl Iterator<Item = &'r Resource>) -> Option<ResourceGroup> {
    let entry =
        |it: &Resource| Some((it.name.clone(), ResourceValue::Blob(it.blob.get()?.clone())));
    let entries: Vec<_> = resources.filter_map(entry).collect();
    if entries.is_empty() {
        return None;
    }
    let name = BUILTIN.into();
    Some(ResourceGroup { section: ResourceGroup::OF_DIALECTS, name, entries })
}
