//! Merges equal constants and moves them to the front, in the order that `mlir-opt` gives them.

use super::Twins;
use crate::dialect::{Family, Module};
use crate::ir::{BlockId, Location, OpId, RegionId};

/// Where constants gather: the first block of a region that may not use values from outside.
struct Scope {
    entry: BlockId,
    known: Twins,
    /// The last of the constants that lead the block.
    last: Option<OpId>,
}

pub fn merge_and_hoist(module: &mut Module) {
    visit_regions(module, module.root, None);
}

fn visit_regions(module: &mut Module, op: OpId, mut outer: Option<&mut Scope>) {
    let may_capture = module.op(op).may_capture();
    for region in module[op].regions().to_vec() {
        match (outer.as_deref_mut(), module.blocks(region).first()) {
            (Some(scope), _) if may_capture => visit_region(module, region, scope),
            (_, Some(&entry)) => visit_region(
                module,
                region,
                &mut Scope { entry, known: Twins::default(), last: None },
            ),
            (_, None) => {}
        }
    }
}

fn visit_region(module: &mut Module, region: RegionId, scope: &mut Scope) {
    for block in module.blocks(region).to_vec() {
        let mut next = module.first_op(block);
        while let Some(op) = next {
            next = module.next_op(op);
            if module.op(op).family() == Family::Constant {
                visit_constant(module, op, scope);
            } else if !module[op].regions().is_empty() {
                visit_regions(module, op, Some(scope));
            }
        }
    }
}

/// The first of equal constants wins. One that does not continue the leading run goes to the very front.
fn visit_constant(module: &mut Module, op: OpId, scope: &mut Scope) {
    if let Some(twin) = scope.known.find_or_insert(module.op(op)) {
        module.supersede(op, module.op(twin).result().id);
        // It now stands for several places in the source.
        module[twin].origin.location = Some(Location::unknown());
    } else if module.block_of(op) == Some(scope.entry) && module.previous_op(op) == scope.last {
        scope.last = Some(op);
    } else {
        let front = module.first_op(scope.entry);
        module.place(op, scope.entry, front);
        scope.last.get_or_insert(op);
    }
}
