//! Edits that remove what an exporter has noted on a model.

use crate::dialect::{Module, Op, OpKind};
use crate::ir::OpId;

/// The ops with attributes that are not their own, such as an exporter's notes, and the root if the
/// file has resources that no constant views.
pub fn decorated(module: &Module) -> Vec<OpId> {
    let has_extras = |op: &Op| op.kind() != OpKind::Foreign && op.extra_attrs().next().is_some();
    let ops = [module.op(module.root)].into_iter().chain(module.ops());
    let has_resources = |op: &Op| op.id == module.root && !module.other_resources.is_empty();
    ops.filter(|op| has_extras(op) || has_resources(op)).map(|op| op.id).collect()
}

pub fn strip(module: &mut Module, ops: &[OpId]) -> Option<()> {
    for &op in ops {
        let extras: Vec<_> = module.op(op).extra_attrs().map(|(name, _)| name.to_owned()).collect();
        extras.iter().for_each(|name| _ = module.remove_attr(op, name));
        if op == module.root {
            module.other_resources.clear();
        }
    }
    Some(())
}
